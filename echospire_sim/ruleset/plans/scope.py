"""What a formula or an effect can refer to: the pack's ids, and its own entry's values."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import wraps
from typing import Any, TypeVar, cast

from echospire_sim.core.limits import MAX_CARD_STATUS_KINDS, MAX_SAVED, NONE, STATUS_SLOTS
from echospire_sim.core.tables import FIRST_SPLICE_SYMBOL
from echospire_sim.core.vocabulary import Aim, Read, Splice, Trigger, Who
from echospire_sim.errors import MOST_SHOWN, InputProblem, KeyPath, quoted, unknown
from echospire_sim.ruleset.plans.effects import Resolved
from echospire_sim.ruleset.plans.formulas import EACH, Expression, FormulaError, parse
from echospire_sim.ruleset.schema.entries import KINDS, Construct, Enemy, Pack
from echospire_sim.ruleset.schema.formula_names import (
    BODY_NAMES,
    CONSTANTS,
    GAME_NAMES,
    MORE_CONSTANTS,
    OWNERS,
    Reading,
    X,
    on_body,
)
from echospire_sim.ruleset.schema.triggers import TRIGGERS, TriggerSpec

MAX_TAGS = 31
MAX_CARD_TAGS = 63
# Kinds that share a table follow one another in it. Each card and Construct has a second row for its upgrade.
TABLES = {"auras": ("statuses", "relics", "environments", "run_rules"), "units": ("enemies", "constructs")}
ROWS_EACH = {"cards": 2, "constructs": 2}

_SUBJECTS = {"hero": "the hero", "self": "it", "target": "the target", "vip": "the VIP"}
# The subject that an event must have for each name.
_EVENT_SUBJECTS = {f"event.{word}": word for word in ("attack", "again", "node", "rarity", "item")} | {
    "event.debuff": "status"
}

# A method, whether it is the index's or the writer's, its arguments and its answer.
Call = tuple[Callable[..., Any], bool, tuple[Any, ...], Any]
Method = TypeVar("Method", bound=Callable[..., Any])


def logged(method: Method) -> Method:
    """For a method by which an entry learns of the rest of its pack, or changes what entries share."""

    @wraps(method)
    def call(self: Any, *arguments: Any) -> Any:
        on_index = isinstance(self, PackIndex)
        index = self if on_index else self.index
        # The calls that it makes itself are part of it.
        calls, index.calls = index.calls, None
        answer = method(self, *arguments)
        if calls is not None:
            calls.append((method, on_index, arguments, answer))
            index.calls = calls
        return answer

    return cast(Method, call)


def _of_own_card(reading: Reading) -> Reading:
    return reading._replace(phrase=reading.phrase.replace("the card", "this card"), who=Who.SELF)


class EntryVersion:
    """The same object in every pack in which an entry has the same plans."""


class PackIndex:
    """The pack's ids with their table rows and symbols, and the problems found so far."""

    def __init__(self, pack: Pack, ids: dict[str, list[str]], problems: list[InputProblem]) -> None:
        self.pack, self.problems = pack, problems
        # Those of the entry that is being compiled.
        self.calls: list[Call] | None = None
        self.rows: dict[str, dict[str, int]] = {}
        self.reserved: dict[str, int] = {}
        for kind, members in ids.items():
            table = next((name for name, kinds in TABLES.items() if kind in kinds), kind)
            first, each = self.reserved.get(table, 0), ROWS_EACH.get(kind, 1)
            self.rows[kind] = {member: first + each * number for number, member in enumerate(members)}
            self.reserved[table] = first + each * len(members)
        self.symbols = {"": 0}
        self.symbols |= {f"splice.{splice.word}": FIRST_SPLICE_SYMBOL + splice for splice in Splice}
        self.names = {f"splice.{splice.word}": f"{splice.word.title()} splice" for splice in Splice}
        units: list[Enemy | Construct] = [*pack.enemies.values(), *pack.constructs.values()]
        self.tags = sorted({tag for unit in units for tag in unit.tags})
        if len(self.tags) > MAX_TAGS:
            self.report(("enemies",), f"a pack can use {MAX_TAGS} different tags, and this has {len(self.tags)}.")
        self.card_tags = sorted({*ids["keywords"], *(tag for card in pack.cards.values() for tag in card.tags or ())})
        if len(self.card_tags) > MAX_CARD_TAGS:
            self.report(
                ("cards",),
                f"cards can have {MAX_CARD_TAGS} different tags and keywords, and these have {len(self.card_tags)}.",
            )
        self.slots = self._status_slots()
        # Whether each card that a mutation can draw is legendary.
        self.anomalies = {one.legendary for card in pack.cards.values() if (one := card.anomaly) and one.weight}
        # By kind and id, the paths that name each entry.
        self.mentions: dict[tuple[str, str], dict[KeyPath, None]] = {}
        # What stands in for a field that is left out, where that depends on more than the schema.
        self.defaults: dict[KeyPath, Any] = {}
        self.used_values: dict[KeyPath, None] = {}
        self.resolved = Resolved()
        self.versions: dict[KeyPath, EntryVersion] = {}

    def _status_slots(self) -> dict[str, int]:
        """Each status's place in a body, for those that get one, or its kind on a card."""
        statuses = self.pack.statuses
        # Those that are written in full are the kind that most hits meet.
        fitting = sorted((isinstance(one.modifiers, dict), key) for key, one in statuses.items() if one.fits_a_slot)
        on_cards = [key for key, status in statuses.items() if status.owner == "card"]
        if len(on_cards) > MAX_CARD_STATUS_KINDS:
            self.report(
                ("statuses",), f"cards can own {MAX_CARD_STATUS_KINDS} statuses, and here they own {len(on_cards)}."
            )
        slots = {key: slot for slot, (_, key) in enumerate(fitting[:STATUS_SLOTS])}
        return slots | {key: kind for kind, key in enumerate(on_cards[:MAX_CARD_STATUS_KINDS], 1)}

    def report(self, path: KeyPath, message: str) -> None:
        self.problems.append(InputProblem(path, message))

    def unknown(self, what: str, word: str, known: Iterable[str], otherwise: str = "") -> str:
        """Finding the nearest of thousands of ids is slow, so it is done only for as many as can be shown."""
        if len(self.problems) < MOST_SHOWN:
            return unknown(what, word, known, otherwise)
        return f"unknown {what} {quoted(word)}."

    @logged
    def row(self, kind: str, member: str, path: KeyPath) -> int:
        """The table row of an entry that something refers to; NONE, and a problem, if there is none."""
        if member not in self.rows[kind]:
            self.report(path, self.unknown(KINDS[kind].singular, member, self.rows[kind]))
        self.mentions.setdefault((kind, member), {})[path] = None
        return self.rows[kind].get(member, NONE)

    @logged
    def entry(self, kind: str, member: str) -> Any:
        """None for an entry that is missing or has problems of its own."""
        return getattr(self.pack, kind).get(member)

    def is_whole(self, *kinds: str) -> bool:
        """Whether every entry of these kinds was read. One that was not may hold what seems to be missing."""
        return all(len(getattr(self.pack, kind)) == len(self.rows[kind]) for kind in kinds)

    def name(self, kind: str, member: str) -> str:
        entry = self.entry(kind, member)
        return str(entry.name) if entry else member

    @logged
    def rule(self, name: str) -> Any:
        number = vars(self.pack.rules).get(name)
        return (self.pack.rules.values or {}).get(name) if number is None else number

    @logged
    def symbol(self, member: str, name: str | None = None) -> int:
        if name is not None:
            self.names.setdefault(member, name)
        return self.symbols.setdefault(member, len(self.symbols))

    @logged
    def symbol_in_plan(self, member: str) -> int:
        """Logged apart from `symbol`, since a plan that holds the answer is out of date if it changes."""
        return self.symbol(member)

    def tag_bits(self, tags: list[str]) -> int:
        return sum(1 << self.tags.index(tag) for tag in set(tags) if tag in self.tags[:MAX_TAGS])


