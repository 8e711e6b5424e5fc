"""What a player reads before choosing a quest, a class, a faction, a difficulty or an unlock."""

from collections.abc import Callable, Iterable

from echospire_sim.client.lookup import ContentLookup
from echospire_sim.client.scenes.info_pages import abilities
from echospire_sim.client.text import BLANK, FAINT, GOLD, STRONG, Part, Text, joined, paragraphs, text
from echospire_sim.formatting import counted
from echospire_sim.ruleset.schema.entries import Pack

Parts = Iterable[Part | None]


def entry_page(lookup: ContentLookup, kind: str, key: str | None) -> Text:
    entry = getattr(lookup.pack, kind).get(key)
    if not (key and entry):
        return BLANK
    return paragraphs(joined([(entry.name, STRONG), (entry.flavor or "", FAINT)]), *_PAGES[kind](lookup, key))


def quests_in_order(pack: Pack) -> list[str]:
    """Quick play, then each faction's quests from its first, then those for anyone."""

    def place(key: str) -> tuple[bool, bool, str, int, int]:
        quest, earlier = pack.quests[key], [key]
        while (before := pack.quests[earlier[-1]].after) and before[0] not in earlier:
            earlier.append(before[0])
        return not quest.is_quick_play, not quest.faction, quest.faction or "", len(earlier), quest.xp_level or 1

    return sorted(pack.quests, key=place)


def _quest(lookup: ContentLookup, key: str) -> Parts:
    quest = lookup.pack.quests[key]
    kind = "Quick play" if quest.is_quick_play else "Orders" if quest.is_template else quest.mode.title()
    facts = [kind, quest.campaign, lookup.name(quest.faction, "factions"), counted(len(quest.realms), "realm")]
    level = f"from level {quest.xp_level}" if quest.xp_level else None
    goals = [(f"Objective: {objective.name}", GOLD) for objective in quest.objectives]
    bosses = " or ".join(lookup.name(boss, "encounters") for boss in quest.realms[-1].bosses or ())
    last = text(("Ends with: ", FAINT), bosses) if bosses and quest.is_template else None
    return [(joined([*facts, level], " · "), FAINT), quest.story, joined([*goals, last])]


def _class(lookup: ContentLookup, key: str) -> Parts:
    hero = lookup.pack.classes[key]
    figures = f"{hero.hp} HP, {hero.energy} Energy, {hero.hand_size} cards a turn."
    deck = text(("Deck: ", FAINT), lookup.deck_list(hero.deck))
    return [joined([figures, deck]), *(detail for _, _, detail in abilities(lookup, key, None))]


def _faction(lookup: ContentLookup, key: str) -> Parts:
    faction = lookup.pack.factions[key]
    bans = ", ".join(lookup.name(hero, "classes") for hero in faction.bans)
    facts = {"Adds to the deck: ": lookup.deck_list(faction.deck), "Bans: ": bans}
    lines = joined(text((label, FAINT), words) for label, words in facts.items() if words)
    return [lines, *(detail for _, _, detail in abilities(lookup, None, key))]


def _difficulty(lookup: ContentLookup, key: str) -> Parts:
    lines = (
        "Enemy HP: {hp_percent}%\nEnemy attacks: {damage_percent}%\nGold: {gold_percent}%\n"
        "Rare offers: {rare_percent}%\nInterrupted jumps: {transit_percent}%\nEnvironments a realm: {environments}"
    )
    return [lines.format_map(lookup.pack.difficulties[key].model_dump())]


def _unlock(lookup: ContentLookup, key: str) -> Parts:
    unlock = lookup.pack.unlocks[key]
    # A deck is chosen for one run, and all that it brings comes with it.
    starts = "With it, a run starts with" if unlock.deck else "Heroes start with"
    level = "Each hero is given it at level" if unlock.comes_with_level else "Sold from level"
    gifts: Parts = [
        f"In place of the faction's starter cards: {lookup.deck_list(unlock.deck)}." * bool(unlock.deck),
        f"{starts} {unlock.max_hp} more HP." * bool(unlock.max_hp),
        f"{starts} {unlock.gold} more gold." * bool(unlock.gold),
        unlock.relic and text(f"{starts} ", lookup.entry_detail("relics", unlock.relic)),
        (f"{level} {unlock.xp_level}." * bool(unlock.xp_level), GOLD),
    ]
    return [(joined([unlock.type.title(), lookup.name(unlock.faction, "factions")], " · "), FAINT), joined(gifts)]


_PAGES: dict[str, Callable[[ContentLookup, str], Parts]] = {
    "quests": _quest,
    "classes": _class,
    "factions": _faction,
    "difficulties": _difficulty,
    "unlocks": _unlock,
}
