import pytest

from echospire_sim import Game
from kits.fights import after, attack, card, do, dummy, enemy, frozen_pack, given, hitter, on, relic

FREEZE = {"freeze": card(do("status", status="stasis"))}


def test_strength_lasts_the_fight():
    fight = given(["steady_nerve", "rift_strike"]).play("steady_nerve").end_turn(3).play("rift_strike")
    assert fight.enemy.hp == 92


def test_block_and_stacks_stop_at_999():
    fight = after(do("block", 600, times=2), do("status", 600, status="strength", times=2))
    assert (fight.hero.block, fight.hero.statuses) == (999, {"strength": 999})


def test_more_breach_lasts_longer_and_is_no_stronger():
    fight = given(cards={"jab": attack(8)}, enemies=[dummy(breach=2)])
    for _ in range(3):
        fight.play("jab").end_turn()
    assert [hit["damage"] for hit in fight.events("hit")] == [10, 10, 8]


def test_drag_from_the_hero_ticks_in_the_round_it_is_applied():
    fight = after(do("status", 2, status="drag"), enemies=[hitter(8)]).end_turn(3)
    assert [hit["damage"] for hit in fight.events("hit")] == [6, 6, 8]


@pytest.mark.parametrize("status", ["breach", "drag", "corrosion"])
def test_a_debuff_does_not_tick_in_the_round_that_an_enemy_applies_it(status):
    fight = given([], [enemy(do("status", status=status, if_="turn == 1"))])
    assert fight.end_turn().hero.statuses == {status: 1}
    assert fight.end_turn().hero.statuses == {}


def test_stasis_loses_the_pending_move_instead_of_delaying_it():
    fight = given(cards=FREEZE, enemies=[hitter("10 * turn")]).play("freeze")
    assert fight.enemy.intent["damage"] == 0
    assert fight.end_turn().hero.hp == 50
    assert fight.end_turn().hero.hp == 30


def test_stasis_preserves_block_for_one_round():
    fight = given(cards=FREEZE, enemies=[dummy(block=9)]).play("freeze")
    assert fight.end_turn().enemy.block == 9
    assert fight.end_turn().enemy.block == 0


def test_stasis_does_not_stack():
    assert after(do("status", 3, status="stasis", times=2)).enemy.statuses == {"stasis": 1}


def test_stasis_cannot_be_applied_two_turns_running():
    fight = given(cards=FREEZE, enemies=[hitter(1)])
    for _ in range(5):
        fight.play("freeze").end_turn()
    assert [hit["turn"] for hit in fight.events("hit")] == [2, 4]


def test_stasis_does_not_stop_triggers():
    fight = given(cards=FREEZE, enemies=[hitter(9, triggers=[on("round_end", do("lose_hp", 2, to="hero"))])])
    assert fight.play("freeze").end_turn().hero.hp == 48


def test_a_hero_in_stasis_keeps_block_and_can_only_end_the_turn():
    foe = enemy(do("status", status="stasis"))
    fight = given(["rift_strike"], [foe], class_id="anchor", block=7, consumables=["fire_flask"]).end_turn()
    assert fight.hero.block == 7
    assert [action.kind for action in fight.game.actions()] == ["end_turn"]
    assert fight.end_turn().can("play", "rift_strike")


def test_each_stack_of_evasion_negates_one_hit():
    assert given([], [hitter(7, times=3)], statuses={"evasion": 2}).end_turn().hero.hp == 43


@pytest.mark.parametrize("status", ["intercept", "evasion", "no_card_block", "drag_field"])
def test_a_status_for_the_round_ends_with_it_whatever_its_stacks(status):
    fight = after(do("status", 3, status=status))
    assert fight.hero.statuses == {status: 3}
    assert fight.end_turn().hero.statuses == {}


def test_a_status_that_counts_turns_loses_a_stack_each_round():
    fight = given([], [dummy(corrosion=3)]).end_turn(4)
    assert (fight.enemy.hp, fight.enemy.statuses) == (100 - 3 - 2 - 1, {})


def test_a_status_for_a_round_goes_whole():
    fight = after(do("status", 50, status="kindle"), deck=["rift_strike"]).end_turn().play("rift_strike")
    assert (fight.enemy.hp, fight.hero.statuses) == (94, {})


