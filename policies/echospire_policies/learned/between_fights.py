"""Decides between fights: try each action on a copy, and ask the run net how likely that run is to be won."""

from echospire_policies.learned.copies import start_copies, take_in_place, take_on_copy
from echospire_policies.learned.inputs.names import Input, put_measures
from echospire_policies.learned.inputs.pairs import has_paired_card, put_pairs
from echospire_policies.learned.inputs.run import (
    DECK_WEIGHT,
    has_same_goods,
    put_auras,
    put_cards,
    put_deck_means,
    put_gold,
    put_goods,
    put_holdings,
    put_node,
    put_run,
    realms_left,
)
from echospire_policies.learned.net import add_inputs, noisy_choice, output, sum_inputs, value_of_inputs
from echospire_policies.learned.records import Learned
from echospire_policies.learned.repeats import is_repeat, is_same_card
from echospire_sim.core.actions import action_index
from echospire_sim.core.groups import PICK_DECISIONS
from echospire_sim.core.jit import clear, inline_kernel, kernel, noinline_kernel, rarely, subtract_arrays
from echospire_sim.core.legal import list_actions
from echospire_sim.core.lookahead import redeal
from echospire_sim.core.runtime.floats import read_floats, write_floats
from echospire_sim.core.state import Game, Stream
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, Outcome

# The log-odds that stand for a run that is over.
CERTAIN = 12.0
# An event's option may roll, so it is tried on several deals.
_DEALS = 4
_MOST_PICKS = 8


@kernel
def run_value(game: Game, rules: Rules, learned: Learned) -> float:
    """The log-odds of winning."""
    net, inputs = learned.run_net, learned.run_inputs
    inputs.count = 0
    put_run(game, rules, learned, inputs)
    return value_of_inputs(learned, net, inputs, 0, inputs.count)


@noinline_kernel
def choose_between_fights(game: Game, rules: Rules, learned: Learned, stream: Stream, noise: float) -> int:
    count = _list_choices(game, rules, learned)
    if count > 1:
        _weigh_choices(game, rules, learned, stream, count)
    return learned.choices[noisy_choice(learned, 0, count, noise if count > 1 else 0.0, stream)].code


@inline_kernel
def _list_choices(game: Game, rules: Rules, learned: Learned) -> int:
    count = 0
    for listed in range(list_actions(game, rules)):
        code = game.scratch.actions[listed]
        learned.choices[count].code, learned.choices[count].score = code, 0.0
        count += not is_repeat(game, rules, code)
    learned.position.first_choice, learned.position.end_choice = 0, count
    return count


@inline_kernel
def _weigh_choices(game: Game, rules: Rules, learned: Learned, stream: Stream, count: int) -> None:
    """Score each in log-odds of winning."""
    net, inputs = learned.run_net, learned.run_inputs
    inputs.count = 0
    put_holdings(game, rules, learned, inputs, False)
    write_floats(learned.run_base.of, sum_inputs(net, inputs, 0, inputs.count))
    inputs.count = 0
    put_pairs(game, rules, learned, inputs)
    put_goods(game, rules, learned, inputs)
    write_floats(learned.settled_base.of, add_inputs(net, inputs, 0, inputs.count, read_floats(learned.run_base.of)))
    learned.realms_left = realms_left(game, rules, learned)
    if game.decision == Decision.ROUTE:
        _weigh_routes(game, rules, learned, count)
        return
    dealt, after = learned.dealt, learned.after
    start_copies(learned, game)
    deals = _DEALS if game.decision == Decision.PICK_OPTION else 1
    for _ in range(deals):
        redeal(dealt, rules, stream)
        for place in range(count):
            take_on_copy(after, dealt, rules, learned.choices[place].code)
            _answer_picks(game, rules, learned)
            learned.choices[place].score += _value_after(game, after, rules, learned) / deals
    if game.decision == Decision.SANCTUARY:
        # Points are a budget, so a service is judged by its gain for each. Leaving comes last.
        leaving = learned.choices[count - 1].score
        for place in range(count - 1):
            choice = learned.choices[place]
            choice.score = leaving + (choice.score - leaving) / max(1, game.run.wares[action_index(choice.code)].price)


