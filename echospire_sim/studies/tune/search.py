"""The search, on seeds of its own: survey, clear the flags, and then reach the band."""

from dataclasses import dataclass, replace
from pathlib import Path

from echospire_sim.analysis.results import Results
from echospire_sim.runner.progress import progress_bar
from echospire_sim.studies.sweep import play_sweep
from echospire_sim.studies.tune.band_search import BandSearch
from echospire_sim.studies.tune.candidates import Evidence, with_probes
from echospire_sim.studies.tune.flag_search import Clearing
from echospire_sim.studies.tune.ranges import Dial, Turns, changes_of, patched
from echospire_sim.studies.tune.request import SURVEYS_IN_BUDGET, TuneRequest
from echospire_sim.studies.tune.target_band import Rates
from echospire_sim.studies.tune.trials import Budget, TuneTrials

_MOST_CLEARING_SURVEYS = 8


@dataclass
class Found:
    clearing: Clearing
    band: BandSearch

    @property
    def turns(self) -> Turns:
        return {**self.clearing.turns, **self.band.turns}


def search(request: TuneRequest, scratch: Path) -> Found:
    content, cells, goal = request.base.content, request.base.cells, request.goal
    runs = min(goal.runs, request.budget // SURVEYS_IN_BUDGET // len(cells))
    base = replace(request.base, seed=request.seed_for("search"), runs=runs, progress=False)
    clearing, clears_flags = Clearing(content, cells, request.varied, request.most_edits), bool(request.unwanted.asked)
    with progress_bar("Searching", request.budget, shown=request.base.progress) as advance:
        budget = Budget(request.budget, advance)

        def sweep(turns: Turns) -> Results:
            results = play_sweep(replace(base, content=patched(content, turns)), scratch / str(budget.spent))
            budget.spend(results.manifest.runs)
            return results

        survey = clearing.run(request.unwanted, sweep, _MOST_CLEARING_SURVEYS if clears_flags else 1)
        evidence, taken = Evidence(survey, cells, goal), changes_of(clearing.turns)

        def candidates(rates: Rates) -> list[Dial]:
            # Once flags have been cleared, a change to an outlier could raise one again.
            suspects = [] if clears_flags or request.varied else evidence.suspects(rates)
            dials = [*map(with_probes, request.varied)] or [*suspects, *evidence.usual(rates)]
            return [dial for dial in dials if dial.lever.path not in taken]

        trials = TuneTrials(replace(base, content=survey.content), budget)
        trials.adopt(survey)
        band = BandSearch(trials, goal, request.most_edits - len(clearing.turns), runs)
        band.run(candidates)
    return Found(clearing, band)
