import pytest

from echospire_sim.core.vocabulary import Trigger
from echospire_sim.ruleset.schema.triggers import PRESETS, TRIGGERS
from kits.fights import after, card, do, dummy, enemy, given, hitter, on, relic

COIN = do("gold", 1)
WALLS = do("deploy", construct="blast_wall", times=2)

# The effects of an Attack that is played on turn 1, and how often the trigger has fired by turn 2.
SCENARIOS = {
    "combat_start": ([], 1),
    "turn_start": ([], 2),
    "allies_act": ([], 2),
    "hand_drawn": ([], 2),
    "turn_end": ([], 1),
    "round_end": ([], 1),
    "card_played": ([], 1),
    "card_drawn": ([do("create", 2, card="spare_part")], 3 + 5),
    "card_discarded": ([do("exhaust", cards="random")], 2),
    "card_exhausted": ([do("exhaust", cards="all")], 2),
    "card_mutated": ([do("mutate", cards="all")], 2),
    "shuffled": ([], 1),
    "overloaded": ([do("status", 3, status="overload")], 1),
    "lock_spent": ([do("damage", 1, times=2)], 1),
    "construct_deployed": ([WALLS], 2),
    "construct_lost": ([WALLS, do("destroy", to="constructs")], 2),
    "enemy_died": ([do("damage", 100)], 1),
    "block_gained": ([do("block", 1, times=2)], 2),
    "block_broken": ([do("block", 6)], 1),
    "attacked": ([do("block", 99)], 3),
    "hp_lost": ([do("block", 6)], 2),
    "card_started": ([], 1),
    "blocked": ([do("block", 99)], 3),
    "status_gained": ([do("status", 2, status="strength", times=2), do("status", status="breach")], 2),
    "status_applied": ([do("status", 2, status="strength", times=2), do("status", status="breach")], 3),
    "status_spent": ([do("damage", 1, times=2)], 1),
    "status_lost": ([do("status", 2, status="strength"), do("remove_status", 1, status="strength", times=3)], 2),
    "vented": ([do("status", 4, status="density"), do("vent", 1), do("vent"), do("vent")], 2),
}
TESTED_APART = {"combat_won", "ability_used", "died", "consumable_used"}
OUTSIDE_FIGHTS = {trigger.word for trigger, spec in TRIGGERS.items() if not spec.in_fight}


def coins(fight):
    return fight.hero.gold - 99


def test_a_consumable_is_heard():
    potion = {"consumables": {"potion": {"name": "Potion", "rarity": "special", "effects": [do("block", 1)]}}}
    fight = given(relics=[relic(on("consumable_used", COIN))], consumables=["potion"], content=potion)
    assert coins(fight.act("use", "potion")) == 1


def test_every_trigger_has_a_scenario():
    assert SCENARIOS.keys() | TESTED_APART | OUTSIDE_FIGHTS == {*Trigger.words(), *PRESETS}


@pytest.mark.parametrize("when", SCENARIOS)
def test_a_trigger_fires_once_for_each_occasion(when):
    effects, times = SCENARIOS[when]
    foes = [dummy(echo_lock=5), hitter(4, times=3)]
    setting = {"deck": ["hazard_guard"] * 2, "enemies": foes, "relics": [relic(on(when, COIN))]}
    assert coins(after(*effects, type="attack", target=0, **setting).end_turn()) == times


@pytest.mark.parametrize(("effect", "times"), [(do("damage", 100), 1), (do("lose_hp", 50), 0)])
def test_combat_won_fires_only_on_a_win(effect, times):
    fight = after(effect, relics=[relic(on("combat_won", COIN))])
    assert (fight.game.over, coins(fight)) == (True, times)


def test_ability_used_hears_innates_and_ultimates_but_not_passives():
    listener = relic(on("ability_used", COIN))
    fight = given(["rift_strike"], class_id="drifter", faction="annalis", charge=6, relics=[listener])
    assert coins(fight.play("rift_strike").act("passive").act("innate").act("ultimate")) == 2


def test_a_dying_enemy_strikes_back_even_as_the_last():
    fight = after(do("damage", 100), enemies=[enemy(triggers=[on("died", do("damage", 50))])])
    assert fight.game.outcome == "death"


def test_more_listeners_than_a_mask_holds_each_hear_once_and_in_order():
    listeners = [relic(on("turn_end", do("gold", number + 1))) for number in range(64)]
    paid = [event["amount"] for event in given([], relics=listeners).end_turn().events("gold")]
    assert paid == list(range(1, 65))


def test_a_body_hears_only_what_happens_to_itself():
    spiky = enemy(triggers=[on("attacked", do("damage", 3, to="target"))])
    fight = given(["rift_strike"] * 2, [spiky, "dummy"])
    assert fight.play("rift_strike", target=1).hero.hp == 50
    assert fight.play("rift_strike", target=0).hero.hp == 47


