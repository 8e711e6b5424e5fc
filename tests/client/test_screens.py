"""What the screen holds: users' text as text, a crowded fight, fog and help."""

import re

import pytest

from echospire_sim.api.models.view import SeenCard
from echospire_sim.client.lookup import ContentLookup
from echospire_sim.client.scenes.menus import card_cells
from echospire_sim.core.vocabulary import Keyword, NodeKind
from echospire_sim.ruleset.content import load_content
from kits.fights import card, do, given, on
from kits.interfaces.client import LARGE, SMALL, crowded_fight, in_event_loop, local, one_node, start

MARKUP = "[b]x[/][@click=a]"


@in_event_loop
async def test_markup_and_escapes_in_names_and_stories_show_as_text(tmp_path):
    name, story = f"{MARKUP}\x1b[2J", f"[red]{{0}}[/red] :smile: \x1b]0;title\x07\x9b31m\u202e{MARKUP}"
    patch = one_node(
        {"encounter": "foe", "story": story},
        cards={"rift_strike": {"name": name, "flavor": story}},
        enemies={
            "foe": {"name": "[/nope]", "hp": 90, "moves": [{"name": "[i]", "effects": [{"do": "block", "amount": 1}]}]}
        },
        encounters={"foe": {"name": name, "tier": "skirmish", "enemies": ["foe", "foe"], "weight": 0}},
        classes={"anchor": {"hand_size": 10, "name": name}},
    )
    async with local(tmp_path, patch=patch, size=LARGE) as person:
        await start(person)
        screens = [await person.screen()]
        assert "[red]{0}[/red] :smile:" in screens[0]
        await person.press("enter")
        screens.append(await person.screen())
        assert re.search(rf"\(1\) +{re.escape(MARKUP)}", screens[-1])
        await person.choose(MARKUP)
        screens.append(await person.screen())
        assert f"{MARKUP} [2J: choose a target" in screens[-1]
        await person.press("1")
        screens.append(await person.screen())
        assert f"play {MARKUP} [2J for 1 at [/nope] [1]" in screens[-1]
        for keys in (["d"], ["escape", "l"], ["escape", "q"], ["r"]):
            await person.press(*keys)
            screens.append(await person.screen())
    assert all(MARKUP in screen and not re.search("[\x1b\x07\x9b\u202e]", screen) for screen in screens)


@pytest.mark.parametrize("size", [SMALL, LARGE])
@in_event_loop
async def test_a_crowded_fight_shows_every_body_intent_and_card(tmp_path, size):
    async with local(tmp_path, patch=crowded_fight(), size=size, source=None) as person:
        await start(person)
        screen = await person.screen()
        await person.pilot.resize_terminal(20, 5)
        await person.press("down", "?", "escape", "m", "escape")
        await person.pilot.resize_terminal(*size)
        assert "Crowd" in await person.screen()
    counts = {"39 in 3 hits → you": 3, "Breach 12, ": 3, "Strength 12": 3, "裂け目": 2, "Watch Post": 5, "VIP Envoy": 1}
    assert {words: screen.count(words) for words in counts} == counts
    assert re.findall(r"^ (\d) \(\d\) ", screen, re.MULTILINE) == list("1234567890")
    assert "e end turn" in screen and "q leave" in screen


@in_event_loop
async def test_the_map_is_fogged_until_its_minigame_ends(tmp_path):
    patch = one_node({"minigame": "power_re_route"})
    patch["maps"]["trial"]["layers"].append({"nodes": {"boss": 1}})
    async with local(tmp_path, patch=patch) as person:
        await person.press("n", "enter", "enter")
        assert re.search("1Rift +░+ +░+", await person.screen())
        await person.press("1")
        await person.play_until(lambda: person.offers("Fight"))
        screen = await person.screen()
    assert re.search("@Rift.*1Fight.*Boss", screen) and "░" not in screen


def test_every_keyword_has_help_with_the_contents_own_numbers():
    lookup = ContentLookup(load_content(changes={"rules.breach_percent": 61, "rules.max_density": 17}))
    words = [keyword.word.title() for keyword in Keyword if keyword <= Keyword.ANOMALY and keyword != Keyword.CREDIT]
    words += [lookup.name(key, "statuses") for key in lookup.pack.statuses]
    assert [word for word in words if not lookup.keywords.get(word)] == []
    assert all(lookup.node_meaning(kind) for kind in NodeKind.words())
    assert "61%" in lookup.keywords["Breach"] and "17" in lookup.keywords["Density"]
    assert not any("`" in meaning for meaning in lookup.keywords.values())
    assert "Breach: +61% to attack damage taken" in lookup.explained("Jab", "Apply 2 Breach.").plain


def test_each_enemy_move_finds_its_own_text():
    steps = [{"name": f"Hit {amount}", "effects": [{"do": "damage", "amount": amount}]} for amount in (3, 5, 8)]
    moves = [steps[0] | {"if": "turn == 9"}, {"cycle": steps[1:]}]
    lookup = ContentLookup(load_content(patch={"enemies": {"foe": {"name": "Foe", "hp": 9, "moves": moves}}}))
    assert all(f"{amount} damage" in lookup.move_text("foe", f"foe.hit_{amount}") for amount in (3, 5, 8))


def test_beside_an_intent_a_move_tells_only_what_its_figures_leave_out():
    effects = [{"do": "damage", "amount": 3}, {"do": "block", "amount": "turn"}, {"do": "heal", "amount": 2}]
    moves = [{"name": "Mend", "if": "turn == 9", "effects": effects}, {"name": "Hit", "effects": effects[:1]}]
    lookup = ContentLookup(load_content(patch={"enemies": {"foe": {"name": "Foe", "hp": 9, "moves": moves}}}))
    assert [lookup.move_text("foe", move, short=True) for move in ("foe.mend", "foe.hit")] == ["Heal 2 HP.", ""]


@in_event_loop
async def test_the_style_sheet_reaches_both_screens(tmp_path):
    async with local(tmp_path) as person:
        assert person.scene_screen.query_one("#view").styles.scrollbar_size_vertical == 1
        await person.press("n", "s")
        await person.screen()
        assert person.app.screen.query_one("Vertical").region.column_span == (8, 72)


def test_a_cards_text_adds_only_the_keywords_that_it_has_gained():
    changes = {"cards.rift_strike.keywords": ["exhaust"], "cards.rift_strike.upgrade.keywords": []}
    lookup = ContentLookup(load_content(changes=changes))
    for upgraded in (False, True):
        card = lookup.printed("rift_strike", upgraded).model_copy(update={"keywords": ["exhaust", "retain"]})
        assert lookup.card_text(card).endswith("damage. Exhaust. Retain.")


def test_a_card_shows_its_counts_its_x_and_each_keyword_once():
    glow = {"glow": {"name": "Glow", "owner": "card"}}
    spark = card(
        x_cost=True,
        keywords=["overload", "retain"],
        triggers=[on("turn_end", do("status", 6, status="glow"), in_="hand")],
    )
    fight = given(cards={"spark": spark}, content={"statuses": glow}).end_turn()
    seen, lookup = SeenCard.model_validate(fight.piles.hand[0]), ContentLookup(fight.game.content)
    (cost, _), _, text = card_cells(lookup, seen)
    assert (cost, text.endswith("Overload. Retain. It has 6 Glow.")) == ("(X)", True), text
