"""One record's form, in a browser. The tests share a draft, so each edits records of its own."""

import pytest
from playwright.sync_api import expect

from kits.interfaces.accessibility import serious_faults

pytestmark = pytest.mark.xdist_group("shared_server")

EFFECTS = [{"do": "damage", "amount": 1}, {"do": "block", "amount": 2}, {"do": "draw", "amount": 3}]
BOSSES = ["corroded_engine_heart", "crucible_incarnate", "null_arbiter", "siege_echo", "temporal_parasite"]


def new_card(root, key):
    card = {"name": key.title(), "rarity": "common", "type": "attack", "cost": 1, "effects": EFFECTS}
    root.post("admin/draft/cards", {"id": key, "data": card})
    return f"content/cards/{key}"


def saved(root, path):
    return root.get(f"admin/draft/{path}")["data"]


def offered(screen, path):
    screen.field(path).click()
    screen.page.get_by_role("option").first.wait_for()
    options = screen.page.get_by_role("option").all_inner_texts()
    screen.page.keyboard.press("Escape")
    expect(screen.page.get_by_role("listbox")).to_have_count(0)
    return options


def has_focus(screen, path):
    screen.page.locator(f'.q-field:focus-within [data-path="{path}"]').first.wait_for(state="attached")


def test_a_double_click_removes_one_effect_and_undoing_it_keeps_later_edits(screen, root):
    screen.open(new_card(root, "spark"))
    screen.button("Remove").first.dblclick(delay=150)
    screen.shows("Removed: 1st effect.", ".q-notification")
    expect(screen.page.locator(".item")).to_have_count(2)
    screen.field("effects[1].amount").fill("4")
    screen.shows("Draw 4 cards.", ".face")
    screen.button("Undo").click()
    screen.shows("Deal 1 damage. Gain 2 Block. Draw 4 cards.", ".face")

    screen.button("Remove effects").press("Enter")
    expect(screen.page.locator(".item")).to_have_count(0)
    screen.button("Undo the last removal").press("Enter")
    has_focus(screen, "effects[0].do")
    screen.save()
    assert [effect["amount"] for effect in saved(root, "cards/spark")["effects"]] == [1, 2, 4]


def test_a_removal_can_be_undone_from_another_page(screen, root):
    screen.open(new_card(root, "flint"))
    screen.button("Remove").last.click()
    screen.save()
    screen.module("Relics")
    screen.button("Undo").click()
    screen.shows("Draw 3 cards.", ".face")


def test_keeping_both_follows_an_effect_that_moved_and_says_what_is_lost(screen, root):
    screen.open(new_card(root, "ember"))
    screen.button("Move up").first.click()
    has_focus(screen, "effects[0].do")
    screen.field("cost").fill("2")
    screen.shows("2", ".face .cost")
    root.edit({"cards.ember.effects.0.amount": 9, "cards.ember.cost": 3})
    screen.button("Save").click()
    expect(screen.page.locator(".dialog .banner div")).to_have_text(["Cost: their 3 gives way to your 2."])
    screen.answer("Keep both")
    screen.shows("Gain 2 Block. Deal 9 damage.", ".face")
    screen.save()
    assert saved(root, "cards/ember")["effects"] == [EFFECTS[1], {"do": "damage", "amount": 9}, EFFECTS[2]]


def test_a_designer_whose_saved_value_is_replaced_is_told_until_they_dismiss_it(screen, root):
    screen.open(new_card(root, "cinder"))
    screen.field("effects[0].amount").fill("7")
    screen.save()
    screen.module("Relics")
    root.edit({"cards.cinder.effects.0.amount": 8})
    news = "Cinder: root replaced what you saved for 1st effect > Amount. Yours was 7, and theirs is 8."
    screen.shows(news)
    screen.page.reload()
    screen.shows(news)
    assert serious_faults(screen.page, ".overwrites") == []
    screen.press(screen.button("Dismiss this notice"))
    expect(screen.page.locator(".overwrites")).to_be_hidden()
    screen.page.reload()
    screen.button("Export CSV").wait_for()
    expect(screen.page.locator(".overwrites")).to_be_hidden()


def test_adding_a_boss_keeps_the_default_ones_and_offers_only_other_bosses(screen, root):
    screen.open("content/quests/rift_run")
    screen.shows("Bosses (The Corroded Engine-Heart, The Crucible Incarnate,", ".item .defaults")
    screen.button("+ Bosses").first.click()
    has_focus(screen, "realms[0].bosses[5]")
    records = root.get("admin/draft/encounters")
    others = [each["data"]["name"] for each in records if each["data"]["tier"] == "boss" and each["id"] not in BOSSES]
    assert offered(screen, "realms[0].bosses[5]") == others
    screen.choose(screen.field("realms[0].bosses[5]"), "The Unmaking Tide")
    screen.save()
    assert saved(root, "quests/rift_run")["realms"][0]["bosses"] == [*BOSSES, "unmaking_tide"]
    screen.page.locator(".removable").first.get_by_role("button").click()
    screen.shows("takes the place of the default, and leaves out The Corroded Engine-Heart.", ".item")


