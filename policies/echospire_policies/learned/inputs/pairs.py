"""An input for each two new cards or relics that are held together.

Hidden units are slow to find that two things are good only together, and a short training has no time for that.
"""

from echospire_policies.learned.inputs.names import PAIR_ROWS, Input, put, put_amount, row_for
from echospire_policies.learned.records import MAX_PAIRED, InputRole, Inputs, Learned
from echospire_sim.core.jit import inline_kernel, noinline_kernel
from echospire_sim.core.limits import HERO
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules


@inline_kernel
def pair_row(key: int, other: int) -> int:
    """Stored weights depend on this, so a change needs a new format."""
    return Input.PAIR + (key + other) % PAIR_ROWS


@inline_kernel
def put_pairs(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    if learned.has_pairs:
        _put_pairs(game, rules, learned, inputs)


@noinline_kernel
def _put_pairs(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    count = 0
    for slot in range(game.run.progress.deck_size):
        count = _hold(learned, count, rules.cards[game.run.deck[slot].definition].symbol)
    for index in range(game.fight.aura_count):
        aura = game.fight.auras[index]
        if aura.owner == HERO and rules.auras[aura.definition].is_relic:
            count = _hold(learned, count, rules.auras[aura.definition].symbol)
    keys, paired, copies = learned.pair_keys, learned.paired, learned.paired_copies
    for one in range(count):
        put(inputs, row_for(learned, InputRole.PAIRED, paired[one]), 1.0)
        for other in range(one):
            put_amount(inputs, pair_row(keys[paired[one]], keys[paired[other]]), copies[one] * copies[other], 1.0)


@inline_kernel
def has_paired_card(game: Game, rules: Rules, learned: Learned, first: int, end: int) -> bool:
    keys = 0
    for slot in range(first, end):
        keys |= learned.pair_keys[rules.cards[game.run.deck[slot].definition].symbol]
    return keys != 0


@inline_kernel
def _hold(learned: Learned, count: int, symbol: int) -> int:
    """Count one copy among the `count` ids that have been found, and give their number."""
    if learned.pair_keys[symbol] == 0:
        return count
    for place in range(count):
        if learned.paired[place] == symbol:
            learned.paired_copies[place] += 1
            return count
    if count < MAX_PAIRED:
        learned.paired[count], learned.paired_copies[count] = symbol, 1
    return min(count + 1, MAX_PAIRED)
