import pytest

import echospire_sim as es
from echospire_policies.registry import find_policy
from echospire_sim.game.setup import RunSpec, checked_spec, run_setup
from echospire_sim.runner.stepwise import play_stepwise
from kits.fights import attack, card, do, dummy, frozen_pack, given, hitter, on
from kits.policies import turn

STRIKES, GUARDS = ["rift_strike"] * 3, ["hazard_guard"] * 2


def test_takes_lethal_and_ignores_the_intent_of_an_enemy_that_will_be_dead():
    fight = given(GUARDS + STRIKES, [hitter(30, hp=18)])
    assert turn(fight) == STRIKES
    assert fight.game.outcome == "win"


def test_kills_the_attacker_and_not_the_weaker_idler():
    fight = given(["rift_strike"] * 2, [dummy(hp=7), hitter(15, hp=12)])
    turn(fight)
    assert [enemy.hp for enemy in fight.enemies] == [7, 0]


@pytest.mark.parametrize(("intent", "guards"), [(0, 0), (5, 1), (10, 2)])
def test_blocks_what_is_shown_and_no_more(intent, guards):
    fight = given(["hazard_guard"] * 2 + STRIKES, [hitter(intent)])
    assert sorted(turn(fight)) == ["hazard_guard"] * guards + ["rift_strike"] * (3 - guards)


def test_blocks_to_live_however_good_the_attack():
    fight = given(GUARDS, [hitter(12, hp=500)], cards={"huge": attack(200, cost=3)}, hp=3)
    assert turn(fight) == GUARDS


def test_applies_breach_before_attacking():
    fight = given(["rift_strike", "rift_strike", "expose"], cards={"expose": card(do("status", 2, status="breach"))})
    assert turn(fight) == ["expose", "rift_strike", "rift_strike"]


def test_leads_with_the_attack_that_breaches():
    assert turn(given(["rift_strike", "hull_breaker"])) == ["hull_breaker", "rift_strike"]


def test_gains_energy_first_and_spends_it():
    cards = {"dear": attack(40, cost=3), "cell": card(do("energy", 2))}
    played = turn(given(["rift_strike", "dear", "cell"], cards=cards))
    assert (played[0], sorted(played[1:])) == ("cell", ["dear", "rift_strike"])


def test_gains_energy_for_a_card_that_it_cannot_yet_afford():
    cards = {"dear": attack(40, cost=4), "cell": card(do("energy", 2), cost=0)}
    assert turn(given(["dear", "cell"], cards=cards)) == ["cell", "dear"]


def test_aims_an_ability_that_both_fetches_a_card_and_hits():
    innate = {"name": "Snatch", "cooldown": 1, "effects": [do("recall"), do("damage", 1)]}
    fight = given(["rift_strike"], content={"classes": {"anchor": {"innate": innate}}}, class_id="anchor")
    assert turn(fight)[:2] == ["rift_strike", "anchor.innate"]


def escort(deck, enemies):
    vip = {"name": "Escort", "tier": "protection", "enemies": list(enemies), "vip": {"name": "Vip", "hp": 10}}
    return given(deck, encounter="escort", content={"enemies": enemies, "encounters": {"escort": vip | {"turns": 5}}})


def test_intercepts_a_blow_that_would_kill_the_vip():
    fight = escort([*STRIKES, "step_between"], {"stalker": hitter(12, targeting="vip")})
    assert "step_between" in turn(fight)
    assert fight.end_turn().vip.hp == 10


def test_kills_the_enemy_that_aims_at_the_vip():
    fight = escort(STRIKES, {"idler": hitter(0, hp=15), "stalker": hitter(12, hp=18, targeting="vip")})
    turn(fight)
    assert [enemy.hp for enemy in fight.enemies] == [15, 0]


