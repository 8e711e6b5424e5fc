"""The dashboard, proposals and jobs. One server, on which a card has been broken, published and swept.

It is the shipped game with all but two pairs banned, so that a standard sweep is small. Each test starts from that
publication.
"""

import re
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from echospire_sim import load_content
from kits.interfaces.admin import logged_in, served
from kits.interfaces.browser import LAPTOP, PHONE

DAMAGE = "cards.searing_transaction.values.damage"
CARD = "The card Searing Transaction"


def sweep(api, **asked):
    job = api.ended(api.post("simulation/jobs", {"kind": "sweep", "runs": 600} | asked))
    assert job["status"] == "done"
    return job


def roll_back(api, number):
    return api.post(f"admin/publications/{number}/rollback", {"current": api.get("admin/publications")[0]["number"]})


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    data = tmp_path_factory.mktemp("balance")
    with served(data, pack=load_content) as (_, root):
        names = root.get("admin/names")
        kept = {"aethari": ["conduit", "anchor"]}
        bans = {
            f"factions.{faction}.bans": [hero for hero in names["classes"] if hero not in kept.get(faction, ())]
            for faction in names["factions"]
        }
        sound = root.publish(bans)
        before = sweep(root, runs=200)
        assert root.get("simulation/proposals", status="open")
        broken = root.publish({DAMAGE: 90})
        yield SimpleNamespace(root=root, data=data, sound=sound, before=before, broken=broken, standard=sweep(root))


@pytest.fixture
def root(game):
    yield game.root
    game.root.publish()
    if game.root.get("admin/publications")[0]["hash"] != game.broken["hash"]:
        roll_back(game.root, game.broken["number"])
    for proposal in game.root.get("simulation/proposals", status="dismissed"):
        game.root.post(f"simulation/proposals/{proposal['id']}/reopen")


@pytest.fixture(scope="module")
def tab(browser, game):
    """One for all, since loading Plotly again would cost more than most of them do."""
    with logged_in(browser, game.root, "nowhere") as screen:
        yield screen


@pytest.fixture
def screen(tab, root):
    yield tab
    tab.open("nowhere")
    tab.page.set_viewport_size(LAPTOP)


def headline(api, job):
    overall = {row["policy"]: row for row in api.get(f"simulation/jobs/{job['id']}/results")["overall"]}
    wins, runs = (overall.get("regular", overall.get("random"))[name] for name in ("wins", "runs"))
    tenths = (2000 * wins + runs) // (2 * runs)
    return f"Wins {tenths // 10}.{tenths % 10}% ("


def proposal_of(screen, words=CARD):
    return screen.panel("Open").locator(".proposal").filter(has_text=words)


def modify(screen, numbers):
    proposal_of(screen).get_by_role("button", name="Modify").click()
    for label, number in numbers.items():
        screen.page.get_by_label(re.compile(f"^{label}, now")).fill(number)


def test_publications_are_charted_in_order_and_a_rollback_brings_back_its_sweep(screen, game, root):
    screen.open("")
    screen.shows(headline(root, game.standard), ".headline")
    number = roll_back(root, game.sound["number"])["number"]
    screen.shows(headline(root, game.before), ".headline")
    screen.panel("Across snapshots").scroll_into_view_if_needed()
    ticks = screen.panel("Across snapshots").locator(".xtick")
    expect(ticks.last).to_have_text(f"Publication {number} (rollback to 2)")
    assert ticks.all_text_contents()[:2] == ["Publication 2", "Publication 3"]
    screen.module("Balance dashboard", "Proposals")
    screen.panel("Open").wait_for()
    # At its true numbers, these two pairs may have no use for the card.
    expect(proposal_of(screen).filter(has_not_text="is never picked")).to_have_count(0)


