"""The working space of a turn's plan."""

from enum import auto
from typing import Annotated

from echospire_sim.core.limits import MAX_ENEMIES
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.runtime.records import I32, U8, Array, Flag, Record, record
from echospire_sim.core.runtime.simd import WIDTH

MAX_CANDIDATES = 24
MAX_COMBINATIONS = 96


class Total(Code):
    """What a play brings to a turn. Each adds up over a set of plays."""

    # A mask of candidates.
    MEMBERS = auto()
    # Energy spent less Energy gained, and the part of that which debt cannot pay.
    COST = auto()
    FIRM_COST = auto()
    DAMAGE = auto()
    AREA_DAMAGE = auto()
    # Percent added to the turn's damage.
    BOOST = auto()
    BLOCK = auto()
    # Damage that enemies will no longer deal.
    PREVENTED = auto()
    TAUNTS = auto()
    DRAWS = auto()
    COOLING = auto()
    HP_COST = auto()
    # Worth that counts only if the fight goes on, and worth that counts either way.
    WORTH = auto()
    SURE_WORTH = auto()


@record
class PlayTotals(Record):
    of: Annotated[Array[I32], 16]


@record
class Candidate(Record):
    effort: PlayTotals
    code: I32
    # Among the plays chosen, the most urgent goes first.
    urgency: I32
    # The bit of an identical card before it, which is to be chosen first; or 0.
    twin: I32
    overdraws: Flag


@record
class EnemySummary(Record):
    health: I32
    block: I32
    threat: I32
    vip_threat: I32
    priority: I32
    # Per point of damage dealt to it, and for killing it.
    damage_worth: I32
    bounty: I32
    slot: U8
    minion: Flag


@record
class BoardSummary(Record):
    foe_count: I32
    # The enemy that intends the most damage.
    fiercest: I32
    fiercest_threat: I32
    sturdiest: I32
    threat: I32
    vip_threat: I32
    first_hit: I32
    # In tenths.
    turns_left: I32
    hp_worth: I32
    victory: I32
    kept_block: I32
    # The debt that can be carried with no harm, and that an ability stands ready to clear.
    income: I32
    debt: I32
    relief: I32
    # In the order in which they should die.
    foes: Annotated[Array[EnemySummary], MAX_ENEMIES]


@record
class TurnPlan(Record):
    scene: BoardSummary
    candidate_count: I32
    candidates: Annotated[Array[Candidate], MAX_CANDIDATES]
    # One more candidate can double those kept, and they are read several at a time.
    combinations: Annotated[Array[PlayTotals], 2 * MAX_COMBINATIONS + WIDTH]
