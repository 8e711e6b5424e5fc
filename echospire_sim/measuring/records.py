"""What is noted while an entry is measured."""

from typing import Annotated

from echospire_sim.core.limits import MAX_CARDS, MAX_ENTRIES, MAX_SYMBOLS, STATUS_SLOTS
from echospire_sim.core.runtime.records import I32, I64, Array, Record, record
from echospire_sim.core.tables import Summary
from echospire_sim.core.vocabulary import Counter, Gain

GAINS = len(Gain)
# What the typical boards differ in. The board after them is bare.
BOARDS = 4
BARE = BOARDS


@record
class Roles(Record):
    """The pack's status for each gain that is a status's role, or NONE, and what those statuses come to."""

    statuses: Annotated[Array[I32], GAINS]
    exposure_percent: I32
    weakness_percent: I32
    # The HP that a stack of debt costs if Energy cannot pay it.
    debt_harm: I32
    # The status that keeps a body from being stunned.
    immunity: I32


@record
class Tally(Record):
    """Gains in tenths, as the hero sees them."""

    of: Annotated[Array[I64], GAINS]
    hits: I64
    # Of the statuses that have no role: those that help the hero, less those that do not.
    stacks: I64


@record
class SampleBoard(Record):
    turn: I32
    hp: I32
    energy: I32
    enemy_max_hp: I32
    # Of each status that is only a count.
    stacks: I32
    counters: Annotated[Array[I32], len(Counter)]
    # How much there is of what each gain leaves behind.
    levels: Annotated[Array[I32], GAINS]


@record
class Bench(Record):
    """The boards, and working space."""

    boards: Annotated[Array[SampleBoard], BOARDS + 1]
    # The level to which a probe raises each gain, or 0 if none does.
    probes: Annotated[Array[I32], GAINS]
    roles: Roles
    # The statuses that have slots, by how often the pack names them.
    most_named: Annotated[Array[I32], STATUS_SLOTS]
    # Which card or option a pick takes.
    choice: I32
    # The symbol of the entry, and the cards in the hand that the log has accounted for.
    subject: I32
    hand: I32
    seen: Tally
    bare: Tally
    now: Tally
    each_turn: Tally
    # Over the first turns and the rest, with the entry and with none.
    early: Tally
    late: Tally
    usual_early: Tally
    usual_late: Tally


@record
class Summaries(Record):
    """By row of the content's tables."""

    cards_used: I32
    abilities_used: I32
    options_used: I32
    auras_used: I32
    cards: Annotated[Array[Summary], 2 * MAX_CARDS]
    abilities: Annotated[Array[Summary], MAX_ENTRIES]
    options: Annotated[Array[Summary], MAX_ENTRIES]
    auras: Annotated[Array[Summary], MAX_SYMBOLS]
