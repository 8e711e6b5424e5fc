"""Numbers as words."""

from typing import Any

Row = dict[str, Any]

# A verdict has a shape, so that it needs no colour.
MARKS = {"above": "▲", "below": "▼", "inside": "✓", "undecided": "?"}
NOT_PLAYED = "No run of this setting has finished."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def spaced(variant: str) -> str:
    """A grid point's name, with places to break a line."""
    return ", ".join(part.strip() for part in variant.split(","))


def rate(row: Row, column: str = "win_rate") -> str:
    return f"{row[column]:.1%} ({row['low']:.1%} to {row['high']:.1%})"


def signed(change: float, digits: int = 1) -> str:
    """A change in a rate, in points. One that rounds to zero is never negative."""
    return f"{100 * change:+z.{digits}f}"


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
