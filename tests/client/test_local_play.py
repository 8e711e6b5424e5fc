"""Runs with no server, played through the keys and the mouse."""

import re

import pytest

from echospire_sim.client.storage.saves import SaveFolder
from echospire_sim.game.game import Game
from echospire_sim.ruleset.content import load_content
from kits.interfaces.client import WALKOVER, in_event_loop, local, one_node, start

PACK = load_content().pack
DUMMIES = {
    "enemies": {"dummy": {"name": "Dummy", "hp": 50, "moves": [{"effects": [{"do": "damage", "amount": 4}]}]}},
    "encounters": {"pair": {"name": "Pair", "tier": "skirmish", "enemies": ["dummy", "dummy"], "weight": 0}},
    "classes": {"anchor": {"hand_size": 10}},
}


def saved(data):
    (file,) = SaveFolder(data / "saves").labels()[0]
    return Game.load(file.game_text())


@in_event_loop
async def test_a_tutorial_is_played_to_its_end_with_its_story(tmp_path):
    quest = PACK.quests["iron_oath"]
    async with local(tmp_path, *WALKOVER, seed=None, source=None) as person:
        await person.press("n", "q")
        await person.choose(quest.name)
        await person.press("s")
        await person.fill("no seed")
        assert "'no seed' is not a seed" in await person.screen()
        await person.fill("293847561")
        await person.press("enter")
        assert quest.story[:40] in await person.screen()
        await person.press("enter", "1")
        assert PACK.maps["iron_oath"].layers[0].story[:40] in await person.screen()
        await person.play_until()
        screen = await person.screen()
    assert all(words in screen for words in ("Victory", quest.ending[:40], "SPIRE-4UY689", "Unlocked: Stasis Lock"))
    game = saved(tmp_path)
    assert (game.outcome, game.spec.quest_id, game.summary()["nodes_cleared"]) == ("win", "iron_oath", 8)
    assert re.search(rf"Damage dealt +{game.summary()['damage_dealt']} ", screen)


@in_event_loop
async def test_a_rift_run_is_quit_in_mid_fight_resumed_and_won(tmp_path):
    # One whole realm, and two that are only a boss.
    lair = {"name": "Lair", "layers": [{"nodes": {"boss": 1}}]}
    patch = {"maps": {"lair": lair}, "quests": {"rift_run": {"realms": [{"map": "rift"}, *[{"map": "lair"}] * 2]}}}
    async with local(tmp_path, *WALKOVER, patch=patch) as person:
        await person.press("n", "enter")
        await person.play_until(lambda: person.is_in_fight)
        await person.press("e")
        before = await person.screen()
        await person.press("ctrl+q")
        assert person.app.return_code == 0
    assert "Turn 2" in before
    async with local(tmp_path, *WALKOVER, patch=patch) as person:
        await person.press("c")
        assert await person.screen() == before
        await person.play_until()
        assert "Victory" in await person.screen()
    game = saved(tmp_path)
    assert (game.outcome, game.spec.quest_id, game.summary()["realms_completed"]) == ("win", "rift_run", 3)


@in_event_loop
async def test_a_changed_number_is_previewed_and_dealt_by_mouse(tmp_path):
    patch = one_node({"encounter": "pair"}, **DUMMIES)
    async with local(tmp_path, "cards.rift_strike.values.damage=20", patch=patch) as person:
        for words in ("n New run", "Start", "Continue", "1Fight"):
            await person.click(words)
        # The faction adds 20%.
        assert re.search("Rift Strike +»24 +Deal 20 damage", await person.screen())
        await person.click("Rift Strike")
        await person.click("2 Dummy")
        screen = await person.screen()
        assert re.search("1 Dummy .* 50/50 .* 4 → you", screen) and re.search("2 Dummy .* 26/50", screen)
        await person.click("end turn", times=2)
        assert "Turn 2" in await person.screen()
        await person.click("Hazard Guard", times=2)
        assert "2 Energy · hand 9" in await person.screen()


@in_event_loop
async def test_looking_a_refused_card_and_a_hint_change_nothing(tmp_path):
    async with local(tmp_path, "cards.rift_strike.cost=9", patch=one_node({"encounter": "pair"}, **DUMMIES)) as person:
        await start(person)
        before = bytes(saved(tmp_path).state_bytes())
        await person.choose("Rift Strike")
        assert "Rift Strike cannot be played now" in await person.screen()
        sheets = {
            "d": "Deck: 10 cards",
            "p": "Piles",
            "r": "Your hero",
            "o": "In the fight",
            "m": "@Fight",
            "l": "intends",
        }
        fight = await person.screen()
        for key, words in (sheets | {"?": "Keys and signs", "h": "Hint from expert"}).items():
            await person.press(key)
            assert words in await person.screen() and words not in fight
            await person.press("escape")
        assert bytes(saved(tmp_path).state_bytes()) == before
        await person.press("e")
    unaided = Game.new("anchor", "aethari", 7, content=saved(tmp_path).content)
    for _ in range(2):
        unaided.step(unaided.actions()[-1])
    assert saved(tmp_path).view() == unaided.view()


@pytest.mark.parametrize("key", PACK.minigames)
@in_event_loop
async def test_each_minigame_is_played_to_its_verdict(tmp_path, key):
    entry = PACK.minigames[key]
    async with local(tmp_path, patch=one_node({"minigame": key}), source=None) as person:
        await start(person)
        screen = await person.screen()
        assert entry.hint[:40] in screen and f"{entry.turns} turns left" in screen
        assert all(f"{slot.upper()}│" in screen for slot in entry.slots)
        await person.play_until(lambda: person.offers("Continue"))
        screen = await person.screen()
    (ended,) = (event for event in saved(tmp_path).events if event["kind"] == "minigame_end")
    assert f"{entry.name}: {'won' if ended['won'] else 'lost'}" in screen


@in_event_loop
async def test_a_shop_charges_the_prices_that_it_shows(tmp_path):
    changes = "rules.starting_gold=500", "rules.sale_prices.starter=7", "rules.splice_prices.retain=61"
    async with local(tmp_path, *changes, patch=one_node({"nodes": {"shop": 1}})) as person:
        await start(person)
        await person.press("s")
        await person.choose("+7 gold")
        await person.press("x")
        await person.choose("Rift Strike")
        await person.choose("61 gold")
        assert "446 gold to spend" in await person.screen()
        price = int(re.search(r"(\d+) gold", person.scene_screen.scene.choices[0].label.plain)[1])
        await person.press("1", "1")
        screen = await person.screen()
    assert f"{446 - price} gold to spend" in screen and "is sold" in screen
    assert [card["id"] for card in saved(tmp_path).view()["deck"] if "retain" in card["keywords"]].count("rift_strike")
