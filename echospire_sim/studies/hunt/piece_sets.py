"""Sets of pieces as compiled code holds them, and whether one holds another."""

from typing import Annotated

from echospire_sim.core.jit import copy_items, inline_kernel, kernel
from echospire_sim.core.limits import MAX_AURAS, MAX_DECK, NONE
from echospire_sim.core.runtime.records import I16, I32, U8, U16, Array, Flag, Record, record

MAX_PIECES = MAX_DECK + MAX_AURAS


@record
class PieceRecord(Record):
    """One card or relic."""

    symbol: U16
    # A card's definition before its upgrade, or a relic's aura.
    row: I16
    is_relic: Flag
    upgraded: Flag
    # Its splice plus 1, or 0.
    splice: U8
    # How many a hero can hold, and whether each takes the place of a starter card.
    most: U8
    is_starter: Flag
    # How early it is played; 0 for never.
    rank: U8
    matched: Flag


@record
class PieceSet(Record):
    count: I32
    parts: Annotated[Array[PieceRecord], MAX_PIECES]


@inline_kernel
def size_of(part: PieceRecord) -> int:
    """An upgrade and a splice each count as one more piece."""
    return 1 + int(part.upgraded) + int(part.splice != 0)


@inline_kernel
def is_same_item(one: PieceRecord, other: PieceRecord) -> bool:
    return one.symbol == other.symbol and one.is_relic == other.is_relic


@kernel
def copy_pieces(copy: PieceSet, pieces: PieceSet) -> None:
    copy.count = pieces.count
    copy_items(copy.parts, 0, pieces.parts, 0, pieces.count)


@kernel
def remove_part(pieces: PieceSet, position: int) -> None:
    pieces.count -= 1
    pieces.parts[position] = pieces.parts[pieces.count]


@kernel
def holds_pieces(held: PieceSet, wanted: PieceSet) -> bool:
    """Whether each wanted piece has one of its own in `held`, with at least its upgrade and splice. Marks those."""
    for position in range(held.count):
        held.parts[position].matched = False
    for number in range(wanted.count):
        position = _plainest_match(held, wanted.parts[number])
        if position == NONE:
            return False
        held.parts[position].matched = True
    return True


@inline_kernel
def _plainest_match(held: PieceSet, wanted: PieceRecord) -> int:
    found = NONE
    for position in range(held.count):
        part = held.parts[position]
        if not is_same_item(part, wanted) or part.matched or (wanted.upgraded and not part.upgraded):
            continue
        is_plainer = found == NONE or size_of(part) < size_of(held.parts[found])
        if is_plainer and (wanted.splice == 0 or wanted.splice == part.splice):
            found = position
    return found
