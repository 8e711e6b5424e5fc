"""The nets, and the working space in which a learned player uses them."""

from enum import auto
from typing import Annotated

from echospire_sim.core.limits import MAX_ACTIONS, MAX_BODIES, MAX_CARDS, MAX_ENTRIES, MAX_SYMBOLS
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.runtime.floats import Floats
from echospire_sim.core.runtime.records import F32, F64, I16, I32, U16, U64, Array, Flag, Record, record
from echospire_sim.core.state import Game

HIDDEN = 32
MAX_INPUTS = 1 << 16
# More than one decision can need, with every capacity of the game full.
DECISION_ROOM = 1 << 14
INPUT_ROOM = 8 * DECISION_ROOM
CHOICE_ROOM = 8 * MAX_ACTIONS
MEASURES = 24
MAX_CANDIDATES = 4
MAX_LINE = 12
MAX_PAIRED = 16

Hidden = Annotated[Floats, HIDDEN]


class InputRole(Code):
    """The ways in which an id can stand in a game. An id has a row of weights for each that suits its kind."""

    # A card in the deck; the same once upgraded, and once spliced; and in the hand.
    DECK = auto()
    UPGRADED = auto()
    SPLICED = auto()
    HAND = auto()
    # What an action plays or chooses, and what asked for that choice.
    ACTION = auto()
    UPGRADED_ACTION = auto()
    CAUSE = auto()
    # A card that a pick would favour, or give up.
    KEPT = auto()
    LOST = auto()
    # A status, relic, consumable or body on each side, and its stacks or HP.
    HERO = auto()
    HERO_AMOUNT = auto()
    ALLY = auto()
    ALLY_AMOUNT = auto()
    ENEMY = auto()
    ENEMY_AMOUNT = auto()
    MOVE = auto()
    TARGET = auto()
    # The encounter that comes next, and the one that is known to end the realm.
    NODE = auto()
    BOSS = auto()
    # A card or relic that is held, if it was new to a recent training. Only such an id has weights here.
    PAIRED = auto()
    # These three have no symbols, and go by their rows in the content.
    FACTION = auto()
    DIFFICULTY = auto()
    QUEST = auto()


class Level(Code):
    NOVICE = auto()
    REGULAR = auto()
    EXPERT = auto()


class Measure(Code):
    """What an entry was seen to do on a sample board."""

    DAMAGE = auto()
    AREA_DAMAGE = auto()
    BLOCK = auto()
    COST = auto()
    DRAW = auto()
    ENERGY = auto()
    HITS = auto()
    HEALING = auto()
    HP_COST = auto()
    # On the hero, less its debuffs; and on an enemy, less its buffs.
    BUFFS = auto()
    DEBUFFS = auto()
    ALLIES = auto()
    # In the next round, and if each trigger that it listens for fires once.
    LATER_DAMAGE = auto()
    LATER_BLOCK = auto()
    LATER_DRAW = auto()
    LATER_ENERGY = auto()
    # What the most helpful status adds.
    MORE_DAMAGE = auto()
    MORE_BLOCK = auto()
    GOLD = auto()
    MAX_HP = auto()
    ATTACK = auto()
    ONE_USE = auto()
    RETAIN = auto()
    UNPLAYABLE = auto()


@record
class Measures(Record):
    of: Annotated[Array[I16], MEASURES]
    # A mask of those that are not 0, and that a forecast leaves out.
    unforecast: I32


@record
class MeasuredPack(Record):
    """By row of the content's tables."""

    cards: Annotated[Array[Measures], 2 * MAX_CARDS]
    abilities: Annotated[Array[Measures], MAX_ENTRIES]
    auras: Annotated[Array[Measures], MAX_SYMBOLS]
    # By symbol: the statuses that are bad to have.
    debuffs: Annotated[Array[Flag], MAX_SYMBOLS]


@record
class Row(Record):
    of: Annotated[Array[F32], HIDDEN]


@record
class Net(Record):
    """One hidden layer, which is the sum of a row for each input. The first rows are the weights of its outputs."""

    rows: Annotated[Array[Row], MAX_INPUTS]


@record
class RoleRows(Record):
    of: Annotated[Array[U16], len(InputRole)]


@record
class Inputs(Record):
    """Sparse inputs, for one position or several in turn."""

    count: I32
    rows: Annotated[Array[U16], INPUT_ROOM]
    values: Annotated[Array[F32], INPUT_ROOM]


@record
class ScoredChoice(Record):
    """One action that is being weighed."""

    hidden: Row
    score: F64
    chance: F64
    code: I32
    first_input: I32
    end_input: I32
    # Its forecast, and the enemy that this is about.
    damage: I32
    area_damage: I32
    block: I32
    draw: I32
    energy: I32
    cost: I32
    enemy: I32
    pierces: Flag


@record
class Position(Record):
    """One decision in a fight. Its own inputs come before those of its choices."""

    # In the fight net.
    hidden: Row
    value: F64
    first_input: I32
    end_input: I32
    first_choice: I32
    end_choice: I32
    chosen: I32


@record
class SearchCandidate(Record):
    """An action that is being searched: its latest outcome, and the sum of them all."""

    code: I32
    # The actions that followed it on the first deal, for as long as the deal had played no part.
    line_length: I32
    line: Annotated[Array[I32], MAX_LINE]
    outcome: F64
    total: F64


@record
class Learned(Record):
    """The nets come first, so that their rows do not straddle cache lines."""

    action_net: Net
    fight_net: Net
    run_net: Net
    chance_net: Net
    # Each hidden unit is cut off below this.
    floor: Row
    # For two nets, the sum of the inputs that last a whole fight; for the third, of those that a choice starts from.
    action_base: Row
    fight_base: Row
    run_base: Row
    # The same with the pairs and the goods, which most choices leave as they are.
    settled_base: Row
    choices: Annotated[Array[ScoredChoice], CHOICE_ROOM]
    position: Position
    choice_count: I32
    # One more, to swap through.
    candidates: Annotated[Array[SearchCandidate], MAX_CANDIDATES + 1]
    steps: I32
    default_quest: I32
    realms_left: I32
    # Stands for all that the first two were summed from.
    fight_key: U64
    # What the intents threaten: from each body, and to the hero beyond their Block.
    threats: Annotated[Array[I32], MAX_BODIES]
    unblocked: I32
    # The HP and Block of the enemies that must die.
    to_win: I32
    # Over the playable cards: their damage, Block and cost, and the cost of those that hit and that block.
    hand_damage: I32
    hand_block: I32
    hand_cost: I32
    damage_cost: I32
    block_cost: I32
    # Has the run net judge a fight's hero as though they had just won it.
    fight_is_over: Flag
    deck_totals: Measures
    after_totals: Measures
    totals: Measures
    inputs: Inputs
    fight_inputs: Inputs
    run_inputs: Inputs
    chance_inputs: Inputs
    # Those of `Input.EXPERT_SHIFT` that the latest chance of winning was moved by.
    shift_knots: Inputs
    roles: Annotated[Array[RoleRows], MAX_SYMBOLS]
    has_pairs: Flag
    # By symbol: a hash of each id that has weights as `InputRole.PAIRED`, or else 0.
    pair_keys: Annotated[Array[I32], MAX_SYMBOLS]
    # The symbols of those that are held, and their copies.
    paired: Annotated[Array[I32], MAX_PAIRED]
    paired_copies: Annotated[Array[I32], MAX_PAIRED]
    measured: MeasuredPack
    # Copies: with all that is hidden dealt again, after an action, and after a pick that it leads to.
    dealt: Game
    after: Game
    picked: Game
