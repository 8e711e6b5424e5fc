"""The files of a pack's `players/` folder. They are only carried here: the policies read what is in them."""

import hashlib
from codecs import BOM_UTF8
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from echospire_sim.errors import InputError, os_errors_as, typed_id
from echospire_sim.ruleset.schema.fields import ID_PATTERN

PLAYERS_FOLDER = "players"
# Twice what a pack at every limit needs.
MAX_PLAYER_BYTES = 64_000_000


class PlayerFile(NamedTuple):
    data: bytes
    # What a message calls it.
    source: str

    @property
    def hash(self) -> str:
        return _hash(self.data)


# By class.
Players = dict[str, PlayerFile]


@lru_cache(maxsize=32)
def _hash(data: bytes) -> str:
    """A checkout's line ends and an editor's layout do not count."""
    return hashlib.sha256(data.removeprefix(BOM_UTF8).translate(None, b" \t\r\n")).hexdigest()[:16]


@dataclass(frozen=True)
class PlayerSource:
    """Where some weights are. Most commands need none of their megabytes, so they are read at the first need."""

    read: Callable[..., Players]
    arguments: tuple[Hashable, ...] = ()

    @classmethod
    def of(cls, players: Players) -> "PlayerSource":
        return cls(dict, (tuple(players.items()),))

    @cached_property
    def files(self) -> Players:
        return RECEIVED[self] if self in RECEIVED else self.read(*self.arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what has been read, so that content stays small enough to go with each of a worker's tasks."""
        return PlayerSource, (self.read, self.arguments)


# On a worker of a cluster: the driver's weights, which stand in for files that this machine may not have.
RECEIVED: dict[PlayerSource, Players] = {}


def player_path(class_id: str) -> Path:
    return Path(PLAYERS_FOLDER, f"{class_id}.json")


class _Listed(NamedTuple):
    file: Path
    # As the user would write it.
    name: str
    stamp: tuple[int, ...]


def folder_players(pack: Path) -> PlayerSource | None:
    listed = tuple(_Listed(file.absolute(), str(file), _stamp(file)) for file in _json_files(pack))
    return PlayerSource(_read_listed, (listed,)) if listed else None


def _json_files(pack: Path) -> list[Path]:
    """Names may be in any case, as they may on Windows. Editors and archivers leave hidden files."""
    try:
        folders = [folder for folder in pack.iterdir() if folder.name.lower() == PLAYERS_FOLDER and folder.is_dir()]
        found = [file for folder in folders for file in folder.iterdir() if file.suffix.lower() == ".json"]
    except OSError as error:
        raise InputError(f"{error.filename}: cannot be read: {error.strerror}.") from None
    return sorted(file for file in found if not file.name.startswith((".", "~")))


def _stamp(file: Path) -> tuple[int, ...]:
    try:
        status = file.stat()
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns


def _read_listed(listed: Iterable[_Listed]) -> Players:
    found, problems = Players(), list[str]()
    for file, name, stamp in listed:
        class_id = typed_id(file.stem)
        try:
            if not ID_PATTERN.fullmatch(class_id):
                raise InputError(f"{name}: is not named for a class. Name it CLASS.json, or move it elsewhere.")
            if class_id in found:
                raise InputError(f"{name}: is for the same class as {found[class_id].source}. Remove one.")
            # Content from before a training must not play with the weights from after it.
            if _stamp(file) != stamp:
                raise InputError(f"{name}: has changed or gone since this pack was loaded. Load the pack again.")
            found[class_id] = read_player(file, name)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return found


def read_player(file: Path, name: str) -> PlayerFile:
    with os_errors_as(f"{name}: cannot be read"):
        if file.stat().st_size > MAX_PLAYER_BYTES:
            limit = MAX_PLAYER_BYTES // 10**6
            raise InputError(f"{name}: is over the limit of {limit} MB for a player's weights. Move it elsewhere.")
        return PlayerFile(file.read_bytes(), name)


def _read_shipped() -> Players:
    found = folder_players(Path(str(files("echospire_content"))))
    return found.files if found else {}


SHIPPED_PLAYERS = PlayerSource(_read_shipped)
