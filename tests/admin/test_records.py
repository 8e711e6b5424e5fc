"""Lists, sheets, the matrix, and how records bear on one another, in a browser. Each test edits records of its own."""

import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from kits.interfaces.browser import LAPTOP, PHONE
from kits.reports import MARKUP
from kits.servers.processes import until

pytestmark = pytest.mark.xdist_group("shared_server")


def records(root, kind):
    return {record["id"]: record["data"] for record in root.get(f"admin/draft/{kind}")}


def exported(screen, kind, folder):
    screen.open(f"content/{kind}")
    with screen.page.expect_download() as download:
        screen.button("Export CSV").click()
    download.value.save_as(sheet := folder / download.value.suggested_filename)
    return sheet


def choose_file(screen, sheet, press):
    with screen.page.expect_file_chooser() as chooser:
        press(screen.button("Choose a CSV file, or drop one here"))
    chooser.value.set_files(sheet)


def test_a_sheet_is_chosen_by_a_click_or_a_key_and_a_faulty_one_can_be_replaced(screen, root, tmp_path):
    sheet = exported(screen, "consumables", tmp_path)
    key, consumable = next(iter(records(root, "consumables").items()))
    sheet.write_bytes(sheet.read_bytes().replace(consumable["name"].encode(), b"Tonic", 1))
    (faulty := tmp_path / "faulty.csv").write_text(f"id,rarity\n{key},\n")
    screen.button("Import CSV").click()
    choose_file(screen, faulty, lambda button: button.click())
    screen.shows("rarity: is missing. Give it a value.", ".dialog")
    expect(screen.button("Import")).to_have_count(0)
    choose_file(screen, sheet, lambda button: button.press("Enter"))
    screen.answer("Import")
    screen.shows("The sheet is in the draft", ".q-notification")
    assert records(root, "consumables")[key]["name"] == "Tonic"


def test_a_sheet_comes_back_from_libreoffice_with_only_its_edit(screen, root, tmp_path):
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install libreoffice-calc-nogui")

    def convert(file, target, *options):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", *options, "--convert-to", target, "--outdir", tmp_path, file]
        subprocess.run(command, check=True, capture_output=True)

    root.edit({"cards.rift_strike.flavor": '=1+1, "déjà vu"\nagain'})
    before, sheet = records(root, "cards"), exported(screen, "cards", tmp_path)
    # Commas, double quotes and UTF-8, as its dialogs propose.
    convert(sheet, "fods", "--infilter=CSV:44,34,76")
    sheet.unlink()
    book = sheet.with_suffix(".fods")
    book.write_bytes(book.read_bytes().replace(b">Ballast Punch<", b">Ballast Jab<"))
    convert(book, "csv:Text - txt - csv (StarCalc):44,34,76")
    screen.button("Import CSV").click()
    choose_file(screen, sheet, lambda button: button.click())
    screen.answer("Import")
    screen.shows("changed in 1 record", ".q-notification")
    assert records(root, "cards") == before | {"ballast_punch": before["ballast_punch"] | {"name": "Ballast Jab"}}


def test_quick_ticks_in_one_column_are_all_kept(screen, root):
    screen.open("restrictions")
    boxes = screen.page.locator('[aria-label$=" in Unaligned"]')
    expect(boxes.first).to_be_checked()
    root.edit({"factions.unaligned.leader": "Nobody"})
    boxes.evaluate_all("boxes => boxes.slice(0, 3).forEach(box => box.click())")
    until(lambda: len(records(root, "factions")["unaligned"]["bans"]) == 3)
    boxes.first.press("Space")
    until(lambda: records(root, "factions")["unaligned"]["bans"] == ["catalyst", "conduit"])
    expect(boxes.first).to_be_focused()
    expect(boxes.nth(2)).not_to_be_checked()
    assert records(root, "factions")["unaligned"]["leader"] == "Nobody"
    expect(screen.page.locator(".q-notification")).to_have_count(0)


def test_a_record_in_use_says_by_what_and_that_it_was_not_deleted(screen, root):
    root.edit({"classes.anchor.name": MARKUP})
    screen.open("content/cards/rift_strike")
    screen.panel("Used by").get_by_role("link", name=MARKUP).wait_for()
    screen.press(screen.button("Delete"))
    screen.shows("Rift Strike was not deleted", ".dialog")
    screen.press(screen.page.get_by_role("dialog").get_by_role("link", name=MARKUP))
    screen.shows("classes.anchor", ".bar")
    expect(screen.page.get_by_role("dialog")).to_have_count(0)
    root.edit({"classes.anchor.name": "The Anchor"})


