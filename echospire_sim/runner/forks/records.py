"""What `value` asks of the loop that forks runs, and the rows that it is given."""

from enum import auto
from typing import Annotated

from echospire_sim.core.limits import MAX_ACTIONS, MAX_SYMBOLS
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.runtime.records import I8, I32, I64, U8, U16, U64, Array, Flag, Record, record
from echospire_sim.core.state import Game, Stream
from echospire_sim.runner.forks.branches import Branch

MAX_FORK_ROWS = 1 << 17
RUNS_IN_A_CALL = 25


class Priced(Code):
    """The kinds of thing that have a worth. An item is a symbol, but for a kind of node, and 0 for gold and HP."""

    CARD = auto()
    RELIC = auto()
    CONSUMABLE = auto()
    UPGRADE = auto()
    REMOVE = auto()
    SALE = auto()
    PURCHASE = auto()
    SPLICE = auto()
    SERVICE = auto()
    OPTION = auto()
    NODE = auto()
    GOLD = auto()
    HP = auto()


@record
class ForkRow(Record):
    """An item against one alternative. An option or a node has a row for each of its rivals."""

    run: I32
    # The decisions that the run had taken.
    step: I32
    item: U16
    rival: U16
    kind: U8
    with_item: I8
    without: I8


@record
class Alternative(Record):
    code: I32
    item: I32
    won: Flag


@record
class Forks(Record):
    seed_key: U64
    # The indices of the runs to play.
    runs: Annotated[Array[I64], RUNS_IN_A_CALL]
    wanted: I64
    played: I64
    # Masks of `Priced`: all that is asked for, and that for each item.
    kinds: I32
    items: Annotated[Array[U16], MAX_SYMBOLS]
    gold: I32
    hp: I32
    # Compare being offered a card with being offered another in its place, instead of taking it with skipping.
    swaps: Flag
    # If not NONE, an option is set against this one alone, and only where a run first offers both.
    only_rival: I32
    # The depth of the last shop or Sanctuary that was forked, since each visit is forked once.
    visited: I32
    count: I32
    listed: I32
    alternatives: Annotated[Array[Alternative], MAX_ACTIONS]
    # The game before its latest step.
    before: Game
    # The policy's, while a fork has rolls of its own.
    stream: Stream
    branch: Branch
    rows: Annotated[Array[ForkRow], MAX_FORK_ROWS]
