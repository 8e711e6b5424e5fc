"""Drives the compiled loop from Python: one worker's game and batch."""

import hashlib
import threading
import time
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from echospire_policies.mind import Mind
from echospire_policies.registry import PolicySpec
from echospire_policies.user.loading import compile_failure
from echospire_sim.core import state
from echospire_sim.core.compiler.cache import as_argument, compile_missing, compiled, source_hash
from echospire_sim.core.jit import clear
from echospire_sim.core.runtime.records import allocate, raw_bytes
from echospire_sim.core.tables import Rules
from echospire_sim.game.game import ENTRY_KERNELS, Game
from echospire_sim.game.setup import run_setup
from echospire_sim.ruleset.content import Content, id_hash
from echospire_sim.runner.arrays.batch_policy import GAMES_AT_ONCE, BatchPlayer, check_names
from echospire_sim.runner.arrays.stepping import step_games
from echospire_sim.runner.batches import Batch, has_room, keep_events, keep_run
from echospire_sim.runner.checkpoints import NO_CHECKPOINTS, Checkpoints
from echospire_sim.runner.playout import play_batch, play_logged_batch, run_seed
from echospire_sim.runner.policy_errors import illegal_choice, policy_failure
from echospire_sim.runner.selection import cell_spec
from echospire_sim.runner.stepwise import play_stepwise
from echospire_sim.telemetry.manifest import BASE_VARIANT, RUNS_IN_A_TURN, Cell, training_of

# Ctrl-C waits for a running kernel, so each call aims to be this short.
_CALL_SECONDS = 0.2
_FIRST_CALL_RUNS = 256
_MOST_QUICK_COST = 10
_own = threading.local()


def check_wanted(stop: threading.Event) -> None:
    """Ends a task whose result nobody is waiting for."""
    if stop.is_set():
        raise CancelledError


@dataclass(frozen=True)
class WorkerInputs:
    """What every worker holds: the content of each variant, and the policies by id."""

    contents: dict[str, Content]
    policies: dict[str, PolicySpec]
    # By variant: its content with the weights of each further training. They take turns with its own.
    trainings: dict[str, tuple[Content, ...]] = field(default_factory=dict)

    @classmethod
    def single(cls, content: Content, *policies: PolicySpec) -> "WorkerInputs":
        return cls({BASE_VARIANT: content}, {policy.id: policy for policy in policies})

    def player(self, cell: Cell) -> "Player":
        content = self.contents[cell.variant]
        player = Player.ready(content, run_setup(content, cell_spec(cell)), self.policies[cell.policy_id])
        if player.policy.is_learned:
            trainings = self.trainings.get(cell.variant, ())
            player.other_minds = [player.policy.mind(other, player.setup) for other in trainings]
        return player

    def warm_up(self, entries: Iterable[Callable[..., Any]] = (play_batch,)) -> None:
        """Load these and what the policies need, so that no timing includes it and no problem waits to be found."""
        kernels = [*entries]
        for policy in self.policies.values():
            for content in self.contents.values():
                policy.check(content)
            if policy.is_batched:
                check_names(policy, [*self.contents.values()])
            kernels += policy.built_in_kernels + [keep_run] * (not policy.is_compiled)
            kernels += [step_games] if policy.is_batched else [*ENTRY_KERNELS] * (not policy.is_compiled)
        compile_missing(kernels)
        for kernel in kernels:
            compiled(kernel)
        for policy in self.policies.values():
            _load_kernel(policy.delegate or policy)


def _load_kernel(policy: PolicySpec) -> None:
    try:
        if policy.is_compiled:
            as_argument(policy.function)
    except Exception as error:
        if policy.module != "own":
            raise
        raise compile_failure(error, policy.copy, policy.source) from None


@cache
def engine_version() -> str:
    """Changes with any code that turns content and a seed into results."""
    package, parts = Path(__file__).parents[1], ("core", "ruleset", "game", "runner/arrays")
    files = [file for part in parts for file in sorted((package / part).rglob("*.py"))]
    files += [package / name for name in ("runner/shards.py", "telemetry/tables.py", "telemetry/encoding.py")]
    return files_hash(files, source_hash(play_batch))


def files_hash(files: Iterable[Path], *first: str) -> str:
    sources = [*first, *(file.read_text("utf-8") for file in files)]
    return hashlib.sha256("\0".join(sources).encode()).hexdigest()[:16]


@lru_cache(maxsize=4)
def _symbol_hashes(symbols: tuple[str, ...]) -> bytes:
    return array("Q", map(id_hash, symbols)).tobytes()


