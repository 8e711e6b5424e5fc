"""Scenarios: one fight, written in YAML, with a script of actions or left to a policy."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from echospire_sim.core import limits
from echospire_sim.core.limits import FIRST_ENEMY, HERO, NONE
from echospire_sim.core.run.shop import takes_splice
from echospire_sim.core.state import Opponent, Setup, StartingStatus
from echospire_sim.core.vocabulary import Splice, Verb
from echospire_sim.errors import InputProblem, KeyPath, unknown
from echospire_sim.files.yaml_documents import Document, as_document
from echospire_sim.game.scenarios.schema import ScenarioEnemy, ScenarioFile, ScenarioHero, ScriptStep
from echospire_sim.game.setup import add_relics, ban_message, fill, hero_setup
from echospire_sim.ruleset.content import Changes, Content, Patch, listed_patches, load_content
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.ruleset.schema.fields import validated


@dataclass
class Scenario:
    content: Content
    setup: Setup
    script: list[ScriptStep] | None
    document: Document


def load_scenario(
    source: str | Path | Mapping[str, Any],
    content: str | Path | Content | None = None,
    patch: Patch | Iterable[Patch] = (),
    changes: Changes = (),
) -> Scenario:
    """The scenario's own patch comes first, so that `patch` and `changes` can alter what it adds."""
    document = as_document(source, "scenario")
    written = validated(ScenarioFile, document)
    own = [document.part("content")] if written.content else []
    loaded = load_content(content, [*own, *listed_patches(patch)], changes)
    problems: list[InputProblem] = []
    setup = _SetupBuilder(loaded, problems).build(written)
    if problems:
        raise document.error(problems)
    return Scenario(loaded, setup, written.actions, document)


class _SetupBuilder:
    def __init__(self, content: Content, problems: list[InputProblem]) -> None:
        self.content, self.problems = content, problems
        self.marks: list[StartingStatus] = []

    def build(self, scenario: ScenarioFile) -> Setup:
        setup = self._hero(scenario.hero)
        if bool(scenario.enemies) == bool(scenario.encounter):
            self.problems.append(InputProblem((), "give either 'enemies: [ID]' or 'encounter: ID'."))
        if scenario.encounter:
            setup.encounter = self._row("encounters", scenario.encounter, ("encounter",))
        opponents = []
        for number, enemy in enumerate(scenario.enemies):
            opponents.append(Opponent(unit=self._row("enemies", enemy.id, ("enemies", number)), hp=enemy.hp or 0))
            self._add_statuses(FIRST_ENEMY + number, enemy, ("enemies", number))
        setup.opponent_count = fill(setup.opponents, opponents)
        setup.mark_count = fill(setup.marks, self.marks[: limits.MAX_AURAS])
        if len(self.marks) > limits.MAX_AURAS:
            self.problems.append(InputProblem((), f"a scenario can set {limits.MAX_AURAS} statuses in all."))
        return setup

    def _row(self, kind: str, member: str, path: KeyPath) -> int:
        rows = self.content.rows[kind]
        if member not in rows:
            self.problems.append(InputProblem(path, unknown(KINDS[kind].singular, member, rows)))
        return rows.get(member, NONE)

    def _known(self, kind: str, member: str | None, field: str) -> str | None:
        return member if member and self._row(kind, member, ("hero", field)) != NONE else None

    def _hero(self, hero: ScenarioHero) -> Setup:
        class_id = self._known("classes", hero.class_id, "class")
        faction = self._known("factions", hero.faction, "faction")
        if class_id and faction and (ban := ban_message(self.content, class_id, faction)):
            self.problems.append(InputProblem(("hero", "faction"), ban))
        setup = hero_setup(self.content, class_id, faction)
        setup.hp = hero.hp or hero.max_hp or setup.hp
        setup.max_hp = max(setup.hp, hero.max_hp or setup.max_hp)
        if setup.hp == 0 and not hero.class_id:
            self.problems.append(InputProblem(("hero",), "a hero with no class needs 'hp'. Add it."))
        if hero.deck is not None:
            self._deck(setup, hero.deck)
        add_relics(setup, self._rows("relics", hero.relics))
        setup.consumable_count = fill(setup.consumables, self._rows("consumables", hero.consumables))
        setup.ordered_draw, setup.charge = not hero.shuffle, hero.charge
        self._add_statuses(HERO, hero, ("hero",))
        return setup

    def _rows(self, kind: str, members: list[str]) -> list[int]:
        return [self._row(kind, member, ("hero", kind, number)) for number, member in enumerate(members)]

    def _deck(self, setup: Setup, deck: list[str]) -> None:
        setup.deck_size = len(deck)
        for number, written in enumerate(deck):
            card, _, word = written.partition("/")
            row = self._card(card, ("hero", "deck", number))
            if row == NONE:
                continue
            setup.deck[number], defined = row, self.content.rules.cards[row]
            if word and takes_splice(defined, defined.keywords, Splice[word.upper()]):
                setup.splices[number] = Splice[word.upper()] + 1
            elif word:
                message = f"no shop would splice {word} onto {card}. Remove '/{word}'."
                self.problems.append(InputProblem(("hero", "deck", number), message))

    def _card(self, written: str, path: KeyPath) -> int:
        row = self._row("cards", written.rstrip("+"), path)
        if row == NONE or not written.endswith("+"):
            return row
        if self.content.rules.cards[row].upgrade == NONE:
            self.problems.append(InputProblem(path, f"{written[:-1]} has no upgrade. Remove the '+'."))
        return self.content.rules.cards[row].upgrade

    def _add_statuses(self, body: int, written: ScenarioHero | ScenarioEnemy, path: KeyPath) -> None:
        auras = self.content.rows["statuses"]
        if written.block:
            self.marks.append(StartingStatus(body=body, verb=Verb.BLOCK, amount=written.block))
        for status, stacks in written.statuses.items():
            if status not in auras:
                self.problems.append(InputProblem((*path, "statuses", status), unknown("status", status, auras)))
            elif stacks < 0 and self.content.rules.auras[auras[status]].least == 0:
                self.problems.append(InputProblem((*path, "statuses", status), f"{status} cannot go below 0."))
            elif self.content.pack.statuses[status].owner == "card":
                self.problems.append(InputProblem((*path, "statuses", status), "is a card's status, and no body's."))
            else:
                self.marks.append(StartingStatus(body=body, verb=Verb.STATUS, subject=auras[status], amount=stacks))
