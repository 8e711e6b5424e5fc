"""`TuneRequest`: what `tune` was asked for, checked."""

from dataclasses import dataclass

from echospire_sim.core.rng import mix
from echospire_sim.errors import InputError, checked_count
from echospire_sim.ruleset.content import id_hash
from echospire_sim.runner.request import Ids, RunRequest, listed
from echospire_sim.studies.tune.flag_search import FlagsToClear
from echospire_sim.studies.tune.ranges import RangedTunable, Varied, varied_tunables
from echospire_sim.studies.tune.target_band import TargetBand, parse_band

SURVEYS_IN_BUDGET = 14
CONFIRMING_RUNS = 10_000
DEFAULT_EDITS = 6
MOST_EDITS = 200
MOST_CELLS = 100
MOST_BUDGET = 10**9
# The default budget is this many times the confirmation, taken to have at least this many cells.
_BUDGET_MULTIPLE = 5
_FEWEST_CELLS = 8
_FEWEST_SURVEY_RUNS = 20


@dataclass
class TuneRequest:
    # Its runs are those of the confirmation.
    base: RunRequest
    goal: TargetBand
    to_clear: FlagsToClear
    most_edits: int
    budget: int
    varied: list[RangedTunable]

    def seed_for(self, stage: str) -> int:
        return mix(self.base.seed, id_hash(f"tune {stage}"))


def tune_request(
    base: RunRequest,
    vary: Varied | None = None,
    clear: Ids = None,
    band: str | tuple[int, int] | None = None,
    budget: int | None = None,
    max_edits: int = DEFAULT_EDITS,
) -> TuneRequest:
    content, cells = base.content, base.cells
    if len(cells) > MOST_CELLS:
        raise InputError(f"tune: this selection has {len(cells):,} cells, and the limit is {MOST_CELLS}.")
    target = content.pack.rules.target_win_rate
    low, high = (target.low, target.high) if band is None else parse_band(band, base.option("band"))
    goal = TargetBand(low / 100, high / 100, base.runs)
    least = _FEWEST_SURVEY_RUNS * SURVEYS_IN_BUDGET * len(cells)
    if budget is None:
        budget = max(least, min(_BUDGET_MULTIPLE * goal.runs * max(len(cells), _FEWEST_CELLS), MOST_BUDGET))
    if checked_count(budget, place := base.option("budget"), MOST_BUDGET) < least:
        raise InputError(f"{place}: {budget:,} runs are too few to search {len(cells)} cells. Give {least:,} or more.")
    to_clear = FlagsToClear.parse(content, listed(clear), base.option("clear"))
    edits = checked_count(max_edits, base.option("max_edits"), MOST_EDITS)
    # The slowest check comes last.
    return TuneRequest(base, goal, to_clear, edits, budget, varied_tunables(base, vary or ()))
