"""Picks the dials that are most likely to bring cells into band, from a sweep's findings and its win rates."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from echospire_sim.analysis.encounters import encounter_figures
from echospire_sim.analysis.findings.fights import LEAST_LETHALITY_RATIO
from echospire_sim.analysis.findings.finding import IS_DISCOVERY
from echospire_sim.analysis.findings.outliers import LEAST_DOMINANCE
from echospire_sim.analysis.results import Results
from echospire_sim.authoring.tunables import Lever, encounter_levers, hp_lever, offer_levers
from echospire_sim.formatting import signed
from echospire_sim.ruleset.compile.runs import starter_deck
from echospire_sim.ruleset.content import Content
from echospire_sim.studies.tune.ranges import Dial, dial_for
from echospire_sim.studies.tune.target_band import Rates, TargetBand
from echospire_sim.telemetry.manifest import Cell

_MOST_SUSPECTS = 2
_LEVERS_OF_A_SUSPECT = 4
_LEVERS_OF_A_STARTER = 2
# An entry is suspected if it accounts for this share of what its cells are off by.
_TELLING_SHARE = 0.25
# A number that nothing points to may grow or shrink by this factor.
_USUAL_FACTOR = 5
# It may be turned until this many times that is undone. One offer understates a card that comes again and again.
_ITEM_DOUBT, _ENCOUNTER_DOUBT = 4, 1.6
# How far a first try goes. A suspect may be wrong several times over, so it is also tried far off.
_NEAR, _FAR = 0.3, 1.1


class _Outlier(NamedTuple):
    # What it adds to the win rate over all cells, against its peers.
    lift: float
    levers: list[Lever]
    helps_hero: bool
    reason: str


class Evidence:
    def __init__(self, survey: Results, cells: Sequence[Cell], goal: TargetBand) -> None:
        self.survey, self.cells, self.goal = survey, cells, goal
        self.content: Content = survey.content

    def suspects(self, rates: Rates) -> list[Dial]:
        """Of the cards, relics and encounters that differ from their peers in the way that the cells are off."""
        found = []
        for outlier in self._outliers():
            free = [lever for lever in outlier.levers if not lever.locked][:_LEVERS_OF_A_SUSPECT]
            dials = [dial_for(self.content, self.cells, lever, outlier.reason) for lever in free]
            reach = sorted(dials[0].reach) if dials else []
            if off := [rates[number] - self.goal.centre for number in reach if self.goal.misses(rates[number])]:
                lift = outlier.lift * len(self.cells) / len(reach)
                if math.copysign(1, sum(off)) * lift >= _TELLING_SHARE * sum(map(abs, off)) / len(off):
                    cure = -lift * (_ITEM_DOUBT if outlier.helps_hero else _ENCOUNTER_DOUBT)
                    blamed = [_aimed(replace(dial, cure=cure), (lift < 0) == outlier.helps_hero) for dial in dials]
                    found.append((abs(outlier.lift), blamed))
        found.sort(key=lambda suspect: -suspect[0])
        return [dial for _, dials in found[:_MOST_SUSPECTS] for dial in dials]

    def _outliers(self) -> Iterator[_Outlier]:
        content, runs = self.content, self.survey.manifest.runs
        for kind, frame in (("cards", self.survey.cards()), ("relics", self.survey.relics())):
            for row in frame.filter(IS_DISCOVERY, pl.col("dominance").abs() >= LEAST_DOMINANCE).iter_rows(named=True):
                reason = f"{row['name']} is {signed(row['dominance'])} points an offer against its peers."
                lift = row["dominance"] * row["offers"] / runs
                yield _Outlier(lift, offer_levers(content, kind, row["id"]), True, reason)
        unremarkable = pl.col("ratio").is_between(1 / LEAST_LETHALITY_RATIO**2, LEAST_LETHALITY_RATIO).fill_null(False)
        encounters = encounter_figures(self.survey).filter(IS_DISCOVERY, ~unremarkable).drop_nulls("excess")
        for row in encounters.sort("setting", "encounter_id").iter_rows(named=True):
            key, rates = row["encounter_id"], f"{row['lethality']:.1%} of arrivals, against {row['peer_lethality']:.1%}"
            reason = f"{content.pack.encounters[key].name} ends {rates} for its peers."
            yield _Outlier(-row["excess"] * row["arrivals"] / runs, encounter_levers(content, key), False, reason)

    def usual(self, rates: Rates) -> list[Dial]:
        """Of classes, starter cards, quests and difficulties, first the one whose cells are most off together."""
        ranked = {}
        for lever, helps_hero in self._usual_levers():
            dial = dial_for(self.content, self.cells, lever, "", _USUAL_FACTOR)
            if not lever.locked and any(self.goal.misses(rates[number]) for number in dial.reach):
                off = sum(rates[number] - self.goal.centre for number in sorted(dial.reach))
                aimed = _aimed(replace(dial, reason=self._standing(dial)), (off < 0) == helps_hero)
                ranked[aimed] = abs(off) / math.sqrt(len(dial.reach))
        return sorted(ranked, key=lambda dial: -ranked[dial])

    def _usual_levers(self) -> Iterator[tuple[Lever, bool]]:
        content = self.content
        for hero in dict.fromkeys(cell.class_id for cell in self.cells):
            yield hp_lever(content, "classes", hero), True
        for key in dict.fromkeys(cell.quest_id for cell in self.cells):
            quest = content.pack.quests[key]
            for number, leg in list(enumerate(quest.realms))[::-1][:2]:
                for field in ("damage_percent", "hp_percent"):
                    inner = f"realms.{number}.{field}"
                    yield Lever(f"quests.{key}.{inner}", getattr(leg, field), 1, inner in quest.locked), False
        for key in sorted({cell.difficulty for cell in self.cells} - {content.pack.rules.default_difficulty}):
            level = content.pack.difficulties[key]
            for field in ("damage_percent", "hp_percent"):
                yield Lever(f"difficulties.{key}.{field}", getattr(level, field), 1, field in level.locked), False
        decks = (starter_deck(content.pack, cell.class_id, cell.faction_id) for cell in self.cells)
        for card in dict.fromkeys(card for deck in decks for card in deck):
            free = [lever for lever in offer_levers(content, "cards", card) if not lever.locked]
            yield from ((lever, True) for lever in free[:_LEVERS_OF_A_STARTER] if not lever.path.endswith(".cost"))

    def _standing(self, dial: Dial) -> str:
        rates = self.survey.win_rates()["win_rate"].gather(sorted(dial.reach)).to_list()
        if len(rates) == 1:
            return f"The one chosen cell that it reaches won {rates[0]:.0%} in the search."
        return f"The {len(rates)} chosen cells that it reaches won {min(rates):.0%} to {max(rates):.0%} in the search."


def _aimed(dial: Dial, stronger: bool) -> Dial:
    way = dial.lever.sign * (1 if stronger else -1)
    return with_probes(dial, [way * _NEAR] if dial.cure is None else [way * _NEAR, way * _FAR])


def with_probes(dial: Dial, distances: Sequence[float] = (-_NEAR, _NEAR)) -> Dial:
    return replace(dial, probes=tuple(sorted({dial.at(distance) for distance in distances} - {dial.lever.value})))
