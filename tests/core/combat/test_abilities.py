import pytest

from kits.fights import after, card, do, dummy, enemy, given, hitter, on, relic

STRIKE, GUARD, TURRET = "rift_strike", "hazard_guard", "sentry_turret"
LEGENDARY = {"sun_eater", "unbroken_shell"}
FREE = {"blink": card()}


def overloaded(stacks, **setting):
    return after(do("status", stacks, status="overload"), class_id="conduit", **setting)


@pytest.mark.parametrize(("class_id", "turns"), [("anchor", [1, 5, 9]), ("drifter", [1, 4, 7])])
def test_an_innate_starts_ready_and_returns_after_its_cooldown(class_id, turns):
    fight = given(class_id=class_id)
    for _ in range(9):
        while fight.can("innate"):
            fight.act("innate")
        fight.end_turn()
    assert [use["turn"] for use in fight.events("ability")] == turns


def test_an_ability_costs_no_energy_and_is_not_a_card_play():
    hero = given(class_id="drifter", relics=[relic(on("card_played", do("lose_hp", 1)))]).act("innate").hero
    assert (hero.energy, hero.hp, hero.charge) == (3, 60, 0)


@pytest.mark.parametrize(("before", "doubled"), [(3, 6), (7, 10)])
def test_grav_lock_doubles_density_up_to_its_cap(before, doubled):
    fight = given(class_id="anchor", statuses={"density": before}).act("innate")
    assert fight.hero.statuses["density"] == doubled


@pytest.mark.parametrize("drag", [0, 1])
def test_grav_lock_drags_attackers_for_a_round_and_does_not_stack_with_drag(drag):
    foe = {"id": "brute", "statuses": {"drag": drag}}
    fight = given([], [foe], {"enemies": {"brute": hitter(16)}}, class_id="anchor").act("innate").end_turn(2)
    assert [hit["damage"] for hit in fight.events("hit")] == [12, 16]


def test_grav_lock_covers_only_the_hero():
    fight = given([TURRET], [enemy(do("damage", 4, to="all_enemies"))], class_id="anchor")
    fight.play(TURRET).act("innate").end_turn()
    assert (fight.hero.hp, fight.constructs[0].hp) == (77, 4)


def test_phase_slip_negates_the_first_hit_above_zero_before_block():
    fight = given([], [hitter(0), hitter(20), hitter(8)], class_id="drifter", block=5).act("innate").end_turn()
    assert fight.hero.hp == 57


def test_phase_slip_stops_only_new_block_from_cards():
    fight = given([GUARD, "patch_plate"], class_id="drifter", relics=["salvaged_regulator"])
    assert fight.play(GUARD).act("innate").play("patch_plate").hero.block == 5 + 2
    assert fight.end_turn().play(GUARD).hero.block == 5


def test_phase_slip_expires_with_the_round():
    fight = given([], [hitter("9 * (turn - 1)")], class_id="drifter").act("innate").end_turn(2)
    assert fight.hero.hp == 51


@pytest.mark.parametrize(("held", "left", "owed"), [(4, 1, 0), (2, 0, 1), (0, 0, 3)])
def test_emergency_siphon_clears_a_stack_for_each_card_that_it_discards(held, left, owed):
    fight = overloaded(3, deck=[STRIKE] * held).act("innate")
    assert (len(fight.hero.hand), fight.hero.statuses.get("overload", 0)) == (left, owed)
    assert (fight.piles.discard.count(STRIKE), fight.piles.exhaust) == (held - left, [])


def test_overclock_fires_one_construct_and_two_uses_destroy_it():
    odd = {"constructs": {TURRET: {"hp": 9}}}
    fight = given([TURRET, TURRET], content=odd, class_id="machinist")
    assert not fight.can("innate")
    fight.play(TURRET, TURRET).act("innate", target=1)
    assert (fight.enemy.hp, [construct.hp for construct in fight.constructs]) == (95, [9, 4])
    assert [construct.hp for construct in fight.end_turn(3).act("innate", target=1).constructs] == [9]


def test_controlled_chaos_can_keep_the_anomaly():
    fight = given([STRIKE, GUARD], class_id="catalyst").act("innate").pick(GUARD, "keep")
    assert [("anomaly" in held["keywords"]) for held in fight.piles.hand] == [False, True]
    assert fight.hero.energy == 3


def test_controlled_chaos_can_discard_the_anomaly_for_a_card_and_an_energy():
    fight = given([STRIKE] * 4 + [GUARD, "field_kit"], class_id="catalyst").act("innate").pick(GUARD, "dump")
    assert (fight.hero.hand, fight.hero.energy) == ([STRIKE] * 4 + ["field_kit"], 4)
    assert fight.piles.discard == [fight.events("mutate")[0]["card"]]


def test_controlled_chaos_needs_a_card_that_can_mutate():
    assert not given(["failed_watch", "bone_lance"], class_id="catalyst").can("innate")


