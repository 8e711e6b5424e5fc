"""The report's data, in parts that the page reads only when a setting needs them.

A part holds `charts`, `tables` and `html` by the name of their place in the page. What compares policies or
variants is in a part of its own, which the settings that it compares share.
"""

from collections import Counter

from echospire_sim import formatting
from echospire_sim.formatting import Row
from echospire_sim.report import findings, run_charts, win_charts
from echospire_sim.report.data import ReportData, Setting
from echospire_sim.report.tables import TABLES, table_rows
from echospire_sim.report.templates import render

# A longer chart says less than the table under it.
_MOST_VARIANTS_DRAWN = 30


def report_parts(data: ReportData) -> tuple[list[Row], list[list[int]]]:
    """The parts, and for each setting the numbers of its own."""
    parts: list[Row] = []
    numbers: dict[tuple[object, ...], int] = {}
    needs: list[list[int]] = [[] for _ in data.settings]
    for setting, needed in zip(data.settings, needs, strict=True):
        for across, build in ((None, _own), ("policy", _across_policies), ("variant", _across_variants)):
            key = tuple(setting.without(across).items())
            if key not in numbers:
                numbers[key] = len(parts)
                tables = {
                    name: table_rows(data, setting, table) for name, table in TABLES.items() if table.across == across
                }
                parts.append(build(data, setting) | {"tables": tables})
            needed.append(numbers[key])
    return parts, needs


def draws_variants(data: ReportData) -> bool:
    """With a grid, the named variants are lines of its charts instead."""
    return not data.swept_paths and 1 < len(data.results.manifest.experiment.variants) <= _MOST_VARIANTS_DRAWN


def _own(data: ReportData, setting: Setting) -> Row:
    (overall,), target = data.rows("overall", setting), data.results.target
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
            "headline.html", overall=overall, sides=sides, target=target, title=title, finished=finished
        ),
        "gold": render("gold.html", overall=overall),
    }
    return {"charts": charts, "html": html}


def _across_policies(data: ReportData, setting: Setting) -> Row:
    flags = data.rows("flags", setting, "policy")
    html = render("findings.html", groups=findings.grouped(data, flags), elsewhere=findings.elsewhere(data, flags))
    return {"charts": {"ladder": win_charts.ladder(data, setting)}, "html": {"findings": html}}


def _across_variants(data: ReportData, setting: Setting) -> Row:
    charts = {f"swept-{path}": win_charts.swept(data, setting, path) for path in data.swept_paths}
    if draws_variants(data):
        charts["variants"] = win_charts.variants(data, setting)
    return {"charts": charts, "html": {}}