@inline_kernel
def _weigh_routes(game: Game, rules: Rules, learned: Learned, count: int) -> None:
    net, inputs = learned.run_net, learned.run_inputs
    inputs.count = 0
    put_deck_means(game, inputs, learned.deck_totals)
    put_gold(inputs, game.run.progress.gold, learned.realms_left)
    here = add_inputs(net, inputs, 0, inputs.count, read_floats(learned.settled_base.of))
    for place in range(count):
        choice = learned.choices[place]
        inputs.count = 0
        put_node(game, rules, learned, inputs, game.run.progress.layer + 1, action_index(choice.code))
        choice.score = output(learned, net, Input.VALUE_OUTPUT, add_inputs(net, inputs, 0, inputs.count, here))


@inline_kernel
def _answer_picks(game: Game, rules: Rules, learned: Learned) -> None:
    """Make each pick that the action has led to, as well as can be seen one pick ahead."""
    after = learned.after
    for _ in range(_MOST_PICKS):
        if after.decision not in PICK_DECISIONS:
            return
        best, most = 0, -2 * CERTAIN
        for listed in range(list_actions(after, rules)):
            code = after.scratch.actions[listed]
            if not is_repeat(after, rules, code):
                take_on_copy(learned.picked, after, rules, code)
                value = _value_after(game, learned.picked, rules, learned)
                if value > most or listed == 0:
                    best, most = code, value
        take_in_place(after, rules, best)


@noinline_kernel
def _value_after(game: Game, after: Game, rules: Rules, learned: Learned) -> float:
    """`run_value`, from one of the two sums and only what differs."""
    if after.decision == Decision.OVER:
        return CERTAIN if after.ledger.run.outcome == Outcome.WIN else -CERTAIN
    net, inputs, totals = learned.run_net, learned.run_inputs, learned.after_totals
    inputs.count = 0
    learned.after_totals = learned.deck_totals
    if rarely(after.run.progress.revealed != game.run.progress.revealed):
        # Both sums hold what the map shows. `run_value` overwrites the totals, which the other actions still need.
        value = run_value(after, rules, learned)
        learned.deck_totals = totals
        return value
    first, end, end_after = _cards_that_differ(game, after)
    if max(end, end_after) > first:
        _put_changed_cards(game, after, rules, learned, first, end, end_after)
    put_deck_means(after, inputs, totals)
    put_gold(inputs, after.run.progress.gold, learned.realms_left)
    same, base = _auras_in_common(game, after), learned.settled_base
    has_new_auras = same < max(game.fight.aura_count, after.fight.aura_count)
    if has_new_auras:
        put_auras(game, rules, learned, inputs, same, -1.0, False)
        put_auras(after, rules, learned, inputs, same, 1.0, False)
    has_new_pairs = has_paired_card(game, rules, learned, first, end)
    has_new_pairs |= has_paired_card(after, rules, learned, first, end_after)
    if has_new_auras | has_new_pairs | (not has_same_goods(game, after)):
        put_pairs(after, rules, learned, inputs)
        put_goods(after, rules, learned, inputs)
        base = learned.run_base
    hidden = add_inputs(net, inputs, 0, inputs.count, read_floats(base.of))
    return output(learned, net, Input.VALUE_OUTPUT, hidden)


@inline_kernel
def _put_changed_cards(
    game: Game, after: Game, rules: Rules, learned: Learned, first: int, end: int, end_after: int
) -> None:
    """An upgrade or a splice leaves most measures as they were, so only their difference is put."""
    inputs, totals = learned.run_inputs, learned.totals
    clear(totals)
    put_cards(game, rules, learned, inputs, first, end, -1.0)
    subtract_arrays(totals.of, learned.deck_totals.of, totals.of)
    put_cards(after, rules, learned, inputs, first, end_after, 1.0)
    learned.after_totals = totals
    subtract_arrays(totals.of, totals.of, learned.deck_totals.of)
    put_measures(inputs, Input.DECK_TOTAL, totals, DECK_WEIGHT)


@inline_kernel
def _cards_that_differ(game: Game, after: Game) -> tuple[int, int, int]:
    """Where the two decks part, and where each comes back to the other."""
    deck, other = game.run.deck, after.run.deck
    first, end, end_after = 0, game.run.progress.deck_size, after.run.progress.deck_size
    while first < min(end, end_after) and is_same_card(deck[first], other[first]):
        first += 1
    while min(end, end_after) > first and is_same_card(deck[end - 1], other[end_after - 1]):
        end, end_after = end - 1, end_after - 1
    return first, end, end_after


@inline_kernel
def _auras_in_common(game: Game, after: Game) -> int:
    same = 0
    while same < min(game.fight.aura_count, after.fight.aura_count):
        aura, other = game.fight.auras[same], after.fight.auras[same]
        if aura.definition != other.definition or aura.stacks != other.stacks:
            break
        same += 1
    return same
