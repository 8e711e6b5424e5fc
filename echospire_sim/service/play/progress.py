"""Who may go on which quest, with what, and what they keep from it. The amounts are the content's."""

from collections.abc import Iterable
from typing import Any

from echospire_sim.game.setup import MAX_TIER, RunSpec, refusal
from echospire_sim.ruleset.content import Content
from echospire_sim.service.play.unlocks import lasting_unlocks
from echospire_sim.service.refusals import ForbiddenError
from echospire_sim.service.storage.tables import Hero, User


def highest_tier(content: Content, hero: Hero, quest_id: str) -> int:
    """That is open to the hero, or 0 if the quest is not."""
    quest = content.pack.quests[quest_id]
    if quest.after and hero.won.keys().isdisjoint(quest.after):
        return 0
    return min(int(hero.won.get(quest_id, 0)) + 1, MAX_TIER) if quest.has_tiers else 1


def quests_for(content: Content, hero: Hero) -> list[str]:
    if hero.class_id not in content.pack.classes or hero.faction_id not in content.pack.factions:
        return []
    return [
        key
        for key, quest in content.pack.quests.items()
        if not quest.is_quick_play and not refusal(content, hero.class_id, hero.faction_id, key)
    ]


def of_type(content: Content, held: Iterable[str], kind: str) -> list[str]:
    return [key for key in held if key in content.pack.unlocks and content.pack.unlocks[key].type == kind]


def check_allowed(content: Content, user: User, hero: Hero | None, spec: RunSpec) -> None:
    quest_id = spec.quest_id or ""
    quest = content.pack.quests[quest_id]
    if quest.is_quick_play != (hero is None):
        raise ForbiddenError(f"{quest_id} " + ("is played without a hero." if hero else "needs a hero."))
    if hero:
        if (spec.class_id, spec.faction_id) != (hero.class_id, hero.faction_id):
            raise ForbiddenError(f"{hero.name} is of the class {hero.class_id} and the faction {hero.faction_id}.")
        if not (highest := highest_tier(content, hero, quest_id)):
            raise ForbiddenError(f"{quest_id} opens once this hero has won one of: {', '.join(quest.after)}.")
        if spec.tier > highest:
            raise ForbiddenError(f"This hero may go up to tier {highest} of {quest_id}.")
    decks = [key for key in user.unlocks if key in content.pack.unlocks and content.pack.unlocks[key].deck]
    if strangers := set(spec.unlocks) - {*decks, *lasting_unlocks(content, user.unlocks, hero is not None)}:
        raise ForbiddenError(f"This run may not have: {', '.join(sorted(strangers))}.")


def pay(user: User, hero: Hero | None, summary: dict[str, Any]) -> None:
    """Quick play pays XP and currency, and opens nothing."""
    user.xp += summary["xp"]
    user.currency += summary["currency"]
    if hero:
        hero.xp += summary["xp"]
        for holder in (user, hero):
            holder.unlocks = sorted({*holder.unlocks, *summary["unlocked"]})
        if summary["outcome"] == "win":
            hero.won = hero.won | {summary["quest"]: max(summary["tier"], hero.won.get(summary["quest"], 0))}
