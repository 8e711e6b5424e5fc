"""What each card in hand, ability and consumable would do if it were used now."""

from collections.abc import Callable
from functools import partial
from typing import Any

from echospire_sim.core.jit import bits, kernel
from echospire_sim.core.limits import ENEMY_SLOTS, FIRST_ENEMY, NONE
from echospire_sim.core.native.cache import compiled
from echospire_sim.core.plays import ability_origin
from echospire_sim.core.preview import preview_card, preview_play
from echospire_sim.core.records import first
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Play, Rules
from echospire_sim.core.vocabulary import Ability, Aim, Origin, Zone

# A row for each living enemy.
Preview = list[dict[str, int | bool]]


@kernel
def forecast_card(game: Game, rules: Rules, index: int, enemy: int) -> None:
    """Python reads the answer from `scratch.forecast`."""
    preview_card(game, rules, index, enemy)


@kernel
def forecast_ability(game: Game, rules: Rules, row: int, origin: int, enemy: int) -> None:
    preview_play(game, rules, rules.abilities[row], origin, enemy)


def previews(game: Game, rules: Rules) -> dict[str, Any]:
    """For a hero who is to play."""
    fight, progress, hand = game.fight, game.run.progress, game.fight.piles[Zone.HAND]

    def of_card(index: int) -> Preview:
        play = rules.cards[fight.cards[index].definition]
        return _preview(game, play, partial(compiled(forecast_card), game, rules, index))

    def of_ability(row: int, origin: int) -> Preview:
        return _preview(game, rules.abilities[row], partial(compiled(forecast_ability), game, rules, row, origin))

    held = [ability for ability in Ability if progress.abilities[ability] != NONE]
    return {
        "hand": [*map(of_card, first(hand.cards, hand.count))],
        "abilities": {
            ability.word: of_ability(progress.abilities[ability], ability_origin(ability)) for ability in held
        },
        "consumables": [
            of_ability(row, Origin.CONSUMABLE) for row in first(progress.consumables, progress.consumable_count)
        ],
    }


def _preview(game: Game, play: Play, forecast_at: Callable[[int], None]) -> Preview:
    """The core forecasts only against enemies, so a play that is aimed at a Construct has none."""
    if play.aim == Aim.CONSTRUCT:
        return []
    forecast, outcomes = game.scratch.forecast, []
    for slot in bits(game.fight.board.alive & ENEMY_SLOTS):
        forecast_at(slot)
        outcomes.append(
            {
                "target": slot - FIRST_ENEMY,
                "damage": forecast.damage,
                "hits": forecast.hits,
                "pierces": bool(forecast.pierces),
                "block": forecast.block,
            }
        )
    return outcomes
