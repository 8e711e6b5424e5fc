"""The rules of a hero's career: levels, what they open, and orders. The numbers are the content's."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping
from itertools import accumulate

from echospire_sim.game.setup import MAX_TIER
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.quests import Quest, Unlock
from echospire_sim.ruleset.schema.rules import OrderSteps


def level_at(content: Content, xp: int) -> int:
    return bisect_right(content.pack.rules.level_totals, xp)


def next_level_xp(content: Content, xp: int) -> int | None:
    """The total at which the next level begins, or None at the highest."""
    return next((total for total in content.pack.rules.level_totals if total > xp), None)


def level_unlocks(content: Content, faction_id: str, level: int, above: int = 0) -> list[str]:
    """Those that a hero is given on the way from one level to another, earliest first."""
    given = [
        (unlock.xp_level, key)
        for key, unlock in content.pack.unlocks.items()
        if unlock.comes_with_level and above < (unlock.xp_level or 0) <= level and unlock.faction in (None, faction_id)
    ]
    return [key for _, key in sorted(given)]


def is_too_soon(level: int, xp_level: int | None) -> bool:
    """For a quest or an unlock, which may ask for no level."""
    return level < (xp_level or 1)


def quest_locks(quest: Quest, level: int, won: Collection[str]) -> tuple[bool, bool]:
    """Whether it waits for a win of an earlier quest, and whether it waits for a level."""
    return bool(quest.after) and set(won).isdisjoint(quest.after), is_too_soon(level, quest.xp_level)


def why_quest_locked(content: Content, quest_id: str, xp: int, won: Collection[str]) -> str | None:
    """Why a quest is not yet open to a hero who has won these, if it is not."""
    quest, level = content.pack.quests[quest_id], level_at(content, xp)
    needs_win, needs_level = quest_locks(quest, level, won)
    if needs_win:
        return f"{quest_id} opens once this hero has won one of: {', '.join(quest.after)}."
    return f"{quest_id} opens at level {quest.xp_level}, and this hero is at level {level}." if needs_level else None


def why_cannot_buy(content: Content, unlock_id: str, xp: int, currency: int) -> str | None:
    """Why an account cannot yet buy an unlock that is for sale, if it cannot."""
    unlock, level = content.pack.unlocks[unlock_id], level_at(content, xp)
    if is_too_soon(level, unlock.xp_level):
        return f"{unlock_id} is sold from level {unlock.xp_level}, and you are at level {level}."
    if (unlock.price or 0) > currency:
        return f"{unlock_id} costs {unlock.price}, and you have {currency}."
    return None


def draw_orders(weights: Mapping[str, int], roll: int) -> str:
    """The template that a random number picks."""
    ends = list(accumulate(weights.values()))
    return list(weights)[bisect_right(ends, roll % ends[-1])]


def next_orders_tier(content: Content, tier: int, is_won: bool) -> int:
    steps = content.pack.rules.orders or OrderSteps()
    return max(1, min(tier + (steps.tiers_per_win if is_won else -steps.tiers_per_loss), MAX_TIER))


def deck_unlocks(content: Content, owned: Iterable[str]) -> list[str]:
    return [key for key in owned if key in content.pack.unlocks and content.pack.unlocks[key].deck]


def is_lasting(unlock: Unlock) -> bool:
    return not unlock.deck and bool(unlock.max_hp or unlock.gold or unlock.relic)


def lasting_unlocks(content: Content, owned: Iterable[str], has_hero: bool) -> list[str]:
    """Those that every run of a hero has. Quick play has none, so that it is the same for all."""
    unlocks = content.pack.unlocks
    return [key for key in owned if key in unlocks and is_lasting(unlocks[key])] if has_hero else []
