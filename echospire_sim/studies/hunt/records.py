"""What the compiled search is told, and what it keeps between calls."""

from enum import auto
from typing import Annotated

from echospire_sim.core.limits import MAX_CARDS, MAX_DECK, MAX_ENEMIES, MAX_ENTRIES, MAX_FIGHT_CARDS, MAX_SYMBOLS
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.runtime.records import I16, I32, I64, U8, U64, Array, Flag, Record, record
from echospire_sim.core.state import Game, Opponent, Stream
from echospire_sim.core.vocabulary import Ability
from echospire_sim.game.scenarios.schema import MAX_SCRIPT
from echospire_sim.studies.hunt.piece_sets import PieceRecord, PieceSet

TOP_RANK = 7
MAX_KNOWN = 256
# How many more places in the draw a card has if it could be part of a loop.
LOOP_CARD_WEIGHT = 5


class HuntGoal(Code):
    LOOP = auto()
    STALL = auto()
    FIRST_TURN_KILL = auto()


@record
class MatchupRecord(Record):
    """An encounter as it is written or, if that is NONE, enemies with the HP given."""

    encounter: I16
    count: I16
    opponents: Annotated[Array[Opponent], MAX_ENEMIES]


@record
class PlayStyle(Record):
    """A way to play: the highest-ranked thing first, give or take the noise."""

    # What a step in rank is worth. With 0, the card longest in the hand goes first.
    weight: U8
    noise: U8
    turns: I16
    # Starter cards kept beyond the smallest legal deck.
    spare: U8
    # Fix which starter cards are kept, how cards made in the fight are ranked, and how questions are answered.
    keeps: U64
    made_cards: U64
    answers: U64
    # Seeds its trial and the repeats. Taking out a relic that did nothing then changes none of them.
    luck: U64
    abilities: Annotated[Array[U8], len(Ability)]
    starters: Annotated[Array[U8], MAX_DECK]


@record
class Build(Record):
    """One candidate: pieces, a way to play them, and whom to fight."""

    matchup: I32
    style: PlayStyle
    pieces: PieceSet


@record
class KnownSet(Record):
    """Pieces that the search no longer tries together, in this matchup or, with NONE, in any."""

    matchup: I32
    pieces: PieceSet


@record
class GoalCriteria(Record):
    """What counts as a finding. `forms.py` says what each field means."""

    goal: U8
    thins: Flag
    stacks_draw: Flag
    by_policy: Flag
    any_encounter: Flag
    most_size: I32
    needed: I32
    most_copies: I32


@record
class HuntState(Record):
    criteria: GoalCriteria
    has_shops: Flag
    starter_count: I32
    card_count: I32
    relic_count: I32
    matchup_count: I32
    known_count: I32
    # The pieces stay as they are, and only the way to play them is searched. So may the matchup.
    frozen: Flag
    matchup_frozen: Flag
    # Every fight has the seed that `fight` uses, and luck changes only the deck's order and the choices' rolls.
    is_seed_fixed: Flag
    fixed_seed: U64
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
    matchup: I32
    decisions: I64
    stamp: I64
    script_length: I32
    script: Annotated[Array[I32], MAX_SCRIPT]
    # Each holds a stamp, so that nothing has to be cleared between fights or turns.
    ranks: Annotated[Array[I64], MAX_SYMBOLS + 1]
    played: Annotated[Array[I64], MAX_FIGHT_CARDS]
    order: Annotated[Array[I16], MAX_DECK]
    starters: Annotated[Array[I16], MAX_DECK]
    cards: Annotated[Array[PieceRecord], LOOP_CARD_WEIGHT * MAX_CARDS]
    relics: Annotated[Array[PieceRecord], MAX_ENTRIES]
    matchups: Annotated[Array[MatchupRecord], MAX_ENTRIES]
    known: Annotated[Array[KnownSet], MAX_KNOWN]
    game: Game
