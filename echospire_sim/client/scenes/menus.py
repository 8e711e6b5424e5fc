"""The rows that the scenes of a run share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from echospire_sim.api.models.runs import NamedAction
from echospire_sim.api.models.view import SeenCard
from echospire_sim.client.lookup import ContentLookup
from echospire_sim.client.scene import Choice
from echospire_sim.client.text import BAD, COOL, FAINT, GOLD, GOOD, Part, Text, columns

_TYPE_COLOURS = {"attack": BAD, "skill": COOL, "power": GOOD, "scar": FAINT}


class Submenu(NamedTuple):
    """A choice that leads to more choices, such as a card's targets."""

    prompt: str
    choices: Sequence[Choice]
    # Its keys are the numbers of the bodies in the picture.
    aims_at: str | None = None


class MenuRow(NamedTuple):
    """A choice whose cells are not yet lined up with those of the others."""

    cells: Sequence[Part]
    value: object = None
    detail: Text = Text()
    key: str = ""
    refusal: str = ""


def lined_up(rows: Sequence[MenuRow], widest: int = 26) -> list[Choice]:
    labels = columns([row.cells for row in rows], widest)
    return [Choice(label, row.value, row.key, row.detail, row.refusal) for label, row in zip(labels, rows, strict=True)]


def card_cells(lookup: ContentLookup, card: SeenCard) -> tuple[Part, Part, Part]:
    """Its cost, its name and its text."""
    kind = lookup.pack.cards[card.id].type
    cost = "(-)" if kind == "scar" or "unplayable" in card.keywords else f"({lookup.cost(card)})"
    return (cost, GOLD), (lookup.card_name(card), _TYPE_COLOURS[kind]), lookup.card_text(card)


def matching(actions: Sequence[NamedAction], kind: str, index: int | None = None) -> list[NamedAction]:
    return [action for action in actions if (action.kind, action.index) == (kind, index)]


def only(actions: Sequence[NamedAction], kind: str, index: int | None = None) -> NamedAction | None:
    return next(iter(matching(actions, kind, index)), None)


def ways_to(action: NamedAction, choices: Sequence[Choice]) -> Iterator[list[Choice]]:
    """Each list of choices that, taken in order, takes the action."""
    for choice in choices:
        if isinstance(choice.value, Submenu):
            yield from ([choice, *rest] for rest in ways_to(action, choice.value.choices))
        elif choice.value == action:
            yield [choice]
