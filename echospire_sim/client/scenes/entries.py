"""What a player reads before choosing a quest, a class, a faction, a difficulty or an unlock."""

from collections.abc import Callable, Iterable

from echospire_sim.client.almanac import Almanac
from echospire_sim.client.scenes.sheets import abilities
from echospire_sim.client.text import BLANK, FAINT, GOLD, STRONG, Part, Text, joined, paragraphs, text
from echospire_sim.formatting import counted
from echospire_sim.ruleset.schema.entries import Pack

Parts = Iterable[Part | None]


def entry_page(almanac: Almanac, kind: str, key: str | None) -> Text:
    entry = getattr(almanac.pack, kind).get(key)
    if not (key and entry):
        return BLANK
    return paragraphs(joined([(entry.name, STRONG), (entry.flavor or "", FAINT)]), *_PAGES[kind](almanac, key))


def quests_in_order(pack: Pack) -> list[str]:
    """Quick play, then each faction's quests from its first, then those for anyone."""

    def place(key: str) -> tuple[bool, bool, str, int, int]:
        quest, earlier = pack.quests[key], [key]
        while (before := pack.quests[earlier[-1]].after) and before[0] not in earlier:
            earlier.append(before[0])
        return not quest.is_quick_play, not quest.faction, quest.faction or "", len(earlier), quest.xp_level or 1

    return sorted(pack.quests, key=place)


def _quest(almanac: Almanac, key: str) -> Parts:
    quest = almanac.pack.quests[key]
    kind = "Quick play" if quest.is_quick_play else "Orders" if quest.is_template else quest.mode.title()
    facts = [kind, quest.campaign, almanac.name(quest.faction, "factions"), counted(len(quest.realms), "realm")]
    level = f"from level {quest.xp_level}" if quest.xp_level else None
    goals = [(f"Objective: {objective.name}", GOLD) for objective in quest.objectives]
    bosses = " or ".join(almanac.name(boss, "encounters") for boss in quest.realms[-1].bosses or ())
    last = text(("Ends with: ", FAINT), bosses) if bosses and quest.is_template else None
    return [(joined([*facts, level], " · "), FAINT), quest.story, joined([*goals, last])]


def _class(almanac: Almanac, key: str) -> Parts:
    hero = almanac.pack.classes[key]
    figures = f"{hero.hp} HP, {hero.energy} Energy, {hero.hand_size} cards a turn."
    deck = text(("Deck: ", FAINT), almanac.deck_list(hero.deck))
    return [joined([figures, deck]), *(detail for _, _, detail in abilities(almanac, key, None))]


def _faction(almanac: Almanac, key: str) -> Parts:
    faction = almanac.pack.factions[key]
    bans = ", ".join(almanac.name(hero, "classes") for hero in faction.bans)
    facts = {"Adds to the deck: ": almanac.deck_list(faction.deck), "Bans: ": bans}
    lines = joined(text((label, FAINT), words) for label, words in facts.items() if words)
    return [lines, *(detail for _, _, detail in abilities(almanac, None, key))]


def _difficulty(almanac: Almanac, key: str) -> Parts:
    lines = (
        "Enemy HP: {hp_percent}%\nEnemy attacks: {damage_percent}%\nGold: {gold_percent}%\n"
        "Rare offers: {rare_percent}%\nInterrupted jumps: {transit_percent}%\nEnvironments a realm: {environments}"
    )
    return [lines.format_map(almanac.pack.difficulties[key].model_dump())]


def _unlock(almanac: Almanac, key: str) -> Parts:
    unlock = almanac.pack.unlocks[key]
    # A deck is chosen for one run, and all that it brings comes with it.
    starts = "With it, a run starts with" if unlock.deck else "Heroes start with"
    level = "Each hero is given it at level" if unlock.comes_with_level else "Sold from level"
    gifts: Parts = [
        f"In place of the faction's starter cards: {almanac.deck_list(unlock.deck)}." * bool(unlock.deck),
        f"{starts} {unlock.max_hp} more HP." * bool(unlock.max_hp),
        f"{starts} {unlock.gold} more gold." * bool(unlock.gold),
        unlock.relic and text(f"{starts} ", almanac.entry_detail("relics", unlock.relic)),
        (f"{level} {unlock.xp_level}." * bool(unlock.xp_level), GOLD),
    ]
    return [(joined([unlock.type.title(), almanac.name(unlock.faction, "factions")], " · "), FAINT), joined(gifts)]


_PAGES: dict[str, Callable[[Almanac, str], Parts]] = {
    "quests": _quest,
    "classes": _class,
    "factions": _faction,
    "difficulties": _difficulty,
    "unlocks": _unlock,
}