def test_an_experiment_takes_over_neither_the_dashboard_nor_the_proposals(screen, game, root):
    other = root.appoint("Designer")
    name = other.get("auth/me")["name"]
    screen.open("")
    screen.shows("▲ above the target▼ below it✓ inside it? undecided", ".legend")
    picker = screen.page.locator(".sweep-picker")
    earlier = picker.element_handle()
    side = sweep(other, policies=["random"])
    # The picker is drawn again once the page has heard of it.
    earlier.wait_for_element_state("hidden")
    picker.click()
    option = screen.page.get_by_role("option", name=f"{name}: 600 runs a pair, random policy")
    option.wait_for()
    screen.shows(headline(root, game.standard), ".headline")
    option.click()
    screen.shows(headline(root, side), ".headline")
    expect(picker.get_by_role("combobox")).to_be_focused()
    screen.shows(f"This is not the standard sweep. It was run by {name}", ".banner:visible")
    screen.button("Show the standard sweep").click()
    screen.shows(headline(root, game.standard), ".headline")
    screen.module("Balance dashboard", "Proposals")
    screen.shows(CARD, screen.page.locator(".proposal").first)
    screen.shows(f"by {name}: 600 runs a pair, random policy", screen.panel("From tunes and other sweeps"))


def test_the_cause_leads_and_a_partial_fix_is_told_which_pairs_are_still_out_of_band(screen, root):
    screen.open("proposals")
    screen.shows(CARD, screen.page.locator(".proposal").first)
    screen.shows("may be the cause", proposal_of(screen, "The Conduit with"))
    modify(screen, {"Cost": "1", "Damage": "lots"})
    screen.page.get_by_role("dialog").get_by_role("button", name="Accept").click()
    screen.shows("Write a whole number.", ".dialog")
    screen.page.get_by_label("Damage, now 90").fill("70")
    screen.answer("Accept")
    expect(screen.panel("Accepted into the draft").get_by_role("link").first).to_have_text(
        "Searing Transaction: Damage = 70"
    )
    root.publish()
    (published,) = root.get("simulation/proposals", status="published")
    assert published["accepted_changes"] == {DAMAGE: 70}
    job = root.ended({"id": published["verifying_job_id"]})
    cells = root.get(f"simulation/jobs/{job['id']}/results")["win_rates"]
    judged = [cell for cell in cells if cell["variant"] != "base" and cell["policy"] == "regular"]
    outside = [cell["class"] for cell in judged if cell["verdict"] == "outside"]
    assert "conduit" in outside
    named = screen.panel("Published, and their verifying runs").locator(".outside li")
    expect(named).to_have_count(len(outside))
    for hero in outside:
        expect(named.filter(has_text=f"The {hero.capitalize()}, ")).to_have_count(1)
    root.publish({DAMAGE: 90})
    expect(proposal_of(screen)).to_have_count(1)
    expect(named).to_have_count(0)


def test_a_proposal_whose_number_was_put_back_opens_again(screen, root):
    screen.open("proposals")
    modify(screen, {"Cost": "1", "Damage": "40", "Upgrade damage": "50"})
    screen.answer("Accept")
    expect(proposal_of(screen)).to_have_count(0)
    root.edit({DAMAGE: 90})
    screen.shows("Since undone", screen.panel("Accepted into the draft"))
    root.publish()
    expect(proposal_of(screen)).to_have_count(1)
    assert root.get("simulation/proposals", status="published") == []


def test_a_rollback_opens_the_proposal_that_it_takes_back(game, root):
    path = f"simulation/proposals/{root.get('simulation/proposals', status='open')[0]['id']}"
    root.post(f"{path}/accept")
    root.publish()
    root.post(f"simulation/jobs/{root.get(path)['verifying_job_id']}/cancel")
    roll_back(root, game.broken["number"])
    assert [root.get(path)[name] for name in ("status", "verifying_job_id", "stale")] == ["open", None, False]


def test_a_double_click_dismisses_one_and_that_can_be_undone(screen, root):
    screen.open("proposals")
    dismissed = screen.panel("Dismissed").locator(".dismissed")
    proposal_of(screen).get_by_role("button", name="Dismiss").click()
    expect(dismissed).to_have_count(1)
    # The second half of a double click, which lands on whatever has slid under the pointer.
    screen.button("Dismiss").first.hover()
    screen.page.mouse.down(click_count=2)
    screen.page.mouse.up(click_count=2)
    screen.button("Undo").click()
    expect(proposal_of(screen)).to_have_count(1)
    assert root.get("simulation/proposals", status="dismissed") == []
    proposal_of(screen).get_by_role("button", name="Dismiss").press("Enter")
    expect(screen.page.locator(".waiting")).to_be_focused()
    screen.button("Open again").click()
    expect(dismissed).to_have_count(0)


