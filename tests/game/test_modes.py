"""Who may go on a quest, what they bring, and the end screen."""

import json

import pytest

from echospire_sim import Game, InputError
from echospire_sim.game.setup import RunSpec
from echospire_sim.studies.run import play_run
from kits.fights import do, frozen_pack, given, hitter, relic
from kits.quests import TIERED, legs, objective, quest
from kits.runs import Run

REWARDS = {"xp_per_node": 10, "currency_per_node": 3, "xp": 100, "currency": 40, "unlocks": ["veterans"]}
GOALS = [objective("scrapper", "run.skirmishes_won", xp=7, currency=1), objective("hunter", "run.elites_won", xp=500)]


def refusal(content, **options):
    with pytest.raises(InputError) as raised:
        Run(content, **options)
    return str(raised.value)


def earned(run):
    return tuple(run.game.summary()[key] for key in ("outcome", "xp", "currency", "unlocked"))


def test_a_factions_quest_is_for_that_faction_alone():
    content = quest("boss", faction="valerii")
    assert content.pairs("rift_run") == [(hero, "valerii") for hero in ("anchor", "conduit", "machinist", "tester")]
    assert refusal(content, faction="aethari") == "faction: aethari cannot go on rift_run. It is for: valerii."


def test_a_faction_keeps_to_its_modes():
    patch = {"factions": {"nobody": {"modes": ["rift_run"]}}}
    assert Run(quest("boss", content=patch)).finish().game.outcome == "win"
    assert refusal(quest("boss", mode="campaign", content=patch)) == (
        "faction: nobody cannot go on rift_run. It is for: aethari, annalis, salvari, syntacta, unaligned, valerii."
    )


def test_a_ban_holds_on_the_factions_own_quest():
    with pytest.raises(InputError, match="valerii bans the class drifter"):
        Game.new("drifter", "valerii", content=quest("boss", mode="tutorial", faction="valerii"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tier": 2}, "tier: rift_run has no tiers. These have: spire."),
        ({"quest": "spire", "tier": 0}, "from 1 to 1,000"),
        ({"quest": "spire", "tier": 1001}, "from 1 to 1,000"),
        ({"quest": "spyre"}, "Did you mean 'spire'"),
        ({"quest": ""}, "quest: unknown quest"),
        ({"unlocks": ["vigor"]}, "Did you mean 'vigour'"),
        ({"faction": "valerii", "unlocks": ["zealots", "veterans"]}, "veterans and zealots are each a starter deck"),
    ],
)
def test_a_run_that_cannot_be_says_why(options, message):
    spire = {"quests": {"spire": {"name": "Spire", "realms": legs([]), **TIERED}}}
    assert message in refusal(quest("boss", content=spire), **options)


def test_the_pack_names_the_default_quest_and_difficulty():
    patch = {"quests": {"other": {"name": "Other", "realms": legs([])}}}
    patch["rules"] = {"default_quest": "other", "default_difficulty": "hard"}
    summary = Game.new("tester", "nobody", content=quest("boss", content=patch)).summary()
    assert (summary["quest"], summary["difficulty"]) == ("other", "hard")


def test_a_starter_variant_replaces_only_its_own_factions_cards():
    content = quest("boss")
    assert Run(content, faction="valerii").deck == ["rift_strike"] * 11 + ["shield_drill"]
    assert Run(content, faction="valerii", unlocks="veterans").deck == ["iron_discipline"] * 2 + ["rift_strike"] * 10
    other = Run(content, faction="aethari", unlocks=["veterans", "zealots"])
    assert other.deck == Run(content, faction="aethari").deck


def test_upgrades_add_up_and_each_counts_once():
    hero = Run(quest("boss"), unlocks=["vigour", "heirloom", "Vigour"]).hero
    assert (hero.hp, hero.max_hp, hero.gold, hero.relics) == (87, 87, 110, ["ferrum_shard"])


def test_an_unlocks_relic_is_picked_up_but_a_scenarios_already_was():
    locket = relic() | {"effects": [do("max_hp", 8)]}
    patch = {"relics": {"locket": locket}, "unlocks": {"heirloom": {"relic": "locket"}}}
    hero = Run(quest("boss", content=patch), unlocks=["heirloom"]).hero
    assert (hero.max_hp, hero.relics) == (89, ["locket"])
    assert given(relics=[locket]).hero.max_hp == 50


@pytest.mark.parametrize(("tier", "xp", "currency"), [(1, 137, 50), (2, 171, 62), (5, 274, 100)])
def test_a_win_pays_for_nodes_objectives_met_and_the_quest(tier, xp, currency):
    content = quest("skirmish", "shop", "boss", rewards=REWARDS, objectives=GOALS, **TIERED)
    run = Run(content, tier=tier).finish()
    assert earned(run) == ("win", xp, currency, ["veterans"])
    assert run.game.summary()["objectives"] == {"rift_run.scrapper": True, "rift_run.hunter": False}


def test_a_death_keeps_the_pay_for_nodes_and_objectives_but_not_the_quests():
    deadly = {"enemies": {"dummy": hitter(999)}}
    run = Run(quest("skirmish", "shop", "boss", rewards=REWARDS, objectives=GOALS, content=deadly))
    assert earned(run.pass_through()) == (None, 17, 4, [])
    assert earned(run.pass_through().travel().end_turn()) == ("death", 27, 7, [])


def test_changing_a_summary_leaves_the_content_alone():
    run = Run(quest("boss", rewards=REWARDS)).finish()
    run.game.summary()["unlocked"].clear()
    assert run.game.summary()["unlocked"] == ["veterans"]


def test_a_summary_counts_the_fight_under_way():
    run = Run(quest("skirmish", "boss", content={"enemies": {"dummy": hitter(4)}}), seed="SPIRE-4UY689").travel()
    summary = run.play("rift_strike", "rift_strike").end_turn().game.summary()
    assert (summary["damage_dealt"], summary["damage_taken"], summary["cards_played"]) == (12, 4, 2)
    assert (summary["seed"], summary["seed_code"], summary["tier"]) == ("293847561", "SPIRE-4UY689", 1)
    assert json.loads(json.dumps(summary)) == summary


@pytest.mark.parametrize("seed", range(4))
def test_a_summary_agrees_with_the_events_of_a_whole_run(seed):
    game = play_run(frozen_pack(), RunSpec("anchor", "salvari"), "heuristic", seed)
    events, summary = game.events, game.summary()

    def those(kind, **fields):
        return [event for event in events if event["kind"] == kind and fields.items() <= event.items()]

    expected = {
        "class": "anchor",
        "faction": "salvari",
        "outcome": game.outcome,
        "nodes_cleared": len(those("node")) - (game.outcome != "win"),
        "total_turns": len(those("turn")),
        "cards_played": len(those("play")),
        "cards_exhausted": len(those("card_moved", pile="exhaust")),
        "minigames_played": len(those("minigame")),
        "minigames_won": len(those("minigame_end", won=True)),
        "relics": [event["item"] for event in those("gain", item_kind="relic")],
    }
    assert {key: summary[key] for key in expected} == expected
    assert summary["cards_exhausted"] > 0
