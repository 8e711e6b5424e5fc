"""Writing a file, or several, so that all appears or nothing does."""

import errno
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path

from echospire_sim.errors import InputError, os_errors_as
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


def _as_input_error(file: Path | S3Path) -> AbstractContextManager[None]:
    return os_errors_as(f"{file}: cannot be written")


def save_all(contents: dict[Path, bytes]) -> None:
    """Each file is drafted beside its place, and none is replaced until all are drafted."""
    # Resolved, so that a link stays a link.
    targets = {file.resolve(): data for file, data in contents.items()}
    drafts = {file: file.with_name(f".{file.name}.{os.getpid()}.tmp") for file in targets}
    replaced: dict[Path, bytes | None] = {}
    try:
        for file, data in targets.items():
            _draft(file, drafts[file], data)
        for file, draft in drafts.items():
            original = file.read_bytes() if file.exists() else None
            retry_while_open(partial(draft.replace, file))
            replaced[file] = original
    except OSError as error:
        _restore(replaced)
        raise InputError(f"{file}: cannot be written: {error.strerror}. No file was changed.") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _draft(file: Path, draft: Path, data: bytes) -> None:
    draft.write_bytes(data)
    if file.exists():
        # Replacing would get around the mark that version control puts on a file that is not checked out.
        if not os.access(file, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        shutil.copymode(file, draft)


def _restore(originals: dict[Path, bytes | None]) -> None:
    for file, original in originals.items():
        if original is None:
            file.unlink()
        else:
            file.write_bytes(original)
