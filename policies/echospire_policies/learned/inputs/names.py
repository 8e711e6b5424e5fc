"""The inputs that belong to no id, and how any input is written down.

A name here is a key in the files of weights. One that is added starts from zero, and one that is renamed is forgotten.
"""

from collections.abc import Iterable
from itertools import product

from echospire_policies.learned.records import Inputs, Learned, Level, Measure, Measures
from echospire_sim.core.jit import bits, highest_bit, inline_kernel, kernel, nonzero_items
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.vocabulary import Act, Decision, NodeKind, Splice, Verb, Zone

KNOTS = 9
PAIR_ROWS = 509
MAX_REALMS_LEFT = 3
MAX_LAYERS_LEFT = 11
_SHARE_BITS = 16

_LABELS: list[str] = []


def _rows(labels: int | Iterable[object] = 1) -> int:
    """The first of a block of rows, one for each label."""
    first = len(_LABELS)
    _LABELS.extend(map(str, range(labels) if isinstance(labels, int) else labels))
    return first


def _pairs(*parts: Iterable[object]) -> list[str]:
    return [".".join(map(str, labels)) for labels in product(*parts)]


_BY_LEVEL = _pairs(Level.words(), range(KNOTS))


class Input(Code):
    # Not inputs: a row that stays zero, and the weights of the outputs.
    NOTHING = _rows()
    VALUE_OUTPUT = _rows()
    DEATH_OUTPUT = _rows()

    # Where the run stands.
    BIAS = _rows()
    PLACE = _rows(_pairs(range(MAX_REALMS_LEFT + 1), range(MAX_LAYERS_LEFT + 1)))
    NODES_LEFT = _rows(KNOTS)
    ENEMY_SCALE = _rows(("hp", "damage"))
    TIER = _rows(KNOTS)
    HEADING = _rows(NodeKind.words())
    BEYOND = _rows(NodeKind.words())
    REVEALED = _rows()
    OBJECTIVES_LEFT = _rows()

    # What the hero has.
    HP = _rows(KNOTS)
    HP_BY_LAYERS_LEFT = _rows(MAX_LAYERS_LEFT + 1)
    MAX_HP = _rows()
    GOLD = _rows(KNOTS)
    GOLD_BY_REALMS_LEFT = _rows(MAX_REALMS_LEFT + 1)
    CHARGE = _rows()
    CONSUMABLES = _rows()
    RELICS = _rows()
    DECK_SIZE = _rows(KNOTS)
    UPGRADES = _rows()
    SPLICES = _rows(Splice.words())
    DECK_TOTAL = _rows(Measure.words())
    DECK_MEAN = _rows(("damage", "area_damage", "block", "cost", "draw"))
    RELIC_TOTAL = _rows(Measure.words())
    CONSUMABLE_TOTAL = _rows(Measure.words())

    # The board.
    BLOCK = _rows()
    ENERGY = _rows(6)
    TURN = _rows(KNOTS)
    TURNS_LEFT = _rows(KNOTS)
    PLAYS = _rows()
    DRAW_PILE = _rows()
    UNBLOCKED = _rows(KNOTS)
    HP_AFTER_HITS = _rows(KNOTS)
    WOULD_DIE = _rows()
    VIP_THREAT = _rows()
    VIP_WOULD_DIE = _rows()
    ALLIES = _rows()
    ENEMIES = _rows()
    ENEMY_HP = _rows(KNOTS)
    ENEMY_BLOCK = _rows()
    HAND_DAMAGE = _rows()
    HAND_BLOCK = _rows()
    HAND_COST = _rows()
    HAND_WINS = _rows()

    # An action in a fight.
    KIND = _rows(Act.words())
    UNSPENT = _rows(4)
    COST = _rows(4)
    ENERGY_LEFT = _rows(5)
    DAMAGE = _rows()
    SHARE_OF_HP = _rows()
    NEEDED_BLOCK = _rows()
    SPARE_BLOCK = _rows()
    SAVES_HERO = _rows()
    LIVE_DRAW = _rows()
    DRAW = _rows()
    ENERGY_GAINED = _rows()
    KILLS = _rows()
    WINS = _rows()
    PREVENTS = _rows()
    TOWARD_KILL = _rows()
    TOWARD_WIN = _rows()
    TARGET_HP = _rows(KNOTS)
    TARGET_THREAT = _rows()
    TARGET_MINION = _rows()
    EFFECT = _rows(Measure.words())
    PICK_VERB = _rows(Verb.words())
    PICK_INTO = _rows(Zone.words())
    KEPT = _rows(Measure.words())
    LOST = _rows(Measure.words())
    AFFORDABLE = _rows(("lost", "kept"))
    PICKED_BLOCK = _rows(("lost", "kept"))

    # What the chance of winning is judged from.
    LEVEL = _rows(Level.words())
    DECISION = _rows(Decision.words())
    LEVEL_NODES_LEFT = _rows(_BY_LEVEL)
    RUN_VALUE = _rows(_BY_LEVEL)
    VALUE_IF_WON = _rows(_BY_LEVEL)
    FIGHT_VALUE = _rows(_BY_LEVEL)
    SURVIVAL = _rows(_BY_LEVEL)
    # Not inputs: the first weight of each is added to the chance net's log-odds for `expert`, near its knot.
    EXPERT_SHIFT = _rows(KNOTS)

    # Two new cards or relics that are both held, by a hash of their ids.
    PAIR = _rows(PAIR_ROWS)


