import pytest

from kits.fights import attack, do, on
from kits.runs import at

COUNT = {"count": {"name": "Count", "owner": "run"}}
ADD_ONE = do("status", status="count")


def ruled(*triggers, modifiers=(), **content):
    rule = {"name": "Test", "triggers": list(triggers), "modifiers": list(modifiers)}
    return {"run_rules": {"test": rule}, "statuses": COUNT, "rules": {"starting_gold": 1000}} | content


def count(run):
    return run.hero.statuses.get("count", 0)


def test_a_count_of_the_runs_goes_on_from_fight_to_fight():
    third = {"of": "attack_damage", "times": 2, "if": "run.count % 3 == 2"}
    content = ruled(on("card_played", ADD_ONE), modifiers=[third], cards={"hit": attack(10)})
    run = at("skirmish", "skirmish", deck=["hit"] * 5, content=content)
    assert run.play("hit", "hit").enemy.hp == 80
    assert run.win().leave().travel().play("hit").enemy.hp == 80
    assert run.play("hit").enemy.hp == 70


def test_each_node_can_pay():
    run = at("shop", "shop", content=ruled(on("node_entered", do("gold", 12))))
    assert run.hero.gold == 1012
    assert run.leave().travel().hero.gold == 1024


def test_a_trigger_can_ask_which_node():
    run = at("shop", "sanctuary", content=ruled(on("node_entered", ADD_ONE, if_="event.node == sanctuary")))
    assert count(run) == 0
    assert count(run.leave().travel()) == 1


def test_a_price_can_climb():
    dearer = {"of": "price", "add": "25 * run.count"}
    run = at("shop", content=ruled(on("gold_spent", ADD_ONE), modifiers=[dearer]))
    first, second = run.wares[:2]
    run.take(first["id"])
    assert next(ware["price"] for ware in run.wares if ware["id"] == second["id"]) == second["price"] + 25
    assert run.take(second["id"]).hero.gold == 1000 - first["price"] - second["price"] - 25


def test_a_shop_can_charge_for_taking_a_card_and_the_sale_is_heard():
    fee = {"of": "sale_price", "set": "-75 - 25 * run.count"}
    run = at("shop", "shop", deck=["rift_strike"] * 12, content=ruled(on("card_sold", ADD_ONE), modifiers=[fee]))
    assert run.act("sell", "rift_strike").hero.gold == 925
    assert run.leave().travel().act("sell", "rift_strike").hero.gold == 825


def test_loot_is_heard_with_the_tier_of_its_fight():
    run = at("skirmish", "elite", content=ruled(on("reward_offered", ADD_ONE, if_="event.node == elite")))
    assert count(run.win()) == 0
    assert count(run.leave().travel().win()) == 1


def test_gaining_a_card_is_heard():
    run = at("skirmish", content=ruled(on("card_added", do("max_hp", 3)))).win()
    assert run.take(run.offered[0]).hero.max_hp == 83


def test_gaining_gold_is_heard_with_its_amount():
    content = ruled(on("gold_gained", do("status", "event.amount", status="count")))
    run = at("skirmish", content=content).win()
    assert count(run) == run.hero.gold - 1000 > 0


def test_a_rest_is_heard():
    run = at("sanctuary", content=ruled(on("service_taken", ADD_ONE)), deck=["rift_strike"] * 5)
    run.take(run.subjects("take")[0])
    while run.decision == "pick_card":
        run.game.step(run.game.actions()[0])
    assert count(run) == 1


def test_a_reward_can_hold_more_cards():
    plain = at("skirmish", content=ruled()).win()
    more = at("skirmish", content=ruled(modifiers=[{"of": "reward_cards", "add": 1}])).win()
    assert len(more.offered) == len(plain.offered) + 1


@pytest.mark.parametrize("seed", range(3))
def test_the_odds_of_a_rare_card_can_rise_with_each_card_offered(seed):
    odds = {"of": "rare_odds", "set": "1000000 * min(run.count, 1)"}
    run = at("skirmish", seed=seed, content=ruled(on("card_offered", ADD_ONE), modifiers=[odds])).win()
    cards = run.game.content.pack.cards
    assert [cards[key].rarity == "rare" for key in run.offered[:2]] == [False, True]
