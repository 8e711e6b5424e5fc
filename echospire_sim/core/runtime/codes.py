"""Enums that compile to integer constants, and sets of their members."""

from enum import EnumType, IntEnum
from typing import Self, TypeVar


class CodeType(EnumType):
    """Marks the enums whose members compile to integer constants."""


class Code(IntEnum, metaclass=CodeType):
    """Counts from zero, so that members index arrays."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count

    @property
    def word(self) -> str:
        return self.name.lower()

    @classmethod
    def words(cls) -> list[str]:
        return [member.word for member in cls]


AnyCode = TypeVar("AnyCode", bound=Code)


class CodeSet(tuple[AnyCode, ...]):
    """Members of one enum. In a kernel, `code in codes` compiles to a test of a range or of a bit."""

    def __new__(cls, *members: AnyCode) -> Self:
        return super().__new__(cls, members)

    @property
    def room(self) -> int:
        """The length of an array that every member can index."""
        return max(self) + 1

    @property
    def mask(self) -> int:
        return sum(1 << member for member in self)

    def words(self) -> list[str]:
        return [member.word for member in self]
