"""Works out compiled formulas against the game."""

from echospire_sim.core.groups import CARD_ORIGINS, CARD_READS, COUNTING_READS
from echospire_sim.core.jit import (
    cold_kernel,
    count_bits,
    inline_kernel,
    kernel,
    lowest_bit,
    noinline_kernel,
    pick,
    quotient,
    rarely,
    u64,
)
from echospire_sim.core.ledger import SAFE_BITS, checked, hit_cap
from echospire_sim.core.limits import (
    HERO,
    MAX_RUNNING,
    MAX_VALUE,
    MOVES_REMEMBERED,
    NONE,
    SYMBOL_BITS,
)
from echospire_sim.core.lookups import (
    IN_DECK,
    card_at,
    copies_held,
    count_mutable,
    count_upgradable,
    find_aura,
    free_slots,
    group,
    nth_bit,
    occupied,
    single,
    stacks_on_card,
)
from echospire_sim.core.rng import effect_roll, first_word, scaled
from echospire_sim.core.runtime.codes import CodeSet
from echospire_sim.core.state import CardInstance, Frame, Game
from echospire_sim.core.tables import Amount, Rules, Term
from echospire_sim.core.vocabulary import Cap, Keyword, Operator, Origin, Read, Who, Zone

_SHORT_CIRCUITS = CodeSet(Operator.AND_THEN, Operator.OR_ELSE)
# The lowest bit of each move in a body's history, and the highest.
_EACH_MOVE = sum(1 << SYMBOL_BITS * move for move in range(MOVES_REMEMBERED))
_MOVE_TOPS = _EACH_MOVE << SYMBOL_BITS - 1


@inline_kernel
def value_of(game: Game, rules: Rules, frame: Frame, amount: Amount) -> int:
    if amount.formula == 0:
        return amount.constant
    return checked(game, rules, evaluate(game, rules, frame, amount.formula), frame.cause)


@inline_kernel
def holds(game: Game, rules: Rules, frame: Frame, condition: int) -> bool:
    return condition == 0 or evaluate(game, rules, frame, condition) != 0


@kernel
def evaluate(game: Game, rules: Rules, frame: Frame, formula: int) -> int:
    if rarely(rules.terms[formula].read in COUNTING_READS):
        formula = _count_first(game, rules, frame, formula)
    return _work_out(game, rules, frame, formula)


@noinline_kernel
def _count_first(game: Game, rules: Rules, frame: Frame, formula: int) -> int:
    """Make the counts that a formula opens with, and give its first term after them.

    Each has its filter as `index`, its zone or group as `who`, and the place for its result as `offset`.
    """
    card, target = frame.card, frame.target
    while rules.terms[formula].read in COUNTING_READS:
        term, count = rules.terms[formula], 0
        bodies = group(game, frame, term.who) if term.read == Read.COUNT_BODIES else 0
        for number in range(count_bits(bodies) if term.read == Read.COUNT_BODIES else _zone_size(game, term.who)):
            if term.read == Read.COUNT_BODIES:
                frame.target = nth_bit(bodies, number)
            else:
                frame.card = IN_DECK + number if term.who == Zone.DECK else game.fight.piles[term.who].cards[number]
            count += _work_out(game, rules, frame, term.index) != 0
        game.scratch.counts[term.offset] = count
        frame.card, frame.target, formula = card, target, formula + 1
    return formula


@inline_kernel
def _zone_size(game: Game, zone: int) -> int:
    return game.run.progress.deck_size if zone == Zone.DECK else game.fight.piles[zone].count


