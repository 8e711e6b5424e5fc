"""The chance that a level wins from a state. Its own net finds that from what the fight and run nets say."""

from echospire_policies.learned.between_fights import run_value
from echospire_policies.learned.fight_results import value_if_won
from echospire_policies.learned.fights import list_choices, log_odds_of_losing, read_position, value_position
from echospire_policies.learned.inputs.names import KNOTS, Input, put, put_curve, put_knots
from echospire_policies.learned.inputs.run import next_layer, nodes_left, put_place
from echospire_policies.learned.net import logistic, value_of_inputs
from echospire_policies.learned.records import Inputs, Learned, Level
from echospire_sim.core.jit import kernel, quiet_kernel
from echospire_sim.core.limits import HERO, NONE
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, Outcome


@quiet_kernel
def win_chance(game: Game, rules: Rules, learned: Learned, level: int) -> float:
    if game.decision == Decision.OVER:
        return 1.0 if game.ledger.run.outcome == Outcome.WIN else 0.0
    inputs = learned.chance_inputs
    inputs.count = 0
    put_prospects(game, rules, learned, inputs, level)
    # The chance net has met only whole runs.
    if game.setup.quest == NONE and game.fight.board.active:
        return logistic(-log_odds_of_losing(learned))
    log_odds = value_of_inputs(learned, learned.chance_net, inputs, 0, inputs.count)
    # `expert` is seldom in trouble on the default quest, so the net meets few such states, and overrates the danger.
    knots = learned.shift_knots
    knots.count = 0
    if level == Level.EXPERT and game.setup.quest == learned.default_quest:
        put_knots(knots, Input.EXPERT_SHIFT, log_odds + 4)
    for entry in range(knots.count):
        log_odds += learned.chance_net.rows[knots.rows[entry]].of[0] * knots.values[entry]
    return logistic(log_odds)


@kernel
def put_prospects(game: Game, rules: Rules, learned: Learned, inputs: Inputs, level: int) -> None:
    block, left = level * KNOTS, nodes_left(game, rules, next_layer(game, learned))
    put_place(game, rules, learned, inputs)
    put(inputs, Input.LEVEL + level, 1.0)
    put(inputs, Input.DECISION + game.decision, 1.0)
    put_curve(inputs, Input.LEVEL_NODES_LEFT + block, left, 0)
    put_curve(inputs, Input.HP, game.fight.bodies[HERO].hp, 2)
    if not game.fight.board.active:
        _put_log_odds(inputs, Input.RUN_VALUE + block, run_value(game, rules, learned))
        return
    learned.choice_count = learned.inputs.count = 0
    list_choices(game, rules, learned)
    read_position(game, rules, learned)
    value_position(learned)
    put(inputs, Input.HEADING + game.ledger.combat.tier, 1.0)
    put_knots(inputs, Input.FIGHT_VALUE + block, learned.position.value + 4)
    _put_log_odds(inputs, Input.SURVIVAL + block, -log_odds_of_losing(learned))
    if left > 1:
        _put_log_odds(inputs, Input.VALUE_IF_WON + block, value_if_won(game, rules, learned))


@kernel
def _put_log_odds(inputs: Inputs, first: int, log_odds: float) -> None:
    """The knots run from -4 to 8, since the nets are of a player that mostly wins."""
    put_knots(inputs, first, (log_odds + 4) * (2 / 3))
