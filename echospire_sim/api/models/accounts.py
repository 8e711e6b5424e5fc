"""Accounts, their roles and passwords, and logins."""

import unicodedata
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from echospire_sim.api.models.common import Note, Page, Reply, Request, Title

ACCESS_LIFE = timedelta(minutes=15)

Password = Annotated[str, Field(max_length=1024, json_schema_extra={"format": "password"})]
NewPassword = Annotated[Password, Field(min_length=8)]


# Each role may do all that those before it may.
class Role(StrEnum):
    PLAYER = "Player"
    ANALYST = "Analyst"
    DESIGNER = "Designer"
    SUPER_ADMIN = "SuperAdmin"

    def covers(self, other: "Role") -> bool:
        return [*Role].index(self) >= [*Role].index(other)


class Tokens(Reply):
    access_token: str
    token_type: Literal["bearer"] = "bearer"
    expires_in: int = int(ACCESS_LIFE.total_seconds())
    refresh_token: str


class Account(Reply):
    id: UUID
    name: str
    role: Role
    created_at: datetime


def folded(name: str) -> str:
    """Names that differ only in case, width or spacing are one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Credentials(Request):
    name: Title
    password: Password


class SignUp(Request):
    name: Title
    password: NewPassword


class FirstAdmin(SignUp):
    token: Annotated[str, Field(max_length=200, description="From the file `setup-token` in the server's data folder.")]


class PasswordChange(Request):
    password: Password
    new_password: NewPassword


class PasswordReset(Request):
    new_password: NewPassword


class Refresh(Request):
    refresh_token: Annotated[str, Field(max_length=1000)]


class UserFilter(Page):
    name: Note | None = None


class NewRole(Request):
    role: Role
