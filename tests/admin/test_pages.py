"""One browser, and one server a store. Each test starts from the first publication, with nothing unsaved."""

from contextlib import ExitStack, suppress
from functools import cache
from uuid import uuid4

import pytest
from markupsafe import escape
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect
from rich.filesize import decimal

from echospire_sim.admin.unsaved import UnsavedEdits
from kits.interfaces.admin import Screen, logged_in, served, start_over
from kits.interfaces.service import ONE_PAIR, STORES
from kits.reports import MARKUP

STRIKE = "content/cards/rift_strike"
on_every_store = pytest.mark.parametrize("store", STORES)


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """Gives the server on a store, which starts when it is first asked for, with its users and its folder."""

    @cache
    def server_on(store):
        server, root = running.enter_context(served(data := tmp_path_factory.mktemp("admin"), store))
        return server, root, root.appoint("Designer"), data

    with ExitStack() as running:
        yield server_on


@pytest.fixture
def store():
    return "sqlite"


@pytest.fixture
def root(servers, store):
    server, root, *_ = servers(store)
    logged = len(server.err)
    yield root
    start_over(root)
    assert "Traceback" not in server.err[logged:]


@pytest.fixture
def designer(servers, store, root):
    """The same one each time, since to log another in is to load two more pages."""
    *_, designer, data = servers(store)
    unsaved = UnsavedEdits(data / "unsaved", designer.get("auth/me")["id"])
    for key in unsaved.all():
        unsaved.drop(key)
    unsaved.dismissed_until = root.revision
    return designer


def strike(api):
    return api.get("admin/draft/cards/rift_strike")["data"]


@on_every_store
def test_a_designer_edits_a_card_compares_publishes_and_rolls_back(browser, designer):
    # The comparison plays the fewest runs that the page offers, on each pair that is left.
    others = designer.get("admin/names")["factions"].keys() - {"valerii", "unaligned"}
    live = designer.publish({f"factions.{faction}.bans": ["anchor"] for faction in others})
    designer.edit({"factions.unaligned.bans": ["anchor"]})
    with logged_in(browser, designer) as screen:
        page = screen.page
        screen.module("Cards")
        page.get_by_label("Search").fill("rift strike")
        screen.shows("1 of ")
        page.get_by_role("link", name="Rift Strike").click()
        screen.shows("Deal 6 damage.", ".face")
        screen.field("values.damage").fill("30")
        screen.shows("Deal 30 damage.", ".face")
        assert strike(designer)["values"]["damage"] == 6

        screen.choose("Runs a pair", "200")
        screen.choose("Only classes", "The Anchor")
        screen.button("Compare").click()
        screen.shows("The player wins more often", ".job .verdict")
        screen.shows("only one side has:The Anchor, Unaligned: ", ".job")
        measured = f"Draft {designer.get('admin/draft')['hash'][:8]} against publication {live['number']}"
        screen.shows(f"{measured}Current draft", ".job")
        screen.field("values.damage").fill("31")
        screen.save()
        screen.shows(f"{measured}Stale", ".job")
        screen.field("values.damage").fill("30")
        screen.save()

        screen.module("Versions")
        screen.shows("values.damage6→30", ".changes")
        screen.shows(f"{measured}Current draft", ".job")
        page.get_by_label("Note for the history").fill("A harder strike")
        screen.button("Publish").click()
        screen.answer("Publish")
        screen.shows("A harder strike", "[data-publication]")
        assert designer.get("gamedata/cards")["records"]["rift_strike"]["values"]["damage"] == 30

        screen.module("Versions", "Audit log")
        row = page.get_by_role("row").filter(has_text="cards.rift_strikevalues.damage630edit")
        screen.shows(designer.get("auth/me")["name"], row)
        designer.edit({"cards.ballast_punch.cost": 3})
        screen.module("Versions")
        screen.shows(f"{measured}Stale", ".job")
        screen.module("Versions", "History")
        page.locator(f'[data-publication="{live["number"]}"]').get_by_text("Roll back to this").click()
        screen.answer("Roll back")
        screen.shows(f"Rollback to {live['number']}", "[data-publication]")
    assert designer.get("gamedata/snapshot")["hash"] == live["hash"]
    assert strike(designer)["values"]["damage"] == 6


