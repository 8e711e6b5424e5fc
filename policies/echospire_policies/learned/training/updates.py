"""Moves the nets toward what a run or a fight came to, by TD(lambda). Steps are Adagrad's, with one size for each row.

The action net's scores learn what each action added to the fight's value. As actions are sampled by those scores, this
is a policy gradient, and yet it leaves the scores in units of value, which the levels' noise needs.
"""

from math import sqrt
from typing import Annotated

from echospire_policies.learned.inputs.names import Input
from echospire_policies.learned.net import logistic, output, row_of, sum_inputs, where_active
from echospire_policies.learned.records import MAX_INPUTS, MEASURES, Hidden, Inputs, Learned, Measure, Net, Position
from echospire_sim.core.jit import cold_kernel, inline_kernel, kernel, noinline_kernel, rarely
from echospire_sim.core.runtime.codes import CodeSet
from echospire_sim.core.runtime.floats import multiply_add, read_floats, total, write_floats
from echospire_sim.core.runtime.records import F32, F64, I32, Array, Record, record

MAX_SAMPLES = 1024
# An action that was this sure to be chosen has too little to teach to be worth its time.
_SURE_CHANCE = 0.98
# TD's lambda, for a fight's value and for its actions.
_VALUE_TRACE, _ACTION_TRACE = 0.75, 0.6
# Larger errors are cut to these.
_MOST_ERROR, _MOST_SURPRISE = 4.0, 2.0
# The measures of which more is always better, and always worse.
_GAINS = CodeSet(
    Measure.DAMAGE,
    Measure.AREA_DAMAGE,
    Measure.BLOCK,
    Measure.LATER_DAMAGE,
    Measure.LATER_BLOCK,
    Measure.MORE_DAMAGE,
    Measure.MORE_BLOCK,
    Measure.DRAW,
    Measure.ENERGY,
    Measure.LATER_ENERGY,
    Measure.BUFFS,
    Measure.DEBUFFS,
    Measure.MAX_HP,
)
_LOSSES = CodeSet(Measure.COST, Measure.HP_COST)
# The log-odds that 64 points of each in the deck must at least gain or lose, and how hard that is enforced.
_LEAST_GAIN, _GAIN_PULL = 0.25, 0.25
# A shift and the scores' scale each start as though they had met this much variance.
_SHIFT_PRIOR, _SCALE_PRIOR = 60.0, 8.0
# Their steps are doubled, since two tasks' moves are averaged.
_FIT_RATE = 2.0


@record
class StepSize(Record):
    """A row's step follows from the sum of its squared gradients, and is worked out again when that reaches `limit`."""

    squares: F32
    limit: F32
    size: F32


@record
class Steps(Record):
    rate: F64
    prior: F64
    head_rate: F64
    of: Annotated[Array[StepSize], MAX_INPUTS]


@record
class RunSamples(Record):
    """States of one run, in order. The inputs of each end where the next one's start."""

    count: I32
    starts: Annotated[Array[I32], MAX_SAMPLES + 1]
    inputs: Inputs


@record
class FightSamples(Record):
    """The decisions of one fight, in order. Their inputs and choices stay in the player's own working space."""

    positions: Annotated[Array[Position], MAX_SAMPLES]
    count: I32


@inline_kernel
def _step_size(steps: Steps, row: int, square: float) -> float:
    step = steps.of[row]
    step.squares += square
    if rarely(step.squares >= step.limit):
        _resize(steps, row)
    return step.size


@cold_kernel
def _resize(steps: Steps, row: int) -> None:
    step = steps.of[row]
    step.limit = 1.125 * step.squares + 0.125 * steps.prior
    step.size = 0.0 if row == Input.NOTHING else steps.rate / sqrt(step.squares + steps.prior)


@inline_kernel
def _nudge(net: Net, steps: Steps, inputs: Inputs, first: int, end: int, slope: Hidden, square: float) -> None:
    for entry in range(first, end):
        row, value = inputs.rows[entry], inputs.values[entry]
        size = _step_size(steps, row, square * value * value)
        write_floats(net.rows[row].of, multiply_add(slope, value * size, row_of(net, row)))


