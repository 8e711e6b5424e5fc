"""Where the Parquet of simulation jobs is kept: a folder, or object storage."""

from uuid import UUID

from echospire_sim.ruleset.locations import Location, location
from echospire_sim.service.settings import Settings
from echospire_sim.telemetry.manifest import REPORT


class Telemetry:
    def __init__(self, settings: Settings) -> None:
        self._root = location(settings.results) if settings.results else settings.data / "results"

    def folder(self, job_id: UUID) -> Location:
        """An ordinary results folder."""
        return self._root / str(job_id)

    def report(self, job_id: UUID) -> bytes | None:
        try:
            return (self.folder(job_id) / REPORT).read_bytes()
        except FileNotFoundError:
            return None