@on_every_store
def test_a_flagged_card_goes_by_way_of_a_proposal_to_a_verified_fix(browser, designer):
    designer.publish({"cards.ballast_punch.values.damage": 80, "cards.ballast_punch.name": MARKUP})
    with logged_in(browser, designer, "simulations") as screen:
        page = screen.page
        screen.choose("Classes", "The Anchor")
        screen.choose("Policies", "heuristic")
        page.get_by_label("Runs a pair").fill("150")
        screen.button("Start").click()
        page.get_by_text("Open in the dashboard").first.click()
        screen.panel("Findings").get_by_role("link", name=f"Edit {MARKUP}").wait_for()
        (cards := screen.panel("The strongest and the weakest cards")).scroll_into_view_if_needed()
        screen.shows("onerror=", cards)
        # The report's own tests draw it.
        address, target = page.get_by_text("Full report").evaluate("link => [link.href, link.target]")
        report = page.request.get(address)
        assert (target, report.headers["content-type"].partition(";")[0]) == ("_blank", "text/html")
        assert escape(MARKUP) in report.text()

        screen.module("Balance dashboard", "Proposals")
        proposals = page.locator(".proposal")
        proposals.last.get_by_text("Dismiss").click()
        screen.panel("Dismissed").wait_for()
        proposals.filter(has_text=MARKUP).get_by_text("Modify").click()
        page.get_by_label("Damage, now 80").fill("11")
        screen.answer("Accept")
        proposals.first.get_by_text("Accept").click()
        expect(screen.panel("Accepted into the draft").get_by_role("heading", level=3)).to_have_count(2)
        page.get_by_text("Compare and publish the draft").click()
        screen.button("Publish").click()
        screen.shows("No finished comparison has measured this draft.", ".dialog")
        screen.answer("Publish")
        verifying = screen.panel("Published, and their verifying runs")
        screen.shows("The player wins less often", verifying)
        screen.shows(f"{MARKUP} was flagged (overpowered), and is now not flagged.", verifying)
        verifying.get_by_role("button", name="Delete").click()
        screen.answer("Delete")
        screen.shows("Its results have been deleted.", verifying)
        screen.shows(f"{MARKUP}: Damage = 11", verifying)
    assert designer.get("gamedata/cards")["records"]["ballast_punch"]["values"]["damage"] == 11


def test_unsaved_edits_outlast_an_ended_login_and_a_conflict(browser, root, designer):
    with logged_in(browser, designer, STRIKE) as screen:
        screen.field("values.damage").fill("8")
        screen.shows("Deal 8 damage.", ".face")
        # That ends every other login.
        designer.post("auth/password", dict.fromkeys(["password", "new_password"], "correct horse"))
        root.edit({"cards.rift_strike.cost": 2, "cards.rift_strike.values.damage": 5})
        # The page may find out first, and reload.
        with suppress(PlaywrightError):
            screen.button("Save").evaluate_all("found => found[0]?.click()")
        screen.button("New account").wait_for()
        screen.log_in(designer.get("auth/me")["name"])
        screen.holds("values.damage", "8")
        screen.button("Save").click()
        screen.shows("root has changed this record", ".dialog")
        assert strike(root)["values"]["damage"] == 5
        screen.answer("Keep both")
        screen.holds("cost", "2")
        screen.save()
        assert (strike(root)["cost"], strike(root)["values"]["damage"]) == (2, 8)
        root.edit({"cards.rift_strike.cost": 3})
        screen.holds("cost", "3")


def test_two_tabs_share_an_edit_and_follow_its_save_and_the_records_deletion(browser, designer):
    card = {"name": "Spark", "rarity": "common", "type": "skill", "cost": 1, "keywords": ["exhaust"]}
    designer.post("admin/draft/cards", {"id": "spark", "data": card | {"upgrade": {"keywords": ["retain"]}}})
    with logged_in(browser, designer, "content/cards/Spark") as screen:
        screen.holds("cost", "1")
        other = Screen(screen.page.context.new_page())
        other.page.goto(screen.page.url)
        other.holds("cost", "1")
        screen.field("cost").fill("2")
        other.holds("cost", "2")
        # An upgrade with no keywords is not one that leaves them alone.
        other.choose(other.field("upgrade.keywords"), "Retain")
        expect(screen.field("upgrade.keywords")).not_to_contain_text("Retain")
        other.save()
        screen.shows("Saved, not published", ".bar .badge")
        saved = designer.get("admin/draft/cards/spark")
        assert (saved["data"]["cost"], saved["data"]["upgrade"]) == (2, {"keywords": []})
        designer("DELETE", "admin/draft/cards/spark", version=saved["version"])
        screen.shows("Deleted", ".bar .badge")


def test_a_player_and_a_stranger_see_nothing(browser, root):
    with logged_in(browser, root.sign_up(), STRIKE) as screen:
        screen.shows("Ask a SuperAdmin")
        expect(screen.page.locator("nav")).to_have_count(0)
    assert root.client.get(f"/admin/reports/{'0' * 32}").status_code == 401
    page = root.client.get(f"/admin/{STRIKE}")
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]


