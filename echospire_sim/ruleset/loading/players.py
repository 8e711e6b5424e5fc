"""The files of a pack's `players/` folder. They are only carried here: the policies read what is in them."""

import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from echospire_sim.errors import InputError, typed_id
from echospire_sim.files.yaml_documents import read_bytes

PLAYERS_FOLDER = "players"


class PlayerFile(NamedTuple):
    data: bytes
    # What a message calls it.
    source: str

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:16]


# By class.
Players = dict[str, PlayerFile]


def player_path(class_id: str) -> Path:
    return Path(PLAYERS_FOLDER, f"{class_id}.json")


def read_players(pack: Path) -> Players:
    found: Players = {}
    for file in sorted(
        (pack / PLAYERS_FOLDER).glob(
            "[!.~]*.json",
        )
    ):
        if (other := found.get(class_id := typed_id(file.stem))) is not None:
            raise InputError(f"{file}: is for the same class as {other.source}. Remove one.")
        found[class_id] = PlayerFile(read_bytes(file), str(file))
    return found


@cache
def shipped_players() -> Players:
    return read_players(Path(str(files("echospire_content"))))
