"""Brings cells into band: try dials one at a time, propose the smallest patch, play it, and propose again."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import id_hash
from echospire_sim.studies.tune.ranges import Dial, Turns
from echospire_sim.studies.tune.response_model import Response
from echospire_sim.studies.tune.smallest_patch import smallest_turns
from echospire_sim.studies.tune.target_band import Rates, TargetBand
from echospire_sim.studies.tune.trials import TuneTrials

_DIALS_AT_A_TIME = 12
_MOST_DIALS = 72
_MOST_PROPOSALS = 10
# Cells in which one dial is tried alone. A response takes time as the cube of all such trials.
_MOST_PROBED = 24
# Two proposals are as good as one if no cell differs by this share of the band.
_SETTLED = 0.12
# A patch that is sure to miss is not played again until more dials have been tried.
_SURE = 2
# New dials are tried only while there are runs for this many more looks at every cell.
_RESERVE = 3


@dataclass
class BandSearch:
    trials: TuneTrials
    goal: TargetBand
    most_edits: int
    # Of each cell, in the first look at it.
    runs: int
    dials: list[Dial] = field(default_factory=list)
    turns: Turns = field(default_factory=dict)
    is_spent: bool = False
    played: list[Turns] = field(default_factory=list)

    def run(self, candidates: Callable[[Rates], list[Dial]]) -> Turns:
        """`candidates` gives the dials worth trying for some win rates, best first."""
        while not (is_settled := self._settle()) and not self.is_spent and len(self.dials) < _MOST_DIALS:
            tried = {dial.lever.path for dial in self.dials}
            fresh: dict[str, Dial] = {}
            for dial in candidates(self._response().rates(self.turns)[0]):
                if dial.probes and dial.lever.path not in tried:
                    fresh.setdefault(dial.lever.path, dial)
            if not fresh or self.trials.budget.left < _RESERVE * self.runs * len(self.trials.cells):
                self.is_spent = bool(fresh)
                break
            for dial in list(fresh.values())[:_DIALS_AT_A_TIME]:
                self._probe(dial)
        if not is_settled:
            response = self._response()
            tries: list[Turns] = [{}, self.turns, *self.played]
            self.turns = min(tries, key=lambda turns: round(self.goal.shortfall(response.rates(turns)[0]), 2))
        return self.turns

    def _response(self) -> Response:
        return Response(self.trials.cells, self.dials, self.trials.samples)

    def _probe(self, dial: Dial) -> None:
        """Cells answer alike, so a dial that reaches many needs fewer runs of each."""
        self.dials.append(dial)
        cells = frozenset(sorted(dial.reach, key=lambda cell: id_hash(f"{dial.lever.path} {cell}"))[:_MOST_PROBED])
        for value in dial.probes:
            self._play({dial: value}, math.ceil(self.runs / 1.5 / math.sqrt(len(cells))), cells)

    def _play(self, turns: Turns, runs: int, numbers: frozenset[int] | None = None) -> bool:
        try:
            self.is_spent |= not self.trials.play(turns, runs, numbers)
        except InputError:
            # The content refuses one of these values.
            return False
        return not self.is_spent

    def _settle(self) -> bool:
        """Whether the dials tried so far are enough. Runs are doubled for as long as that is in doubt."""
        runs, played = self.runs // 2, not self.dials
        for _ in range(_MOST_PROPOSALS):
            response = self._response()
            proposal = smallest_turns(response, self.goal, self.most_edits)
            rates, errors = response.rates(proposal)
            # A guess is trusted only beside a patch that has been played.
            if played and np.abs(rates - response.rates(self.turns)[0]).max() < _SETTLED * self.goal.width:
                self.turns = proposal
                if any(map(self.goal.misses, rates, -_SURE * errors)):
                    return False
                if runs >= self.goal.runs or not any(map(self.goal.misses, rates, errors)):
                    return not any(map(self.goal.misses, rates, -errors))
                runs = min(2 * runs, self.goal.runs)
            if not self._play(proposal, runs):
                return False
            self.turns, played = proposal, True
            self.played.append(proposal)
        return False
