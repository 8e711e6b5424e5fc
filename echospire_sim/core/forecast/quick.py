"""Quick forecasts for the built-in policies: a play's own effects, and the damage that enemies intend.

Each is the answer of a dry run. Where the amounts are constants and no trigger can cut in, the table of fixed
amounts gives the same answer sooner.
"""

from echospire_sim.core.combat.damage import block_amount
from echospire_sim.core.combat.hits import hit_amount, is_plain_hit, modified_hit, stopping_block
from echospire_sim.core.combat.plays import ability_origin, arm_with_card, usable
from echospire_sim.core.effects.forecast_notes import add_enemy_hits, add_hits, intent_of
from echospire_sim.core.effects.statuses import may_act
from echospire_sim.core.effects.targets import reach
from echospire_sim.core.effects.triggers import may_fire, scratch_frame
from echospire_sim.core.forecast.dry_run import CREDIT_TRIGGERS, dry_run_card, dry_run_moves, dry_run_use
from echospire_sim.core.jit import bits, clear, inline_kernel, kernel, lowest_bit, noinline_kernel, pick, rarely
from echospire_sim.core.limits import (
    CONSTRUCT_SLOTS,
    ENEMY_SLOTS,
    FRIEND_SLOTS,
    HERO,
    MAX_NUMBER,
    NONE,
)
from echospire_sim.core.lookups import position_in
from echospire_sim.core.state import Forecast, Frame, Game
from echospire_sim.core.tables import EffectRow, FixedAmounts, Rules
from echospire_sim.core.vocabulary import Act, Origin, Quantity, Trigger, Who, Zone

# Larger hits might overflow, which only a dry run would find.
_MOST_HIT = MAX_NUMBER
# The table knows nothing of modifiers of these.
_OF_HITS = 1 << Quantity.HP_LOSS | 1 << Quantity.UNBLOCKED_DAMAGE
_OF_PLAYS = 1 << Quantity.CARDS_DRAWN | 1 << Quantity.ENERGY_GAINED | 1 << Quantity.HP_LOSS | 1 << Quantity.COST
_OF_STACKS = 1 << Quantity.STACKS_GAINED | 1 << Quantity.STACKS_GIVEN | 1 << Quantity.HEALING | 1 << Quantity.GOLD
_DEATH_TRIGGERS = 1 << Trigger.DIED | 1 << Trigger.ENEMY_DIED
_TURN_END_TRIGGERS = 1 << Trigger.TURN_END | 1 << Trigger.CARD_DISCARDED | 1 << Trigger.CARD_EXHAUSTED


@inline_kernel
def forecast_card(game: Game, rules: Rules, index: int, target: int, enemy: int) -> Forecast:
    card = game.fight.cards[index]
    fixed = rules.cards[card.definition].fixed
    frame = scratch_frame(game, HERO, target, Origin.CARD, 0)
    arm_with_card(game, rules, frame, index)
    opening = (card.cost > game.fight.board.energy) * CREDIT_TRIGGERS | 1 << Trigger.CARD_STARTED
    is_in_place = fixed.draw == 0 or position_in(game.fight.piles[Zone.HAND], index) != NONE
    if is_in_place and _fill_from_table(game, rules, frame, fixed, enemy, opening):
        return game.scratch.forecast
    return dry_run_card(game, rules, index, target, enemy, False)


@kernel
def forecast_use(game: Game, rules: Rules, kind: int, index: int, target: int, enemy: int) -> Forecast:
    frame = scratch_frame(game, HERO, target, ability_origin(index) if kind == Act.ABILITY else Origin.CONSUMABLE, 0)
    fixed = usable(game, rules, kind, index).fixed
    has_amounts = fixed.hits | fixed.block | fixed.draw | fixed.energy != 0
    opening = has_amounts << (Trigger.ABILITY_USED if kind == Act.ABILITY else Trigger.CONSUMABLE_USED)
    if _fill_from_table(game, rules, frame, fixed, enemy, opening):
        return game.scratch.forecast
    return dry_run_use(game, rules, kind, index, target, enemy, False)


@inline_kernel
def _fill_from_table(game: Game, rules: Rules, frame: Frame, fixed: FixedAmounts, enemy: int, opening: int) -> bool:
    """Say whether the table could answer. `opening` is a mask of the triggers that fire before the first effect."""
    fight, forecast = game.fight, game.scratch.forecast
    if (
        not fixed.known
        or fixed.hp_cost >= fight.bodies[HERO].hp
        or fight.bodies[HERO].special & (_OF_PLAYS | _OF_STACKS)
    ):
        return False
    triggers = opening | fixed.cut_in_by
    clear(forecast)
    if fixed.hits > 0:
        effect, body = rules.effects[fixed.row], fight.bodies[enemy]
        amount, pierces = _steady_hit(game, rules, frame, effect, enemy)
        # Not every hit may land: the enemy may die before the last, or leave with its summoner.
        may_miss = (amount == NONE) | (amount * (fixed.hits - 1) >= body.hp) | (amount > _MOST_HIT)
        may_miss |= (effect.to == Who.ALL_ENEMIES) & (body.summoner != HERO)
        if rarely(may_miss | (effect.to == Who.TARGET) & (frame.target != enemy)):
            return False
        may_kill = (effect.to != Who.TARGET) | (amount * fixed.hits >= body.hp)
        triggers |= pick(may_kill & (triggers >> Trigger.HP_LOST & 1 != 0), _DEATH_TRIGGERS, 0)
        add_hits(forecast, effect, fixed.hits, amount, pierces)
    if may_fire(game, rules, triggers, True):
        return False
    if fixed.block > 0:
        game.scratch.working.is_unsteady = False
        forecast.block = block_amount(game, rules, frame, HERO, fixed.block, False)
        if rarely(game.scratch.working.is_unsteady):
            return False
    forecast.energy = fixed.energy
    if fixed.draw > 0:
        room = rules.hand_limit - fight.piles[Zone.HAND].count + (frame.origin == Origin.CARD)
        forecast.draw = min(fixed.draw, room, fight.piles[Zone.DRAW].count + fight.piles[Zone.DISCARD].count)
    return True


