"""`content ...`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import plain, print_json, print_text
from echospire_sim.errors import InputError
from echospire_sim.shell_commands import command_line

if TYPE_CHECKING:
    from echospire_sim.authoring.revision import RevisionResult

app = typer.Typer(name="content", help="Check, look at and edit content.", no_args_is_help=True)

Destination = Annotated[
    str | None, typer.Option("--content", metavar="DIR", help="The content folder to change.", show_default=False)
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Check and show the changes, but write nothing.")]
Kind = Annotated[
    str | None, typer.Option("--kind", metavar="KIND", help="Such as cards, enemies or relics.", show_default=False)
]
KindAndFile = Annotated[
    list[str] | None, typer.Argument(metavar="[KIND] [FILE]", help="Such as cards cards.csv.", show_default=False)
]


@app.command()
@options.shared(*options.CONTENT)
def check(as_json: options.Json = False, **shared: Any) -> None:
    """Report every problem in a pack, and warn of whatever loads but can do nothing."""
    from echospire_policies.pack_check import player_warnings, training_records
    from echospire_sim.formatting import counted
    from echospire_sim.ruleset.content import load_content
    from echospire_sim.ruleset.schema.entries import KINDS

    loaded = load_content(**shared)
    players, warnings = training_records(loaded), [*loaded.warnings, *player_warnings(loaded)]
    counts = {kind: len(ids) * (kind not in loaded.pack.left_out) for kind, ids in loaded.rows.items()}
    pairs = len(loaded.pairs())
    if as_json:
        listing = [{**warning._asdict(), "text": str(warning)} for warning in warnings]
        about = {"hash": loaded.hash, "pairs": pairs, "counts": counts}
        print_json({"ok": True, **about, "warnings": listing, "players": players})
        return
    for warning in warnings:
        print_text(f"warning: {warning}")
    verdict = f"{counted(len(warnings), 'warning')} and no errors" if warnings else "No problems"
    listed = ", ".join(
        f"{count} {KINDS[kind].singular if count == 1 else kind.replace('_', ' ')}"
        for kind, count in counts.items()
        if count
    )
    print(f"{verdict} in content {loaded.hash}: {listed}; {counted(pairs, 'legal pair')}.")


@app.command()
@options.shared(*options.CONTENT)
def show(
    what: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KIND or ID]...", help="Such as cards, or cards.CARD.", show_default=False),
    ] = None,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Print entries with their generated rules text: the whole pack, or part of it."""
    from echospire_sim.authoring.listing import listing, narrowed
    from echospire_sim.ruleset.content import load_content

    described = narrowed(load_content(**shared).described(), what or [])
    if as_json:
        print_json(described)
    else:
        print_text(listing(described))


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.", show_default=False)],
    content: options.ContentSource = None,
    blank: Annotated[bool, typer.Option("--blank", help="Start a game of your own from a tiny one.")] = False,
    as_json: options.Json = False,
) -> None:
    """Copy a pack to edit, with schemas that let editors complete and check it."""
    from echospire_sim.authoring.new_pack import BLANK_PACK, init_pack
    from echospire_sim.game.scenarios.json_schemas import editor_schemas

    if blank and content is not None:
        raise InputError("--blank: copies no pack, so it cannot go with --content. Leave out one of them.")
    files = init_pack(folder, BLANK_PACK if blank else content, editor_schemas())
    if as_json:
        print_json({"out": str(folder), "files": files})
    else:
        check = command_line("echospire", "content", "check", "--content", folder)
        print_text(f"Wrote {len(files)} files. Edit them, then run: {check}")


@app.command()
def schema(
    kind: Annotated[str, typer.Argument(help="patch, scenario, rules, or a kind such as cards.")] = "patch",
    as_json: options.Json = False,
) -> None:
    """Print the JSON Schema of a patch, a scenario or one kind's file."""
    from echospire_sim.game.scenarios.json_schemas import editor_schema

    print(json.dumps(editor_schema(kind), indent=None if as_json else 2))


@app.command()
def diff(
    packs: options.Packs = None,
    content: options.ContentSource = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Show how two packs differ, or what --patch and --set change. Exits with 1 if there is a difference."""
    from echospire_sim.authoring.differences import compare_packs, describe

    found = compare_packs(packs or (), content, patch or (), changes or ())
    if as_json:
        print_json({"same": not found, "differences": [*map(asdict, found)]})
    else:
        print_text(describe(found))
    raise typer.Exit(1 if found else 0)


@app.command()
def export(
    words: KindAndFile = None,
    kind: Kind = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="The default is standard output.")
    ] = None,
    content: options.ContentSource = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file even if it holds notes or edits.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write one kind as CSV for a spreadsheet. The default is the kind in the file's name, or cards."""
    from echospire_sim.authoring.sheets.exporting import export_sheet, kind_and_file

    sheet = export_sheet(*kind_and_file(words or (), kind, out), content, patch or (), changes or (), force)
    if as_json:
        print_json({"kind": sheet.kind, "out": sheet.file, "columns": sheet.columns, "rows": sheet.rows})
    elif sheet.file:
        print_text(f"Wrote {len(sheet.rows)} {sheet.kind} to {sheet.file}.")
    elif sys.stdout.isatty():
        typer.echo(plain(sheet.as_csv()), nl=False)
    else:
        # As bytes, so that a redirected file is the same as a saved one, whatever the locale.
        typer.echo(sheet.as_bytes() if hasattr(sys.stdout, "buffer") else sheet.as_csv(), nl=False)


@app.command("import")
def import_(
    words: KindAndFile = None,
    kind: Kind = None,
    content: Destination = None,
    dry_run: DryRun = False,
    force: Annotated[bool, typer.Option("--force", help="Take every cell, even over a newer change.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write a CSV's changes into a content folder, keeping its comments and layout."""
    from echospire_sim.authoring.sheets.exporting import kind_and_file
    from echospire_sim.authoring.sheets.importing import import_sheet

    _print_outcome(import_sheet(*kind_and_file(words or (), kind, None), content, dry_run, force), as_json)


@app.command()
def apply(
    files: Annotated[list[Path] | None, typer.Argument(metavar="[PATCH]...", show_default=False)] = None,
    content: Destination = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
    dry_run: DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Write patches into a content folder, keeping its comments and layout."""
    from echospire_sim.authoring.revision import apply_patches

    _print_outcome(apply_patches(content, [*(files or ()), *(patch or ())], changes or (), dry_run), as_json)


def _print_outcome(outcome: "RevisionResult", as_json: bool) -> None:
    for note in outcome.notes:
        print(plain(note), file=sys.stderr)
    if as_json:
        print_json(asdict(outcome))
    else:
        print_text(str(outcome))
