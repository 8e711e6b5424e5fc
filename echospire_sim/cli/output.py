"""Printing. What users wrote is shown as text, never read as markup."""

import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.table import Table

from echospire_sim.terminal_text import plain as plain

if TYPE_CHECKING:
    import polars as pl

    from echospire_sim.analysis.stored_sweep import StoredSweep

MOST_ROWS = 200


def console() -> Console:
    # Off a terminal there is no edge to fit, and a cut figure would mislead.
    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 1000)


def print_text(text: str) -> None:
    print(plain(text))


def print_shortfall(results: "StoredSweep") -> None:
    """Goes beside each group of figures, so that none is copied without it."""
    if results.shortfall:
        console().print(results.shortfall, style="bold dark_orange")


def print_adapted(adapted: dict[str, Any] | None) -> None:
    if adapted:
        who = ", ".join(adapted["classes"])
        print_text(f"The players of {who} first adapted, over {adapted['runs']:,} runs in {adapted['seconds']:.1f} s.")


def print_json(document: Any) -> None:
    print(json.dumps(document, default=str, allow_nan=False))


def without_constant(frame: "pl.DataFrame", labels: tuple[str, ...]) -> "pl.DataFrame":
    """Drop the labels that tell no rows apart."""
    return frame.drop(name for name in labels if name in frame.columns and frame[name].n_unique() == 1)


def in_points(frame: "pl.DataFrame", rates: list[str], changes: list[str]) -> "pl.DataFrame":
    """Fractions as percentages, and changes in them as points."""
    import polars as pl

    # Rounded as `formatting.rounded` does, by way of millionths. Adding zero makes -0.0 into 0.0.
    tenths = ((pl.col(*rates, *changes) * 1e6).round() / 1000).round(mode="half_away_from_zero")
    return frame.with_columns((tenths / 10).round(1) + 0.0) if frame.height else frame


def print_side_by_side(headings: list[str], rows: list[tuple[str, str]]) -> None:
    table = Table(plain(headings[0]), "", plain(headings[1]), box=box.SIMPLE_HEAD, show_edge=False)
    for left, right in rows:
        table.add_row(plain(left), "" if left == right else "|", plain(right), style="dim" if left == right else None)
    console().print(table)


def print_rows(rows: Iterable[dict[str, str]]) -> None:
    """Rows of text, under their keys."""
    import polars as pl

    if listed := [*rows]:
        print_frame(pl.DataFrame(listed), len(listed))


def print_frame(frame: "pl.DataFrame", most: int = MOST_ROWS) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for name, kind in frame.schema.items():
        table.add_column(plain(name), justify="right" if kind.is_numeric() else "left", overflow="fold")
    for row in frame.head(most).iter_rows():
        table.add_row(
            *("" if value is None else f"{value:.6g}" if isinstance(value, float) else plain(value) for value in row)
        )
    console().print(table)
    if frame.height > most:
        print(f"The first {most} of {frame.height:,} rows. --json gives them all.")
