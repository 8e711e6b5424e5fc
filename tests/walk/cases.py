"""The effects, the places that can hold one, and the entries that put an effect in a place."""

from itertools import product
from typing import NamedTuple

from echospire_sim.core.vocabulary import Selection, Trigger, Who
from echospire_sim.ruleset.loading.format_1 import built_in
from echospire_sim.ruleset.schema.modifiers import SHORT_FORMS
from echospire_sim.ruleset.schema.triggers import PRESETS
from kits.fights import do, on, relic
from walk.boards import BETWEEN_FIGHTS
from walk.world import MARKS, MOVE, WORLD, encounter, tool

WHENS = [*Trigger.words(), *PRESETS]
TARGETS = [None, *Who.words(), "construct"]
SOURCES = ["draw", "hand", "discard", "exhaust", "archive", "deck"]
DESTINATIONS = [*SOURCES, "draw_top", "draw_bottom"]


def _on_bodies():
    verbs = [do(verb, 7) for verb in ("lose_hp", "heal", "set_hp", "max_hp", "block")] + [do("damage", 70)]
    verbs += [
        do("max_hp", -7),
        do("lose_block"),
        do("destroy"),
        do("flee"),
        do("activate"),
        do("status", 2, status="breach"),
    ]
    verbs += [
        do(verb, status=name) for verb in ("status", "remove_status") for name in [*built_in()["statuses"], *MARKS]
    ]
    yield from (verb | ({"to": to} if to else {}) for verb in verbs for to in TARGETS)
    groups = ["all_enemies", "random_enemy", "allies", "random_ally", "constructs"]
    yield from (do("lose_hp", 7, to=to, tag=tag) for to in groups for tag in ("beast", "machine"))
    yield do("vent")


def _on_cards():
    verbs = [
        do(verb) for verb in ("discard", "exhaust", "recall", "modify", "mutate", "play", "replay", "upgrade", "remove")
    ]
    verbs += [do("modify", cost=1), do("modify", grant=["free"]), do("modify", grant=["fleeting"])]
    verbs += [do(verb, into=pile) for verb in ("move", "copy") for pile in DESTINATIONS]
    for verb, cards, pile in product(verbs, Selection.words(), [None, *SOURCES]):
        # Like `look`, `top` shows a card, which may or may not be news.
        if cards != "top" or verb not in (do("modify"), do("move", into="draw_top"), do("move", into="draw")):
            yield verb | {"cards": cards} | ({"from": pile} if pile else {})
    yield from (do("create", card="gift", into=pile) for pile in [None, *DESTINATIONS])
    yield from (do("create", rarity="common"), do("scan", 6), do("reorder", 6), do("draw"))
    yield from (do("discard", cards=cards, from_="draw", look=2) for cards in ("chosen", "random", "all"))


def _others():
    yield from (do("energy", 1), do("energy", -1), do("base_energy", 5), do("gold", 7), do("lose_gold", 7))
    yield from (do("deploy", construct="spare"), do("summon", enemy="spare"), do("fight", encounter="second"))
    yield from (do("relic", relic="prize"), do("relic", rarity="common"), do("reveal_map"))
    yield do("intend", move="rest")
    yield from (do("consumable", consumable="potion"), do("consumable", rarity="common"))
    yield do("choose", options=[{"id": "take", "name": "Take", "effects": [do("gold", 7)]}])
    names = ["event.amount", "event.from_card", "card.type", "turn", "this_turn.cards", "enemies"]
    yield from (do("gold", name) for name in names)


EFFECTS = [*_on_bodies(), *_on_cards(), *_others()]
MODIFIERS = [{word: -3 if word == "construct_slots" else 50 if "percent" in word else 2} for word in SHORT_FORMS]


class Place(NamedTuple):
    holder: str
    # A trigger, `modifiers`, or None for the holder's own effects.
    when: str | None = None

    @property
    def effects(self):
        return MODIFIERS if self.when == "modifiers" else EFFECTS

    def can_show(self, effect):
        """Between fights only the marks are tried, since the scripted run may have no use for another status."""
        is_between = self.when in BETWEEN_FIGHTS if self.when else self.holder in _OUTSIDE_LISTS
        return not is_between or effect.get("status") not in built_in()["statuses"]


