"""What the archives in `tests/stored` are both made and tested with."""

from contextlib import contextmanager
from unittest.mock import patch

from echospire_sim.studies.adapt import lessons
from echospire_sim.studies.train import checkpoints
from kits.interfaces.cli import echospire

TRAINING = {"runs": 200, "progress": False}


@contextmanager
def caching_in(folder):
    """For adapted weights and checkpoints. Compiled code stays in the usual cache."""
    with (
        patch.object(lessons, "cache_folder", lambda: folder),
        patch.object(checkpoints, "cache_folder", lambda: folder),
    ):
        yield


def import_renamed(exported, sheet, pack, name):
    sheet.write_bytes(exported.read_bytes().replace(b",Rift Strike,", f",{name},".encode()))
    return echospire("content", "import", sheet, "--content", pack)
