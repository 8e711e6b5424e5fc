"""Scenarios: one fight, written in YAML, with a script of actions or left to a policy."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from echospire_sim.core import limits
from echospire_sim.core.limits import FIRST_ENEMY, HERO, NONE
from echospire_sim.core.state import Mark, Opponent, Setup
from echospire_sim.core.vocabulary import Status, Verb
from echospire_sim.game.setup import ban_message, fill, hero_setup
from echospire_sim.ruleset.content import Changes, Content, Patch, listed_patches, load_content
from echospire_sim.ruleset.documents import Document, Place, read_yaml
from echospire_sim.ruleset.errors import KeyPath, Problem, typed_id, unknown
from echospire_sim.ruleset.fields import Count, Hp, Id, Model, Number, Whole, between, checked_id, validate
from echospire_sim.ruleset.schema import KINDS

FORMAT = 1
MAX_SCRIPT = 10_000
_BARE_ACTIONS = ("end_turn", "innate", "ultimate", "passive", "done")
_NAMING_ACTIONS = ("play", "use", "pick")


def _card(value: Any) -> str:
    """A card's id, with `+` after it for its upgrade."""
    upgraded = isinstance(value, str) and value.strip().endswith("+")
    return checked_id(value.strip()[:-1] if upgraded else value) + "+" * upgraded


def _listed(value: Any) -> Any:
    """A deck as a list, in the order written."""
    if not isinstance(value, dict):
        return value
    if not all(
        type(count) in (int, float) and count in range(limits.MAX_DECK + 1) for count in value.values()
    ):
        raise ValueError(f"count each card with a whole number from 0 to {limits.MAX_DECK}.")
    return list(Counter({card: int(count) for card, count in value.items()}).elements())


CardId = Annotated[str, BeforeValidator(_card)]
Statuses = Annotated[dict[Id, Number], Field(max_length=14)]


class Hero(Model):
    class_id: Id | None = Field(None, alias="class")
    faction: Id | None = None
    hp: Hp | None = None
    max_hp: Hp | None = None
    block: Count = 0
    charge: Annotated[Whole, between(0, 9999)] = 0
    statuses: Statuses = {}
    relics: Annotated[list[Id], Field(max_length=64)] = []
    consumables: Annotated[list[Id], Field(max_length=limits.MAX_CONSUMABLES)] = []
    deck: Annotated[list[CardId], BeforeValidator(_listed), Field(max_length=limits.MAX_DECK)] | None = None
    shuffle: bool = True


class Foe(Model):
    id: Id
    hp: Hp | None = None
    block: Count = 0
    statuses: Statuses = {}


class Step(Model):
    """One scripted action. `kind` is its word, and `subject` the card, consumable or option that it names."""

    kind: str
    subject: CardId | None = None
    target: Annotated[Whole, between(0, limits.MAX_BODIES)] | None = None


def _step(value: Any) -> Any:
    written = {value: None} if isinstance(value, str) else value
    if not isinstance(written, dict):
        raise ValueError("expected an action, such as end_turn or {play: CARD, target: 0}.")
    fields = {typed_id(str(key)): item for key, item in written.items()}
    kinds = [key for key in fields if key != "target"]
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
    }


class ScenarioFile(Model):
    format: Annotated[Whole, between(1, FORMAT)] = FORMAT
    content: dict[str, Any] | None = None
    hero: Hero
    enemies: Annotated[
        list[Annotated[Foe, BeforeValidator(lambda foe: foe if isinstance(foe, dict) else {"id": foe})]],
        Field(max_length=limits.MAX_ENEMIES),
    ] = []
    encounter: Id | None = None
    actions: Annotated[list[Annotated[Step, BeforeValidator(_step)]], Field(max_length=MAX_SCRIPT)] | None = (
        None
    )


@dataclass
class Scenario:
    content: Content
    setup: Setup
    script: list[Step] | None
    document: Document


def load_scenario(
    source: str | Path | Mapping[str, Any],
    content: str | Path | Content | None = None,
    patch: Patch | Iterable[Patch] = (),
    changes: Changes = (),
) -> Scenario:
    """The scenario's own patch comes first, so that `patch` and `changes` can alter what it adds."""
    inline = isinstance(source, Mapping)
    document = Document(source, {(): Place("scenario")}) if inline else read_yaml(Path(str(source)))
    problems: list[Problem] = []
    written = validate(ScenarioFile, document.data, (), problems)
    if written is None:
        raise document.error(problems)
    own = [document.part("content")] if written.content else []
    loaded = load_content(content, [*own, *listed_patches(patch)], changes)
    setup = _SetupBuilder(loaded, problems).build(written)
    if problems:
        raise document.error(problems)
    return Scenario(loaded, setup, written.actions, document)


