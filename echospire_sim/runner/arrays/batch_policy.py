"""Plays a user's `choose_batch(observations, masks)`: in many games at once, or in one that is stepped elsewhere."""

from collections.abc import Callable

import numpy as np
import numpy.typing as npt

from echospire_policies.delegation import DecisionKind
from echospire_policies.mind import Mind
from echospire_policies.registry import PolicySpec
from echospire_sim.core import state
from echospire_sim.core.limits import NONE
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.arrays.action_space import ACTION_CODES
from echospire_sim.runner.arrays.games import ArraySettings, GameArrays
from echospire_sim.runner.arrays.names import ObservationNames, observation_names
from echospire_sim.runner.arrays.records import ACT, RESTART, WAIT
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


def _ask(policy: PolicySpec, arrays: GameArrays, places: npt.NDArray[np.intp], games: list[state.Game]) -> None:
    """Leaves its actions for the games at `places` in the steps. It is given copies, which it may change."""
    observations = {name: array[places] for name, array in arrays.observations.items()}
    try:
        chosen = np.asarray(policy.function(observations, arrays.masks[places].view(np.bool_)))
        if chosen.shape != places.shape or chosen.dtype.kind not in "iu":
            raise TypeError(f"choose_batch gave {chosen.dtype} of shape {chosen.shape}, not an integer a game")
    except (Exception, SystemExit) as error:
        raise policy_failure(policy, games[places[0]], error, len(places) - 1) from None
    commands, actions = arrays.steps["command"], arrays.steps["action"]
    commands[:] = WAIT
    commands[places], actions[places] = ACT, chosen
    if (place := arrays.first_illegal()) != NONE:
        raise illegal_choice(policy, games[place], arrays.refusal(place, int(actions[place]), games[place]))


def batch_decider(policy: PolicySpec, content: Content, game: state.Game) -> Callable[[], int]:
    arrays = _arrays(policy, content, game.setup, 1)
    observe = arrays.onlooker(game)

    def decide() -> int:
        observe()
        _ask(policy, arrays, np.arange(1), [game])
        return ACTION_CODES[int(arrays.steps["action"][0])]

    return decide


class BatchPlayer:
    def __init__(self, policy: PolicySpec, content: Content, setup: state.Setup) -> None:
        self._policy, self._arrays = policy, _arrays(policy, content, setup, GAMES_AT_ONCE)
        self._games = [self._arrays.game(place) for place in range(GAMES_AT_ONCE)]

    def play(self, seeds: list[int], mind: Mind, check_wanted: Callable[[], None]) -> list[state.Game]:
        """The finished games, which last until the next call."""
        steps, step = self._arrays.steps, self._arrays.stepper(range(len(seeds)), mind)
        steps["command"][:], steps["next_seed"][: len(seeds)] = RESTART, seeds
        step()
        while len(live := np.flatnonzero(steps["decision"][: len(seeds)] != int(DecisionKind.OVER))):
            check_wanted()
            _ask(self._policy, self._arrays, live, self._games)
            step()
        return self._games[: len(seeds)]