# How long each kind of status lasts, and whom a card gives it to.
STATUSES = {
    "hero_status": ("combat", {}),
    "round_status": ("round", {}),
    "turn_status": ("turns", {}),
    "enemy_status": ("combat", {"to": "all_enemies", "tag": "beast_subject"}),
    "construct_status": ("combat", {"to": "constructs", "tag": "machine_subject"}),
    "vip_status": ("combat", {"to": "vip"}),
    # A relic gives the first of these on being picked up, and an enemy's move the second.
    "run_status": ("run", None),
    "curse": ("round", None),
}
CARDS = ["attack", "skill", "power", "scar", "unplayable"]
MOVES = {"move": "hero", "move_at_vip": "vip", "move_at_construct": "construct"}
HOLDERS = ["relic", "power", "enemy", "construct", *STATUSES]
LISTS = [*CARDS, *MOVES, "innate", "ultimate", "passive", "consumable", "construct", "purge_construct"]
_OUTSIDE_LISTS = ["pickup", "event", "option", "transit", "service", "success", "failure", "objective", "penalty"]
LISTS += _OUTSIDE_LISTS
PLACES = [Place(holder) for holder in LISTS]
PLACES += [Place(holder, when) for holder in HOLDERS for when in [*WHENS, "modifiers"]]


def case_entries(place, key, effect):
    """By kind and id. With no effect, they are the control that the cases are compared with."""
    holder, when = place
    effects = [effect] if effect else []
    if when == "modifiers":
        part = {"modifiers": effect or {}}
    else:
        part = {"triggers": [on(when, *effects, limit=9)]} if when else {"effects": effects}
    if holder in STATUSES:
        return {("statuses", key): {"name": "Test", "lasts": STATUSES[holder][0]} | part} | _giver(holder, key)
    if holder in CARDS:
        kind = {"keywords": ["unplayable"]} if holder == "unplayable" else {"type": holder}
        return _dealt(place, key, tool() | kind | part)
    if holder in ("construct", "purge_construct"):
        fires = {"fires": "purge"} if holder == "purge_construct" else {}
        part = part if when else {"effects": [*effects, do("gold", 1)]}
        own = {("constructs", key): WORLD["constructs"]["subject"] | part | fires}
        return own | _dealt(place, key, tool(do("deploy", construct=key)))
    if holder == "enemy" or holder in MOVES:
        return _enemy(key, part if when else {"moves": [{"effects": [*effects, *MOVE]}], "targeting": MOVES[holder]})
    kind, entry = ("relics", relic() | part) if holder in ("relic", "pickup") else _rarer(holder, effects)
    return {(kind, key): entry}


def _dealt(place, key, card):
    """The card, and a relic that puts it in the hand: in each turn if what it does may be over by the next."""
    always = place.holder in ("round_status", "turn_status") or (place.holder in CARDS and not place.when)
    dealer = relic(on("hand_drawn", do("create", card=key), if_=1 if always else "turn == 1"))
    return {("cards", key): card, ("relics", key): dealer}


def _enemy(key, fields):
    fights = {("encounters", key): encounter(key, vip=True), ("encounters", f"{key}_again"): encounter(key)}
    return {("enemies", key): WORLD["enemies"]["subject"] | fields} | fights


def _giver(holder, key):
    if holder == "run_status":
        return {("relics", key): relic() | {"effects": [do("status", status=key)]}}
    if holder == "curse":
        return _enemy(key, {"moves": [{"effects": [do("status", status=key, to="hero"), *MOVE]}]})
    return _dealt(Place(holder, "any"), key, tool(do("status", status=key, **STATUSES[holder][1])))


def _rarer(holder, effects):
    active = {"name": "Test", "effects": effects}
    ready = {"by": "cards_played", "per": "run", "needed": 0}
    goal = {"id": "goal", "name": "Goal", "goal": "hero.gold > 9000", "missed": effects}
    walker, riddle = WORLD["classes"]["walker"], WORLD["minigames"]["riddle"]
    return {
        "innate": ("classes", walker | {"innate": active | {"cooldown": 1}}),
        "ultimate": ("classes", walker | {"ultimate": active | {"charge": ready}}),
        "passive": ("factions", {"name": "Test", "passive": active}),
        "consumable": ("consumables", active | {"rarity": "special"}),
        "event": ("events", active | {"weight": 0}),
        "option": ("events", {"name": "Test", "weight": 0, "options": [active | {"id": "take"}]}),
        "transit": ("events", active | {"transit": True, "weight": 0}),
        "service": ("services", active | {"points": 3}),
        "success": ("minigames", riddle | {"success": effects}),
        "failure": ("minigames", riddle | {"failure": effects}),
        "objective": ("quests", WORLD["quests"]["rift_run"] | {"objectives": [goal]}),
        "penalty": ("encounters", WORLD["encounters"]["first"] | {"penalty": effects}),
    }[holder]
