"""What the bodies of requests and replies have in common."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints, model_validator

# Anything that reaches a query fits every database's integer, and holds no NUL.
MAX_NUMBER = 2**31 - 1
WORD = r"^[A-Za-z][A-Za-z0-9_-]{0,63}$"
HASH = r"^[0-9a-f]{16}$"
SNAPSHOT_NAMES = "published|draft|[0-9a-f]{16}"
MAX_BODY_BYTES = 4_000_000
_MOST_FIELDS = 100
_ONE_LINE = r"^[^\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]*$"

Number = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Word = Annotated[str, Field(pattern=WORD)]
Hash = Annotated[str, Field(pattern=HASH)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40, pattern=_ONE_LINE)]
Note = Annotated[str, StringConstraints(max_length=500, pattern=_ONE_LINE)]
JsonObject = dict[str, JsonValue]
Changes = Annotated[JsonObject, Field(max_length=1000, description="Values by path, as `--set` takes them.")]
SnapshotRef = Annotated[
    str, Field(pattern=f"^({SNAPSHOT_NAMES})$", description="published, draft or a snapshot's hash.")
]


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


class Reply(BaseModel):
    model_config = ConfigDict(from_attributes=True, validate_by_name=True, serialize_by_alias=True)


class FieldFault(Reply):
    path: Annotated[list[str | int], Field(description="From the kind of content, or the part of a request, down.")]
    message: str


class Page(BaseModel):
    limit: Annotated[int, Field(ge=1, le=1000)] = 100
    offset: Number = 0

    def filters(self) -> dict[str, Any]:
        """The fields of a subclass that were given."""
        return self.model_dump(exclude={*Page.model_fields}, exclude_none=True)


class Problem(BaseModel):
    title: str
    status: int
    detail: str
    problems: Annotated[list[str], Field(description="For bad input, each fault with its place.")]
    fields: Annotated[list[FieldFault], Field(description="For content that does not load, the same by path.")]
    inputs: list[FieldFault] = Field(default=[], description="For a request of the wrong shape, the same by path.")


class Health(Reply):
    database: Literal["up"] = "up"
    redis: Literal["up", "down", "unused"]
