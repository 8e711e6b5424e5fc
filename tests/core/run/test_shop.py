import pytest

from kits.runs import at

RICH = {"rules": {"starting_gold": 1000}}
PRICES = {"common": 50, "uncommon": 75, "rare": 100}


def shop(*cards, content=RICH, **settings):
    return at("shop", "shop", deck=[*cards, *["rift_strike"] * 8], content=content, **settings)


def splices(run, card):
    return {action.target for action in run.game.actions() if (action.kind, action.subject) == ("splice", card)}


def test_cards_cost_50_75_or_100_by_rarity():
    run = shop()
    cards = run.game.content.pack.cards
    assert {(cards[ware["id"]].rarity, ware["price"]) for ware in run.wares[:5]} == set(PRICES.items())
    assert [ware["kind"] for ware in run.wares] == ["card"] * 5 + ["relic"] * 2 + ["consumable"] * 2
    assert len({ware["id"] for ware in run.wares}) == 9


@pytest.mark.parametrize("position", [0, 5, 7])
def test_buying_pays_delivers_and_empties_the_shelf(position):
    run = shop()
    ware = run.wares[position]
    run.take(ware["id"])
    assert [*run.deck[8:], *run.hero.relics, *run.hero.consumables] == [ware["id"]]
    assert run.hero.gold == 1000 - ware["price"]
    assert (run.decision, run.can("take", ware["id"])) == ("shop", False)


@pytest.mark.parametrize("gold", [49, 50])
def test_only_what_is_affordable_can_be_bought_or_spliced(gold):
    run = shop(content={"rules": {"starting_gold": gold}})
    assert run.can("take", "hull_breaker") == (gold == 50)
    assert splices(run, "rift_strike") == ({"exhaust"} if gold == 50 else set())


def test_a_consumable_needs_a_free_slot():
    run = shop(content={"rules": {"starting_gold": 1000, "consumable_slots": 1}}).take("fire_flask")
    assert not run.can("take", "spare_cell")


@pytest.mark.parametrize(
    ("card", "price"),
    [("hull_breaker", 15), ("second_wind", 30), ("steady_nerve", 60), ("hazard_guard", 5), ("spare_part", 0)],
)
def test_a_sale_pays_by_rarity(card, price):
    run = shop(card).act("sell", card)
    assert (run.hero.gold, run.deck) == (1000 + price, ["rift_strike"] * 8)


def test_two_sales_a_visit():
    run = shop().act("sell").act("sell")
    assert not run.can("sell")
    assert run.leave().travel().can("sell")


def test_sales_stop_at_five_cards():
    run = at("shop", deck={"rift_strike": 6}).act("sell")
    assert not run.can("sell")


def test_a_scar_can_be_neither_sold_nor_spliced():
    run = shop("failed_watch")
    assert "failed_watch" not in run.subjects("sell") + run.subjects("splice")


@pytest.mark.parametrize(
    ("splice", "price", "keywords", "extra"),
    [("exhaust", 50, ["exhaust"], 0), ("retain", 75, ["retain"], 0), ("damage", 100, [], 3)],
)
def test_a_card_takes_one_splice(splice, price, keywords, extra):
    run = shop("double_tap").splice("double_tap", splice)
    spliced = run.view["deck"][0]
    assert (run.hero.gold, spliced["keywords"], spliced["extra_damage"]) == (1000 - price, keywords, extra)
    assert splices(run, "double_tap") == set()
    assert splices(run.leave().travel(), "double_tap") == set()


def test_only_a_splice_that_changes_the_card_is_offered():
    run = shop("hazard_guard", "pipe_wrench", "steady_nerve", "gilded_lancet")
    assert splices(run, "hazard_guard") == {"exhaust", "retain"}
    assert splices(run, "pipe_wrench") == {"retain", "damage"}
    assert splices(run, "steady_nerve") == {"retain"}
    assert splices(run, "gilded_lancet") == {"exhaust", "retain", "damage"}


def test_a_damage_splice_adds_to_each_hit_and_survives_an_upgrade():
    run = at("shop", "sanctuary", deck=["double_tap"], content=RICH).splice("double_tap", "damage").leave()
    run.travel().take("recalibrate").leave().travel().play("double_tap")
    assert run.enemy.hp == 100 - 2 * (6 + 3)


def test_a_keyword_splice_survives_an_upgrade():
    run = at("shop", "sanctuary", deck=["double_tap"], content=RICH).splice("double_tap", "exhaust").leave()
    run.travel().take("recalibrate").leave().travel().play("double_tap")
    assert run.piles.exhaust == ["double_tap"]


@pytest.mark.parametrize("node", ["shop", "sanctuary"])
def test_a_relic_can_act_on_entering(node):
    trigger = {"when": f"{node}_entered", "effects": [{"do": "gold", "amount": 7}]}
    content = {"relics": {"purse": {"name": "Purse", "rarity": "special", "triggers": [trigger]}}}
    run = at("anomaly", node, event=[{"do": "relic", "relic": "purse"}], content=content).travel()
    assert (run.hero.gold, run.decision) == (106, node)


def test_a_death_in_a_shop_is_not_blamed_on_the_node_before():
    trigger = {"when": "shop_entered", "effects": [{"do": "lose_hp", "amount": 99}]}
    content = {"relics": {"debt": {"name": "Debt", "rarity": "special", "triggers": [trigger]}}}
    run = at("anomaly", "shop", event=[{"do": "relic", "relic": "debt"}], content=content).travel()
    assert (run.game.outcome, run.events("run_end")[0]["cause"]) == ("death", None)
