"""Picks the tunables that are most likely to bring cells into band, from a sweep's findings and its win rates."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

import polars as pl

from echospire_sim.analysis.encounters import encounter_figures
from echospire_sim.analysis.findings.fights import LEAST_LETHALITY_RATIO
from echospire_sim.analysis.findings.finding import IS_DISCOVERY
from echospire_sim.analysis.findings.outliers import LEAST_LOG_ODDS
from echospire_sim.analysis.stored_sweep import SETTING
from echospire_sim.authoring.tunables import Tunable, encounter_tunables, hp_tunable, offer_tunables
from echospire_sim.formatting import signed
from echospire_sim.report.results import Results
from echospire_sim.ruleset.compile.runs import starter_deck
from echospire_sim.runner.request import RunRequest
from echospire_sim.studies.tune.ranges import RangedTunable, with_range
from echospire_sim.studies.tune.target_band import CellTargets, Rates

_MOST_SUSPECTS = 2
_TUNABLES_OF_A_SUSPECT = 4
_TUNABLES_OF_A_STARTER = 2
# An entry is suspected if it accounts for this share of what its cells are off by.
_TELLING_SHARE = 0.25
# A number that nothing points to may grow or shrink by this factor.
_USUAL_FACTOR = 5
# It may be changed until this many times that is undone. One offer understates a card that comes again and again.
_ITEM_DOUBT, _ENCOUNTER_DOUBT = 4, 1.6
# How far a first try goes. A suspect may be wrong several times over, so it is also tried far off.
_NEAR, _FAR = 0.3, 1.1


class _Outlier(NamedTuple):
    # What it adds to the win rate over all cells, against its peers.
    lift: float
    tunables: list[Tunable]
    helps_hero: bool
    reason: str


class TunableCandidates:
    def __init__(self, request: RunRequest, survey: Results, goal: CellTargets, adapted_to: str) -> None:
        """`survey` is a sweep of the request. `adapted_to` names what its players had adapted to, if anything."""
        self.request, self.content, self.cells = request, request.content, request.cells
        self.survey, self.goal = survey, goal
        self._players = f", with learned players adapted to {adapted_to}" if adapted_to else ""

    def suspects(self, rates: Rates) -> list[RangedTunable]:
        """Of the cards, relics and encounters that differ from their peers in the way that the cells are off."""
        found = []
        for outlier in self._outliers():
            free = [tunable for tunable in outlier.tunables if not tunable.locked][:_TUNABLES_OF_A_SUSPECT]
            tunables = [with_range(self.request, tunable, outlier.reason) for tunable in free]
            reach = sorted(tunables[0].reach) if tunables else []
            if off := [rates[at] - self.goal[at].centre for at in reach if self.goal[at].misses(rates[at])]:
                lift = outlier.lift * len(self.cells) / len(reach)
                if math.copysign(1, sum(off)) * lift >= _TELLING_SHARE * sum(map(abs, off)) / len(off):
                    effect = -lift * (_ITEM_DOUBT if outlier.helps_hero else _ENCOUNTER_DOUBT)
                    stronger = (lift < 0) == outlier.helps_hero
                    blamed = [_aimed(replace(tunable, largest_effect=effect), stronger) for tunable in tunables]
                    found.append((abs(outlier.lift), blamed))
        # An entry may stand out in several settings.
        distinct = {tunables[0].path: (lift, tunables) for lift, tunables in sorted(found, key=itemgetter(0))}
        leading = sorted(distinct.values(), key=itemgetter(0), reverse=True)[:_MOST_SUSPECTS]
        return [tunable for _, tunables in leading for tunable in tunables]

    def _outliers(self) -> Iterator[_Outlier]:
        content, sizes = (
            self.content,
            self.survey.cells.with_columns(setting_runs=pl.Series(self.survey.manifest.targets)),
        )
        sizes = sizes.group_by("setting", *SETTING).agg(pl.col("setting_runs").sum())
        for kind, frame in (("cards", self.survey.cards()), ("relics", self.survey.relics())):
            outliers = frame.filter(IS_DISCOVERY, pl.col("log_odds").abs() >= LEAST_LOG_ODDS)
            for row in outliers.join(sizes, on=SETTING, maintain_order="left").iter_rows(named=True):
                reason = f"{row['name']} is {signed(row['dominance'])} points an offer against its peers."
                lift = row["dominance"] * row["offers"] / row["setting_runs"]
                yield _Outlier(lift, offer_tunables(content, kind, row["id"]), True, reason)
        unremarkable = pl.col("ratio").is_between(1 / LEAST_LETHALITY_RATIO**2, LEAST_LETHALITY_RATIO).fill_null(False)
        encounters = encounter_figures(self.survey).filter(IS_DISCOVERY, ~unremarkable).drop_nulls("excess")
        for row in encounters.join(sizes, on="setting").sort("setting", "encounter_id").iter_rows(named=True):
            key, rates = row["encounter_id"], f"{row['lethality']:.1%} of arrivals, against {row['peer_lethality']:.1%}"
            reason = f"{content.pack.encounters[key].name} ends {rates} for its peers."
            yield _Outlier(
                -row["excess"] * row["arrivals"] / row["setting_runs"], encounter_tunables(content, key), False, reason
            )

    def usual(self, rates: Rates) -> list[RangedTunable]:
        """Of classes, starter cards, quests and difficulties, first the one whose cells are most off together."""
        ranked = {}
        for usual, helps_hero in self._usual_tunables():
            tunable = with_range(self.request, usual, "", _USUAL_FACTOR)
            if not tunable.locked and any(self.goal[number].misses(rates[number]) for number in tunable.reach):
                off = sum(rates[number] - self.goal[number].centre for number in sorted(tunable.reach))
                aimed = _aimed(replace(tunable, reason=self._win_rates_of(tunable)), (off < 0) == helps_hero)
                ranked[aimed] = abs(off) / math.sqrt(len(tunable.reach))
        return sorted(ranked, key=lambda tunable: -ranked[tunable])

    def _usual_tunables(self) -> Iterator[tuple[Tunable, bool]]:
        content = self.content
        for hero in dict.fromkeys(cell.class_id for cell in self.cells):
            yield hp_tunable(content, "classes", hero), True
        for key in dict.fromkeys(cell.quest_id for cell in self.cells):
            quest = content.pack.quests[key]
            for number, leg in list(enumerate(quest.realms))[::-1][:2]:
                for field in ("damage_percent", "hp_percent"):
                    inner = f"realms.{number}.{field}"
                    yield Tunable(f"quests.{key}.{inner}", getattr(leg, field), 1, inner in quest.locked), False
        for key in sorted({cell.difficulty for cell in self.cells} - {content.pack.rules.default_difficulty}):
            level = content.pack.difficulties[key]
            for field in ("damage_percent", "hp_percent"):
                yield Tunable(f"difficulties.{key}.{field}", getattr(level, field), 1, field in level.locked), False
        decks = (starter_deck(content.pack, cell.class_id, cell.faction_id) for cell in self.cells)
        for card in dict.fromkeys(card for deck in decks for card in deck):
            free = [tunable for tunable in offer_tunables(content, "cards", card) if not tunable.locked]
            yield from ((one, True) for one in free[:_TUNABLES_OF_A_STARTER] if not one.path.endswith(".cost"))

    def _win_rates_of(self, tunable: RangedTunable) -> str:
        rates = self.survey.win_rates()["win_rate"].gather(sorted(tunable.reach)).to_list()
        when = f"at the start of the search{self._players}"
        if len(rates) == 1:
            return f"The one chosen cell that it reaches won {rates[0]:.0%} {when}."
        return f"The {len(rates)} chosen cells that it reaches won {min(rates):.0%} to {max(rates):.0%} {when}."


def _aimed(tunable: RangedTunable, stronger: bool) -> RangedTunable:
    way = tunable.sign * (1 if stronger else -1)
    return with_probes(tunable, [way * _NEAR] if tunable.largest_effect is None else [way * _NEAR, way * _FAR])


def with_probes(tunable: RangedTunable, distances: Sequence[float] = (-_NEAR, _NEAR)) -> RangedTunable:
    return replace(tunable, probes=tuple(sorted({tunable.at(distance) for distance in distances} - {tunable.value})))
