"""What a probe's trials played, and the lines that sum it up."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from echospire_sim.core.vocabulary import EventKind, Keyword
from echospire_sim.game.events import decode, transcript
from echospire_sim.ruleset.content import Content
from echospire_sim.studies.golden.trials import TRIAL_END

Rows = npt.NDArray[Any]

PHRASES_PER_LINE = 5
EXAMPLE_EVENTS = 10

# How each kind of event is summed: how many there were, and the totals of their numbers.
_TOTALS = {
    EventKind.TURN: "{count} turn{s} with {amount} Energy",
    EventKind.DRAW: "{count} draw{s}",
    EventKind.PLAY: "{count} play{s} for {amount} Energy",
    EventKind.ABILITY: "{count} use{s} of an ability",
    EventKind.USE: "{count} consumable{s} used",
    EventKind.MOVE: "{count} move{s}",
    EventKind.TRIGGER: "{count} trigger{s}",
    EventKind.HIT: "{count} hit{s} for {amount}",
    EventKind.HP_LOST: "{amount} HP lost",
    EventKind.HP_SET: "{amount} HP set",
    EventKind.HEAL: "{amount} HP healed",
    EventKind.MAX_HP: "{amount} max HP",
    EventKind.BLOCK: "{amount} Block",
    EventKind.STATUS: "{amount} stacks in {count} change{s}",
    EventKind.ENERGY: "{amount} Energy in {count} gain{s}",
    EventKind.CARD_MOVED: "{count} card{s} moved",
    EventKind.CARD_CREATED: "{count} card{s} made",
    EventKind.MUTATE: "{count} mutation{s}",
    EventKind.SPAWN: "{count} joined with {amount} HP",
    EventKind.DEATH: "{count} death{s}",
    EventKind.CAP: "{count} cap{s} met",
    EventKind.GOLD: "{amount} gold",
    EventKind.OFFER: "{count} offer{s} priced at {amount}",
    EventKind.CHOICE: "{count} option{s} chosen",
    EventKind.GAIN: "{count} item{s} gained",
    EventKind.UPGRADE: "{count} upgrade{s}",
    EventKind.REMOVE: "{count} card{s} removed",
    EventKind.SPLICE: "{count} splice{s}",
    EventKind.TAP: "{amount} of {count} tap{s} right",
    EventKind.DRIFT: "{count} drift{s}",
    EventKind.MINIGAME_END: "{amount} of {count} mini-game{s} won",
}
_CHOICES = (EventKind.PLAY, EventKind.ABILITY, EventKind.USE, EventKind.CHOICE)
# The first of each of these is shown, with what followed it.
EXAMPLES = {
    *_CHOICES,
    *(EventKind.MOVE, EventKind.TRIGGER, EventKind.STORY, EventKind.FIGHT, EventKind.MINIGAME, EventKind.MINIGAME_END),
}
_EXAMPLE_ENDS = {
    *_CHOICES,
    *(EventKind.MOVE, EventKind.END_TURN, EventKind.TURN, EventKind.INTENT, EventKind.TAP, EventKind.DECLINE),
    *(EventKind.NODE, EventKind.FIGHT_END, EventKind.RUN_END, TRIAL_END),
}


class Section(NamedTuple):
    """One part of a probe."""

    title: str
    lines: list[str]


def labelled(label: str, phrases: Sequence[str]) -> list[str]:
    """A fixed number to a line, so that a figure that grows moves no other."""
    starts = range(0, len(phrases), PHRASES_PER_LINE)
    return [f"{label}: {', '.join(phrases[start : start + PHRASES_PER_LINE])}" for start in starts]


def counted(names: Iterable[str]) -> list[str]:
    return [f"{name} {count}" for name, count in sorted(Counter(names).items())]


def totals(events: Rows) -> list[str]:
    kinds = events["kind"].astype(np.intp)
    counts = np.bincount(kinds, minlength=TRIAL_END).tolist()
    amounts = np.bincount(kinds, events["amount"], TRIAL_END).astype(np.int64).tolist()
    return [
        phrase.format(count=counts[kind], amount=amounts[kind], s="s" * (counts[kind] > 1))
        for kind, phrase in _TOTALS.items()
        if counts[kind]
    ]


@dataclass
class TrialSample:
    """Its arrays are views of a buffer, and hold only until the next trials are played."""

    content: Content
    trials: int
    decisions: int
    actions: int
    # Records of `rows.Event` and `trials.DealtLayer`.
    events: Rows
    layers: Rows

    def of(self, kind: EventKind) -> Rows:
        events: Rows = self.events[self.events["kind"] == kind]
        return events

    def trial_numbers(self) -> Rows:
        """Of each event."""
        numbers: Rows = np.cumsum(self.events["kind"] == TRIAL_END)
        return numbers

    def tally(self, symbols: Rows) -> dict[str, int]:
        """By id, since a symbol's number changes when an entry is added."""
        counts = np.bincount(symbols)
        return dict(sorted((self.content.symbols[at] or "none", int(counts[at])) for at in np.flatnonzero(counts)))

    def tallied(self, label: str, symbols: Rows) -> list[str]:
        return labelled(label, [f"{name} {count}" for name, count in self.tally(symbols).items()])

    def summed(self) -> list[str]:
        return labelled("in all", [f"{self.decisions} decisions among {self.actions} actions", *totals(self.events)])

    def report(self, symbols: Sequence[int], examples: Collection[EventKind] = EXAMPLES) -> list[str]:
        """For an entry with these symbols: the first time that it did each thing, all that it did, and the totals."""
        is_own = np.zeros(len(self.content.symbols), bool)
        is_own[list(symbols)] = True
        joins = is_own[self.events["unit"]] & (self.events["kind"] == EventKind.SPAWN)
        own = np.flatnonzero(is_own[self.events["subject"]] | joins)
        shown = [line for start in self._firsts(own, examples) for line in self._example(start)]
        events = self.events[own]
        moves = events["subject"][events["kind"] == EventKind.MOVE]
        return [*shown, *self.tallied("its moves", moves), *labelled("its own", totals(events)), *self.summed()]

    def _firsts(self, own: Rows, shown: Collection[EventKind]) -> list[int]:
        events = self.events[own]
        kinds = events["kind"]
        # A card is told from its upgrade, a trigger from the entry's others, and a mini-game won from one lost.
        variants = np.where(kinds == EventKind.PLAY, events["extra"] & Keyword.UPGRADED, 0)
        variants += np.where((kinds == EventKind.TRIGGER) | (kinds == EventKind.MINIGAME_END), events["amount"], 0)
        keys = (events["subject"].astype(np.int64) << 32) + (variants << 8) + kinds
        return sorted(at for at in own[np.unique(keys, return_index=True)[1]] if self.events["kind"][at] in shown)

    def _example(self, start: int) -> list[str]:
        following = self.events["kind"][start + 1 : start + EXAMPLE_EVENTS].tolist()
        end = start + 1 + next((at for at, kind in enumerate(following) if kind in _EXAMPLE_ENDS), len(following))
        # A transcript knows a target's name from the event at which it joined.
        joined = np.flatnonzero(self.events["kind"][:start] == EventKind.SPAWN)[-64:]
        latest = sorted(dict(zip(self.events["body"][joined].tolist(), joined.tolist(), strict=True)).values())
        events = decode(self.events[[*latest, *range(start, end)]].tobytes(), self.content)
        first, *rest = (line.strip() for line in transcript(events, {})[len(latest) :])
        return [first, *(f"  {line}" for line in rest)]
