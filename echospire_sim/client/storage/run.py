"""A run as the screens see it, wherever it is played."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from pydantic import BaseModel

from echospire_sim.api.models.runs import Event, Hint, NamedAction
from echospire_sim.api.models.view import GameView
from echospire_sim.client.lookup import ContentLookup
from echospire_sim.game.game import Game


class RunPlan(BaseModel, frozen=True):
    """What a player chooses before a run."""

    quest: str
    class_id: str
    faction: str
    difficulty: str
    tier: int = 1
    deck: str | None = None
    seed: str | None = None


class RunMoment(NamedTuple):
    step: int
    view: GameView
    # Those of each pile that are upgraded.
    upgraded: dict[str, list[str]]
    actions: list[NamedAction]
    # What the last action did.
    events: list[Event]
    # The end screen, once the run has ended.
    summary: dict[str, Any] | None


class ClientRun(ABC):
    lookup: ContentLookup
    plan: RunPlan
    now: RunMoment
    # Every event so far, the last action's included.
    history: list[Event]
    # A word or two for where it is kept.
    location: str
    hint_costs_ranking = False
    # Something that has gone wrong, and has not stopped play.
    warning = ""

    @abstractmethod
    async def act(self, action: NamedAction) -> None:
        """If this raises, calling it again with the same action is safe."""

    @abstractmethod
    async def hint(self) -> Hint: ...

    @abstractmethod
    async def played(self) -> Game:
        """Once it has ended: the whole game, with the weights that are to judge it."""

    @abstractmethod
    async def conclude(self) -> str:
        """Once it has ended: hand it in if that is due, and say what became of it."""


def repeat_note(summary: dict[str, Any] | None) -> str:
    """A sentence to add, if a server's summary shows that it paid less than the run earned."""
    if not (paid := (summary or {}).get("already_paid")):
        return ""
    amounts = f"{paid['xp']} XP and {paid['currency']} currency"
    return f" It repeats an earlier run of yours on this seed, so {amounts} had been paid already."


def run_title(lookup: ContentLookup, plan: RunPlan) -> str:
    tier = f", tier {plan.tier}" * (plan.tier > 1)
    return f"{lookup.name(plan.quest, 'quests')}{tier}: {lookup.pair_name(plan.class_id, plan.faction)}"
