"""`compare` and `value`."""

from typing import Annotated, Any

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import in_points, print_frame, print_json, print_text, without_constant
from echospire_sim.errors import InputError
from echospire_sim.shell_commands import command_line

app = typer.Typer()

_LABELS = ("policy", "difficulty", "quest", "spire_tier")
_LEAST_SAVING = 1.5


@app.command()
@options.with_selection
def compare(
    packs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[OLD] [NEW]", help="One pack is compared with the shipped game.", show_default=False),
    ] = None,
    out: options.Out = None,
    margin: Annotated[
        float | None, typer.Option(help="A difference known to be within this is equivalent. The default is 0.01.")
    ] = None,
    as_json: options.Json = False,
    **chosen: Any,
) -> None:
    """Play two packs, or the content with and without --set and --patch, on the same seeds, and show what changes."""
    from echospire_sim.report.json_results import comparison_document
    from echospire_sim.studies.compare import TWO_PACKS, compare

    if len(packs or []) > 2:
        raise InputError(TWO_PACKS)
    old, new = [None, None, *(packs or [])][-2:]
    found = compare(old, new, out=out, **options.given(margin=margin, **chosen))
    if as_json:
        print_json(comparison_document(found) | {"out": str(found.folder)})
        return
    print_frame(in_points(without_constant(found.cells, _LABELS), ["before", "after"], ["difference", "low", "high"]))
    print(f"\nOverall, {found.verdict}{' for the player' * (found.verdict != 'untested')}: {found.summary()}")
    for note in found.notes():
        print_text(note)
    if found.flipped:
        if found.saving and found.saving >= _LEAST_SAVING:
            print(
                f"Two sweeps on different seeds would need about {found.saving:.0f} times as many runs to be as sure."
            )
        flip = found.flips.row(0, named=True)
        folder = command_line(found.folder)
        print_text(f"See a flip: echospire replay {folder} {flip['before_run_id']} --beside {flip['run_id']}")


@app.command()
@options.with_selection
def value(
    cards: Annotated[list[str] | None, typer.Option("--card", metavar="ID", help="Repeatable.")] = None,
    relics: Annotated[list[str] | None, typer.Option("--relic", metavar="ID", help="Repeatable.")] = None,
    against: Annotated[str, typer.Option(help="skip, or swap: another card in its place in the offer.")] = "skip",
    as_json: options.Json = False,
    **chosen: Any,
) -> None:
    """Price cards and relics by forking runs at the offer. With no --card or --relic, all of them."""
    from echospire_sim.report.json_results import json_rows
    from echospire_sim.studies.value import value

    items = value(cards, relics, against=against, **options.given(**chosen))
    if as_json:
        print_json({"against": against, "items": json_rows(items)})
    else:
        print_frame(
            in_points(without_constant(items, _LABELS), ["with_item", "without"], ["effect", "low", "high"]),
            items.height,
        )
        print("\nEffects are in points of win rate, with 95% intervals.")
