"""What is shown of an account and of a login."""

import unicodedata
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID

from echospire_sim.api.models.common import Answer
from echospire_sim.api.models.roles import Role

ACCESS_LIFE = timedelta(minutes=15)


class Tokens(Answer):
    access_token: str
    token_type: Literal["bearer"] = "bearer"
    expires_in: int = int(ACCESS_LIFE.total_seconds())
    refresh_token: str


class Account(Answer):
    id: UUID
    name: str
    role: Role
    created_at: datetime


def folded(name: str) -> str:
    """Names that differ only in case, width or spacing are one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
