from collections import Counter

import pytest
from scipy.stats import binomtest

from kits.fights import do, hitter
from kits.minigames import STASIS, fail, solve
from kits.quests import ENVIRONMENTS, REALMS, TIERED, legs, objective, quest
from kits.runs import Run

ALWAYS = {"rules": {"transit_percent": 100}}


def verdicts(run):
    return [(event["objective"].rpartition(".")[2], event["met"]) for event in run.events("objective")]


def crossed(run):
    return [event["title"] for event in run.events("realm")]


def test_an_authored_node_holds_what_it_names_under_any_seed():
    layers = [{"name": "The Gate", "encounter": "warped_sentinels"}, {"event": "honest_thief"}, {"minigame": STASIS}]
    content = quest(*layers, {"encounter": "siege_echo"})
    for seed in range(5):
        run = Run(content, seed).finish()
        assert [event["node"] for event in run.events("node")] == ["elite", "anomaly", "anchor", "boss"]
        assert [event["encounter"] for event in run.events("fight")] == ["warped_sentinels", "siege_echo"]
        assert (run.events("story")[0]["event"], run.events("minigame")[0]["minigame"]) == ("honest_thief", STASIS)
    assert "Node 1, lane 0, elite: The Gate" in run.game.transcript()


@pytest.mark.parametrize("tier", ["skirmish", "elite"])
def test_an_authored_relic_drops_in_place_of_a_random_one(tier):
    content = quest({"encounter": tier, "relic": "gilded_catalyst"}, "boss")
    assert Run(content).travel().win().hero.relics == ["gilded_catalyst"]


def test_an_authored_relic_that_is_held_gives_way_to_a_random_one():
    run = Run(quest({"encounter": "elite", "relic": "ferrum_shard"}, "boss"), unlocks=["heirloom"]).travel().win()
    assert len(set(run.hero.relics)) == len(run.hero.relics) == 2


def test_an_ambush_on_the_way_does_not_drop_the_nodes_relic():
    layer = {"encounter": "skirmish", "relic": "gilded_catalyst"}
    run = Run(quest("anchor", layer, "boss", event="echo_ambush", content=ALWAYS)).travel().travel()
    assert run.win().hero.relics == []
    assert run.leave().win().hero.relics == ["gilded_catalyst"]


def test_authored_stock_replaces_a_shops_cards_at_their_prices():
    stock = ["iron_will", "stasis_barrier", "centurions_resolve"]
    wares = Run(quest({"nodes": {"shop": 1}, "stock": stock}, "boss")).travel().wares
    assert [(ware["id"], ware["price"]) for ware in wares[:3]] == list(zip(stock, [100, 50, 75], strict=True))
    assert [ware["kind"] for ware in wares[3:]] == ["relic"] * 2 + ["consumable"] * 2


@pytest.mark.parametrize(("transit", "met"), [(True, 2), (False, 0)])
def test_a_map_can_forbid_transit(transit, met):
    patch = ALWAYS | {"maps": {"line": {"transit": transit}}}
    assert (
        len(Run(quest("shop", "shop", "boss", event="void_salvage", content=patch)).finish().events("transit")) == met
    )


@pytest.mark.parametrize(("passive", "hp"), [(True, 78), (False, 80)])
def test_a_tutorial_can_withhold_the_passive(passive, hp):
    content = quest("boss", mode="tutorial", passive=passive)
    assert Run(content, faction="aethari").travel().hero.hp == hp
    assert Run(content, faction="syntacta").travel().can("passive") == passive


def test_an_objective_is_met_after_a_node_and_stays_met():
    goals = [objective("rich", "hero.gold >= 110", do("lose_hp", 9))]
    swing = [do("gold", 20, if_="run.events_met == 1"), do("lose_gold", 100, if_="run.events_met == 2")]
    run = Run(quest("anomaly", "anomaly", "boss", event=swing, objectives=goals))
    assert run.view["objectives"] == {"rift_run.rich": False}
    assert run.travel().view["objectives"] == {"rift_run.rich": True}
    assert (run.travel().hero.gold, run.view["objectives"]) == (19, {"rift_run.rich": True})
    assert (verdicts(run.finish()), run.hero.hp) == ([("rich", True)], 80)


