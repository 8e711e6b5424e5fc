"""What the bodies of requests and answers have in common."""

from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

# A client reads these shapes without the server's packages.
if TYPE_CHECKING:
    from sqlalchemy import GenerativeSelect

Query = TypeVar("Query", bound="GenerativeSelect")

# Anything that reaches a query fits every database's integer, and holds no NUL.
MOST_NUMBER = 2**31 - 1
WORD = r"^[A-Za-z][A-Za-z0-9_-]{0,63}$"
HASH = r"^[0-9a-f]{16}$"
_MOST_FIELDS = 100
_ONE_LINE = r"^[^\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]*$"

Number = Annotated[int, Field(ge=0, le=MOST_NUMBER)]
Word = Annotated[str, Field(pattern=WORD)]
Hash = Annotated[str, Field(pattern=HASH)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40, pattern=_ONE_LINE)]
Note = Annotated[str, StringConstraints(max_length=500, pattern=_ONE_LINE)]


class Request(BaseModel):
    """A misspelt field is refused, since ignoring it would do something that was not asked for."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _is_small(cls, sent: object) -> object:
        """Naming each of a hundred thousand unknown fields would hold up every other request."""
        if isinstance(sent, dict) and len(sent) > _MOST_FIELDS:
            raise ValueError(f"it has {len(sent):,} fields, and takes only {len(cls.model_fields)}")
        return sent


class Answer(BaseModel):
    model_config = ConfigDict(from_attributes=True, validate_by_name=True, serialize_by_alias=True)


class FieldFault(Answer):
    path: Annotated[list[str | int], Field(description="From the kind of content down to the field.")]
    message: str


class Page(BaseModel):
    limit: Annotated[int, Field(ge=1, le=1000)] = 100
    offset: Number = 0

    def of(self, query: Query) -> Query:
        return query.limit(self.limit).offset(self.offset)

    def filters(self) -> dict[str, Any]:
        """The fields of a subclass that were given."""
        return self.model_dump(exclude={*Page.model_fields}, exclude_none=True)
