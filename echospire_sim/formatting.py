"""Numbers as words."""

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

Row = dict[str, Any]

# A verdict has a shape, so that it needs no colour.
MARKS = {"above": "▲", "below": "▼", "inside": "✓", "undecided": "?"}
MEANINGS = {
    "above": "above the target",
    "below": "below it",
    "inside": "inside it",
    "undecided": "undecided: needs more runs",
}
# A figure is first cut to these decimals, so that noise in its last bits cannot decide a half.
KEPT_DECIMALS = 6
NOT_PLAYED = "No run of this setting has finished."

_OPTIONS = {"classes": "--class", "factions": "--faction", "difficulties": "--difficulty", "quest": "--quest"}
_OPTIONS |= {"tiers": "--tier", "unlocks": "--unlock"}
_CAPITALS = ("hp", "xp", "vip")
_MOST_LISTED = 10


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def spaced(variant: str) -> str:
    """A grid point's name, with places to break a line."""
    return ", ".join(part.strip() for part in variant.split(","))


def rounded(value: float, digits: int = 1, scale: int = 1) -> Decimal:
    """Halves go away from zero, as in a spreadsheet. `rounded` in page/tables.js must agree."""
    return (Decimal(f"{value:.{KEPT_DECIMALS}f}") * scale).quantize(Decimal(10) ** -digits, ROUND_HALF_UP)


def percent(share: float, unit: str = "%") -> str:
    """What happened at all is never written as zero."""
    shown = rounded(share, scale=100)
    return f"<0.1{unit}" if not shown and round(share, KEPT_DECIMALS) > 0 else f"{shown:z}{unit}"


def rate(row: Row, column: str = "win_rate") -> str:
    return f"{percent(row[column])} ({percent(row['low'])} to {percent(row['high'])})"


def signed(change: float, digits: int = 1) -> str:
    """A change in a rate, in points. One that rounds to zero is never negative."""
    return f"{rounded(change, digits, 100):+z}"


def change(estimate: float, low: float, high: float, unit: str = " points", digits: int = 1) -> str:
    return f"{signed(estimate, digits)}{unit} ({signed(low, digits)} to {signed(high, digits)})"


def points(row: Row, column: str = "effect", unit: str = " points") -> str:
    return change(row[column], row["low"], row["high"], unit)


def band(target: tuple[float, float]) -> str:
    return f"{100 * target[0]:g}-{100 * target[1]:g}%"


def side(cell: Row, target: tuple[float, float]) -> str:
    """A cell's verdict, with `outside` told as `above` or `below`."""
    if not cell["runs"]:
        return "undecided"
    if cell["verdict"] != "outside":
        return str(cell["verdict"])
    return "above" if cell["win_rate"] > target[1] else "below"


def runs_met(comparison: Row) -> str:
    """How many runs a verdict rests on."""
    met, pairs, edits = comparison["met"], comparison["pairs"], len(comparison["edits"])
    if not edits:
        return "The two sides have the same content."
    if not met:
        return f"No run of {pairs:,} met {'the edit' if edits == 1 else f'any of the {edits:,} edits'}."
    which = "the edit" if edits == 1 else f"at least one of the {edits:,} edits"
    return f"{counted(met, 'run')} met {which}, and {comparison['differed']:,} played differently."


def first_day(unadapted: Row) -> str:
    found = "no run met the edit" if unadapted["verdict"] == "untested" else f"it was {points(unadapted, 'difference')}"
    return f"That is after the players adapted. On the day of the patch {found}."


def player_name(row: Row) -> str:
    """For a row of `people()`."""
    return "People" if row["who"] == "human" else row["who"] + " (closest)" * row["closest"]


def given_up(row: Row) -> str:
    mean, low, high = (row[name] for name in ("mistakes", "mistakes_low", "mistakes_high"))
    if mean is None:
        return ""
    return str(rounded(mean, 2)) + ("" if low is None else f" ({rounded(low, 2)} to {rounded(high, 2)})")


def as_options(select: Row) -> str:
    return " ".join(f"{_OPTIONS[keyword]} {value}" for keyword, values in select.items() for value in values)


def edit_notes(
    edits: list[Row], spell: Callable[[Row], str] = as_options, name: Callable[[str], str] | None = None
) -> list[str]:
    """Names the edits that no run is known to have met. Those with the same remedy share a line.

    A page gives `spell` and `name`, to word a selection and a path as it does elsewhere, and is offered no command.
    """
    groups: dict[tuple[str, str], list[str]] = {}
    for edit in sorted(edits, key=lambda edit: (edit["met"] is None, not edit["select"])):
        if edit["met"] == 0:
            remedy = f" Select {spell(edit['select'])}" if edit["select"] else ""
            if name is None and edit["card_to_price"]:
                remedy = f" Or price it with: echospire value --card {edit['card_to_price']}"
            groups.setdefault(("No run met", edit["reason"] + remedy), []).append((name or str)(edit["path"]))
        elif edit["met"] is None:
            remedy = "Other edits changed the same runs, so compare such an edit by itself."
            groups.setdefault(("It is not known whether any run met", remedy), []).append((name or str)(edit["path"]))
    lines = [f"{opening} {listed(paths)}. {remedy}" for (opening, remedy), paths in groups.items()]
    unlisted = sum(map(len, [*groups.values()][_MOST_LISTED:]))
    return lines[:_MOST_LISTED] + [f"The field edits has {unlisted:,} more such edits."] * bool(unlisted)


def listed(names: list[str], most: int = _MOST_LISTED) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def humanize(name: str) -> str:
    return " ".join(word.upper() if word.lower() in _CAPITALS else word for word in name.capitalize().split("_"))
