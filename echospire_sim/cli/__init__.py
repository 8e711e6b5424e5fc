"""The `echospire` command. Each command parses, makes one call and prints, and imports what it needs itself."""

import io
import os
import sys
from typing import Annotated

import typer

import echospire_sim
from echospire_sim.cli import (
    bench,
    content,
    examples,
    games,
    golden,
    hunt,
    play,
    policies,
    proof,
    serve,
    studies,
    sweeps,
    tune,
)
from echospire_sim.errors import InputError, JobError

app = typer.Typer(
    help="Play EchoSpire under AI policies, and see how it is balanced.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(sweeps.app)
app.add_typer(studies.app)
app.add_typer(tune.app)
app.add_typer(hunt.app)
app.add_typer(proof.app)
app.add_typer(games.app)
app.add_typer(policies.app)
app.add_typer(golden.app, name="golden")
app.add_typer(content.app, name="content")
app.add_typer(examples.app)
app.add_typer(serve.app)
app.add_typer(play.app)
app.add_typer(bench.app)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"echospire {echospire_sim.__version__}")
        raise typer.Exit


@app.callback()
def _own_options(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")] = False,
) -> None:
    pass


def main() -> None:
    # Numerical libraries start a spinning thread for each core on import, and nothing here uses them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Names may be in any script, and a Windows pipe or an ASCII locale cannot encode them all.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except (InputError, JobError) as error:
        # A log that merges the two streams should end with the error.
        sys.stdout.flush()
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
