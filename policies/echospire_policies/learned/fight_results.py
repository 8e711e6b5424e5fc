"""What a fight's end is worth: mostly what it does to the chance of winning the run, and partly the HP that is left.

The chance is taken from a fixed starting point, so that a fight teaches as much in a run that is all but won or lost.
"""

from echospire_policies.learned.between_fights import run_value
from echospire_policies.learned.net import logistic
from echospire_policies.learned.records import Learned
from echospire_sim.core.jit import bits, kernel
from echospire_sim.core.limits import ENEMY_SLOTS, HERO
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, Outcome

# What each of these is worth: the whole chance of winning the run, the hero's max HP, and in a defeat, the enemies' HP.
_RUN_WORTH, _HP_WORTH, _ENEMY_HP_WORTH = 4.0, 3.5, 1.0
# The fixed starting point, and its log-odds.
_USUAL_CHANCE, _USUAL_ODDS = 0.75, 1.1
# A defeat in which the enemies lost nothing.
WORST_RESULT = -_USUAL_CHANCE * _RUN_WORTH - _ENEMY_HP_WORTH


@kernel
def value_if_won(game: Game, rules: Rules, learned: Learned) -> float:
    """The run's log-odds if this fight were won now."""
    learned.fight_is_over = True
    value = run_value(game, rules, learned)
    learned.fight_is_over = False
    return value


@kernel
def reference_value(copy: Game, rules: Rules, learned: Learned) -> float:
    """The same with a usual amount of HP and nothing saved up. The game is put back as it was."""
    fight, progress, hero = copy.fight, copy.run.progress, copy.fight.bodies[HERO]
    hp, charge, consumables = hero.hp, fight.charge, progress.consumable_count
    hero.hp, fight.charge, progress.consumable_count = max(1, hero.max_hp * 2 // 3), 0, 0
    value = value_if_won(copy, rules, learned)
    hero.hp, fight.charge, progress.consumable_count = hp, charge, consumables
    return value


@kernel
def survived(game: Game, fight: int) -> bool:
    return game.ledger.combats[fight].outcome in (Outcome.WIN, Outcome.VIP_LOST)


@kernel
def fight_result(game: Game, rules: Rules, learned: Learned, fight: int, reference: float) -> float:
    """At the first decision after the fight with this number, or at the run's end."""
    ended = game.ledger.combats[fight]
    if not survived(game, fight):
        # A close defeat is a sign of a line that sometimes wins.
        left = 0
        for slot in bits(game.fight.board.alive & ENEMY_SLOTS):
            left += game.fight.bodies[slot].hp
        return -_USUAL_CHANCE * _RUN_WORTH - _ENEMY_HP_WORTH * left / max(1, left + ended.damage_dealt)
    hp_left = _HP_WORTH * min(ended.hp_end / max(1, game.setup.max_hp), 4.0)
    if game.decision == Decision.OVER:
        chance = 1.0 if game.ledger.run.outcome == Outcome.WIN else 0.0
    else:
        chance = logistic(_USUAL_ODDS + run_value(game, rules, learned) - reference)
    return hp_left + _RUN_WORTH * (chance - _USUAL_CHANCE)