@inline_kernel
def _nudge_output(learned: Learned, net: Net, steps: Steps, head: int, hidden: Hidden, error: float) -> Hidden:
    """Move an output's weights, and give the slope of its hidden layer."""
    weights, size = row_of(net, head), _step_size(steps, head, error * error) * steps.head_rate
    write_floats(net.rows[head].of, weights + where_active(learned, hidden, hidden * (error * size)))
    return where_active(learned, hidden, weights * error)


@noinline_kernel
def learn_run(learned: Learned, net: Net, steps: Steps, samples: RunSamples, result: float, trace: float) -> None:
    inputs, target = samples.inputs, result
    for sample in range(samples.count - 1, -1, -1):
        first, end = samples.starts[sample], samples.starts[sample + 1]
        hidden = sum_inputs(net, inputs, first, end)
        chance = logistic(output(learned, net, Input.VALUE_OUTPUT, hidden))
        error = target - chance
        slope = _nudge_output(learned, net, steps, Input.VALUE_OUTPUT, hidden, error)
        _nudge(net, steps, inputs, first, end, slope, error * error)
        target = chance + trace * error


@noinline_kernel
def learn_shifts(net: Net, steps: Steps, samples: RunSamples, result: float) -> None:
    """By Newton's method. A sample's first value is the chance that was given, and the rest are its knots."""
    inputs = samples.inputs
    for sample in range(samples.count):
        chance = float(inputs.values[samples.starts[sample]])
        for entry in range(samples.starts[sample] + 1, samples.starts[sample + 1]):
            row, share = inputs.rows[entry], inputs.values[entry]
            steps.of[row].squares += share * chance * (1 - chance)
            net.rows[row].of[0] += _FIT_RATE * share * (result - chance) / (steps.of[row].squares + _SHIFT_PRIOR)


@noinline_kernel
def learn_that_more_is_better(learned: Learned, steps: Steps, samples: RunSamples, sample: int) -> None:
    """Where the run net would think less of a card for a better number, push it the right way.

    Runs alone teach this too slowly for numbers that matter little, and a buff must never cost a card its picks.
    """
    net, inputs = learned.run_net, samples.inputs
    hidden = sum_inputs(net, inputs, samples.starts[sample], samples.starts[sample + 1])
    slope = where_active(learned, hidden, row_of(net, Input.VALUE_OUTPUT))
    for measure in range(MEASURES):
        if measure in _GAINS or measure in _LOSSES:
            way = slope if measure in _GAINS else slope * -1.0
            _raise_slope(net, steps, Input.DECK_TOTAL + measure, way, _LEAST_GAIN)
    # The means of damage, area damage and Block.
    for row in range(Input.DECK_MEAN, Input.DECK_MEAN + 3):
        _raise_slope(net, steps, row, slope, 0.0)


@kernel
def _raise_slope(net: Net, steps: Steps, row: int, slope: Hidden, least: float) -> None:
    if total(row_of(net, row) * slope) < least:
        size = _step_size(steps, row, _GAIN_PULL * _GAIN_PULL)
        write_floats(net.rows[row].of, row_of(net, row) + slope * (_GAIN_PULL * size))


