"""Writing a file so that it appears whole or not at all."""

import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from echospire_sim.errors import InputError
from echospire_sim.files.object_storage import S3Path

TEMPORARY = ".partial"
# About ten seconds in all.
_RETRY_SECONDS = (0.01, 0.03, 0.1, 0.3, *[0.5] * 19)


def retry_while_open(change: Callable[[], object]) -> None:
    """Windows, and a folder that it shares, refuse to replace or delete a file while any program is reading it."""
    for pause in _RETRY_SECONDS:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    try:
        change()
    except PermissionError as error:
        error.strerror = f"{error.strerror}. Close any program that has it open"
        raise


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
        retry_while_open(lambda: temporary.replace(file))
    finally:
        temporary.unlink(missing_ok=True)


def remove_file(file: Path | S3Path) -> None:
    if isinstance(file, S3Path):
        file.unlink()
    else:
        retry_while_open(file.unlink)


@contextmanager
def output_file(file: Path | S3Path) -> Iterator[Callable[[str], None]]:
    """Gives a function that writes text to a file that a user named. A bad place is refused before the work."""

    def write(text: str) -> None:
        with _as_input_error(file):
            write_whole(file, text.encode())

    with _as_input_error(file):
        file.parent.mkdir(parents=True, exist_ok=True)
    yield write


@contextmanager
def _as_input_error(file: Path | S3Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}.") from None
