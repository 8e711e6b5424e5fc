from collections import Counter

import pytest
from scipy import stats

from kits.fights import card, enemy
from kits.runs import Run, at, course

NEUTRAL_RELICS = ["ferrum_shard", "logic_shard", "salvaged_regulator", "scribes_echo"]


def loot(tier, **fields):
    return {"rules": {"loot": {tier: fields}}}


def offers(content, seeds, **hero):
    return [Run(content, seed, **hero).travel().win().subjects("take") for seed in range(seeds)]


def test_a_won_fight_offers_one_of_three_different_cards():
    run = at("skirmish").win()
    offered = run.subjects("take")
    assert len(set(offered)) == len(offered) == 3
    run.take(offered[1])
    assert (run.deck[10:], run.decision) == ([offered[1]], "route")


def test_a_reward_can_be_skipped():
    run = at("skirmish").win().leave()
    assert (len(run.deck), run.decision) == (10, "route")


def test_offers_come_from_the_neutral_pool_and_the_pair_and_a_new_card_joins_them():
    added = {"cards": {"novelty": card(rarity="common", **{"class": "tester"})}}
    seen = {item for offer in offers(course("elite", "boss", content=added), 80, faction="salvari") for item in offer}
    neutral = {"hull_breaker", "tangle_line", "step_between", "second_wind", "steady_nerve"}
    assert seen == neutral | {"strip_for_parts", "waste_nothing", "novelty"}


@pytest.mark.parametrize(("difficulty", "weights"), [("standard", [20, 30, 50]), ("hard", [20, 30, 40])])
def test_rarities_follow_the_odds_as_the_difficulty_scales_them(difficulty, weights):
    content = course("skirmish", "boss", content=loot("skirmish", odds={"common": 20, "uncommon": 30, "rare": 50}))
    firsts = Counter(content.pack.cards[offer[0]].rarity for offer in offers(content, 800, difficulty=difficulty))
    counts = [firsts[rarity] for rarity in ("common", "uncommon", "rare")]
    assert stats.chisquare(counts, [800 * weight / sum(weights) for weight in weights]).pvalue > 0.001


def test_a_unique_card_is_not_offered_to_one_who_holds_it():
    unique = {"cards": {"hull_breaker": {"keywords": ["unique"]}}}
    content = course("skirmish", "boss", deck={"hull_breaker": 1}, content=unique)
    assert not any("hull_breaker" in offer for offer in offers(content, 30))


def test_gold_covers_its_range():
    content = course("skirmish", "boss", content=loot("skirmish", min_gold=4, max_gold=6))
    assert {Run(content, seed).travel().win().hero.gold - 99 for seed in range(40)} == {4, 5, 6}


def test_each_elite_gives_a_new_relic_until_none_is_left():
    run = Run(course("skirmish", *["elite"] * 5, "boss"))
    assert [len(run.pass_through().hero.relics) for _ in range(6)] == [0, 1, 2, 3, 4, 4]
    assert sorted(run.hero.relics) == NEUTRAL_RELICS


def test_a_dropped_relic_does_its_pickup_effects_before_the_card_reward():
    relics = dict.fromkeys(NEUTRAL_RELICS[1:]) | {"ferrum_shard": {"effects": [{"do": "remove"}]}}
    run = at("elite", content={"relics": relics}).win().pick("rift_strike")
    assert (len(run.deck), run.decision) == (9, "reward")


def test_dropped_consumables_stop_at_the_slots():
    run = Run(course(*["skirmish"] * 5, content=loot("skirmish", consumable_percent=100)))
    assert [len(run.pass_through().hero.consumables) for _ in range(4)] == [1, 2, 3, 3]


def test_a_boss_heals_a_share_of_max_hp():
    run = at("anomaly", event=[{"do": "lose_hp", "amount": 70}], realms=2).travel().win()
    assert run.hero.hp == 10 + 48


def test_the_last_boss_gives_nothing_but_the_win():
    run = at("anchor").travel().win()
    assert (run.game.outcome, run.hero.gold, run.hero.relics) == ("win", 99, [])


@pytest.mark.parametrize(
    ("difficulty", "hp", "damage", "gold"), [("easy", 88, 17, 46), ("standard", 100, 20, 40), ("hard", 112, 23, 36)]
)
def test_difficulty_scales_enemies_and_gold(difficulty, hp, damage, gold):
    content = loot("skirmish", min_gold=40, max_gold=40) | {"enemies": {"dummy": enemy({"do": "damage", "amount": 20})}}
    run = at("skirmish", difficulty=difficulty, content=content)
    assert run.enemy.hp == hp
    assert run.end_turn().hero.hp == 80 - damage
    assert run.win().hero.gold == 99 + gold


def test_realm_and_difficulty_multiply():
    content = {
        "quests": {"rift_run": {"realms": [{"map": "line", "hp_percent": 150, "damage_percent": 200}]}},
        "enemies": {"dummy": enemy({"do": "damage", "amount": 10})},
    }
    run = at("skirmish", difficulty="hard", content=content)
    assert (run.enemy.hp, run.enemy.intent["damage"]) == (168, 23)
