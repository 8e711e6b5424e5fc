"""The frozen pack's mini-games, their exact odds, and ways to win or lose one on purpose."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from kits.runs import Run, course

STASIS, CASCADE, VEINS = "stasis_field_calibration", "logic_cascade", "echo_shard_distillation"
SOULS, POWER = "soul_data_recovery", "power_re_route"


class Odds(NamedTuple):
    answers: int
    best: Fraction
    random: Fraction


ODDS = {
    STASIS: Odds(6, Fraction(1), Fraction(4651, 7776)),
    CASCADE: Odds(12, Fraction(1), Fraction(15, 16)),
    VEINS: Odds(6, Fraction(1, 2), Fraction(1, 2)),
    SOULS: Odds(10, Fraction(2, 5), Fraction(2, 5)),
    POWER: Odds(6, Fraction(1), Fraction(1)),
}


@cache
def rift(minigame):
    return course("anchor", "skirmish", "skirmish", "boss", minigame=minigame)


def begun(minigame, seed=1):
    return Run(rift(minigame), seed).travel()


def answer(game):
    """What is hidden: a sequence's slots in order, or a set's in the order of the board."""
    puzzle = game.record.run.progress.puzzle
    minigame = list(game.content.pack.minigames.values())[puzzle.minigame]
    if minigame.riddle == "set":
        return tuple(slot for number, slot in enumerate(minigame.slots) if puzzle.right >> number & 1)
    return tuple(minigame.slots[number] for number in puzzle.answer[: len(minigame.slots)])


def right_slots(run):
    """The open slots that would be right now."""
    right = [slot for slot in answer(run.game) if slot in run.subjects("tap")]
    return right if run.game.record.run.progress.puzzle.right else right[:1]


def wrong_slots(run):
    return [slot for slot in run.subjects("tap") if slot not in right_slots(run)]


def solve(run):
    while run.decision == "minigame":
        run.tap(right_slots(run)[0])
    return run


def fail(run):
    while run.decision == "minigame":
        run.tap(wrong_slots(run)[0])
    return run
