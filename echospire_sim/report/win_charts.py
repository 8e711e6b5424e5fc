"""Charts of win rates: by pair, by policy, by variant and along a grid."""

from collections import defaultdict

from echospire_sim import formatting
from echospire_sim.analysis.findings.pairs import shown_target
from echospire_sim.formatting import Row
from echospire_sim.report import drawing
from echospire_sim.report.data import ReportData, Setting
from echospire_sim.report.drawing import Chart, plain

# More lines than colours cannot be told apart, so the rest wait in the legend.
_MOST_LINES = len(drawing.COLOURS)
_NARROW_LABEL = 9

Grid = list[list[Row | None]]


def heat_map(data: ReportData, setting: Setting) -> Chart:
    """Where it is narrow, the longer side runs down the page."""
    cells = {(row["class"], row["faction"]): row for row in data.rows("win_rates", setting)}
    classes, factions = (sorted({pair[side] for pair in cells}) for side in (0, 1))
    grid = [[cells.get((hero, faction)) for faction in factions] for hero in classes]
    down = [data.name(setting, key, "classes") for key in classes]
    across = ["Win rate" if "faction" in data.unused else data.name(setting, key, "factions") for key in factions]
    wide = drawing.chart(
        [_colours(grid, len(down) > 1), _cell_labels(data, setting, grid, False)],
        66 + 72 * len(down),
        xaxis=drawing.label_axis(across, side="top", range=[-0.5, len(across) - 0.5]),
        yaxis=drawing.label_axis(down, range=[len(down) - 0.5, -0.5]),
    )
    if len(across) > len(down):
        grid, down, across = [[*line] for line in zip(*grid, strict=True)], across, down
    small = {"tickfont": {"size": 10}, "tickangle": 0, "ticklabelstandoff": 2}
    narrow = drawing.chart(
        [_colours(grid, False), _cell_labels(data, setting, grid, True)],
        40 + 54 * len(down),
        xaxis=drawing.label_axis(across, _NARROW_LABEL, side="top", range=[-0.5, len(across) - 0.5], **small),
        yaxis=drawing.label_axis(down, _NARROW_LABEL, range=[len(down) - 0.5, -0.5], **small),
        margin={"l": 0, "r": 0, "t": 20, "b": 4},
    )
    return wide | {"narrow": narrow | {"below": 680, "least_width": 60 + 52 * len(across)}}


def _colours(grid: Grid, has_scale: bool) -> Row:
    return {
        "type": "heatmap",
        "z": [[cell and cell["win_rate"] for cell in line] for line in grid],
        "zmin": 0,
        "zmax": 1,
        "colorscale": drawing.SCALE,
        "xgap": 4,
        "ygap": 4,
        "hoverinfo": "skip",
        "showscale": has_scale,
        "colorbar": {"tickformat": ".0%", "thickness": 10, "outlinewidth": 0, "tickfont": {"size": 11}},
    }


def _cell_labels(data: ReportData, setting: Setting, grid: Grid, is_narrow: bool) -> Row:
    cells = [cell for line in grid for cell in line]
    rates = [cell["win_rate"] if cell else None for cell in cells]
    inks = [drawing.MUTED if rate is None else "white" if rate >= drawing.DARK_FROM else drawing.INK for rate in rates]
    return {
        "type": "scatter",
        "mode": "text",
        "x": [x for line in grid for x in range(len(line))],
        "y": [y for y, line in enumerate(grid) for _ in line],
        "text": [_cell_text(cell, data.target(setting), is_narrow) for cell in cells],
        "textfont": {"color": inks, "size": 9 if is_narrow else 11},
        "hoverinfo": "text",
        "hovertext": [_cell_hover(data, setting, cell) if cell and cell["runs"] else "" for cell in cells],
    }


def _cell_text(cell: Row | None, target: tuple[float, float], is_narrow: bool) -> str:
    if cell is None or not cell["runs"]:
        words = "no such pair" if cell is None else "not played yet"
        return drawing.wrapped(words, _NARROW_LABEL) if is_narrow else words
    rate, mark = plain(formatting.percent(cell["win_rate"])), formatting.MARKS[formatting.side(cell, target)]
    ends = [formatting.percent(cell[end], unit="") for end in ("low", "high")]
    if is_narrow:
        return f'<span style="font-size:12px"><b>{rate}</b></span><br>{plain("-".join(ends))}<br><b>{mark}</b>'
    rest = plain(" to ".join(ends), formatting.counted(cell["runs"], "run"))
    return f'<span style="font-size:15px"><b>{rate} {mark}</b></span><br>{rest}'


