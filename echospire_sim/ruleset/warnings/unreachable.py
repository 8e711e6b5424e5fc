"""Finds the entries that no run can meet.

An entry that is kept out on purpose, by a weight of 0 or the rarity `special`, is left alone. So is an enemy, a
Construct or a status that nothing refers to, since a scenario can bring it in.
"""

from collections.abc import Iterator

from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.schema.common import MapWeighted
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.ruleset.schema.entries import Pack
from echospire_sim.ruleset.schema.quests import Leg
from echospire_sim.ruleset.warnings.facts import PackFacts


def unreachable(facts: PackFacts) -> Iterator[tuple[KeyPath, str]]:
    pack = facts.pack
    legs = [(leg, leg.level or number) for quest in pack.quests.values() for number, leg in enumerate(quest.realms, 1)]
    listed = {key for realm in pack.realms.values() for key in realm.environments}
    for kind, used, advice in (
        ("environments", listed, "no realm has it. Add it to a realm's 'environments'"),
        ("maps", {leg.map for leg, _ in legs}, "no quest crosses it. Name it as the 'map' of a quest's leg"),
    ):
        for key in getattr(pack, kind).keys() - used:
            yield ((kind, key), f"{advice}, or remove it.")
    yield from _never_dealt(facts, legs)
    yield from _for_no_hero(pack)
    yield from _last_drops(pack)


def _never_dealt(facts: PackFacts, legs: list[tuple[Leg, int]]) -> Iterator[tuple[KeyPath, str]]:
    pack = facts.pack
    layers = [layer for leg, _ in legs for layer in pack.maps[leg.map].layers]
    named = {
        "encounters": {layer.encounter for layer in layers}
        | {boss for leg, _ in legs for boss in leg.bosses or ()}
        | facts.fought,
        "events": {layer.event for layer in layers},
        "minigames": {layer.minigame for layer in layers},
    }
    places = [(_nodes(pack, leg), level, _realms(pack, leg)) for leg, level in legs]
    for kind, exempt in named.items():
        for key, entry in getattr(pack, kind).items():
            node = "anchor" if kind == "minigames" else getattr(entry, "tier", "")
            node = node or ("transit" if entry.transit else "anomaly")
            fitting = [(level, realms) for nodes, level, realms in places if node in nodes]
            if entry.weight and key not in exempt and not any(_appears(entry, *place) for place in fitting):
                advice = "Widen its 'levels' or 'realms'" if fitting else "Add that to a map"
                where = " at its levels and in its realms" * bool(fitting)
                yield ((kind, key), f"no quest draws for '{node}'{where}. {advice}, or set its 'weight' to 0.")


def _nodes(pack: Pack, leg: Leg) -> set[str]:
    """What a leg draws at random for."""
    realm_map = pack.maps[leg.map]
    nodes = {word for layer in realm_map.layers for word, weight in layer.nodes.items() if weight}
    nodes |= {"anchor"} if realm_map.anchor_layers else set()
    nodes |= {"transit"} if realm_map.transit else set()
    return nodes - {"boss"} if leg.bosses else nodes


def _realms(pack: Pack, leg: Leg) -> set[str]:
    return {key for key, realm in pack.realms.items() if realm.weight} if leg.realms is None else set(leg.realms)


def _appears(entry: MapWeighted, level: int, realms: set[str]) -> bool:
    return level in (entry.levels or [level]) and (not entry.realms or bool(realms & set(entry.realms)))


def _for_no_hero(pack: Pack) -> Iterator[tuple[KeyPath, str]]:
    longest = max(len(quest.realms) for quest in pack.quests.values())
    for kind in ("cards", "relics", "consumables"):
        for key, entry in getattr(pack, kind).items():
            if entry.rarity not in DRAFTED:
                continue
            if entry.faction and entry.class_id in pack.factions[entry.faction].bans:
                faction_name, hero = pack.factions[entry.faction].name, pack.classes[entry.class_id].name
                message = f"{faction_name} bans {hero}, so no hero is offered this. Change or remove one."
                yield ((kind, key, "faction"), message)
            if (getattr(entry, "from_realm", None) or 1) > longest:
                message = f"no quest has more than {longest} realms, so this is never offered. Lower it."
                yield ((kind, key, "from_realm"), message)
    for key, faction in pack.factions.items():
        for hero in faction.signatures.keys() & faction.bans:
            message = f"the faction bans {pack.classes[hero].name}. Remove this, or the ban."
            yield (("factions", key, "signatures", hero), message)
        if faction.bans and set(pack.classes) <= set(faction.bans):
            yield (("factions", key, "bans"), "leaves no class that can join the faction. Remove one.")
    for key in pack.classes:
        if all(key in faction.bans for faction in pack.factions.values()):
            yield (("classes", key), "no faction takes it, so no run can start with it. Remove it from 'bans'.")


def _last_drops(pack: Pack) -> Iterator[tuple[KeyPath, str]]:
    ending = {quest.realms[-1].map for quest in pack.quests.values()}
    for key in ending - {leg.map for quest in pack.quests.values() for leg in quest.realms[:-1]}:
        layers = pack.maps[key].layers
        if layers[-1].relic:
            path = ("maps", key, "layers", len(layers) - 1, "relic")
            yield (path, "a quest's last fight drops nothing. Put it on an earlier layer.")
