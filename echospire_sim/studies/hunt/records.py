"""What the compiled search is told, and what it keeps between calls."""

from collections.abc import Callable
from enum import auto
from typing import Annotated

from echospire_sim.core.limits import MAX_CARDS, MAX_DECK, MAX_ENEMIES, MAX_ENTRIES, MAX_FIGHT_CARDS, MAX_SYMBOLS
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.runtime.records import I16, I32, I64, U8, U64, Array, Flag, Record, record
from echospire_sim.core.state import Game, Opponent, Stream
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Ability
from echospire_sim.game.scenarios.schema import MAX_SCRIPT
from echospire_sim.studies.hunt.kits import Kit, KitPiece

# The engine is passed in as it is already compiled, so that a first hunt compiles only the search.
Start = Callable[[Game, Rules, U64], None]
Step = Callable[[Game, Rules, int], bool]

TOP_RANK = 7
MAX_KNOWN = 256
# How many more places in the draw a card has if it could be part of a loop.
LIVELY_WEIGHT = 5


class HuntGoal(Code):
    LOOP = auto()
    STALL = auto()
    FIRST_TURN_KILL = auto()


@record
class Foes(Record):
    """An encounter as it is written or, if that is NONE, enemies with the HP given."""

    encounter: I16
    count: I16
    opponents: Annotated[Array[Opponent], MAX_ENEMIES]


@record
class Pilot(Record):
    """A way to play: the highest-ranked thing first, give or take the noise."""

    # What a step in rank is worth. With 0, the card longest in the hand goes first.
    weight: U8
    noise: U8
    turns: I16
    # Starter cards kept beyond the smallest legal deck.
    spare: U8
    # Fix which starter cards are kept, how cards made in the fight are ranked, and how questions are answered.
    keeps: U64
    strangers: U64
    answers: U64
    # Seeds its trial and the repeats. Taking out a relic that did nothing then changes none of them.
    luck: U64
    abilities: Annotated[Array[U8], len(Ability)]
    starters: Annotated[Array[U8], MAX_DECK]


@record
class Build(Record):
    """One candidate: pieces, a way to play them, and whom to fight."""

    foes: I32
    pilot: Pilot
    kit: Kit


@record
class Known(Record):
    """Pieces that the search keeps apart, against these foes or, with NONE, against any."""

    foes: I32
    kit: Kit


@record
class Terms(Record):
    """What counts as a finding. `quarries.py` says what each field means."""

    goal: U8
    thins: Flag
    stacks_draw: Flag
    by_policy: Flag
    roams: Flag
    most_size: I32
    needed: I32
    most_copies: I32


@record
class Hunt(Record):
    terms: Terms
    has_shops: Flag
    starter_count: I32
    card_count: I32
    relic_count: I32
    foes_count: I32
    known_count: I32
    # The pieces stay as they are, and only the way to play them is searched. So may the foes.
    frozen: Flag
    foes_frozen: Flag
    # Every fight has the seed that `fight` uses, and luck changes only the deck's order and the pilot's rolls.
    on_stage: Flag
    stage_seed: U64
    # A fight is given up once a turn of this many plays has ended, unless this is 0.
    long_turn: I32
    stream: Stream
    luck: Stream
    # Fights still to play in this search, and the climb under way.
    left: I64
    # Trials that were not played, since all that they held was known.
    skipped: I64
    best_score: I64
    stale: I32
    best: Build
    build: Build
    # The latest fight.
    foes: I32
    decisions: I64
    stamp: I64
    script_length: I32
    script: Annotated[Array[I32], MAX_SCRIPT]
    # Each holds a stamp, so that nothing has to be cleared between fights or turns.
    ranks: Annotated[Array[I64], MAX_SYMBOLS + 1]
    played: Annotated[Array[I64], MAX_FIGHT_CARDS]
    order: Annotated[Array[I16], MAX_DECK]
    starters: Annotated[Array[I16], MAX_DECK]
    cards: Annotated[Array[KitPiece], LIVELY_WEIGHT * MAX_CARDS]
    relics: Annotated[Array[KitPiece], MAX_ENTRIES]
    all_foes: Annotated[Array[Foes], MAX_ENTRIES]
    known: Annotated[Array[Known], MAX_KNOWN]
    game: Game
