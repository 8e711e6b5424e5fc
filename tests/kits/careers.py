"""A career of one-fight quests, laid over the frozen pack."""

from kits.interfaces.service import PAIR

DUEL = {"name": "Duel", "transit": False, "layers": [{"encounter": "pushover"}]}
TEMPLATES = ("patrol", "raid")


def quest(name, mode="campaign", **fields):
    realms = [{"map": "duel", "realms": []}]
    return {"name": name, "mode": mode, "realms": realms, "rewards": {"xp": 100, "currency": 50}} | fields


def template(name, **fields):
    return quest(name, "infinite", after=["drill"], orders_weight=1, hp_percent_per_tier=1) | fields


def career():
    """Each win is worth a level. The one enemy dies on the first turn, and on Hard it kills the hero first."""
    ends_it = [
        {"do": "lose_hp", "to": "hero", "amount": 9999, "if": "self.max_hp > 50"},
        {"do": "lose_hp", "amount": 9999},
    ]
    pushover = {"name": "Pushover", "hp": 1, "triggers": [{"when": "turn_start", "effects": ends_it}]}
    quests = {
        "drill": quest("Drill"),
        "veterans_only": quest("Veterans Only", xp_level=3),
        "patrol": template("Patrol"),
        "raid": template("Raid"),
        "crusade": template("Crusade", xp_level=10, orders_weight=1000),
        "foreign": template("Foreign", faction="aethari", orders_weight=1000),
    }
    unlocks = {
        "grit": {"name": "Grit", "type": "upgrade", "xp_level": 2, "max_hp": 7},
        "drill_kit": {"name": "Drill Kit", "type": "starter", "xp_level": 3, "deck": {"iron_will": 2}},
        "heresy": {"name": "Heresy", "type": "upgrade", "xp_level": 2, "faction": "aethari", "max_hp": 1},
        "medal": {"name": "Medal", "type": "upgrade", "xp_level": 3, "price": 10, "gold": 1},
    }
    return {
        "rules": {"xp_levels": [*range(0, 1000, 100)], "orders": {"tiers_per_win": 2, "tiers_per_loss": 1}},
        "difficulties": {"hard": {"hp_percent": 10_000}},
        "enemies": {"pushover": pushover},
        "encounters": {"pushover": {"name": "Pushover", "tier": "boss", "enemies": ["pushover"], "weight": 0}},
        "maps": {"duel": DUEL},
        "quests": quests,
        "unlocks": unlocks,
    }


def publish_career(admin):
    admin.post("admin/publications", {"revision": admin.edit(patch=career())["revision"]})


class Recruit:
    def __init__(self, player):
        self.player, self.id = player, player.post("heroes", PAIR | {"name": "Ada"})["id"]

    @property
    def sheet(self):
        return self.player.get(f"heroes/{self.id}")

    @property
    def board(self):
        return {posting["id"]: posting for posting in self.player.get(f"heroes/{self.id}/quests")}

    def start(self, quest, expect=None, **asked):
        return self.player.post("runs", {"hero_id": self.id, "quest": quest} | asked, expect=expect)

    def play(self, quest, **asked):
        return self.player.finish(self.start(quest, **asked))