@inline_kernel
def _steady_hit(game: Game, rules: Rules, frame: Frame, effect: EffectRow, victim: int) -> tuple[int, bool]:
    """Its amount, or NONE if the next hit might differ; and whether it passes Block."""
    if is_plain_hit(game, frame, victim):
        return hit_amount(game, rules, frame, victim, effect.amount.constant, effect.attack), False
    return _steady_modified_hit(game, rules, frame, effect, victim)


@noinline_kernel
def _steady_modified_hit(game: Game, rules: Rules, frame: Frame, effect: EffectRow, victim: int) -> tuple[int, bool]:
    bodies, working = game.fight.bodies, game.scratch.working
    working.is_unsteady = (bodies[frame.source].special | bodies[victim].special) & _OF_HITS != 0
    amount = modified_hit(game, rules, frame, victim, effect.amount.constant, effect.attack, False)
    pierces = stopping_block(game, rules, frame, victim, effect.attack, False) == NONE
    return NONE if working.is_unsteady else amount, pierces


@kernel
def forecast_intents(game: Game, rules: Rules) -> None:
    """As `dry_run_moves`, but Block may be left out, and nothing is counted on to kill an enemy first."""
    if not _fill_intents_from_table(game, rules):
        dry_run_moves(game, rules, False)


@inline_kernel
def _fill_intents_from_table(game: Game, rules: Rules) -> bool:
    fight = game.fight
    if rarely(fight.bodies[HERO].special & (_OF_STACKS | 1 << Quantity.ACTION)):
        return False
    triggers = _TURN_END_TRIGGERS
    has_closing_fire = False
    for slot in bits(fight.board.alive & CONSTRUCT_SLOTS):
        unit = rules.units[fight.bodies[slot].unit]
        if unit.fires_last:
            if unit.disturbance.changes_hits:
                return False
            triggers |= unit.disturbance.sets_off
            has_closing_fire = True
    # What the hero's friends may suffer in all. If one might fall, later hits go elsewhere.
    harm = incoming = 0
    enemies = fight.board.alive & ENEMY_SLOTS
    for slot in bits(enemies):
        body, intent = fight.bodies[slot], intent_of(game, slot)
        clear(intent)
        if rarely(body.move == NONE):
            continue
        if rarely(body.special & (_OF_STACKS | 1 << Quantity.ACTION | 1 << Quantity.BLOCK_KEPT)):
            if may_act(game, rules, slot) or enemies >> slot != 1:
                return False
            continue
        fixed = rules.moves[body.move].fixed
        is_last = enemies >> slot == 1
        if not fixed.known or (fixed.disturbs and not is_last):
            return False
        triggers |= pick(is_last, fixed.cut_in_by, fixed.sets_off)
        if fixed.hits > 0:
            harm = _add_fixed_hits(game, rules, slot, fixed, harm)
            if harm == NONE or (harm > 0 and has_closing_fire):
                return False
            incoming += intent.hero_damage
    triggers |= (incoming >= fight.bodies[HERO].hp) << Trigger.DIED
    return not may_fire(game, rules, triggers, harm > 0)


@inline_kernel
def _add_fixed_hits(game: Game, rules: Rules, slot: int, fixed: FixedAmounts, harm: int) -> int:
    """Give the harm to the hero's friends so far, or NONE if the hits may not all land as the first does."""
    effect, fight = rules.effects[fixed.row], game.fight
    frame = scratch_frame(game, slot, fight.bodies[slot].target, Origin.MOVE, 0)
    victims = reach(game, rules, frame, effect) & FRIEND_SLOTS & fight.board.alive
    if rarely(victims & victims - 1 or victims == 0):
        return NONE
    victim = lowest_bit(victims)
    amount, _ = _steady_hit(game, rules, frame, effect, victim)
    add_enemy_hits(intent_of(game, slot), effect, victim, fixed.hits, amount)
    harm += pick(victim == HERO, 0, max(1, amount * fixed.hits))
    may_fall = victim != HERO and harm >= fight.bodies[victim].hp
    return NONE if may_fall or amount > _MOST_HIT or amount == NONE else harm
