"""Rollback and the audit log, on each store, and behind a TLS proxy."""

import pytest
from playwright.sync_api import expect

from kits.interfaces.admin import logged_in, served, start_over
from kits.interfaces.browser import PHONE
from kits.interfaces.service import ONE_PAIR, STORES, Api
from kits.servers.processes import only_in_ci
from kits.servers.proxy import behind_nginx

SQLITE, POSTGRES = STORES


@pytest.fixture(scope="module", params=[pytest.param(SQLITE, marks=pytest.mark.xdist_group("shared_server")), POSTGRES])
def root(request, tmp_path_factory):
    if request.param == SQLITE:
        _, root = request.getfixturevalue("shared_server")
        yield root
        start_over(root)
    else:
        with served(tmp_path_factory.mktemp("admin"), request.param) as (_, root):
            yield root


def test_a_rollback_goes_by_field_names_what_stays_and_takes_a_note(browser, root):
    before = root.publish()["number"]
    root.publish({"cards.rift_strike.values.damage": 90, "cards.rift_strike.cost": 0})
    root.edit({"cards.rift_strike.name": "<b>Blow", "cards.rift_strike.cost": 3})
    with logged_in(browser, root, "publications") as screen:
        page = screen.page
        screen.press(page.locator(f'[data-publication="{before}"]').get_by_text("Roll back to this"))
        screen.shows("<b>Blow, cost: stays 3 and does not go back to 1, since the draft has its own edit", ".kept")
        expect(page.locator(".kept")).not_to_contain_text("damage")
        screen.tab_to(page.get_by_label("Note for the history"))
        page.keyboard.insert_text("Far too\tstrong")
        screen.press(screen.button("Roll back"))
        screen.shows(f"Rollback to {before}Far too strong", "[data-publication]")
        screen.shows("values.damage90→6", ".halves")

        screen.press(page.locator(f'[data-publication="{before + 1}"]').get_by_text("What it changed"))
        screen.shows("values.damage6→90", ".halves")
        screen.choose("To", f"Draft {root.get('admin/draft')['hash'][:8]}")
        screen.shows("cost1→3", ".halves")
        screen.module("Versions", "Audit log")
        screen.shows("Far too strong", ".audit")
    card = root.get("admin/draft/cards/rift_strike")["data"]
    assert (card["name"], card["cost"], card["values"]["damage"]) == ("<b>Blow", 3, 6)


def test_the_audit_log_is_searched_for_a_person_a_record_or_a_job(browser, root):
    ada = root.sign_up("Ada 100% Lovelace")
    account = ada.get("auth/me")["id"]
    root.put(f"admin/users/{account}/role", {"role": "Designer"})
    ada.edit({"cards.crush_depth.cost": 3})
    job = root.ended(root.post("simulation/jobs", {"kind": "sweep", **ONE_PAIR, "runs": 1}))
    root("DELETE", f"simulation/jobs/{job['id']}")
    hers = ["cards.crush_depth", "Account of Ada 100% Lovelace"]
    with logged_in(browser, root, "audit") as screen:
        records = screen.page.locator(".audit td:first-child")
        for label, typed, found in [
            ("Person", "LOVELACE", hers),
            ("Person", "a%e", []),
            ("Person", "0% l", hers),
            ("Record's name or id", account, hers[1:]),
            ("Record's name or id", "Crush Depth", hers[:1]),
            ("Record's name or id", "nothing", []),
            ("Record's name or id", "cards.crush_depth", hers[:1]),
            ("Person", "root", []),
        ]:
            screen.page.get_by_label(label).fill(typed)
            # So that it does not wait for a pause in the typing, as the last search below does.
            screen.page.keyboard.press("Tab")
            expect(records).to_have_text(found)
        screen.page.get_by_label("Record's name or id").fill(job["id"])
        expect(records.first).to_have_text(f"jobs.{job['id']}")
        screen.page.set_viewport_size(PHONE)
        row, when = records.first.locator("..").bounding_box(), screen.page.get_by_text(" UTC").first.bounding_box()
        assert when["x"] + when["width"] <= PHONE["width"] and when["y"] + when["height"] <= row["y"] + row["height"]


@pytest.mark.parametrize("root", [POSTGRES], indirect=True)
def test_an_open_tab_hears_of_a_change_of_role(browser, root):
    """By way of Redis. `test_access.py` has it without."""
    user = root.appoint("Analyst")
    with logged_in(browser, user, "effects") as screen:
        screen.shows("Kill outright.")
        root.put(f"admin/users/{user.get('auth/me')['id']}/role", {"role": "Player"})
        screen.shows("Ask a SuperAdmin")


@only_in_ci
def test_a_designer_compares_publishes_and_rolls_back_behind_a_tls_proxy(browser, root, tmp_path):
    live = root.publish()
    with (
        behind_nginx(root, tmp_path) as (client, _),
        logged_in(browser, Api(client, root.tokens), "content/cards/rift_strike", ignore_https_errors=True) as screen,
    ):
        screen.field("values.damage").fill("7")
        screen.choose("Runs a pair", "200")
        screen.choose("Only classes", "The Anchor")
        screen.button("Compare").click()
        screen.page.locator(".job .verdict").first.wait_for()
        screen.module("Versions")
        screen.button("Publish").click()
        screen.answer("Publish")
        screen.shows(f"Publication {live['number'] + 1}", "[data-publication]")
        assert root.get("gamedata/cards")["records"]["rift_strike"]["values"]["damage"] == 7
        screen.button("Roll back to this").first.click()
        screen.answer("Roll back")
        screen.shows(f"Rollback to {live['number']}", "[data-publication]")
        assert [cookie["secure"] for cookie in screen.page.context.cookies()] == [True]
    assert root.get("gamedata/snapshot")["hash"] == live["hash"]