@inline_kernel
def _work_out(game: Game, rules: Rules, frame: Frame, formula: int) -> int:
    term = rules.terms[formula]
    value = _tested(term, _operand(game, rules, frame, term))
    depth = 0
    while not term.last:
        formula += 1
        term = rules.terms[formula]
        is_short_circuit = term.operator in _SHORT_CIRCUITS
        if is_short_circuit and (value != 0) == (term.operator == Operator.OR_ELSE):
            formula += term.skips
            term, value = rules.terms[formula], int(value != 0)
            continue
        if term.read == Read.CONSTANT:
            operand = term.offset
        elif term.read == Read.POPPED:
            depth -= 1
            operand, value = value, game.scratch.operands[depth]
        else:
            operand = _operand(game, rules, frame, term)
        if rarely((abs(value) | abs(operand)) >> SAFE_BITS - 1) and not _fits(term.operator, value, operand):
            return _overflow(game, rules, frame)
        if is_short_circuit:
            value = operand
        elif term.operator == Operator.PUSH:
            game.scratch.operands[depth] = value
            depth += 1
            value = operand
        elif term.operator == Operator.ROLL:
            value += _roll(game, frame, max(0, operand - value) + 1)
        else:
            value = operate(term.operator, value, operand)
        value = _tested(term, value)
    return value


@cold_kernel
def _fits(operator: int, left: int, right: int) -> bool:
    if operator == Operator.MULTIPLY:
        return right == 0 or abs(left) <= MAX_RUNNING // abs(right)
    if operator == Operator.ROLL:
        return right - left <= MAX_VALUE
    return operator != Operator.ADD or abs(left + right) <= MAX_RUNNING


@cold_kernel
def _overflow(game: Game, rules: Rules, frame: Frame) -> int:
    """A frame with no cause only asks, and must not end the run. Its answer is yes, so that using it does."""
    if frame.cause != 0:
        hit_cap(game, rules, Cap.CAPACITY, frame.cause)
    return int(frame.cause == 0)


@inline_kernel
def _tested(term: Term, value: int) -> int:
    return pick(term.tested, ((term.least <= value) & (value <= term.most)) ^ term.negated, value)


@inline_kernel
def operate(operator: int, left: int, right: int) -> int:
    """Division rounds down, and dividing by zero gives zero."""
    if operator == Operator.EQUAL:
        return int(left == right)
    if operator == Operator.UNEQUAL:
        return int(left != right)
    if operator == Operator.LESS:
        return int(left < right)
    if operator == Operator.GREATER:
        return int(left > right)
    if operator == Operator.AND:
        return int(left != 0 and right != 0)
    if operator == Operator.OR:
        return int(left != 0 or right != 0)
    if operator == Operator.MIN:
        return min(left, right)
    if operator == Operator.MAX:
        return max(left, right)
    if operator == Operator.DIVIDE:
        return left // right if right != 0 else 0
    if operator == Operator.REMAINDER:
        return left % right if right != 0 else 0
    return left + right if operator == Operator.ADD else left * right


@kernel
def _roll(game: Game, frame: Frame, bound: int) -> int:
    if frame.origin == Origin.MOVE:
        body = game.fight.bodies[frame.source]
        luck = body.luck
        body.luck = luck + 1 & 0xFFFF
        return scaled(first_word(u64(luck), bound), bound)
    # A frame that is not running only asks, and must not move the game's stream.
    return effect_roll(game, bound) if frame.end > 0 else bound // 2


@inline_kernel
def _operand(game: Game, rules: Rules, frame: Frame, term: Term) -> int:
    return _read(game, rules, frame, term) * term.scale + term.offset


