"""`tune`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import in_points, print_frame, print_json, print_text, without_constant
from echospire_sim.shell_commands import command_line

app = typer.Typer()

_CELL = ("class", "faction", "policy", "difficulty", "quest", "spire_tier")
_VARY = "A number that may change, instead of those that the evidence picks. Repeatable."
_CLEAR = "Also clear overpowered, underpowered, unused, overtuned or stall flags. Repeatable."
_BUDGET = "The most runs that the search may play. The default is five times the confirmation."


@app.command()
@options.with_selection
def tune(
    out: Annotated[str, typer.Option(metavar="PATCH.yaml", help="Where the patch goes.", show_default=False)],
    vary: Annotated[list[str] | None, typer.Option(metavar="PATH[=LOW..HIGH]", help=_VARY)] = None,
    clear: Annotated[list[str] | None, typer.Option(metavar="KIND[:ID]", help=_CLEAR)] = None,
    band: Annotated[str | None, typer.Option(metavar="LOW-HIGH", help="In percent. The default is the pack's.")] = None,
    budget: Annotated[int | None, typer.Option(metavar="RUNS", help=_BUDGET)] = None,
    max_edits: Annotated[int | None, typer.Option(metavar="N", help="The default is 6.")] = None,
    as_json: options.Json = False,
    **chosen: Any,
) -> None:
    """Find the smallest patch that brings cells into band, and confirm it with --runs (10,000) on fresh seeds."""
    from echospire_sim.studies.tune.tuning import tune

    found = tune(out, **options.given(vary=vary, clear=clear, band=band, budget=budget, max_edits=max_edits, **chosen))
    if as_json:
        print_json(found.document() | {"out": out})
    else:
        cells = found.after.select(*_CELL, before=found.before["win_rate"], after="win_rate", low="low", high="high")
        shown = in_points(without_constant(cells, _CELL[2:]), ["before", "after", "low", "high"], [])
        print_frame(shown.with_columns(found.after["verdict"]))
        for edit in found.edits:
            others = "".join(f", and {path}: {value}" for path, value in edit.changes.items() if path != edit.path)
            print_text(f"\n{edit.path}: {edit.before} -> {edit.after}{others}\n  {edit.reason}\n  {edit.measured}")
        for flag in found.flags.iter_rows(named=True):
            print_text(f"\nStill {flag['kind']}: {flag['summary']}")
        print_text(f"\n{found.verdict}\nThe search took {found.search_runs:,} of {found.budget:,} runs.")
        if found.edits:
            steps = filter(None, [found.on_top_of, command_line(out)])
            pack = command_line(chosen["content"]) if chosen["content"] and Path(chosen["content"]).is_dir() else "DIR"
            commands = " && ".join(f"echospire content apply {step} --content {pack}" for step in steps)
            print_text(f"To keep the patch: {commands}")
    raise typer.Exit(0 if found.reached else 1)
