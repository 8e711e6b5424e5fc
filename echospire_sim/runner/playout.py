"""The compiled loop that plays whole runs under a policy, without entering Python."""

from collections.abc import Callable

from echospire_policies.mind import Mind, Policy
from echospire_sim.core.jit import clear, cold_kernel, inline_kernel, kernel, quiet_kernel, rarely, u64
from echospire_sim.core.ledger import is_logging
from echospire_sim.core.lookahead import copy_game, redeal
from echospire_sim.core.rng import mix, seed_stream, splitmix, stream_key
from echospire_sim.core.runtime.records import U64
from echospire_sim.core.runtime.watching import is_watching
from echospire_sim.core.state import Game
from echospire_sim.core.step import advance, deal_run, take
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, Purpose
from echospire_sim.runner.batches import Batch, has_room, keep_events, keep_run
from echospire_sim.runner.checkpoints import Checkpoints, pass_checkpoint, resume, start_watching

# Other compiled loops are handed the engine through these, so that it is not compiled once more for each.
Start = Callable[[Game, Rules, U64], None]
Step = Callable[[Game, Rules, int], bool]


@inline_kernel
def run_seed(seed_key: U64, index: int) -> U64:
    return splitmix(mix(seed_key, u64(index)), 1)


@inline_kernel
def policy_key(seed: U64, hides_seed: bool) -> U64:
    key = stream_key(seed, Purpose.POLICY, 0, 0)
    # Every other step from the seed to the stream can be undone.
    return key ^ splitmix(key, 1) if hides_seed else key


@kernel
def reset_mind(mind: Mind, seed: U64) -> None:
    if mind.sees_copy:
        clear(mind.memory)
    seed_stream(mind.stream, policy_key(seed, mind.sees_copy))


@quiet_kernel
def play_batch(game: Game, rules: Rules, mind: Mind, choose: Policy, batch: Batch, kept: Checkpoints) -> None:
    _play_runs(game, rules, mind, choose, batch, kept)


@kernel
def play_logged_batch(game: Game, rules: Rules, mind: Mind, choose: Policy, batch: Batch, kept: Checkpoints) -> None:
    _play_runs(game, rules, mind, choose, batch, kept)


@inline_kernel
def _play_runs(game: Game, rules: Rules, mind: Mind, choose: Policy, batch: Batch, kept: Checkpoints) -> None:
    """Play until `wanted` runs are done or a table might not hold another."""
    while batch.played < batch.wanted and has_room(batch):
        seed = run_seed(batch.seed_key, batch.first + batch.played)
        reset_mind(mind, seed)
        run = batch.first + batch.played - kept.first_run
        if is_watching():
            start_watching(rules, mind, kept)
        if rarely(kept.is_resuming) and resume(game, mind, kept, run):
            if game.decision == Decision.OVER:
                keep_run(game, batch)
                continue
        else:
            deal_run(game, rules, seed)
        # With one call to `advance`, it is compiled into this loop.
        while True:
            advance(game, rules)
            if is_logging(game):
                keep_events(game, batch)
            if is_watching() and (game.decision == Decision.ROUTE or game.decision == Decision.OVER):
                pass_checkpoint(game, rules, mind, kept, run)
            if rarely(game.decision == Decision.OVER):
                break
            code = choose_action(game, rules, mind, choose)
            if not take(game, rules, code):
                batch.refused = True
                batch.refused_action = code
                return
        keep_run(game, batch)


@inline_kernel
def choose_action(game: Game, rules: Rules, mind: Mind, choose: Policy) -> int:
    """A built-in policy, whose fairness is tested, is shown the game. Any other gets a copy with nothing to find."""
    if not mind.sees_copy:
        return choose(game, rules, mind)
    copy_for_policy(game, rules, mind)
    code = choose(mind.game_copy, rules, mind)
    # The policy can write to its mind.
    mind.sees_copy = True
    return code


@cold_kernel
def copy_for_policy(game: Game, rules: Rules, mind: Mind) -> None:
    mind.game_copy.setup = game.setup
    copy_game(mind.game_copy, game)
    redeal(mind.game_copy, rules, mind.stream)
