"""`content ...`."""

from typing import Annotated

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import print_json, print_text

app = typer.Typer(help="Check and look at content.", no_args_is_help=True)


@app.command()
def check(
    content: options.ContentSource = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Report every problem in a pack, or say that there is none."""
    from echospire_sim.ruleset.content import load_content

    loaded = load_content(content, patch or (), changes or ())
    counts = {kind: len(ids) for kind, ids in loaded.rows.items()}
    if as_json:
        print_json({"ok": True, "hash": loaded.hash, "pairs": len(loaded.pairs()), "counts": counts})
    else:
        listed = ", ".join(f"{count} {kind}" for kind, count in counts.items())
        print(f"No problems in content {loaded.hash}: {listed}; {len(loaded.pairs())} legal pairs.")


@app.command()
def show(
    what: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KIND or ID]...", help="Such as cards, or cards.CARD.", show_default=False),
    ] = None,
    content: options.ContentSource = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Print entries with their generated rules text: the whole pack, or part of it."""
    from echospire_sim.ruleset.content import load_content
    from echospire_sim.ruleset.listing import listing, narrowed

    described = narrowed(load_content(content, patch or (), changes or ()).described(), what or [])
    if as_json:
        print_json(described)
    else:
        print_text(listing(described))
