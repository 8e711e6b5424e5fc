"""A family of sets, its count in real runs and its witness, as the plain data that a user is given."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from echospire_sim.analysis.statistics import wilson
from echospire_sim.game.setup import RunSpec
from echospire_sim.runner.request import RunRequest
from echospire_sim.runner.selection import cell_spec
from echospire_sim.studies.hunt.census import ASSEMBLED, HAPPENED
from echospire_sim.studies.hunt.grounds import Piece
from echospire_sim.studies.hunt.hunter import Pieces
from echospire_sim.studies.hunt.merging import Family, size
from echospire_sim.studies.hunt.ownership import described
from echospire_sim.studies.hunt.witness import CHECKING_FIGHTS, Witness
from echospire_sim.telemetry.manifest import Cell

Finding = dict[str, Any]

_SETTING = ("policy", "difficulty", "quest", "spire_tier")


@dataclass
class Tally:
    """One family's counts, in each cell for which some set of it works."""

    family: Family
    counts: dict[Cell, Counter[str | Pieces]] = field(default_factory=dict)

    def held(self, pieces: Pieces, spec: RunSpec | None = None) -> int:
        return sum(counts[pieces] for cell, counts in self.counts.items() if spec in (None, cell_spec(cell)))

    def ranked(self) -> list[Pieces]:
        """The sets: the smallest first, and among those the one that runs hold most often."""
        return sorted(self.family.variants, key=lambda pieces: (size(pieces), -self.held(pieces), pieces))

    def example(self) -> tuple[Pieces, RunSpec]:
        pieces = self.ranked()[0]
        return pieces, min(self.family.variants[pieces], key=lambda spec: (-self.held(pieces, spec), spec))

    def real_runs(self, runs: int) -> list[dict[str, Any]]:
        """A row for each policy and setting, which are never pooled; the likeliest first."""
        rows = [
            (cell.policy_id, cell.difficulty, cell.quest_id, cell.spire_tier, runs, counts[ASSEMBLED], counts[HAPPENED])
            for cell, counts in self.counts.items()
        ]
        totals = pl.DataFrame(rows, [*_SETTING, "runs", ASSEMBLED, HAPPENED], orient="row").group_by(_SETTING).sum()
        low, high = wilson(pl.col(ASSEMBLED), pl.col("runs"))
        rated = totals.with_columns(rate=pl.col(ASSEMBLED) / pl.col("runs"), low=low, high=high)
        return rated.sort(-pl.col("rate"), *_SETTING).to_dicts()


def finding(request: RunRequest, tally: Tally, seen: Witness) -> Finding:
    content, family, (pieces, spec) = request.content, tally.family, tally.example()
    hero = {"class": spec.class_id, "faction": spec.faction_id}
    details = [described(content, piece) for piece in dict.fromkeys(pieces)]
    relies_on = [described(content, Piece(word, hero[word])) for word in seen.relies_on]
    variants = [
        {"pieces": list(map(str, other)), "pairs": _pairs(family, other), ASSEMBLED: tally.held(other)}
        for other in tally.ranked()
    ]
    return {
        "kind": family.quarry.kind,
        "form": family.quarry.id,
        "meaning": family.quarry.meaning,
        "pieces": variants[0]["pieces"],
        "pairs": variants[0]["pairs"],
        "details": details,
        "relies_on": relies_on,
        "by_design": bool(details + relies_on) and all(one["design"] == "wholly" for one in details + relies_on),
        "needs_thin_deck": seen.needs_thin_deck,
        "bosses": seen.bosses,
        "example": hero | {"cap": seen.cap, "cause": seen.cause, "turn": seen.turn},
        "fights": CHECKING_FIGHTS,
        "shown": seen.shown,
        "common": [key for _, key in family.common],
        "variants": variants,
        "real_runs": tally.real_runs(request.runs),
    }


def _pairs(family: Family, pieces: Pieces) -> list[str]:
    return sorted({f"{spec.class_id}/{spec.faction_id}" for spec in family.variants[pieces]})
