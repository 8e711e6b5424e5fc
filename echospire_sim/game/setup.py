"""Builds the record that a run starts from."""

from typing import Any, NamedTuple

from echospire_sim.core.limits import NONE
from echospire_sim.core.state import Setup
from echospire_sim.ruleset.compile_runs import starter_deck
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.errors import InputError

DEFAULT_QUEST = "rift_run"
DEFAULT_DIFFICULTY = "standard"


class RunSpec(NamedTuple):
    """What fixes a run, besides its seed and the content."""

    class_id: str
    faction_id: str
    difficulty: str = DEFAULT_DIFFICULTY
    quest_id: str = DEFAULT_QUEST


def ban_message(content: Content, class_id: str, faction_id: str) -> str | None:
    if class_id not in content.pack.factions[faction_id].bans:
        return None
    allowed = ", ".join(faction for hero, faction in content.pairs() if hero == class_id)
    return f"{faction_id} bans the class {class_id}. Pair {class_id} with one of: {allowed}."


def checked_spec(content: Content, written: RunSpec, prefix: str = "") -> RunSpec:
    """The spec in the pack's own ids. `prefix` is `--` where it came from a command line."""
    spec = RunSpec(
        content.find("classes", written.class_id, f"{prefix}class"),
        content.find("factions", written.faction_id, f"{prefix}faction"),
        content.find("difficulties", written.difficulty, f"{prefix}difficulty"),
        content.find("quests", written.quest_id, f"{prefix}quest"),
    )
    if ban := ban_message(content, spec.class_id, spec.faction_id):
        raise InputError(f"{prefix}faction: {ban}")
    return spec


def fill(array: Any, items: list[Any]) -> int:
    array[: len(items)] = items
    return len(items)


def hero_setup(content: Content, class_id: str | None, faction_id: str | None) -> Setup:
    """A hero with the pair's starter deck, and nowhere to go yet."""
    rows = content.rows
    setup = Setup(quest=NONE, difficulty=NONE, encounter=NONE)
    setup.hero_class = rows["classes"].get(class_id or "", NONE)
    setup.faction = rows["factions"].get(faction_id or "", NONE)
    setup.hp = setup.max_hp = content.pack.classes[class_id].hp if class_id else 0
    deck = starter_deck(content.pack, class_id, faction_id)
    setup.deck_size = fill(setup.deck, [rows["cards"][card] for card in deck])
    return setup


def run_setup(content: Content, spec: RunSpec) -> Setup:
    setup = hero_setup(content, spec.class_id, spec.faction_id)
    setup.quest = content.rows["quests"][spec.quest_id]
    setup.difficulty = content.rows["difficulties"][spec.difficulty]
    return setup
