"""`play`."""

from pathlib import Path
from typing import Annotated

import typer

from echospire_sim.cli import options
from echospire_sim.cli.extras import require_extra
from echospire_sim.errors import InputError

app = typer.Typer()


@app.command()
def play(
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Play on this server, or from its cached content if it is down.")
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="SEED", help="For new runs. The default is random.")] = None,
    policy: Annotated[
        str | None, typer.Option(metavar="ID", help="Gives the hints on this machine. The default is heuristic.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For saves, logins and cached content.", show_default=False)
    ] = None,
    unlocks: options.Unlocks = None,
    content: options.ContentSource = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
) -> None:
    """Play the game yourself, in the terminal."""
    local = options.given(**{"--content": content, "--patch": patch, "--set": changes, "--unlock": unlocks})
    if server is not None and local:
        raise InputError(
            f"--server: cannot go with {' or '.join(local)}, since a server plays only what it has published. "
            "To change its content and play that on this machine, give its URL as --content."
        )
    require_extra("play", "play")
    from echospire_sim.client import launch

    chosen, folder = launch.play_options(seed, policy), launch.data_folder(data)
    if server is None:
        game = launch.local_game(folder, chosen, content, patch or (), changes or (), unlocks or ())
    else:
        game = launch.server_game(folder, chosen, server)
    launch.run_in_terminal(game)
