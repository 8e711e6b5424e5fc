"""Guesses how each cell's win rate answers each tunable, from all the trials so far. It steers, and is never reported.

This is a Gaussian process on log-odds. Tunables add up, each along a gently bent line, and cells answer alike, the
more so within a class or a faction. Players that have adapted to a patch win more or less than the fixed ones, by an
amount that is much the same for every patch near it.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit

from echospire_sim.analysis.statistics import Wins
from echospire_sim.studies.tune.ranges import RangedTunable, TrialPatch
from echospire_sim.studies.tune.target_band import Rates
from echospire_sim.studies.tune.trials import Sample
from echospire_sim.telemetry.manifest import Cell

# Variances, as shares of that of a tunable's common slope.
_WITHIN = {"class_id": 0.3, "faction_id": 0.05, "policy_id": 0.3}
_OWN = 0.05
_BEND, _BEND_LENGTH = 0.08, 0.6
_LEAST_SLOPE = 0.15
# Trials share seeds, and so about this much of their luck.
_SHARED_LUCK = 0.5
# Variances in log-odds: of a cell's own rate before any trial, and of what several tunables do that does not add up.
_UNKNOWN = 25.0
_INTERPLAY = 0.02**2
# And of what adapting does to a policy, and to each class besides.
_ADAPTING, _CLASS_ADAPTING = 0.3**2, 0.06**2


class _Points(NamedTuple):
    """For each: its cell, how far each tunable has moved, and whether its players have adapted."""

    cells: npt.NDArray[np.intp]
    places: Rates
    adapted: npt.NDArray[np.bool_]


class ResponseModel:
    def __init__(
        self,
        cells: Sequence[Cell],
        tunables: Sequence[RangedTunable],
        samples: Mapping[Sample, Wins],
        adapted_samples: Mapping[Sample, Wins] | None = None,
    ) -> None:
        """Once there are `adapted_samples`, its guesses are for adapted players."""
        trials = [*samples.items(), *(adapted_samples or {}).items()]
        self.tunables, self.count = tunables, len(cells)
        self._likeness = 1 + _OWN * np.eye(self.count)
        for field, share in _WITHIN.items():
            self._likeness += share * (same := _have_same(cells, field)) * (not same.all())
        self._adapting = _have_same(cells, "policy_id") * (_ADAPTING + _CLASS_ADAPTING * _have_same(cells, "class_id"))
        self._trials = _Points(
            np.array([number for (number, _), _ in trials]),
            np.array([self._place(dict(patch), number) for (number, patch), _ in trials]),
            np.arange(len(trials)) >= len(samples),
        )
        self._cells, self._places, _ = self._trials
        wins, runs = (np.array([count(won) for _, won in trials]) for count in (np.sum, len))
        odds = np.log((wins + 0.5) / (runs - wins + 0.5))
        luck = 1 / (wins + 0.5) + 1 / (runs - wins + 0.5)
        self._slopes = [self._rough_slope(odds, column) for column in range(len(tunables))]
        noise = _SHARED_LUCK * (self._cells[:, None] == self._cells) * np.minimum.outer(luck, luck)
        noise += np.diag((1 - _SHARED_LUCK) * luck + _INTERPLAY * ((self._places != 0).sum(axis=1) > 1))
        self._factor = cho_factor(self._covariance(self._trials, self._trials) + noise)
        self._weights = cho_solve(self._factor, odds)

    def farthest(self, tunable: RangedTunable) -> float:
        return float(np.abs(self._places[:, self.tunables.index(tunable)]).max())

    def unchanged_odds(self) -> Rates:
        """The log-odds of a win in each cell."""
        guess: Rates = self._covariance(self._points({}), self._trials) @ self._weights
        return guess

    def lifts(self, tunable: RangedTunable, values: Sequence[int]) -> Rates:
        """What each value of a tunable adds to those: a row for each value, and a column for each cell."""
        column = self.tunables.index(tunable)
        alike = self._alike(column, np.array([tunable.distance(value) for value in values]), self._places[:, column])
        lifts: Rates = (alike * self._weights) @ self._likeness[self._cells]
        return lifts * [number in tunable.reach for number in range(self.count)]

    def rates(self, patch: TrialPatch) -> tuple[Rates, Rates]:
        """Each cell's win rate, and the standard error of that guess."""
        points = self._points(patch)
        between = self._covariance(points, self._trials)
        variance = np.diag(self._covariance(points, points) - between @ cho_solve(self._factor, between.T))
        rates = expit(between @ self._weights)
        return rates, rates * (1 - rates) * np.sqrt(variance.clip(0))

    def _place(self, patch: TrialPatch, number: int) -> list[float]:
        return [
            tunable.distance(patch[tunable]) if tunable in patch and number in tunable.reach else 0.0
            for tunable in self.tunables
        ]

    def _points(self, patch: TrialPatch) -> _Points:
        places = np.array([self._place(patch, number) for number in range(self.count)])
        return _Points(np.arange(self.count), places, np.full(self.count, self._trials.adapted.any()))

    def _rough_slope(self, odds: Rates, column: int) -> float:
        """From the trials that changed this tunable alone. It sets how steep the process expects the tunable to be."""
        changed = np.where(self._trials.adapted, -1, (self._places != 0).sum(axis=1))
        unchanged = np.zeros(self.count)
        unchanged[self._cells[changed == 0]] = odds[changed == 0]
        alone = (changed == 1) & (self._places[:, column] != 0)
        distances, changes = self._places[alone, column], odds[alone] - unchanged[self._cells[alone]]
        return _LEAST_SLOPE + float(abs(distances @ changes) / max(distances @ distances, 1e-9))

    def _covariance(self, points: _Points, other_points: _Points) -> Rates:
        (cells, places, adapted), (other_cells, other_places, other_adapted) = points, other_points
        total = np.zeros((len(cells), len(other_cells)))
        for column in np.flatnonzero(places.any(axis=0)).tolist():
            rows, others = np.flatnonzero(places[:, column]), np.flatnonzero(other_places[:, column])
            total[np.ix_(rows, others)] += self._alike(column, places[rows, column], other_places[others, column])
        joint: Rates = total * self._likeness[np.ix_(cells, other_cells)] + _UNKNOWN * (cells[:, None] == other_cells)
        joint += np.outer(adapted, other_adapted) * self._adapting[np.ix_(cells, other_cells)]
        return joint

    def _alike(self, column: int, distances: Rates, others: Rates) -> Rates:
        """The covariance of one tunable's effects at two lists of distances. It is zero where it is not changed."""
        here = distances[:, None]
        bend = _closeness(here - others) - _closeness(here) - _closeness(others) + 1
        return self._slopes[column] ** 2 * (here * others + _BEND * bend)


def _have_same(cells: Sequence[Cell], field: str) -> npt.NDArray[np.bool_]:
    labels = np.array([getattr(cell, field) for cell in cells])
    same: npt.NDArray[np.bool_] = labels[:, None] == labels
    return same


def _closeness(distance: Rates) -> Rates:
    near: Rates = np.exp(-(distance**2) / (2 * _BEND_LENGTH**2))
    return near