def _names() -> list[str]:
    ends = [*list(Input)[1:], len(_LABELS)]
    return [f"{block.word}.{label}" for block, end in zip(Input, ends, strict=True) for label in _LABELS[block:end]]


# By row.
INPUT_NAMES = _names()
# Those that describe a position. The rest are about an action, or are made of the nets' own answers.
POSITION_INPUTS = [
    *INPUT_NAMES[Input.BIAS : Input.KIND],
    *(name for block in ("decision.", "pick_verb.", "pick_into.") for name in INPUT_NAMES if name.startswith(block)),
]


@inline_kernel
def put(inputs: Inputs, row: int, value: float) -> None:
    """An input of 0 is written and then not counted, which costs less than a branch."""
    inputs.rows[inputs.count] = row
    inputs.values[inputs.count] = value
    inputs.count += value != 0


@inline_kernel
def put_flag(inputs: Inputs, row: int, holds: bool) -> None:
    inputs.rows[inputs.count] = row
    inputs.values[inputs.count] = 1.0
    inputs.count += holds


@inline_kernel
def put_amount(inputs: Inputs, row: int, amount: int, unit: float) -> None:
    """Capped, so that extreme content cannot drown the other inputs."""
    inputs.rows[inputs.count] = row
    inputs.values[inputs.count] = min(amount * unit, 4.0)
    inputs.count += amount > 0


@inline_kernel
def put_curve(inputs: Inputs, first: int, amount: int, shift: int) -> None:
    """Share an amount between its two nearest knots. These lie at 0, at `1 << shift`, and at each double of that."""
    amount = max(0, min(amount, (1 << KNOTS - 2 + shift) - 1))
    knot = highest_bit(2 * (amount >> shift) + 1)
    # The knots' distance is a power of two, so a shift divides by it.
    share = amount << _SHARE_BITS - max(knot - 1, 0) - shift & (1 << _SHARE_BITS) - 1
    put_amount(inputs, first + knot, (1 << _SHARE_BITS) - share, 1 / (1 << _SHARE_BITS))
    put_amount(inputs, first + knot + 1, share, 1 / (1 << _SHARE_BITS))


@kernel
def put_knots(inputs: Inputs, first: int, position: float) -> None:
    """The same for knots that lie at 0, 1, 2 and so on."""
    position = max(0.0, min(position, KNOTS - 1.0))
    knot = min(int(position), KNOTS - 2)
    put(inputs, first + knot, knot + 1 - position)
    put(inputs, first + knot + 1, position - knot)


@inline_kernel
def row_for(learned: Learned, role: int, symbol: int) -> int:
    return learned.roles[symbol].of[role]


@kernel
def put_measures(inputs: Inputs, first: int, measures: Measures, weight: float) -> None:
    for measure in bits(nonzero_items(measures.of)):
        inputs.rows[inputs.count] = first + measure
        inputs.values[inputs.count] = measures.of[measure] * weight
        inputs.count += 1
