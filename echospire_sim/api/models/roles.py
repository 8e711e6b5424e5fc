"""Each role may do all that those before it may."""

from enum import StrEnum
from typing import NamedTuple
from uuid import UUID


class Role(StrEnum):
    PLAYER = "Player"
    ANALYST = "Analyst"
    DESIGNER = "Designer"
    SUPER_ADMIN = "SuperAdmin"

    def covers(self, other: "Role") -> bool:
        return [*Role].index(self) >= [*Role].index(other)


class Claim(NamedTuple):
    """Whose login a genuine token is of. Only the database knows whether that login has ended."""

    user_id: UUID
    login_id: UUID


class Caller(NamedTuple):
    user_id: UUID
    login_id: UUID
    role: Role
