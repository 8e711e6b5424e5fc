"""Levels, orders and a tutorial's prompts, on the smallest screen."""

import pytest

from echospire_sim import load_content
from kits.careers import Recruit, publish_career
from kits.fights import frozen_pack
from kits.interfaces.client import PASSWORD, Wire, in_event_loop, local, online, start
from kits.interfaces.service import Api, in_process


@pytest.mark.parametrize("node", [0, 1], ids=["three_prompts", "four_enemies"])
@in_event_loop
async def test_a_tutorials_prompts_share_the_screen_with_the_whole_hand(tmp_path, node):
    layer = load_content().pack.maps["first_record"].layers[node]
    lesson = layer.model_dump(include={"encounter", "prompts"})
    patch = {"maps": {"rift": {"layers": [lesson], "anchor_layers": None, "transit": False}}}
    async with local(tmp_path, patch=patch, source=None) as person:
        await start(person)
        for turn in (1, 2):
            screen = await person.screen()
            assert [each.lesson in screen for each in layer.prompts] == [each.turn == turn for each in layer.prompts]
            assert "\n 5 (" in screen
            await person.press("e")


@in_event_loop
async def test_a_hero_gains_a_level_and_takes_orders(tmp_path):
    with in_process({"data": tmp_path / "server"}, frozen_pack()) as api:
        publish_career(api.first_admin(tmp_path / "server"))
        async with online(tmp_path, wire := Wire(api), seed="7") as person:
            await person.sign_up("ada")
            hero = Recruit(Api(api.client, api.post("auth/login", {"name": "ada", "password": PASSWORD})))
            hero.play("drill")
            await person.press("h", "escape", "h", "1")
            await person.choose("Veterans Only")
            assert "Reach level 3 first." in await person.screen()
            await person.press("l")
            assert "Drill Kit, quest: Veterans Only" in await person.screen()
            await person.press("escape", "home")
            assert "Orders no. 1 from" in await person.screen()
            await person.press("enter", "enter")
            await person.play_until()
            assert "Level 3 reached: Drill Kit" in await person.screen()
            wire.is_cut = True
            await person.press("enter", "h", "1", "1")
            assert "Orders are taken online" in await person.screen()
        assert [hero.sheet["orders"][name] for name in ("number", "tier")] == [2, 3]
