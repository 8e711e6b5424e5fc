from kits.fights import after, card, do, dummy, enemy, given, hitter, on, relic

CLOCK = ["turn_start", "allies_act", "hand_drawn", "turn_end"]


def test_a_round_runs_in_order():
    clock = relic(*(on(when, do("gold", 1)) for when in CLOCK)), relic(on("round_end", do("gold", 1)))
    fight = given(["sentry_turret", "mortar_nest", "rift_strike"], [hitter(1)], relics=clock)
    fight.play("sentry_turret", "mortar_nest").end_turn()
    steps = [
        event.get("when") or (event["cause"] if event["kind"] == "hit" else event["kind"])
        for event in fight.game.last_events
        if event["kind"] in ("trigger", "hit", "turn", "draw", "intent")
    ]
    purge = ["turn_end", "mortar_nest", "enemy_0", "round_end"]
    assert steps == [*purge, "turn", "turn_start", "sentry_turret", "allies_act", "draw", "hand_drawn", "intent"]


def test_start_effects_come_before_the_first_turn_and_their_block_stays():
    fight = given(["rift_strike"], relics=[relic(on("combat_start", do("block", "7 + turn + hero.hand")))])
    assert (fight.view["turn"], fight.hero.block) == (1, 7)


def test_energy_is_refilled_before_turn_start_triggers():
    assert given(relics=[relic(on("turn_start", do("energy", 2)))]).end_turn().hero.energy == 5


def test_unspent_energy_is_lost():
    assert after(do("energy", 4)).end_turn().hero.energy == 3


def test_the_hand_is_discarded_after_turn_end_triggers_and_before_enemies_act():
    counter = relic(on("turn_end", do("damage", "hero.hand")))
    fight = given(["rift_strike"] * 4, [hitter("1 + hero.hand")], relics=[counter]).end_turn()
    assert (fight.enemy.hp, fight.hero.hp) == (96, 49)


def test_the_heros_block_meets_the_enemies_and_then_clears():
    fight = given([], [hitter(4), hitter(5)], block=20).end_turn()
    assert (fight.hero.hp, fight.hero.block) == (50, 0)


def test_round_end_triggers_see_block_before_it_clears():
    fight = given([], [hitter(4)], block=20, relics=[relic(on("round_end", do("damage", "hero.block")))])
    assert fight.end_turn().enemy.hp == 84


def test_enemy_block_meets_the_heros_turn_and_clears_before_they_act():
    fight = given(["rift_strike"], [enemy(do("block", 9))]).end_turn().play("rift_strike")
    assert (fight.enemy.hp, fight.enemy.block) == (100, 3)
    assert fight.end_turn().enemy.block == 9


def test_enemies_act_from_left_to_right():
    fight = given([], [hitter(3), hitter(1), hitter(2)]).end_turn()
    assert [hit["damage"] for hit in fight.events("hit")] == [3, 1, 2]


def test_nothing_acts_after_the_hero_dies():
    fight = given([], [hitter(60, times=2), hitter(1)]).end_turn()
    assert (fight.game.outcome, len(fight.events("hit")), fight.game.actions()) == ("death", 1, [])


def test_a_card_needs_its_energy():
    fight = given(["hull_breaker", "hull_breaker", "rift_strike"]).play("hull_breaker")
    assert not fight.can("play", "hull_breaker")
    assert fight.play("rift_strike").hero.energy == 0


def test_a_card_needs_a_living_target():
    fight = given(["rift_strike"] * 2, [dummy(hp=6), dummy()]).play("rift_strike", target=0)
    assert [action.target for action in fight.matching("play", "rift_strike")] == [1]


def test_a_card_needs_its_requirement():
    fight = given(["hazard_guard"], cards={"bash": card(requires="hero.block > 0")})
    assert not fight.can("play", "bash")
    assert fight.play("hazard_guard").can("play", "bash")


def test_a_card_is_paid_for_and_leaves_the_hand_before_its_effects():
    probe = card(do("block", "10 * hero.energy + hero.hand + hero.discard_pile"), cost=1)
    assert given(["rift_strike"], cards={"probe": probe}).play("probe").hero.block == 21


def test_played_triggers_come_after_the_effects_and_before_the_card_is_discarded():
    watcher = relic(on("card_played", do("damage", "hero.block + 10 * hero.discard_pile")))
    assert given(["hazard_guard"], relics=[watcher]).play("hazard_guard").enemy.hp == 95


def test_the_counters_of_a_turn_pass_to_the_last_turn():
    probe = card(do("block", "100 * last_turn.attacks + 10 * last_turn.skills + this_turn.cards"))
    fight = given(["rift_strike", "rift_strike", "hazard_guard"], cards={"probe": probe})
    assert fight.play("rift_strike", "rift_strike", "hazard_guard").end_turn().play("probe").hero.block == 211


def test_a_consumable_is_free_is_not_a_card_and_is_used_up():
    fight = given(class_id="drifter", consumables=["fire_flask", "spare_cell"], statuses={"strength": 5})
    fight.act("use", "fire_flask")
    assert (fight.enemy.hp, fight.hero.energy, fight.hero.charge) == (88, 3, 0)
    assert fight.hero.consumables == ["spare_cell"]
