"""`report.html`: one file that needs no network."""

import json
import re
from collections import ChainMap
from dataclasses import asdict

from echospire_sim.analysis.display.parts import draws_variants, report_parts
from echospire_sim.analysis.display.sheets import Sheets
from echospire_sim.analysis.display.tables import TABLES
from echospire_sim.analysis.display.templates import render
from echospire_sim.analysis.display.wording import Row
from echospire_sim.analysis.results import Results
from echospire_sim.ruleset.files import output_file
from echospire_sim.ruleset.locations import Location
from echospire_sim.telemetry.manifest import REPORT

_DATA = re.compile(r'^<script type="application/json" id="([\w-]+)">(.*)</script>$', re.MULTILINE)


def write_report(results: Results) -> Location:
    file = results.folder / REPORT
    with output_file(file) as write:
        write(_page(Sheets(results)))
    return file


def charts_by_setting(page: str) -> list[Row]:
    """The `labels` and `charts` of each setting of a report, starting with the one that it opens on."""
    data = {name: json.loads(text) for name, text in _DATA.findall(page)}
    settings = data["index"]["settings"]
    settings.insert(0, settings.pop(data["index"]["first"]))
    return [
        {"labels": setting["labels"], "charts": ChainMap(*(data[f"part-{at}"]["charts"] for at in setting["parts"]))}
        for setting in settings
    ]


def _page(sheets: Sheets) -> str:
    results, (parts, needs) = sheets.results, report_parts(sheets)
    first = sheets.settings.index(sheets.choose({}))
    index = {
        "first": first,
        "settings": [
            {"labels": {name: str(value) for name, value in setting._asdict().items()}, "parts": needed}
            for setting, needed in zip(sheets.settings, needs, strict=True)
        ],
        "tables": {name: asdict(table) | {"keys": table.keys} for name, table in TABLES.items()},
    }
    return render(
        REPORT,
        results=results,
        manifest=results.manifest,
        experiment=results.manifest.experiment,
        selection={name: results.cells[name].unique(maintain_order=True).to_list() for name in results.cells.columns},
        varying=sheets.varying,
        swept_paths=sheets.swept_paths,
        draws_variants=draws_variants(sheets),
        index=index,
        parts=parts,
        # Written into the page, so that a preview which runs no script still shows the findings.
        opening={name: html for number in needs[first] for name, html in parts[number]["html"].items()},
    )
