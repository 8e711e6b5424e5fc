"""The search, on seeds of its own: survey, clear the flags, and then reach the band."""

from dataclasses import dataclass, replace
from pathlib import Path

from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.progress import progress_bar
from echospire_sim.studies.sweep import play_sweep
from echospire_sim.studies.tune.band_search import BandSearch
from echospire_sim.studies.tune.candidates import TunableCandidates, with_probes
from echospire_sim.studies.tune.flag_search import FlagSearch
from echospire_sim.studies.tune.ranges import RangedTunable, TrialPatch, changes_of, patched
from echospire_sim.studies.tune.request import SURVEYS_IN_BUDGET, TuneRequest
from echospire_sim.studies.tune.target_band import Rates
from echospire_sim.studies.tune.trials import Adapt, RunBudget, TuneTrials
from echospire_sim.telemetry.manifest import Cell

_MOST_CLEARING_SURVEYS = 8


@dataclass
class SearchResult:
    flag_search: FlagSearch
    band: BandSearch

    @property
    def patch(self) -> TrialPatch:
        return {**self.flag_search.patch, **self.band.patch}


def search(
    request: TuneRequest, content: Content, label: str, spent: int, scratch: Path, adapt: Adapt | None, is_rough: bool
) -> SearchResult:
    """`content` is the request's, with the players that stay fixed. `spent` is what earlier searches took."""
    goal, clears_flags = request.goal, bool(request.to_clear.asked)
    runs = min(goal.runs, (request.budget - spent) // SURVEYS_IN_BUDGET // len(request.base.cells))
    seed = request.seed_for(f"search{label}")
    base = replace(request.base, content=content, seed=seed, runs=runs, progress=False, adapts=False)
    flag_search = FlagSearch(base, request.varied, request.most_edits)
    with progress_bar("Searching", request.budget, spent, request.base.progress) as advance:
        budget = RunBudget(request.budget, advance, spent)

        def short_of_their_share(results: Results) -> set[Cell]:
            cells = enumerate(zip(base.cells, results.manifest.targets, strict=True))
            return {cell for number, (cell, played) in cells if played < goal.scaled(runs, number)}

        def sweep(patch: TrialPatch) -> Results:
            edited, folder = replace(base, content=patched(base.content, patch)), scratch / str(budget.spent)
            is_even = clears_flags or len({band.runs for band in goal}) == 1
            results = play_sweep(edited, folder, unsettled=None if is_even else short_of_their_share)
            budget.spend(results.manifest.runs)
            return results

        survey = flag_search.run(request.to_clear, sweep, _MOST_CLEARING_SURVEYS if clears_flags else 1)
        cleared = replace(base, content=patched(base.content, flag_search.patch))
        adapted_to = "" if adapt is None else "the unpatched game" if is_rough else "a patch that was tried earlier"
        evidence, taken = TunableCandidates(cleared, survey, goal, adapted_to), changes_of(flag_search.patch)
        # The least edit that clears a flag may not be enough for the band.
        further = {with_probes(tunable.beyond(value)): tunable for tunable, value in flag_search.patch.items()}

        def candidates(rates: Rates) -> list[RangedTunable]:
            # Once flags have been cleared, a change to an outlier could raise one again.
            suspects = [] if clears_flags or request.varied else evidence.suspects(rates)
            tunables = [*map(with_probes, request.varied)] or [*suspects, *evidence.usual(rates)]
            return [*further, *(tunable for tunable in tunables if tunable.path not in taken)]

        trials = TuneTrials(cleared, budget, goal)
        trials.adopt(survey)
        close = TuneTrials(cleared, budget, goal, adapt) if adapt else None
        band = BandSearch(trials, goal, request.most_edits - len(flag_search.patch), runs, close, is_rough)
        found = band.run(candidates)
    flag_search.patch |= {further[tunable]: value for tunable, value in found.items() if tunable in further}
    band.patch = {tunable: value for tunable, value in found.items() if tunable not in further}
    return SearchResult(flag_search, band)
