"""The report that the dashboard links to: one figure for each rate, and a phone's width."""

import pytest

import echospire_sim as es
from echospire_sim import formatting
from kits.interfaces.browser import LAPTOP, drawn, opened_page, resize

RUNS = 16


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """An odd number of wins in 16 runs is a half of a tenth of a point."""
    return es.sweep(out=tmp_path_factory.mktemp("report") / "results", policies="regular", runs=RUNS, workers=1)


@pytest.fixture(scope="module")
def phone(browser, results):
    address, size = (results.folder / "report.html").as_uri(), {"width": 390, "height": 844}
    with opened_page(browser, address, lambda url: url == address, size, offline=True, has_touch=True) as page:
        page.get_by_text("As a table").click()
        yield page


@pytest.fixture
def page(phone):
    """The same one, at a laptop's width."""
    size = phone.viewport_size
    resize(phone, LAPTOP)
    yield phone
    resize(phone, size)


def are_in_sight(elements):
    boxes = elements.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    return boxes and all(0 <= box["left"] < box["right"] <= 390 for box in boxes)


def test_the_pages_script_rounds_as_python_does(phone):
    shares = [step / 4000 for step in range(4001)] + [0.0001, 0.49249999999999994, 0.4924996]
    sent = [round(share, formatting.KEPT_DECIMALS) for share in shares]
    assert phone.evaluate("all => all.map(percent)", sent) == [*map(formatting.percent, shares)]
    changes = phone.evaluate("all => all.map((share) => points(-share))", sent)
    assert [change.replace("\N{MINUS SIGN}", "-") for change in changes] == [
        formatting.signed(-each) for each in shares
    ]
    assert (formatting.percent(0.4925), formatting.percent(0.0001), formatting.signed(-0.0125)) == (
        "49.3%",
        "<0.1%",
        "-1.3",
    )


def test_a_phone_shows_every_cell_of_the_heat_map_and_scrolls_by_them(phone):
    chart = drawn(phone, "heat_map")
    assert are_in_sight(chart.locator(".textpoint"))
    box, top = chart.locator(".nsewdrag").bounding_box(), phone.evaluate("scrollY")
    touches = phone.context.new_cdp_session(phone)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 5]):
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2 - 20 * step}
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.wait_for_function("top => scrollY > top", arg=top)


def test_a_phone_shows_a_pair_with_its_rate_and_the_deadliest_fights_with_their_bars(phone):
    assert are_in_sight(phone.locator('[data-table="pairs"] td:nth-child(-n + 3)'))
    chart = drawn(phone, "enemies")
    assert are_in_sight(chart.locator(".scatterlayer .point"))
    assert chart.locator(".nsewdrag").bounding_box()["width"] > 150
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_heat_map_and_the_table_round_a_half_alike(page, results):
    wins = results.win_rates()["wins"].to_list()
    assert any(count % 4 == 1 for count in wins)
    expected = sorted(f"{(125 * count + 1) // 2 / 10}%" for count in wins)
    labels = drawn(page, "heat_map").locator(".textpoint tspan.line:first-child").all_text_contents()
    assert sorted(label.strip("\u200b").split()[0] for label in labels) == expected
    assert sorted(page.locator('[data-table="pairs"] .figures b').all_inner_texts()) == expected