@noinline_kernel
def learn_fight(learned: Learned, steps: Steps, samples: FightSamples, result: float, has_survived: bool) -> None:
    net = learned.fight_net
    target, death_target = result, 0.0 if has_survived else 1.0
    base_slope, base_square = row_of(net, Input.NOTHING), 0.0
    for sample in range(samples.count - 1, -1, -1):
        position = samples.positions[sample]
        hidden = read_floats(position.hidden.of)
        risk = logistic(output(learned, net, Input.DEATH_OUTPUT, hidden))
        error, death_error = target - position.value, death_target - risk
        pull = max(-_MOST_ERROR, min(error, _MOST_ERROR))
        slope = _nudge_output(learned, net, steps, Input.VALUE_OUTPUT, hidden, pull)
        slope += _nudge_output(learned, net, steps, Input.DEATH_OUTPUT, hidden, death_error)
        square = pull * pull + death_error * death_error
        _nudge(net, steps, learned.inputs, position.first_input, position.end_input, slope, square)
        base_slope, base_square = base_slope + slope, base_square + square
        target = position.value + _VALUE_TRACE * error
        death_target = risk + _VALUE_TRACE * death_error
    # A fight's errors lean the same way, so their sum is larger than their squares say.
    _nudge(net, steps, learned.fight_inputs, 0, learned.fight_inputs.count, base_slope, 8 * base_square)


@noinline_kernel
def learn_actions(learned: Learned, steps: Steps, samples: FightSamples, result: float) -> None:
    net, target = learned.action_net, result
    base_slope, base_square = row_of(net, Input.NOTHING), 0.0
    for sample in range(samples.count - 1, -1, -1):
        position = samples.positions[sample]
        surprise, target = _surprise(position, _known_gain(learned, position), target)
        if learned.choices[position.chosen].chance < _SURE_CHANCE:
            slope, square = _learn_scores(learned, steps, position, surprise)
            _nudge(net, steps, learned.inputs, position.first_input, position.end_input, slope, square)
            base_slope, base_square = base_slope + slope, base_square + square
    _nudge(net, steps, learned.fight_inputs, 0, learned.fight_inputs.count, base_slope, base_square)


@noinline_kernel
def learn_scale(learned: Learned, steps: Steps, samples: FightSamples, result: float) -> None:
    """Grow or shrink all the scores alike, until a gap between two is what taking the worse action really costs."""
    net, step, target = learned.action_net, steps.of[Input.VALUE_OUTPUT], result
    for sample in range(samples.count - 1, -1, -1):
        gain = _known_gain(learned, samples.positions[sample])
        surprise, target = _surprise(samples.positions[sample], gain, target)
        step.squares += gain * gain
        growth = 1 + _FIT_RATE * gain * surprise / (float(step.squares) + _SCALE_PRIOR)
        write_floats(net.rows[Input.VALUE_OUTPUT].of, row_of(net, Input.VALUE_OUTPUT) * growth)


@inline_kernel
def _surprise(position: Position, known_gain: float, target: float) -> tuple[float, float]:
    """How much more the chosen action gained than it was known to, and the target for the action before it.

    What it was known to add is taken out, so that earlier actions are not judged by later noise.
    """
    surprise = target - position.value - known_gain
    return max(-_MOST_SURPRISE, min(surprise, _MOST_SURPRISE)), position.value + _ACTION_TRACE * surprise


@kernel
def _known_gain(learned: Learned, position: Position) -> float:
    """By how much the chosen action was scored above the average choice."""
    gain = learned.choices[position.chosen].score
    for place in range(position.first_choice, position.end_choice):
        gain -= learned.choices[place].chance * learned.choices[place].score
    return gain


@inline_kernel
def _learn_scores(learned: Learned, steps: Steps, position: Position, surprise: float) -> tuple[Hidden, float]:
    """Give the slope of the position's own hidden layer, and about its square.

    Even the unlikely choices count. Without them the pulls would not cancel, and what all choices share would drift.
    """
    net = learned.action_net
    slope, square = row_of(net, Input.NOTHING), 0.0
    for place in range(position.first_choice, position.end_choice):
        choice = learned.choices[place]
        pull = surprise * ((place == position.chosen) - choice.chance)
        own = _nudge_output(learned, net, steps, Input.VALUE_OUTPUT, read_floats(choice.hidden.of), pull)
        _nudge(net, steps, learned.inputs, choice.first_input, choice.end_input, own, pull * pull)
        # The choices pull opposite ways, so their sum is smaller than their squares say.
        slope, square = slope + own, square + 0.25 * pull * pull
    return slope, square
