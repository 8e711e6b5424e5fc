import random

import pytest

from echospire_sim.game.minigame_screen import minigame_screen
from kits.runs import at


@pytest.mark.parametrize(
    ("minigame", "won", "lost"),
    [
        ("stasis_field_calibration", "block_bonus:+10", "damage:5"),
        ("logic_cascade", "draw_bonus:+2", "hand_discard:2"),
        ("echo_shard_distillation", "damage_pct:+15", "hp_loss:8"),
        ("soul_data_recovery", "echo_recall:1", "deck_purge:1"),
        ("power_re_route", "energy_bonus:+1", None),
    ],
)
def test_a_mini_games_effects_are_written_as_the_design_has_them(minigame, won, lost):
    seen, dice, start = set(), random.Random(0), at("anchor", "skirmish", minigame=minigame)
    start = start if start.view["minigame"] else start.travel()
    for seed in range(80):
        game = start.game.redealt(seed)
        while (screen := minigame_screen(game))["status"] == "playing":
            assert screen["effects"] == []
            assert [slot["id"] for slot in screen["slots"] if slot["hint"]] == game.content.pack.minigames[
                minigame
            ].given
            game.step(dice.choice(game.actions()))
        seen.add((screen["status"], *screen["effects"]))
    assert seen == {("won", won), ("lost", lost)} - {("lost", None)}


def test_the_text_gives_a_patterns_rule_and_start_and_tells_of_a_drift():
    def boards(minigame):
        start = at("anchor", "skirmish", minigame=minigame)
        return map((start if start.view["minigame"] else start.travel()).game.redealt, range(20))

    for screen in map(minigame_screen, boards("logic_cascade")):
        assert f"It begins {screen['found'][0]}, {screen['found'][1]}." in screen["flavor_text"]
        assert f"Its rule is {screen['pattern']}." in screen["hint"]
    told = set()
    for game in boards("soul_data_recovery"):
        while (screen := minigame_screen(game))["status"] == "playing":
            assert "drifted" not in screen["flavor_text"]
            game.step(game.actions()[0])
        told.add((screen["status"], "drifted" in screen["flavor_text"]))
    assert told == {("won", False), ("lost", True)}
