"""Every scene of a long quest can be drawn, and offers exactly the game's legal actions."""

import asyncio
import random
from unittest.mock import Mock

import pytest
from textual.geometry import Size

from echospire_sim.client.flows.playing import SCENES
from echospire_sim.client.scenes import info_pages
from echospire_sim.client.scenes.log import recent_lines
from echospire_sim.client.scenes.menus import Submenu
from echospire_sim.client.scenes.story import end_picture, interlude
from echospire_sim.client.storage.local_run import LocalRun
from echospire_sim.client.storage.run import RunPlan
from echospire_sim.game.game import Game
from echospire_sim.ruleset.content import load_content

CONTENT = load_content(changes={"difficulties.standard.hp_percent": 15, "difficulties.standard.damage_percent": 20})
SHEETS = (
    info_pages.deck_page,
    info_pages.piles_page,
    info_pages.hero_page,
    info_pages.foes_page,
    info_pages.map_page,
)


def offered(choices):
    for choice in choices:
        if isinstance(choice.value, Submenu):
            yield from offered(choice.value.choices)
        elif choice.value and not choice.refusal:
            yield choice.value


def drawn(scene):
    return scene.picture(Size(77, 24)) if callable(scene.picture) else scene.picture


async def walk(quest, class_id, faction, seed):
    """Gives the decisions that it met."""
    plan = RunPlan(quest=quest, class_id=class_id, faction=faction, difficulty="standard", seed=str(seed))
    run, dice, met = LocalRun.begin(Mock(), CONTENT, plan, ()), random.Random(seed), set()
    while run.now.actions:
        scene = SCENES[run.now.view.decision](run)
        choices = [*scene.choices, *scene.commands]
        assert sorted(map(repr, offered(choices))) == sorted(map(repr, run.now.actions))
        keys = [choice.key for choice in choices if choice.key]
        assert len(keys) == len(set(keys)) and not set(keys) & set("hdprolmq?")
        assert drawn(scene) and recent_lines(run)
        if interlude(run) or dice.random() < 0.05:
            assert all(drawn(info := build(run)) or info.choices for build in SHEETS)
        met.add(run.now.view.decision)
        await run.act(dice.choice(run.now.actions))
    assert run.now.summary["seed_code"] in end_picture(run, run.now.summary, "").plain
    return met


@pytest.mark.parametrize("class_id", CONTENT.pack.classes)
def test_random_play_meets_only_scenes_that_offer_the_legal_actions(class_id, monkeypatch):
    monkeypatch.setattr(Game, "save", lambda game: "")
    dice = random.Random(class_id)
    quest = dice.choice(
        [
            key
            for key, quest in CONTENT.pack.quests.items()
            if len(quest.realms) > 1 and class_id in dict(CONTENT.pairs(key))
        ]
    )
    faction = dice.choice([faction for hero, faction in CONTENT.pairs(quest) if hero == class_id])
    assert asyncio.run(walk(quest, class_id, faction, 1)) >= {"play", "route", "reward", "minigame"}
