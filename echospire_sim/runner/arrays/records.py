"""What the compiled steps read and write. Python sees the same memory as numpy arrays."""

from typing import Annotated

from echospire_policies.learned.inputs.names import Input
from echospire_policies.learned.records import DECISION_ROOM, MAX_INPUTS, Learned
from echospire_sim.core.limits import MAX_ACTIONS, MAX_BODIES, MAX_MINIGAME_SLOTS, MAX_SYMBOLS
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.runtime.records import F32, F64, I8, I16, I32, I64, U64, Array, Flag, Record, record
from echospire_sim.core.state import Game, Setup, Stream
from echospire_sim.core.vocabulary import Act, NodeKind
from echospire_sim.runner.arrays.action_space import ACTIONS, FIGHT_ACTIONS, TARGETS

MAX_GAMES = 16_384
# What a step does with a game: take its action, start its next run, or leave it as it is.
ACT, RESTART, WAIT = 0, 1, 2


class ScreenInput(Code):
    """What a player is shown, and the learned players do without or read action by action. Each starts a block.

    They borrow the rows of the pairs, which only weights can switch on.
    """

    ALLOWANCE = Input.PAIR
    PICKS_LEFT = ALLOWANCE + 1
    KNOWN_SLOT = PICKS_LEFT + 1
    WRONG_SLOT = KNOWN_SLOT + MAX_MINIGAME_SLOTS
    BEYOND_LANE = WRONG_SLOT + MAX_MINIGAME_SLOTS


@record
class TargetFigures(Record):
    subject: I32
    hp: I32
    block: I32
    threat: I32


@record
class ForecastFigures(Record):
    damage: I32
    area_damage: I32
    block: I32
    draw: I32
    energy: I32


@record
class Overwritten(Record):
    column: I32
    before: F32


@record
class Observation(Record):
    """One game's, less its `state`. An observation is mostly zeros, so only what was written is wiped for the next."""

    # Stands for the deck, relics and place, which the first `lasting` of `overwritten` are about. 0 between fights.
    fight_key: U64
    lasting: I32
    written: I32
    legal_count: I32
    targets: Annotated[Array[TargetFigures], len(TARGETS)]
    mask: Annotated[Array[I8], ACTIONS]
    overwritten: Annotated[Array[Overwritten], DECISION_ROOM]
    legal: Annotated[Array[I16], MAX_ACTIONS]
    subjects: Annotated[Array[I32], ACTIONS]
    costs: Annotated[Array[I32], ACTIONS]
    forecasts: Annotated[Array[ForecastFigures], FIGHT_ACTIONS]


@record
class Seat(Record):
    # The delegate's, which a policy serving many games cannot keep for itself.
    stream: Stream
    observation: Observation
    game: Game


@record
class Seats(Record):
    of: Annotated[Array[Seat], MAX_GAMES]


@record
class StateInput(Record):
    value: F32


@record
class States(Record):
    """Each game's `state`, one after the other."""

    of: Annotated[Array[StateInput], MAX_GAMES * MAX_INPUTS]


@record
class StepRow(Record):
    # The action is taken only if the command is ACT.
    command: I8
    action: I64
    next_seed: U64
    reward: F64
    terminated: Flag
    truncated: Flag
    decision: I64
    outcome: I64
    nodes_cleared: I64
    hp: I64


@record
class StepRows(Record):
    of: Annotated[Array[StepRow], MAX_GAMES]


@record
class Observer(Record):
    """One thread's. Its `learned` has no weights, and serves only to write inputs."""

    learned: Learned
    setup: Setup
    # A mask of kinds of decision.
    delegated: I32
    forecasts: Flag
    width: I32
    # Each input's column of `state`, or NONE.
    columns: Annotated[Array[I32], MAX_INPUTS]
    # The number of each symbol, and then of its upgrade; and of each kind of node.
    subjects: Annotated[Array[I32], 2 * (MAX_SYMBOLS + 1)]
    node_subjects: Annotated[Array[I32], len(NodeKind)]
    # The first number of the actions of each kind and target; the code of each number; and each body's row.
    first_actions: Annotated[Array[I16], len(Act) * MAX_BODIES]
    codes: Annotated[Array[I32], ACTIONS]
    target_rows: Annotated[Array[I16], MAX_BODIES]
