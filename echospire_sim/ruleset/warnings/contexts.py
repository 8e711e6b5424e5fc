"""When a list of effects runs, who runs it, and whom its effects then reach."""

from enum import Enum, Flag, auto
from functools import cached_property
from typing import NamedTuple

from echospire_sim.core.vocabulary import Trigger, Who


class Bodies(Flag):
    """Kinds of body."""

    NOBODY = 0
    HERO = auto()
    VIP = auto()
    CONSTRUCT = auto()
    ENEMY = auto()
    FRIENDS = HERO | VIP | CONSTRUCT
    ANY = FRIENDS | ENEMY


_NAMES = {Bodies.HERO: "the hero", Bodies.VIP: "a VIP", Bodies.CONSTRUCT: "a Construct", Bodies.ENEMY: "an enemy"}


def in_words(bodies: Bodies) -> str:
    return " or ".join(_NAMES[body] for body in bodies)


def opponents(actor: Bodies) -> Bodies:
    return Bodies.FRIENDS if actor == Bodies.ENEMY else Bodies.ENEMY


class Phase(Enum):
    OUTSIDE = auto()
    COMBAT_START = auto()
    TURN_START = auto()
    CONSTRUCTS = auto()
    ALLIES_ACT = auto()
    HAND_DRAWN = auto()
    ACTION = auto()
    # Up to the discarding of the hand, so the Constructs that fire in the Purge belong here.
    TURN_END = auto()
    ENEMIES = auto()
    ROUND_END = auto()
    # The VIP has died, so the fight is about to end.
    VIP_DEAD = auto()
    # Won or lost. The board is still there, but the statuses that last for a fight have gone.
    OVER = auto()

    @cached_property
    def time(self) -> int:
        return _TIMELINE.index(self)

    def is_before(self, other: "Phase") -> bool:
        return self.time < other.time

    def is_after(self, other: "Phase") -> bool:
        return self.time > other.time


# Each of these is in the order of time. The first runs from the setting of Energy until the last can be spent.
ENERGY_PHASES = (Phase.TURN_START, Phase.CONSTRUCTS, Phase.ALLIES_ACT, Phase.HAND_DRAWN, Phase.ACTION)
FIGHT_PHASES = (Phase.COMBAT_START, *ENERGY_PHASES, Phase.TURN_END, Phase.ENEMIES, Phase.ROUND_END)
ENDING_PHASES = (Phase.VIP_DEAD, Phase.OVER)
_TIMELINE = (Phase.OUTSIDE, *FIGHT_PHASES, *ENDING_PHASES)

# The triggers that the course of a run sets off. Each other answers to something that a body does.
TRIGGER_PHASES = {
    Trigger.SHOP_ENTERED: Phase.OUTSIDE,
    Trigger.SANCTUARY_ENTERED: Phase.OUTSIDE,
    Trigger.NODE_ENTERED: Phase.OUTSIDE,
    Trigger.REWARD_OFFERED: Phase.OUTSIDE,
    Trigger.CARD_OFFERED: Phase.OUTSIDE,
    Trigger.CARD_SOLD: Phase.OUTSIDE,
    Trigger.SERVICE_TAKEN: Phase.OUTSIDE,
    Trigger.COMBAT_START: Phase.COMBAT_START,
    Trigger.TURN_START: Phase.TURN_START,
    Trigger.ALLIES_ACT: Phase.ALLIES_ACT,
    Trigger.HAND_DRAWN: Phase.HAND_DRAWN,
    Trigger.TURN_END: Phase.TURN_END,
    Trigger.ROUND_END: Phase.ROUND_END,
    Trigger.COMBAT_WON: Phase.OVER,
}


class EffectContext(NamedTuple):
    actor: Bodies
    phase: Phase
    # What `target` may be.
    target: Bodies = Bodies.NOBODY


class AuraHolder(NamedTuple):
    """A body with triggers or modifiers."""

    body: Bodies
    # It has them for all that follows this phase. With COMBAT_START that is whole turns, but not a fight's opening.
    since: Phase


def names_actor(who: Who, actor: Bodies) -> bool:
    return who == Who.SELF or (who, actor) in ((Who.HERO, Bodies.HERO), (Who.VIP, Bodies.VIP))


def reach(who: Who, context: EffectContext) -> Bodies:
    """The kinds of body that `who` may name, if they are there."""
    actor = context.actor
    if who == Who.TARGET:
        return context.target
    if who == Who.SELF:
        return actor
    if who == Who.HERO:
        return Bodies.HERO
    if who == Who.VIP:
        # What an enemy means for a VIP who is not there falls on the hero.
        return Bodies.VIP | Bodies.HERO if actor == Bodies.ENEMY else Bodies.VIP
    if who == Who.CONSTRUCTS:
        return Bodies.CONSTRUCT
    if who in (Who.ALL_ENEMIES, Who.RANDOM_ENEMY):
        return opponents(actor)
    return Bodies.ENEMY if actor == Bodies.ENEMY else Bodies.FRIENDS & ~(actor & ~Bodies.CONSTRUCT)
