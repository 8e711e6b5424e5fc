"""`report.html`: one file that needs no network.

Its data is in parts, which the page reads only when a setting needs them. A part holds `charts`, `tables` and `html`
by their place in the page. What compares policies or variants is in a part that the compared settings share.
"""

from collections import Counter
from dataclasses import asdict

from echospire_sim import formatting
from echospire_sim.analysis.figures import SweepFigures
from echospire_sim.analysis.findings.pairs import has_target, shown_target
from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location
from echospire_sim.files.writing import output_file
from echospire_sim.formatting import Row
from echospire_sim.report import findings, run_charts, win_charts
from echospire_sim.report.data import ReportData, Setting
from echospire_sim.report.tables import table_rows, used_tables
from echospire_sim.report.templates import render
from echospire_sim.telemetry.manifest import REPORT, level_of

# A longer chart says less than the table under it.
_MOST_VARIANTS_DRAWN = 30


class UnwritableReportError(InputError):
    """The figures are sound, but their folder cannot be written."""


class Report:
    def __init__(self, results: SweepFigures) -> None:
        self._results, self._data = results, ReportData(results)
        self._parts, needs = _parts_of(self._data)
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
        tables = {name: asdict(table) | {"keys": table.keys} for name, table in used_tables(data).items()}
        return render(
            REPORT,
            results=results,
            manifest=results.manifest,
            experiment=results.manifest.experiment,
            selection={
                name: results.cells[name].unique(maintain_order=True).to_list() for name in results.cells.columns
            },
            varying=data.varying,
            unused=data.unused,
            swept_paths=data.swept_paths,
            draws_variants=_draws_variants(data),
            index={"first": self._first, "settings": self._settings, "tables": tables},
            parts=self._parts,
            # Written into the page, so that a preview which runs no script still shows the findings.
            opening=self._gathered(self._settings[self._first], "html"),
        )


def _parts_of(data: ReportData) -> tuple[list[Row], list[list[int]]]:
    """The parts, and for each setting the numbers of its own."""
    parts: list[Row] = []
    numbers: dict[tuple[object, ...], int] = {}
    needs: list[list[int]] = [[] for _ in data.settings]
    used = used_tables(data).items()
    for setting, needed in zip(data.settings, needs, strict=True):
        for across, build in ((None, _own), ("policy", _across_policies), ("variant", _across_variants)):
            key = tuple(setting.without(across).items())
            if key not in numbers:
                numbers[key] = len(parts)
                tables = {name: table_rows(data, setting, table) for name, table in used if table.across == across}
                parts.append(build(data, setting) | {"tables": tables})
            needed.append(numbers[key])
    return parts, needs


def _draws_variants(data: ReportData) -> bool:
    """With a grid, the named variants are lines of its charts instead."""
    return not data.swept_paths and 1 < len(data.results.manifest.experiment.variants) <= _MOST_VARIANTS_DRAWN


def _own(data: ReportData, setting: Setting) -> Row:
    (overall,), target = data.rows("overall", setting), data.target(setting)
    sides = Counter(formatting.side(cell, target) for cell in data.rows("win_rates", setting))
    charts = {
        "heat_map": win_charts.heat_map(data, setting),
        "endings": run_charts.endings(data, setting),
        "cards": run_charts.items(data, setting, "cards"),
        "enemies": run_charts.enemies(data, setting),
    }
    title, finished = data.title(setting, "variant"), data.results.finished
    html = {
        "headline": render(
            "headline.html",
            overall=overall,
            sides=sides,
            target=target,
            title=title,
            finished=finished,
            has_target=shown_target(data.results, overall) is not None,
        ),
        "gold": render("gold.html", overall=overall),
    }
    return {"charts": charts, "html": html}


def _across_policies(data: ReportData, setting: Setting) -> Row:
    flags = data.rows("flags", setting, "policy")
    html = render("findings.html", groups=findings.grouped(data, flags), elsewhere=findings.elsewhere(data, flags))
    return {
        "charts": {"ladder": win_charts.ladder(data, setting)},
        "html": {"findings": html, "levels": _levels(data, setting)},
    }


def _levels(data: ReportData, setting: Setting) -> str:
    """Their win rates, side by side."""
    overall = [row for row in data.rows("overall", setting, "policy") if level_of(row["policy"])]
    cells = data.rows("win_rates", setting, "policy")
    grids = [
        {
            "policy": row["policy"],
            "overall": row,
            "target": has_target(data.results.content, row["policy"], *setting[1:3]) and data.target(Setting.of(row)),
            "cells": {(cell["class"], cell["faction"]): cell for cell in cells if cell["policy"] == row["policy"]},
        }
        for row in overall * (len(overall) > 1)
    ]
    classes, factions = (
        {key: data.name(setting, key, kind).removeprefix("The ") for key in sorted({cell[column] for cell in cells})}
        for column, kind in (("class", "classes"), ("faction", "factions"))
    )
    factions = dict.fromkeys(factions, "Win rate") if "faction" in data.unused else factions
    return render("levels.html", grids=grids, classes=classes, factions=factions)


def _across_variants(data: ReportData, setting: Setting) -> Row:
    charts = {f"swept-{path}": win_charts.swept(data, setting, path) for path in data.swept_paths}
    if _draws_variants(data):
        charts["variants"] = win_charts.variants(data, setting)
    return {"charts": charts, "html": {}}
