"""Plays one position to its end many times, each time with other luck."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
import numpy.typing as npt

from echospire_policies.learned.loading import chance_of_winning
from echospire_policies.mind import Mind, Policy
from echospire_sim.core import state
from echospire_sim.core.compiler.cache import as_argument, compiled
from echospire_sim.core.jit import quiet_kernel
from echospire_sim.core.limits import NONE
from echospire_sim.core.lookahead import copy_game, redeal
from echospire_sim.core.rng import seed_stream
from echospire_sim.core.runtime.records import I32, I64, U64, Array, Flag, Record, allocate, first, record
from echospire_sim.core.tables import Rules
from echospire_sim.errors import JobError
from echospire_sim.game.game import Game
from echospire_sim.game.seeds import seed_code
from echospire_sim.runner.forks.branches import Branch, play_out
from echospire_sim.runner.plan import CellRuns, in_chunks
from echospire_sim.runner.player import Player, WorkerInputs, check_wanted
from echospire_sim.runner.playout import reset_mind, run_seed
from echospire_sim.telemetry.wins import Wins

Chances = npt.NDArray[np.float64]

_PLAYS_IN_A_CALL = 100


@record
class Rollouts(Record):
    key: U64
    first: I64
    count: I64
    code: I32
    redeals: Flag
    deal: state.Stream
    won: Annotated[Array[Flag], _PLAYS_IN_A_CALL]
    branch: Branch


@quiet_kernel
def roll_out(game: state.Game, rules: Rules, mind: Mind, choose: Policy, rollouts: Rollouts) -> None:
    branch = rollouts.branch
    branch.game.setup = game.setup
    for number in range(rollouts.count):
        seed = run_seed(rollouts.key, rollouts.first + number)
        copy_game(branch.game, game)
        if rollouts.redeals:
            seed_stream(rollouts.deal, seed)
            redeal(branch.game, rules, rollouts.deal)
        reset_mind(mind, seed)
        rollouts.won[number] = play_out(rules, mind, choose, branch, rollouts.code, NONE)


class RolloutStart(NamedTuple):
    """A run after some of its actions, and the action that each rollout begins with, if there is one."""

    seed: int
    codes: tuple[int, ...] = ()
    action: int = NONE


@dataclass(frozen=True)
class RolloutTask(CellRuns):
    """`runs` numbers the plays. Those with one number have the same luck, from any start."""

    starts: tuple[RolloutStart, ...]
    # Whether all that is hidden is dealt again. If not, only the player's own rolls differ.
    redeals: bool

    def __str__(self) -> str:
        return f"rollouts of {self.cell} from {', '.join({seed_code(start.seed) for start in self.starts})}"


def play_rollouts(inputs: WorkerInputs, task: RolloutTask, stop: threading.Event) -> tuple[RolloutTask, Wins]:
    return task, rollout_wins(inputs.player(task.cell), task, stop)


def rollout_wins(player: Player, task: RolloutTask, stop: threading.Event) -> Wins:
    """By start and then by play."""
    wins = [won for call in _calls(player, task, stop, is_short=False) for won in first(call.won, call.count)]
    return np.array(wins, np.bool_).reshape(len(task.starts), len(task.runs))


def play_short_rollouts(inputs: WorkerInputs, task: RolloutTask, stop: threading.Event) -> tuple[RolloutTask, Chances]:
    """Each ends with its node, and gives the level's chance from there. That is far less noisy, but an opinion."""
    player, level = inputs.player(task.cell), task.cell.policy_id
    calls = _calls(player, task, stop, is_short=True)
    chances = [chance_of_winning(player.content, call.branch.game, level) for call in calls]
    return task, np.array(chances).reshape(len(task.starts), len(task.runs))


def _calls(player: Player, task: RolloutTask, stop: threading.Event, is_short: bool) -> Iterator[Rollouts]:
    """The one record, after each call of the kernel. It keeps only the game of its last play."""
    rollouts, content = allocate(Rollouts), player.content
    rollouts.key, rollouts.redeals, rollouts.branch.is_short = task.key, task.redeals, is_short
    roll, choose = compiled(roll_out), as_argument(player.policy.function)
    for start in task.starts:
        game, rollouts.code = Game(content, player.setup, start.seed), start.action
        for code in start.codes:
            game.step(code)
        for plays in in_chunks(task.runs, 1 if is_short else _PLAYS_IN_A_CALL):
            check_wanted(stop)
            rollouts.first, rollouts.count = plays.start, len(plays)
            roll(game.record, content.rules, player.mind, choose, rollouts)
            if rollouts.branch.refused:
                raise JobError(f"the policy {player.policy.id} chose an illegal action in {task}.")
            yield rollouts
