"""Writes several files, all or none."""

import errno
import os
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from echospire_sim.errors import InputError
from echospire_sim.files.writing import retry_while_open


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
