import pytest
from scipy import stats

from kits.fights import Fight
from kits.runs import Run, at, course

ALWAYS = {"rules": {"transit_percent": 100}}


@pytest.mark.parametrize(("difficulty", "rate"), [("standard", 0.10), ("hard", 0.15)])
def test_transit_interrupts_its_share_of_edges(difficulty, rate):
    quiet = {"name": "Quiet", "transit": True}
    content = course(*["sanctuary"] * 11, content={"rules": {"transit_percent": 10}, "events": {"quiet": quiet}})
    runs = [Run(content, seed, difficulty=difficulty) for seed in range(300)]
    for run in runs:
        while not run.game.over:
            run.game.step(run.game.actions()[-1])
    count = sum(len(run.events("transit")) for run in runs)
    assert stats.binomtest(count, 300 * 10, rate).pvalue > 0.001


def test_transit_never_chains_and_is_not_a_node():
    run = Run(course("anchor", "anchor", "anchor", event="void_salvage", content=ALWAYS)).finish()
    order = [event["kind"] for event in run.game.events if event["kind"] in ("node", "transit")]
    assert order == ["node", "transit", "node", "transit", "node"]
    assert (run.view["depth"], run.game.record.ledger.run.nodes_cleared) == (3, 3)


def test_an_ambush_is_fought_and_rewarded_before_the_node():
    run = at("anchor", event="echo_ambush", content=ALWAYS).travel()
    assert [enemy.id for enemy in run.enemies] == ["echo_wraith", "echo_born_mutant"]
    assert run.win().decision == "reward"
    assert [enemy.id for enemy in run.leave().enemies] == ["dummy"]
    assert run.win().game.outcome == "win"


@pytest.mark.parametrize(("option", "hp", "gold"), [("answer", 74, 139), ("ignore", 80, 99)])
def test_a_distress_signal_trades_hp_for_gold(option, hp, gold):
    run = at("anchor", event="distress_signal", content=ALWAYS).travel().pick(option)
    assert (run.hero.hp, run.hero.gold, run.decision) == (hp, gold, "play")


def test_void_salvage_gives_a_card_of_its_rarity():
    run = at("anchor", event="void_salvage", content=ALWAYS).travel().pick("armoury")
    assert run.deck[10:] == ["second_wind"]


@pytest.mark.parametrize(
    ("node", "section", "kind", "field", "members"),
    [
        ("anomaly", "events", "story", "event", {"honest_thief", "luxs_wager"}),
        ("anchor", "minigames", "minigame", "minigame", {"logic_cascade", "power_re_route"}),
    ],
)
def test_what_waits_at_the_end_of_an_interrupted_jump_is_still_hidden(node, section, kind, field, members):
    content = ALWAYS | {section: {key: {"weight": 1} for key in members}}
    game = at("sanctuary", node, event="distress_signal", content=content).leave().travel().game
    twins = [Fight(game.redealt(seed)).act("pick", "ignore") for seed in range(12)]
    assert {twin.events(kind)[-1][field] for twin in twins} == members


def test_the_fight_at_the_end_of_an_interrupted_jump_is_the_one_that_the_map_named():
    content = ALWAYS | {"encounters": {"other": {"name": "Other", "tier": "boss", "enemies": ["dummy"]}}}
    run = at("sanctuary", event="distress_signal", content=content).leave().travel()
    twins = [Fight(run.game.redealt(seed)).act("pick", "ignore") for seed in range(12)]
    named = run.pick("ignore").events("fight")[-1]["encounter"]
    assert {twin.events("fight")[-1]["encounter"] for twin in twins} == {named}


def test_a_transit_event_never_stands_on_the_map():
    content = course("anomaly", event=[], content={"events": {"echo_ambush": {"weight": 1000}}})
    assert {Run(content, seed).travel().events("story")[0]["event"] for seed in range(10)} == {"test"}
