"""The building blocks of every schema, and pydantic's errors in the product's words."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, TypeVar, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    RootModel,
    ValidationError,
    WithJsonSchema,
)

from echospire_sim.core.limits import MAX_DECK, MAX_NUMBER
from echospire_sim.errors import MOST_FOUND, InputProblem, KeyPath, quoted, suggest, typed_id, unknown
from echospire_sim.files.yaml_documents import Document

MAX_FORMULA_LENGTH = 400
# Pydantic puts the form that a field was written in among the keys of its path.
UNION_TAGS = ("[mapping]", "[list]")
ID_PATTERN = re.compile(r"[a-z][a-z0-9_]{0,63}")
# An id as it may be typed.
ID_SCHEMA = {"type": "string", "pattern": "^[A-Za-z][A-Za-z0-9_-]{0,63}$"}


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, serialize_by_alias=True)


def _whole(value: Any) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,30}\s*", value):
        return int(value)
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return int(value)
    if value == "":
        raise ValueError("is empty. Write a whole number, such as 3.")
    raise ValueError(f"expected a whole number, such as 3, but found {describe(value)}.")


def _formula(value: Any) -> int | str:
    if isinstance(value, str):
        if len(value) > MAX_FORMULA_LENGTH:
            raise ValueError(f"a formula is at most {MAX_FORMULA_LENGTH} characters long.")
        return value
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return int(value)
    raise ValueError(f"expected a whole number or a formula, such as 2 * turn, but found {describe(value)}.")


def _text(value: Any) -> str:
    if isinstance(value, str) or type(value) in (int, float):
        return str(value).strip()
    raise ValueError(f"expected text but found {describe(value)}. Put it in quotes.")


def checked_id(value: Any) -> str:
    if not isinstance(value, str) or not ID_PATTERN.fullmatch(typed_id(value)):
        rule = "Start with a letter, and write up to 64 letters from a to z, digits and '_', as in my_card."
        raise ValueError(f"expected an id but found {describe(value)}{_why_no_id(value)}. {rule}")
    return typed_id(value)


def _why_no_id(value: Any) -> str:
    if type(value) not in (str, int) or not (text := typed_id(value) if isinstance(value, str) else quoted(value)):
        return ""
    if not text[0].isalpha():
        return ", which does not start with a letter"
    stray = re.search("[^a-z0-9_]", text)
    return f", which holds {quoted(stray[0])}" if stray else ", which is too long"


def describe(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    return "nothing" if value is None else str(value).lower() if isinstance(value, bool) else quoted(value)


def word(what: str, words: Iterable[str]) -> Any:
    """Marks a `str` field as one of some words."""
    allowed = list(words)

    def check(value: Any) -> str:
        if value is None:
            raise ValueError(f"is empty. {suggest('', allowed)}")
        if not isinstance(value, str) or typed_id(value) not in allowed:
            raise ValueError(unknown(what, value, allowed))
        return typed_id(value)

    return PlainValidator(check, json_schema_input_type=Annotated[str, Field(json_schema_extra={"enum": [*allowed]})])


def refers_to(kind: str, built_in: Iterable[str] = ()) -> Any:
    """Marks an `Id` as that of an entry, so that a form can offer the choices."""
    examples = {"examples": words} if (words := list(built_in)) else {}
    return WithJsonSchema(ID_SCHEMA | {"refersTo": kind} | examples)


def between(least: int, most: int) -> Any:
    return Field(ge=least, le=most)


def _counted(value: Any) -> Any:
    """A deck may list its cards or count them."""
    return dict(Counter(map(checked_id, value))) if isinstance(value, list) else value


def one_spelling(value: Any) -> Any:
    if isinstance(value, dict) and len({typed_id(str(key)) for key in value}) < len(value):
        raise ValueError("names one id twice, in two spellings. Keep one.")
    return value


def _fits_deck(counts: dict[str, int]) -> dict[str, int]:
    if sum(counts.values()) > MAX_DECK:
        raise ValueError(f"a deck holds at most {MAX_DECK} cards.")
    return counts


Whole = Annotated[int, BeforeValidator(_whole)]
Number = Annotated[Whole, between(-MAX_NUMBER, MAX_NUMBER)]
Count = Annotated[Whole, between(0, MAX_NUMBER)]
Hp = Annotated[Whole, between(1, MAX_NUMBER)]
Small = Annotated[Whole, between(0, 99)]
Weight = Annotated[Whole, between(0, 1000)]
Chance = Annotated[Whole, between(0, 100)]
Percent = Annotated[Whole, between(0, 10_000)]
Formula = Annotated[int | str, PlainValidator(_formula), WithJsonSchema({"type": ["integer", "string"]})]
Id = Annotated[str, BeforeValidator(checked_id), WithJsonSchema(ID_SCHEMA)]
CardId = Annotated[Id, refers_to("cards")]
RelicId = Annotated[Id, refers_to("relics")]
ConsumableId = Annotated[Id, refers_to("consumables")]
ConstructId = Annotated[Id, refers_to("constructs")]
EnemyId = Annotated[Id, refers_to("enemies")]
EncounterId = Annotated[Id, refers_to("encounters")]
EventId = Annotated[Id, refers_to("events")]
ClassId = Annotated[Id, refers_to("classes")]
FactionId = Annotated[Id, refers_to("factions")]
MinigameId = Annotated[Id, refers_to("minigames")]
EnvironmentId = Annotated[Id, refers_to("environments")]
RealmId = Annotated[Id, refers_to("realms")]
UnlockId = Annotated[Id, refers_to("unlocks")]
MapId = Annotated[Id, refers_to("maps")]
QuestId = Annotated[Id, refers_to("quests")]
DifficultyId = Annotated[Id, refers_to("difficulties")]
StatusId = Annotated[Id, refers_to("statuses")]
Name = Annotated[str, BeforeValidator(_text), Field(min_length=1, max_length=120)]
Prose = Annotated[str, BeforeValidator(_text), Field(max_length=4000)]
Values = Annotated[dict[Id, Number], BeforeValidator(one_spelling)]
Deck = Annotated[
    dict[CardId, Count],
    BeforeValidator(one_spelling),
    BeforeValidator(_counted, json_schema_input_type=dict[CardId, Count] | list[CardId]),
    AfterValidator(_fits_deck),
]

AnyModel = TypeVar("AnyModel", bound=BaseModel)

_EXPECTED = {
    "list_type": "a list, such as [a, b]",
    "dict_type": "a mapping, such as {key: value}",
    "model_type": "a mapping, such as {key: value}",
    "string_type": "text",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
}


def validate(model: type[AnyModel], data: Any, path: KeyPath, problems: list[InputProblem]) -> AnyModel | None:
    """The model, or None after adding what is wrong to `problems`."""
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    for error in errors[:MOST_FOUND]:
        inner = tuple(key for key in error["loc"] if key not in ("[key]", *UNION_TAGS))
        problems.append(InputProblem((*path, *inner), _explain(model, inner, error)))
    return None


def validated(model: type[AnyModel], document: Document) -> AnyModel:
    """A whole document as the model, or an `InputError` with the line of each problem."""
    problems: list[InputProblem] = []
    if (written := validate(model, document.data, (), problems)) is None:
        raise document.error(problems)
    return written


def _explain(model: type[BaseModel], path: KeyPath, error: Any) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "extra_forbidden" and error["input"] is None and not ID_PATTERN.fullmatch(str(path[-1])):
        return "is not a field. Inside { }, quote text that holds a comma, and put a space after each ':'."
    if kind == "extra_forbidden":
        return f"unknown field. {suggest(path[-1], _fields_at(model, path[:-1]))}"
    if kind == "missing":
        return "is missing. Give it a value."
    if kind == "value_error":
        return str(context["error"])
    if kind in _EXPECTED:
        return f"expected {_EXPECTED[kind]}, but found {describe(error['input'])}."
    if kind in ("greater_than_equal", "less_than_equal"):
        bound = f"at least {context['ge']:,}" if "ge" in context else f"at most {context['le']:,}"
        return f"{describe(error['input'])} is out of range. Write {bound}."
    if kind.endswith(("too_short", "too_long")):
        bound = "at least {min_length}" if "min_length" in context else "at most {max_length:,}"
        unit = "characters" if isinstance(error["input"], str) else "items"
        if not error["input"]:
            return "is empty. Fill it in." if unit == "characters" else f"is empty. Add {bound.format_map(context)}."
        return f"is too {kind.rpartition('_')[2]}. Give it {bound.format_map(context)} {unit}."
    return f"{error['msg'][0].lower()}{error['msg'][1:]}."


def _fields_at(model: type[BaseModel], path: KeyPath) -> list[str]:
    # A model is built on first use, and until then a field that refers forward has no type.
    model.model_rebuild()
    if issubclass(model, RootModel) and (entry := _model_in(model.model_fields["root"].annotation)):
        return _fields_at(entry, path[1:])
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    for position, key in enumerate(path):
        if key in fields and (inner := _model_in(fields[str(key)].annotation)):
            return _fields_at(inner, path[position + 1 :])
    return list(fields)


def _model_in(hint: Any) -> type[BaseModel] | None:
    if get_origin(hint) is None:
        return hint if isinstance(hint, type) and issubclass(hint, BaseModel) else None
    return next(filter(None, map(_model_in, get_args(hint))), None)