@inline_kernel
def _read(game: Game, rules: Rules, frame: Frame, term: Term) -> int:
    read = term.read
    if read == Read.TURN:
        return game.fight.board.turn
    if read == Read.STACKS:
        return frame.stacks
    if read == Read.LAST_TURN:
        return game.fight.board.last_turn.of[term.index]
    if read == Read.PILE:
        return game.fight.piles[term.index].count
    if read == Read.THIS_TURN:
        return game.fight.board.this_turn.of[term.index]
    if read == Read.SAVED:
        return frame.saved[term.index]
    if read == Read.ENERGY:
        return game.fight.board.energy
    if read == Read.GOLD:
        return game.run.progress.gold
    if read == Read.DECK:
        return game.run.progress.deck_size
    if read == Read.UPGRADABLE:
        return count_upgradable(game, rules)
    if read == Read.MUTABLE:
        return count_mutable(game, rules)
    if read == Read.COPIES:
        return copies_held(game, rules, term.index)
    if read == Read.BODIES:
        return count_bits(group(game, frame, term.who))
    if read == Read.FREE_SLOTS:
        return free_slots(game, rules)
    if read == Read.REALM:
        return game.run.progress.realm + 1
    if read == Read.FEAT:
        return game.run.progress.feats[term.index]
    if read == Read.HINT:
        return game.scratch.hints[term.index]
    if read == Read.EVENT_AMOUNT:
        return frame.event_amount
    if read == Read.EVENT_FROM_CARD:
        return int(frame.event_origin in CARD_ORIGINS)
    if read in CARD_READS:
        card = frame.own_card if term.who == Who.SELF else frame.card
        if read == Read.CARD_IS_OWN:
            return int(card != NONE and card == frame.own_card)
        return 0 if card == NONE else _read_card(rules, card_at(game, card), term)
    if read == Read.EVENT_SUBJECT:
        return frame.event_subject
    if read == Read.EVENT_DEBUFF:
        return int(rules.auras[frame.event_subject].is_debuff != (frame.event_amount < 0))
    if read == Read.FIGHT_TIER:
        return game.ledger.combat.tier
    if read == Read.COUNTED:
        return game.scratch.counts[term.index]
    if read == Read.CONSTANT:
        return 0
    return _read_body(game, rules, single(frame, term.who), term)


@inline_kernel
def _read_body(game: Game, rules: Rules, slot: int, term: Term) -> int:
    """The dead read 0, but to themselves they are as they died."""
    if not occupied(game) >> slot & 1 and term.who != Who.SELF:
        return 0
    body = game.fight.bodies[slot]
    if term.read == Read.STATUS:
        return body.stacks[term.index]
    if term.read == Read.HP:
        return body.hp
    if term.read == Read.MAX_HP:
        return body.max_hp
    if term.read == Read.BLOCK:
        return body.block
    if term.read == Read.AGE:
        return game.fight.board.turn - body.born + 1
    if term.read == Read.ATTACKING:
        return int(body.move != NONE and rules.moves[body.move].attacks)
    if term.read == Read.AURA:
        index = find_aura(game, slot, term.index)
        return 0 if index == NONE else game.fight.auras[index].stacks
    if term.read == Read.STREAK or term.read == Read.SINCE:
        return _remembered(body.history, term.index, term.read == Read.STREAK)
    unit = rules.units[body.unit]
    return int(slot != HERO and (unit.minion if term.read == Read.MINION else unit.tags & term.index != 0))


@kernel
def _remembered(history: int, symbol: int, is_streak: bool) -> int:
    """How many of the latest moves were this one or, if not `is_streak`, were not."""
    # All are compared at once, since a loop's length could not be predicted.
    differences, lower_bits = history ^ symbol * _EACH_MOVE, _MOVE_TOPS - _EACH_MOVE
    others = ((differences & lower_bits) + lower_bits | differences) & _MOVE_TOPS
    ends = pick(is_streak, others, others ^ _MOVE_TOPS) | 1 << SYMBOL_BITS * MOVES_REMEMBERED
    return quotient(lowest_bit(ends), SYMBOL_BITS)


@inline_kernel
def _read_card(rules: Rules, card: CardInstance, term: Term) -> int:
    if term.read == Read.CARD_TYPE:
        return rules.cards[card.definition].type
    if term.read == Read.CARD_COST:
        # A card that cannot be played has no cost, so it is not a 0-cost card.
        return NONE if card.keywords & Keyword.UNPLAYABLE else card.cost
    if term.read == Read.CARD_STATUS:
        return stacks_on_card(card, term.index)
    if term.read == Read.CARD_TAG:
        return rules.cards[card.definition].tags >> term.index & 1
    if term.read == Read.CARD_RARITY:
        return rules.cards[card.definition].rarity
    return int(card.keywords & term.index != 0)
