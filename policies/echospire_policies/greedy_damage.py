"""Plays the card that deals most for its Energy to the weakest enemy, then whatever else it can afford."""

from echospire_policies.board import aim, close_turn, forecast_at, safe_cost, total_damage, weakest_enemy
from echospire_policies.evaluation.between_fights import choose_outside_action_phase
from echospire_policies.mind import Mind
from echospire_sim.core.actions import action
from echospire_sim.core.combat.plays import card_in_hand
from echospire_sim.core.jit import bits, lowest_bit, pick, quiet_kernel
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Decision, Zone


@quiet_kernel
def choose(game: Game, rules: Rules, mind: Mind) -> int:
    if game.decision != Decision.PLAY:
        return choose_outside_action_phase(game, rules, mind)
    fight = game.fight
    enemy = weakest_enemy(game)
    hand = fight.piles[Zone.HAND]
    # Sorted into masks first, which is quicker than a branch for each card.
    sound = damaging = 0
    for position in bits(fight.board.playable):
        card = fight.cards[hand.cards[position]]
        sound |= (card.cost <= safe_cost(game)) << position
        damaging |= rules.cards[card.definition].damages << position
    if sound == 0:
        return close_turn(game, rules, enemy)
    damaging &= sound
    best, best_damage, best_cost = lowest_bit(pick(damaging != 0, damaging, sound)), 0, 1
    # A card with no rival needs no forecast.
    for position in bits(pick(damaging == 1 << best, 0, damaging)):
        damage = total_damage(game, forecast_at(game, rules, hand.cards[position], enemy))
        # In halves, so that a free card has a rate too.
        cost = max(1, 2 * fight.cards[hand.cards[position]].cost)
        better = damage * best_cost > best_damage * cost
        best, best_damage, best_cost = (
            pick(better, position, best),
            pick(better, damage, best_damage),
            pick(better, cost, best_cost),
        )
    return action(Act.PLAY, best, aim(game, card_in_hand(game, rules, best), enemy))
