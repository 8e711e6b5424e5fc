"""The `echospire` command. Each command parses, makes one call and prints, and imports what it needs itself."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

import echospire_sim
from echospire_sim.cli import content, devtools, edit, explore, hunt, measure, play, serve
from echospire_sim.errors import InputError, JobError

# By job, in the order that `--help` shows them.
COMMANDS: dict[str, list[Callable[..., None] | typer.Typer]] = {
    "Measure": [measure.sweep, measure.report, measure.query, measure.compare, measure.value, hunt.hunt],
    "Explore": [explore.builds, explore.synergies, explore.review, explore.seeds, explore.collect],
    "Edit": [edit.tune, edit.train, edit.examples, content.app, edit.golden],
    "Play": [play.play, play.run, play.fight, play.replay],
    "Serve": [serve.serve, serve.reset_password],
    "Maintainers' tools": [devtools.bench, devtools.prove, devtools.fit],
}

app = typer.Typer(
    help="Play EchoSpire under AI policies, and see how it is balanced.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for job, commands in COMMANDS.items():
    for command in commands:
        if isinstance(command, typer.Typer):
            app.add_typer(command, rich_help_panel=job)
        else:
            # The usual refusal of a further word would repeat it, and it may be a password.
            settings = {"allow_extra_args": command is serve.reset_password}
            app.command(rich_help_panel=job, context_settings=settings)(command)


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
    # Walking the libraries' objects for garbage, as they load and again at exit, would slow every short command.
    gc.set_threshold(50_000, 10, 100)
    atexit.register(gc.freeze)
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
