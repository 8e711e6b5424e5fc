"""Patches, and single changes."""

import pytest

from echospire_sim import InputError, errors, load_content
from echospire_sim.ruleset.compile.runs import starter_deck
from kits.fights import card, frozen_pack


def changed(*changes):
    return load_content(frozen_pack(), changes=changes)


def test_a_patch_merges_mappings_replaces_lists_and_removes_with_null():
    patch = {"Iron-Will": {"values": {"strength": 5}, "faction": None}, "dividend": {"keywords": ["retain"]}}
    cards = load_content(frozen_pack(), {"cards": patch | {"lockdown": None}}).pack.cards
    will = cards["iron_will"]
    assert (will.values, will.faction, will.cost) == ({"strength": 5}, None, 2)
    assert cards["dividend"].keywords == ["retain"]
    assert "lockdown" not in cards


def test_patches_apply_in_order_then_changes_and_the_base_is_untouched():
    before = frozen_pack().snapshot()
    first, second = {"cards": {"new": card(cost=1)}}, {"cards": {"new": {"cost": 2, "name": "Second"}}}
    content = load_content(frozen_pack(), [first, second], {"cards.new.cost": 3})
    assert (content.pack.cards["new"].name, content.pack.cards["new"].cost) == ("Second", 3)
    assert (first["cards"]["new"]["cost"], frozen_pack().snapshot()) == (1, before)
    assert content.hash != frozen_pack().hash


@pytest.mark.parametrize("written", ["", "\n  \n", "# cards: {iron_will: {cost: 1}}\n", "---\n", "cards:\nrules: {}\n"])
def test_a_patch_file_with_nothing_in_it_is_refused(tmp_path, written):
    (tmp_path / "nerf.yaml").write_text(written)
    with pytest.raises(InputError, match=r"nerf.yaml: is empty, so it would change nothing"):
        load_content(frozen_pack(), tmp_path / "nerf.yaml")


def test_a_patch_file_may_say_that_it_changes_nothing(tmp_path):
    (tmp_path / "fix.yaml").write_text("# No edit was needed.\n{}\n")
    assert load_content(frozen_pack(), tmp_path / "fix.yaml").hash == frozen_pack().hash


def test_a_fault_in_a_patch_file_is_placed_in_that_file(tmp_path):
    (tmp_path / "nerf.yaml").write_text("cards:\n  iron_will:\n    cost: -1\n")
    with pytest.raises(InputError, match=r"nerf.yaml:3: cards.iron_will.cost: -1 is out of range. Write at least 0"):
        load_content(frozen_pack(), tmp_path / "nerf.yaml")


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ({"card": {}}, "unknown kind 'card'. Did you mean 'cards'"),
        ({"iron_will": {"cost": 1}}, "Put this under 'cards:'"),
        ({7: {}}, "unknown kind '7'"),
        ({"cards": ["iron_will"]}, "expected a mapping"),
        ({"cards": {"iron_wil": {"cost": 1}}}, "is a new card, so it needs .*Did you mean 'iron_will'"),
        ({"cards": {"iron_wil": None}}, "it is not there. Did you mean 'iron_will'"),
        ({"cards": {"iron_will": {"values": {"strenght": 2}}}}, "no effect uses this value. Did you mean 'strength'"),
        ({"cards": {"iron_will": {}, "Iron-Will": {}}}, "is written twice"),
        ({"cards": {"plant_feet": None}}, "^content: classes.anchor.deck.plant_feet: unknown card"),
    ],
)
def test_a_patch_that_misses_is_an_error(patch, message):
    with pytest.raises(InputError, match=message):
        load_content(frozen_pack(), patch)