def test_missed_effects_come_once_in_order_just_before_the_quests_last_node():
    goals = [
        objective("first", "run.elites_won", do("set_hp", 30)),
        objective("second", "run.vips_saved", do("lose_hp", 9), do("status", 4, status="fortified")),
    ]
    run = Run(quest("skirmish", "boss", realms=legs([], []), objectives=goals))
    assert run.pass_through().pass_through().pass_through().hero.hp == 80
    assert (run.travel().hero.hp, run.hero.block) == (21, 4)
    assert verdicts(run.win()) == [("first", False), ("second", False)]


def test_an_objective_met_on_the_last_jump_is_not_missed():
    windfall = {"events": {"test": {"transit": True}}} | ALWAYS
    goals = [objective("rich", "hero.gold >= 110", do("lose_hp", 9))]
    run = Run(quest("anchor", "boss", event=[do("gold", 20)], objectives=goals, content=windfall)).travel().travel()
    assert (verdicts(run), run.hero.hp) == ([("rich", True)], 80)


def test_a_missed_objective_that_kills_is_the_cause_of_death():
    goals = [objective("mild", "run.elites_won", do("lose_hp", 1)), objective("dire", "0", do("lose_hp", 99))]
    run = Run(quest("shop", "boss", objectives=goals)).finish()
    assert (run.game.outcome, run.events("run_end")[0]["cause"], run.events("fight")) == ("death", "rift_run.dire", [])


FEATS = {"skirmishes_won": 0, "vips_saved": 1, "elites_won": 2, "events_met": 3, "minigames_won": 4, "bosses_won": 5}


def test_each_feat_counts_its_own_kind_of_node():
    nodes = ["skirmish", "protection", "elite", "anomaly", {"minigame": STASIS}, "boss"]
    run = Run(quest(*nodes, event=[do("gold", 1)], objectives=[objective(feat, f"run.{feat}") for feat in FEATS]))
    for feat, cleared in FEATS.items():
        solve(run.travel()) if feat == "minigames_won" else run.pass_through()
        assert verdicts(run)[cleared:] == [(feat, True)]


def test_a_lost_vip_and_a_lost_mini_game_are_no_feats():
    goals = [objective(feat, f"run.{feat}") for feat in ("vips_saved", "minigames_won")]
    killer = {"enemies": {"dummy": hitter(10, targeting="vip")}}
    run = Run(quest("protection", {"minigame": STASIS}, "boss", objectives=goals, content=killer)).travel().end_turn()
    assert (fail(run.travel()).game.summary()["nodes_cleared"], verdicts(run)) == (2, [])


@pytest.mark.parametrize(("tier", "hp", "damage"), [(1, 150, 20), (2, 165, 24), (4, 195, 32), (1000, 15135, 4016)])
def test_each_tier_adds_to_enemies_on_top_of_the_legs_scale(tier, hp, damage):
    line = legs([], hp_percent=150, damage_percent=200)
    run = Run(quest("boss", realms=line, content={"enemies": {"dummy": hitter(10)}}, **TIERED), tier=tier).travel()
    assert (run.enemy.hp, run.enemy.intent["damage"]) == (hp, damage)


def test_a_leg_draws_only_its_own_bosses_and_none_twice():
    named = ["siege_echo", "null_arbiter"]
    content = quest("boss", realms=legs([], [], bosses=named))
    orders = {tuple(event["encounter"] for event in Run(content, seed).finish().events("fight")) for seed in range(12)}
    assert orders == {tuple(named), tuple(reversed(named))}


def test_a_legs_level_picks_its_encounters():
    late = {"boss": {"levels": [1]}, "late": {"name": "Late", "tier": "boss", "enemies": ["dummy"], "levels": [7]}}
    content = quest("boss", content={"encounters": late, "quests": {"rift_run": {"realms": legs([], level=7)}}})
    assert Run(content).travel().view["map"]["place"] == "late"


