"""The shipped game is as large and as varied as it should be, and is all data."""

import ast
import re
from collections import Counter, defaultdict
from pathlib import Path

import pytest

import echospire_policies
import echospire_sim as es
from kit import card, do, on

PACK = es.load_content().pack
DRAFTED = ("common", "uncommon", "rare")
DRAFTABLE = {key: entry for key, entry in PACK.cards.items() if entry.rarity in DRAFTED}
# With the wording that comes and goes with them.
NUMBERS = r"\d+ × |\d+ times|\d+|once|twice|copies of |s\b"
NAMED_KINDS = ("cards", "relics", "enemies", "events", "quests")
# A mode is a word of the schema, and a quest may take it as its id.
MODE_WORDS = {("quest_schema.py", quest.mode) for quest in PACK.quests.values()}


def test_each_class_and_faction_has_cards_to_draft():
    classes = Counter(entry.class_id for entry in DRAFTABLE.values())
    factions = Counter(entry.faction for entry in DRAFTABLE.values())
    houses = [key for key, faction in PACK.factions.items() if faction.passive]
    assert (len(PACK.classes), len(houses)) == (5, 5)
    assert [key for key in PACK.classes if classes[key] < 20] + [key for key in houses if factions[key] < 8] == []
    assert sum(not entry.class_id and not entry.faction for entry in DRAFTABLE.values()) >= 15


def test_there_are_fifteen_anomalies_with_legendaries_among_them():
    anomalies = [entry.anomaly for entry in PACK.cards.values() if entry.anomaly and entry.anomaly.weight]
    assert len(anomalies) >= 15
    assert {anomaly.legendary for anomaly in anomalies} == {False, True}


@pytest.mark.parametrize(("kind", "least"), [("constructs", 8), ("relics", 30), ("consumables", 8)])
def test_a_kind_has_enough_entries(kind, least):
    assert len(getattr(PACK, kind)) >= least


def test_every_draftable_card_has_an_upgrade():
    assert [key for key, entry in DRAFTABLE.items() if not entry.upgrade] == []


def lookalikes(content):
    """Groups of draftable cards of one type whose rules text is the same but for numbers and Constructs' names."""
    constructs = "|".join(re.escape(construct.name) for construct in content.pack.constructs.values())
    shapes = defaultdict(list)
    for key, entry in content.pack.cards.items():
        if entry.rarity in DRAFTED:
            text = re.sub(rf"{constructs}|{NUMBERS}", "", content.texts["cards", key])
            shapes[entry.type, *re.findall(r"\w+|[+/]", text)].append(key)
    return [keys for keys in shapes.values() if len(keys) > 1]


def test_no_draftable_card_is_another_with_other_numbers():
    assert lookalikes(es.load_content()) == []


def test_a_planted_copy_with_other_numbers_is_caught():
    def planted(size):
        return card(do("gold", size), do("draw", size), do("heal", f"{size} * turn"), cost=size, rarity="rare")

    content = es.load_content(patch={"cards": {"planted_1": planted(1), "planted_2": planted(2)}})
    assert ["planted_1", "planted_2"] in lookalikes(content)


def names_in(source):
    """The shipped entries that some Python names.

    An id or a name of several words counts anywhere. A single word may be plain English, so it counts as a whole
    string or as part of a dotted path.
    """
    strings = [node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]
    literals = {text for text in strings if isinstance(text, str)}
    words = set(re.findall(r"\w+", source))
    return {
        key
        for kind in NAMED_KINDS
        for key, entry in getattr(PACK, kind).items()
        if ("_" in key and key in words)
        or (" " in (name := entry.name.removeprefix("The ")) and name in source)
        or {key, entry.name} & literals
        or any(f"{kind}.{key}" in text for text in literals)
    }


def test_no_python_names_shipped_content():
    files = [file for package in (es, echospire_policies) for file in Path(package.__file__).parent.rglob("*.py")]
    assert len(files) > 50
    assert {(file.name, key) for file in files for key in names_in(file.read_text("utf-8"))} - MODE_WORDS == set()


@pytest.mark.parametrize("kind", NAMED_KINDS)
def test_a_planted_name_is_caught(kind):
    key = next(iter(getattr(PACK, kind)))
    assert key in names_in(f"special = row == rows['{key}']")


def test_a_patch_alone_adds_a_card_and_a_boss_that_a_sweep_then_meets(tmp_path):
    bosses = {key: {"weight": 0} for key, entry in PACK.encounters.items() if entry.tier == "boss"}
    bosses["new_boss"] = {"name": "New Boss", "tier": "boss", "enemies": ["new_boss"]}
    # It has no moves, so only its trait can hurt.
    trait = on("attacked", do("lose_hp", 7, to="target"), per="combat")
    hero, faction = next((hero, key) for hero, key in es.load_content().pairs() if not PACK.factions[key].passive)
    patch = {
        "cards": {"new_card": card(do("damage", 60), type="attack", rarity="common")},
        "enemies": {"new_boss": {"name": "New Boss", "hp": 150, "triggers": [trait]}},
        "encounters": bosses,
        "maps": {"new_map": {"name": "New Map", "layers": [{"nodes": {"skirmish": 1}}] * 3 + [{"nodes": {"boss": 1}}]}},
        "quests": {"new_quest": {"name": "New Quest", "realms": [{"map": "new_map"}]}},
    }
    results = es.sweep(patch=patch, classes=hero, factions=faction, quest="new_quest", runs=40, out=tmp_path)
    assert results.sql("SELECT sum(damage) FROM cards WHERE card_id = 'new_card' AND first_held > 0").item() > 0
    assert results.sql("SELECT mode(damage_received) FROM combats WHERE encounter_id = 'new_boss'").item() == 7
