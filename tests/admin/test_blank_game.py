"""The admin on a game that uses few of the parts."""

from playwright.sync_api import expect

from echospire_sim import load_content
from echospire_sim.authoring.new_pack import BLANK_PACK
from kits.interfaces.admin import logged_in, served

CHARM = {"name": "Charm", "rarity": "common", "modifiers": {"draw": 1}}


def test_unused_parts_are_folded_away_and_modifiers_can_be_written_in_full(browser, tmp_path):
    pack = load_content(BLANK_PACK, [{"relics": {"charm": CHARM}}])
    with served(tmp_path, pack=lambda: pack) as (_, root), logged_in(browser, root, "content/classes") as screen:
        header = screen.page.locator("main > header")
        expect(header.get_by_role("link")).to_have_text(["Classes"])
        header.get_by_text("Unused parts").click()
        expect(header.get_by_role("link")).to_have_text(["Classes", "Factions", "Unlocks"])
        screen.open("content/relics/charm")
        screen.page.get_by_role("button", name="Write in full").click()
        screen.holds("modifiers[0].add", "1")
        screen.save()
        assert root.get("admin/draft/relics/charm")["data"]["modifiers"] == [{"of": "draw", "add": 1}]