@pytest.mark.parametrize("status", ["strength", "corrosion"])
@pytest.mark.parametrize(("amount", "left"), [(2, 3), (9, 0), (None, 0)])
def test_removing_a_status_takes_what_is_there_at_most(status, amount, left):
    effects = do("remove_status", amount, status=status, save="gone"), do("block", "gone")
    fight = after(*effects, statuses={status: 5})
    assert (fight.hero.statuses.get(status, 0), fight.hero.block) == (left, 5 - left)


def test_the_energy_and_draw_modifiers_apply_every_turn():
    fight = given(["rift_strike"] * 20, relics=[relic(energy=2, draw=1), relic(energy=-1, draw=2)])
    for _ in range(2):
        assert (fight.hero.energy, len(fight.hero.hand)) == (4, 8)
        fight.end_turn()


def test_the_block_bonus_covers_cards_only():
    fight = given(["hazard_guard"], relics=[relic(block_bonus=2), "ferrum_shard"]).play("hazard_guard")
    assert fight.hero.block == 5 + 2 + 3


def test_block_kept_adds_to_density():
    assert given(block=20, relics=[relic(block_kept=4)], statuses={"density": 3}).end_turn().hero.block == 7


def test_the_lowest_block_cap_holds():
    assert after(do("block", 30), relics=[relic(block_cap=12), relic(block_cap=20)]).hero.block == 12


def test_the_slot_modifier_makes_room_for_constructs():
    fight = after(do("deploy", construct="blast_wall", times=6), relics=[relic(construct_slots=1)])
    assert len(fight.constructs) == 4


@pytest.mark.parametrize(
    ("modifier", "card_type", "dealt"),
    [
        ("attack_percent", "attack", 15),
        ("attack_percent", "skill", 10),
        ("damage_percent", "attack", 15),
        ("damage_percent", "skill", 15),
    ],
)
def test_a_damage_modifier_covers_what_it_names(modifier, card_type, dealt):
    assert after(do("damage", 10), type=card_type, relics=[relic(**{modifier: 50})]).enemy.hp == 100 - dealt


def test_damage_taken_is_scaled_before_block():
    fight = given([], [hitter(20)], block=6, relics=[relic(damage_taken_percent=-50)]).end_turn()
    assert fight.hero.hp == 46


def test_copies_of_a_power_add_their_modifiers():
    fight = given(["zeal", "zeal", "rift_strike"], cards={"zeal": card(type="power", modifiers={"attack_percent": 50})})
    assert fight.play("zeal", "zeal", "rift_strike").enemy.hp == 88


@pytest.mark.parametrize("stacks", [1, 2])
def test_a_status_hears_its_own_loss_even_of_its_last_stack(stacks):
    calm = {"name": "Calm", "triggers": [on("status_lost", do("block", "5 * event.amount"), status="calm")]}
    fight = after(
        do("remove_status", 1, status="calm"), content={"statuses": {"calm": calm}}, statuses={"calm": stacks}
    )
    assert fight.hero.block == 5


def test_a_status_hears_its_last_stack_spent():
    ward = {"name": "Ward", "modifiers": [{"of": "hp_loss", "cancel": True, "spends": "one"}]}
    ward["triggers"] = [on("status_spent", do("block", 5), status="ward")]
    fight = after(do("lose_hp", 9), content={"statuses": {"ward": ward}}, statuses={"ward": 1})
    assert (fight.hero.hp, fight.hero.block, fight.hero.statuses) == (50, 5, {})


@pytest.mark.parametrize("amount", [1, "fade", "rules.fade", "min(fade, 3)"])
def test_a_fixed_decay_is_the_same_however_it_is_written(amount):
    chill = {"name": "Chill", "debuff": True, "values": {"fade": 1}, "decay": {"amount": amount}}
    content = {"statuses": {"chill": chill}, "rules": {"values": {"fade": 1}}}
    fight = given(enemies=[enemy(do("status", 2, status="chill", if_="turn == 1"))], content=content)
    assert [fight.end_turn().hero.statuses for _ in range(3)] == [{"chill": 2}, {"chill": 1}, {}]


def test_any_status_given_between_fights_is_there_when_the_next_starts():
    gift = relic() | {"effects": [do("status", 2, status="strength")]}
    content = frozen_pack().changed([{"relics": {"gift": gift}, "classes": {"anchor": {"relics": ["gift"]}}}])
    game = Game.new("anchor", "valerii", seed=1, content=content)
    game.step(game.actions()[0])
    assert (game.view()["turn"], game.view()["hero"]["statuses"]) == (1, {"strength": 2})
