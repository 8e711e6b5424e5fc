"""Each study from its form to its results, on one server with the small game. A card's name there is hostile."""

import pytest
from playwright.sync_api import expect

from kits.interfaces.accessibility import serious_faults
from kits.interfaces.admin import logged_in, served
from kits.interfaces.browser import LAPTOP, PHONE
from kits.interfaces.service import play_through
from kits.servers.processes import until
from kits.small_game import free_card, played, small_game

HOSTILE = "<img src=x onerror=alert(1)>"


def half(own, other, name):
    payoff = {"do": "damage", "amount": 60, "to": "all_enemies", "if": f"hero.{other} > 0"}
    return free_card({"do": "status", "status": own}, payoff, name=name)


def pack():
    cards = {"left": half("lefty", "righty", HOSTILE), "right": half("righty", "lefty", "Right")}
    return small_game().changed([{"cards": cards, "statuses": {key: {"name": key} for key in ("lefty", "righty")}}])


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    with served(tmp_path_factory.mktemp("studies"), pack=pack) as (_, root):
        yield root


@pytest.fixture(scope="module")
def screen(browser, root):
    with logged_in(browser, root, "effects") as screen:
        screen.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        yield screen


def start(screen, typed, adapts=False):
    for label, text in typed.items():
        screen.page.get_by_label(label, exact=True).fill(text)
    if not adapts:
        screen.page.get_by_role("checkbox", name="Let the players adapt first").click()
    screen.button("Start").click()


def is_sound(screen):
    screen.page.set_viewport_size(PHONE)
    screen.page.wait_for_function("document.documentElement.scrollWidth <= 390")
    screen.page.set_viewport_size(LAPTOP)
    return serious_faults(screen.page, ".nicegui-sub-pages", only_new=True) == []


def test_builds_are_listed_with_their_cost(screen, root):
    screen.open("builds")
    screen.pick("Level", "novice")
    start(screen, {"Runs a pair": "10"})
    screen.shows("“Runs a pair”: a class needs 500 runs", ".fault:visible")
    start(screen, {"Runs a pair": "600"}, adapts=True)
    screen.shows("As novice plays", ".job")
    (build,) = root.get(f"simulation/jobs/{root.get('simulation/jobs')[0]['id']}/results")["builds"]
    expect(screen.page.locator(".job td").first).to_have_text(build["name"])
    assert is_sound(screen)


def test_a_pair_of_chosen_cards_is_confirmed(screen):
    screen.open("synergies")
    for name in (HOSTILE, "Right"):
        screen.choose(screen.panel("New search for synergies").get_by_label("Cards"), name)
    screen.pick("Level", "regular")
    start(screen, {"Runs a test": "300"})
    screen.shows(f"{HOSTILE} + Right", ".job table")
    assert is_sound(screen)


def test_daily_seeds_are_copied_one_by_one_or_together(screen, root):
    screen.open("seeds")
    start(screen, {"Plays a seed": "20", "How many seeds": "2", "Target band": "10 to 90%"})
    screen.shows("2 seeds in the band of 10-90%", ".job")
    found = root.get(f"simulation/jobs/{root.get('simulation/jobs')[0]['id']}/results")
    codes = [seed["code"] for seed in found["seeds"]]
    assert is_sound(screen)
    for label, copied in ((f"Copy {codes[1]}", codes[1]), ("Copy all the codes", "\n".join(codes))):
        screen.button(label).click()
        until(lambda copied=copied: screen.page.evaluate("navigator.clipboard.readText()") == copied)


def test_a_run_is_picked_from_the_list_and_reviewed(screen, root):
    person = root.sign_up()
    play_through(person, played(1, content=pack()))
    for _ in range(8):
        person.post(f"runs/{person.post('runs', {'class': 'knight'})['id']}/abandon")
    screen.open("reviews")
    runs = screen.page.locator(".run")
    for button, count in (("Older", 1), ("Newer", 8)):
        screen.button(button).click()
        expect(runs).to_have_count(count)
    screen.page.get_by_label("Seed", exact=True).fill("tuesday")
    screen.shows("That is not a seed.")
    screen.page.get_by_label("Seed", exact=True).fill("SPIRE-1")
    expect(runs).to_have_count(1)
    screen.pick("Judged by", "novice")
    screen.button("Review").click()
    screen.shows("seed SPIRE-1, outcome", ".job")
    screen.shows("Chance that novice wins", ".job")
    page = screen.page.request.get(screen.page.get_by_text("Open as a page").evaluate("link => link.href"))
    assert "Review of a run" in page.text() and is_sound(screen)


def test_the_dashboard_sets_the_levels_side_by_side(screen, root):
    job = root.ended(root.post("simulation/jobs", {"kind": "sweep", "runs": 40, "adapt": False}))
    screen.open(f"?sweep={job['id']}")
    rates = {row["policy"]: row["win_rate"] for row in root.get(f"simulation/jobs/{job['id']}/results")["cells"]}
    shown = [f"{100 * rates[level]:.1f}" for level in ("novice", "regular", "expert")]
    expect(screen.panel("Levels of skill").locator(".rate")).to_contain_text(shown)
    screen.shows("Its target is", screen.panel("Levels of skill"))


def test_trained_weights_reach_the_draft_and_can_be_put_back_and_published(screen, root):
    screen.open("training")
    screen.page.get_by_role("checkbox", name="Start from nothing").click()
    start(screen, {"Runs a class": "300"}, adapts=True)
    screen.shows("Knight: the new weights are in the draft.", ".job")
    screen.shows("Runs learnt from", ".job")
    assert is_sound(screen)
    trained = root.get("admin/draft")["players"]
    root("DELETE", "admin/players/knight", revision=root.revision)
    screen.button("Use these for Knight").click()
    screen.page.get_by_text("Review and publish").click()
    screen.shows("other weights for Knight")
    screen.button("Compare").click()
    screen.shows("The player wins", ".job")
    screen.button("Publish").click()
    screen.answer("Publish")
    screen.shows("As published", ".state")
    assert root.get("admin/publications")[0]["players"] == trained != {}


def test_two_publications_get_patch_notes_to_read_and_download(screen, root):
    new = root.publish({"classes.knight.hp": 90, "enemies.ogre.name": HOSTILE})["number"]
    screen.open("publications")
    screen.pick("Runs a pair", "2,000")
    screen.button("Write patch notes").click()
    screen.shows(f"Publication {new} against publication {new - 1}", ".job")
    screen.shows(f"The enemy {HOSTILE} has changed", ".job")
    # Only the old side is searched for builds, so the finding has not gone.
    flags = root.get(f"simulation/jobs/{root.get('simulation/jobs')[0]['id']}/flags")
    assert [flag["variant"] for flag in flags if flag["kind"] == "one_build"] == ["base"]
    expect(screen.page.locator(".job")).not_to_contain_text("one build")
    assert is_sound(screen)
    page = screen.page.request.get(screen.page.get_by_text("Read the patch notes").evaluate("link => link.href"))
    with screen.page.expect_download() as download:
        screen.button("Download them").click()
    assert download.value.suggested_filename == f"patch-notes-publication-{new - 1}-to-publication-{new}.html"
    assert download.value.path().read_bytes() == page.body() and "Who gained and lost" in page.text()
    screen.pick("From", f"Publication {new}")
    screen.shows("None have been written for those two.", ".note:visible:text('None have')")
