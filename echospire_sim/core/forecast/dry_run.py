"""Plays a card, an ability or the end of the turn on the spare game, with all that is hidden dealt again."""

from echospire_sim.core.combat.damage import shed_block
from echospire_sim.core.combat.enemies import next_enemy_acts
from echospire_sim.core.combat.piles import lift
from echospire_sim.core.combat.plays import (
    announce_card,
    consume,
    pay_and_start,
    play_waiting_card,
    put_card_away,
    usable,
    use_ability,
)
from echospire_sim.core.combat.turns import end_turn, is_decided, run_enemy_phase
from echospire_sim.core.effects.forecast_notes import intent_of
from echospire_sim.core.jit import (
    bits,
    clear,
    copy_first,
    inline_kernel,
    kernel,
    noinline_kernel,
    rarely,
    spare_of,
    u64,
)
from echospire_sim.core.ledger import NO_TALLY, log
from echospire_sim.core.limits import ENEMY_SLOTS, FIRST_ENEMY, HERO, MAX_VALUE, NONE
from echospire_sim.core.lookahead import copy_fight
from echospire_sim.core.rng import seed_stream, splitmix
from echospire_sim.core.state import Forecast, Game
from echospire_sim.core.tables import Play, Rules
from echospire_sim.core.verbs.choices import answer
from echospire_sim.core.verbs.interpreter import resolve
from echospire_sim.core.vocabulary import Act, Decision, EventKind, Keyword, Outcome, Stage, Trigger

# Every dry run is dealt from this, so that a forecast depends on nothing but what the player can see.
_SEED = 0
_LOWEST, _MIDDLE, _HIGHEST = range(3)
# Those that paying on credit may set off, and with them all that may fire before a card's first effect.
CREDIT_TRIGGERS = 1 << Trigger.STATUS_APPLIED | 1 << Trigger.STATUS_GAINED
STARTING_TRIGGERS = CREDIT_TRIGGERS | 1 << Trigger.CARD_STARTED | 1 << Trigger.STATUS_SPENT
USE_TRIGGERS = 1 << Trigger.ABILITY_USED | 1 << Trigger.CONSUMABLE_USED


@noinline_kernel
def _set_up(game: Game, rules: Rules, watched: int) -> Game:
    """Copy the fight, as it stands in the Action phase, and the parts of the run that effects can reach."""
    copy = spare_of(game)
    copy_fight(copy.fight, game.fight)
    seed_stream(copy.fight.shuffles, u64(_SEED))
    copy.run.seed = copy.run.place_key = u64(_SEED)
    copy.run.progress = game.run.progress
    copy_first(copy.run.deck, game.run.deck, game.run.progress.deck_size)
    # With no quest there is no map to reveal.
    copy.setup.quest = NONE
    clear(copy.ledger.run)
    clear(copy.ledger.combat)
    copy.ledger.combat_count = game.ledger.combat_count
    copy.ledger.card_count = NO_TALLY + 1
    copy.work.depth = copy.work.queued = copy.work.served = 0
    copy.work.budget = rules.effects_per_action
    copy.decision, copy.stage = Decision.NONE, Stage.ACTION_PHASE
    copy.is_forecast = True
    copy.scratch.watched = watched
    copy.scratch.luck = _MIDDLE
    clear(copy.scratch.forecast)
    return copy


@noinline_kernel
def _resolve_all(copy: Game, rules: Rules) -> None:
    """Run what is waiting. Every choice takes the first card or option."""
    while True:
        resolve(copy, rules)
        decision = copy.decision
        if decision == Decision.NONE:
            return
        if decision == Decision.OVER and not _outlives_hero(copy):
            return
        copy.decision = Decision.NONE
        if decision != Decision.OVER:
            answer(copy, rules, decision, 0)


@inline_kernel
def _outlives_hero(copy: Game) -> bool:
    """Moves go on past the hero's death, so that intents show all that there is to defend against."""
    if copy.scratch.watched != HERO or copy.ledger.run.outcome != Outcome.DEATH:
        return False
    copy.ledger.run.outcome = Outcome.PLAYING
    return True


@inline_kernel
def _finish(copy: Game, rules: Rules) -> bool:
    """Say whether the run goes on."""
    if copy.work.depth | copy.work.queued:
        _resolve_all(copy, rules)
    return copy.decision != Decision.OVER


@inline_kernel
def _ignore_late_triggers(copy: Game, play: Play, opening: int) -> None:
    """To save time, when only a play's own effects are noted. One trigger that cuts in may set off any other."""
    if not play.fixed.known and copy.fight.listening & (play.fixed.cut_in_by | opening) == 0:
        copy.fight.listening = 0


@kernel
def dry_run_card(game: Game, rules: Rules, index: int, target: int, enemy: int, with_triggers: bool) -> Forecast:
    """What playing a card at `target` does to `enemy`, and for the hero.

    It may lie in any pile. One that the hero cannot afford is played as if Energy just covered it.
    """
    copy = _set_up(game, rules, enemy)
    copy.scratch.with_triggers = with_triggers
    board, card = copy.fight.board, copy.fight.cards[index]
    if not card.keywords & Keyword.CREDIT:
        board.energy = max(board.energy, card.cost)
    if not with_triggers:
        _ignore_late_triggers(copy, rules.cards[card.definition], STARTING_TRIGGERS)
    lift(copy, rules, index)
    pay_and_start(copy, rules, index, target)
    if _finish(copy, rules) and with_triggers:
        _finish_cards(copy, rules)
    game.scratch.forecast = copy.scratch.forecast
    return game.scratch.forecast