def test_the_anchor_charges_by_energy_spent_up_to_the_threshold():
    fight = given(["hull_breaker", "iron_discipline"], class_id="anchor", charge=27)
    assert (fight.play("hull_breaker", "iron_discipline").hero.charge, fight.can("ultimate")) == (29, False)
    assert (fight.end_turn().play("hull_breaker").hero.charge, fight.can("ultimate")) == (30, True)


def test_the_drifter_charges_by_cards_in_one_turn():
    fight = given(["blink"] * 12, cards=FREE, class_id="drifter", relics=[relic(draw=1)])
    assert not fight.play(*["blink"] * 5).can("ultimate")
    assert not fight.end_turn().play(*["blink"] * 5).can("ultimate")
    assert fight.play("blink").can("ultimate")


def test_the_conduit_charges_by_overload_gained_over_the_fight():
    fight = given(["live_wire"] * 3, [dummy(hp=500)], class_id="conduit").play(*["live_wire"] * 3)
    assert fight.end_turn().play("live_wire", "live_wire").hero.charge == 7
    assert (fight.can("ultimate"), fight.play("live_wire").can("ultimate")) == (False, True)


def test_the_machinist_charges_by_deployments_and_losses():
    fight = given([TURRET, TURRET], [hitter(8, targeting="construct")], class_id="machinist")
    assert fight.play(TURRET, TURRET).end_turn(2).hero.charge == 3


def test_the_catalyst_charges_by_mutations():
    assert after(do("mutate", cards="all"), deck=[STRIKE] * 3, class_id="catalyst").hero.charge == 3


def test_an_ultimate_resets_its_charge_and_works_once_a_fight():
    fight = given(["blink"] * 12, cards=FREE, class_id="drifter", relics=[relic(draw=1)], charge=6)
    assert fight.act("ultimate").hero.charge == 0
    for _ in range(2):
        assert (fight.play(*["blink"] * 6).hero.charge, fight.can("ultimate")) == (6, False)
        fight.end_turn()


def test_event_horizon_deals_block_times_density_and_is_no_attack():
    statuses = {"density": 4, "strength": 5}
    foes = [dummy(breach=1), dummy(echo_lock=5)]
    fight = given([], foes, class_id="anchor", charge=30, block=11, statuses=statuses).act("ultimate")
    assert [foe.hp for foe in fight.enemies] == [56, 56]
    assert (fight.hero.hp, fight.hero.block, fight.hero.statuses) == (1, 0, {"strength": 5})


def test_event_horizon_sets_hp_without_losing_any():
    listener = relic(on("hp_lost", do("gold", 1)))
    hero = given(class_id="anchor", faction="valerii", charge=30, relics=[listener]).act("ultimate").end_turn().hero
    assert (hero.hp, hero.gold, hero.block) == (1, 99, 3)


@pytest.mark.parametrize(("hp", "left", "energy", "hand"), [(41, 1, 3, 5), (40, 0, 5, 7)])
def test_timeline_erasure_pays_only_for_a_kill(hp, left, energy, hand):
    fight = given([STRIKE] * 9, [dummy(hp=hp, breach=1), dummy()], class_id="drifter", charge=6)
    fight.act("ultimate", target=0)
    assert (fight.enemy.hp, fight.hero.energy, len(fight.hero.hand)) == (left, energy, hand)


def test_resonance_cascade_keeps_the_stacks_and_burnout_then_counts_from_one():
    fight = overloaded(4, enemies=["dummy", "dummy"], charge=8).act("ultimate")
    assert ([foe.hp for foe in fight.enemies], fight.hero.statuses) == ([60, 60], {"overload": 4})
    assert (fight.end_turn().hero.energy, fight.hero.hp) == (0, 65 - 15)
    assert fight.end_turn().hero.energy == 1


def test_the_kill_box_spends_every_construct_and_does_not_charge_itself():
    fight = given([TURRET, "blast_wall"], ["dummy", "dummy"], class_id="machinist", charge=8)
    fight.play(TURRET, "blast_wall").act("ultimate")
    assert ([foe.hp for foe in fight.enemies], fight.constructs) == ([70, 70], [])
    assert (fight.hero.energy, fight.hero.charge, fight.piles.discard) == (4, 0, [TURRET, "blast_wall"])


def test_reality_bleed_makes_the_hand_legendary_and_free_and_does_not_charge_itself():
    fight = given([STRIKE] * 3 + ["failed_watch"], class_id="catalyst", charge=10).act("ultimate")
    *bled, scar = fight.hero.hand
    assert set(bled) <= LEGENDARY
    assert (scar, fight.hero.charge) == ("failed_watch", 0)
    assert (fight.play(*bled).hero.energy, fight.piles.discard) == (3, bled)


def test_reality_bleeds_discount_ends_with_the_turn():
    fight = given([STRIKE], class_id="catalyst", charge=10).act("ultimate").end_turn()
    (bled,) = fight.hero.hand
    assert (fight.play(bled).hero.energy, fight.piles.exhaust) == (1, [bled])
