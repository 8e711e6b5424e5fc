"""The whole game behind one call: `step` takes an action and plays on to the next decision."""

from echospire_sim.core.actions import action_index, action_kind, action_target
from echospire_sim.core.combat.plays import consume, play_card, use_ability
from echospire_sim.core.combat.turns import advance_fight, end_turn
from echospire_sim.core.forecast.dry_run import log_intents
from echospire_sim.core.groups import FIGHT_STAGES
from echospire_sim.core.jit import inline_kernel, kernel, rarely
from echospire_sim.core.ledger import is_logging, note
from echospire_sim.core.legal import is_legal
from echospire_sim.core.run.minigames import tap
from echospire_sim.core.run.rewards import take_ware
from echospire_sim.core.run.sanctuary import take_service
from echospire_sim.core.run.shop import sell, splice_card
from echospire_sim.core.run.start import begin_run
from echospire_sim.core.run.travel import advance_run, close_run, travel
from echospire_sim.core.runtime.records import U64
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.verbs.choices import answer
from echospire_sim.core.verbs.interpreter import resolve
from echospire_sim.core.vocabulary import Act, Decision, EventKind, Outcome, Stage


@kernel
def start(game: Game, rules: Rules, seed: U64) -> None:
    """Begin the run that `game.setup` and the seed fix, and play to its first decision."""
    deal_run(game, rules, seed)
    advance(game, rules)


@kernel
def deal_run(game: Game, rules: Rules, seed: U64) -> None:
    """The first half of `start`."""
    game.run.seed = seed
    game.log.count = 0
    game.decision = Decision.NONE
    game.work.budget = rules.effects_per_action
    begin_run(game, rules)


@inline_kernel
def step(game: Game, rules: Rules, code: int) -> bool:
    """Take an action. An illegal one changes nothing and gives False."""
    if not take(game, rules, code):
        return False
    advance(game, rules)
    return True


@inline_kernel
def take(game: Game, rules: Rules, code: int) -> bool:
    """The first half of `step`."""
    if rarely(not is_legal(game, rules, code)):
        return False
    kind, index, target = action_kind(code), action_index(code), action_target(code)
    decision = game.decision
    game.decision = Decision.NONE
    game.log.count = 0
    game.ledger.run.decisions += 1
    # A pick is part of the action that asked for it, so that a loop with a choice in it still ends.
    if decision != Decision.PICK_CARD and decision != Decision.PICK_OPTION:
        game.work.budget = rules.effects_per_action
    if kind == Act.PLAY:
        play_card(game, rules, index, target)
    elif kind == Act.END_TURN:
        end_turn(game, rules)
    else:
        _take_other(game, rules, decision, kind, index, target)
    return True


@kernel
def _take_other(game: Game, rules: Rules, decision: int, kind: int, index: int, target: int) -> None:
    if kind == Act.ABILITY:
        use_ability(game, rules, index, target)
    elif kind == Act.USE:
        consume(game, rules, index, target)
    elif kind == Act.PICK:
        answer(game, rules, decision, index)
    elif kind == Act.TRAVEL:
        travel(game, rules, index)
    elif kind == Act.TAKE and decision == Decision.SANCTUARY:
        take_service(game, rules, index)
    elif kind == Act.TAKE:
        take_ware(game, rules, index)
    elif kind == Act.TAP:
        tap(game, rules, index)
    elif kind == Act.SELL:
        sell(game, rules, index)
    elif kind == Act.SPLICE:
        splice_card(game, rules, index, target)
    else:
        note(game, rules, EventKind.DECLINE, 0, decision)
        if decision != Decision.PICK_CARD:
            game.stage = Stage.PLACE_DONE


@inline_kernel
def advance(game: Game, rules: Rules) -> None:
    """The second half of both: play on to the next decision."""
    work = game.work
    while game.decision == Decision.NONE:
        if work.depth | work.queued:
            resolve(game, rules)
        elif game.stage in FIGHT_STAGES:
            has_new_intents = advance_fight(game, rules)
            if is_logging(game) and has_new_intents:
                log_intents(game, rules)
        else:
            advance_run(game, rules)
    if rarely(game.ledger.run.outcome != Outcome.PLAYING):
        close_run(game, rules)