def _cell_hover(data: ReportData, setting: Setting, cell: Row) -> str:
    endings = ", ".join(
        formatting.counted(cell[f"{end}s"], end) for end in ("win", "death", "stall", "loop", "overflow")
    )
    needed = [f"About {cell['runs_to_decide']:,} runs would decide it"] if cell["runs_to_decide"] else []
    pair = data.name(setting, cell["class"], "classes")
    pair += "" if "faction" in data.unused else f" × {data.name(setting, cell['faction'], 'factions')}"
    return plain(f"{pair}: {cell['verdict']}", formatting.rate(cell), endings, *needed)


def ladder(data: ReportData, setting: Setting) -> Chart:
    rows = [row for row in data.rows("overall", setting, "policy") if row["runs"]]
    rows.sort(key=lambda row: (row["win_rate"], row["mean_nodes_cleared"]), reverse=True)
    targets = [data.target(Setting.of(row)) for row in rows if shown_target(data.results, row)]
    return _rates(rows, "policy", targets[0] if len({*targets}) == 1 else data.results.target)


def variants(data: ReportData, setting: Setting) -> Chart:
    rows = [row for row in data.rows("overall", setting, "variant") if row["runs"]]
    return _rates(rows, "variant", data.target(setting))


def _rates(rows: list[Row], label: str, target: tuple[float, float]) -> Chart:
    if not rows:
        return drawing.empty_chart(formatting.NOT_PLAYED)
    return drawing.dot_plot(
        [drawing.dots(rows, "win_rate", [_hover(row, row[label]) for row in rows])],
        [formatting.spaced(row[label]) for row in rows],
        drawing.rate_axis("Win rate", range=[-0.01, 1.01]),
        **drawing.target_band(target, "x"),
    )


def _hover(row: Row, *titles: str) -> str:
    return plain(*titles, f"{formatting.rate(row)} of {formatting.counted(row['runs'], 'run')}")


def swept(data: ReportData, setting: Setting, path: str) -> Chart:
    rows = [row for row in data.rows("swept", setting, "variant") if row["path"] == path and row["runs"]]
    if not rows:
        return drawing.empty_chart(formatting.NOT_PLAYED)
    is_named = len({row["series"] for row in rows}) > 1
    lines: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        lines[", ".join(filter(None, [row["series"] * is_named, row["others"]]))].append(row)
    words = list(dict.fromkeys(row["value"] for row in rows)) if any(row["number"] is None for row in rows) else []
    shown = sorted({round(step * (len(lines) - 1) / (_MOST_LINES - 1)) for step in range(_MOST_LINES)})
    traces = [
        _line(name, points, words, shown.index(number) if number in shown else number)
        | {"visible": number in shown or "legendonly"}
        for number, (name, points) in enumerate(lines.items())
    ]
    xaxis = drawing.label_axis(words) if words else drawing.axis(showgrid=False)
    if not words and len(numbers := sorted({row["number"] for row in rows})) <= 12:
        xaxis["tickvals"] = numbers
    return drawing.chart(
        traces,
        380,
        xaxis=xaxis | {"title": drawing.axis(path)["title"]},
        yaxis=drawing.rate_axis("Win rate"),
        margin={"l": 8, "r": 60, "t": 16, "b": 8},
        showlegend=len(lines) > 1,
        legend={"x": 1.1, "font": {"size": 11}, "title": {"text": "Click to show or hide a line"}},
        **drawing.target_band(data.target(setting), "y"),
    )


def _line(name: str, points: list[Row], words: list[str], style: int) -> Row:
    """`words` are the path's values where they are not numbers. Those have no order, so no line joins them."""
    points = points if words else sorted(points, key=lambda row: row["number"])
    xs = [words.index(row["value"]) if words else row["number"] for row in points]
    trace = drawing.rate_curve(name, style, xs, points, [_hover(row, *row["variant"].split(",")) for row in points])
    return trace | {"mode": "markers"} if words else trace
