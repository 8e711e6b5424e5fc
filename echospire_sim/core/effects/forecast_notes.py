"""What the spare game writes down as it plays out a forecast."""

from echospire_sim.core.jit import inline_kernel, kernel, rarely
from echospire_sim.core.limits import FIRST_ENEMY, HERO, VIP
from echospire_sim.core.state import Forecast, Frame, Game
from echospire_sim.core.tables import EffectRow
from echospire_sim.core.vocabulary import Verb, Who


@inline_kernel
def is_forecast(game: Game) -> bool:
    return rarely(game.is_forecast)


@inline_kernel
def intent_of(game: Game, slot: int) -> Forecast:
    return game.scratch.intents[slot - FIRST_ENEMY]


@inline_kernel
def _is_watched_move(game: Game, frame: Frame) -> bool:
    return game.scratch.watched == HERO and frame.source >= FIRST_ENEMY and not frame.triggered


@inline_kernel
def counts_for_play(game: Game, frame: Frame) -> bool:
    return is_forecast(game) and (game.scratch.with_triggers or not frame.triggered)


@kernel
def note_harm(game: Game, frame: Frame, effect: EffectRow, victim: int, amount: int, pierces: bool) -> None:
    """A hit that lands, or a loss of HP."""
    if victim >= FIRST_ENEMY and victim == game.scratch.watched and counts_for_play(game, frame):
        add_hits(game.scratch.forecast, effect, 1, amount, pierces)
    elif victim < FIRST_ENEMY and _is_watched_move(game, frame):
        add_enemy_hits(intent_of(game, frame.source), effect, victim, 1, amount)


@inline_kernel
def add_hits(forecast: Forecast, effect: EffectRow, hits: int, amount: int, pierces: bool) -> None:
    forecast.hits += hits
    forecast.pierces |= pierces
    if effect.verb == Verb.LOSE_HP:
        forecast.hp_loss += hits * amount
    else:
        forecast.damage += hits * amount
        forecast.area_damage += hits * amount * (effect.to == Who.ALL_ENEMIES)


@inline_kernel
def add_enemy_hits(intent: Forecast, effect: EffectRow, victim: int, hits: int, amount: int) -> None:
    blockable = hits * amount * (effect.verb == Verb.DAMAGE)
    intent.hero_damage += blockable * (victim == HERO)
    intent.vip_damage += blockable * (victim == VIP)
    is_area = effect.to == Who.ALL_ENEMIES and effect.tag | effect.only == 0
    if victim == HERO or not is_area:
        intent.victim = victim if intent.hits == 0 else intent.victim
        intent.area |= is_area
        add_hits(intent, effect, hits, amount, False)


@kernel
def note_block(game: Game, frame: Frame, slot: int, amount: int) -> None:
    if slot == HERO and counts_for_play(game, frame):
        game.scratch.forecast.block += amount
    elif slot == frame.source and _is_watched_move(game, frame):
        intent_of(game, slot).block += amount
