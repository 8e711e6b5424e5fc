"""Where a fight is dangerous and its best actions are close, plays each of them on, on copies of the game."""

from echospire_policies.learned.copies import play_on, start_copies, take_in_place
from echospire_policies.learned.fight_results import WORST_RESULT, fight_result, reference_value, survived
from echospire_policies.learned.fights import (
    best_action,
    list_choices,
    log_odds_of_losing,
    read_position,
    value_position,
)
from echospire_policies.learned.net import best_choice, logistic
from echospire_policies.learned.records import MAX_CANDIDATES, MAX_LINE, Learned, SearchCandidate
from echospire_sim.core.jit import inline_kernel, noinline_kernel
from echospire_sim.core.lookahead import copy_game, redeal
from echospire_sim.core.state import Game, Stream
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision

# The whole budget is spent where the variance of surviving the fight is at least this.
_FULL_DOUBT = 1 / 8
# Fewer steps than this would not finish one deal.
_LEAST_STEPS = 8
# The rest are in units of a fight's value. An action is tried if the net puts it this near the best.
_MARGIN = 0.2
# The net's own score counts as this many deals.
_NET_DEALS = 2.0
# An action is dropped once it is this far behind in all, or if its first deal ends as the leader's did.
_LEAD, _SAME = 1.0, 1e-4
# Below any position, so that dying now never beats a slim chance of living.
_DYING = WORST_RESULT - _MARGIN


@noinline_kernel
def search(game: Game, rules: Rules, learned: Learned, stream: Stream, budget: int) -> int:
    """After `score_choices`. The steps allowed are `budget` in an even fight, and fewer as its end becomes certain."""
    value_position(learned)
    risk = logistic(log_odds_of_losing(learned))
    allowed = budget * min(1.0, risk * (1 - risk) / _FULL_DOUBT)
    count = _list_candidates(learned, MAX_CANDIDATES if allowed >= _LEAST_STEPS else 1)
    candidates, dealt = learned.candidates, learned.dealt
    if count == 1:
        return candidates[0].code
    start_copies(learned, game)
    reference = reference_value(dealt, rules, learned)
    learned.steps = deals = 0
    while count > 1 and learned.steps < allowed:
        # Every candidate meets the same deal, so that luck cancels.
        redeal(dealt, rules, stream)
        for place in range(count):
            candidates[place].outcome = _roll_out(rules, learned, candidates[place], reference)
        deals += 1
        count = _settle_round(learned, count, deals)
    return candidates[0].code


@inline_kernel
def _list_candidates(learned: Learned, most_listed: int) -> int:
    """The best few within the margin, best first."""
    position, count = learned.position, 0
    most = learned.choices[best_choice(learned, position.first_choice, position.end_choice)].score
    while count < most_listed:
        choice = learned.choices[best_choice(learned, position.first_choice, position.end_choice)]
        if count > 0 and choice.score <= most - _MARGIN:
            break
        learned.candidates[count].code, learned.candidates[count].line_length = choice.code, 0
        learned.candidates[count].total = _NET_DEALS * (choice.score - most)
        choice.score = most - 2 * _MARGIN
        count += 1
    return count


@inline_kernel
def _settle_round(learned: Learned, count: int, deals: int) -> int:
    """Add up the latest deal, put the leader first, and drop those that are far behind it or come to the same."""
    candidates = learned.candidates
    leader = 0
    for place in range(count):
        candidates[place].total += candidates[place].outcome
        if candidates[place].total > candidates[leader].total:
            leader = place
    candidates[MAX_CANDIDATES] = candidates[leader]
    candidates[leader] = candidates[0]
    candidates[0] = candidates[MAX_CANDIDATES]
    kept = 1
    for place in range(1, count):
        is_same = deals == 1 and abs(candidates[place].outcome - candidates[0].outcome) < _SAME
        if not is_same and (deals == 1 or candidates[0].total - candidates[place].total < _LEAD):
            candidates[kept] = candidates[place]
            kept += 1
    return kept


@inline_kernel
def _roll_out(rules: Rules, learned: Learned, candidate: SearchCandidate, reference: float) -> float:
    """Play on with no search, to the start of the next turn, and value the fight there."""
    copy = learned.after
    copy_game(copy, learned.dealt)
    fight, turn = copy.ledger.combat_count, copy.fight.board.turn
    code, taken = candidate.code, 0
    while True:
        take_in_place(copy, rules, code)
        play_on(copy, rules)
        learned.steps += 1
        if copy.ledger.combat_count > fight:
            return fight_result(copy, rules, learned, fight, reference) if survived(copy, fight) else _DYING
        if copy.fight.board.turn > turn and copy.decision == Decision.PLAY:
            learned.choice_count = learned.inputs.count = 0
            list_choices(copy, rules, learned)
            read_position(copy, rules, learned)
            value_position(learned)
            return max(learned.position.value, WORST_RESULT)
        is_certain = taken < MAX_LINE and _is_untouched_by_chance(copy, learned.dealt)
        is_known = is_certain and taken < candidate.line_length
        code = candidate.line[taken] if is_known else best_action(copy, rules, learned)
        if is_certain and taken == candidate.line_length:
            candidate.line[taken], candidate.line_length = code, taken + 1
        taken += 1


@inline_kernel
def _is_untouched_by_chance(copy: Game, dealt: Game) -> bool:
    """Whether the hero's choices are the same on every deal, so that the net need be asked only on the first."""
    fight, start = copy.fight, dealt.fight
    has_rolled = fight.shuffles.a != start.shuffles.a or fight.rolls.a != start.rolls.a
    return not has_rolled and fight.board.mutations == start.board.mutations and fight.board.turn == start.board.turn
