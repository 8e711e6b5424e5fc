"""Where the files of jobs are kept: a folder, or object storage."""

import shutil
from contextlib import suppress
from pathlib import Path
from uuid import UUID

from pydantic_core import from_json, to_json

from echospire_sim.files.locations import Location, location
from echospire_sim.files.writing import write_whole
from echospire_sim.report.html import Report
from echospire_sim.report.results import Results, open_results
from echospire_sim.ruleset.loading.players import PLAYERS_FOLDER, player_path
from echospire_sim.service.settings import Settings
from echospire_sim.telemetry.manifest import PATCH_NOTES, REPORT

_CHARTS = "charts.json"
# The first format is the bare list of settings.
_CHARTS_FORMAT = 2


def write_reports(results: Results) -> None:
    """The page, and its charts as data."""
    report = Report(results)
    report.write()
    _write_charts(report, results.folder)


def write_page(folder: Location, page: str) -> None:
    """For a job whose report is all that it keeps."""
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / REPORT, page.encode())


def write_weights(folder: Location, files: dict[str, bytes]) -> list[str]:
    """By class. It gives their paths within the folder."""
    paths = {player_path(hero).as_posix(): data for hero, data in files.items()}
    for path, data in paths.items():
        (folder / PLAYERS_FOLDER).mkdir(parents=True, exist_ok=True)
        write_whole(folder / path, data, durable=True)
    return [*paths]


def _write_charts(report: Report, folder: Location) -> None:
    stored = {"format": _CHARTS_FORMAT, "settings": report.charts_by_setting()}
    write_whole(folder / _CHARTS, to_json(stored, inf_nan_mode="null"))


class Telemetry:
    def __init__(self, settings: Settings) -> None:
        self._root = location(settings.results) if settings.results else settings.data / "results"

    def folder(self, job_id: UUID) -> Location:
        """An ordinary results folder."""
        return self._root / str(job_id)

    def size(self, job_id: UUID) -> int:
        """In bytes, and 0 if there is no folder."""
        folder = self.folder(job_id)
        if isinstance(folder, Path):
            return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
        return folder.tree_size()

    def delete(self, job_id: UUID) -> None:
        folder = self.folder(job_id)
        if not isinstance(folder, Path):
            with suppress(FileNotFoundError):
                folder.remove_tree()
        elif folder.exists():
            shutil.rmtree(folder)

    def report(self, job_id: UUID) -> bytes | None:
        return self._read(job_id, REPORT)

    def patch_notes(self, job_id: UUID) -> bytes | None:
        return self._read(job_id, PATCH_NOTES)

    def weights(self, job_id: UUID, class_id: str) -> bytes | None:
        return self._read(job_id, player_path(class_id).as_posix())

    def charts(self, job_id: UUID) -> bytes | None:
        charts = self._stored_charts(job_id)
        # They are drawn again from the runs if they are missing, or in a later release's format.
        if charts is None and self.report(job_id):
            folder = self.folder(job_id)
            _write_charts(Report(open_results(folder)), folder)
        return charts or self._stored_charts(job_id)

    def _stored_charts(self, job_id: UUID) -> bytes | None:
        stored = self._read(job_id, _CHARTS)
        if stored is None or isinstance(data := from_json(stored), list):
            return stored
        return to_json(data["settings"]) if data["format"] == _CHARTS_FORMAT else None

    def _read(self, job_id: UUID, name: str) -> bytes | None:
        try:
            return (self.folder(job_id) / name).read_bytes()
        except FileNotFoundError:
            return None
