"""For an edit that no run met: the nearest selection that can reach it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from echospire_sim.analysis.edits.references import Prerequisite
from echospire_sim.ruleset.content import Content
from echospire_sim.telemetry.manifest import Cell

# Keywords of `compare`, and of a service's job, each of which replaces the one that was given.
Keywords = dict[str, list[str] | list[int]]
_CELL_FIELDS = {"classes": "class_id", "factions": "faction_id", "quest": "quest_id", "difficulties": "difficulty"}
_CELL_FIELDS |= {"tiers": "spire_tier"}


def nearest_selection(
    needs: Iterable[Prerequisite], cells: Sequence[Cell], packs: Sequence[Content]
) -> Keywords | None:
    """The fewest changes that give `cells` one of the needs, and that all of `packs` can play. None if none does."""
    played = {keyword: {getattr(cell, field) for cell in cells} for keyword, field in _CELL_FIELDS.items()}
    played["unlocks"] = {unlock for cell in cells for unlock in cell.unlocks.split(",")}
    shared = set.intersection(*(set(_legal(content)) for content in packs))
    found = [
        _changes(need._replace(class_id=hero, faction=faction, quest=quest), played, packs[0])
        for need in set(needs)
        if all(_has_ids(content, need) for content in packs)
        for hero, faction, quest in shared
        if need.class_id in ("", hero) and need.faction in ("", faction) and need.quest in ("", quest)
    ]
    # Another pair changes a comparison less than another quest does.
    return min(found, key=lambda changes: (len(changes), "quest" in changes, str(changes)), default=None)


def _legal(content: Content) -> Iterator[tuple[str, str, str]]:
    return ((hero, faction, quest) for quest in content.pack.quests for hero, faction in content.pairs(quest))


def _has_ids(content: Content, need: Prerequisite) -> bool:
    pack = content.pack
    has_tier = need.tier == 1 or (need.quest in pack.quests and pack.quests[need.quest].has_tiers)
    return has_tier and need.difficulty in ("", *pack.difficulties) and need.unlock in ("", *pack.unlocks)


def _changes(need: Prerequisite, played: dict[str, set[Any]], content: Content) -> Keywords:
    wanted = {"quest": need.quest, "classes": need.class_id, "factions": need.faction}
    wanted |= {"difficulties": need.difficulty, "unlocks": need.unlock}
    changes: Keywords = {name: [key] for name, key in wanted.items() if key and key not in played[name]}
    highest = max(played["tiers"])
    if need.tier > highest or (highest > 1 and not content.pack.quests[need.quest].has_tiers):
        changes["tiers"] = [need.tier]
    return changes