@pytest.mark.parametrize(
    ("change", "keys", "value"),
    [
        ("cards.searing_transaction.values.damage=12", "cards searing_transaction values damage", 12),
        ("Cards.Iron-Will.cost = 0", "cards iron_will cost", 0),
        ("enemies.siege_echo.hp=300", "enemies siege_echo hp", 300),
        ("classes.anchor.hp=70", "classes anchor hp", 70),
        ("rules.breach_percent=50", "rules breach_percent", 50),
        ("cards.iron_will.keywords=[retain]", "cards iron_will keywords", ["retain"]),
        ("cards.spare_part.upgrade.block=5", "cards spare_part upgrade", {"block": 5}),
        ("cards.lockdown.effects[0].if=turn == 2", "cards lockdown effects 0 if", "turn == 2"),
        ("quests.rift_run.realms.2.hp_percent=5", "quests rift_run realms 2 hp_percent", 5),
    ],
)
def test_a_change_sets_the_field_that_its_path_names(change, keys, value):
    found = changed(change).snapshot()
    for key in keys.split():
        found = found[int(key) if key.isdigit() else key]
    assert found == value


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("cards.iron_will.cost", "write PATH=VALUE"),
        ("cards.iron_will.cost=", "write PATH=VALUE"),
        ("card.iron_will.cost=1", "Did you mean 'cards'"),
        ("cards.iron_wil.cost=1", "Did you mean 'iron_will'"),
        ("cards.iron_will.cots=1", "Did you mean 'cost'"),
        ("cards.iron_will.values.strenght=1", "Did you mean 'strength'"),
        ("cards.iron_will.strength=1", "Write cards.iron_will.values.strength"),
        ("cards.iron_will.cost.more=1", "has no parts"),
        ("cards.iron_will.triggers.1.when=died", "is a list of 1"),
        ("cards.iron_will=1", "name one field"),
        ("cards.iron_will.cost=1.5", "expected a whole number"),
        ("cards.iron_will.cost=[", "not valid YAML"),
        ("rules.breach=50", "unknown field. .*breach_percent"),
    ],
)
def test_a_change_that_misses_is_an_error(change, message):
    with pytest.raises(InputError, match=f"^--set .*{message}"):
        changed(change)


def test_faulty_changes_come_together():
    with pytest.raises(InputError) as raised:
        changed("cards.nope.cost=1", "classes.anchor.hp=0", "rules.hand_limit=99")
    assert len(raised.value.problems) == 3


def test_thousands_of_incomplete_entries_are_matched_only_as_far_as_they_are_shown(monkeypatch):
    compared = []
    match = errors.get_close_matches
    monkeypatch.setattr(
        errors, "get_close_matches", lambda word, known, n: compared.append(len(known)) or match(word, known, n)
    )
    patch = {kind: {f"rift_strike_{n}": {"flavor": "?"} for n in range(900)} for kind in ("cards", "enemies", "relics")}
    with pytest.raises(errors.InputError) as refusal:
        load_content(frozen_pack(), patch)
    assert len(refusal.value.problems) == 2700
    assert str(refusal.value).count("Did you mean 'rift_strike'?") == errors.MOST_SHOWN
    assert sum(compared) <= errors.MOST_SHOWN * len(frozen_pack().pack.cards)


def test_a_mapping_of_positions_changes_items_of_a_list_and_keeps_the_rest(tmp_path):
    patch = tmp_path / "patch.yaml"
    patch.write_text("quests:\n  rift_run:\n    realms:\n      1: {hp_percent: 777}\n")
    by_path = frozen_pack().changed(changes={"quests.rift_run.realms.1.hp_percent": 777})
    assert frozen_pack().changed([patch]).hash == by_path.hash != frozen_pack().hash


@pytest.mark.parametrize(
    ("items", "cause"), [({9: {"hp_percent": 1}}, "from 0 to 2"), ({"00": {}}, "from 0 to 2"), ({0: None}, "is empty")]
)
def test_a_position_cannot_add_or_remove_an_item(items, cause):
    with pytest.raises(InputError, match=cause):
        frozen_pack().changed([{"quests": {"rift_run": {"realms": items}}}])


def test_a_signature_joins_one_pairs_deck_and_outlasts_an_elite_deck():
    pack = frozen_pack().changed([{"factions": {"valerii": {"signatures": {"anchor": "iron_discipline"}}}}]).pack
    decks = [("anchor", "valerii"), ("anchor", "valerii", {"rift_strike": 1}), ("conduit", "valerii")]
    assert [starter_deck(pack, *deck).count("iron_discipline") for deck in decks] == [1, 1, 0]


def test_an_entry_that_was_sound_is_checked_again_when_only_a_type_differs():
    frozen_pack().changed(changes={"cards.rift_strike.cost": 1})
    with pytest.raises(InputError, match="expected a whole number"):
        frozen_pack().changed(changes={"cards.rift_strike.cost": True})
