"""Charts of what happens in a run: where it ends, and what its cards, enemies and mini-games do."""

from echospire_sim import formatting
from echospire_sim.analysis.statistics import FEWEST_TRIALS
from echospire_sim.formatting import Row
from echospire_sim.report import drawing
from echospire_sim.report.data import ReportData, Setting
from echospire_sim.report.drawing import Chart, plain

MOST_LINES = 16
_PATTERNS = ("", "/", "x", ".", "-", "|")
_LOSSES = ("death", "stall", "loop", "overflow")


def endings(data: ReportData, setting: Setting) -> Chart:
    """Wins are left out: they all end at the last node, in a bar that would flatten the rest."""
    rows = data.rows("endings", setting)
    lost = [row for row in rows if row["outcome"] != "win"]
    if not lost:
        return drawing.empty_chart("Every run was won." if rows else formatting.NOT_PLAYED)
    outcomes = dict.fromkeys([*_LOSSES, *(row["outcome"] for row in lost)])
    traces = [
        _stack(data, setting, ended, style)
        for style, outcome in enumerate(outcomes)
        if (ended := [row for row in lost if row["outcome"] == outcome])
    ]
    last = max(5, *(row["nodes_cleared"] for row in rows))
    wide = drawing.chart(
        traces,
        320,
        barmode="stack",
        xaxis=drawing.axis(
            "Nodes cleared before the end", range=[-0.6, last + 0.6], dtick=1 + last // 32, showgrid=False
        ),
        yaxis=drawing.rate_axis("Share of all runs"),
        **drawing.top_legend(),
    )
    return drawing.with_narrow(wide, xaxis=wide["layout"]["xaxis"] | {"dtick": 5 * (1 + last // 40)})


def _stack(data: ReportData, setting: Setting, rows: list[Row], style: int) -> Row:
    rows = sorted(rows, key=lambda row: -row["runs"])
    pattern = {"shape": _PATTERNS[style % len(_PATTERNS)], "fillmode": "overlay", "fgcolor": "white", "size": 5}
    colour = drawing.COLOURS[style % len(drawing.COLOURS)]
    return {
        "type": "bar",
        "name": rows[0]["outcome"].replace("_", " "),
        "x": [row["nodes_cleared"] for row in rows],
        "y": [round(row["share"], 7) for row in rows],
        "width": 0.8,
        "marker": {"color": colour, "pattern": pattern, "line": {"color": drawing.INK, "width": 0.4}},
        "hoverinfo": "text+name",
        "hovertext": [
            plain(f"{data.name(setting, row['cause'])}: {formatting.counted(row['runs'], 'run')}") for row in rows
        ],
    }


def items(data: ReportData, setting: Setting, kind: str, most: int = MOST_LINES) -> Chart:
    """The two ends of the tier list of `cards` or `relics`."""
    rows = [row for row in data.rows(kind, setting) if row["effect"] is not None]
    if not any(row["effect"] for row in rows):
        return drawing.empty_chart("No effect can be measured: that takes offers, and both wins and losses.")
    top, breaks = (most + 1) // 2, []
    if len(rows) > most:
        rows = rows[:top] + rows[len(rows) - most // 2 :]
        line = {"color": drawing.MUTED, "width": 1, "dash": "dot"}
        breaks = [{"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": top - 0.5, "y1": top - 0.5, "line": line}]
    hover = [plain(row["name"], formatting.points(row), formatting.counted(row["offers"], "offer")) for row in rows]
    in_points = [{name: 100 * row[name] for name in ("effect", "low", "high")} for row in rows]
    trace = drawing.dots(in_points, "effect", hover)
    fills = ["white" if row["low"] <= 0 <= row["high"] else drawing.ACCENT for row in rows]
    trace["marker"] |= {"color": fills, "line": {"color": drawing.ACCENT, "width": 1.5}}
    title = "Change in win rate from being offered it, in points"
    xaxis = drawing.axis(title, zeroline=True, zerolinecolor=drawing.MUTED, rangemode="tozero")
    return drawing.dot_plot([trace], [row["name"] for row in rows], xaxis, shapes=breaks)


def enemies(data: ReportData, setting: Setting, most: int = MOST_LINES) -> Chart:
    """Chosen by the interval's lower end, so that one death in two arrivals does not lead."""
    deadly = [row for row in data.rows("enemies", setting) if row["lethality"]]
    rows = sorted(sorted(deadly, key=lambda row: -row["low"])[:most], key=lambda row: -row["lethality"])
    if not rows:
        return drawing.empty_chart("No fight ended a run.")
    labels = [f"{data.name(setting, row['id'], 'encounters')} · {row['tier']}, realm {row['realm']}" for row in rows]
    hover = [
        plain(label, f"{formatting.rate(row, 'lethality')} of {formatting.counted(row['arrivals'], 'arrival')}")
        for label, row in zip(labels, rows, strict=True)
    ]
    peers = {
        "type": "scatter",
        "mode": "markers",
        "name": "others of its tier and realm",
        "x": [row["peer_lethality"] if row["peer_arrivals"] >= FEWEST_TRIALS else None for row in rows],
        "y": list(range(len(rows))),
        "marker": {"symbol": "diamond-open", "size": 8, "color": drawing.COLOURS[1], "line": {"width": 1.5}},
        "cliponaxis": False,
        "hoverinfo": "text",
        "hovertext": [plain(f"Its peers: {formatting.percent(row['peer_lethality'] or 0)}") for row in rows],
    }
    traces = [drawing.dots(rows, "lethality", hover, "this encounter"), peers]
    xaxis = drawing.rate_axis("Arrivals whose run ends there", rangemode="tozero")
    return drawing.dot_plot(traces, labels, xaxis, **drawing.top_legend())


def minigames(data: ReportData, setting: Setting) -> Chart:
    rows = data.rows("minigames", setting)
    if not rows:
        return drawing.empty_chart("No mini-game was played.")
    labels = [data.name(setting, row["id"], "minigames") for row in rows]
    hover = [plain(f"{formatting.rate(row)} of {formatting.counted(row['played'], 'game')}") for row in rows]
    xaxis = drawing.rate_axis("Games won", range=[-0.01, 1.01])
    return drawing.dot_plot([drawing.dots(rows, "win_rate", hover)], labels, xaxis)
