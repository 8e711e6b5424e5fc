"""What each card in hand, ability and consumable would do if it were used now."""

from collections.abc import Callable
from typing import Any

from echospire_sim.core.jit import bits, kernel
from echospire_sim.core.limits import ENEMY_SLOTS, FIRST_ENEMY, HERO, NONE
from echospire_sim.core.native.cache import compiled
from echospire_sim.core.plays import ability_origin, energy_paid
from echospire_sim.core.preview import preview_card, preview_play
from echospire_sim.core.records import first
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Ability, Aim, Keyword, Origin, Status, Zone

# A row for each living enemy.
Preview = list[dict[str, int | bool]]

_ABILITIES = [(ability.value, ability.word, ability_origin(ability)) for ability in Ability]


@kernel
def forecast_card(game: Game, rules: Rules, index: int, enemy: int) -> bool:
    """Whether there is an answer in `scratch.forecast`. The core has none for a play that is aimed at a Construct."""
    card, board = game.fight.cards[index], game.fight.board
    if rules.cards[card.definition].aim == Aim.CONSTRUCT:
        return False
    # Its formulas are read once it has been paid for.
    stacks, paid = game.fight.bodies[HERO].stacks, energy_paid(game, card)
    overload = stacks[Status.OVERLOAD]
    board.energy -= paid
    if card.keywords & Keyword.OVERLOAD:
        stacks[Status.OVERLOAD] = min(overload + card.cost - paid, rules.max_overload)
    preview_card(game, rules, index, enemy)
    board.energy += paid
    stacks[Status.OVERLOAD] = overload
    return True


@kernel
def forecast_ability(game: Game, rules: Rules, row: int, origin: int, enemy: int) -> bool:
    if rules.abilities[row].aim == Aim.CONSTRUCT:
        return False
    preview_play(game, rules, rules.abilities[row], origin, enemy)
    return True


def previews(game: Game, rules: Rules) -> dict[str, Any]:
    """For a hero who is to play. Every view of a fight pays for this, so each look-up is made once."""
    fight, progress, forecast = game.fight, game.run.progress, game.scratch.forecast
    hand, slots = fight.piles[Zone.HAND], [*bits(fight.board.alive & ENEMY_SLOTS)]
    of_card, of_ability = compiled(forecast_card), compiled(forecast_ability)

    def rows(forecast_at: Callable[..., int], *play: int) -> Preview:
        return [
            {
                "target": slot - FIRST_ENEMY,
                "damage": forecast.damage,
                "hits": forecast.hits,
                "pierces": bool(forecast.pierces),
                "block": forecast.block,
            }
            for slot in slots
            if forecast_at(game, rules, *play, slot)
        ]

    held = progress.abilities
    return {
        "hand": [rows(of_card, index) for index in first(hand.cards, hand.count)],
        "abilities": {
            word: rows(of_ability, row, origin) for place, word, origin in _ABILITIES if (row := held[place]) != NONE
        },
        "consumables": [
            rows(of_ability, row, Origin.CONSUMABLE) for row in first(progress.consumables, progress.consumable_count)
        ],
    }
