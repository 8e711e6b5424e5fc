"""What a scenario's YAML may hold."""

from collections import Counter
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

from echospire_sim.core import limits
from echospire_sim.core.vocabulary import Splice
from echospire_sim.errors import typed_id, unknown
from echospire_sim.ruleset.schema.fields import ID_SCHEMA, Count, Hp, Id, Model, Number, Whole, between, checked_id

FORMAT = 1
MAX_SCRIPT = 10_000
_BARE_ACTIONS = ("end_turn", "innate", "ultimate", "passive", "done")
_NAMING_ACTIONS = ("play", "use", "pick")


def _card(value: Any) -> str:
    """A card's id, with `+` after it for its upgrade."""
    upgraded = isinstance(value, str) and value.strip().endswith("+")
    return checked_id(value.strip()[:-1] if upgraded else value) + "+" * upgraded


def _deck_card(value: Any) -> str:
    """A card, with `/` and a splice after it if it has one."""
    if not isinstance(value, str) or "/" not in value:
        return _card(value)
    card, _, splice = value.partition("/")
    if typed_id(splice) not in Splice.words():
        raise ValueError(unknown("splice", splice, Splice.words()))
    return f"{_card(card)}/{typed_id(splice)}"


def _listed(value: Any) -> Any:
    """A deck as a list, in the order written."""
    if not isinstance(value, dict):
        return value
    if not all(type(count) in (int, float) and count in range(limits.MAX_DECK + 1) for count in value.values()):
        raise ValueError(f"count each card with a whole number from 0 to {limits.MAX_DECK}.")
    return list(Counter({card: int(count) for card, count in value.items()}).elements())


_CARD_SCHEMA = ID_SCHEMA | {"pattern": ID_SCHEMA["pattern"].replace("$", r"\+?$")}
_NamedCard = Annotated[str, BeforeValidator(_card), WithJsonSchema(_CARD_SCHEMA)]
_DECK_SCHEMA = ID_SCHEMA | {"pattern": _CARD_SCHEMA["pattern"].replace("$", f"(/({'|'.join(Splice.words())}))?$")}
_DeckCard = Annotated[str, BeforeValidator(_deck_card), WithJsonSchema(_DECK_SCHEMA)]
_Cards = Annotated[list[_DeckCard], Field(max_length=limits.MAX_DECK)]
_Copies = dict[_DeckCard, Annotated[int, between(0, limits.MAX_DECK)]]
Statuses = Annotated[dict[Id, Number], Field(max_length=14)]


class ScenarioHero(Model):
    class_id: Id | None = Field(None, alias="class")
    faction: Id | None = None
    hp: Hp | None = None
    max_hp: Hp | None = None
    block: Count = 0
    charge: Annotated[Whole, between(0, 9999)] = 0
    statuses: Statuses = Field(default={})
    relics: Annotated[list[Id], Field(max_length=64)] = Field(default=[])
    consumables: Annotated[list[Id], Field(max_length=limits.MAX_CONSUMABLES)] = Field(default=[])
    deck: Annotated[_Cards, BeforeValidator(_listed, json_schema_input_type=_Cards | _Copies)] | None = None
    shuffle: bool = True


class ScenarioEnemy(Model):
    id: Id
    hp: Hp | None = None
    block: Count = 0
    statuses: Statuses = Field(default={})


def _enemy(value: Any) -> Any:
    return value if isinstance(value, dict) else {"id": value}


class ScriptStep(Model):
    """One scripted action. `kind` is its word, and `subject` the card, consumable or option that it names."""

    kind: str
    subject: _NamedCard | None = None
    target: Annotated[Whole, between(0, limits.MAX_BODIES)] | None = None
    # The subject's place in the hand or among the choices, which tells copies apart.
    at: Annotated[Whole, between(0, limits.MAX_FIGHT_CARDS)] | None = None


def _step(value: Any) -> Any:
    written = {value: None} if isinstance(value, str) else value
    if not isinstance(written, dict):
        raise ValueError("expected an action, such as end_turn or {play: CARD, target: 0}.")
    fields = {typed_id(str(key)): item for key, item in written.items()}
    kinds = [key for key in fields if key not in ("target", "at")]
    if len(kinds) != 1:
        raise ValueError("write one action here, such as end_turn or {play: CARD, target: 0}.")
    kind, subject = kinds[0], fields[kinds[0]]
    if kind not in _BARE_ACTIONS + _NAMING_ACTIONS:
        raise ValueError(unknown("action", kind, _BARE_ACTIONS + _NAMING_ACTIONS))
    if (kind in _NAMING_ACTIONS) == (subject in (None, True)):
        raise ValueError(
            f"write {{{kind}: ID}}." if kind in _NAMING_ACTIONS else f"write {kind} or {{{kind}, target: 0}}."
        )
    return {
        "kind": kind,
        "subject": subject if kind in _NAMING_ACTIONS else None,
        "target": fields.get("target"),
        "at": fields.get("at"),
    }


_STEP_SCHEMA = {
    "anyOf": [
        {"enum": [*_BARE_ACTIONS]},
        {
            "type": "object",
            "properties": dict.fromkeys(_NAMING_ACTIONS, _CARD_SCHEMA)
            | {action: {"enum": [None, True]} for action in _BARE_ACTIONS}
            | {"target": {"type": "integer", "minimum": 0, "maximum": limits.MAX_BODIES}}
            | {"at": {"type": "integer", "minimum": 0, "maximum": limits.MAX_FIGHT_CARDS}},
            "additionalProperties": False,
            "oneOf": [{"required": [action]} for action in _BARE_ACTIONS + _NAMING_ACTIONS],
        },
    ]
}
WrittenEnemy = Annotated[ScenarioEnemy, BeforeValidator(_enemy, json_schema_input_type=Id | ScenarioEnemy)]
WrittenStep = Annotated[ScriptStep, BeforeValidator(_step), WithJsonSchema(_STEP_SCHEMA)]


class ScenarioFile(Model):
    format: Annotated[Whole, between(1, FORMAT)] = FORMAT
    content: dict[str, Any] | None = None
    hero: ScenarioHero
    enemies: list[WrittenEnemy] = Field(default=[], max_length=limits.MAX_ENEMIES)
    encounter: Id | None = None
    actions: list[WrittenStep] | None = Field(None, max_length=MAX_SCRIPT)
