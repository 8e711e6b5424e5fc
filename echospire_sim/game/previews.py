"""What each card in hand, ability and consumable would do if it were used now."""

from typing import Any

from echospire_sim.core.combat.plays import card_in_hand, usable
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.forecast.dry_run import dry_run_card, dry_run_moves, dry_run_use
from echospire_sim.core.jit import bits, clear, pick, quiet_kernel
from echospire_sim.core.limits import ENEMY_SLOTS, FIRST_ENEMY, HERO, NONE
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Ability, Act, Aim, Keyword, Zone

# A row for each living enemy.
Preview = list[dict[str, int | bool]]

_ABILITIES = [(ability.value, ability.word) for ability in Ability]
_PLAY, _ABILITY, _USE = Act.PLAY.value, Act.ABILITY.value, Act.USE.value


@quiet_kernel
def forecast_action(game: Game, rules: Rules, kind: int, index: int, enemy: int) -> bool:
    """Put the answer in `scratch.forecast` or, for the end of the turn, in `scratch.intents`.

    There is none for a play that is aimed at a Construct, since it depends on which.
    """
    if kind == Act.END_TURN:
        dry_run_moves(game, rules, True)
        return True
    play = card_in_hand(game, rules, index) if kind == Act.PLAY else usable(game, rules, kind, index)
    if play.aim == Aim.CONSTRUCT:
        return False
    target = pick(play.aim == Aim.ENEMY, enemy, HERO)
    if kind != Act.PLAY:
        dry_run_use(game, rules, kind, index, target, enemy, True)
    elif play.keywords & Keyword.UNPLAYABLE:
        clear(game.scratch.forecast)
    else:
        dry_run_card(game, rules, game.fight.piles[Zone.HAND].cards[index], target, enemy, True)
    return True


def previews(game: Game, rules: Rules) -> dict[str, Any]:
    """For a hero who is to play. Every view of a fight pays for this, so each look-up is made once."""
    fight, progress, forecast = game.fight, game.run.progress, game.scratch.forecast
    slots, forecast_at = [*bits(fight.board.alive & ENEMY_SLOTS)], compiled(forecast_action)

    def rows(kind: int, index: int) -> Preview:
        return [
            {
                "target": slot - FIRST_ENEMY,
                "damage": forecast.damage + forecast.hp_loss,
                "hits": forecast.hits,
                "pierces": bool(forecast.pierces),
                "block": forecast.block,
            }
            for slot in slots
            if forecast_at(game, rules, kind, index, slot)
        ]

    return {
        "hand": [rows(_PLAY, position) for position in range(fight.piles[Zone.HAND].count)],
        "abilities": {word: rows(_ABILITY, place) for place, word in _ABILITIES if progress.abilities[place] != NONE},
        "consumables": [rows(_USE, slot) for slot in range(progress.consumable_count)],
    }
