import pytest

from echospire_sim.game.previews import previews
from kit import card, do, given


def shown(fight):
    return [row["damage"] for row in previews(fight.game.record, fight.game.content.rules)["hand"][0]]


@pytest.mark.parametrize(("cost", "damage"), [(1, 20), (3, 0), (5, 2)])
def test_a_preview_reads_energy_and_overload_as_they_stand_after_paying(cost, damage):
    hit = do("damage", "hero.energy * 10 + hero.overload")
    fight = given(cards={"test": card(hit, type="attack", cost=cost, keywords=["overload"])})
    assert shown(fight) == shown(fight) == [damage]
    assert fight.play("test", target=0).enemies[0].hp == 100 - damage


def test_a_hit_on_tagged_enemies_shows_on_those_alone():
    hit = do("damage", 5, to="all_enemies", tag="sentry")
    fight = given(cards={"test": card(hit, type="attack")}, encounter="dampener_guard")
    before, expected = [enemy.hp for enemy in fight.enemies], shown(fight)
    assert [hp - enemy.hp for hp, enemy in zip(before, fight.play("test").enemies, strict=True)] == expected
    assert set(expected) == {0, 5}