@noinline_kernel
def _finish_cards(copy: Game, rules: Rules) -> None:
    """Put away the card that is under way, and play any that its effects or its triggers have played."""
    while copy.stage == Stage.CARD_RESOLVED or (copy.fight.board.waiting_plays and not is_decided(copy)):
        if copy.stage == Stage.CARD_RESOLVED:
            announce_card(copy, rules)
            if not _finish(copy, rules):
                return
            put_card_away(copy, rules)
            copy.stage = Stage.ACTION_PHASE
        else:
            play_waiting_card(copy, rules)
        if not _finish(copy, rules):
            return


@kernel
def dry_run_use(
    game: Game, rules: Rules, kind: int, index: int, target: int, enemy: int, with_triggers: bool
) -> Forecast:
    """The same for the ability or the consumable that an action of this kind and index names."""
    copy = _set_up(game, rules, enemy)
    copy.scratch.with_triggers = with_triggers
    if not with_triggers:
        _ignore_late_triggers(copy, usable(game, rules, kind, index), USE_TRIGGERS)
    if kind == Act.ABILITY:
        use_ability(copy, rules, index, target)
    else:
        consume(copy, rules, index, target)
    if _finish(copy, rules) and with_triggers and rarely(copy.fight.board.waiting_plays):
        _finish_cards(copy, rules)
    game.scratch.forecast = copy.scratch.forecast
    return game.scratch.forecast


@kernel
def dry_run_moves(game: Game, rules: Rules, counts_on_kills: bool) -> None:
    """End the turn, and note what each living enemy's move then does. `intent_of` gives the answers."""
    copy = _end_turn(game, rules, _MIDDLE)
    enemies = game.fight.board.alive & ENEMY_SLOTS
    for slot in bits(enemies):
        game.scratch.intents[slot - FIRST_ENEMY] = intent_of(copy, slot)
    missed = enemies & ~copy.scratch.moved
    if rarely(missed):
        for slot in bits(missed & ~_sure_to_die(game, rules) if counts_on_kills else missed):
            _dry_run_alone(game, rules, slot)


@noinline_kernel
def _end_turn(game: Game, rules: Rules, luck: int) -> Game:
    copy = _set_up_moves(game, rules)
    copy.scratch.luck = luck
    end_turn(copy, rules)
    while _finish(copy, rules) and not is_decided(copy) and (copy.stage != Stage.ENEMIES or copy.fight.board.waiting):
        run_enemy_phase(copy, rules)
    return copy


@inline_kernel
def _sure_to_die(game: Game, rules: Rules) -> int:
    """After a dry run: the enemies that die before they move, whether the rolls fall low or high."""
    copy = spare_of(game)
    doomed = _died_unmoved(copy)
    if copy.scratch.has_rolled:
        doomed &= _died_unmoved(_end_turn(game, rules, _LOWEST))
        doomed &= _died_unmoved(_end_turn(game, rules, _HIGHEST))
    return doomed


@inline_kernel
def _died_unmoved(copy: Game) -> int:
    """None counts if the fight was cut short, or if a card that was drawn may have had a part."""
    fight = copy.fight
    is_cut_short = fight.board.vip_lost or copy.decision == Decision.OVER or fight.bodies[HERO].hp == 0
    return 0 if is_cut_short or fight.shuffles.a != splitmix(u64(_SEED), 1) else ~copy.scratch.moved


@inline_kernel
def _set_up_moves(game: Game, rules: Rules) -> Game:
    copy = _set_up(game, rules, HERO)
    board = copy.fight.board
    # The real game may be paused on a choice, anywhere in the turn.
    board.waiting = board.dying = 0
    board.alive |= 1 << HERO
    copy.scratch.moved = 0
    copy.scratch.has_rolled = False
    for slot in bits(board.alive & ENEMY_SLOTS):
        clear(intent_of(copy, slot))
    return copy


@kernel
def _dry_run_alone(game: Game, rules: Rules, slot: int) -> None:
    copy = _set_up_moves(game, rules)
    copy.fight.board.waiting = 1 << slot
    shed_block(copy, rules, 1 << slot)
    next_enemy_acts(copy, rules)
    _finish(copy, rules)
    game.scratch.intents[slot - FIRST_ENEMY] = intent_of(copy, slot)


@kernel
def log_intents(game: Game, rules: Rules) -> None:
    dry_run_moves(game, rules, True)
    for slot in bits(game.fight.board.alive & ENEMY_SLOTS):
        body, intent = game.fight.bodies[slot], intent_of(game, slot)
        if body.move != NONE:
            damage, symbol = min(intent.damage + intent.hp_loss, MAX_VALUE), rules.moves[body.move].symbol
            log(game, rules, EventKind.INTENT, slot, symbol, damage, intent.hits, intended_victim(game, slot))


@inline_kernel
def intended_victim(game: Game, slot: int) -> int:
    intent = intent_of(game, slot)
    return intent.victim if intent.hits > 0 else game.fight.bodies[slot].target
