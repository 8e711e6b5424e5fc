"""A body is not its slot, and dying is an event."""

import pytest

from kits.fights import after, attack, card, do, enemy, given, hitter, on, relic
from kits.runs import at

GRUB = {"grub": enemy(hp=8), "imp": enemy(hp=5, minion=True)}
SPLITS = on("died", do("summon", enemy="grub", times=2))
REVIVES = on("died", do("set_hp", 3), limit=1, per="combat")
SHELL = {"name": "Shell", "hp": 2, "triggers": [on("died", do("deploy", construct="kernel"))]}
CONSTRUCTS = {"constructs": {"shell": SHELL, "kernel": {"name": "Kernel", "hp": 20}}}


def against(*triggers, effects=None, others=(), content=None, **setting):
    """After an Attack on a first enemy that has 4 HP and these triggers."""
    foes = [enemy(hp=4, triggers=list(triggers)), *others]
    content = {"enemies": GRUB} | (content or {})
    return after(*effects or [do("damage", 6)], type="attack", target=0, enemies=foes, content=content, **setting)


def standing(fight):
    return [(foe.id, foe.hp) for foe in fight.enemies if foe.hp]


def test_what_is_left_of_a_card_misses_whoever_takes_its_victims_slot():
    fight = against(SPLITS, effects=[do("damage", 6, times=3), do("status", status="breach")])
    assert (standing(fight), fight.enemy.statuses) == ([("grub", 8)] * 2, {})


def test_a_later_area_hit_reaches_the_newcomers():
    fight = against(SPLITS, effects=[do("damage", 6), do("damage", 1, to="all_enemies")])
    assert standing(fight) == [("grub", 7)] * 2


def test_a_card_knows_that_it_killed_whoever_takes_the_slot():
    assert against(SPLITS, effects=[do("damage", 6), do("max_hp", 3, if_="target.hp == 0")]).hero.max_hp == 53


def test_a_trigger_on_the_play_misses_the_newcomer():
    echo = relic(on("card_played", do("damage", 2, to="target")))
    assert standing(against(SPLITS, relics=[echo])) == [("grub", 8)] * 2


def test_a_lock_cashed_in_on_the_dead_counts_and_leaves_the_newcomers_stacks():
    marks = do("status", 2, status="echo_lock", to="all_enemies")
    fight = given(
        cards={"test": card(do("damage", 6), marks, type="attack")},
        enemies=[{"id": "sac", "statuses": {"echo_lock": 99}}],
        content={"enemies": GRUB | {"sac": enemy(hp=4, triggers=[SPLITS])}},
        relics=[relic(on("lock_spent", do("energy", 1), do("damage", 5, to="target")))],
    ).play("test")
    assert (fight.hero.energy, fight.enemy.hp, fight.enemy.statuses) == (4, 8, {"echo_lock": 2})


def test_thorns_miss_whoever_replaces_a_dead_attacker():
    parting = on("died", do("summon", enemy="grub"), do("damage", 2, attack=True))
    fight = against(parting, relics=[relic(on("attacked", do("damage", 5, to="target")))])
    assert (fight.hero.hp, standing(fight)) == (48, [("grub", 8)])


def test_hits_meant_for_a_dead_construct_fall_on_the_hero_and_know_that_it_died():
    moves = do("damage", 3, times=3), do("block", 7, if_="target.hp == 0")
    fight = after(do("deploy", construct="shell"), content=CONSTRUCTS, enemies=[enemy(*moves, targeting="construct")])
    fight.end_turn(2)
    assert (fight.hero.hp, fight.constructs[0].hp, fight.enemy.block) == (35, 20, 7)


@pytest.mark.parametrize("first", [[], [do("summon", enemy="grub")]], ids=["alone", "replaced"])
@pytest.mark.parametrize(
    ("name", "value"), [("hp", 0), ("max_hp", 4), ("block", 9), ("breach", 2), ("mark", 5), ("age", 1)]
)
def test_a_death_trigger_reads_the_body_as_it_died(first, name, value):
    gifts = do("block", 9, to="target"), do("status", 2, status="breach"), do("status", 5, status="mark", to="target")
    fight = against(
        on("died", *first, do("gold", f"10 + self.{name}")),
        effects=[*gifts, do("lose_hp", 4, to="target")],
        others=["dummy"],
        content={"statuses": {"mark": {"name": "Mark"}}},
    )
    assert fight.events("gold")[0]["amount"] == 10 + value