@on_every_store
def test_the_matrix_bans_a_class_and_a_job_can_be_cancelled(browser, designer):
    with logged_in(browser, designer, "restrictions") as screen:
        screen.page.get_by_label("The Anchor in Unaligned").click()
        screen.shows("1 unpublished change", "nav")
        assert designer.get("admin/draft/factions/unaligned")["data"]["bans"] == ["anchor"]
        screen.module("Simulations")
        screen.page.get_by_label("Runs a pair").fill("999999")
        screen.button("Start").click()
        screen.shows("the limit is 5,000,000")
        screen.page.get_by_label("Runs a pair").fill("30000")
        screen.button("Start").click()
        screen.shows("of 2,070,000 runs", ".job")
        screen.button("Cancel").click()
        screen.shows(f"Cancelled by {designer.get('auth/me')['name']}.", ".job")


def test_a_super_admin_resets_a_password(browser, root):
    forgetful = root.sign_up(f"<b>{uuid4().hex[:8]}")
    name = forgetful.get("auth/me")["name"]
    with logged_in(browser, root, "accounts") as screen:
        page = screen.page
        page.get_by_label("Search by name").fill(name)
        expect(page.locator(".account")).to_have_count(1)
        screen.button("Reset password").click()
        screen.answer("Cancel")
        screen.button("Reset password").click()
        screen.shows(f"Reset the password of {name}", ".dialog")
        for new, again, fault in [("short", "short", "at least 8"), ("battery staple", "battery", "differ")]:
            page.get_by_label("New password").fill(new)
            page.get_by_label("Type it again").fill(again)
            screen.button("Reset it").click()
            screen.shows(fault, ".dialog .fault")
        assert forgetful.get("auth/me")
        page.get_by_label("Type it again").fill("battery staple")
        screen.answer("Reset it")
        screen.module("Versions", "Audit log")
        screen.shows("resetroot", page.get_by_role("row").filter(has_text=f"Account of {name}password"))
    forgetful.get("auth/me", expect=401)
    assert root.post("auth/login", {"name": name, "password": "battery staple"})


@on_every_store
def test_a_jobs_size_is_shown_and_a_designer_deletes_it(browser, root, designer):
    job = root.ended(root.post("simulation/jobs", {"kind": "sweep", **ONE_PAIR, "runs": 21}))
    with logged_in(browser, root.appoint("Analyst"), "simulations") as screen:
        screen.shows(decimal(job["size"]), ".job")
        expect(screen.button("Delete results")).to_have_count(0)
    with logged_in(browser, designer, "simulations") as screen:
        screen.shows(f"Results take {decimal(root.get('simulation/storage')['size'])}")
        card = screen.page.locator(".job").filter(has_text="21 runs a pair")
        for answer, status in [("Cancel", "done"), ("Delete", "deleted")]:
            card.get_by_role("button", name="Delete").click()
            screen.answer(answer)
            expect(card).to_have_count(int(status == "done"))
            assert root.get(f"simulation/jobs/{job['id']}")["status"] == status
        screen.load(f"?sweep={job['id']}")
        screen.button("Sweep the live game").wait_for()
        expect(screen.page.locator(".q-notification")).to_have_count(0)


