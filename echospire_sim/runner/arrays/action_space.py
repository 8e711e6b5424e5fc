"""A number for every action that any game could have. The numbers are the same in every pack."""

import operator
from typing import Any, NamedTuple

from echospire_sim.core import limits
from echospire_sim.core.actions import action
from echospire_sim.core.vocabulary import Ability, Act, Splice
from echospire_sim.errors import InputError, quoted

# The bodies that an action can aim at, by slot. One that needs no target names the hero.
TARGETS = {
    limits.HERO: "",
    **{limits.FIRST_ENEMY + place: f" at enemy {place}" for place in range(limits.MAX_ENEMIES)},
    **{limits.FIRST_CONSTRUCT + place: f" at construct {place}" for place in range(limits.MAX_CONSTRUCTS)},
}
_NO_TARGET = {0: ""}


class ActionBlock(NamedTuple):
    """The actions of one kind: all its places with the first target, then all with the next."""

    act: Act
    places: list[str]
    targets: dict[int, str]


def _counted(words: str, count: int) -> list[str]:
    return [f"{words} {place}" for place in range(count)]


_BLOCKS = [
    ActionBlock(Act.END_TURN, ["end the turn"], _NO_TARGET),
    ActionBlock(Act.DONE, ["take no more"], _NO_TARGET),
    ActionBlock(Act.PLAY, _counted("play card", limits.MAX_HAND), TARGETS),
    ActionBlock(Act.ABILITY, [f"use the {word}" for word in Ability.words()], TARGETS),
    ActionBlock(Act.USE, _counted("use consumable", limits.MAX_CONSUMABLES), TARGETS),
    ActionBlock(Act.TRAVEL, _counted("travel to lane", limits.MAX_LANES), _NO_TARGET),
    ActionBlock(Act.TAKE, _counted("take offer", limits.MAX_STOCK), _NO_TARGET),
    ActionBlock(Act.TAP, _counted("tap slot", limits.MAX_MINIGAME_SLOTS), _NO_TARGET),
    ActionBlock(Act.PICK, _counted("pick choice", limits.MAX_FIGHT_CARDS), _NO_TARGET),
    ActionBlock(Act.SELL, _counted("sell card", limits.MAX_DECK), _NO_TARGET),
    ActionBlock(Act.SPLICE, _counted("splice card", limits.MAX_DECK), {one: f" with {one.word}" for one in Splice}),
]
_NAMES = {
    int(action(block.act, index, target)): place + aim
    for block in _BLOCKS
    for target, aim in block.targets.items()
    for index, place in enumerate(block.places)
}

# By number: the core's code.
ACTION_CODES = list(_NAMES)
ACTIONS = len(ACTION_CODES)
ACTION_NUMBERS = {code: number for number, code in enumerate(ACTION_CODES)}
# The numbers of each kind.
ACTION_RANGES = {
    block.act.word: range(first, first + len(block.places) * len(block.targets))
    for block in _BLOCKS
    for first in [ACTION_NUMBERS[action(block.act, 0, 0)]]
}
DONE_ACTION = ACTION_RANGES["done"].start
# Those up to here can be taken in a fight's Action phase, and so can have a forecast.
FIGHT_ACTIONS = ACTION_RANGES["use"].stop


def is_action(number: Any) -> bool:
    try:
        return 0 <= operator.index(number) < ACTIONS
    except TypeError:
        return False


def action_name(number: int) -> str:
    """What a number means in any game, such as `play card 2 at enemy 0`."""
    if not is_action(number):
        raise InputError(f"{quoted(number)} is not an action. Write a whole number from 0 to {ACTIONS - 1}.")
    return _NAMES[ACTION_CODES[number]]