@pytest.mark.parametrize("changes", [{"innate": None, "locked": []}, {"hand_size": 10}], ids=["alone", "with_siphon"])
def test_overloads_but_stops_short_of_burnout(changes):
    fight = given(["live_wire"] * 20, [dummy(hp=2000)], {"classes": {"conduit": changes}}, class_id="conduit")
    played = []
    for _ in range(4):
        played.append(turn(fight).count("live_wire"))
        fight.end_turn()
    assert played[0] >= 2
    assert fight.hero.hp == fight.hero.max_hp


def test_overloads_to_the_limit_for_a_kill():
    fight = given(["live_wire"] * 5, [hitter(20, hp=72)], class_id="conduit")
    turn(fight)
    assert fight.game.outcome == "win"


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    return es.sweep(
        content=frozen_pack(), runs=20, policies="heuristic", out=tmp_path_factory.mktemp("swept"), report=False
    )


@pytest.mark.parametrize(
    ("ability", "owner", "users"),
    [
        ("innate", "class_id", {"anchor", "catalyst", "conduit", "drifter", "machinist"}),
        ("ultimate", "class_id", {"anchor", "catalyst", "conduit", "drifter", "machinist"}),
        ("passive", "faction_id", {"annalis", "syntacta"}),
    ],
)
def test_uses_each_ability(swept, ability, owner, users):
    query = f"SELECT DISTINCT {owner} FROM combats JOIN runs USING (run_id) WHERE {ability}_uses > 0"
    assert set(swept.sql(query)[owner]) >= users


def test_a_new_card_is_drafted_and_played_and_a_buff_raises_its_pick_rate(tmp_path):
    def figures(damage):
        patch = {"cards": {"new_card": attack(damage, cost=1, rarity="common")}}
        out = tmp_path / str(damage)
        results = es.sweep(
            content=frozen_pack(), patch=patch, classes="drifter", runs=20, policies="heuristic", out=out, report=False
        )
        picked = results.sql("SELECT avg(taken::INT) FROM offers WHERE item_id = 'new_card' AND source = 'reward'")
        return picked.item(), results.sql("SELECT sum(played) FROM cards WHERE card_id = 'new_card'").item() or 0

    (weak, _), (fair, played), (strong, _) = figures(3), figures(14), figures(30)
    assert weak < fair < strong
    assert played > 0


def is_played(content, key):
    """Whether one of a few runs that start with the card plays it."""
    entry, policy = content.pack.cards[key], find_policy("heuristic")
    pairs = [pair for pair in content.pairs() if entry.class_id in (None, pair[0]) and entry.faction in (None, pair[1])]
    for seed in range(4):
        setup = run_setup(content, checked_spec(content, RunSpec(*pairs[seed % len(pairs)])))
        setup.deck[setup.deck_size] = content.rows["cards"][key]
        setup.deck_size += 1
        ledger = play_stepwise(content, setup, policy, policy.mind(content, setup), seed).record.ledger
        if any(content.symbols[row.card_id] == key and row.played for row in ledger.cards[1 : ledger.card_count]):
            return True
    return False


def test_plays_nearly_every_shipped_card_that_it_holds():
    content = es.load_content()
    draftable = [key for key, entry in content.pack.cards.items() if entry.rarity in ("common", "uncommon", "rare")]
    unplayed = [key for key in draftable if not is_played(content, key)]
    print(len(draftable), "draftable, and never played:", unplayed)
    assert len(unplayed) <= 0.05 * len(draftable), unplayed


@pytest.mark.parametrize("policy", ["heuristic", "greedy_damage"])
def test_sees_that_an_area_hit_kills_a_summoner_whose_minion_would_leave_unhit(policy):
    boss = hitter(9, hp=20, triggers=[on("combat_start", do("summon", enemy="imp"))])
    cards = {"jab": attack(5, cost=3), "sweep": card(do("damage", 20, to="all_enemies"), type="attack", cost=3)}
    fight = given(cards=cards, enemies=[boss], content={"enemies": {"imp": hitter(9, hp=2, minion=True)}})
    assert (turn(fight, policy), fight.game.outcome) == (["sweep"], "win")
