"""The environments' spaces."""

from typing import Any

import numpy as np
import numpy.typing as npt
from gymnasium import spaces

from echospire_sim.runner.arrays.action_space import ACTIONS
from echospire_sim.runner.arrays.games import GameArrays

# No input is larger, with every capacity of the game full. Nearly all are within 4 of 0.
_MOST_INPUT = 2**15
_INTEGERS = np.iinfo(np.int32)


def observation_space(arrays: GameArrays) -> spaces.Space[Any]:
    """One game's."""
    ranges = {"state": (-_MOST_INPUT, _MOST_INPUT), "subjects": (0, len(arrays.settings.names["subjects"]))}
    boxes: dict[str, spaces.Space[Any]] = {
        name: spaces.Box(*ranges.get(name, (_INTEGERS.min, _INTEGERS.max)), array.shape[1:], array.dtype.type)
        for name, array in arrays.observations.items()
    }
    return spaces.Dict(boxes)


class AnyAction(np.int64):
    """A draw that asked for no action in particular. Gymnasium's checker keeps one across a reset."""


class LegalActions(spaces.Discrete[np.int64]):
    """With no mask, `sample` draws among the actions that are legal now."""

    def __init__(self, mask: npt.NDArray[np.int8]) -> None:
        super().__init__(ACTIONS)
        self._mask = mask

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if mask is None and probability is None:
            return AnyAction(super().sample(self._mask))
        return super().sample(mask, probability)


class LegalActionsOfEach(spaces.MultiDiscrete):
    """The same for many games. A mask may be an array with a row for each."""

    def __init__(self, masks: npt.NDArray[np.int8]) -> None:
        super().__init__(np.full(len(masks), ACTIONS))
        self._masks = masks

    def sample(self, mask: Any = None, probability: Any = None) -> npt.NDArray[Any]:
        if probability is not None:
            return super().sample(mask, probability)
        masks = self._masks if mask is None else np.asarray(mask)
        legal = np.flatnonzero(masks != 0)
        starts = legal.searchsorted(np.arange(len(masks) + 1) * ACTIONS)
        if (starts[1:] == starts[:-1]).any():
            return super().sample(tuple(masks.astype(np.int8)))
        return legal[self.np_random.integers(starts[:-1], starts[1:])] % ACTIONS
