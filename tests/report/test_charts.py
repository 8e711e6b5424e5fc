"""`results.charts`, and what a notebook shows."""

import json

import polars as pl
import pytest
from plotly.graph_objects import Figure

import echospire_sim as es
from echospire_sim.cli.output import in_points
from echospire_sim.formatting import percent, points
from echospire_sim.report.drawing import SCALE
from kits import reports
from kits.reports import POLICY_FILE, SCRIPT, Report, sweep

pytestmark = pytest.mark.xdist_group("report")

IN_THE_REPORT = ["heat_map", "endings", "cards", "enemies", "ladder"]
CHARTS = [*IN_THE_REPORT, "relics", "minigames", "variants"]


@pytest.mark.parametrize("name", IN_THE_REPORT)
def test_python_and_the_report_draw_the_same_chart(results, name):
    figure = json.loads(getattr(results.charts, name)().to_json())
    assert figure["data"]
    assert figure["data"] == Report(results).part("charts", name)["data"]


@pytest.mark.parametrize("make", [reports.one_run_sweep, reports.hopeless_sweep, reports.unfinished_sweep])
def test_a_chart_with_nothing_to_draw_says_why(sparse_results, make):
    results = sparse_results[make]
    for policy in results.manifest.policies:
        for name in CHARTS:
            figure = getattr(results.charts, name)(policy=policy)
            assert isinstance(figure, Figure)
            assert figure.data or figure.layout.annotations[0].text
            assert ("unfinished" in figure.layout.title.text) != results.finished


def test_a_swept_line_is_in_the_order_of_its_numbers_with_its_intervals(results):
    (line,) = results.charts.swept().data
    points = results.swept().filter(policy="heuristic").sort("number")
    assert line.x == (25, 40)  # the grid lists 40 first
    assert line.y == pytest.approx(points["win_rate"].to_list(), abs=1e-5)
    assert line.error_y.array == pytest.approx((points["high"] - points["win_rate"]).to_list(), abs=1e-5)
    assert line.error_y.arrayminus == pytest.approx((points["win_rate"] - points["low"]).to_list(), abs=1e-5)


def test_a_grid_over_words_has_labels_and_only_as_many_lines_as_colours(tmp_path):
    grid = {"cards.bulkhead.rarity": ["common", "rare"], "classes.anchor.hp": list(range(30, 38))}
    figure = sweep(tmp_path, {"grid": grid}, runs=1, report=False).charts.swept("cards.bulkhead.rarity")
    assert figure.layout.xaxis.ticktext == ("common", "rare")
    shown = [line.marker.symbol for line in figure.data if line.visible is True]
    assert (len(figure.data), len(shown), len(set(shown))) == (8, 6, 6)


def test_a_chart_shows_the_setting_that_is_named(results):
    named = {"policy": "heuristic", "variant": "classes.anchor.hp=25"}
    figure = results.charts.heat_map(**named)
    assert list(figure.data[0].z[0]) == results.win_rates().filter(**named)["win_rate"].to_list()
    assert "hp=25" in figure.layout.title.text


def test_the_card_chart_holds_both_ends_of_the_tier_list(results):
    effects = results.cards().filter(policy="heuristic", variant="classes.anchor.hp=40")["effect"]
    drawn = results.charts.cards(most=2).data[0].x
    assert drawn == pytest.approx((100 * effects.max(), 100 * effects.min()), abs=1e-4)


@pytest.mark.parametrize(
    ("chart", "options", "message"),
    [
        ("heat_map", {"policy": "heurstic"}, "Did you mean 'heuristic'"),
        ("endings", {"polcy": "heuristic"}, "Did you mean 'policy'"),
        ("swept", {"path": "classes.anchor.h"}, "Did you mean 'classes.anchor.hp'"),
        ("cards", {"most": 0}, "most"),
    ],
)
def test_a_mistake_is_named(results, chart, options, message):
    with pytest.raises(es.InputError, match=message):
        getattr(results.charts, chart)(**options)


def test_a_sweep_with_no_grid_has_no_swept_chart(tmp_path):
    with pytest.raises(es.InputError, match="'grid'"):
        reports.one_run_sweep(tmp_path).charts.swept()


def test_the_colour_scale_only_darkens():
    channels = [bytes.fromhex(colour[1:]) for _, colour in SCALE]
    lightness = [0.2126 * red + 0.7152 * green + 0.0722 * blue for red, green, blue in channels]
    assert lightness == sorted(lightness, reverse=True)


def test_notebook_displays_hold_the_figures_and_no_markup_of_a_user(results):
    comparison = results.compare("classes.anchor.hp=25", "classes.anchor.hp=40")
    assert percent(results.overall()["win_rate"].max()) in results._repr_html_()
    assert f"{100 * comparison.difference:+z.1f} points" in comparison._repr_html_()
    for shown in (results._repr_html_(), comparison._repr_html_()):
        assert "&lt;b&gt;mine&amp;.yaml" in shown
        assert not any(text in shown for text in (SCRIPT, POLICY_FILE, "<img"))


def test_the_display_of_an_unfinished_sweep_says_so(tmp_path):
    shown = reports.unfinished_sweep(tmp_path)._repr_html_()
    assert "unfinished" in shown
    assert "not played yet" in shown


def test_a_change_that_rounds_to_zero_has_no_minus():
    row = {"effect": -0.0004, "low": -0.0126, "high": 0.0118}
    assert points(row) == "+0.0 points (-1.3 to +1.2)"
    assert str(in_points(pl.DataFrame(row), [], [*row]).row(0)) == "(0.0, -1.3, 1.2)"