def test_attacked_ignores_damage_that_is_no_attack():
    fight = given([], [enemy(do("damage", 5, attack=False))], relics=[relic(on("attacked", COIN))]).end_turn()
    assert (fight.hero.hp, coins(fight)) == (45, 0)


@pytest.mark.parametrize(("when", "amount"), [("attacked", 10), ("block_broken", 3), ("hp_lost", 7)])
def test_a_trigger_knows_the_amount_and_the_other_party(when, amount):
    mirror = relic(on(when, do("damage", "event.amount", to="target")))
    fight = given([], ["dummy", hitter(10), "dummy"], block=3, relics=[mirror]).end_turn()
    assert [foe.hp for foe in fight.enemies] == [100, 100 - amount, 100]


def test_a_trigger_knows_its_card():
    watcher = relic(on("card_played", do("gold", "card.cost"), if_="card.type == attack"))
    assert coins(given(["hazard_guard", "hull_breaker"], relics=[watcher]).play("hazard_guard", "hull_breaker")) == 2


def test_a_trigger_resolves_before_the_cards_next_effect():
    fight = after(do("block", 5), do("damage", "hero.block"), relics=["ferrum_shard"])
    assert fight.enemy.hp == 92


def test_a_trigger_resolves_between_the_hits_of_one_effect():
    hardening = enemy(triggers=[on("hp_lost", do("block", 4))])
    assert after(do("damage", 5, times=3), enemies=[hardening]).enemy.hp == 100 - 5 - 1 - 1


def test_triggers_resolve_first_in_first_out():
    relics = [
        relic(on("turn_end", do("block", 1), do("gold", 1))),
        relic(on("block_gained", do("gold", 3))),
        relic(on("turn_end", do("gold", 2))),
    ]
    assert [event["amount"] for event in given(relics=relics).end_turn().events("gold")] == [1, 2, 3]


def test_listeners_go_passive_then_by_acquisition_then_enemies_by_slot():
    tick = [on("turn_start", COIN)]
    powers = {"late": card(type="power", triggers=tick), "early": card(type="power", triggers=tick)}
    foes = [enemy(triggers=tick), enemy(triggers=tick)]
    fight = given([], foes, cards=powers, faction="aethari", relics=[relic(*tick)])
    fight.play("early", "late").end_turn()
    causes = [event["cause"] for event in fight.game.last_events if event["kind"] in ("gold", "hp_lost")]
    assert causes == ["aethari.passive", "relic_0", "early", "late", "enemy_0", "enemy_1"]


def test_each_copy_of_a_power_fires():
    fight = given(["profit_margin", "profit_margin", "profit_margin+", "shard_draught"])
    fight.play("profit_margin", "profit_margin", "profit_margin", "shard_draught")
    assert sorted(hit["damage"] for hit in fight.events("hit")) == [4, 4, 6]


@pytest.mark.parametrize(("per", "times"), [("turn", 4), ("combat", 2), ("run", 2)])
def test_a_limit_counts_over_its_period(per, times):
    fight = given(["rift_strike"] * 10, relics=[relic(on("card_drawn", COIN, limit=2, per=per))])
    assert coins(fight.end_turn()) == times


def test_a_failed_condition_does_not_use_up_a_limit():
    assert coins(given(relics=[relic(on("turn_start", COIN, if_="turn > 2", per="combat"))]).end_turn(4)) == 1


def test_a_dead_enemy_stops_listening():
    foes = [enemy(triggers=[on("turn_end", COIN)]), "dummy"]
    assert coins(after(do("damage", 100), enemies=foes, target=0).end_turn()) == 0


@pytest.mark.parametrize(
    ("spending", "gains"),
    [
        ({"effects": [do("block", "stacks"), do("remove_status", status="charged")]}, [2]),
        ({"effects": [do("block", "stacks")], "spends": "all"}, [2]),
        ({"effects": [do("block", "stacks")], "spends": "one"}, [2, 1]),
    ],
)
def test_a_queued_trigger_acts_on_the_stacks_that_are_left(spending, gains):
    content = {"statuses": {"charged": {"name": "Charged", "triggers": [{"when": "card_drawn"} | spending]}}}
    fight = after(do("status", 2, status="charged"), do("draw", 3), deck=["rift_strike"] * 8, content=content)
    assert [event["amount"] for event in fight.events("block")] == gains


def test_removing_one_bodys_status_leaves_anothers_trigger_in_the_queue():
    ticks = on("turn_end", do("lose_hp", 1), spends="all")
    content = {"statuses": {"doom": {"name": "Doom", "triggers": [ticks]}}}
    fight = after(do("status", status="doom", to="all_enemies"), enemies=["dummy"] * 2, content=content).end_turn()
    assert [foe.hp for foe in fight.enemies] == [99, 99]


def test_a_trigger_on_a_cards_target_does_not_hit_the_hero_when_it_has_none():
    fight = after(do("block", 1), relics=[relic(on("card_played", do("lose_hp", 2, to="target")))])
    assert (fight.hero.hp, fight.enemy.hp) == (50, 100)