def test_an_event_is_offered_only_what_works_outside_a_fight(screen, root):
    root.post("admin/draft/events", {"id": "pit", "data": {"name": "Pit"}})
    screen.open("content/events/pit")
    screen.button("+ Effects").click()
    screen.shows("Lose 1 HP.", ".preview")
    verbs = offered(screen, "effects[0].do")
    assert "gold" in verbs
    assert not {"damage", "draw", "fight"} & set(verbs)


def test_a_form_reads_a_grouped_count_and_gives_no_advice_about_files(screen, root):
    screen.open("content/cards/rift_strike")
    screen.field("cost").fill("")
    screen.shows("Cost: is missing. Give it a value.", ".form")
    screen.field("cost").fill("1")
    screen.open("content/rules")
    screen.field("card_prices.common").fill("1,000")
    screen.save()
    assert saved(root, "rules/rules")["card_prices"]["common"] == 1000
    screen.field("max_enemies").fill("1")
    screen.shows("Cannot be saved, since it would cause", ".bar")
    expect(screen.page.locator(".bar .elsewhere a").first).not_to_contain_text("_")
    expect(screen.page.locator(".bar")).not_to_contain_text("max_enemies")
    screen.button("Discard").click()
    screen.answer("Discard")


def test_a_choice_that_has_left_the_draft_is_not_taken_for_a_misspelling(screen, root):
    root.post("admin/draft/enemies", {"id": "mite", "data": {"name": "Mite", "hp": 1}})
    screen.open("content/encounters/siege_echo")
    screen.pick(screen.field("enemies[0]"), "Mite", typed="Mite")
    screen.shows("Unsaved", ".bar")
    root("DELETE", "admin/draft/enemies/mite", version=1)
    screen.shows("1st enemy: is no longer in the draft. Choose another.", ".form")


def test_an_id_is_refused_by_the_rule_that_it_breaks(screen):
    screen.open("content/cards")
    screen.button("New").click()
    for written, why in [("123", "does not start with a letter"), ("Café", "holds 'é'"), ("x" * 65, "is too long")]:
        screen.page.get_by_label("Id", exact=True).fill(written)
        screen.page.keyboard.press("Enter")
        screen.shows(why, ".dialog .fault")
    screen.answer("Cancel")


def test_a_map_labels_its_ranges_and_its_sample_names_a_fixed_event(screen, root):
    screen.open("content/maps/mutinous_gate")
    expect(screen.page.get_by_label("Fewest nodes").first).to_have_value("2")
    expect(screen.page.get_by_label("Most nodes").first).to_have_value("3")
    expect(screen.page.get_by_label("Last layer")).to_have_value("3")
    fixed = [saved(root, path)["name"] for path in ("events/dormant_aegis_anchor", "encounters/last_gate")]
    expect(screen.page.locator(".node.fixed")).to_have_text(fixed)


def test_the_keyboard_goes_to_each_field_as_it_is_added(screen, root):
    screen.open(new_card(root, "ash"))
    keyboard = screen.page.keyboard
    screen.button("+ From realm").press("Enter")
    has_focus(screen, "from_realm")
    keyboard.type("2")
    screen.button("+ Values").press("Enter")
    expect(screen.page.get_by_label("New name, then Enter")).to_be_focused()
    keyboard.type("extra hits\n")
    has_focus(screen, "values.extra_hits")
    keyboard.type("5")
    screen.button("+ Field").first.press("Enter")
    expect(screen.button("+ To")).to_be_focused()
    screen.button("+ Times").press("Enter")
    has_focus(screen, "effects[0].times")
    keyboard.type("extra_hits")
    screen.button("+ Add to effects").press("Enter")
    has_focus(screen, "effects[3].do")
    screen.save()
    card = saved(root, "cards/ash")
    assert (card["from_realm"], card["values"], card["effects"][0]["times"]) == (2, {"extra_hits": 5}, "extra_hits")


def test_warnings_show_at_their_fields_and_do_not_stop_a_save(screen, root):
    screen.open("content/enemies/siege_echo")
    screen.button("Move up").last.click()
    screen.shows("2nd move: is never reached: move 1 has no 'if'", ".form .warning:not(:empty)")
    screen.shows("warning", ".bar")
    assert serious_faults(screen.page) == []
    screen.save()
    screen.page.reload()
    screen.shows("2nd move: is never reached", ".form")

    screen.open("content/classes")
    screen.button("New").click()
    screen.page.get_by_label("Id", exact=True).fill("monk")
    screen.answer("Start editing")
    screen.shows("Deck: is empty, so the class has no cards of its own to play. Add some cards to it.", ".form")
    screen.pick("Add", "Rift Strike", typed="Rift Strike")
    expect(screen.page.locator(".bar")).not_to_contain_text("warning")


def test_a_warning_that_an_edit_causes_in_another_record_links_to_it(screen):
    screen.open("content/rules")
    screen.field("stability_points").fill("0")
    screen.shows("warnings elsewhere", ".bar")
    screen.page.locator(".bar .elsewhere a").first.click()
    screen.shows("services.", ".bar")