class TestInOneTab:
    """These need no login or load of their own."""

    @pytest.fixture(scope="class")
    @classmethod
    def tab(cls, browser, servers):
        _, _, designer, _ = servers("sqlite")
        with logged_in(browser, designer, "nowhere") as screen:
            yield screen

    @pytest.fixture
    def screen(self, tab, designer):
        yield tab
        tab.open("nowhere")

    def test_a_comparison_that_no_run_meets_says_what_to_select(self, screen, designer):
        designer.edit({"difficulties.hard.hp_percent": 1000})
        designer.ended(designer.post("simulation/jobs", {"kind": "compare", **ONE_PAIR, "runs": 5}))
        screen.open("simulations")
        screen.shows("Untested: these runs say nothing about the change", ".job .verdict")
        screen.shows("No run met Hard: HP percent.", ".job")
        screen.shows("Select the difficulty Hard under Simulations.", ".job")
        screen.module("Versions")
        screen.button("Publish").click()
        screen.shows("No finished comparison has measured this draft.", ".dialog")

    def test_enemies_maps_and_events_are_shown_as_the_engine_has_them(self, screen):
        screen.open("content/enemies/siege_echo")
        screen.field("values.damage").fill("100")
        screen.shows("1BarrageAttack 450 in 3 hits450", ".timeline")
        screen.choose("Difficulty", "Hard")
        screen.shows("1BarrageAttack 633 in 3 hits633", ".timeline")
        screen.button("Scaling").click()
        screen.charts(2)
        expect(screen.page.locator(".js-plotly-plot .scatterlayer .trace")).to_have_count(6)
        screen.open("content/maps/rift")
        for end in (0, 1):
            screen.field(f"layers[0].width[{1 - end}]").fill("4")
        expect(screen.page.locator('.node[style*="top: 22px"]')).to_have_count(4)
        screen.open("content/events/wildcat_well")
        screen.field("values.third").fill("77")
        screen.shows("Gain 77 gold.", screen.page.locator(".branch .branch .branch").last)

    def test_a_new_card_is_built_from_effects_with_each_fault_at_its_field(self, screen, designer):
        screen.open("content/cards")
        page = screen.page
        screen.button("New").click()
        page.get_by_label("Id", exact=True).fill("Arc Cutter")
        screen.answer("Start editing")
        screen.button("+ Values").click()
        page.get_by_label("New name, then Enter").fill("stacks_given")
        page.keyboard.press("Enter")
        screen.field("values.stacks_given").fill("2")
        screen.button("+ Effects").click()
        screen.button("+ Add to effects").click()
        screen.choose(screen.field("effects[1].do"), "status")
        screen.choose(screen.field("effects[1].status"), "Breach")
        screen.field("effects[1].amount").fill("stacks_givn")
        screen.button("Save").click()
        screen.shows("Amount: unknown name 'stacks_givn'. Did you mean 'stacks_given'?", ".item:has(.q-field--error)")
        expect(page.locator(".q-field--error input")).to_have_value("stacks_givn")
        screen.field("effects[1].amount").fill("stacks_given")
        screen.button("Move up").click()
        screen.shows("Apply 2 Breach. Deal 1 damage.", ".face")
        # Only now, since the move draws the form again.
        screen.field("name").fill(MARKUP)
        screen.shows(MARKUP, ".face")
        screen.save()
        screen.shows(MARKUP, ".face")
        screen.module("Cards")
        screen.choose("Draft", "added")
        expect(page.locator(".records td a")).to_have_text([MARKUP])
        screen.module("Versions")
        screen.button("Revert").click()
        screen.answer("Revert")
        screen.shows("No differences.")
        effects = designer.get("admin/draft/cards/arc_cutter/versions")[1]["data"]["effects"]
        assert effects == [
            {"do": "status", "status": "breach", "amount": "stacks_given"},
            {"do": "damage", "amount": 1},
        ]

    @pytest.mark.parametrize(
        ("path", "role", "name"),
        [
            ("content/cards?search=rift+blow", "button", "Import CSV"),
            ("content/cards?search=rift+blow", "textbox", "Search"),
            ("publish", "button", "Publish"),
            ("publications", "button", "Download as a folder"),
        ],
        ids=["import", "search", "publish", "download"],
    )
    def test_an_edit_by_someone_else_takes_no_control_from_under_the_user(self, screen, root, path, role, name):
        root.edit({"cards.rift_strike.name": "Rift Blow"})
        screen.open(path)
        if path == "publications":
            screen.pick("To", f"Draft {root.get('admin/draft')['hash'][:8]}")
        screen.shows("Rift Blow", ".nicegui-sub-pages")
        (control := screen.page.get_by_role(role, name=name, exact=True).first).focus()
        root.edit({"cards.rift_strike.name": "Rift Blow Two"})
        screen.shows("Rift Blow Two", ".nicegui-sub-pages")
        expect(control).to_be_focused()

    def test_a_sheet_goes_out_and_back_and_cannot_undo_a_later_edit_unnoticed(self, screen, root, designer, tmp_path):
        screen.open("content/cards")
        with screen.page.expect_download() as download:
            screen.button("Export CSV").click()
        download.value.save_as(sheet := tmp_path / download.value.suggested_filename)
        sheet.write_bytes(sheet.read_bytes().replace(b"Rift Strike", b"Rift Blow"))
        root.edit({"cards.ballast_punch.cost": 3})
        screen.button("Import CSV").click()
        screen.page.locator("input[type=file]").set_input_files(sheet)
        screen.shows("would undo edits made since", ".dialog")
        screen.shows("cost3→1", ".dialog")
        assert strike(root)["name"] == "Rift Strike"
        screen.answer("Import anyway")
        screen.shows("The sheet is in the draft", ".q-notification")
        assert strike(root)["name"] == "Rift Blow"
