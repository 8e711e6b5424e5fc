"""What a formula or an effect can refer to: the pack's ids, and its own entry's values."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeVar, cast

from echospire_sim.core.limits import MAX_SAVED, NONE
from echospire_sim.core.tables import FIRST_SPLICE_SYMBOL, FIRST_STATUS_SYMBOL
from echospire_sim.core.vocabulary import Aim, Read, Splice, Status, Trigger, Who
from echospire_sim.errors import MOST_SHOWN, InputProblem, KeyPath, quoted, unknown
from echospire_sim.ruleset.plans.effects import Resolved
from echospire_sim.ruleset.plans.formulas import Expression, FormulaError, parse
from echospire_sim.ruleset.schema.entries import KINDS, Construct, Enemy, Pack
from echospire_sim.ruleset.schema.formula_names import BODY_NAMES, CONSTANTS, GAME_NAMES, OWNERS, Reading, on_body
from echospire_sim.ruleset.schema.triggers import STATUS_NAMES, TRIGGERS, TriggerSpec

MAX_TAGS = 31
# Kinds that share a table follow one another in it. Each card and Construct has a second row for its upgrade.
TABLES = {"auras": ("statuses", "relics", "environments"), "units": ("enemies", "constructs")}
ROWS_EACH = {"cards": 2, "constructs": 2}

# A method, whether it is the index's or the writer's, its arguments and its answer.
Call = tuple[Callable[..., Any], bool, tuple[Any, ...], Any]
Method = TypeVar("Method", bound=Callable[..., Any])


def logged(method: Method) -> Method:
    """For a method by which an entry learns of the rest of its pack, or changes what entries share."""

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
        self.symbols |= {status.word: FIRST_STATUS_SYMBOL + status for status in Status}
        self.symbols |= {f"splice.{splice.word}": FIRST_SPLICE_SYMBOL + splice for splice in Splice}
        self.names = {status.word: name for status, name in STATUS_NAMES.items()}
        self.names |= {f"splice.{splice.word}": f"{splice.word.title()} splice" for splice in Splice}
        units: list[Enemy | Construct] = [*pack.enemies.values(), *pack.constructs.values()]
        self.tags = sorted({tag for unit in units for tag in unit.tags})
        if len(self.tags) > MAX_TAGS:
            self.report(("enemies",), f"a pack can use {MAX_TAGS} different tags, and this has {len(self.tags)}.")
        # Whether each card that a mutation can draw is legendary.
        self.anomalies = {one.legendary for card in pack.cards.values() if (one := card.anomaly) and one.weight}
        # By kind and id, the paths that name each entry.
        self.mentions: dict[tuple[str, str], dict[KeyPath, None]] = {}
        # What stands in for a field that is left out, where that depends on more than the schema.
        self.defaults: dict[KeyPath, Any] = {}
        self.used_values: dict[KeyPath, None] = {}
        self.resolved = Resolved()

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
        return vars(self.pack.rules).get(name)

    @logged
    def symbol(self, member: str, name: str | None = None) -> int:
        if name is not None:
            self.names.setdefault(member, name)
        return self.symbols.setdefault(member, len(self.symbols))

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

    def save(self, name: str, typical: float, phrase: str, path: KeyPath) -> int:
        """Give a result a name for later formulas, and say which register holds it."""
        if name in self.saved or name in self.values:
            self.report(path, f"'{name}' is already in use here. Choose another name.")
        elif len(self.saved) == MAX_SAVED:
            self.report(path, f"one list of effects can save {MAX_SAVED} results.")
        else:
            self.saved[name] = Reading(Read.SAVED, phrase, typical, len(self.saved) + 1)
            return len(self.saved)
        return 0

    def _resolve(self, name: str) -> Expression:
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
        if owner in OWNERS and member in index.rows["statuses"]:
            row = self._named("statuses", member)
            return on_body(Reading(Read.AURA, index.name("statuses", member), 2, row), OWNERS[owner])
        if owner == "copies" and member in index.rows["cards"]:
            self._named("cards", member)
            phrase = f"your copies of {index.name('cards', member)}"
            return Reading(Read.COPIES, phrase, 0, index.symbol(member))
        if owner == "rules" and type(number := index.rule(member)) is int:
            return number
        instead = "Add it to 'values', or read the game with a name such as turn, hero.block or target.hp."
        raise FormulaError(index.unknown("name", name, self._known_names(), instead))

    def _named(self, kind: str, member: str) -> int:
        # A scripted policy's formulas belong to no entry.
        return self.index.row(kind, member, self.owner) if self.owner else self.index.rows[kind][member]

    def _is_built_in(self, name: str) -> bool:
        return self.has_stacks if name == "stacks" else name in GAME_NAMES or name in CONSTANTS

    def _check_setting(self, name: str) -> None:
        if name == "stacks" and not self.has_stacks:
            raise FormulaError("'stacks' belongs to the triggers and modifiers of a status.")
        if name.startswith("event.") and self.trigger is None:
            raise FormulaError(f"'{name}' belongs to triggers.")
        if name.startswith(f"{Who.TARGET.word}."):
            if not self.has_target:
                raise FormulaError(f"there is no target here, so '{name}' means nothing. Use hero or self.")
            self.reads_target.add(True)

    def _known_names(self) -> Iterator[str]:
        rows = self.index.rows
        yield from (*self.values, *self.saved, *CONSTANTS, *GAME_NAMES)
        yield from (f"{owner}.{member}" for owner in OWNERS for member in [*BODY_NAMES, *rows["statuses"]])
        yield from (f"rules.{name}" for name, value in self.index.pack.rules if type(value) is int)
        yield from (f"copies.{card}" for card in rows["cards"])
