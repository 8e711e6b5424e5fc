"""Where people's runs come from: a server, or a folder of saves. No name or address is read from either."""

import asyncio
import hashlib
import json
import os
from array import array
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from echospire_sim.errors import InputError, JobError, quoted
from echospire_sim.files.locations import Location, server_root
from echospire_sim.game.saves.format import Playthrough, open_save
from echospire_sim.game.saves.reading import read_save
from echospire_sim.game.seeds import parse_seed
from echospire_sim.game.setup import RunSpec
from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.ruleset.loading.players import PlayerSource

USER, PASSWORD = "ECHOSPIRE_USER", "ECHOSPIRE_PASSWORD"
UNFINISHED = "not played to its end"
_PAGE = 200
_TIMEOUT_SECONDS = 60


class PlayedRun(NamedTuple):
    # The same wherever the run comes from.
    key: int
    # Tells its player from the source's others, and is never stored.
    person: str
    # The hash of its content.
    content: str
    spec: RunSpec
    seed: int
    codes: "array[int]"
    reached: dict[str, object]

    @property
    def identity(self) -> tuple[str, int]:
        """The stored key leaves out the content's hash, which a later release may change."""
        return self.content, self.key


@dataclass
class RunSource:
    runs: list[PlayedRun] = field(default_factory=list)
    contents: dict[str, Content] = field(default_factory=dict)
    # By the reason.
    skipped: Counter[str] = field(default_factory=Counter)
    # For each reason that a file was refused, the first such file.
    first_files: dict[str, str] = field(default_factory=dict)

    def add(self, person: str, content: Content, played: Playthrough) -> None:
        if played.reached.get("outcome") is None:
            self.skipped[UNFINISHED] += 1
            return
        spec, seed = played.spec(content), parse_seed(played.seed)
        digest = hashlib.sha256(json.dumps([spec, seed, played.actions]).encode()).digest()
        self.contents.setdefault(content.hash, content)
        key, codes = int.from_bytes(digest[:8], "little"), array("i", played.codes())
        self.runs.append(PlayedRun(key, person, content.hash, spec, seed, codes, {**played.reached}))


def from_saves(folder: Path, players: PlayerSource | None, out: Location) -> RunSource:
    """The saves in each folder are taken to be one person's. `out` may lie among them."""
    if not folder.is_dir():
        raise InputError(f"{folder}: is not a folder. Name a folder of saves, or a server's URL.")
    source = RunSource()
    for file in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        is_ours = isinstance(out, Path) and out.resolve() in file.resolve().parents
        if is_hidden or is_ours or file.suffix.lower() not in (".save", ".json") or not file.is_file():
            continue
        try:
            save = open_save(read_save(file), players)
            # Weights are read at the first need, and a save whose pack is not named has none.
            _ = save.content.own_players
            source.add(str(file.parent), save.content, save.played)
        except InputError as error:
            reason = error.problems[0].removeprefix("save: ").removeprefix(f"{file}: ").rstrip(".")
            source.skipped[reason] += 1
            source.first_files.setdefault(reason, str(file))
    if not source.runs and not source.skipped:
        raise InputError(f"{folder}: holds no saves, whose names end in .save or .json.")
    return source


def from_server(url: str, user: str | None, password: str | None) -> RunSource:
    user, password = user or os.environ.get(USER), password or os.environ.get(PASSWORD)
    if not user or not password:
        raise InputError(f"collect: a server needs an analyst's account. Give --user, or set {USER} and {PASSWORD}.")
    # A notebook has a loop running already.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, _download(server_root(url), user, password)).result()


async def _download(root: str, user: str, password: str) -> RunSource:
    import httpx2

    from echospire_sim.api.client.connection import Connection
    from echospire_sim.api.client.designer import DesignerApi
    from echospire_sim.api.errors import RefusedError, UnreachableError

    source, contents = RunSource(), dict[str, Content]()
    try:
        async with httpx2.AsyncClient(base_url=root, timeout=_TIMEOUT_SECONDS) as http:
            await (connection := Connection(http)).log_in(user, password)
            try:
                after = None
                while page := await DesignerApi(connection).ended_runs(after=after, limit=_PAGE):
                    for run in page:
                        if run.content not in contents:
                            contents[run.content] = load_content(f"{root}/api/v1/gamedata/snapshots/{run.content}")
                        source.add(run.player, contents[run.content], run.save)
                    after = page[-1].id
            finally:
                await connection.log_out()
    except httpx2.InvalidURL:
        raise InputError(f"{quoted(root)} is not a server's URL. Write one like http://127.0.0.1:8000.") from None
    except UnreachableError as error:
        raise JobError(str(error)) from None
    except RefusedError as error:
        raise InputError(f"{root}: {error}") from None
    return source