class Actor(Enum):
    """Who runs a list of effects, which settles their defaults and what they may do."""

    HERO = auto()
    ENEMY = auto()
    CONSTRUCT = auto()
    # Whoever holds a status.
    HOLDER = auto()


@dataclass
class Scope:
    index: PackIndex
    # The path of what owns `values`, and the id that its options and moves are named after.
    owner: KeyPath
    prefix: str
    values: dict[str, int]
    actor: Actor = Actor.HERO
    in_fight: bool = True
    has_target: bool = True
    attacks: bool = False
    upgraded: bool = False
    transit: bool = False
    has_stacks: bool = False
    on_card: bool = False
    has_x: bool = False
    in_modifier: bool = False
    # The names of an enemy's moves, by id.
    moves: dict[str, str] = field(default_factory=dict)
    trigger: TriggerSpec | None = None
    saved: dict[str, Reading] = field(default_factory=dict)
    aims: set[Aim] = field(default_factory=set)
    reads_target: set[bool] = field(default_factory=set)

    @property
    def on_death(self) -> bool:
        return self.trigger is TRIGGERS[Trigger.DIED]

    def copy(self, **changes: Any) -> "Scope":
        # A pack needs thousands, and `dataclasses.replace` takes several times as long.
        return Scope(**vars(self) | changes)

    def fresh(self, **changes: Any) -> "Scope":
        """For another list of effects in the same entry."""
        return self.copy(saved={}, aims=set(), reads_target=set(), **changes)

    def report(self, path: KeyPath, message: str) -> None:
        self.index.report(path, message)

    def move_symbol(self, move: str) -> int:
        return self.index.symbol_in_plan(f"{self.owner[1]}.{move}")

    def formula(self, formula: int | str | None, path: KeyPath, default: int = 1) -> Expression:
        if formula is None:
            return default
        try:
            expression = parse(formula, self._resolve)
        except FormulaError as error:
            self.report(path, str(error))
            return default
        # A scripted policy's formulas belong to no entry.
        if self.owner:
            self.index.resolved.formulas[path].append(expression)
        return expression

    def save(self, name: str, phrase: str, path: KeyPath) -> int:
        """Give a result a name for later formulas, and say which register holds it."""
        if name in self.saved or name in self.values:
            self.report(path, f"'{name}' is already in use here. Choose another name.")
        elif len(self.saved) == MAX_SAVED:
            self.report(path, f"one list of effects can save {MAX_SAVED} results.")
        else:
            self.saved[name] = Reading(Read.SAVED, phrase, len(self.saved) + 1)
            return len(self.saved)
        return 0

    def _resolve(self, name: str) -> Expression:
        if name.startswith(EACH):
            return self.copy(has_target=True, reads_target=set())._resolve(name.removeprefix(EACH))
        if name in self.values or (name in self.saved and self._is_built_in(name)):
            self.index.used_values[*self.owner, "values", name] = None
            if not self._is_built_in(name):
                return self.values[name]
            own = "value" if name in self.values else "saved result"
            raise FormulaError(f"'{name}' is both a {own} here and one of the game's names. Rename the {own}.")
        if name in self.saved:
            return self.saved[name]
        if name in CONSTANTS:
            return CONSTANTS[name]
        self._check_setting(name)
        owner, _, member = name.partition(".")
        index = self.index
        if name in GAME_NAMES:
            return GAME_NAMES[name]
        if owner in OWNERS and member in BODY_NAMES:
            return on_body(BODY_NAMES[member], OWNERS[owner])
        if (reading := self._of_holder(owner, member)) is not None:
            return reading
        if name in MORE_CONSTANTS:
            return MORE_CONSTANTS[name]
        if name == "x" and self.has_x:
            return X
        if owner in ("streak", "since") and member in self.moves:
            symbol, move = self.move_symbol(member), self.moves[member]
            phrase = f"its run of {move}" if owner == "streak" else f"its moves since {move}"
            return Reading(Read[owner.upper()], phrase, symbol, Who.SELF)
        if owner == "copies" and member in index.rows["cards"]:
            self._named("cards", member)
            phrase = f"your copies of {index.name('cards', member)}"
            return Reading(Read.COPIES, phrase, index.symbol_in_plan(member))
        if owner == "rules" and type(number := index.rule(member)) is int:
            return number
        instead = "Add it to 'values', or read the game with a name such as turn, hero.block or target.hp."
        raise FormulaError(index.unknown("name", name, self._known_names(), instead))

    def _of_holder(self, owner: str, member: str) -> Reading | None:
        """A status or a tag of a body, a card or the run."""
        index, is_card = self.index, owner in ("card", "this_card")
        if not (is_card or owner in OWNERS or owner == "run"):
            return None
        if owner == "this_card" and f"card.{member}" in GAME_NAMES:
            return _of_own_card(GAME_NAMES[f"card.{member}"])
        status = index.entry("statuses", member) if member in index.rows["statuses"] else None
        if is_card and member in index.card_tags and (status is None or status.owner != "card"):
            tagged = f"is tagged {member}"
            if member in index.rows["keywords"]:
                self._named("keywords", member)
                tagged = f"has {index.name('keywords', member)}"
            reading = Reading(Read.CARD_TAG, f"the card {tagged}", index.card_tags.index(member))
            return _of_own_card(reading) if owner == "this_card" else reading
        if member in index.rows["statuses"]:
            return self._stacks(owner, member, status)
        if owner in OWNERS and member == "minion":
            return Reading(Read.MINION, f"{_SUBJECTS[owner]} is a minion", who=OWNERS[owner])
        if owner in OWNERS and member in index.tags:
            return Reading(
                Read.BODY_TAG, f"{_SUBJECTS[owner]} is tagged {member}", index.tag_bits([member]), OWNERS[owner]
            )
        return None

    def _stacks(self, owner: str, member: str, status: Any) -> Reading:
        row, name, slot = (
            self._named("statuses", member),
            self.index.name("statuses", member),
            self.index.slots.get(member),
        )
        if status and (status.owner == "card") != (owner in ("card", "this_card")):
            holders = "this_card or card" if status.owner == "card" else "hero, self or target"
            raise FormulaError(f"'{member}' is not {owner}'s. Read it from {holders}.")
        if owner in ("card", "this_card"):
            reading = Reading(Read.CARD_STATUS, f"the card's {name}", slot or 0, status=member)
            return _of_own_card(reading) if owner == "this_card" else reading
        read, subject = (Read.AURA, row) if slot is None else (Read.STATUS, slot)
        is_runs = owner == "run" or (status and status.owner == "run")
        return on_body(Reading(read, name, subject, status=member), Who.HERO if is_runs else OWNERS[owner])

    def _named(self, kind: str, member: str) -> int:
        # A scripted policy's formulas belong to no entry.
        return self.index.row(kind, member, self.owner) if self.owner else self.index.rows[kind][member]

    def _is_built_in(self, name: str) -> bool:
        return self.has_stacks if name == "stacks" else name in GAME_NAMES or name in CONSTANTS

    def _check_setting(self, name: str) -> None:
        if name == "stacks" and not self.has_stacks:
            raise FormulaError("'stacks' belongs to the triggers and modifiers of a status.")
        if name.startswith("event.") and self.trigger is None:
            raise FormulaError(f"'{name}' belongs to triggers and modifiers.")
        if self.trigger and _EVENT_SUBJECTS.get(name, self.trigger.subject) != self.trigger.subject:
            raise FormulaError(f"'{name}' means nothing here.")
        if name.startswith("this_card.") and not self.on_card:
            raise FormulaError(f"'{name}' belongs to a card's own effects, and to its triggers in a pile.")
        if name.startswith(f"{Who.TARGET.word}."):
            if not self.has_target:
                raise FormulaError(f"there is no target here, so '{name}' means nothing. Use hero or self.")
            self.reads_target.add(True)

    def _known_names(self) -> Iterator[str]:
        rows = self.index.rows
        yield from (*self.values, *self.saved, *CONSTANTS, *GAME_NAMES, *MORE_CONSTANTS)
        yield from (f"{word}.{move}" for word in ("streak", "since") for move in self.moves)
        yield from (f"card.{tag}" for tag in self.index.card_tags)
        yield from (f"{owner}.{member}" for owner in OWNERS for member in [*BODY_NAMES, *rows["statuses"]])
        yield from (f"rules.{name}" for name, value in self.index.pack.rules if type(value) is int)
        yield from (f"copies.{card}" for card in rows["cards"])
