"""What the policies read from a fight."""

from echospire_sim.core.actions import action
from echospire_sim.core.combat.plays import can_consume, is_ready, targets_for
from echospire_sim.core.effects.forecast_notes import intent_of
from echospire_sim.core.forecast.quick import forecast_card, forecast_use
from echospire_sim.core.groups import BIG_FIGHTS
from echospire_sim.core.jit import bits, count_bits, inline_kernel, kernel, lowest_bit, pick, rarely
from echospire_sim.core.limits import ENEMY_SLOTS, FIRST_ENEMY, HERO, MAX_VALUE, NONE
from echospire_sim.core.lookups import have_same_statuses
from echospire_sim.core.state import CardInstance, Forecast, Game
from echospire_sim.core.tables import Play, Rules
from echospire_sim.core.vocabulary import Ability, Act, Aim, Quantity


@inline_kernel
def are_alike(card: CardInstance, other: CardInstance) -> bool:
    is_like = (card.definition == other.definition) & (card.keywords == other.keywords) & (card.cost == other.cost)
    return is_like & have_same_statuses(card, other)


@inline_kernel
def weakest_enemy(game: Game) -> int:
    weakest, least = 0, 2 * MAX_VALUE
    for slot in bits(game.fight.board.alive & ENEMY_SLOTS):
        body = game.fight.bodies[slot]
        if body.hp + body.block < least:
            weakest, least = slot, body.hp + body.block
    return weakest


@inline_kernel
def aim(game: Game, play: Play, enemy: int) -> int:
    """The target to name: this enemy, the first Construct, or nobody."""
    if rarely(play.aim == Aim.CONSTRUCT):
        return lowest_bit(targets_for(game, play))
    return pick(play.aim == Aim.ENEMY, enemy, HERO)


@inline_kernel
def is_minion(game: Game, rules: Rules, slot: int) -> bool:
    """Whether it will leave when another enemy dies."""
    body = game.fight.bodies[slot]
    return body.summoner >= FIRST_ENEMY and rules.units[body.unit].minion


@inline_kernel
def sturdiest_enemy(game: Game, rules: Rules) -> int:
    """The one to forecast a play with no target against. A frailer one might die or leave before the last hit."""
    sturdiest, most = 0, -1
    for slot in bits(game.fight.board.alive & ENEMY_SLOTS):
        hp = 0 if is_minion(game, rules, slot) else game.fight.bodies[slot].hp
        sturdiest, most = pick(hp > most, slot, sturdiest), max(hp, most)
    return sturdiest


@inline_kernel
def forecast_at(game: Game, rules: Rules, index: int, enemy: int) -> Forecast:
    """A card's forecast, when it is aimed at this enemy if it can be."""
    play = rules.cards[game.fight.cards[index].definition]
    watched = enemy if play.aim == Aim.ENEMY else sturdiest_enemy(game, rules)
    return forecast_card(game, rules, index, aim(game, play, enemy), watched)


@inline_kernel
def total_damage(game: Game, forecast: Forecast) -> int:
    return forecast.damage + forecast.area_damage * (count_bits(game.fight.board.alive & ENEMY_SLOTS) - 1)


@kernel
def unblocked_damage(game: Game) -> int:
    """What the intents, as last worked out, would take from the hero's HP. Negative with Block to spare."""
    incoming = 0
    for slot in bits(game.fight.board.alive & ENEMY_SLOTS):
        incoming += intent_of(game, slot).hero_damage
    return incoming - game.fight.bodies[HERO].block


@inline_kernel
def safe_cost(game: Game) -> int:
    """The most that a card may cost without its debt passing next turn's Energy."""
    board = game.fight.board
    hero = game.fight.bodies[HERO]
    return board.energy + max(0, board.base_energy + hero.bonus[Quantity.ENERGY])


@inline_kernel
def ability_play(game: Game, rules: Rules, ability: int) -> Play:
    return rules.abilities[game.run.progress.abilities[ability]]


@kernel
def finishing_ultimate(game: Game, rules: Rules, enemy: int) -> int:
    """The action that uses the ultimate, if that would end the fight; otherwise NONE."""
    if not is_ready(game, rules, Ability.ULTIMATE):
        return NONE
    target = aim(game, ability_play(game, rules, Ability.ULTIMATE), enemy)
    for slot in bits(game.fight.board.alive & ENEMY_SLOTS):
        if is_minion(game, rules, slot):
            continue
        forecast = forecast_use(game, rules, Act.ABILITY, Ability.ULTIMATE, target, slot)
        body = game.fight.bodies[slot]
        if forecast.damage < body.hp + body.block or not (forecast.area_damage or slot == enemy):
            return NONE
    return action(Act.ABILITY, Ability.ULTIMATE, target)


@kernel
def consumable_for_big_fight(game: Game, rules: Rules, enemy: int) -> int:
    """The action that uses a consumable on an elite or a boss; otherwise NONE."""
    if game.ledger.combat.tier in BIG_FIGHTS:
        for slot in range(game.run.progress.consumable_count):
            if can_consume(game, rules, slot):
                return action(Act.USE, slot, aim(game, rules.abilities[game.run.progress.consumables[slot]], enemy))
    return NONE


@inline_kernel
def close_turn(game: Game, rules: Rules, enemy: int) -> int:
    """With no card worth playing: a finishing ultimate, a consumable in a big fight, or the end of the turn."""
    code = NONE
    if game.fight.charge >= game.run.progress.hero_class.charge_needed:
        code = finishing_ultimate(game, rules, enemy)
    if code == NONE and game.run.progress.consumable_count > 0:
        code = consumable_for_big_fight(game, rules, enemy)
    return action(Act.END_TURN, 0, 0) if code == NONE else code