def test_a_stale_proposal_asks_first_and_a_new_sweep_replaces_it(screen, game, root):
    root.publish({"cards.ballast_punch.name": "Ballast Blow"})
    screen.open("proposals")
    screen.shows("Stale", proposal_of(screen))
    earlier = root.get("simulation/proposals", status="open")
    assert game.sound["hash"] not in {each["content"] for each in earlier}
    proposal_of(screen).get_by_role("button", name="Accept").click()
    screen.shows("This proposal is stale", ".dialog")
    screen.answer("Cancel")
    assert root.get("admin/draft")["differences"] == []
    sweep(root)
    expect(screen.page.locator(".proposal").first).not_to_contain_text("Stale")
    expect(proposal_of(screen)).to_have_count(1)
    expect(screen.panel("Open")).not_to_contain_text("Stale")
    changed = [tuple(each["changes"]) for each in root.get("simulation/proposals", status="open")]
    assert len(changed) == len({*changed})


def test_the_launcher_speaks_of_its_own_fields_and_a_job_says_who_started_and_cancelled_it(screen, root):
    designer = root.appoint("Designer")
    screen.open("simulations")
    page, form = screen.page, screen.panel("New simulation")
    page.get_by_label("Runs a pair").fill("many")
    screen.button("Start").click()
    screen.shows("Write a whole number.", form)
    page.get_by_label("Runs a pair").fill("100,000")
    screen.button("Start").click()
    screen.shows("100,000 runs a pair. Started by root", ".job")
    designer.post(f"simulation/jobs/{root.get('simulation/jobs')[0]['id']}/cancel")
    screen.shows(f"Cancelled by {designer.get('auth/me')['name']}.", ".job")
    page.get_by_label("Runs a pair").fill("100")
    screen.choose("Classes", "The Drifter")
    screen.choose("Factions", "The Aethari")
    screen.button("Start").click()
    screen.shows("Aethari bans the class The Drifter.", form)
    screen.open("simulations")
    screen.button("Tune").click()
    page.get_by_label("Target band").fill("wide")
    screen.button("Start").click()
    screen.shows("“Target band”: 'wide' is not a band.", form)
    expect(form).not_to_contain_text("--")
    page.get_by_label("Target band").fill("45 to 55%")
    screen.pick("Entry", "The Anchor (classes)", typed="The Anchor")
    screen.choose("Add one of its numbers", f"HP, now {load_content().pack.classes['anchor'].hp}")
    page.get_by_label("Lowest").fill("20")
    page.get_by_label("Highest").fill("99")
    page.get_by_role("checkbox", name="Let the players adapt first").click()
    screen.button("Start").click()
    screen.shows("Tune of publication", ".job")
    screen.button("Cancel").click()
    screen.shows("Cancelled by", ".job")
    asked = root.get("simulation/jobs")[0]["request"]
    assert (asked["band"], asked["vary"], asked["adapt"]) == ("45-55", ["classes.anchor.hp=20..99"], False)


def test_the_dashboard_fits_a_phone_and_draws_its_far_charts_for_printing(screen):
    screen.page.set_viewport_size(PHONE)
    screen.open("")
    screen.page.locator(".headline").wait_for()
    drawn = screen.page.locator(".js-plotly-plot .cartesianlayer")
    drawn.first.wait_for(state="attached")
    assert drawn.count() < 5
    screen.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(drawn).to_have_count(5)
    screen.page.wait_for_function("document.documentElement.scrollWidth <= 390")
    area = screen.panel("The deadliest encounters").locator(".nsewdrag")
    screen.page.wait_for_function("area => area.getBoundingClientRect().width > 140", arg=area.element_handle())


def test_a_sweep_whose_folder_is_gone_keeps_its_figures_and_the_dashboard_its_tools(screen, game, root):
    folder = game.data / "results" / game.standard["id"]
    aside = shutil.move(folder, game.data / "aside")
    screen.open("")
    screen.shows("This sweep's files cannot be read", ".banner:visible")
    screen.shows(headline(root, game.standard), ".headline")
    screen.shows("The Conduit, ", ".headline table")
    screen.page.locator(".sweep-picker").wait_for()
    screen.button("Sweep the live game").wait_for()
    expect(screen.page.get_by_text("Full report")).to_have_count(0)
    shutil.move(aside, folder)
