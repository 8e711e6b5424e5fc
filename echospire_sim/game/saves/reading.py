"""Reads a save from a file, which may be the terminal game's."""

from echospire_sim.errors import os_errors_as
from echospire_sim.files.locations import Location, local_file
from echospire_sim.game.saves.format import MAX_SAVE_BYTES


def read_save(written: str | Location) -> bytes:
    file = local_file(written)
    with os_errors_as(f"{written}: cannot be read"), file.open("rb") as stream:
        first, rest = stream.readline(MAX_SAVE_BYTES + 1), stream.read(MAX_SAVE_BYTES + 1)
    has_label = b'"plan"' in first and b'"checksum"' not in first and bool(rest.strip())
    return rest if has_label else first + rest
