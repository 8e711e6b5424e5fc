"""`S3Path`: as much of `Path` as a results folder needs, on S3-compatible storage, through `pyarrow.fs`.

universal-pathlib would replace little of this: it reads a folder named `r[1]` as a pattern when it deletes, which
leaves a lease behind, and its errors are not all `OSError`s with a reason.
"""

import os
import re
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeVar

from echospire_sim.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_REQUESTS = 16
# A sweep starts by reading, so a wrong endpoint fails in seconds. Its writes outlast about a minute's outage.
_READ_ATTEMPTS = 3
_WRITE_ATTEMPTS = 9


def in_parallel(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """For requests, whose time is nearly all waiting."""
    with ThreadPoolExecutor(_MOST_REQUESTS) as pool:
        return list(pool.map(function, items))


def made_once(make: Callable[..., Result]) -> Callable[..., Result]:
    """`cache` alone lets threads that arrive together each make their own, and then destroys all but one."""
    cached, lock = cache(make), threading.Lock()

    def made(*arguments: Hashable) -> Result:
        with lock:
            return cached(*arguments)

    return made


@made_once
def _file_system(endpoint: str | None, region: str | None, attempts: int) -> Any:
    from pyarrow import fs

    retries = fs.AwsStandardS3RetryStrategy(attempts)
    # A delayed open sends a small file in one request instead of three.
    return fs.S3FileSystem(endpoint_override=endpoint, region=region, retry_strategy=retries, allow_delayed_open=True)


@dataclass(frozen=True)
class S3Path:
    """It holds no keys: each machine that uses it finds its own, as any AWS client does."""

    # The bucket, then the path in it.
    key: str
    endpoint: str | None = field(repr=False)
    region: str | None = field(repr=False)

    @classmethod
    def parse(cls, key: str) -> "S3Path":
        parts = [part for part in key.split("/") if part]
        # The URL is not repeated, since the mistake may be a secret in it.
        if not parts or not re.fullmatch(r"[\w.-]+", parts[0]) or "?" in key or {".", ".."} & set(parts):
            raise InputError(
                "s3://...: write s3://BUCKET/FOLDER, with no keys, options or '..' in it. Set the rest in "
                "AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION and AWS_ENDPOINT_URL."
            )
        endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")
        return cls("/".join(parts), endpoint, os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION"))

    def __str__(self) -> str:
        return f"s3://{self.key}"

    def __truediv__(self, name: str) -> "S3Path":
        return replace(self, key=f"{self.key}/{name}")

    @property
    def name(self) -> str:
        return self.key.rpartition("/")[2]

    @property
    def parent(self) -> "S3Path":
        return replace(self, key=self.key.rpartition("/")[0])

    @contextmanager
    def _storage(self, writing: bool = False) -> Iterator[Any]:
        """Errors get the file name and the reason that those of a `Path` have."""
        try:
            yield _file_system(self.endpoint, self.region, _WRITE_ATTEMPTS if writing else _READ_ATTEMPTS)
        except FileNotFoundError as error:
            raise FileNotFoundError(error.errno, "No such object", str(self)) from None
        except OSError as error:
            raise OSError(error.errno, str(error).rpartition("AWS Error ")[2].rstrip("."), str(self)) from None

    def mkdir(self, parents: bool = False, exist_ok: bool = False) -> None:
        """A folder is only the start of its objects' names, so there is nothing to make."""

    def read_bytes(self) -> bytes:
        with self._storage() as storage, storage.open_input_file(self.key) as stream:
            return bytes(stream.read())

    def write_bytes(self, data: bytes) -> None:
        """An object appears whole or not at all."""
        # Off the main thread, where Ctrl-C could close the stream before the data and so store an empty object.
        in_parallel(self._upload, [data])

    def _upload(self, data: bytes) -> None:
        with self._storage(writing=True) as storage, storage.open_output_stream(self.key, None) as stream:
            stream.write(data)

    def unlink(self) -> None:
        with self._storage() as storage:
            storage.delete_file(self.key)

    def remove_tree(self) -> None:
        with self._storage() as storage:
            storage.delete_dir(self.key)

    def tree_size(self) -> int:
        """The bytes that the folder holds, at any depth."""
        from pyarrow.fs import FileSelector

        with self._storage() as storage:
            found = storage.get_file_info(FileSelector(self.key, allow_not_found=True, recursive=True))
        return sum(entry.size or 0 for entry in found)

    def iterdir(self) -> Iterator["S3Path"]:
        return iter(self.write_times())

    def write_times(self) -> dict["S3Path", float]:
        """What the folder holds, and when each was written, in seconds by the server's clock."""
        from pyarrow.fs import FileSelector

        with self._storage() as storage:
            found = storage.get_file_info(FileSelector(self.key, allow_not_found=True))
        return {self / entry.base_name: (entry.mtime_ns or 0) / 1e9 for entry in found}
