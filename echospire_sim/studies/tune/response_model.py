"""Guesses how each cell's win rate answers each dial, from all the trials so far. It steers, and is never reported.

This is a Gaussian process on log-odds. Dials add up, each along a gently bent line, and cells answer alike, the
more so within a class or a faction.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import numpy.typing as npt
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit

from echospire_sim.studies.tune.ranges import Dial, Turns
from echospire_sim.studies.tune.target_band import Rates
from echospire_sim.studies.tune.trials import Sample, Wins
from echospire_sim.telemetry.manifest import Cell

_Numbers = npt.NDArray[np.intp]

# Variances, as shares of that of a dial's common slope.
_WITHIN = {"class_id": 0.3, "faction_id": 0.05, "policy_id": 0.3}
_OWN = 0.05
_BEND, _BEND_LENGTH = 0.08, 0.6
_LEAST_SLOPE = 0.15
# Trials share seeds, and so about this much of their luck.
_SHARED_LUCK = 0.5
# Variances in log-odds: of a cell's own rate before any trial, and of what several dials do that does not add up.
_UNKNOWN = 25.0
_INTERPLAY = 0.02**2


class Response:
    def __init__(self, cells: Sequence[Cell], dials: Sequence[Dial], samples: Mapping[Sample, Wins]) -> None:
        self.dials, self.count = dials, len(cells)
        self._likeness = 1 + _OWN * np.eye(self.count)
        for field, share in _WITHIN.items():
            labels = np.array([getattr(cell, field) for cell in cells])
            self._likeness += share * (labels[:, None] == labels) * (len(set(labels)) > 1)
        self._cells = np.array([number for number, _ in samples])
        self._places = np.array([self._place(dict(turns), number) for number, turns in samples])
        wins, runs = (np.array([count(won) for won in samples.values()]) for count in (np.sum, len))
        odds = np.log((wins + 0.5) / (runs - wins + 0.5))
        luck = 1 / (wins + 0.5) + 1 / (runs - wins + 0.5)
        self._slopes = [self._rough_slope(odds, column) for column in range(len(dials))]
        noise = _SHARED_LUCK * (self._cells[:, None] == self._cells) * np.minimum.outer(luck, luck)
        noise += np.diag((1 - _SHARED_LUCK) * luck + _INTERPLAY * ((self._places != 0).sum(axis=1) > 1))
        self._factor = cho_factor(self._covariance(self._cells, self._places, self._cells, self._places) + noise)
        self._weights = cho_solve(self._factor, odds)

    def farthest(self, dial: Dial) -> float:
        return float(np.abs(self._places[:, self.dials.index(dial)]).max())

    def unturned_odds(self) -> Rates:
        """The log-odds of a win in each cell."""
        guess: Rates = self._covariance(*self._points({}), self._cells, self._places) @ self._weights
        return guess

    def lifts(self, dial: Dial, values: Sequence[int]) -> Rates:
        """What each value of a dial adds to those: a row for each value, and a column for each cell."""
        column = self.dials.index(dial)
        alike = self._alike(column, np.array([dial.distance(value) for value in values]), self._places[:, column])
        lifts: Rates = (alike * self._weights) @ self._likeness[self._cells]
        return lifts * [number in dial.reach for number in range(self.count)]

    def rates(self, turns: Turns) -> tuple[Rates, Rates]:
        """Each cell's win rate, and the standard error of that guess."""
        points = self._points(turns)
        between = self._covariance(*points, self._cells, self._places)
        variance = np.diag(self._covariance(*points, *points) - between @ cho_solve(self._factor, between.T))
        rates = expit(between @ self._weights)
        return rates, rates * (1 - rates) * np.sqrt(variance.clip(0))

    def _place(self, turns: Turns, number: int) -> list[float]:
        return [dial.distance(turns[dial]) if dial in turns and number in dial.reach else 0.0 for dial in self.dials]

    def _points(self, turns: Turns) -> tuple[_Numbers, Rates]:
        return np.arange(self.count), np.array([self._place(turns, number) for number in range(self.count)])

    def _rough_slope(self, odds: Rates, column: int) -> float:
        """From the trials that turned this dial alone. It sets how steep the process expects the dial to be."""
        turned = (self._places != 0).sum(axis=1)
        unturned = np.zeros(self.count)
        unturned[self._cells[turned == 0]] = odds[turned == 0]
        alone = (turned == 1) & (self._places[:, column] != 0)
        distances, changes = self._places[alone, column], odds[alone] - unturned[self._cells[alone]]
        return _LEAST_SLOPE + float(abs(distances @ changes) / max(distances @ distances, 1e-9))

    def _covariance(self, cells: _Numbers, places: Rates, other_cells: _Numbers, other_places: Rates) -> Rates:
        total = np.zeros((len(cells), len(other_cells)))
        for column in np.flatnonzero(places.any(axis=0)).tolist():
            rows, others = np.flatnonzero(places[:, column]), np.flatnonzero(other_places[:, column])
            total[np.ix_(rows, others)] += self._alike(column, places[rows, column], other_places[others, column])
        joint: Rates = total * self._likeness[np.ix_(cells, other_cells)] + _UNKNOWN * (cells[:, None] == other_cells)
        return joint

    def _alike(self, column: int, distances: Rates, others: Rates) -> Rates:
        """The covariance of one dial's effects at two lists of distances. It is zero where it is not turned."""
        here = distances[:, None]
        bend = _closeness(here - others) - _closeness(here) - _closeness(others) + 1
        return self._slopes[column] ** 2 * (here * others + _BEND * bend)


def _closeness(distance: Rates) -> Rates:
    near: Rates = np.exp(-(distance**2) / (2 * _BEND_LENGTH**2))
    return near
