"""A policy's own state and weights, kept outside the game."""

from collections.abc import Callable
from enum import auto
from typing import Annotated

from echospire_sim.core.limits import MAX_CARDS
from echospire_sim.core.records import I16, I32, Array, Record, record
from echospire_sim.core.state import Game, Stream
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Code, Gain, NodeKind


class Knob(Code):
    """Weights that are not about one kind of gain. Worth is counted in tenths of a point of damage."""

    # How many turns a lasting effect is expected to pay for.
    LASTING_TURNS = auto()
    # What one Energy of a card's cost takes from its worth.
    ENERGY_COST = auto()
    # The least worth at which a card is drafted, and what each card already in the deck adds to that.
    DRAFT_BAR = auto()
    DRAFT_BAR_PER_CARD = auto()
    # What ten gold must buy.
    GOLD_BAR = auto()
    # How much more each HP matters as the hero nears death, in percent.
    FRAILTY = auto()
    # How much a node's appeal moves with each percent of HP missing: up for a Sanctuary, down for an elite.
    REST_PER_HURT = auto()
    DANGER_PER_HURT = auto()
    # A shop's appeal for each ten gold held.
    SHOP_PER_GOLD = auto()
    KILL = auto()
    SPARE_BLOCK = auto()
    BURNOUT = auto()


@record
class Mind(Record):
    stream: Stream
    # For each gain: its worth in a fight, and in the choices between fights.
    in_fight: Annotated[Array[I16], len(Gain)]
    between: Annotated[Array[I16], len(Gain)]
    nodes: Annotated[Array[I16], len(NodeKind)]
    knobs: Annotated[Array[I16], len(Knob)]
    # Each card's worth, remembered from when it is first needed. It depends on content and weights alone.
    card_worth: Annotated[Array[I32], 2 * MAX_CARDS]


Policy = Callable[[Game, Rules, Mind], int]
