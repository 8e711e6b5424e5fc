"""A number is right, or the run ends as an overflow that names its cause."""

import pytest

from kits.fights import after, attack, card, do, dummy, enemy, given, hitter, on, relic
from kits.runs import Run, at, course

MILLION = 1_000_000
GIANT = {"enemies": [dummy(hp=MILLION)], "hp": MILLION}


def ending(fight):
    return fight.game.outcome, fight.events("run_end")[0]["cause"]


def test_a_formula_may_pass_through_a_large_product():
    fight = after(do("damage", "target.hp * target.hp / target.max_hp"), enemies=[dummy(hp=100_000)])
    assert fight.events("hit")[0]["damage"] == 100_000


def test_scaling_takes_hp_past_the_largest_number_that_can_be_written():
    content = {"enemies": {"dummy": enemy(hp=500_000)}, "difficulties": {"standard": {"hp_percent": 230}}}
    assert at("skirmish", content=content).enemy.max_hp == 1_150_000


@pytest.mark.parametrize("base", [999_999, 1_048_577, 123_456_789])
def test_a_large_hit_is_rounded_once(base):
    amount = f"turn * {base // 1000} * 1000 + {base % 1000}"
    fight = given(cards={"test": attack(amount)}, enemies=[dummy(breach=1)], relics=[relic(damage_percent=37)])
    assert fight.play("test").events("hit")[0]["damage"] == base * 137 * 125 // 10_000


@pytest.mark.parametrize(
    ("effect", "field", "value"),
    [
        (do("energy", 5000), "energy", 5003),
        (do("gold", MILLION, times=3), "gold", 3 * MILLION + 99),
        (do("max_hp", MILLION, times=2), "max_hp", 2 * MILLION + 50),
    ],
)
def test_totals_are_not_cut_short(effect, field, value):
    assert after(effect).view["hero"][field] == value


def test_modifiers_and_base_energy_are_not_cut_short():
    fight = after(
        do("base_energy", 2000), cards={"jab": attack(1)}, relics=[relic(energy=40_000, attack_percent=20_000)], **GIANT
    )
    assert (fight.play("jab").events("hit")[0]["damage"], fight.end_turn().hero.energy) == (201, 42_000)


@pytest.mark.parametrize(("changes", "cost"), [([99, 99], 199), ([-99, -99, 99, 99], 1)])
def test_changes_to_a_cost_add_up(changes, cost):
    fight = after(*(do("modify", cards="all", cost=change) for change in changes), deck=["rift_strike"])
    assert fight.piles.hand[0]["cost"] == cost


def test_a_roll_can_pass_a_million():
    fight = after(do("gold", "roll(0, 1000000 * turn * 100)", times=5))
    assert max(event["amount"] for event in fight.events("gold")) > MILLION + 1


@pytest.mark.parametrize(
    "effects",
    [
        [do("gold", 1, if_="hero.hp * hero.hp * hero.hp * hero.hp / hero.hp > 0")],
        [do("heal", "hero.hp * hero.hp")],
        [do("gold", "roll(0, hero.hp * hero.hp) / hero.hp")],
        [do("energy", "hero.hp * 600", times=2)],
        [do("max_hp", "hero.hp * 1000")],
        [do("gold", "hero.hp * 600"), do("lose_gold", "hero.gold"), do("gold", "hero.hp * 600")],
        [do("status", status="breach"), do("damage", "hero.hp * 900", attack=True)],
        [do("max_hp", "hero.hp * 600"), do("set_hp", "hero.max_hp", times=2, save="total")],
    ],
)
def test_a_number_that_is_too_large_ends_the_run_and_names_the_card(effects):
    assert ending(after(*effects, deck=["rift_strike"], **GIANT)) == ("overflow", "test")


def test_totals_for_telemetry_do_not_wrap():
    swells = enemy(do("max_hp", "hero.hp * 600"), do("heal", "hero.hp * 600"), hp=MILLION)
    fight = given(cards={"test": attack("hero.hp * 600")}, enemies=[swells], hp=MILLION)
    assert ending(fight.end_turn().play("test").end_turn()) == ("overflow", "enemy_0")
    heals = card(do("heal", "hero.max_hp"), do("lose_hp", "hero.hp - 1"))
    fight = after(do("max_hp", "hero.hp * 600"), cards={"bleed": heals}, deck=["bleed", "bleed"], **GIANT)
    assert ending(fight.play("bleed", "bleed")) == ("overflow", "bleed")


def test_percentages_that_multiply_past_their_room_end_the_run():
    fight = given(relics=[relic(damage_percent=99_900), relic(damage_percent=99_900), relic(damage_percent=99_900)])
    assert ending(fight) == ("overflow", "relic_2")


def test_an_enemys_formulas_name_the_enemy():
    huge = "hero.hp * hero.hp"
    assert ending(given([], [hitter(huge)], hp=MILLION).end_turn()) == ("overflow", "enemy_0")
    assert ending(given([], [enemy(hp_scaling=huge)], hp=MILLION)) == ("overflow", "enemy_0")


def test_asking_about_a_requirement_that_is_too_large_ends_nothing_until_it_is_used():
    flask = {"name": "Flask", "rarity": "rare", "requires": "hero.hp * hero.hp * hero.hp * hero.hp < 0"}
    fight = given(content={"consumables": {"flask": flask}}, consumables=["flask"], **GIANT)
    assert (fight.can("use", "flask"), fight.view["outcome"]) == (True, None)
    assert ending(fight.act("use", "flask")) == ("overflow", "flask")


@pytest.mark.parametrize("node", ["anomaly", "skirmish"])
def test_a_full_deck_is_put_down_to_the_deck(node):
    fills = do("create", 200, card="rift_strike", into="deck")
    run = Run(course(node, "boss", event=[fills], content={"enemies": {"dummy": enemy(fills)}})).travel()
    assert ending(run if node == "anomaly" else run.end_turn()) == ("overflow", "limit:deck")


def test_the_dead_that_wait_on_triggers_have_a_limit_only_at_one_time():
    cycle = on("died", do("summon", enemy="phoenix"), do("gold", "self.max_hp"))
    fight = after(
        do("destroy", to="all_enemies", times=100),
        enemies=["phoenix"],
        content={"enemies": {"phoenix": enemy(hp=2, triggers=[cycle])}},
    )
    assert (fight.game.outcome, fight.hero.gold) == (None, 299)
