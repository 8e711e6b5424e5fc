"""The small pack that every case is added to.

A run is an event, a fight with a VIP, a shop, a sanctuary, a mini-game and a fight with no VIP. Hits pass Block on
every turn but the third, so that both the HP lost and the Block kept can tell.
"""

from echospire_sim.ruleset.loading.format_1 import built_in
from echospire_sim.ruleset.loading.sources import SECTIONS
from kits.fights import card, do, frozen_pack, on, relic

MARKS = {"mark": "combat", "brief_mark": "round", "long_mark": "run"}
_BLOW = do("damage", 40, if_="turn != 3")
MOVE = [_BLOW, do("gold", 1)]


def on_everyone(verb, amount=None, **fields):
    return [do(verb, amount, to=to, **fields) for to in ("self", "allies", "all_enemies")]


def tool(*effects, **fields):
    return card(*effects, upgrade={"cost": 1}, **fields)


def encounter(subject, vip=False):
    fields = {"vip": {"name": "Vip", "hp": 9000}} if vip else {}
    enemies = [subject, "brute", "spare"]
    return {"name": "Fight", "tier": "skirmish", "weight": 0, "enemies": enemies, "turns": 4, **fields}


def _unit(side, role, **fields):
    return {"name": "Unit", "hp": 9000, "tags": [side, role, f"{side}_{role}"], **fields}


def _rules():
    loot = {"min_gold": 0, "max_gold": 0, "odds": {"common": 1, "uncommon": 0, "rare": 0}}
    rules = frozen_pack().snapshot()["rules"]
    rules |= {"loot": dict.fromkeys(rules["loot"], loot), "locked": []}
    rules |= dict.fromkeys(["reward_cards", "shop_cards", "shop_relics", "shop_consumables", "transit_percent"], 0)
    return rules | {"hand_limit": 16, "max_enemies": 8, "construct_slots": 6, "max_echo_lock": 1, "consumable_slots": 8}


_DRILL = [do("damage", 40, to="all_enemies"), do("damage", 40), *on_everyone("block", 9)]
_FIRING = [do("damage", 3, to="all_enemies"), do("gold", 1)]
_BLOWS = [_BLOW | {"to": to} for to in ("all_enemies", "hero", "vip", "all_enemies")] + [do("gold", 1)]
_NODES = [{"event": "quiet"}, {"encounter": "first"}, {"nodes": {"shop": 1}}, {"nodes": {"sanctuary": 1}}]
_NODES += [{"minigame": "riddle"}, {"encounter": "second"}]
_STIR = {"name": "Stir", "cooldown": 1, "effects": [do("gold", 1)]}
_DEALT = {"build": "turn == 1", "build_spare": "turn % 2", "burn_spare": "turn == 2"}

WORLD = {section: {} for section in SECTIONS} | {
    "rules": _rules(),
    "keywords": built_in()["keywords"],
    "cards": {
        "filler": card(do("damage", 5), cost=3, upgrade={"cost": 2}),
        "gift": card(cost=4, rarity="common"),
        "anomaly": card(cost=5, anomaly={}, upgrade={"cost": 4}),
        "drill": tool(*_DRILL, type="attack"),
        "burning_drill": tool(*_DRILL, type="attack", keywords=["exhaust"]),
        "tune": tool(do("heal", 1, to="construct")),
        "rest": tool(),
        "build": tool(do("deploy", construct="turret")),
        "build_subject": tool(do("deploy", construct="subject")),
        "build_spare": tool(do("deploy", construct="spare")),
        "burn_spare": tool(do("deploy", construct="spare"), keywords=["exhaust"]),
        # Never played. It does all that some board may do, so that every board's pack has the same warnings.
        "all_else": tool(
            *on_everyone("remove_status", status="density"),
            *(effect for name in MARKS for effect in on_everyone("status", status=name)),
            do("mutate"),
            do("move", from_="hand", into="archive"),
        ),
    },
    "relics": {
        "prize": relic() | {"rarity": "common", "effects": [do("gold", 100)]},
        "dealer": relic(
            on("combat_start", *on_everyone("lose_hp", 100)),
            on("turn_start", *(do("create", 2, card="filler", into=to) for to in ("discard", "exhaust", "archive"))),
            on(
                "hand_drawn",
                *(do("create", card=name, if_=condition) for name, condition in _DEALT.items()),
                *(do("create", card=name) for name in ("drill", "burning_drill", "tune", "rest")),
            ),
        ),
        "builder": relic(on("hand_drawn", do("create", card="build_subject"), if_="turn == 1")),
    },
    "consumables": {"potion": {"name": "Potion", "rarity": "common", "effects": [do("heal", 1)]}},
    "statuses": built_in()["statuses"]
    | {
        name: {"name": "Mark", "lasts": lasts, "modifiers": {"damage_taken_percent": "10 * stacks"}}
        for name, lasts in MARKS.items()
    },
    "constructs": {
        "subject": _unit("machine", "subject", effects=_FIRING),
        "turret": _unit("machine", "causer", effects=_FIRING),
        "spare": _unit("machine", "spare", effects=[do("gold", 1)]),
    },
    "enemies": {
        "subject": _unit("beast", "subject", moves=[{"effects": MOVE}]),
        "brute": _unit("beast", "causer", moves=[{"effects": [do("damage", 0, to="all_enemies"), *_BLOWS]}]),
        "spare": _unit("beast", "spare", moves=[{"effects": MOVE}]),
    },
    "encounters": {"first": encounter("subject", vip=True), "second": encounter("subject")},
    "services": {"nap": {"name": "Nap", "points": 1, "effects": [do("gold", 1)]}},
    "events": {"quiet": {"name": "Quiet"}},
    "minigames": {
        "riddle": {"name": "R", "type": "R", "riddle": "sequence", "slots": ["a", "b"], "turns": 1, "weight": 0}
    },
    "classes": {
        "walker": {"name": "W", "hp": 9000, "energy": 3, "hand_size": 3, "deck": {"filler": 24}, "innate": _STIR}
    },
    "factions": {"nobody": {"name": "Nobody"}},
    "maps": {"line": {"name": "Line", "layers": _NODES}},
    "quests": {"rift_run": {"name": "Walk", "realms": [{"map": "line"}]}},
    "difficulties": {"standard": {"name": "Standard"}},
}
