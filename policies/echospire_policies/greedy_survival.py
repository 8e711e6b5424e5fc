"""Blocks what the intents show and heals what is missing, and attacks with the Energy that is left."""

from echospire_policies.board import (
    aim,
    close_turn,
    forecast_at,
    safe_cost,
    total_damage,
    unblocked_damage,
    weakest_enemy,
)
from echospire_policies.evaluation.between_fights import choose_outside_action_phase
from echospire_policies.mind import Mind
from echospire_sim.core.actions import action
from echospire_sim.core.combat.plays import card_in_hand
from echospire_sim.core.forecast.quick import forecast_intents
from echospire_sim.core.jit import bits, quiet_kernel
from echospire_sim.core.limits import HERO, NONE
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Decision, Gain, Zone

# One HP saved outranks any amount of damage.
HP_FIRST = 1 << 24


@quiet_kernel
def choose(game: Game, rules: Rules, mind: Mind) -> int:
    if game.decision != Decision.PLAY:
        return choose_outside_action_phase(game, rules, mind)
    fight = game.fight
    hero = fight.bodies[HERO]
    enemy = weakest_enemy(game)
    threat = 0
    if fight.board.playable:
        forecast_intents(game, rules)
        threat = max(0, unblocked_damage(game))
    best, best_score = NONE, -1
    for position in bits(fight.board.playable):
        index = fight.piles[Zone.HAND].cards[position]
        card = fight.cards[index]
        forecast = forecast_at(game, rules, index, enemy)
        healed = min(rules.cards[card.definition].summary.now[Gain.HEAL] // 10, hero.max_hp - hero.hp)
        saved = min(forecast.block, threat) + max(0, healed)
        score = (saved * HP_FIRST + min(total_damage(game, forecast), HP_FIRST - 1)) * 2 // max(1, 2 * card.cost)
        if score > best_score and card.cost <= safe_cost(game):
            best, best_score = position, score
    if best == NONE:
        return close_turn(game, rules, enemy)
    return action(Act.PLAY, best, aim(game, card_in_hand(game, rules, best), enemy))
