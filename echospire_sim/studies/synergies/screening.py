"""Ranks every pair of cards and relics by the learned players' value of a run. It is a screen, and no evidence."""

import threading
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from echospire_policies.learned.judging import GiftScreen, ScreenedGift, value_gifts
from echospire_sim.core import state
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.limits import NONE
from echospire_sim.core.runtime.records import allocate
from echospire_sim.core.vocabulary import Decision, ItemKind
from echospire_sim.runner.plan import CellRuns
from echospire_sim.runner.player import WorkerInputs, check_wanted
from echospire_sim.runner.playout import run_seed
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import RunRequest
from echospire_sim.runner.stepwise import play_stepwise
from echospire_sim.studies.even_game import stage_seed
from echospire_sim.telemetry.manifest import Cell

# `cards` or `relics`, and an id.
Gift = tuple[str, str]
Table = npt.NDArray[np.float64]

# Early in a run, since a pair is confirmed from its start.
_DEPTHS = (0, 3, 6, 9)
_MOST_RUNS, _FEWEST_RUNS = 24, 2
# A large pack screens fewer runs, so as to value about this many positions.
_VALUES = 2_000_000


@dataclass(frozen=True)
class _Task(CellRuns):
    gifts: tuple[Gift, ...]


def screened(request: RunRequest, cells: list[Cell], gifts: list[Gift]) -> Table:
    """For each two gifts, the earlier first: what they add together beyond their sum, in log-odds. NaN is unknown."""
    runs = min(_MOST_RUNS, max(_FEWEST_RUNS, 2 * _VALUES // (len(_DEPTHS) * len(gifts) ** 2)))
    seed = stage_seed(request, "screen")
    tasks = [_Task(cells[run % len(cells)], seed, range(run, run + 1), (*gifts,)) for run in range(runs)]
    parts = {}
    with request.open_workers() as backend, progress_bar("Screening pairs", runs, 0, request.progress) as advance:
        for run, sums in backend.map(_screen_run, tasks):
            parts[run] = sums
            advance(1)
    totals, counts = sum(parts[run] for run in range(runs))  # type: ignore[misc]
    return totals / np.where(counts > 0, counts, np.nan)  # type: ignore[no-any-return]


def _screen_run(inputs: WorkerInputs, task: _Task, stop: threading.Event) -> tuple[int, Table]:
    player, screen, count = inputs.player(task.cell), allocate(GiftScreen), len(task.gifts)
    content, sums, screen.count = player.content, np.zeros((2, count, count)), count
    for gift, (kind, key) in zip(screen.gifts, task.gifts, strict=False):  # type: ignore[call-overload]
        gift.kind, gift.item = ItemKind.CARD if kind == "cards" else ItemKind.RELIC, content.rows[kind][key]
    gifts = np.frombuffer(screen.gifts, np.dtype(ScreenedGift), count)  # type: ignore[call-overload]

    def gains(game: state.Game, first: int) -> Table:
        compiled(value_gifts)(game, content.rules, player.mind.learned, screen, first)
        return np.where(gifts["is_taken"] & (np.arange(count) > first), gifts["value"] - screen.value, np.nan)

    def watch(game: state.Game) -> None:
        if game.decision == Decision.ROUTE and game.run.progress.depth in _DEPTHS:
            alone = gains(game, NONE)
            for first in np.flatnonzero(np.isfinite(alone)):
                check_wanted(stop)
                together = gains(game, int(first)) - alone
                sums[:, first] += np.nan_to_num(together), np.isfinite(together)

    play_stepwise(content, player.setup, player.policy, player.mind, run_seed(task.key, task.runs.start), watch)
    return task.runs.start, sums
