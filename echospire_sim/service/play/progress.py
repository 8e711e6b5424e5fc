"""Who may go on which quest, with what, and what they keep from it. The amounts are the content's."""

from typing import Any

from echospire_sim.api.errors import ForbiddenError
from echospire_sim.game.career import deck_unlocks, lasting_unlocks, level_at, level_unlocks, why_quest_locked
from echospire_sim.game.setup import RunSpec
from echospire_sim.ruleset.content import Content
from echospire_sim.service.play.orders import close_orders, store_orders
from echospire_sim.service.play.quest_access import highest_tier
from echospire_sim.service.storage.tables import StoredHero, User


def held_unlocks(content: Content, user: User, hero: StoredHero | None) -> list[str]:
    """The account's, and those of the hero's level."""
    return [*user.unlocks, *(level_unlocks(content, hero.faction_id, level_at(content, hero.xp)) if hero else ())]


def check_allowed(content: Content, user: User, hero: StoredHero | None, spec: RunSpec) -> None:
    quest_id = spec.quest_id or ""
    quest = content.pack.quests[quest_id]
    if quest.is_quick_play != (hero is None):
        raise ForbiddenError(f"{quest_id} " + ("is played without a hero." if hero else "needs a hero."))
    if hero:
        if (spec.class_id, spec.faction_id) != (hero.class_id, hero.faction_id):
            raise ForbiddenError(f"{hero.name} is of the class {hero.class_id} and the faction {hero.faction_id}.")
        if reason := why_quest_locked(content, quest_id, hero.xp, hero.won):
            raise ForbiddenError(reason)
        if not quest.is_template and spec.tier > (highest := highest_tier(content, hero, quest_id)):
            raise ForbiddenError(f"This hero may go up to tier {highest} of {quest_id}.")
    held = held_unlocks(content, user, hero)

    allowed = {*deck_unlocks(content, held), *lasting_unlocks(content, held, hero is not None)}
    if forbidden := set(spec.unlocks) - allowed:
        raise ForbiddenError(f"This run may not have: {', '.join(sorted(forbidden))}.")


def pay(content: Content, user: User, hero: StoredHero | None, summary: dict[str, Any], is_new: bool) -> dict[str, int]:
    """Quick play pays XP and currency, and opens nothing. For a hero, gives their level before and after."""
    user.xp += summary["xp"]
    user.currency += summary["currency"]
    if not hero:
        return {}
    before = level_at(content, hero.xp)
    hero.xp += summary["xp"]
    for holder in (user, hero):
        holder.unlocks = sorted({*holder.unlocks, *summary["unlocked"]})
    if summary["outcome"] == "win" and is_new:
        hero.won = hero.won | {summary["quest"]: max(summary["tier"], hero.won.get(summary["quest"], 0))}
    # An abandoned run has no outcome. Its orders stand, or giving up would be a way to draw others.
    if summary["outcome"] and content.pack.quests[summary["quest"]].is_template:
        close_orders(content, hero, summary["outcome"] == "win")
    store_orders(content, hero)
    return {"level_before": before, "level": level_at(content, hero.xp)}
