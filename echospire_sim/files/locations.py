"""A file or a folder that a user names: on this machine, or in object storage."""

import hashlib
import json
import re
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from echospire_sim.errors import InputError, os_errors_as
from echospire_sim.files.object_storage import S3Path, made_once
from echospire_sim.files.writing import write_whole

Location = Path | S3Path

_MOST_SNAPSHOT_BYTES = 64_000_000
_PATIENCE_SECONDS = 30


def location(written: str | Location) -> Location:
    if isinstance(written, S3Path):
        return written
    # A URL that has been through `Path` is left with one slash.
    url = re.fullmatch(r"(s3(?=:/)|[a-z][a-z0-9]+(?=://)):/+(.*)", str(written), re.IGNORECASE | re.DOTALL)
    if url is None:
        return Path(written)
    if url[1].lower() != "s3":
        raise InputError(f"{url[1]}://...: this kind of URL is not supported. Write a path, or s3://BUCKET/FOLDER.")
    return S3Path.parse(url[2])


@made_once
def _downloads() -> TemporaryDirectory[str]:
    """Kept until the process ends, since a lazy frame may outlive whatever opened its files."""
    return TemporaryDirectory(prefix="echospire-")


def local_path(file: Location) -> Path:
    """Where a file is on this machine, once it has been downloaded."""
    if isinstance(file, Path):
        return file
    return Path(_downloads().name, hashlib.sha256(f"{file.endpoint} {file.parent}".encode()).hexdigest(), file.name)


def download(file: Location) -> Path:
    copy = local_path(file)
    if isinstance(file, S3Path):
        copy.parent.mkdir(exist_ok=True)
        write_whole(copy, file.read_bytes())
    return copy


def local_file(written: str | Location) -> Path:
    """A path on this machine for something that a user named."""
    with os_errors_as(f"{written}: cannot be read"):
        return download(location(written))


def server_root(written: str) -> str:
    """A server's URL may be written with or without the API's own path."""
    return re.sub("(/api/v1)?/*$", "", written.strip(), count=1)


def read_url(url: str, most_bytes: int, if_absent: bytes | None = None) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=_PATIENCE_SECONDS) as response:
            return bytes(response.read(most_bytes))
    except (OSError, ValueError, HTTPException) as error:
        if if_absent is not None and getattr(error, "code", None) == HTTPStatus.NOT_FOUND:
            return if_absent
        raise InputError(f"{url}: cannot be read: {getattr(error, 'reason', error)}.") from None


def published_snapshot(server: str) -> tuple[Path, str]:
    """Downloads the content that a server has published, and gives the URL that names it whatever is published later.

    The URL given is the server's own, or that of one snapshot.
    """
    url = server if "/gamedata/snapshot" in server else f"{server_root(server)}/api/v1/gamedata/snapshot"
    data = read_url(url, _MOST_SNAPSHOT_BYTES)
    try:
        reply = json.loads(data)
        snapshot, name = json.dumps(reply["content"]).encode(), quote(reply["hash"], safe="")
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{url}: did not give a snapshot of under 64 MB. Is it an EchoSpire server?") from None
    copy = Path(_downloads().name, f"{hashlib.sha256(snapshot).hexdigest()}.json")
    write_whole(copy, snapshot)
    return copy, f"{url.rpartition('/gamedata/snapshot')[0]}/gamedata/snapshots/{name}"
