"""Scores each play against the board and the intents, and takes the best for its Energy."""

from echospire_policies.battlefield import (
    ability_play,
    aim,
    burnout_from,
    close_turn,
    total_damage,
    unblocked_damage,
    weakest_enemy,
)
from echospire_policies.errands import run_errand
from echospire_policies.mind import Knob, Mind
from echospire_policies.worth import fight_worth
from echospire_sim.core.actions import action
from echospire_sim.core.jit import bits, inline_kernel, kernel
from echospire_sim.core.limits import HERO, NONE
from echospire_sim.core.plays import ability_origin, card_in_hand, is_ready
from echospire_sim.core.preview import preview_card, preview_play
from echospire_sim.core.state import Forecast, Game
from echospire_sim.core.tables import Rules, Summary
from echospire_sim.core.vocabulary import Ability, Act, Decision, Gain, Zone


@kernel
def choose(game: Game, rules: Rules, mind: Mind) -> int:
    if game.decision != Decision.PLAY:
        return run_errand(game, rules, mind)
    fight = game.fight
    enemy = weakest_enemy(game)
    threat = max(0, unblocked_damage(game, rules))
    best, best_rate = NONE, 0
    for position in bits(fight.board.playable):
        index = fight.piles[Zone.HAND].cards[position]
        card = fight.cards[index]
        forecast = preview_card(game, rules, index, enemy)
        score = _score(game, mind, rules.cards[card.definition].summary, forecast, enemy, threat)
        score -= burnout_from(game, card) * mind.knobs[Knob.BURNOUT]
        score += max(0, card.cost - fight.board.energy) * mind.in_fight[Gain.OVERLOAD]
        rate = 2 * score // max(1, 2 * card.cost)
        if rate > best_rate:
            best, best_rate = position, rate
    if best != NONE:
        return action(Act.PLAY, best, aim(game, card_in_hand(game, rules, best), enemy))
    for ability in bits(1 << Ability.INNATE | 1 << Ability.ULTIMATE | 1 << Ability.PASSIVE):
        if is_ready(game, rules, ability):
            play = ability_play(game, rules, ability)
            forecast = preview_play(game, rules, play, ability_origin(ability), enemy)
            wasted = play.summary.now[Gain.EVASION] > 0 and threat == 0
            if _score(game, mind, play.summary, forecast, enemy, threat) > 0 and not wasted:
                return action(Act.ABILITY, ability, aim(game, play, enemy))
    return close_turn(game, rules, enemy)


@inline_kernel
def _score(game: Game, mind: Mind, summary: Summary, forecast: Forecast, enemy: int, threat: int) -> int:
    """The summary's typical worth, with its damage and Block replaced by what they would be now."""
    weights = mind.in_fight
    if summary.now[Gain.HP_COST] >= 10 * game.fight.bodies[HERO].hp:
        return 0
    score = fight_worth(mind, summary, mind.knobs[Knob.LASTING_TURNS])
    if forecast.hits > 0:
        typical = summary.now[Gain.DAMAGE] * weights[Gain.DAMAGE]
        score -= (typical + summary.now[Gain.AREA_DAMAGE] * weights[Gain.AREA_DAMAGE]) // 10
        victim = game.fight.bodies[enemy]
        health = victim.hp if forecast.pierces else victim.hp + victim.block
        score += (total_damage(game, forecast) - max(0, forecast.damage - health)) * weights[Gain.DAMAGE]
        score += mind.knobs[Knob.KILL] if forecast.damage >= health else 0
    if forecast.block > 0:
        useful = min(forecast.block, threat)
        score += (10 * useful - summary.now[Gain.BLOCK]) * weights[Gain.BLOCK] // 10
        score += (forecast.block - useful) * mind.knobs[Knob.SPARE_BLOCK]
    return score
