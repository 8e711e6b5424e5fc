"""The report in Chromium, with the network off."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from echospire_sim.formatting import percent
from kits import reports
from kits.interfaces.browser import LAPTOP, PHONE, drawn, opened_page, resize
from kits.reports import MARKUP, POLICY_FILE, SCRIPT

pytestmark = pytest.mark.xdist_group("report")


@contextmanager
def opened(browser, results):
    address = (results.folder / "report.html").as_uri()
    with opened_page(browser, address, lambda url: url == address, offline=True) as page:
        yield page


@pytest.fixture(scope="module")
def shared_page(browser, results):
    with opened(browser, results) as page:
        drawn_unseen = page.locator('[data-chart="ladder"] svg').count()
        yield page, page.locator("#picker [name=variant]").input_value(), drawn_unseen


@pytest.fixture
def page(shared_page):
    """Opening takes most of a test's time, so one page is put back as it was."""
    page, variant, _ = shared_page
    resize(page, LAPTOP)
    if page.input_value("#picker [name=variant]") != variant:
        page.select_option("#picker [name=variant]", variant)
    page.locator('[data-table="cards"]').get_by_label("Filter").fill("")
    return page


def all_drawn(page):
    names = page.locator("[data-chart]").evaluate_all("all => all.map(each => each.dataset.chart)")
    return {name: drawn(page, name) for name in names}


def column(page, table, place):
    return page.locator(f'[data-table="{table}"] tbody td:nth-child({place})').all_inner_texts()


def test_every_chart_is_drawn_when_it_is_reached(shared_page):
    page, _, drawn_unseen = shared_page
    assert drawn_unseen == 0
    charts = all_drawn(page)
    assert list(charts) == ["heat_map", "swept-classes.anchor.hp", "endings", "cards", "enemies", "ladder"]
    for chart in charts.values():
        assert chart.locator(".cartesianlayer .point, .hm image").count() > 0


def test_a_column_sorts_as_numbers_both_ways_with_blanks_last(page):
    cards = page.locator('[data-table="cards"]')
    cards.get_by_role("button", name="Show all").click()
    for descending in (True, False):
        cards.get_by_role("button", name="Damage per play").click()
        cells = column(page, "cards", 8)
        figures = [float(cell) for cell in cells if cell[0].isdigit()]
        assert len(set(figures)) > 3
        assert [float(cell) for cell in cells[: len(figures)]] == sorted(figures, reverse=descending)


def test_filters_narrow_the_tier_list_and_outlast_a_change_of_setting(page, results):
    cards = page.locator('[data-table="cards"]')
    cards.get_by_label("rarity").select_option("rare")
    assert {name.splitlines()[1].split()[0] for name in column(page, "cards", 1)} == {"rare"}
    cards.get_by_label("rarity").select_option("")
    cards.get_by_label("Filter").fill("BULKH")
    for variant in results.manifest.experiment.variants:
        page.select_option("#picker [name=variant]", variant)
        offers = results.cards().filter(id="bulkhead", policy="heuristic", variant=variant)["offers"].item()
        assert column(page, "cards", 3) == [f"{offers:,}"]
    cards.get_by_label("Filter").fill("no such card")
    expect(cards).to_contain_text("Nothing matches")


def test_the_picker_redraws_a_chart(page, results):
    for variant in results.manifest.experiment.variants:
        page.select_option("#picker [name=variant]", variant)
        rates = results.win_rates().filter(policy="heuristic", variant=variant)["win_rate"]
        shown = drawn(page, "heat_map").locator(".textpoint").all_text_contents()
        assert [text.split()[0] for text in shown] == [*map(percent, rates)]


def test_markup_in_names_shows_as_text(page):
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("#findings")).to_contain_text(SCRIPT)
    page.locator('[data-table="cards"]').get_by_label("Filter").fill("alert")
    assert column(page, "cards", 1)[0].splitlines()[0] == SCRIPT
    assert SCRIPT in drawn(page, "cards").locator(".ytick").all_text_contents()
    assert POLICY_FILE in drawn(page, "ladder").locator(".ytick").all_text_contents()
    assert "<b>$x$" in drawn(page, "heat_map").locator(".ytick").text_content()
    assert page.locator("main img, main script").count() == 0


def test_a_command_is_copied(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    command = page.locator(".finding .command").first
    command.get_by_role("button").click()
    page.wait_for_function("() => navigator.clipboard.readText().then(Boolean)")
    assert page.evaluate("navigator.clipboard.readText()") == command.locator("code").inner_text()


def test_a_narrow_window_does_not_scroll_sideways(page):
    resize(page, PHONE)
    all_drawn(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("make", [reports.one_run_sweep, reports.hopeless_sweep, reports.unfinished_sweep])
def test_a_sweep_with_little_in_it_still_reads_well(browser, sparse_results, make):
    results = sparse_results[make]
    with opened(browser, results) as page:
        for policy in results.manifest.policies:
            if page.locator("#picker").count():
                page.select_option("#picker [name=policy]", policy)
            assert all(chart.text_content() for chart in all_drawn(page).values())
            assert all(page.locator("section [data-table]").all_text_contents())
            words = page.locator("main").inner_text().replace("%", " ").split()
            assert not {"NaN", "nan", "null", "None", "undefined", "Infinity"} & set(words)