def filled_batches(
    content: Content, runs: range, first_id: int | None, add_runs: Callable[[Batch], None]
) -> Iterator[Batch]:
    """This thread's batch, each time that it is full or has the last of the runs."""
    if not hasattr(_own, "batch"):
        _own.batch = allocate(Batch)
    batch = _own.batch
    batch.first, batch.totals_only, batch.refused, batch.run_events = runs.start, first_id is None, False, 0
    if first_id is not None:
        hashes = _symbol_hashes(tuple(content.symbols))
        batch.first_id, raw_bytes(batch.symbol_hashes)[: len(hashes)] = first_id, hashes
    while batch.first < runs.stop:
        batch.played = batch.combat_count = batch.card_count = batch.offer_count = batch.event_count = 0
        batch.digest = 0
        clear(batch.totals)
        while batch.first + batch.played < runs.stop and has_room(batch):
            add_runs(batch)
        yield batch
        batch.first += batch.played


def is_slow(policy: PolicySpec) -> bool:
    return policy.cost > _MOST_QUICK_COST or not (policy.is_compiled or policy.is_batched)


@dataclass
class Player:
    """A policy, ready to play runs from one set-up."""

    content: Content
    setup: state.Setup
    policy: PolicySpec
    mind: Mind
    keeps_events: bool = False
    other_minds: list[Mind] = field(default_factory=list)
    # Those that it plays on from, or that it makes if it has `watched_rules`.
    checkpoints: Checkpoints = NO_CHECKPOINTS
    watched_rules: Rules | None = None

    @classmethod
    def ready(cls, content: Content, setup: state.Setup, policy: PolicySpec) -> "Player":
        return cls(content, setup, policy, policy.mind(content, setup))

    def batches(self, seed_key: int, runs: range, stop: threading.Event, first_id: int | None) -> Iterator[Batch]:
        """Play the runs with these indices, keeping only totals unless they have ids. Each batch replaces the last."""
        if not hasattr(_own, "game"):
            _own.game = allocate(state.Game)
        game, per_call = _own.game, 1 if is_slow(self.policy) else _FIRST_CALL_RUNS
        game.setup, game.logging = self.setup, self.keeps_events

        def add_runs(batch: Batch) -> None:
            nonlocal per_call
            check_wanted(stop)
            before, began = batch.played, time.perf_counter()
            # A net's rounding may depend on how many games it is asked about, so that must not depend on the clock.
            count = GAMES_AT_ONCE if self.policy.is_batched else per_call
            batch.seed_key, batch.wanted = seed_key, min(before + count, runs.stop - batch.first)
            self._fill(game, batch, stop)
            per_call = max(1, int((batch.played - before) * _CALL_SECONDS / max(time.perf_counter() - began, 1e-6)))

        yield from filled_batches(self.content, runs, first_id, add_runs)

    def _fill(self, game: state.Game, batch: Batch, stop: threading.Event) -> None:
        policy, index, minds = self.policy, batch.first + batch.played, [self.mind, *self.other_minds]
        mind = minds[training_of(index, len(minds))]
        if self.other_minds:
            batch.wanted = min(batch.wanted, batch.played + RUNS_IN_A_TURN - index % RUNS_IN_A_TURN)
        if not policy.is_compiled:
            seeds = [run_seed(batch.seed_key, batch.first + run) for run in range(batch.played, batch.wanted)]
            for finished in self._played_from_python(seeds, mind, batch, stop):
                compiled(keep_run)(finished, batch)
                if not has_room(batch):
                    break
            return
        try:
            rules, watching = self.watched_rules or self.content.rules, self.watched_rules is not None
            play = compiled(play_logged_batch if self.keeps_events else play_batch, watching)
            play(game, rules, mind, as_argument(policy.function, watching), batch, self.checkpoints)
        except Exception as error:
            raise policy_failure(policy, game, error) from None
        if batch.refused:
            raise illegal_choice(policy, game, f"{batch.refused_action:#x}")

    def _played_from_python(
        self, seeds: list[int], mind: Mind, batch: Batch, stop: threading.Event
    ) -> Iterator[state.Game]:
        if self.policy.is_batched and not self.keeps_events:
            yield from self._batch_player.play(seeds, mind, partial(check_wanted, stop))
            return
        watch = partial(keep_events, batch=batch) if self.keeps_events else None
        for seed in seeds:
            check_wanted(stop)
            yield play_stepwise(self.content, self.setup, self.policy, mind, seed, watch).record

    @cached_property
    def _batch_player(self) -> BatchPlayer:
        return BatchPlayer(self.policy, self.content, self.setup)

    def play_stepwise(self, seed: int) -> Game:
        return play_stepwise(self.content, self.setup, self.policy, self.mind, seed)

    def totals(self, seed_key: int, runs: range, stop: threading.Event) -> Counter[str]:
        totals = Counter[str](runs=len(runs))
        for batch in self.batches(seed_key, runs, stop, first_id=None):
            totals.update({name: getattr(batch.totals, name) for name in type(batch.totals).__annotations__})
        return totals
