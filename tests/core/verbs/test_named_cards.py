import pytest

from kits.fights import given, hitter

STRIKE, GUARD, KIT, NOTE = "rift_strike", "hazard_guard", "field_kit", "marginal_note"


@pytest.mark.parametrize(
    ("name", "energy", "block", "dealt", "hp", "pile"),
    [
        ("iron_discipline", 3, 6, 0, 50, "discard"),
        ("centurions_resolve", 2, 8, 0, 50, "discard"),
        ("centurions_resolve+", 3, 8, 0, 50, "discard"),
        ("searing_transaction", 2, 0, 15, 47, "discard"),
        ("borrowed_knowledge", 2, 0, 12, 50, "discard"),
        ("jury_rigged_coupler", 5, 5, 0, 50, "exhaust"),
        ("spare_part", 3, 2, 0, 50, "exhaust"),
        ("loose_part", 3, 2, 0, 50, "exhaust"),
    ],
)
def test_a_plain_card_does_what_it_says(name, energy, block, dealt, hp, pile):
    fight = given([name]).play(name)
    assert (fight.hero.energy, fight.hero.block, 100 - fight.enemy.hp, fight.hero.hp) == (energy, block, dealt, hp)
    assert getattr(fight.piles, pile) == [name.rstrip("+")]


@pytest.mark.parametrize(("damage", "later"), [(12, 4), (13, 0)])
def test_stasis_barrier_pays_once_after_a_round_unhurt(damage, later):
    fight = given(["stasis_barrier"], [hitter(f"{damage} * (turn == 1)")]).play("stasis_barrier")
    assert [fight.hero.block, fight.end_turn().hero.block, fight.end_turn().hero.block] == [12, later, 0]


def test_stasis_barrier_counts_hp_lost_before_it_was_played():
    fight = given(["gilded_lancet", "stasis_barrier"]).play("gilded_lancet", "stasis_barrier")
    assert fight.end_turn().hero.block == 0


def test_iron_will_checks_block_before_enemies_act():
    fight = given(["iron_will", GUARD], [hitter(9)]).play("iron_will", GUARD)
    assert fight.end_turn().hero.statuses["strength"] == 1
    assert fight.end_turn().hero.statuses["strength"] == 1


def test_optimised_draw_draws_two_and_puts_one_back():
    fight = given(["optimised_draw", *[NOTE] * 4, STRIKE, GUARD, KIT]).play("optimised_draw").pick(NOTE)
    assert (fight.hero.hand, fight.piles.draw_top) == ([NOTE] * 3 + [STRIKE, GUARD], [NOTE, KIT])


@pytest.mark.parametrize(("before", "dealt"), [(0, 8), (1, 8), (2, 14), (3, 8)])
def test_calculated_strike_must_be_exactly_the_third_card(before, dealt):
    fight = given(["calculated_strike", *[NOTE] * 4], statuses={"strength": 1})
    assert fight.play(*[NOTE] * before, "calculated_strike").enemy.hp == 100 - dealt - 1


def test_predictive_model_orders_the_top_three():
    fight = given(["predictive_model", *[NOTE] * 4, STRIKE, GUARD, KIT, NOTE]).play("predictive_model")
    assert fight.pick(KIT, GUARD).piles.draw_top == [KIT, GUARD, STRIKE, NOTE]


def test_recursive_loop_chains_on_free_cards_but_not_on_scars():
    second_hand = [NOTE, "failed_watch", STRIKE, STRIKE, STRIKE]
    fight = given(["recursive_loop", *[STRIKE] * 4, *second_hand, NOTE, GUARD, KIT]).play("recursive_loop")
    assert fight.end_turn().hero.hand == [*second_hand, NOTE, GUARD]


def test_volatile_investment_needs_hp_lost_this_turn():
    fight = given(["volatile_investment", "gilded_lancet"], [hitter(1)]).end_turn()
    fight.play("volatile_investment").end_turn().play("gilded_lancet", "volatile_investment")
    assert [hit["damage"] for hit in fight.events("hit") if hit["cause"] == "volatile_investment"] == [10, 18]


def test_echo_burn_enables_volatile_investment():
    assert given(["volatile_investment"], faction="aethari").play("volatile_investment").enemy.hp == 100 - 21


def test_profit_margin_fires_once_for_each_loss_to_a_card():
    fight = given(["profit_margin", "searing_transaction"], [hitter(5)], faction="aethari")
    assert fight.play("profit_margin", "searing_transaction").end_turn().enemy.hp == 100 - 4 - 18


def test_the_echo_recall_card_has_no_surcharge_and_exhausts():
    fight = given([STRIKE, "echo_recall"]).play(STRIKE, "echo_recall", STRIKE)
    assert (fight.hero.energy, fight.piles.exhaust) == (1, ["echo_recall"])


def test_kindle_pays_hp_for_the_next_attack_only():
    fight = given([STRIKE, STRIKE, "shard_draught"]).play("shard_draught", STRIKE, STRIKE)
    assert (fight.hero.hp, [hit["damage"] for hit in fight.events("hit")]) == (49, [9, 6])


def test_waste_nothing_pays_next_turn_for_a_lost_construct_and_for_broken_block():
    fight = given(["waste_nothing", "blast_wall", GUARD], [hitter(14, times=2)])
    fight.play("waste_nothing", "blast_wall", GUARD)
    assert [fight.end_turn().hero.energy, fight.end_turn().hero.energy] == [5, 3]
