"""Writing a file so that it appears whole or not at all."""

import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from echospire_sim.ruleset.errors import InputError
from echospire_sim.ruleset.object_storage import S3Path

TEMPORARY = ".partial"


def write_whole(file: Path | S3Path, data: bytes, durable: bool = False) -> None:
    """A `durable` file is whole even after a power cut."""
    if isinstance(file, S3Path):
        file.write_bytes(data)
        return
    temporary = file.with_name(f".{uuid.uuid4().hex}{TEMPORARY}")
    try:
        with temporary.open("wb") as stream:
            stream.write(data)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        temporary.replace(file)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def output_file(file: Path | S3Path) -> Iterator[Callable[[str], None]]:
    """Gives a function that writes text to a file that a user named. A bad place is refused before the work."""

    def write(text: str) -> None:
        with _blaming(file):
            write_whole(file, text.encode())

    with _blaming(file):
        file.parent.mkdir(parents=True, exist_ok=True)
    yield write


@contextmanager
def _blaming(file: Path | S3Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}.") from None
