from itertools import groupby

from kits.fights import attack, do, enemy, given, on, relic


def move(name, *effects, **fields):
    return {"id": name, "effects": list(effects)} | {key.rstrip("_"): value for key, value in fields.items()}


def with_moves(*moves, **fields):
    return enemy(**fields) | {"moves": list(moves)}


def gold_by_turn(foe, turns):
    """Each move gives its own sum of gold, which tells them apart."""
    fight, sums = given(enemies=[foe]), []
    for _ in range(turns):
        before = fight.hero.gold
        sums.append(fight.end_turn().hero.gold - before)
    return sums


def test_a_move_is_never_made_three_times_running():
    foe = with_moves(move("a", do("gold", 1), weight=20, if_="streak.a < 2"), move("b", do("gold", 2), weight=1))
    assert max(len(list(run)) for gold, run in groupby(gold_by_turn(foe, 20)) if gold == 1) == 2


def test_a_move_can_wait_for_some_others():
    foe = with_moves(move("a", do("gold", 1), if_="since.a >= 2"), move("b", do("gold", 2)))
    assert gold_by_turn(foe, 7) == [1, 2, 2, 1, 2, 2, 1]


def test_an_enemy_changes_its_intent_when_it_is_hurt_and_splits():
    halves = do("summon", enemy="dummy", hp="self.hp", times=2)
    slime = with_moves(
        move("bite", do("damage", 9)),
        move("split", halves, do("flee"), if_="0"),
        triggers=[on("hp_lost", do("intend", move="split"), if_="self.hp * 2 <= self.max_hp")],
    )
    fight = given(["hit"] * 2, cards={"hit": attack(30)}, enemies=[slime])
    assert fight.play("hit").enemy.intent["damage"] == 9
    assert fight.play("hit").enemy.intent["damage"] == 0
    fight.end_turn()
    assert [(half.id, half.hp, half.max_hp) for half in fight.enemies if half.hp] == [("dummy", 40, 40)] * 2
    assert fight.hero.hp == 50


def test_fleeing_ends_the_fight_and_is_no_death():
    thief = enemy(do("lose_gold", 10), do("flee"), triggers=[on("died", do("gold", 10))])
    fight = given(enemies=[thief], relics=[relic(on("enemy_died", do("gold", 100)))]).end_turn()
    assert (fight.view["outcome"], fight.hero.gold) == ("win", 89)
