"""`TuneRequest`: what `tune` was asked for, checked."""

from dataclasses import dataclass, replace
from typing import Any

from echospire_sim.core.rng import mix
from echospire_sim.errors import InputError, checked_count
from echospire_sim.ruleset.content import id_hash
from echospire_sim.runner.request import Ids, RunOptions, RunRequest, listed, parse_options, target_policies
from echospire_sim.studies.tune.flag_search import FlagsToClear
from echospire_sim.studies.tune.ranges import RangedTunable, Varied, varied_tunables
from echospire_sim.studies.tune.target_band import CellTargets, parse_band

SURVEYS_IN_BUDGET = 14
CONFIRMING_RUNS = 10_000
DEFAULT_EDITS = 6
MOST_EDITS = 200
MOST_CELLS = 300
MOST_BUDGET = 10**9
# The default budget is this many times the confirmation, taken to have at least this many cells.
_BUDGET_MULTIPLE = 5
_FEWEST_CELLS = 8
_FEWEST_SURVEY_RUNS = 20
_RUNS_NEAR_AN_EDGE = 4


@dataclass
class TuneRequest:
    # Its runs are those of the confirmation, in the narrowest band.
    base: RunRequest
    goal: CellTargets
    to_clear: FlagsToClear
    most_edits: int
    budget: int
    varied: list[RangedTunable]
    # Whether the confirmation plays a cell only until its verdict is known.
    stops_early: bool = False

    @property
    def confirming_multiple(self) -> int:
        """A cell near its band's edge may play this many times its runs, which costs far less than another search."""
        return _RUNS_NEAR_AN_EDGE if self.stops_early else 1

    @property
    def players_adapt(self) -> bool:
        return self.base.adapts and any(policy.is_learned for policy in self.base.policies.values())

    def seed_for(self, stage: str) -> int:
        return mix(self.base.seed, id_hash(f"tune {stage}"))

    @property
    def least_budget(self) -> int:
        return _least_budget(len(self.goal))


def _least_budget(cells: int) -> int:
    return _FEWEST_SURVEY_RUNS * SURVEYS_IN_BUDGET * cells


def tune_options(options: RunOptions, band: object, **parsing: Any) -> RunRequest:
    """With all of the pack's targets, unless a setting or a band is named. Then the default is its target policy."""
    if band is not None or any(listed(options.get(name)) for name in ("policies", "difficulties", "quest")):
        return parse_options(options, CONFIRMING_RUNS, policies=lambda content: target_policies(content)[:1], **parsing)
    request = parse_options(options, CONFIRMING_RUNS, policies=target_policies, **parsing)
    return replace(request, selection=replace(request.selection, settings=[*request.content.pack.rules.bands]))


def tune_request(
    base: RunRequest,
    vary: Varied | None = None,
    clear: Ids = None,
    band: str | tuple[int, int] | None = None,
    budget: int | None = None,
    max_edits: int = DEFAULT_EDITS,
    stops_early: bool = False,
) -> TuneRequest:
    content, cells = base.content, base.cells
    if len(cells) > MOST_CELLS:
        raise InputError(f"tune: this selection has {len(cells):,} cells, and the limit is {MOST_CELLS}.")
    named = None if band is None else parse_band(band, base.option("band"))
    own = (content.pack.rules.band_for(cell.policy_id, cell.difficulty) for cell in cells)
    goal, least = CellTargets.of([named or (one.low, one.high) for one in own], base.runs), _least_budget(len(cells))
    if budget is None:
        confirming = max(sum(one.runs for one in goal), goal.runs * _FEWEST_CELLS)
        budget = max(least, min(_BUDGET_MULTIPLE * confirming, MOST_BUDGET))
    if checked_count(budget, place := base.option("budget"), MOST_BUDGET) < least:
        raise InputError(f"{place}: {budget:,} runs are too few to search {len(cells)} cells. Give {least:,} or more.")
    to_clear = FlagsToClear.parse(content, listed(clear), base.option("clear"))
    edits = checked_count(max_edits, base.option("max_edits"), MOST_EDITS)
    # The slowest check comes last.
    varied = varied_tunables(base, vary or ())
    # A flag could vanish for want of runs.
    return TuneRequest(base, goal, to_clear, edits, budget, varied, stops_early and not to_clear.asked)
