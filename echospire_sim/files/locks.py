"""One writer to a results folder: by a file lock on a disk, and by a lease in object storage, which has no locks."""

import hashlib
import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_state_path

from echospire_sim.errors import InputError, JobError, os_errors_as
from echospire_sim.files.locations import Location
from echospire_sim.files.object_storage import S3Path

LEASE = ".lease-"
RENEWAL_SECONDS = 10.0
LAPSE_SECONDS = 60.0


class BusyError(InputError):
    """Another sweep is writing the folder."""


@contextmanager
def sole_writer(folder: Location) -> Iterator[Callable[[], None]]:
    """Gives a function to call before each change, which raises if the folder has passed to another sweep."""
    if isinstance(folder, Path):
        with _locked(folder / ".lock", folder):
            yield lambda: None
        return
    # Sweeps on one machine need not wait for a lease to lapse: with the lock, we know that the last one is dead.
    name = hashlib.sha256(f"{folder.endpoint} {folder}".encode()).hexdigest()
    record = user_state_path("echospire", ensure_exists=True) / name
    with _locked(record.with_suffix(".lock"), folder):
        dead, lease = record.read_text() if record.exists() else "", _Lease(folder)
        record.write_text(f"{dead} {lease.file.name}")
        with lease.held(dead.split()):
            record.write_text(lease.file.name)
            yield lease.confirm


def _locked(file: Path, folder: Location) -> AbstractContextManager[object]:
    try:
        return FileLock(file).acquire(timeout=0)
    except Timeout:
        raise _taken(folder) from None


def _taken(folder: Location) -> InputError:
    return BusyError(f"{folder}: another sweep is writing here. Wait for it, or choose another --out.")


class _Lease:
    """An empty object that its holder keeps rewriting.

    Each sweep writes its own before it lists the others, so of two that start together, at least one sees the other.
    """

    def __init__(self, folder: S3Path) -> None:
        self.folder, self.file = folder, folder / f"{LEASE}{uuid.uuid4().hex}"
        # By the wall clock, since the monotonic one stops while a laptop sleeps.
        self._renewed = time.time()
        self._lost = False
        self._renewing, self._released = threading.Lock(), threading.Event()

    @contextmanager
    def held(self, dead: list[str]) -> Iterator[None]:
        with os_errors_as(f"{self.folder}: cannot be written", "Choose another --out."):
            self.file.write_bytes(b"")
        renewer = threading.Thread(target=self._keep_renewing, daemon=True)
        renewer.start()
        try:
            self._outlast_others(dead)
            yield
        finally:
            self._released.set()
            renewer.join()
            # One that cannot be removed lapses.
            with suppress(OSError):
                self.file.unlink()

    def confirm(self) -> None:
        if self._is_overdue():
            self._renew()
        if self._lost:
            raise JobError(f"{self.folder}: another sweep took it over while this one was paused or cut off.")

    def _is_overdue(self) -> bool:
        return time.time() - self._renewed > LAPSE_SECONDS / 2

    def _leases(self) -> dict[S3Path, float]:
        return {file: written for file, written in self.folder.write_times().items() if file.name.startswith(LEASE)}

    def _outlast_others(self, dead: list[str]) -> None:
        """Another machine's lease is watched until it is renewed or lapses."""
        first_seen: dict[S3Path, float] = {}
        while True:
            others = self._leases()
            now = others.pop(self.file, 0)
            for file in [file for file in others if file.name in dead or now - others[file] > LAPSE_SECONDS]:
                del others[file]
                with suppress(FileNotFoundError):
                    file.unlink()
            if not now or any(first_seen.get(file, written) != written for file, written in others.items()):
                raise _taken(self.folder)
            if not others:
                return
            if not first_seen:
                logging.getLogger("echospire").warning(
                    "Waiting about %.0f s at most, to see if another machine's sweep still writes to %s.",
                    LAPSE_SECONDS + RENEWAL_SECONDS,
                    self.folder,
                )
            first_seen |= others
            time.sleep(RENEWAL_SECONDS / 10)

    def _keep_renewing(self) -> None:
        while not self._released.wait(RENEWAL_SECONDS):
            # After too many failures, `confirm` tries for itself and reports the error.
            with suppress(OSError):
                self._renew()

    def _renew(self) -> None:
        with self._renewing:
            began = time.time()
            self._lost = self._lost or self.file not in self._leases()
            if not self._lost:
                self.file.write_bytes(b"")
                # After a long gap, a sweep that is here now may already have judged this one dead.
                self._lost = self._is_overdue() and len(self._leases()) > 1
                self._renewed = began
