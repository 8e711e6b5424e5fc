"""Builds the record that a run starts from."""

from functools import partial
from typing import Any, NamedTuple

from echospire_sim.core.limits import MAX_AURAS, NONE
from echospire_sim.core.runtime.records import first
from echospire_sim.core.state import Setup
from echospire_sim.errors import InputError, checked_count
from echospire_sim.formatting import listed
from echospire_sim.ruleset.compile.runs import starter_deck
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.entries import NO_FACTION

MAX_TIER = 1000


class RunSpec(NamedTuple):
    """What fixes a run, besides its seed and the content. None stands for the default in the pack's rules."""

    class_id: str
    faction_id: str
    difficulty: str | None = None
    quest_id: str | None = None
    tier: int = 1
    unlocks: tuple[str, ...] = ()


def _difficulty_and_quest(content: Content, spec: RunSpec) -> tuple[str, str]:
    rules = content.pack.rules
    return (
        rules.default_difficulty if spec.difficulty is None else spec.difficulty,
        rules.default_quest if spec.quest_id is None else spec.quest_id,
    )


def _spelt(content: Content, by_name: bool, kind: str, *ids: str) -> str:
    """For a message: as ids, or by the names that a form shows."""
    return ", ".join(getattr(content.pack, kind)[key].name if by_name else key for key in ids)


def ban_message(content: Content, class_id: str, faction_id: str, by_name: bool = False) -> str | None:
    if class_id not in content.pack.factions[faction_id].bans:
        return None
    spell = partial(_spelt, content, by_name)
    hero, allowed = spell("classes", class_id), [faction for other, faction in content.pairs() if other == class_id]
    banner = spell("factions", faction_id)
    return f"{banner} bans the class {hero}. Pair {hero} with one of: {spell('factions', *allowed)}."


def refusal(content: Content, class_id: str, faction_id: str, quest_id: str, by_name: bool = False) -> str | None:
    """Why a pair cannot go on a quest, if it cannot."""
    if faction_id not in (allowed := content.factions_for(quest_id)):
        spell = partial(_spelt, content, by_name)
        faction, quest = spell("factions", faction_id), spell("quests", quest_id)
        return f"{faction} cannot go on {quest}. It is for: {spell('factions', *allowed)}."
    return ban_message(content, class_id, faction_id, by_name)


def checked_spec(
    content: Content, written: RunSpec, prefix: str = "", tier_at: str = "", unlock_at: str = "", by_name: bool = False
) -> RunSpec:
    """The spec in the pack's own ids, with only the unlocks that bear on it. `prefix` is `--` on a command line."""
    tier_at, unlock_at = tier_at or f"{prefix}tier", unlock_at or f"{prefix}unlock"
    if written.faction_id == NO_FACTION not in content.pack.factions:
        raise InputError(f"{prefix}faction: is needed. Choose one of: {listed([*content.pack.factions])}.")
    faction_id = content.find("factions", written.faction_id, f"{prefix}faction")
    unlocks = {content.find("unlocks", unlock, unlock_at) for unlock in written.unlocks}
    difficulty, quest_id = _difficulty_and_quest(content, written)
    quest_id = content.find("quests", quest_id, f"{prefix}quest")
    spec = RunSpec(
        content.find("classes", written.class_id, f"{prefix}class"),
        faction_id,
        content.find("difficulties", difficulty, f"{prefix}difficulty"),
        quest_id,
        checked_count(written.tier, tier_at, MAX_TIER),
        tuple(key for key in sorted(unlocks) if content.pack.unlocks[key].faction in (None, faction_id)),
    )
    quest, spell = content.pack.quests[quest_id], partial(_spelt, content, by_name)
    if refused := refusal(content, spec.class_id, spec.faction_id, quest_id):
        raise InputError(f"{prefix}faction: {refused}")
    if spec.tier > 1 and not quest.has_tiers:
        tiered = spell("quests", *(key for key, other in content.pack.quests.items() if other.has_tiers))
        raise InputError(f"{tier_at}: {spell('quests', quest_id)} has no tiers. These have: {tiered or 'none'}.")
    if len(variants := [key for key in spec.unlocks if content.pack.unlocks[key].deck]) > 1:
        decks = " and ".join(spell("unlocks", key) for key in variants)
        raise InputError(f"{unlock_at}: {decks} are each a starter deck. Choose one.")
    return spec


def fill(array: Any, items: list[Any]) -> int:
    array[: len(items)] = items
    return len(items)


def hero_setup(
    content: Content, class_id: str | None, faction_id: str | None, variant: dict[str, int] | None = None
) -> Setup:
    """A hero with the pair's starter deck and the class's relics, and nowhere to go yet."""
    rows = content.rows
    setup = Setup(quest=NONE, difficulty=NONE, encounter=NONE)
    setup.hero_class = rows["classes"].get(class_id or "", NONE)
    setup.faction = rows["factions"].get(faction_id or "", NONE)
    setup.hp = setup.max_hp = content.pack.classes[class_id].hp if class_id else 0
    deck = starter_deck(content.pack, class_id, faction_id, variant)
    setup.deck_size = fill(setup.deck, [rows["cards"][card] for card in deck])
    add_relics(setup, [rows["relics"][key] for key in (class_id and content.pack.classes[class_id].relics) or ()])
    return setup


def add_relics(setup: Setup, rows: list[int]) -> None:
    held = dict.fromkeys([*first(setup.relics, setup.relic_count), *rows])
    setup.relic_count = fill(setup.relics, [*held][:MAX_AURAS])


def run_setup(content: Content, spec: RunSpec) -> Setup:
    unlocks = [content.pack.unlocks[key] for key in spec.unlocks]
    variant = next((unlock.deck for unlock in unlocks if unlock.deck), None)
    setup = hero_setup(content, spec.class_id, spec.faction_id, variant)
    setup.hp = setup.max_hp = setup.max_hp + sum(unlock.max_hp for unlock in unlocks)
    setup.extra_gold = sum(unlock.gold for unlock in unlocks)
    add_relics(setup, sorted(content.rows["relics"][unlock.relic] for unlock in unlocks if unlock.relic))
    setup.tier = spec.tier - 1
    difficulty, quest_id = _difficulty_and_quest(content, spec)
    setup.quest, setup.difficulty = content.rows["quests"][quest_id], content.rows["difficulties"][difficulty]
    return setup