class _SetupBuilder:
    def __init__(self, content: Content, problems: list[Problem]) -> None:
        self.content, self.problems = content, problems
        self.marks: list[Mark] = []

    def build(self, scenario: ScenarioFile) -> Setup:
        setup = self._hero(scenario.hero)
        if bool(scenario.enemies) == bool(scenario.encounter):
            self.problems.append(Problem((), "give either 'enemies: [ID]' or 'encounter: ID'."))
        if scenario.encounter:
            setup.encounter = self._row("encounters", scenario.encounter, ("encounter",))
        opponents = []
        for number, foe in enumerate(scenario.enemies):
            opponents.append(Opponent(unit=self._row("enemies", foe.id, ("enemies", number)), hp=foe.hp or 0))
            self._mark(FIRST_ENEMY + number, foe, ("enemies", number))
        setup.opponent_count = fill(setup.opponents, opponents)
        setup.mark_count = fill(setup.marks, self.marks[: limits.MAX_AURAS])
        if len(self.marks) > limits.MAX_AURAS:
            self.problems.append(Problem((), f"a scenario can set {limits.MAX_AURAS} statuses in all."))
        return setup

    def _row(self, kind: str, member: str, path: KeyPath) -> int:
        rows = self.content.rows[kind]
        if member not in rows:
            self.problems.append(Problem(path, unknown(KINDS[kind].singular, member, rows)))
        return rows.get(member, NONE)

    def _hero(self, hero: Hero) -> Setup:
        class_id, faction = (
            member if member and self._row(kind, member, ("hero", field)) != NONE else None
            for kind, field, member in (
                ("classes", "class", hero.class_id),
                ("factions", "faction", hero.faction),
            )
        )
        if class_id and faction and (ban := ban_message(self.content, class_id, faction)):
            self.problems.append(Problem(("hero", "faction"), ban))
        setup = hero_setup(self.content, class_id, faction)
        setup.hp = hero.hp or hero.max_hp or setup.hp
        setup.max_hp = max(setup.hp, hero.max_hp or setup.max_hp)
        if setup.hp == 0 and not hero.class_id:
            self.problems.append(Problem(("hero",), "a hero with no class needs 'hp'. Add it."))
        if hero.deck is not None:
            cards = [self._card(card, ("hero", "deck", number)) for number, card in enumerate(hero.deck)]
            setup.deck_size = fill(setup.deck, cards)
        setup.relic_count = fill(setup.relics, self._rows("relics", hero.relics))
        setup.consumable_count = fill(setup.consumables, self._rows("consumables", hero.consumables))
        setup.ordered_draw, setup.charge = not hero.shuffle, hero.charge
        self._mark(HERO, hero, ("hero",))
        return setup

    def _rows(self, kind: str, members: list[str]) -> list[int]:
        return [self._row(kind, member, ("hero", kind, number)) for number, member in enumerate(members)]

    def _card(self, written: str, path: KeyPath) -> int:
        row = self._row("cards", written.rstrip("+"), path)
        if row == NONE or not written.endswith("+"):
            return row
        if self.content.rules.cards[row].upgrade == NONE:
            self.problems.append(Problem(path, f"{written[:-1]} has no upgrade. Remove the '+'."))
        return self.content.rules.cards[row].upgrade

    def _mark(self, body: int, written: Hero | Foe, path: KeyPath) -> None:
        auras = self.content.rows["statuses"]
        if written.block:
            self.marks.append(Mark(body=body, verb=Verb.BLOCK, amount=written.block))
        for status, stacks in written.statuses.items():
            if stacks < 0 and status != Status.STRENGTH.word:
                self.problems.append(Problem((*path, "statuses", status), "only strength can be negative."))
            elif status in Status.words():
                self.marks.append(
                    Mark(body=body, verb=Verb.STATUS, subject=Status[status.upper()], amount=stacks)
                )
            elif status not in auras:
                message = unknown("status", status, [*Status.words(), *auras])
                self.problems.append(Problem((*path, "statuses", status), message))
            elif stacks > 0:
                self.marks.append(Mark(body=body, verb=Verb.AURA, subject=auras[status], amount=stacks))
