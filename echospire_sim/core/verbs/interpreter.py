"""Runs effects: the stack, the queue of triggers, and what each verb does."""

from echospire_sim.core.combat.bodies import deploy, summon
from echospire_sim.core.combat.damage import change_max_hp, gain_block, heal, land_hit, lose_block, lose_hp, set_hp
from echospire_sim.core.combat.deaths import dismiss, kill, settle_death, skips_revival
from echospire_sim.core.combat.enemies import intend
from echospire_sim.core.combat.piles import draw_cards
from echospire_sim.core.effects.card_statuses import change_card_status
from echospire_sim.core.effects.forecast_notes import counts_for_play, is_forecast, note_harm
from echospire_sim.core.effects.formulas import holds, value_of
from echospire_sim.core.effects.modifiers import modified
from echospire_sim.core.effects.statuses import apply_status, remove_status
from echospire_sim.core.effects.targets import victims
from echospire_sim.core.effects.triggers import push_copy, push_nested
from echospire_sim.core.groups import CARD_VERBS, DIRECT_VERBS, THIEF_VERBS
from echospire_sim.core.jit import count_bits, inline_kernel, kernel, lowest_bit, rarely
from echospire_sim.core.ledger import checked, hit_cap, log
from echospire_sim.core.limits import CONSTRUCT_SLOTS, FIRST_ENEMY, HERO, NONE, VIP
from echospire_sim.core.lookups import own_body
from echospire_sim.core.run.inventory import change_gold, gain_item
from echospire_sim.core.run.realm_map import reveal_realm
from echospire_sim.core.state import Frame, Game
from echospire_sim.core.tables import EffectRow, Rules
from echospire_sim.core.verbs.cards import create_cards, item_for, select_cards
from echospire_sim.core.verbs.choices import offer_options
from echospire_sim.core.vocabulary import Cap, Decision, EventKind, ItemKind, Origin, Quantity, Selection, Verb


@inline_kernel
def resolve(game: Game, rules: Rules) -> None:
    """Run effects until none is left or the player is asked something."""
    work = game.work
    while game.decision == Decision.NONE:
        if work.queued and (work.depth == 0 or _cuts_in(work.queue[work.served], work.frames[work.depth - 1])):
            _serve_trigger(game, rules)
            continue
        if work.depth == 0:
            return
        depth = work.depth
        frame = work.frames[depth - 1]
        while frame.row != frame.end:
            _run_row(game, rules, frame)
            if rarely(work.queued | game.decision | work.depth ^ depth):
                break
        else:
            work.depth = depth - 1
            if work.depth | work.queued == 0:
                return


@inline_kernel
def _cuts_in(waiting: Frame, running: Frame) -> bool:
    """Triggers go before the next effect of a card. They never cut into one another, except to settle a death.

    What a mechanic does is part of the rules, and so is as prompt in a trigger as anywhere.
    """
    is_mechanic = waiting.origin == Origin.MECHANIC and running.origin != Origin.MECHANIC
    return not running.triggered or (waiting.urgent and not running.urgent) or is_mechanic


@inline_kernel
def _run_row(game: Game, rules: Rules, frame: Frame) -> None:
    row = frame.row
    effect = rules.effects[row]
    game.work.budget -= 1
    if game.work.budget < 0:
        hit_cap(game, rules, Cap.EFFECTS, frame.cause)
        return
    if not rarely(effect.guarded):
        frame.row = row + 1
    elif not _is_due(game, rules, frame, effect):
        return
    _apply(game, rules, frame, effect, row)


@kernel
def _serve_trigger(game: Game, rules: Rules) -> None:
    work = game.work
    frame = work.queue[work.served]
    work.served += 1
    if work.served == work.queued:
        work.served = work.queued = 0
    if rarely(frame.settles_death):
        settle_death(game, rules, frame.source, frame.target, frame.origin)
    elif not (rarely(frame.urgent) and skips_revival(game, rules, frame)):
        push_copy(game, rules, frame)


@inline_kernel
def _is_due(game: Game, rules: Rules, frame: Frame, effect: EffectRow) -> bool:
    """Count off one repeat of the row. Its condition and its count are settled before the first."""
    if frame.repeats == 0 and holds(game, rules, frame, effect.condition):
        frame.repeats = max(0, value_of(game, rules, frame, effect.times))
    due = frame.repeats > 0
    frame.repeats -= due
    frame.row += frame.repeats == 0
    return due


@inline_kernel
def _apply(game: Game, rules: Rules, frame: Frame, effect: EffectRow, row: int) -> None:
    verb = effect.verb
    if rarely(frame.origin == Origin.STOLEN) and verb not in THIEF_VERBS and _is_lost_on_thief(frame, verb):
        return
    amount = value_of(game, rules, frame, effect.amount)
    result = 0
    if verb in DIRECT_VERBS:
        named = victims(game, rules, frame, effect)
        left = named & game.fight.board.alive
        if rarely(frame.urgent or frame.grave):
            # The dying can act on themselves, and the dead can still spend a status.
            reachable = game.fight.board.dying | (verb == Verb.REMOVE_STATUS) << frame.grave
            left |= named & reachable & 1 << own_body(frame)
        while left:
            result += _apply_to_body(game, rules, frame, effect, lowest_bit(left), amount)
            left &= left - 1
            if rarely(left):
                # A death can take others with it, as a summoner's does its minions.
                left &= game.fight.board.alive
    elif verb in CARD_VERBS:
        select_cards(game, rules, frame, row, amount)
    elif verb == Verb.ACTIVATE:
        result = _activate(game, rules, frame, effect)
    else:
        result = _apply_to_game(game, rules, frame, row, amount)
    if rarely(effect.save):
        frame.saved[effect.save] = checked(game, rules, frame.saved[effect.save] + result, frame.cause)


