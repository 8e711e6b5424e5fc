"""Intents, and the actions of enemies and Constructs."""

from echospire_sim.core.effects.forecast_notes import is_forecast
from echospire_sim.core.effects.formulas import holds
from echospire_sim.core.effects.statuses import loses_action
from echospire_sim.core.effects.triggers import push_effects, scratch_frame
from echospire_sim.core.jit import bits, count_bits, inline_kernel, kernel, lowest_bit, rarely, signed, u64
from echospire_sim.core.ledger import log
from echospire_sim.core.limits import (
    CONSTRUCT_SLOTS,
    ENEMY_SLOTS,
    FIRST_ENEMY,
    FRIEND_SLOTS,
    HERO,
    MAX_BODIES,
    MOVES_REMEMBERED,
    NONE,
    SYMBOL_BITS,
    VIP,
)
from echospire_sim.core.lookups import nth_bit
from echospire_sim.core.rng import first_word, place_key, scaled
from echospire_sim.core.runtime.codes import CodeSet
from echospire_sim.core.runtime.records import U64
from echospire_sim.core.state import Frame, Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import EventKind, Origin, Purpose, Stage, Targeting

_OLDER_MOVES = (1 << SYMBOL_BITS * (MOVES_REMEMBERED - 1)) - 1
_AFTER_MOVES = CodeSet(Stage.ENEMIES, Stage.UPKEEP)
_BEFORE_INTENTS = CodeSet(Stage.TURN_START, Stage.REFILLED, Stage.OPENING_CONSTRUCTS, Stage.DRAW, Stage.INTENTS)


@kernel
def _turn_word(game: Game, purpose: int, slot: int) -> U64:
    """The one roll that an enemy has for a purpose this turn, whatever the player has done."""
    return first_word(place_key(game, purpose), game.fight.board.turn * MAX_BODIES + slot)


@inline_kernel
def lock_intents(game: Game, rules: Rules) -> None:
    for slot in bits(game.fight.board.alive & ENEMY_SLOTS):
        body = game.fight.bodies[slot]
        unit = rules.units[body.unit]
        word = _turn_word(game, Purpose.INTENT, slot) if unit.rolls else u64(0)
        body.luck = signed(word & u64(0xFFFF))
        if not rarely(body.keeps_move):
            body.move = _choose_move(game, rules, slot, word)
        body.keeps_move = False
        if rarely(body.move == NONE):
            continue
        move = rules.moves[body.move]
        alone = game.fight.board.alive & FRIEND_SLOTS == 1 << HERO
        body.target = HERO if alone else _choose_target(game, slot, move.targeting)


@kernel
def intend(game: Game, rules: Rules, slot: int, symbol: int) -> int:
    """Make this an enemy's next move: this turn's if it has yet to act, and otherwise next turn's."""
    board, body = game.fight.board, game.fight.bodies[slot]
    moves = rules.units[body.unit].moves
    for row in range(moves.first, moves.end if slot >= FIRST_ENEMY else 0):
        if rules.moves[row].symbol == symbol:
            has_acted = game.stage in _AFTER_MOVES and not board.waiting >> slot & 1
            body.move, body.keeps_move = row, has_acted or game.stage in _BEFORE_INTENTS
            body.target = _choose_target(game, slot, rules.moves[row].targeting)
            return 1
    return 0


@inline_kernel
def _choose_move(game: Game, rules: Rules, slot: int, word: U64) -> int:
    """The first move whose condition holds; a weighted one competes with the weighted ones after it."""
    unit = rules.units[game.fight.bodies[slot].unit]
    moves = unit.moves
    frame = scratch_frame(game, slot, HERO, Origin.MOVE, unit.symbol)
    row = moves.first
    while row < moves.end:
        move = rules.moves[row]
        if holds(game, rules, frame, move.condition):
            if move.cycle > 0:
                return row + (game.fight.board.turn - 1) % move.cycle
            return row if move.weight == 0 else _roll_move(game, rules, frame, row, moves.end, word)
        row += max(1, move.cycle)
    return NONE


@kernel
def _roll_move(game: Game, rules: Rules, frame: Frame, first: int, end: int, word: U64) -> int:
    """The first move's condition is known to hold. Asking again could roll it again."""
    allowed = 1
    total = rules.moves[first].weight
    for row in range(first + 1, end):
        if rules.moves[row].weight > 0 and holds(game, rules, frame, rules.moves[row].condition):
            allowed |= 1 << (row - first)
            total += rules.moves[row].weight
    ticket = scaled(word, total)
    chosen = first
    for offset in bits(allowed):
        chosen = first + offset if ticket >= 0 else chosen
        ticket -= rules.moves[first + offset].weight
    return chosen


@kernel
def _choose_target(game: Game, slot: int, targeting: int) -> int:
    fight = game.fight
    friends = fight.board.alive & FRIEND_SLOTS
    if targeting == Targeting.WEAKEST:
        weakest = HERO
        for other in bits(friends):
            if fight.bodies[other].hp < fight.bodies[weakest].hp:
                weakest = other
        return weakest
    if targeting == Targeting.VIP:
        friends &= 1 << VIP
    elif targeting == Targeting.CONSTRUCT:
        friends &= CONSTRUCT_SLOTS
    if friends == 0 or targeting == Targeting.HERO:
        return HERO
    return nth_bit(friends, scaled(_turn_word(game, Purpose.TARGETING, slot), count_bits(friends)))


@inline_kernel
def _next_actor(game: Game) -> int:
    board = game.fight.board
    slot = lowest_bit(board.waiting)
    board.waiting &= board.waiting - 1
    return slot


@inline_kernel
def next_enemy_acts(game: Game, rules: Rules) -> None:
    slot = _next_actor(game)
    body = game.fight.bodies[slot]
    if is_forecast(game):
        game.scratch.moved |= (body.move != NONE) << slot
    if body.move != NONE and not loses_action(game, rules, slot):
        move = rules.moves[body.move]
        body.history = (body.history & _OLDER_MOVES) << SYMBOL_BITS | move.symbol
        log(game, rules, EventKind.MOVE, slot, move.symbol, 0, 0, 0)
        push_effects(game, move.effects, slot, body.target, Origin.MOVE, rules.units[body.unit].symbol)


@kernel
def line_up_constructs(game: Game, rules: Rules, last: bool) -> None:
    """Set the Constructs of the opening or the closing phase waiting."""
    board = game.fight.board
    for slot in bits(board.alive & CONSTRUCT_SLOTS):
        board.waiting |= (rules.units[game.fight.bodies[slot].unit].fires_last == last) << slot


@kernel
def next_construct_fires(game: Game, rules: Rules) -> None:
    slot = _next_actor(game)
    body = game.fight.bodies[slot]
    if not loses_action(game, rules, slot):
        unit = rules.units[body.unit]
        push_effects(game, unit.effects, slot, HERO, Origin.CONSTRUCT, unit.symbol).tally = body.tally
