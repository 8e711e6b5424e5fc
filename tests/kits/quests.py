"""A line of nodes with a quest, realms, environments and unlocks of the test's own."""

from kits.fights import do, on
from kits.runs import course

ENVIRONMENTS = {
    "thin_air": {"name": "Thin Air", "modifiers": {"energy": 1}},
    "hail": {"name": "Hail", "triggers": [on("combat_start", do("block", 7))]},
    "glare": {"name": "Glare", "modifiers": {"draw": -1}},
}
REALMS = {
    "peak": {"name": "Peak", "environments": list(ENVIRONMENTS)},
    "plain": {"name": "Plain"},
    "pit": {"name": "Pit", "environments": ["hail"]},
}
UNLOCKS = {
    "veterans": {"name": "Veterans", "type": "starter", "faction": "valerii", "deck": {"iron_discipline": 2}},
    "zealots": {"name": "Zealots", "type": "starter", "faction": "valerii", "deck": {"iron_will": 1}},
    "vigour": {"name": "Vigour", "type": "upgrade", "max_hp": 6, "gold": 11},
    "heirloom": {"name": "Heirloom", "type": "upgrade", "max_hp": 1, "relic": "ferrum_shard"},
}
TIERED = {"hp_percent_per_tier": 10, "damage_percent_per_tier": 20, "reward_percent_per_tier": 25}


def legs(*realms, **fields):
    """One leg for each list of realms, or for each None."""
    return [{"map": "line", **fields} | ({} if named is None else {"realms": named}) for named in realms]


def quest(*nodes, content=None, event=None, **fields):
    """A `course` whose default quest has these fields. By default it crosses one nameless realm."""
    world = {"environments": ENVIRONMENTS, "realms": REALMS, "unlocks": UNLOCKS}
    world["quests"] = {"rift_run": {"realms": legs([])} | fields}
    return course(*nodes, event=event, content=world).changed([content or {}])


def objective(name, goal, *missed, **pay):
    return {"id": name, "name": name.title(), "goal": goal, "missed": list(missed), **pay}
