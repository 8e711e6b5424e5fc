"""Brings cells into band: try tunables one at a time, propose the smallest patch, play it, and propose again."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import id_hash
from echospire_sim.studies.tune.ranges import RangedTunable, TrialPatch, patched
from echospire_sim.studies.tune.response_model import ResponseModel
from echospire_sim.studies.tune.smallest_patch import smallest_patch
from echospire_sim.studies.tune.target_band import CellTargets, Rates
from echospire_sim.studies.tune.trials import Trial, TuneTrials

# The likeliest few are tried first, since the more there are, the more room luck has to pass for a cure.
_FIRST_TUNABLES, _TUNABLES_AT_A_TIME = 3, 12
_MOST_TUNABLES = 72
_MOST_PROPOSALS = 10
# The first look's runs are divided by this until proposals agree, since an edit's common effect needs few in each cell.
_FIRST_PROPOSALS = 6
# Cells in which one tunable is tried alone. A response takes time as the cube of all such trials.
_MOST_PROBED = 24
# Two proposals are as good as one if no cell differs by this share of the band.
_SETTLED = 0.12
# A patch that is sure to miss is not played again until more tunables have been tried.
_SURE = 2
# New tunables are tried only while there are runs for this many more looks at every cell.
_RESERVE = 3


@dataclass
class BandSearch:
    trials: TuneTrials
    goal: CellTargets
    most_edits: int
    # Of each cell, in the first look at it.
    runs: int
    # For the close looks, if the players adapt. Adapting takes far fewer runs than a confirmation that fails.
    adapted_trials: TuneTrials | None = None
    # Whether a patch that may be good enough is left to the confirmation to judge.
    is_rough: bool = False
    tunables: list[RangedTunable] = field(default_factory=list)
    patch: TrialPatch = field(default_factory=dict)
    is_spent: bool = False
    # Whether the patch should reach the band, as far as the search can tell.
    is_settled: bool = False
    played: list[TrialPatch] = field(default_factory=list)

    def run(self, candidates: Callable[[Rates], list[RangedTunable]]) -> TrialPatch:
        """`candidates` gives the tunables worth trying for some win rates, best first."""
        while not (is_settled := self._settle()) and not self.is_spent and len(self.tunables) < _MOST_TUNABLES:
            tried = {tunable.path for tunable in self.tunables}
            fresh: dict[str, RangedTunable] = {}
            for tunable in candidates(self._response().rates(self.patch)[0]):
                if tunable.probes and tunable.path not in tried:
                    fresh.setdefault(tunable.path, tunable)
            if (
                not fresh
                or self.trials.budget.left < _RESERVE * self.runs * self.goal.each("runs").sum() / self.goal.runs
            ):
                self.is_spent = bool(fresh)
                break
            self.tunables += (some := list(fresh.values())[: self._next_count(fresh.values())])
            self.is_spent |= not self.trials.play(trial for tunable in some for trial in self._probes(tunable))
        if not is_settled:
            response = self._response()
            tries: list[TrialPatch] = [{}, self.patch, *self.played]
            self.patch = min(tries, key=lambda patch: round(self.goal.shortfall(response.rates(patch)[0]), 2))
        self.is_settled = is_settled
        return self.patch

    def _next_count(self, fresh: Iterable[RangedTunable]) -> int:
        suspects = sum(tunable.largest_effect is not None for tunable in fresh)
        return _TUNABLES_AT_A_TIME if self.tunables else suspects + _FIRST_TUNABLES

    def _response(self) -> ResponseModel:
        adapted = self.adapted_trials.samples if self.adapted_trials else None
        return ResponseModel(self.trials.cells, self.tunables, self.trials.samples, adapted)

    def _probes(self, tunable: RangedTunable) -> Iterator[Trial]:
        """Cells answer alike, so a tunable that reaches many needs fewer runs of each."""
        cells = frozenset(sorted(tunable.reach, key=lambda cell: id_hash(f"{tunable.path} {cell}"))[:_MOST_PROBED])
        for value in tunable.probes:
            yield Trial({tunable: value}, math.ceil(self.runs / 1.5 / math.sqrt(len(cells))), cells)

    def _play(self, patch: TrialPatch, runs: int, numbers: Iterable[int] | None) -> bool:
        try:
            patched(self.trials.request.content, patch)
        except InputError:
            # The content refuses one of these values.
            return False
        is_close = bool(patch) and runs >= self.runs // 2
        trials = self.adapted_trials if self.adapted_trials and is_close else self.trials
        self.is_spent |= not trials.play([Trial(patch, runs, numbers)])
        return not self.is_spent

    def _settle(self) -> bool:
        """Whether the tunables tried so far are enough. Runs are doubled in the cells that leave that in doubt."""
        runs, played = max(1, self.runs // _FIRST_PROPOSALS), not self.tunables
        for _ in range(_MOST_PROPOSALS):
            response = self._response()
            proposal = smallest_patch(response, self.goal, self.most_edits, self.patch)
            (rates, errors), numbers = response.rates(proposal), None
            # A guess is trusted only beside a patch that has been played.
            if played and all(np.abs(rates - response.rates(self.patch)[0]) < _SETTLED * self.goal.each("width")):
                self.patch = proposal
                if self.is_rough and proposal and runs >= self.runs // 2 and self.goal.may_hold(rates, errors):
                    return True
                if self.goal.miss(rates, -_SURE * errors):
                    return False
                if runs >= self.goal.runs or not self.goal.miss(rates, errors):
                    return not self.goal.miss(rates, -errors)
                runs = min(max(2 * runs, self.runs // 2), self.goal.runs)
            if runs > self.runs // 2:
                numbers = [at for at, band in enumerate(self.goal) if band.misses(rates[at], _SURE * errors[at])]
            if not self._play(proposal, runs, numbers):
                return False
            self.patch, played = proposal, True
            self.played.append(proposal)
        return False
