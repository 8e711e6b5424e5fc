"""What a hero's career gives between runs, found by asking the rules that the server asks."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate

from echospire_sim.core.limits import MAX_NUMBER
from echospire_sim.game import career
from echospire_sim.ruleset.content import Content
from echospire_sim.studies.golden.prober import Prober
from echospire_sim.studies.golden.sample import Section, labelled

ORDERS = 1000


def _least(is_enough: Callable[[int], bool]) -> int:
    return bisect_left(range(MAX_NUMBER + 1), True, key=is_enough)


def probe_career(prober: Prober) -> Iterator[Section]:
    content = prober.original
    levels = range(2, career.level_at(content, MAX_NUMBER) + 1)
    reached = [
        bisect_left(range(MAX_NUMBER + 1), level, key=lambda xp: career.level_at(content, xp)) for level in levels
    ]
    yield Section(
        "levels", labelled("reaches", [f"{level} at {xp} XP" for level, xp in zip(levels, reached, strict=True)])
    )
    if any(quest.is_template for quest in content.pack.quests.values()):
        results = [True] * 5 + [False] * 2
        tiers = accumulate(results, lambda tier, won: career.next_orders_tier(content, tier, won), initial=1)
        yield Section("orders, won five times and then lost twice", [f"tiers: {' '.join(map(str, tiers))}"])


def unlock_in_career(content: Content, key: str) -> Iterator[Section]:
    unlock = content.pack.unlocks[key]
    if unlock.comes_with_level:
        xp = _least(lambda xp: key in career.level_unlocks(content, unlock.faction or "", career.level_at(content, xp)))
        yield Section("in a career", [f"given at {xp} XP"])
    elif unlock.price is not None:
        xp = _least(lambda xp: not career.why_cannot_buy(content, key, xp, MAX_NUMBER))
        currency = _least(lambda currency: not career.why_cannot_buy(content, key, xp, currency))
        yield Section("in a career", [f"first bought at {xp} XP, with {currency} currency"])


def quest_in_career(content: Content, key: str) -> Iterator[Section]:
    quests = content.pack.quests
    if quests[key].is_quick_play:
        return
    xp = _least(lambda xp: not career.why_quest_locked(content, key, xp, quests))
    openers = [other for other in quests if not career.why_quest_locked(content, key, xp, [other])]
    lines = [f"opens at {xp} XP", *labelled("after any of", openers if quests[key].after else [])]
    if quests[key].orders_weight and (factions := content.factions_for(key)):
        weights = {
            other: quest.orders_weight
            for other, quest in quests.items()
            if quest.orders_weight and factions[0] in content.factions_for(other)
        }
        drawn = sum(career.draw_orders(weights, roll) == key for roll in range(ORDERS))
        lines.append(f"issued as {drawn} of {ORDERS} orders to {factions[0]}")
    yield Section("in a career", lines)