def test_a_deletion_is_explained_if_it_fails_and_can_be_undone_if_not(screen, root):
    root.post("admin/draft/enemies", {"id": "gnat", "data": {"name": "Gnat", "hp": 1, "tags": ["swarm_of_one"]}})
    root.edit({"cards.ballast_punch.effects": [{"do": "destroy", "to": "all_enemies", "tag": "swarm_of_one"}]})
    screen.open("content/enemies/gnat")
    screen.button("Delete").click()
    screen.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    screen.panel("Gnat was not deleted").get_by_role("link", name="Ballast").wait_for()
    screen.answer("Close")
    root.edit({"cards.ballast_punch.effects": [{"do": "damage", "amount": "damage"}]})
    screen.button("Delete").click()
    screen.answer("Delete")
    screen.shows("Gnat was deleted from the draft.", ".q-notification")
    assert "gnat" not in records(root, "enemies")
    screen.button("Undo").click()
    until(lambda: "gnat" in records(root, "enemies"))


def test_an_enemy_is_added_to_runs_from_its_page_and_takes_no_bosss_place(screen, root):
    root.post("admin/draft/enemies", {"id": "titan", "data": {"name": "Titan", "hp": 99}})
    usual = [key for key, each in records(root, "encounters").items() if each["tier"] == "boss" and each["weight"]]
    screen.open("content/enemies/titan")
    met = screen.panel("Where runs meet it")
    screen.shows("No run meets it.", met)
    screen.press(screen.button("Add to runs"))
    screen.press(screen.button("Cancel"))
    expect(screen.button("Add to runs")).to_be_focused()

    screen.button("Add to runs").click()
    screen.pick("As", "A boss of one realm of a quest")
    screen.button("Add").click()
    screen.shows("Choose a quest and realm.", ".dialog")
    screen.pick("Quest and realm", "Rift Run, realm 2", typed="Rift Run, realm 2")
    screen.shows("It joins The Corroded Engine-Heart,", ".dialog")
    screen.answer("Add")
    expect(met.locator(".meeting")).to_have_text(["TitanbossRift Runrealm 2"])
    legs = records(root, "quests")["rift_run"]["realms"]
    assert [leg.get("bosses") for leg in legs] == [None, [*usual, "titan"], None]

    screen.button("Add to runs").click()
    screen.pick("As", "An elite, dealt at random")
    screen.choose("Only at levels", "3")
    screen.answer("Add")
    screen.shows("Rift Runrealm 3", met.locator(".meeting").last)

    screen.button("Add to runs").click()
    screen.pick("As", "One more enemy in an encounter")
    screen.pick("Encounter", "The Siege Echo (boss)", typed="Siege Echo")
    screen.answer("Add")
    expect(met.locator(".meeting")).to_have_count(3)
    assert records(root, "encounters")["siege_echo"]["enemies"] == ["siege_echo", "titan"]


def test_a_reload_keeps_a_lists_search_filters_and_order(screen):
    screen.open("content/cards")
    names = screen.page.locator(".records td a")
    screen.choose("Cost", "0")
    screen.page.get_by_label("Search").fill("draw")
    screen.page.wait_for_url("**search=draw*")
    screen.page.get_by_role("columnheader", name="Rarity").click()
    screen.page.wait_for_url("**sort=rarity*")
    shown = names.all_inner_texts()
    assert 1 < len(shown) < 25
    screen.page.reload()
    expect(names).to_have_text(shown)
    expect(screen.page.get_by_label("Search")).to_have_value("draw")
    names.first.click()
    screen.shows(shown[0], ".bar")
    screen.page.go_back()
    expect(names).to_have_text(shown)
    screen.load("content/cards?cost=nonsense&sort=nothing&page=x")
    expect(names).to_have_count(25)


def test_the_matrix_and_an_open_verb_fit_a_phone(screen):
    screen.page.set_viewport_size(PHONE)
    screen.open("restrictions")
    expect(screen.page.get_by_label("The Anchor in The Valerii")).to_be_in_viewport(ratio=1)
    screen.open("effects")
    screen.page.locator("summary").first.click()
    assert screen.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    screen.page.set_viewport_size(LAPTOP)
