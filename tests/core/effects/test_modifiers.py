import pytest

from kits.fights import after, attack, card, do, enemy, given, hitter, relic


def rule(of, **fields):
    return {"of": of} | {name.rstrip("_"): value for name, value in fields.items()}


def charm(*rules):
    return relic() | {"modifiers": list(rules)}


def holding(*rules, stacks=1, **status):
    """The keywords of a hero who starts with stacks of `test`, a status with these modifiers."""
    content = {"statuses": {"test": {"name": "Test", "modifiers": list(rules), **status}}}
    return {"content": content, "statuses": {"test": stacks}}


def dealt(*rules, amount=10, **setting):
    fight = given(cards={"hit": attack(amount)}, relics=[charm(*rules)], **setting).play("hit")
    return 100 - fight.enemy.hp


def test_additions_come_before_percentages_however_they_are_written():
    more, double = rule("attack_damage", add=3), rule("attack_damage", times=2)
    assert dealt(more, double) == dealt(double, more) == 26


def test_percentages_make_one_product_that_is_rounded_once():
    assert dealt(rule("attack_damage", percent=50), rule("attack_damage", percent=50, if_="turn == 1"), amount=3) == 6


def test_a_cap_follows_the_percentages():
    assert dealt(rule("attack_damage", cap=15), rule("attack_damage", times=2)) == 15


def test_a_replacement_comes_last_and_reads_the_amount_so_far():
    floor = rule("attack_damage", set=50, if_="event.amount == 15")
    assert dealt(floor, rule("attack_damage", cap=15), rule("attack_damage", times=2)) == 50


@pytest.mark.parametrize(("hp", "damage"), [(50, 10), (10, 20)])
def test_a_condition_reads_the_board(hp, damage):
    assert dealt(rule("attack_damage", times=2, if_="hero.hp < 20"), hp=hp) == damage


def test_a_condition_reads_the_card():
    cards = {"plain": attack(10), "tagged": attack(10, tags=["jab"])}
    fight = given(cards=cards, relics=[charm(rule("attack_damage", add=3, if_="card.jab"))])
    assert fight.play("plain").enemy.hp == 90
    assert fight.play("tagged").enemy.hp == 77


def test_small_hits_can_be_made_1():
    ward = charm(rule("hp_loss", set=1, if_="event.attack and event.amount <= 5"))
    assert given(enemies=[hitter(5), hitter(6)], relics=[ward]).end_turn().hero.hp == 50 - 1 - 6


def test_a_percentage_changes_the_block_of_cards_alone():
    frail = holding(rule("card_block", percent=-25))
    assert after(do("block", 7), **frail).hero.block == 5


def test_a_cost_can_depend_on_the_type():
    cards = {"guard": card(do("block", 1), cost=2), "hit": attack(1, cost=2)}
    fight = given(cards=cards, relics=[charm(rule("cost", set=0, if_="card.type == skill"))])
    assert [held["cost"] for held in fight.piles.hand] == [0, 2]
    assert fight.play("guard").hero.energy == 3
    assert fight.play("hit").hero.energy == 1


def test_a_play_can_be_forbidden():
    cards = {"guard": card(do("block", 1)), "hit": attack(1)}
    fight = given(cards=cards, **holding(rule("play", cancel=True, if_="card.type == attack"), lasts="round"))
    assert (fight.can("play", "guard"), fight.can("play", "hit")) == (True, False)
    assert fight.end_turn().can("play", "hit")


def test_draws_can_be_forbidden_without_touching_the_turns_hand():
    fight = after(do("draw", 2), deck=["rift_strike"] * 12, **holding(rule("cards_drawn", cancel=True)))
    assert len(fight.hero.hand) == 4
    assert len(fight.end_turn().hero.hand) == 5


def test_a_ward_stops_the_next_debuff_and_no_buff():
    ward = holding(rule("stacks_gained", cancel=True, if_="event.debuff", spends="one"))
    gifts = (do("status", status="strength"), do("status", 2, status="drag", to="hero"))
    fight = after(*gifts, do("status", 3, status="breach", to="hero"), **ward)
    assert fight.hero.statuses == {"strength": 1, "breach": 3}


def test_a_hero_can_survive_one_death():
    last_stand = holding(rule("hp_loss", set="hero.hp - 1", if_="event.amount >= hero.hp", spends="one"))
    fight = given(enemies=[hitter(99)], **last_stand).end_turn()
    assert (fight.hero.hp, fight.hero.statuses) == (1, {})
    assert fight.end_turn().view["outcome"] == "death"


def test_looking_at_an_intent_spends_nothing():
    fight = given(enemies=[hitter(9)], **holding(rule("damage_taken", cancel=True, spends="one")))
    assert fight.enemy.intent["damage"] == 0
    assert fight.hero.statuses == {"test": 1}


@pytest.mark.parametrize(
    ("change", "effect", "reading", "expected"),
    [
        (rule("healing", percent=50), do("heal", 4), "hp", 16),
        (rule("energy_gained", times=2), do("energy", 2), "energy", 7),
        (rule("gold", cancel=True), do("gold", 5), "gold", 99),
        (rule("block", add=2), do("block", 1, times=2), "block", 6),
        (rule("stacks_given", add=1, status="strength"), do("status", status="strength"), "statuses", {"strength": 2}),
    ],
)
def test_each_quantity_is_changed_where_it_is_worked_out(change, effect, reading, expected):
    assert vars(after(effect, hp=10, max_hp=50, relics=[charm(change)]).hero)[reading] == expected


@pytest.mark.parametrize(("spared", "left"), [("from_enemy", [1, 2]), ("new_from_enemy", [1, 1]), ("never", [0, 0])])
def test_a_status_chooses_which_stacks_skip_their_first_decay(spared, left):
    hexed = {"statuses": {"hex": {"name": "Hex", "debuff": True, "lasts": "turns", "spared": spared}}}
    fight = given(enemies=[enemy(do("status", status="hex"))], content=hexed)
    assert [fight.end_turn().hero.statuses.get("hex", 0) for _ in left] == left


@pytest.mark.parametrize(
    ("decay", "left"), [({"amount": 2}, 5), ({"amount": "stacks / 2"}, 4), ({"when": "turn_start", "amount": 3}, 1)]
)
def test_a_decay_has_its_own_time_and_amount(decay, left):
    assert given(**holding(stacks=7, decay=decay)).end_turn().hero.statuses == {"test": left}


def test_stacks_stay_between_min_and_max():
    setting = holding(min=-2, max=4)
    assert after(do("status", 9, status="test"), **setting).hero.statuses == {"test": 4}
    assert after(do("status", -9, status="test", to="self"), **setting).hero.statuses == {"test": -2}
