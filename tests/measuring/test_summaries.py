"""What running an entry on sample boards finds. Gains are in tenths."""

import pytest

import echospire_sim as es
from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.core.vocabulary import Gain
from echospire_sim.measuring.directions import direction
from echospire_sim.measuring.pack import measure_pack
from kits.fights import attack, card, do, frozen_pack, on, relic

STATUSES = {
    "vigour": {"name": "Vigour", "modifiers": [{"of": "attack_damage", "add": "stacks"}]},
    "cracked": {
        "name": "Cracked",
        "debuff": True,
        "lasts": "turns",
        "modifiers": [{"of": "attack_damage_taken", "percent": 50}],
    },
}
CARDS = {
    "plain": attack(7, times=2),
    "sweeping": card(do("damage", 5, to="all_enemies"), type="attack"),
    "mixed": card(do("block", 4), do("draw", 2), do("energy", 1), do("lose_hp", 3, to="self")),
    "from_block": attack("hero.block"),
    "roundabout": card(do("block", 6, save="gained"), do("heal", "gained / 2")),
    "rally": card(do("status", 2, status="vigour")),
    "crack": card(do("status", 3, status="cracked")),
    "engine": card(type="power", triggers=[on("turn_end", do("block", 3))]),
    "idle": card(do("block", 9, if_="turn < 0")),
}
RELICS = {"bell": relic(on("combat_start", do("block", 8))), "cell": relic(energy=1)}


@pytest.fixture(scope="module")
def content():
    """With no status but these two."""
    written = es.load_content(BLANK_PACK).snapshot()
    others = {key: {"modifiers": None} for key in written["statuses"]}
    return es.load_content(BLANK_PACK, [{"statuses": others | STATUSES, "cards": CARDS, "relics": RELICS}])


def measured(content, kind, key):
    measure_pack(content)
    summary = getattr(content.rules, "cards" if kind == "cards" else "auras")[content.rows[kind][key]].summary
    now, each_turn = ({gain.word: of[gain] for gain in Gain if of[gain]} for of in (summary.now, summary.each_turn))
    return summary, now, each_turn


@pytest.mark.parametrize(
    ("kind", "key", "now", "each_turn"),
    [
        ("cards", "plain", {"damage": 140}, {}),
        ("cards", "sweeping", {"area_damage": 50}, {}),
        ("cards", "mixed", {"block": 40, "draw": 20, "energy": 10, "hp_cost": 30}, {}),
        ("cards", "roundabout", {"block": 60, "heal": 30}, {}),
        ("cards", "rally", {"attack_bonus": 20}, {}),
        ("cards", "crack", {"exposure": 30}, {}),
        ("cards", "engine", {}, {"later_block": 30}),
        ("cards", "idle", {}, {}),
        ("relics", "bell", {"later_block": 80}, {}),
        ("relics", "cell", {}, {"later_energy": 10}),
    ],
)
def test_an_entry_is_summed_up_by_what_it_does(content, kind, key, now, each_turn):
    assert measured(content, kind, key)[1:] == (now, each_turn)


def test_a_card_wants_what_it_grows_with(content):
    grows, plain = (measured(content, "cards", key)[0] for key in ("from_block", "plain"))
    assert (grows.varies, grows.wants, grows.hits) == (True, 1 << Gain.BLOCK, 0)
    assert (plain.varies, plain.wants, plain.hits) == (False, 0, 2)


def test_a_status_has_its_role_whatever_it_is_called(content):
    roles = measure_pack(content)
    found = {gain.word: roles.statuses[gain] for gain in Gain if roles.statuses[gain] >= 0}
    assert found == {
        "attack_bonus": content.rows["statuses"]["vigour"],
        "exposure": content.rows["statuses"]["cracked"],
    }
    assert roles.exposure_percent == 50


@pytest.mark.parametrize(
    ("effect", "sign"),
    [
        (do("block", 3), 1),
        (do("lose_hp", 3, to="self"), -1),
        (do("status", 1, status="breach"), 1),
        (do("status", 1, status="overload"), -1),
        (do("status", 1, status="strength", to="target"), -1),
    ],
)
def test_more_of_an_effect_is_found_to_be_better_or_worse(effect, sign):
    content = frozen_pack().changed([{"cards": {"tried": card(effect)}}])
    assert direction(content, ("cards", "tried", "effects", 0)) == sign


def test_a_new_status_takes_no_role_from_one_that_the_pack_is_built_on():
    content = frozen_pack().changed([{"statuses": {"anger": STATUSES["vigour"]}}])
    assert measure_pack(content).statuses[Gain.ATTACK_BONUS] == content.rows["statuses"]["strength"]
