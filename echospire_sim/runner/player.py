"""Drives the compiled loop from Python: one worker's game, batch and minds."""

import hashlib
import threading
import time
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from echospire_policies.catalogue import POLICIES, new_mind, policy_kernel, weights_text
from echospire_sim.core import state
from echospire_sim.core.native.cache import as_argument, compile_missing, compiled, source_hash
from echospire_sim.core.records import allocate
from echospire_sim.game.game import ENTRY_KERNELS
from echospire_sim.game.seeds import seed_code
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.errors import JobError
from echospire_sim.runner.playout import Batch, play_batch, run_seed

# Ctrl-C waits for a running kernel, so each call aims to be this short.
_CALL_SECONDS = 0.2
_FIRST_CALL_RUNS = 256
_own = threading.local()


class StoppedError(Exception):
    """The caller no longer wants this work."""


def compile_everything() -> None:
    compile_missing([play_batch, *map(policy_kernel, POLICIES), *ENTRY_KERNELS])


def warm_up(policies: Iterable[str]) -> None:
    """Load what these policies need, so that no timing includes it."""
    compile_everything()
    compiled(play_batch)
    for policy in policies:
        as_argument(policy_kernel(policy))


@cache
def engine_version() -> str:
    """Changes with any code that turns content and a seed into results."""
    package = Path(__file__).parents[1]
    files = [file for part in ("core", "ruleset", "game") for file in sorted((package / part).rglob("*.py"))]
    sources = [source_hash(play_batch), *(file.read_text("utf-8") for file in files)]
    return hashlib.sha256("\0".join(sources).encode()).hexdigest()[:16]


def policy_version(policy: str) -> str:
    return hashlib.sha256(f"{source_hash(policy_kernel(policy))}{weights_text(policy)}".encode()).hexdigest()[:16]


def play_batches(
    content: Content,
    setup: state.Setup,
    policy: str,
    seed_key: int,
    runs: range,
    stop: threading.Event,
    totals_only: bool,
) -> Iterator[Batch]:
    """Play the runs with these indices. Each batch is overwritten by the next."""
    if not hasattr(_own, "batch"):
        _own.game, _own.batch = allocate(state.Game), allocate(Batch)
    game, batch = _own.game, _own.batch
    play, choose, mind = compiled(play_batch), as_argument(policy_kernel(policy)), new_mind(policy)
    game.setup = setup
    batch.seed_key, batch.first, batch.totals_only, batch.refused = seed_key, runs.start, totals_only, False
    per_call = _FIRST_CALL_RUNS
    while batch.first < runs.stop:
        if stop.is_set():
            raise StoppedError
        batch.wanted = min(per_call, runs.stop - batch.first)
        began = time.perf_counter()
        play(game, content.rules, mind, choose, batch)
        if batch.refused:
            seed = seed_code(run_seed(seed_key, batch.first + batch.played))
            raise JobError(
                f"the policy {policy} chose an illegal action ({batch.refused_action:#x}) at decision "
                f"{game.ledger.run.decisions + 1} of the run with seed {seed}."
            )
        per_call = max(1, int(batch.played * _CALL_SECONDS / max(time.perf_counter() - began, 1e-6)))
        yield batch
        batch.first += batch.played
