"""The forms that a finding can have, and what counts as each."""

from typing import NamedTuple

from echospire_sim.studies.hunt.piece_sets import MAX_PIECES
from echospire_sim.studies.hunt.records import HuntGoal


class HuntKind(NamedTuple):
    id: str
    goal: HuntGoal
    # Its part of the budget, in percent.
    share: int
    # The repeats, out of `hill_climb.REPEATS`, that must reach the goal.
    needed: int
    meaning: str
    # The deck may be cut to the smallest legal one. Otherwise it keeps every starter card.
    thins: bool = False
    # The pieces are in the opening hand.
    stacks_draw: bool = False
    # `heuristic` plays, and not the build's own ranks.
    by_policy: bool = False
    # Each fight is against any of the encounters, so a finding does not rest on one's weakness.
    any_encounter: bool = False
    # A particular encounter is one of the pieces.
    names_encounter: bool = False
    # The fights in which to find a way to play given pieces, before they are taken not to work.
    attempts: int = 300
    # This many sets with a piece in common are one finding, since one change to that piece ends them all.
    group_size: int = 3
    most_size: int = 3
    most_copies: int = 2

    @property
    def kind(self) -> str:
        return self.goal.word


LOOP = HuntKind(
    "endless",
    HuntGoal.LOOP,
    share=80,
    needed=16,
    meaning="an action reaches the cap on effects, or a turn the cap on plays, and would go on far past it",
    thins=True,
    names_encounter=True,
    attempts=1500,
    group_size=6,
    most_size=3 * MAX_PIECES,
    most_copies=3,
)
# Found by the search for loops.
LONG_TURN = LOOP._replace(
    id="long_turn", share=0, group_size=2, meaning="a turn reaches the cap on plays, but would end by itself"
)
STALEMATE = HuntKind(
    "stalemate",
    HuntGoal.STALL,
    share=6,
    needed=32,
    meaning="heuristic tries to win with the whole starter deck, and the fight reaches the cap on turns",
    by_policy=True,
    names_encounter=True,
)
FORTRESS = HuntKind(
    "fortress",
    HuntGoal.STALL,
    share=4,
    needed=48,
    meaning="with the whole starter deck, the hero outlasts bosses that cannot die, up to the cap on turns",
    any_encounter=True,
)
KILL = HuntKind(
    "first_turn_kill",
    HuntGoal.FIRST_TURN_KILL,
    share=10,
    needed=16,
    meaning="with the pieces in the opening hand, the run's first boss dies on turn 1",
    stacks_draw=True,
)
FORMS = (LOOP, LONG_TURN, STALEMATE, FORTRESS, KILL)
