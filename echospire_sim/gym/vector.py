"""`EchoSpireVectorEnv`: many games, stepped in one compiled call on each thread."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from operator import call
from typing import Any, Unpack

import gymnasium
import numpy as np
import numpy.typing as npt
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from echospire_sim.core.limits import NONE
from echospire_sim.errors import InputError, checked_count, quoted
from echospire_sim.game.game import IllegalActionError
from echospire_sim.game.seeds import MAX_SEED, parse_seed
from echospire_sim.gym.options import EnvOptions, check_reset_options, parse_env_options
from echospire_sim.gym.single import INFO_FIGURES
from echospire_sim.gym.spaces import LegalActionsOfEach, observation_space
from echospire_sim.runner.arrays.action_space import ACTIONS
from echospire_sim.runner.arrays.games import Arrays, GameArrays
from echospire_sim.runner.arrays.records import MAX_GAMES, RESTART, WAIT
from echospire_sim.runner.backends.placement import MAX_WORKERS
from echospire_sim.runner.plan import in_chunks

Flags = npt.NDArray[np.bool_]
Info = dict[str, Any]


class EchoSpireVectorEnv(VectorEnv[Arrays, npt.NDArray[Any], npt.NDArray[Any]]):
    """Many games, stepped together. It plays what as many single environments would.

    - `num_envs`: how many games.
    - `autoreset_mode`: when a game that has ended starts again, as Gymnasium defines it.
    - `workers`: how many threads step the games.
    - `copy`: return new arrays from each step. Without it, each step overwrites the arrays of the last.
    """

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        workers: int = 1,
        copy: bool = False,
        **options: Unpack[EnvOptions],
    ) -> None:
        self.num_envs, self.copy = checked_count(num_envs, "num_envs", MAX_GAMES), copy
        if autoreset_mode not in (modes := [*AutoresetMode, *(mode.value for mode in AutoresetMode)]):
            raise InputError(f"autoreset_mode: {quoted(autoreset_mode)} is not one of {modes[len(AutoresetMode) :]}.")
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {"autoreset_mode": self.autoreset_mode}
        each = -(-self.num_envs // checked_count(workers, "workers", MAX_WORKERS))
        self._arrays = arrays = GameArrays(parse_env_options(options), self.num_envs)
        self.names = arrays.settings.names
        self.single_observation_space = observation_space(arrays)
        self.single_action_space = gymnasium.spaces.Discrete(ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = LegalActionsOfEach(arrays.masks)
        self._own, *self._others = [arrays.stepper(games) for games in in_chunks(range(self.num_envs), each)]
        self._pool = ThreadPoolExecutor(max(1, len(self._others)))
        self._ended, self._all = np.zeros(self.num_envs, np.bool_), np.broadcast_to(True, self.num_envs)
        # Gymnasium's way of saying that every game has each.
        self._has_info = {f"_{name}": self._all for name in (*INFO_FIGURES, "action_mask")}
        self._has_started = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Info]:
        """Start the games. One seed counts up from game to game. `options["reset_mask"]` restarts only some."""
        check_reset_options(options, "reset_mask")
        chosen = np.asarray((options or {}).get("reset_mask", self._all))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_ or not (self._has_started or chosen.all()):
            raise InputError(f"reset_mask: write {self.num_envs} booleans, which are all true the first time.")
        seeds, steps = self._seeds(seed), self._arrays.steps
        if not self._has_started:
            steps["next_seed"][:] = self.np_random.integers(2**63, size=self.num_envs)
        for place in np.flatnonzero(chosen):
            if seeds[place] is not None:
                steps["next_seed"][place] = seeds[place]
        self._has_started = True
        self._restart(chosen)
        return self._observations(), self._info()

    def _seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) > 0:
            if len(seed) != self.num_envs:
                raise InputError(f"seed: has {len(seed)} seeds, for {self.num_envs} games. Write one for each.")
            return [None if one is None else parse_seed(one) for one in seed]
        super().reset(seed=(first := parse_seed(seed)))
        return [first + place & MAX_SEED for place in range(self.num_envs)]

    def step(self, actions: Any) -> tuple[Arrays, npt.NDArray[np.float64], Flags, Flags, Info]:
        """Take one action in each game. If any is illegal, no game moves."""
        steps = self._arrays.steps
        self._ask(np.asarray(actions))
        self._step()
        results = steps["reward"].copy(), steps["terminated"].copy(), steps["truncated"].copy()
        self._ended, final = results[1] | results[2], {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and self._ended.any():
            final = self._final()
            self._restart(self._ended)
        return self._observations(), *results, self._info() | final

    def _ask(self, actions: npt.NDArray[Any]) -> None:
        if not self._has_started or (self.autoreset_mode == AutoresetMode.DISABLED and self._ended.any()):
            raise gymnasium.error.ResetNeeded("A game is not under way. Call reset(), with a reset_mask for just that.")
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise InputError(f"actions: write {self.num_envs} whole numbers, not {actions.dtype} of {actions.shape}.")
        steps = self._arrays.steps
        # True is RESTART: a game that has ended starts again, whatever its action.
        steps["action"][:], steps["command"][:] = actions, self._ended
        if (place := self._arrays.first_illegal()) != NONE:
            raise IllegalActionError(f"game {place}: action {self._arrays.refusal(place, int(actions[place]))}")

    def _restart(self, games: Flags) -> None:
        self._arrays.steps["command"][:] = np.where(games, RESTART, WAIT)
        self._step()
        self._ended = self._ended & ~games

    def _step(self) -> None:
        running = self._pool.map(call, self._others) if self._others else ()
        self._own()
        list(running)

    def _observations(self) -> Arrays:
        return deepcopy(self._arrays.observations) if self.copy else self._arrays.observations.copy()

    def _info(self) -> Info:
        masks, steps = self._arrays.masks, self._arrays.steps
        info = {name: steps[name].copy() for name in INFO_FIGURES}
        info["action_mask"] = masks.copy() if self.copy else masks
        return info | self._has_info

    def _final(self) -> Info:
        """What the games that have just ended would have shown."""
        ended, steps, observations = self._ended, self._arrays.steps, np.full(self.num_envs, None, object)
        for place in np.flatnonzero(ended):
            observations[place] = {name: array[place].copy() for name, array in self._arrays.observations.items()}
        info = {name: steps[name] * ended for name in INFO_FIGURES}
        info["action_mask"] = np.zeros(self._arrays.masks.shape, np.int8)
        info["action_mask"][ended] = self._arrays.masks[ended]
        info |= dict.fromkeys(self._has_info, ended)
        return {"final_obs": observations, "_final_obs": ended, "final_info": info, "_final_info": ended}

    def action_masks(self) -> Flags:
        """Whether each action is legal now, with a row for each game. The next step overwrites it."""
        masks = self._arrays.masks.view(np.bool_)
        return masks.copy() if self.copy else masks

    def action_name(self, game: int, action: int) -> str:
        """One game's action in words, with the id that it is about if it is legal now."""
        if game not in range(self.num_envs):
            raise InputError(f"game: {quoted(game)} is not among the {self.num_envs}, which count from 0.")
        return self._arrays.named(game, action)

    def close_extras(self, **options: Any) -> None:
        self._pool.shutdown()