def test_the_dead_hit_with_their_own_strength_and_count_their_successors_as_allies():
    parting = on("died", do("summon", enemy="grub"), do("block", 3), do("damage", "allies", attack=True))
    fight = against(parting, effects=[do("status", 4, status="strength", to="target"), do("damage", 6)])
    assert (fight.hero.hp, fight.enemy.block) == (45, 0)


def test_each_of_several_dead_reads_its_own_body():
    def spore(hp):
        return enemy(hp=hp, triggers=[on("died", do("summon", enemy="grub"), do("gold", "self.max_hp"))])

    fight = after(do("damage", 9, to="all_enemies"), enemies=[spore(2), spore(3), spore(7)], content={"enemies": GRUB})
    assert [event["amount"] for event in fight.events("gold")] == [2, 3, 7]


def test_minions_that_a_death_summons_stay_and_belong_to_nobody():
    fight = against(on("died", do("summon", enemy="grub"), do("summon", enemy="imp")), cards={"slay": attack(99)})
    assert standing(fight) == [("grub", 8), ("imp", 5)]
    assert standing(fight.play("slay", target=0)) == [("imp", 5)]


def test_a_minion_is_not_summoned_by_another_trigger_of_the_dead():
    assert against(on("attacked", do("summon", enemy="imp"))).game.outcome == "win"


@pytest.mark.parametrize("revival", [do("set_hp", 3), do("heal", "self.max_hp - 1"), do("max_hp", 3)])
def test_a_death_trigger_that_gives_hp_revives_as_often_as_its_limit_allows(revival):
    trigger = on("died", do("block", 1), revival, limit=1, per="combat")
    fight = against(trigger, cards={"slay": attack(99)}, relics=[relic(on("enemy_died", do("gold", 1)))])
    assert (fight.enemy.hp, fight.enemy.block, fight.events("gold")) == (3, 1, [])
    assert (fight.play("slay").game.outcome, len(fight.events("gold"))) == ("win", 1)


def test_the_revived_keep_their_slot_their_minions_and_their_move():
    triggers = [on("combat_start", do("summon", enemy="imp")), on("died", do("summon", enemy="grub")), REVIVES]
    fight = after(do("damage", 6), target=0, enemies=[hitter(5, hp=4, triggers=triggers)], content={"enemies": GRUB})
    assert (standing(fight), fight.end_turn().hero.hp) == ([("enemy_0", 3), ("imp", 5), ("grub", 8)], 45)


def test_a_revival_that_does_not_happen_leaves_a_death():
    fight = against(on("died", do("heal", 3, if_="turn > 1")), relics=[relic(on("enemy_died", do("gold", 1)))])
    assert (fight.game.outcome, len(fight.events("gold"))) == ("win", 1)


def test_a_construct_can_revive():
    content = {"constructs": {"shell": SHELL | {"hp": 9, "triggers": [REVIVES]}}}
    fight = after(do("deploy", construct="shell"), do("destroy", to="constructs"), content=content)
    assert (fight.constructs[0].hp, fight.piles.board) == (3, ["test"])


def test_the_hero_can_revive_in_the_middle_of_a_move():
    fight = given([], [hitter(60, times=2)], relics=[relic(on("died", do("heal", "hero.max_hp"), limit=2, per="run"))])
    assert (fight.end_turn().hero.hp, fight.end_turn().game.outcome) == (50, "death")


def test_the_heros_last_triggers_resolve_before_the_run_ends():
    fight = given([], [hitter(60)], relics=[relic(on("died", do("damage", 7, to="target")))]).end_turn()
    assert (fight.game.outcome, fight.enemy.hp) == ("death", 93)


def test_only_a_death_trigger_revives():
    triggers = on("hp_lost", do("heal", 5)), on("died", do("gold", 1))
    assert given([], [hitter(60)], relics=[relic(*triggers)]).end_turn().game.outcome == "death"


def test_the_hero_can_revive_outside_a_fight_where_nobody_can_be_summoned():
    charm = relic(on("died", do("summon", enemy="dummy"), do("set_hp", 7)))
    events = [do("relic", relic="charm"), do("lose_hp", 99)]
    run = at("anomaly", "skirmish", event=events, content={"relics": {"charm": charm}})
    assert (run.hero.hp, run.decision, run.enemies) == (7, "route", [])


