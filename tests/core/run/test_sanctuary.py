import pytest

from kits.runs import at

COMMON = {"repair", "recalibrate", "defragment"}
OWN = {"valerii": "fortify", "syntacta": "pre_compute", "aethari": "speculate"}
OWN |= {"annalis": "record", "salvari": "jury_rig"}


def sanctuary(hp=10, **settings):
    return at("anomaly", "sanctuary", event=[{"do": "set_hp", "amount": hp}], **settings).travel()


def test_unaligned_has_three_options():
    assert set(sanctuary(faction="unaligned").subjects("take")) == COMMON


@pytest.mark.parametrize(("faction", "service"), OWN.items())
def test_a_faction_adds_its_own_option_for_one_point_once_a_visit(faction, service):
    run = sanctuary(faction=faction)
    assert set(run.subjects("take")) == COMMON | {service}
    assert set(run.take(service).subjects("take")) == COMMON
    assert run.view["offer"]["points"] == 2


@pytest.mark.parametrize(("max_hp", "healed"), [(79, 7), (9, 1)])
def test_repair_repeats_and_heals_a_tenth_rounded_down_but_at_least_one(max_hp, healed):
    run = sanctuary(hp=1, content={"classes": {"tester": {"hp": max_hp}}})
    run.take("repair").take("repair").take("repair")
    assert (run.hero.hp, run.decision) == (1 + 3 * healed, "route")


def test_two_points_spent_leave_only_what_costs_one():
    assert sanctuary().take("recalibrate").pick("rift_strike").subjects("take") == ["repair"]


def test_points_do_not_carry_over():
    assert at("sanctuary", "sanctuary").leave().travel().view["offer"]["points"] == 3


def test_each_card_upgrades_once():
    run = at("sanctuary", "sanctuary", "sanctuary", deck=["hazard_guard", "rift_strike", "failed_watch"])
    assert run.take("recalibrate").subjects("pick") == ["hazard_guard", "rift_strike"]
    run.pick("rift_strike").leave().travel().take("recalibrate")
    assert [card["upgraded"] for card in run.view["deck"]] == [False, True, True]
    assert not run.leave().travel().can("take", "recalibrate")


def test_defragment_removes_a_scar_but_keeps_five_cards():
    run = at("sanctuary", "sanctuary", deck={"rift_strike": 5, "failed_watch": 1})
    assert run.take("defragment").pick("failed_watch").deck == ["rift_strike"] * 5
    assert not run.leave().travel().can("take", "defragment")


def test_fortify_opens_the_next_fight_with_10_block():
    assert sanctuary(faction="valerii").take("fortify").leave().travel().hero.block == 10


def test_pre_compute_gives_one_energy_on_the_first_turn_only():
    run = sanctuary(faction="syntacta").take("pre_compute").leave().travel()
    assert [run.hero.energy, run.end_turn().hero.energy] == [4, 3]


def test_speculate_trades_5_hp_for_30_gold_and_needs_more_than_5():
    run = sanctuary(hp=6, faction="aethari").take("speculate")
    assert (run.hero.hp, run.hero.gold) == (1, 129)
    assert not sanctuary(hp=5, faction="aethari").can("take", "speculate")


def test_record_opens_the_next_fight_with_a_copy_in_the_discard_pile():
    run = at("sanctuary", "skirmish", faction="annalis").take("record").leave().travel()
    (copy,) = run.piles.discard
    assert copy in run.deck
    assert len(run.piles.draw) + len(run.piles.hand) == len(run.deck) == 12
    run.win().leave().travel()
    assert (run.piles.discard, len(run.deck)) == ([], 12)


def test_jury_rig_adds_a_spare_part():
    assert sanctuary(faction="salvari").take("jury_rig").deck[12:] == ["spare_part"]
