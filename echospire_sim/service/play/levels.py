"""The level that some XP makes, for the server and for a client. The table is the content's."""

from bisect import bisect_right

from echospire_sim.ruleset.content import Content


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
