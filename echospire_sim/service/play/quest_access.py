"""Which quests are open to a hero, and how far up."""

from echospire_sim.game.setup import MAX_TIER, refusal
from echospire_sim.ruleset.content import Content
from echospire_sim.service.storage.tables import StoredHero


def quests_for(content: Content, hero: StoredHero) -> list[str]:
    if hero.class_id not in content.pack.classes or hero.faction_id not in content.pack.factions:
        return []
    return [
        key
        for key, quest in content.pack.quests.items()
        if not quest.is_quick_play and not refusal(content, hero.class_id, hero.faction_id, key)
    ]


def highest_tier(content: Content, hero: StoredHero, quest_id: str) -> int:
    """Of a quest that is open, and is not issued as orders."""
    return min(int(hero.won.get(quest_id, 0)) + 1, MAX_TIER) if content.pack.quests[quest_id].has_tiers else 1
