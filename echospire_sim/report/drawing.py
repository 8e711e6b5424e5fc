"""What the charts share. A chart is plain data in Plotly's schema, since Plotly's validators are slow.

Beside `data` and `layout`, it may have `narrow`: what replaces them where there are fewer than `below` pixels.
"""

import html
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from echospire_sim.formatting import Row, band

Chart = dict[str, Any]

INK, MUTED, RULE, ACCENT = "#1c2433", "#5a6475", "#e6e9ef", "#24558f"
# Darker is always more, so the scale reads in grey.
SCALE = [[0, "#f4f8fc"], [0.3, "#c9def0"], [0.55, "#84b3dc"], [0.7, "#3872ad"], [1, "#122f57"]]
DARK_FROM = 0.65
# After Okabe and Ito. A series also has a marker or a pattern of its own.
COLOURS = (ACCENT, "#d55e00", "#009e73", "#cc79a7", INK, "#e69f00")
MARKERS = ("circle", "square", "diamond", "triangle-up", "x", "triangle-down", "star")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
_FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif"
_LONGEST_LINE = 48
_NARROW_PIXELS = 480
_NARROW_LINE = 22


def plain(*lines: str) -> str:
    """Plotly reads tags in any label, and TeX between dollar signs."""
    return "<br>".join(html.escape(line, quote=False).replace("$", "&#36;") for line in lines)


def wrapped(label: str, longest: int = _LONGEST_LINE) -> str:
    """Never cut, since two variants may differ in one digit."""
    return plain(*textwrap.wrap(label, longest)) if len(label) > longest else plain(label)


def axis(title: str = "", **more: Any) -> Row:
    style = {"gridcolor": RULE, "zeroline": False, "ticks": "", "automargin": True, "fixedrange": True}
    return style | {"title": {"text": plain(title), "standoff": 10, "font": {"size": 12, "color": MUTED}}} | more


def rate_axis(title: str, **more: Any) -> Row:
    return axis(title, tickformat=".1~%", **more)


def label_axis(labels: Sequence[str], longest: int = _LONGEST_LINE, **more: Any) -> Row:
    """By position, so that two things with one name stay two."""
    ticks: Row = {"tickvals": list(range(len(labels))), "ticktext": [wrapped(label, longest) for label in labels]}
    style: Row = {"showgrid": False, "ticklabelstandoff": 8}
    return axis(**style | ticks | more)


def chart(traces: list[Row], height: int, **layout: Any) -> Chart:
    style = {
        "height": height,
        "font": {"family": _FONT, "size": 13, "color": INK},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "margin": {"l": 8, "r": 16, "t": 28, "b": 8},
        "showlegend": False,
        # Otherwise a chart takes the swipe that should scroll it or its page.
        "dragmode": False,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "white", "bordercolor": MUTED, "font": {"color": INK}, "align": "left"},
    }
    return {"data": traces, "layout": style | layout}


def with_narrow(wide: Chart, **layout: Any) -> Chart:
    return wide | {"narrow": {"below": _NARROW_PIXELS, "layout": wide["layout"] | layout}}


def empty_chart(why: str) -> Chart:
    note = {"text": plain(why), "showarrow": False, "font": {"color": MUTED}, "xref": "paper", "yref": "paper"}
    hidden = {"visible": False}
    wide = chart([], 90, annotations=[note], xaxis=hidden, yaxis=hidden)
    return with_narrow(wide, annotations=[note | {"text": wrapped(why, 2 * _NARROW_LINE)}])


def error_bars(rows: list[Row], column: str, colour: str = ACCENT) -> Row:
    return {
        "array": [round(max(0, row["high"] - row[column]), 5) for row in rows],
        "arrayminus": [round(max(0, row[column] - row["low"]), 5) for row in rows],
        "color": colour,
        "thickness": 1.5,
        "width": 3,
    }


def dots(rows: list[Row], column: str, hover: list[str], name: str = "") -> Row:
    """One estimate with its interval on each line."""
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": [round(row[column], 5) for row in rows],
        "y": list(range(len(rows))),
        "error_x": error_bars(rows, column),
        "marker": {"color": ACCENT, "size": 9},
        "cliponaxis": False,
        "hoverinfo": "text",
        "hovertext": hover,
    }


def curve(name: str, number: int, xs: Iterable[float], ys: Iterable[float]) -> Row:
    """The series with that number, which has a colour, a marker and a dash of its own."""
    colour, symbol, dash = (styles[number % len(styles)] for styles in (COLOURS, MARKERS, DASHES))
    style = {
        "line": {"color": colour, "width": 2, "dash": dash},
        "marker": {"color": colour, "symbol": symbol, "size": 8},
    }
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": wrapped(name),
        "x": [*xs],
        "y": [*ys],
        "cliponaxis": False,
    } | style


def rate_curve(name: str, number: int, xs: Iterable[float], rows: list[Row], hover: list[str]) -> Row:
    """A curve of win rates, with their intervals."""
    trace = curve(name, number, xs, (round(row["win_rate"], 5) for row in rows))
    intervals = error_bars(rows, "win_rate", trace["line"]["color"])
    return trace | {"error_y": intervals, "hoverinfo": "text", "hovertext": hover}


def dot_plot(traces: list[Row], labels: list[str], xaxis: Row, **layout: Any) -> Chart:
    """A chart with one line for each label, from the top down."""

    def lines(longest: int, size: int) -> Row:
        yaxis = label_axis(labels, longest, range=[len(labels) - 0.4, -0.6], tickfont={"size": size})
        step = 26 + (size + 3) * max(text.count("<br>") for text in yaxis["ticktext"])
        return {"height": 96 + step * len(labels), "yaxis": yaxis | {"showgrid": True, "gridcolor": "#f1f3f6"}}

    wide = chart(traces, xaxis=xaxis, **lines(_LONGEST_LINE, 13), **layout)
    # The title has been escaped, which leaves its spaces as they were.
    title = xaxis["title"] | {"text": "<br>".join(textwrap.wrap(xaxis["title"]["text"], 24))}
    legend = top_legend()["legend"] | {"orientation": "v", "x": 1, "xanchor": "right", "font": {"size": 11}}
    narrow_axis = xaxis | {"title": title, "nticks": 4, "tickangle": 0}
    return with_narrow(wide, xaxis=narrow_axis, legend=legend, **lines(_NARROW_LINE, 11))


def target_band(target: tuple[float, float], along: str) -> Row:
    """The layout that shades the target on the axis `along`, which is x or y."""
    across = "y" if along == "x" else "x"
    span = {f"{along}0": target[0], f"{along}1": target[1], f"{across}0": 0, f"{across}1": 1, f"{across}ref": "paper"}
    shade = {"type": "rect", "fillcolor": "rgba(90,100,117,0.12)", "line": {"width": 0}, "layer": "below"}
    place = {along: (target[0] + target[1]) / 2, across: 1, f"{across}ref": "paper"}
    place |= {"yanchor": "bottom"} if along == "x" else {"xanchor": "left"}
    words = f"target {band(target)}" if along == "x" else f"target<br>{band(target)}"
    note = {"text": words, "showarrow": False, "font": {"size": 11, "color": MUTED}}
    return {"shapes": [shade | span], "annotations": [note | place]}


def top_legend() -> Row:
    return {
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
    }
