"""`report.html`: one file that needs no network."""

from dataclasses import asdict

from echospire_sim.analysis.figures import SweepFigures
from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location
from echospire_sim.files.writing import output_file
from echospire_sim.formatting import Row
from echospire_sim.report.data import ReportData
from echospire_sim.report.parts import draws_variants, report_parts
from echospire_sim.report.tables import TABLES
from echospire_sim.report.templates import render
from echospire_sim.telemetry.manifest import REPORT


class UnwritableReportError(InputError):
    """The figures are sound, but their folder cannot be written."""


class Report:
    def __init__(self, results: SweepFigures) -> None:
        self._results, self._data = results, ReportData(results)
        self._parts, needs = report_parts(self._data)
        self._first = self._data.settings.index(self._data.choose({}))
        self._settings: list[Row] = [
            {"labels": {name: str(value) for name, value in setting._asdict().items()}, "parts": needed}
            for setting, needed in zip(self._data.settings, needs, strict=True)
        ]

    def write(self) -> Location:
        file = self._results.folder / REPORT
        page = self._page()
        try:
            with output_file(file) as write:
                write(page)
        except InputError as error:
            raise UnwritableReportError(*error.problems) from None
        return file

    def charts_by_setting(self) -> list[Row]:
        """The `labels` and `charts` of each setting, starting with the one that the page opens on."""
        settings = [*self._settings]
        settings.insert(0, settings.pop(self._first))
        return [{"labels": setting["labels"], "charts": self._gathered(setting, "charts")} for setting in settings]

    def _gathered(self, setting: Row, kind: str) -> Row:
        return {name: piece for number in setting["parts"] for name, piece in self._parts[number][kind].items()}

    def _page(self) -> str:
        results, data = self._results, self._data
        tables = {name: asdict(table) | {"keys": table.keys} for name, table in TABLES.items()}
        return render(
            REPORT,
            results=results,
            manifest=results.manifest,
            experiment=results.manifest.experiment,
            selection={
                name: results.cells[name].unique(maintain_order=True).to_list() for name in results.cells.columns
            },
            varying=data.varying,
            swept_paths=data.swept_paths,
            draws_variants=draws_variants(data),
            index={"first": self._first, "settings": self._settings, "tables": tables},
            parts=self._parts,
            # Written into the page, so that a preview which runs no script still shows the findings.
            opening=self._gathered(self._settings[self._first], "html"),
        )