@inline_kernel
def _is_lost_on_thief(frame: Frame, verb: int) -> bool:
    """A stolen card gives only damage, Block and statuses, though such a status still spends its stacks."""
    return verb != Verb.REMOVE_STATUS or not frame.triggered


@inline_kernel
def _apply_to_body(game: Game, rules: Rules, frame: Frame, effect: EffectRow, slot: int, amount: int) -> int:
    if effect.verb == Verb.DAMAGE:
        return land_hit(game, rules, frame, effect, slot, amount)
    if effect.verb == Verb.BLOCK:
        return gain_block(game, rules, frame, slot, amount)
    if effect.verb == Verb.STATUS:
        return apply_status(game, rules, frame, slot, effect.subject, amount, not effect.in_modifier)
    return _apply_rarer_to_body(game, rules, frame, effect, slot, amount)


@kernel
def _apply_rarer_to_body(game: Game, rules: Rules, frame: Frame, effect: EffectRow, slot: int, amount: int) -> int:
    verb = effect.verb
    if verb == Verb.LOSE_HP:
        if is_forecast(game) and amount > 0:
            note_harm(game, frame, effect, slot, amount, False)
        return lose_hp(game, rules, frame, slot, amount)
    if verb == Verb.HEAL:
        return heal(game, rules, slot, amount, frame.cause)
    if verb == Verb.SET_HP:
        return set_hp(game, rules, slot, amount, frame.cause)
    if verb == Verb.MAX_HP:
        return change_max_hp(game, rules, slot, amount, frame.cause)
    if verb == Verb.LOSE_BLOCK:
        return lose_block(game, rules, slot, amount, frame.cause)
    if verb == Verb.DESTROY:
        kill(game, rules, frame, slot)
        return 1
    if verb == Verb.FLEE:
        dismiss(game, rules, (slot >= FIRST_ENEMY) << slot)
        return int(slot >= FIRST_ENEMY)
    if verb == Verb.INTEND:
        return intend(game, rules, slot, effect.subject)
    return remove_status(game, rules, slot, effect.subject, amount, frame.origin) if amount > 0 else 0


@kernel
def _activate(game: Game, rules: Rules, frame: Frame, effect: EffectRow) -> int:
    constructs = victims(game, rules, frame, effect) & game.fight.board.alive & CONSTRUCT_SLOTS
    # Stacked from the last slot, so that they fire from the first.
    for slot in range(FIRST_ENEMY - 1, VIP, -1):
        if constructs >> slot & 1:
            unit = rules.units[game.fight.bodies[slot].unit]
            nested = push_nested(game, rules, frame, unit.effects)
            nested.source = slot
            nested.target = HERO
            nested.origin = Origin.CONSTRUCT
            nested.cause = unit.symbol
            nested.tally = game.fight.bodies[slot].tally
            nested.grave = nested.primed = nested.extra_damage = 0
    return count_bits(constructs)


@kernel
def _apply_to_game(game: Game, rules: Rules, frame: Frame, row: int, amount: int) -> int:
    effect = rules.effects[row]
    verb = effect.verb
    board = game.fight.board
    if verb == Verb.DRAW:
        amount = modified(game, rules, HERO, Quantity.CARDS_DRAWN, amount, NONE, True) if amount > 0 else 0
        if board.hand_discarded:
            board.draws_owed = checked(game, rules, board.draws_owed + max(amount, 0), frame.cause)
            return 0
        drawn = draw_cards(game, rules, amount)
        if counts_for_play(game, frame):
            game.scratch.forecast.draw += drawn
        return drawn
    if verb == Verb.ENERGY:
        if amount > 0:
            amount = max(0, modified(game, rules, HERO, Quantity.ENERGY_GAINED, amount, NONE, True))
        change = checked(game, rules, max(0, board.energy + amount), frame.cause) - board.energy
        board.energy += change
        if counts_for_play(game, frame):
            game.scratch.forecast.energy += change
        log(game, rules, EventKind.ENERGY, HERO, frame.cause, change, board.energy, 0)
        return change
    if verb == Verb.BASE_ENERGY:
        board.base_energy = max(0, amount)
    elif verb == Verb.CARD_STATUS:
        card = frame.own_card if effect.selection == Selection.THIS else frame.card
        return abs(change_card_status(game, rules, card, effect.subject, amount))
    elif verb == Verb.CREATE:
        return create_cards(game, rules, frame, effect, amount)
    elif verb == Verb.DEPLOY:
        return deploy(game, rules, frame, effect.subject)
    elif verb == Verb.SUMMON:
        return summon(game, rules, frame, effect)
    elif verb == Verb.GOLD:
        return change_gold(game, rules, max(amount, 0), frame.cause)
    elif verb == Verb.LOSE_GOLD:
        return -change_gold(game, rules, -max(amount, 0), frame.cause)
    elif verb == Verb.RELIC or verb == Verb.CONSUMABLE:
        kind = ItemKind.RELIC if verb == Verb.RELIC else ItemKind.CONSUMABLE
        return gain_item(game, rules, kind, item_for(game, rules, effect, kind))
    elif verb == Verb.REVEAL_MAP:
        reveal_realm(game, rules)
    elif verb == Verb.FIGHT:
        game.run.progress.ambush = effect.subject
    else:
        offer_options(game, rules, frame, row)
    return 0