@pytest.mark.parametrize("when", ["card_played", "turn_end"])
def test_a_revival_comes_before_the_rest_of_the_trigger_that_killed(when):
    blows = do("damage", 4, to="all_enemies"), do("damage", 1, to="all_enemies"), do("gold", "10 + enemies")
    fight = against(REVIVES, effects=[do("block", 1)], relics=[relic(on(when, *blows, limit=1, per="combat"))])
    assert (fight.end_turn().enemy.hp, fight.events("gold")[0]["amount"]) == (2, 11)


def test_a_revival_comes_before_triggers_that_were_already_waiting():
    assert against(on("hp_lost", do("status", 2, status="strength")), REVIVES).enemy.statuses == {"strength": 2}


def test_the_hero_who_is_revived_can_die_again_in_the_same_action():
    bomb = enemy(hp=1, triggers=[on("died", do("lose_hp", 60, to="hero"))])
    fight = after(do("damage", 1, to="all_enemies"), enemies=[bomb, bomb], relics=[relic(REVIVES)])
    assert fight.game.outcome == "death"


def test_a_second_revival_is_kept_for_a_second_death():
    fight = given([], [hitter(60)], relics=[relic(REVIVES), relic(REVIVES)])
    assert [fight.end_turn().game.outcome for _ in range(3)] == [None, None, "death"]


@pytest.mark.parametrize(
    ("effect", "hp"),
    [(do("lose_hp", 4, to="target"), 46), (do("destroy", to="target"), 50), (do("destroy", to="vip"), 50)],
)
def test_only_hits_and_statuses_pass_from_a_dead_construct_to_the_hero(effect, hp):
    foe = enemy(do("damage", 5), effect, targeting="construct")
    builder = relic(on("combat_start", do("deploy", construct="shell")))
    assert given([], [foe], content=CONSTRUCTS, relics=[builder]).end_turn().hero.hp == hp


def test_an_answer_to_a_dead_construct_is_lost():
    content = {"constructs": {"shell": SHELL | {"triggers": [on("died", do("damage", 1))]}}}
    foe = enemy(triggers=[on("hp_lost", do("lose_hp", 4, to="target"))])
    fight = after(do("deploy", construct="shell"), do("destroy", to="constructs"), content=content, enemies=[foe])
    assert (fight.enemy.hp, fight.hero.hp) == (99, 50)


def test_the_dead_can_still_spend_a_status():
    ticks = on("card_drawn", do("lose_hp", 4, to="hero"), do("lose_hp", 9), spends="all")
    fight = against(
        effects=[do("status", status="curse", to="target"), do("draw", 3)],
        others=["dummy"],
        deck=["rift_strike"] * 8,
        content={"statuses": {"curse": {"name": "Curse", "triggers": [ticks]}}},
    )
    assert fight.hero.hp == 46


@pytest.mark.parametrize("return_", [do("set_hp", 3), do("summon", enemy="grub")])
def test_a_pick_is_asked_while_an_enemy_may_yet_stand(return_):
    assert against(on("died", do("discard"), return_), deck=["rift_strike"] * 2).view["decision"] == "pick_card"


def test_minions_of_minions_leave_and_so_does_one_that_revives():
    imps = {"imp": enemy(hp=2, minion=True, triggers=[REVIVES, on("turn_start", do("summon", enemy="mite"))])}
    imps["mite"] = enemy(hp=40, minion=True)
    boss = enemy(hp=4, triggers=[on("combat_start", do("summon", enemy="imp"))])
    fight = after(do("damage", 9, to="all_enemies"), enemies=[boss], content={"enemies": imps})
    assert (fight.game.outcome, len(fight.enemies)) == ("win", 3)
    late = enemy(hp=4, triggers=[on("card_played", do("summon", enemy="imp"))])
    cards = {"sweep": card(do("damage", 9, to="all_enemies"))}
    fight = after(do("damage", 1), target=0, enemies=[enemy(hp=1), late], content={"enemies": imps}, cards=cards)
    assert (standing(fight)[0], fight.play("sweep").game.outcome) == (("imp", 2), "win")


def test_a_construct_that_dies_stops_firing_whatever_set_it_off():
    content = {
        "constructs": {"mine": {"name": "Mine", "hp": 1, "effects": [do("destroy", to="self"), do("damage", 7)]}}
    }
    fires = relic(on("card_played", do("activate", to="constructs")))
    assert after(do("deploy", construct="mine"), content=content, relics=[fires]).enemy.hp == 100