def test_no_realm_comes_twice_while_there_is_another_however_light():
    content = quest("anchor", realms=legs(*[None] * 4), content={"realms": {"peak": {"weight": 1000}}})
    orders = [crossed(Run(content, seed).finish()) for seed in range(20)]
    assert all(sorted(order[:3]) == sorted(REALMS) and order[3] in REALMS for order in orders)
    assert {order[1] for order in orders} == {"plain", "pit"}


def test_realms_are_drawn_by_weight_unless_a_leg_names_them():
    weights = {"realms": {"peak": {"weight": 0}, "pit": {"weight": 3}}}
    content = quest("anchor", realms=legs(None, ["peak"]), content=weights)
    orders = Counter(tuple(crossed(Run(content, seed).finish())) for seed in range(200))
    assert set(orders) == {("pit", "peak"), ("plain", "peak")}
    assert binomtest(orders["pit", "peak"], 200, 0.75).pvalue > 1e-4


def test_encounters_keep_to_their_realms():
    native = {"name": "Native", "tier": "boss", "enemies": ["dummy"], "realms": ["pit"]}
    patch = {"encounters": {"native": native, "boss": {"realms": ["peak", "plain"]}}}
    content = quest("boss", realms=legs(["plain"], ["pit"], ["peak"]), content=patch)
    assert [event["encounter"] for event in Run(content).finish().events("fight")] == ["boss", "native", "boss"]


@pytest.mark.parametrize(
    ("wanted", "tier", "count"), [(0, 1, 0), (1, 1, 1), (2, 1, 2), (8, 1, 3), (1, 2, 1), (1, 3, 2), (0, 5, 2)]
)
def test_the_difficulty_and_the_tier_say_how_many_environments_are_in_force(wanted, tier, count):
    patch = {"difficulties": {"hard": {"environments": wanted}}}
    content = quest("boss", realms=legs(["peak"]), tiers_per_environment=2, content=patch)
    drawn = [Run(content, seed, difficulty="hard", tier=tier).view["map"]["environments"] for seed in range(20)]
    assert {len(set(environments)) for environments in drawn} == {count}
    assert {name for environments in drawn for name in environments} == (set(ENVIRONMENTS) if count else set())


def test_environments_act_in_every_fight_of_their_realm_and_end_with_it():
    patch = {"difficulties": {"standard": {"environments": 3}}, "rules": {"loot": {"boss": {"relics": 0}}}}
    run = Run(quest("skirmish", "boss", realms=legs(["peak"], ["plain"], ["pit"]), content=patch))
    openings = []
    for _ in range(6):
        openings.append((run.travel().view["map"]["realm"], run.hero.energy, run.hero.block, len(run.hero.hand)))
        if not run.win().game.over:
            run.leave()
    assert openings == [("peak", 4, 7, 4)] * 2 + [("plain", 3, 0, 5)] * 2 + [("pit", 3, 7, 5)] * 2


def test_a_realms_end_takes_its_statuses_but_not_those_waiting_for_a_fight():
    patch = {"statuses": {"blessed": {"name": "Blessed", "lasts": "realm"}}}
    patch["events"] = {"test": {"effects": [do("status", status="blessed"), do("status", 4, status="fortified")]}}
    run = Run(quest("anomaly", "anchor", event=[], realms=legs([], []), content=patch))
    assert run.travel().hero.statuses == {"blessed": 1, "fortified": 4}
    assert run.travel().hero.statuses == {"fortified": 4}


def test_an_enemys_own_scaling_follows_the_realms():
    def first_enemy_hp(formula):
        content = quest("skirmish", realms=legs([], [], hp_percent=150))
        enemies = {key: {"hp": 11, "hp_scaling": formula} for key in content.pack.enemies}
        return Run(content.changed([{"enemies": enemies}])).pass_through().travel().game.view()["enemies"][0]["max_hp"]

    assert first_enemy_hp("3 * self.hp + realm") == 3 * 16 + 2
    assert first_enemy_hp("0 - realm") == 1
