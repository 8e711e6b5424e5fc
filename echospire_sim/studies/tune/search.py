"""The search, on seeds of its own: survey, clear the flags, and then reach the band."""

from dataclasses import dataclass
from pathlib import Path

from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import load_content
from echospire_sim.runner.experiments import Design
from echospire_sim.runner.progress import progress_bar
from echospire_sim.studies.tune.band import BandSearch
from echospire_sim.studies.tune.clearing import Clearing
from echospire_sim.studies.tune.dials import Dial, Turns, changes_of
from echospire_sim.studies.tune.evidence import Evidence, with_probes
from echospire_sim.studies.tune.goal import Rates
from echospire_sim.studies.tune.job import TuneRequest
from echospire_sim.studies.tune.trials import Budget

SURVEYS_IN_BUDGET = 14
_MOST_CLEARING_SURVEYS = 8


@dataclass
class Found:
    clearing: Clearing
    band: BandSearch

    @property
    def turns(self) -> Turns:
        return {**self.clearing.turns, **self.band.turns}


def search(job: TuneRequest, scratch: Path) -> Found:
    seed = job.seed_for("search")
    runs = min(job.goal.runs, job.budget // SURVEYS_IN_BUDGET // len(job.cells))
    clearing = Clearing(job.content, job.cells, job.varied, job.most_edits)
    with progress_bar("Searching", job.budget, shown=job.shows_progress) as advance:
        budget = Budget(job.budget, advance)

        def sweep(turns: Turns) -> Results:
            content, out = load_content(job.content, changes=changes_of(turns)), scratch / str(budget.spent)
            results = job.sweep(Design(), out, content=content, seed=seed, runs=runs, progress=False)
            budget.spend(results.manifest.runs)
            return results

        survey = clearing.run(job.unwanted, sweep, _MOST_CLEARING_SURVEYS if job.unwanted.asked else 1)
        evidence, taken = Evidence(survey, job.cells, job.goal), changes_of(clearing.turns)

        def candidates(rates: Rates) -> list[Dial]:
            # Once flags have been cleared, a change to an outlier could raise one again.
            suspects = [] if job.unwanted.asked or job.varied else evidence.suspects(rates)
            dials = [*map(with_probes, job.varied)] or [*suspects, *evidence.usual(rates)]
            return [dial for dial in dials if dial.lever.path not in taken]

        with job.trials(survey.content, seed, budget) as trials:
            trials.adopt(survey)
            band = BandSearch(trials, job.goal, job.most_edits - len(clearing.turns), runs)
            band.run(candidates)
    return Found(clearing, band)
