"""Fills the cache of compiled code ahead of a measurement. A command compiles only what it needs."""

from collections.abc import Callable

from echospire_policies.learned.judging import judge, value_gifts
from echospire_policies.learned.training.self_play import play_runs
from echospire_policies.learned.win_chance import win_chance
from echospire_policies.registry import POLICIES, find_policy
from echospire_sim.core.compiler.cache import compile_missing
from echospire_sim.game.game import ENTRY_KERNELS
from echospire_sim.runner.batches import keep_run
from echospire_sim.runner.forks.offers import play_forks
from echospire_sim.runner.forks.rollouts import roll_out
from echospire_sim.runner.playout import copy_for_policy, play_batch, play_logged_batch
from echospire_sim.runner.sharing import compile_for_sharing


def compile_everything() -> None:
    loops: list[Callable[..., object]] = [play_batch, play_logged_batch, play_forks, roll_out, play_runs]
    policies = [kernel for name in POLICIES for kernel in find_policy(name).built_in_kernels]
    compile_missing([*loops, *policies, *ENTRY_KERNELS, copy_for_policy, keep_run, win_chance, judge, value_gifts])
    compile_for_sharing(map(find_policy, ("regular", "heuristic")))


if __name__ == "__main__":
    compile_everything()
