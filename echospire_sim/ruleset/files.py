"""Writing a file so that it appears whole or not at all."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from echospire_sim.ruleset.errors import InputError

TEMPORARY = ".partial"


def write_whole(file: Path, data: bytes) -> None:
    temporary = file.with_name(f".{uuid.uuid4().hex}{TEMPORARY}")
    try:
        temporary.write_bytes(data)
        temporary.replace(file)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def output_file(file: Path) -> Iterator[Callable[[str], None]]:
    """Gives a function that writes text to a file that a user named. A bad place is refused before the work."""

    def write(text: str) -> None:
        with _blaming(file):
            write_whole(file, text.encode())

    with _blaming(file):
        file.parent.mkdir(parents=True, exist_ok=True)
    yield write


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}.") from None
