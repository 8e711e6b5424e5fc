from kit import attack, given


def test_breach_rounds_down_on_each_hit():
    foe = {"id": "dummy", "hp": 30, "statuses": {"breach": 1}}
    fight = given(["twin_jab"], [foe], {"cards": {"twin_jab": attack(6, times=2)}})
    fight.play("twin_jab")
    assert fight.enemy.hp == 16  # 7 + 7; rounding once would leave 15
