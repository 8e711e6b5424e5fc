"""Writing a file so that it appears whole or not at all."""

import uuid
from pathlib import Path

TEMPORARY = ".partial"


def write_whole(file: Path, data: bytes) -> None:
    temporary = file.with_name(f".{uuid.uuid4().hex}{TEMPORARY}")
    try:
        temporary.write_bytes(data)
        temporary.replace(file)
    finally:
        temporary.unlink(missing_ok=True)
