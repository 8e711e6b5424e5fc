import pytest

from echospire_sim import InputError
from echospire_sim.game.scenarios.loading import load_scenario
from echospire_sim.game.scenarios.script import play_script
from kits.fights import card, enemy, frozen_pack

EXAMPLE = """\
content: {}
hero:
  class: anchor
  faction: valerii
  hp: 70
  statuses: {density: 4}
  relics: [ferrum_shard]
  deck: [iron_discipline, borrowed_knowledge]
  shuffle: false
enemies: [{id: siege_echo, hp: 40, block: 5, statuses: {echo_lock: 2}}]
actions:
  - {play: borrowed_knowledge, target: 0}
  - {play: Iron-Discipline}
  - innate
"""


def view(actions=(), enemies=("dummy",), **hero):
    written = {
        "content": {"enemies": {"dummy": enemy()}},
        "hero": hero,
        "enemies": list(enemies),
        "actions": list(actions),
    }
    return play_script(load_scenario(written, frozen_pack()), 1).view()


def from_file(tmp_path, text):
    (tmp_path / "fight.yaml").write_text(text)
    return play_script(load_scenario(tmp_path / "fight.yaml", frozen_pack()), 1).view()


def test_a_script_gives_the_state_after_its_last_action(tmp_path):
    after = from_file(tmp_path, EXAMPLE)
    hero, (foe,) = after["hero"], after["enemies"]
    assert (after["turn"], hero["hp"], hero["max_hp"], hero["block"], hero["energy"]) == (1, 70, 80, 9, 2)
    assert hero["statuses"]["density"] == 8
    assert (foe["hp"], foe["block"], foe["statuses"]) == (33, 0, {"echo_lock": 2})


def test_a_hero_with_no_class_has_3_energy_5_cards_and_no_ability():
    hero = view(hp=9, deck={"rift_strike": 7})["hero"]
    assert (hero["max_hp"], hero["energy"], len(hero["hand"]), hero["cooldowns"]) == (9, 3, 5, {})


def test_hp_above_the_class_raises_the_maximum():
    assert view(**{"class": "drifter", "hp": 200})["hero"]["max_hp"] == 200


def test_a_faction_needs_no_class():
    assert view(faction="aethari", hp=10)["hero"]["hp"] == 8


def test_a_card_in_the_deck_can_be_spliced():
    deck = ["rift_strike+/damage", "rift_strike/exhaust", "hazard_guard/retain", "hazard_guard"]
    played = [{"play": "rift_strike+"}, {"play": "rift_strike"}]
    plain = view(played, hp=50, shuffle=False, deck=[card.partition("/")[0] for card in deck])
    spliced = view(played, hp=50, shuffle=False, deck=deck)
    assert plain["enemies"][0]["hp"] - spliced["enemies"][0]["hp"] == 3
    assert (plain["piles"]["exhaust"], spliced["piles"]["exhaust"]) == ([], ["rift_strike"])
    assert [card["keywords"] for card in spliced["piles"]["hand"]] == [["retain"], []]


def test_at_tells_copies_apart():
    deck = ["rift_strike", "rift_strike/exhaust"]
    after = [view([{"play": "rift_strike", "at": at}], hp=1, shuffle=False, deck=deck) for at in (0, 1)]
    assert [one["piles"]["exhaust"] for one in after] == [[], ["rift_strike"]]


def test_a_counted_deck_is_drawn_in_the_order_written():
    hand = view(hp=1, shuffle=False, deck={"rift_strike": 2, "dividend+": 1, "bulkhead": 5})["piles"]["hand"]
    assert [card["id"] for card in hand] == ["rift_strike"] * 2 + ["dividend"] + ["bulkhead"] * 2
    assert [card["upgraded"] for card in hand] == [False, False, True, False, False]


@pytest.mark.parametrize(("played", "hp"), [("rift_strike", 94), ("rift_strike+", 91)])
def test_a_plus_names_the_upgraded_copy(played, hp):
    assert view([{"play": played}], hp=1, deck=["rift_strike+", "rift_strike"])["enemies"][0]["hp"] == hp


def test_a_script_can_pick_use_and_aim():
    actions = [{"play": "strip_for_parts"}, {"pick": "dividend"}, {"use": "fire_flask", "target": 1}, "end_turn"]
    deck = ["strip_for_parts", "dividend", "bulkhead"]
    after = view(actions, ["dummy"] * 2, hp=1, deck=deck, consumables=["fire_flask"])
    assert (after["turn"], after["piles"]["exhaust"]) == (2, ["dividend"])
    assert [foe["hp"] for foe in after["enemies"]] == [100, 88]


def test_changes_apply_over_the_scenarios_own_content():
    written = {"content": {"cards": {"new": card()}}, "hero": {"hp": 1}, "encounter": "siege_echo"}
    assert load_scenario(written, frozen_pack(), changes=["cards.new.cost=2"]).content.pack.cards["new"].cost == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("class: anchor", "class: ancor", "3: hero.class: .*Did you mean 'anchor'"),
        ("class: anchor", "class: drifter", "4: hero.faction: valerii bans the class drifter. Pair"),
        ("hp: 70", "hp: 0", "5: hero.hp: .*at least 1"),
        ("density: 4", "densty: 4", "6: hero.statuses.densty: .*Did you mean 'density'"),
        ("density: 4", "density: -4", "6: .*density cannot go below 0"),
        ("relics:", "relic:", "7: hero.relic: .*Did you mean 'relics'"),
        ("[iron_discipline,", "[failed_watch+,", r"8: hero.deck\[0\]: failed_watch has no upgrade"),
        ("[iron_discipline,", "[iron_discipline/damage,", r"8: hero.deck\[0\]: no shop would splice damage"),
        ("[iron_discipline,", "[iron_discipline/retian,", r"8: hero.deck\[0\]: unknown splice .* 'retain'"),
        ("[iron_discipline, borrowed_knowledge]", "{dividend: 999}", "8: hero.deck: count each card"),
        ("id: siege_echo", "id: siege", r"10: enemies\[0\]: .*Did you mean 'siege_echo'"),
        ("content: {}", "content: {cards: {dividend: {cost: x}}}", "1: cards.dividend.cost: expected a whole"),
        ("content: {}", "encounter: siege_echo", " give either"),
        ("- innate", "- inate", r"14: actions\[2\]: .*Did you mean 'innate'"),
        ("- innate", "- play", "14: .*write {play: ID}"),
        ("- innate", "- ultimate", "14: .*not legal here. Legal now, with 2 Energy: .*end_turn"),
        ("play: Iron-Discipline", "play: iron_disciplin", "13: .*not in the hand. Did you mean 'iron_discipline'"),
        ("target: 0", "target: 1", "12: .*not legal here"),
        ("hp: 40", "hp: 1", "13: .*the fight is already over"),
        (EXAMPLE, "", " expected a mapping"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"fight.yaml:{message}"):
        from_file(tmp_path, EXAMPLE.replace(old, new))


def test_a_hero_needs_a_class_or_hp():
    with pytest.raises(InputError, match="needs 'hp'"):
        view()


def test_a_script_must_say_which_of_two_enemies():
    with pytest.raises(InputError, match=r"needs a target\. Add 'target: N', with one of 0, 1"):
        view([{"play": "rift_strike"}], ["dummy"] * 2, hp=1, deck=["rift_strike"])


def test_a_script_must_answer_a_choice():
    with pytest.raises(InputError, match="waiting for a choice"):
        view([{"play": "strip_for_parts"}, "end_turn"], hp=1, deck={"strip_for_parts": 3})
