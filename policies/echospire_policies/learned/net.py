"""The arithmetic of a net. It uses no library function but the square root, so every processor gives the same bits."""

from echospire_policies.learned.inputs.names import Input
from echospire_policies.learned.records import Hidden, Inputs, Learned, Net
from echospire_sim.core.jit import inline_kernel, kernel, pick
from echospire_sim.core.rng import below
from echospire_sim.core.runtime.floats import at_least, dot, multiply_add, read_floats, where_above
from echospire_sim.core.state import Stream

_FINE = 1 << 24


@inline_kernel
def row_of(net: Net, row: int) -> Hidden:
    return read_floats(net.rows[row].of)


@inline_kernel
def add_inputs(net: Net, inputs: Inputs, first: int, end: int, hidden: Hidden) -> Hidden:
    for entry in range(first, end):
        hidden = multiply_add(row_of(net, inputs.rows[entry]), inputs.values[entry], hidden)
    return hidden


@inline_kernel
def where_active(learned: Learned, hidden: Hidden, values: Hidden) -> Hidden:
    return where_above(hidden, read_floats(learned.floor.of), values)


@inline_kernel
def output(learned: Learned, net: Net, head: int, hidden: Hidden) -> float:
    return dot(at_least(hidden, read_floats(learned.floor.of)), row_of(net, head))


@inline_kernel
def sum_inputs(net: Net, inputs: Inputs, first: int, end: int) -> Hidden:
    return add_inputs(net, inputs, first, end, row_of(net, Input.NOTHING))


@kernel
def value_of_inputs(learned: Learned, net: Net, inputs: Inputs, first: int, end: int) -> float:
    return output(learned, net, Input.VALUE_OUTPUT, sum_inputs(net, inputs, first, end))


@inline_kernel
def decay(amount: float) -> float:
    """e to the power of `-amount`, within a thousandth up to 6, for an amount that is not negative."""
    small = min(amount, 32.0) * (1 / 64)
    power = 1 - small * (1 - 0.5 * small * (1 - small * (1 / 3)))
    power *= power
    power *= power
    power *= power
    power *= power
    power *= power
    return power * power


@kernel
def logistic(log_odds: float) -> float:
    lesser = decay(abs(log_odds))
    return (1.0 if log_odds > 0 else lesser) / (1 + lesser)


@inline_kernel
def roll(stream: Stream) -> float:
    return below(stream, _FINE) * (1 / _FINE)


@inline_kernel
def best_choice(learned: Learned, first: int, end: int) -> int:
    best, most = first, learned.choices[first].score
    for place in range(first + 1, end):
        score = learned.choices[place].score
        best, most = pick(score > most, place, best), max(score, most)
    return best


@kernel
def noisy_choice(learned: Learned, first: int, end: int, noise: float, stream: Stream) -> int:
    """Each `noise` that a choice gives up against the best makes it e times less likely."""
    best = best_choice(learned, first, end)
    if noise == 0:
        return best
    most, sharpness, weights = learned.choices[best].score, 1 / noise, 0.0
    for place in range(first, end):
        choice = learned.choices[place]
        choice.chance = decay((most - choice.score) * sharpness)
        weights += choice.chance
    ticket, chosen, share = roll(stream), best, 1 / weights
    for place in range(first, end):
        choice = learned.choices[place]
        choice.chance *= share
        chosen = place if ticket >= 0 else chosen
        ticket -= choice.chance
    return chosen
