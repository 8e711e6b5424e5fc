"""The compiled part of `sharing.py`: where each follower's runs part from the leader's, and the games there."""

from typing import Annotated

from echospire_policies.mind import Mind
from echospire_sim.core.jit import bits, copy_first, inline_kernel, noinline_kernel, u64
from echospire_sim.core.limits import NONE
from echospire_sim.core.lookahead import copy_fight, copy_open_rows, copy_run
from echospire_sim.core.rows import Ledger
from echospire_sim.core.runtime.records import I16, I32, I64, U8, Array, Flag, Record, allocate, record
from echospire_sim.core.runtime.watching import take_mark
from echospire_sim.core.state import Fight, Game, Run, Stream
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision

MAX_FOLLOWERS = 31
MAX_SHARED_RUNS = 500
# With these full, a follower starts its runs from an earlier checkpoint, or afresh.
MAX_CHECKPOINTS = 512
# Of one follower. With more, its runs part from the leader's too soon to be worth watching.
MAX_DIFFERENCES = 256


@record
class RunCheckpoint(Record):
    """A run on the map, or at its end. No effect is under way at either."""

    fight: Fight
    run: Run
    ledger: Ledger
    policy_stream: Stream
    decision: U8
    stage: U8


@record
class DifferingRow(Record):
    """A field or a row of the rules, and a mask of the followers in whose rules it is not the same."""

    offset: I32
    followers: I32


@record
class RunStarts(Record):
    """For each follower: the checkpoint that it plays on from, or NONE."""

    of: Annotated[Array[I16], MAX_FOLLOWERS]


@record
class Checkpoints(Record):
    first_run: I64
    is_resuming: Flag
    follower: I32
    # Masks: of all followers, and of those whose run is still the same as the leader's.
    followers: I32
    together: I32
    # Those that some follower needs; and the run's latest, which is written over unless one does.
    count: I32
    latest: I32
    difference_count: I32
    differences: Annotated[Array[DifferingRow], MAX_FOLLOWERS * MAX_DIFFERENCES]
    starts: Annotated[Array[RunStarts], MAX_SHARED_RUNS]
    points: Annotated[Array[RunCheckpoint], MAX_CHECKPOINTS]


# For a player that shares nothing. It is never written to.
NO_CHECKPOINTS = allocate(Checkpoints)


@noinline_kernel
def start_watching(rules: Rules, mind: Mind, kept: Checkpoints) -> None:
    _followers_met(rules, kept)
    kept.together, kept.latest = kept.followers, NONE
    # A sum left from the last run would hide what it was read from.
    mind.learned.fight_key = u64(0)


@noinline_kernel
def pass_checkpoint(game: Game, rules: Rules, mind: Mind, kept: Checkpoints, run: int) -> None:
    if kept.together:
        _part(kept, run, _followers_met(rules, kept) & kept.together)
    if kept.count == MAX_CHECKPOINTS:
        _part(kept, run, kept.together)
    if kept.together:
        kept.latest, point = kept.count, kept.points[kept.count]
        point.decision, point.stage, point.policy_stream = game.decision, game.stage, mind.stream
        _copy(point.fight, point.run, point.ledger, game.fight, game.run, game.ledger)
        if game.decision == Decision.OVER:
            _part(kept, run, kept.together)


@noinline_kernel
def resume(game: Game, mind: Mind, kept: Checkpoints, run: int) -> bool:
    """Say whether the run has a checkpoint."""
    if kept.starts[run].of[kept.follower] == NONE:
        return False
    point = kept.points[kept.starts[run].of[kept.follower]]
    game.decision, game.stage, mind.stream = point.decision, point.stage, point.policy_stream
    game.work.depth = game.work.queued = game.work.served = 0
    _copy(game.fight, game.run, game.ledger, point.fight, point.run, point.ledger)
    return True


@inline_kernel
def _followers_met(rules: Rules, kept: Checkpoints) -> int:
    """Those that would have read something else since this was last asked."""
    met = 0
    for number in range(kept.difference_count):
        met |= take_mark(rules, kept.differences[number].offset) * kept.differences[number].followers
    return met


@inline_kernel
def _part(kept: Checkpoints, run: int, followers: int) -> None:
    for follower in bits(followers):
        kept.starts[run].of[follower] = kept.latest
        kept.count = max(kept.count, kept.latest + 1)
    kept.together &= ~followers


@noinline_kernel
def _copy(fight: Fight, run: Run, ledger: Ledger, from_fight: Fight, from_run: Run, from_ledger: Ledger) -> None:
    copy_fight(fight, from_fight)
    copy_run(run, from_run)
    copy_open_rows(ledger, from_ledger)
    copy_first(ledger.combats, from_ledger.combats, from_ledger.combat_count)
    copy_first(ledger.offers, from_ledger.offers, from_ledger.offer_count)
