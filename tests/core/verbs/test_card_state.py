import pytest

from kits.fights import attack, card, do, given, hitter, on, relic

HEAT = {"statuses": {"heat": {"name": "Heat", "owner": "card"}}}
WARM = do("status", 3, status="heat", to="this_card")
FILLER = ["hazard_guard"] * 9


def test_a_card_grows_while_it_is_retained():
    ember = attack("5 + this_card.heat", keywords=["retain"], triggers=[on("turn_end", WARM, in_="hand")])
    fight = given(FILLER, cards={"ember": ember}, content=HEAT).end_turn(2)
    assert fight.piles.hand[0]["statuses"] == {"heat": 6}
    assert fight.play("ember").enemy.hp == 89


def test_each_copy_keeps_its_own_count():
    rampage = card(do("damage", "5 + this_card.heat"), WARM, type="attack")
    fight = given(["rampage"] * 2, cards={"rampage": rampage}, content=HEAT).play("rampage").end_turn()
    assert sorted(held.get("statuses", {}).get("heat", 0) for held in fight.piles.hand) == [0, 3]
    assert sum(action.subject == "rampage" for action in fight.game.actions()) == 2


def test_a_card_costs_less_as_hp_is_lost():
    counts = on("hp_lost", do("status", status="heat", to="this_card"), in_="anywhere")
    blood = attack(9, cost=4, discount="this_card.heat", triggers=[counts])
    fight = given(cards={"blood": blood}, enemies=[hitter(1, times=2)], content=HEAT)
    assert not fight.can("play", "blood")
    assert fight.end_turn().play("blood").hero.energy == 1


def test_a_curse_hurts_from_the_hand_and_from_nowhere_else():
    curse = card(type="scar", triggers=[on("turn_end", do("lose_hp", 2), in_="hand")])
    assert given(["curse", *FILLER, "curse"], cards={"curse": curse}).end_turn().hero.hp == 48


def test_a_card_acts_when_it_is_itself_exhausted():
    cards = {
        "burn": card(do("exhaust", cards="all")),
        "spark": card(triggers=[on("card_exhausted", do("energy", 2), in_="itself")]),
    }
    assert given(FILLER, cards=cards).play("burn").hero.energy == 5


def test_a_count_takes_the_cards_that_meet_its_test():
    cards = {"hit": attack("count(hand, card.jab) + 10 * count(deck, card.jab)"), "jab": attack(1, tags=["jab"])}
    assert given(["jab", *FILLER, "jab"], cards=cards).play("hit").enemy.hp == 100 - 21


@pytest.mark.parametrize(("other", "can"), [("rift_strike", True), ("hazard_guard", False)])
def test_a_card_can_need_a_hand_of_attacks(other, can):
    clash = attack(9, requires="count(hand, card.type != attack) == 0")
    assert given([other], cards={"clash": clash}).can("play", "clash") == can


def test_a_count_takes_the_bodies_that_meet_its_test():
    enemies = [{"id": "dummy", "hp": hp} for hp in (5, 6, 50)]
    cards = {"guard": card(do("block", "count(enemies, target.hp < 10)"))}
    assert given(cards=cards, enemies=enemies).play("guard").hero.block == 2


def test_x_is_all_the_energy():
    fight = given(cards={"spin": attack(5, times="x", x_cost=True), "again": attack(5, times="x", x_cost=True)})
    assert (fight.play("spin").enemy.hp, fight.hero.energy) == (85, 0)
    assert fight.play("again").enemy.hp == 85


@pytest.mark.parametrize("seed", range(4))
def test_an_innate_card_is_in_the_first_hand(seed):
    cards = {"opener": card(do("block", 1), keywords=["innate"])}
    assert "opener" in given(FILLER * 4, cards=cards, shuffle=True, seed=seed).hero.hand


def test_an_upgrade_can_repeat():
    blow = attack("damage + 10 * this_card.heat", values={"damage": 1}, upgrade={"damage": 2}, upgrade_counter="heat")
    fight = given(cards={"hone": card(do("upgrade", cards="all", times=3)), "blow": blow}, content=HEAT)
    assert fight.play("hone", "blow").enemy.hp == 100 - 22


def test_an_effect_plays_the_top_card_for_nothing():
    cards = {"havoc": card(do("play", cards="top", grant=["exhaust"])), "big": attack(30, cost=3)}
    fight = given(["havoc", *FILLER[:4], "big"], cards=cards).play("havoc")
    assert (fight.enemy.hp, fight.hero.energy, fight.piles.exhaust) == (70, 3, ["big"])


def test_the_next_attack_is_played_twice():
    repeat = do("play", cards="it", again=True)
    twice = on("card_played", repeat, if_="card.type == attack and not event.again", spends="one")
    content = {"statuses": {"twice": {"name": "Twice", "triggers": [twice]}}}
    fight = given(["hit"] * 2, cards={"hit": attack(10, cost=1)}, content=content, statuses={"twice": 1})
    assert (fight.play("hit").enemy.hp, fight.hero.energy, fight.piles.discard) == (80, 2, ["hit"])
    assert fight.play("hit").enemy.hp == 70


def test_a_card_that_plays_itself_for_ever_stops_at_the_cap_on_plays():
    echo = relic(on("card_played", do("play", cards="it", again=True)))
    fight = given(cards={"guard": card(do("block", 1))}, relics=[echo]).play("guard")
    assert (fight.hero.block, len(fight.events("cap"))) == (fight.game.content.pack.rules.plays_per_turn, 1)


def test_a_keyword_of_the_packs_adds_its_effects_and_its_triggers():
    keyword = {"name": "Guarded", "effects": [do("block", 4)], "triggers": [on("turn_end", do("gold", 1), in_="hand")]}
    cards = {"hit": attack(1, keywords=["guarded"])}
    fight = given(["hit"] * 3, cards=cards, content={"keywords": {"guarded": keyword}}).play("hit")
    assert (fight.hero.block, fight.piles.hand[0]["keywords"]) == (4, ["guarded"])
    assert fight.end_turn().hero.gold == 99 + 2
