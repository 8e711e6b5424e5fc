"""The shipped game is as large and as varied as it should be, and is all data."""

import ast
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import cycle
from pathlib import Path

import pytest

import echospire_policies
import echospire_sim as es
from echospire_sim.game.setup import RunSpec
from echospire_sim.studies.run import play_run
from kits.fights import card, do, on

PACK = es.load_content().pack
DRAFTED = ("common", "uncommon", "rare")
DRAFTABLE = {key: entry for key, entry in PACK.cards.items() if entry.rarity in DRAFTED}
# With the wording that comes and goes with them.
NUMBERS = r"\d+ × |\d+ times|\d+|once|twice|copies of |s\b"
NAMED_KINDS = ("cards", "relics", "enemies", "events", "quests")
# A mode is a word of the schema, and a quest may take it as its id.
MODE_WORDS = {("quests.py", quest.mode) for quest in PACK.quests.values()}
TUTORIAL_NODES = ["skirmish", "protection", "anchor", "anomaly", "elite", "sanctuary", "shop", "boss"]
TUTORIALS = {
    "iron_oath": "The Breach, The Refugee Shield, The Iron Cartograph, The Weight of the Shield, "
    "The Old Generator, The Lockdown Sermon, The Quartermaster, The Trial of the Wall",
    "calibration_sequence": "Variable Introduction, The Data-Core Defence, The Logic Scan, The Cost of Variables, "
    "The Fractured Compiler, The Logic Confession, The Optimisation Terminal, The Diagnostic",
    "gilded_crucible": "The Price of Entry, The Distillation Vat, The Prismatic Survey, Lux's Wager, "
    "The Void Distillers, The Confession of Vex, The Gilded Bazaar, The Crucible",
    "first_record": "The False Echoes, The Archive Vigil, The Temporal Sounding, The Archivist's Dilemma, "
    "The Drowning Archive, The Scribe's Lament, The Memory Market, The Prime Record",
    "chore_list": "The First Chore, The Gravity Problem, The Pipe Survey, The Honest Thief, "
    "The Dampener Heist, The Janitor's Truth, The Scrap Bazaar, The Angry Engine",
}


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


@pytest.mark.parametrize(("kind", "least"), [("constructs", 8), ("relics", 30), ("consumables", 8), ("realms", 6)])
def test_a_kind_has_enough_entries(kind, least):
    assert len(getattr(PACK, kind)) >= least


def encounters(*tiers):
    """Those that a random node can hold."""
    return {key: entry for key, entry in PACK.encounters.items() if entry.tier in tiers and entry.weight}


def test_there_are_enough_enemies_elites_and_realm_bosses():
    ordinary = {key for entry in encounters("skirmish", "protection").values() for key in entry.enemies}
    assert len(ordinary) >= 30
    assert len(encounters("elite")) >= 8
    assert len(encounters("boss")) >= 5


def test_there_are_enough_events_and_some_branch():
    transit = Counter(entry.transit for entry in PACK.events.values())
    assert transit[False] >= 20
    assert transit[True] >= 6
    options = [option for entry in PACK.events.values() for option in entry.options or ()]
    assert sum(bool(option.options) for option in options) >= 2


def test_five_campaigns_of_three_quests_each_end_in_an_uber_boss_of_their_own():
    campaigns = defaultdict(dict)
    for key, quest in PACK.quests.items():
        if quest.mode == "campaign":
            campaigns[quest.campaign][key] = quest
    uber_bosses = set()
    for quests in campaigns.values():
        assert len(quests) >= 3
        assert all(quest.objectives for quest in quests.values())
        (last,) = quests.keys() - {key for quest in quests.values() for key in quest.after}
        uber_bosses |= set(quests[last].realms[-1].bosses)
    assert len(campaigns) == len(uber_bosses - encounters("boss").keys()) == 5


def test_each_house_has_a_tutorial():
    tutorials = {key: quest.faction for key, quest in PACK.quests.items() if quest.mode == "tutorial"}
    assert tutorials.keys() == TUTORIALS.keys()
    assert set(tutorials.values()) == {key for key, faction in PACK.factions.items() if faction.passive}


@cache
def won(quest):
    """A run of the quest that `heuristic` wins."""
    content = es.load_content()
    starts = zip(range(200), cycle(content.pairs(quest)))
    games = (play_run(content, RunSpec(*pair, quest_id=quest), "heuristic", seed) for seed, pair in starts)
    return next((game for game in games if game.outcome == "win"), None)


@pytest.mark.parametrize("quest", PACK.quests)
def test_heuristic_finishes_each_quest_on_some_seed(quest):
    assert won(quest)


@pytest.mark.parametrize("quest", TUTORIALS)
def test_a_tutorial_follows_its_designed_nodes(quest):
    game = won(quest)
    nodes = [(event["node"], game.content.names[event["title"]]) for event in game.events if event["kind"] == "node"]
    assert nodes == list(zip(TUTORIAL_NODES, TUTORIALS[quest].split(", "), strict=True))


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
    words, paths = set(re.findall(r"\w+", source)), "\n".join(text for text in literals if "." in text)
    return {
        key
        for kind in NAMED_KINDS
        for key, entry in getattr(PACK, kind).items()
        if ("_" in key and key in words)
        or (" " in (name := entry.name.removeprefix("The ")) and name in source)
        or {key, entry.name} & literals
        or f"{kind}.{key}" in paths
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
    results = es.sweep(
        patch=patch,
        classes=hero,
        factions=faction,
        quest="new_quest",
        runs=40,
        policies="heuristic",
        out=tmp_path,
        report=False,
    )
    assert results.sql("SELECT sum(damage) FROM cards WHERE card_id = 'new_card' AND first_held > 0").item() > 0
    assert results.sql("SELECT mode(damage_received) FROM combats WHERE encounter_id = 'new_boss'").item() == 7
