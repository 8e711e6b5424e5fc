"""The fewest and smallest edits that should bring every cell to the aim: an integer program, solved by HiGHS."""

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.special import expit, logit

from echospire_sim.studies.tune.ranges import RangedTunable, TrialPatch
from echospire_sim.studies.tune.response_model import ResponseModel
from echospire_sim.studies.tune.target_band import CellTargets, Rates

# Costs, where one edit is 1. A miss is counted in tenths of the band, in each cell, and straying from the band's
# centre in the average cell. Straying costs too little to pay for an edit of its own. Spill is the share of the
# cells that an edit reaches which were not chosen. A miss within a cell's error counts for less the more cells there
# are, since otherwise edits would chase their luck.
_SUSPECT_EDIT = 0.5
_DISTANCE = 0.3
_STRETCH = 1.0
_SPILL = 2.0
_MISS = 1.5
_STRAYING = 0.12
# A tunable may go this many times as far as it has been tried.
_TRUST = 3.5
_STEPS_A_SIDE = 24
_NEAR_LATEST = (0, 0.03, 0.06, 0.1)
# A limit on work and not on time, so that the answer is the same on any machine.
_MOST_NODES = 100


def smallest_patch(
    response: ResponseModel, goal: CellTargets, most_edits: int, latest: TrialPatch
) -> dict[RangedTunable, int]:
    """`latest` is the patch that was last played."""
    unchanged = response.unchanged_odds()
    guesses = {
        (tunable, value): lift
        for tunable in response.tunables
        for values in [_values(tunable, response.farthest(tunable), latest.get(tunable))]
        for value, lift in zip(values, response.lifts(tunable, values), strict=True)
        if _is_fair(tunable, expit(unchanged + lift) - expit(unchanged))
    }
    choices = list(guesses)
    if not choices:
        return {}
    centres = goal.each("centre")
    low, high, centre = logit([*goal.each("aim").T, centres])
    unit = goal.each("width") / (centres * (1 - centres)) / 10
    # Rounded, so that the last digits of one machine's arithmetic do not break a tie.
    lifts = (np.array(list(guesses.values())) / unit).T.round(2)
    low, high, centre = (((end - unchanged) / unit).round(2) for end in (low, high, centre))
    cells = response.count
    # After the choices come each cell's miss, the part of it that may be luck, and its straying.
    misses = np.eye(cells, 3 * cells) + np.eye(cells, 3 * cells, cells)
    strays, unbounded = np.eye(cells, 3 * cells, 2 * cells), np.full(cells, np.inf)
    luck = (response.rates(latest)[1] * 10 / goal.each("width")).round(2)
    changed = np.array(
        [[chosen is tunable for chosen, _ in choices] + [0] * 3 * cells for tunable in response.tunables]
    )
    costs = [_cost(*choice) for choice in choices]
    is_choice = np.arange(len(choices) + 3 * cells) < len(choices)
    solved = milp(
        np.concatenate([np.round(costs, 3), np.repeat([_MISS, _MISS / cells**0.5, _STRAYING / cells], cells)]),
        integrality=is_choice,
        bounds=Bounds(0, np.concatenate([np.ones(len(choices)), unbounded, luck, unbounded])),
        constraints=[
            LinearConstraint(np.hstack([lifts, misses]), lb=low),
            LinearConstraint(np.hstack([lifts, -misses]), ub=high),
            LinearConstraint(np.hstack([lifts, strays]), lb=centre),
            LinearConstraint(np.hstack([lifts, -strays]), ub=centre),
            LinearConstraint(changed, ub=1),
            LinearConstraint([not tunable.is_edited for tunable in response.tunables] @ changed, ub=most_edits),
        ],
        options={"node_limit": _MOST_NODES, "mip_rel_gap": 0.01},
    )
    return dict(choice for choice, taken in zip(choices, solved.x, strict=False) if taken > 0.5)


def _cost(tunable: RangedTunable, value: int) -> float:
    """A suspect may need a large change. For any other number, a large one would make it something else."""
    distance = abs(tunable.distance(value))
    if tunable.is_edited:
        return _DISTANCE * distance
    spill = _SPILL * tunable.unplayed / (tunable.unplayed + len(tunable.reach))
    return _DISTANCE * distance + (_SUSPECT_EDIT if tunable.largest_effect else 1 + _STRETCH * distance**2 + spill)


def _is_fair(tunable: RangedTunable, changes: Rates) -> bool:
    """A suspect is brought toward its peers, and not made an outlier of the other kind to suit the band."""
    return tunable.largest_effect is None or 0 < changes[sorted(tunable.reach)].mean() / tunable.largest_effect <= 1


def _values(tunable: RangedTunable, farthest: float, latest: int | None) -> list[int]:
    """Finer near the present value, and near the latest. A tunable that has not been tried has none."""
    distances = np.linspace(0, 1, _STEPS_A_SIDE + 1)[1:] ** 1.3 * _TRUST * farthest
    values = {tunable.at(way * distance) for distance in distances.tolist() for way in (-1, 1) if distance}
    if latest is not None:
        values |= {tunable.at(tunable.distance(latest) + way * step) for step in _NEAR_LATEST for way in (-1, 1)}
    return sorted(values - {tunable.value})
