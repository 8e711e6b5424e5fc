"""`EchoSpireEnv`: one game."""

from typing import Any, Unpack

import gymnasium
import numpy as np
import numpy.typing as npt

from echospire_sim.core.limits import NONE
from echospire_sim.game.game import IllegalActionError
from echospire_sim.game.seeds import parse_seed
from echospire_sim.game.view import View, Viewer
from echospire_sim.gym.options import EnvOptions, check_reset_options, parse_env_options
from echospire_sim.gym.spaces import AnyAction, LegalActions, observation_space
from echospire_sim.runner.arrays.games import Arrays, GameArrays
from echospire_sim.runner.arrays.records import ACT, RESTART

INFO_FIGURES = ("decision", "outcome", "nodes_cleared", "hp")


class EchoSpireEnv(gymnasium.Env[Arrays, np.int64]):
    """An episode is one run, or a scenario's one fight. A win pays 1, and everything else pays nothing."""

    def __init__(self, **options: Unpack[EnvOptions]) -> None:
        self._arrays = arrays = GameArrays(parse_env_options(options), 1)
        # What each column of `state` means, and each number in `subjects`.
        self.names = arrays.settings.names
        self._mask = arrays.masks[0]
        self.observation_space, self.action_space = observation_space(arrays), LegalActions(self._mask)
        self._rows = [(name, array[0]) for name, array in arrays.observations.items()]
        # A memoryview gives plain numbers, several times sooner than numpy does.
        self._steps: dict[str, Any] = {name: column.data for name, column in arrays.steps.items()}
        self._step = arrays.stepper(range(1))
        self._has_started = self._is_playing = self._is_fresh = False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Arrays, dict[str, Any]]:
        """Start a run. A seed gives the same run as it does in `Game`. With none, it follows from the last run's."""
        check_reset_options(options)
        number = None if seed is None else parse_seed(seed)
        super().reset(seed=number)
        if number is not None or not self._has_started:
            self._steps["next_seed"][0] = int(self.np_random.integers(2**63)) if number is None else number
        self._has_started = self._is_playing = self._is_fresh = True
        self._steps["command"][0] = RESTART
        return self._stepped()

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        """Take an action by its number. An illegal one raises `IllegalActionError`, and changes nothing."""
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("No game is under way. Call reset().")
        steps = self._steps
        try:
            steps["command"][0], steps["action"][0] = ACT, action
        except (TypeError, ValueError):
            steps["action"][0] = NONE
        if self._arrays.first_illegal() != NONE:
            if not (self._is_fresh and isinstance(action, AnyAction)):
                raise IllegalActionError(f"action {self._arrays.refusal(0, action)}")
            steps["action"][0] = int(self._mask.argmax())
        observation, info = self._stepped()
        terminated, truncated = steps["terminated"][0], steps["truncated"][0]
        self._is_playing, self._is_fresh = not (terminated or truncated), False
        return observation, steps["reward"][0], terminated, truncated, info

    def _stepped(self) -> tuple[Arrays, dict[str, Any]]:
        steps = self._steps
        self._step()
        info = {name: steps[name][0] for name in INFO_FIGURES}
        info["action_mask"] = self._mask.copy()
        return {name: row.copy() for name, row in self._rows}, info

    def action_masks(self) -> npt.NDArray[np.bool_]:
        """Whether each action is legal now."""
        return np.array(self._mask, np.bool_)

    def action_name(self, action: int) -> str:
        """An action in words, with the id that it is about if it is legal now."""
        return self._arrays.named(0, action)

    def view(self) -> View:
        """All that the player can see, as `Game.view()` gives it."""
        return Viewer(self._arrays.game(0), self._arrays.settings.content).view()
