"""Plays a user's `choose_batch(observations, masks)`: in many games at once, or in one that is stepped elsewhere."""

from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt

from echospire_policies.delegation import DecisionKind
from echospire_policies.mind import Mind
from echospire_policies.registry import PolicySpec
from echospire_sim.core import state
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.arrays.action_space import ACTION_CODES
from echospire_sim.runner.arrays.games import ArraySettings, GameArrays
from echospire_sim.runner.arrays.names import ObservationNames, observation_names
from echospire_sim.runner.arrays.records import RESTART, WAIT
from echospire_sim.runner.policy_errors import illegal_choice, policy_failure

# The most that are asked about in one call.
GAMES_AT_ONCE = 256


def policy_names(policy: PolicySpec, content: Content) -> ObservationNames:
    return observation_names(content, policy.own.names, f"{policy.source}: OBSERVATION_NAMES")


def check_names(policy: PolicySpec, contents: list[Content]) -> None:
    """Columns that meant one thing in the base and another in a variant would pass for an effect of the edit."""
    first, *others = (policy_names(policy, content) for content in contents)
    if any(names != first for names in others):
        raise InputError(
            f"{policy.source}: the variants have different ids, so their observations would have different columns. "
            "Set OBSERVATION_NAMES in the file to the `names` of the environment that it was trained in."
        )


def _arrays(policy: PolicySpec, content: Content, setup: state.Setup, count: int) -> GameArrays:
    names, own = policy_names(policy, content), policy.own
    return GameArrays(ArraySettings(content, setup, names, own.forecasts, own.delegation), count)


def _ask(policy: PolicySpec, arrays: GameArrays, places: npt.NDArray[np.intp]) -> npt.NDArray[Any]:
    """It is given copies, which it may change."""
    observations = {name: array[places] for name, array in arrays.observations.items()}
    chosen = np.asarray(policy.function(observations, arrays.masks[places].view(np.bool_)))
    if chosen.shape != places.shape or chosen.dtype.kind not in "iu":
        raise TypeError(f"choose_batch gave {chosen.dtype} of shape {chosen.shape}. Give a whole number for each game")
    return chosen.astype(np.int64)


def batch_decider(policy: PolicySpec, content: Content, game: state.Game) -> Callable[[], int]:
    arrays, only = _arrays(policy, content, game.setup, 1), np.arange(1)
    observe = arrays.onlooker(game)

    def decide() -> int:
        observe()
        chosen = _ask(policy, arrays, only)
        if arrays.first_illegal(only, chosen) is not None:
            raise illegal_choice(policy, game, arrays.refusal(0, int(chosen[0]), game))
        return ACTION_CODES[int(chosen[0])]

    return decide


class BatchPlayer:
    def __init__(self, policy: PolicySpec, content: Content, setup: state.Setup) -> None:
        self._policy, self._arrays = policy, _arrays(policy, content, setup, GAMES_AT_ONCE)
        self._steppers: dict[int, Callable[[], None]] = {}

    def play(self, seeds: list[int], mind: Mind, check_wanted: Callable[[], None]) -> list[state.Game]:
        """The finished games, which last until the next call."""
        arrays, live = self._arrays, np.arange(len(seeds))
        if id(mind) not in self._steppers:
            self._steppers[id(mind)] = arrays.stepper(range(GAMES_AT_ONCE), mind)
        actions, chosen = arrays.steps["action"], np.full(len(seeds), RESTART)
        arrays.steps["next_seed"][: len(seeds)] = seeds
        while len(live):
            check_wanted()
            actions[:] = WAIT
            actions[live] = chosen
            self._steppers[id(mind)]()
            if len(live := np.flatnonzero(arrays.steps["decision"][: len(seeds)] != int(DecisionKind.OVER))):
                chosen = self._checked_choices(live)
        return [arrays.game(place) for place in range(len(seeds))]

    def _checked_choices(self, live: npt.NDArray[np.intp]) -> npt.NDArray[Any]:
        policy, arrays = self._policy, self._arrays
        try:
            chosen = _ask(policy, arrays, live)
        except (Exception, SystemExit) as error:
            raise policy_failure(policy, arrays.game(int(live[0])), error, len(live) - 1) from None
        if (wrong := arrays.first_illegal(live, chosen)) is not None:
            place = int(live[wrong])
            raise illegal_choice(policy, arrays.game(place), arrays.refusal(place, int(chosen[wrong])))
        return chosen
