"""Checks what the command line gave, and starts the game."""

import sys
from collections.abc import Sequence
from pathlib import Path

import httpx2
from platformdirs import user_data_path

from echospire_policies.registry import find_policy
from echospire_sim.client.app import PlayApp
from echospire_sim.client.flows.lobby import PlayOptions
from echospire_sim.client.flows.local_lobby import LocalLobby
from echospire_sim.client.flows.server_lobby import ServerLobby
from echospire_sim.client.storage.server_link import ServerLink
from echospire_sim.errors import InputError, JobError, os_errors_as, quoted
from echospire_sim.files.locations import server_root
from echospire_sim.game.seeds import parse_seed, seed_code
from echospire_sim.ruleset.content import load_content

_TIMEOUT = httpx2.Timeout(15, connect=3)


def play_options(seed: str | None, policy: str | None) -> PlayOptions:
    return PlayOptions(
        None if seed is None else seed_code(parse_seed(seed, "--seed")), find_policy(policy) if policy else None
    )


def data_folder(written: Path | None) -> Path:
    folder = written or user_data_path("echospire") / "play"
    with os_errors_as(f"--data: {folder} cannot be made"):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def local_game(
    data: Path,
    options: PlayOptions,
    source: str | None = None,
    patches: Sequence[Path] = (),
    changes: Sequence[str] = (),
    unlocks: Sequence[str] = (),
) -> PlayApp:
    content = load_content(source, patches, changes)
    held = [content.find("unlocks", unlock, "--unlock") for unlock in unlocks]
    if options.policy:
        options.policy.check(content)
    extras = ", ".join([*map(str, patches), *changes, *held])
    origin = (source or "the shipped game") + f", with {extras}" * bool(extras)
    return PlayApp(lambda screen: LocalLobby(screen, data, options._replace(unlocks=held), content, origin))


def server_game(
    data: Path, options: PlayOptions, server: str, transport: httpx2.AsyncBaseTransport | None = None
) -> PlayApp:
    try:
        url = httpx2.URL(server_root(server))
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or (url.port or 0) > 65535:
        raise InputError(f"--server: {quoted(server)} is not a server's URL. Write one like http://127.0.0.1:8000.")
    with os_errors_as(f"--data: {data} cannot be written"):
        link = ServerLink(httpx2.AsyncClient(base_url=url, timeout=_TIMEOUT, transport=transport), data)
    return PlayApp(lambda screen: ServerLobby(screen, link, options))


def run_in_terminal(app: PlayApp) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("play: needs a terminal, and its input or output is not one. `echospire run` prints a run.")
    app.run()
    if app.return_code:
        raise JobError("play: stopped on the error above. Every run is kept as it was after its last action.")
