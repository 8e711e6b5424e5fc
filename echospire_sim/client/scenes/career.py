"""A hero's level, what the levels give, and their orders."""

from typing import Any

from echospire_sim.api.models.heroes import HeroSheet, Orders
from echospire_sim.api.models.meta import Purse
from echospire_sim.client.lookup import ContentLookup
from echospire_sim.client.text import BLANK, FAINT, GOLD, GOOD, STRONG, Part, Text, columns, joined, paragraphs, text
from echospire_sim.game.career import level_unlocks


def level_words(holder: HeroSheet | Purse) -> str:
    goal = f" of {holder.next_level_xp}" if holder.next_level_xp else ""
    return f"level {holder.level}, {holder.xp} XP{goal}"


def ladder(lookup: ContentLookup, hero: HeroSheet) -> Text:
    """Every level, with what it gives this hero and the quests that it opens."""
    content, rows = lookup.content, list[list[Part]]()
    for level, xp in enumerate(lookup.pack.rules.level_totals, 1):
        gifts = [lookup.name(key, "unlocks") for key in level_unlocks(content, hero.faction_id, level, level - 1)]
        gifts += [
            f"{'orders' if quest.is_template else 'quest'}: {quest.name}"
            for key, quest in lookup.pack.quests.items()
            if quest.xp_level == level and quest.orders_weight != 0 and hero.faction_id in content.factions_for(key)
        ]
        style = f"bold {GOOD}" if level == hero.level else FAINT * (level > hero.level)
        rows.append([(f"Level {level}", style), (f"{xp} XP", style), (", ".join(gifts), style)])
    return paragraphs((f"{hero.name}: {level_words(hero)}", STRONG), joined(columns(rows)))


def orders_heading(orders: Orders) -> Text:
    again = "You gave these orders up, and they still stand. Their seed is known, so they rank only against it."
    title = f"Orders no. {orders.number} from {orders.issued_by}, at tier {orders.tier}"
    return joined([(title, f"bold {GOLD}"), (again * (orders.attempts > 0), GOLD)])


def level_news(lookup: ContentLookup, summary: dict[str, Any]) -> Text:
    """For the end screen. Only a server's summary of a hero's run has levels."""
    before, level = summary.get("level_before", 1), summary.get("level", 1)
    if level <= before:
        return BLANK
    gifts = [lookup.name(key, "unlocks") for key in level_unlocks(lookup.content, summary["faction"], level, before)]
    return joined([(f"Level {level} reached", f"bold {GOOD}"), text(", ".join(gifts))], ": ")
