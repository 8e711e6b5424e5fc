"""With one seed, pair and pack, policies differ in what they choose and never in what they are dealt."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, zip_longest

import pytest

from echospire_policies.registry import POLICIES
from echospire_sim.game.setup import RunSpec
from echospire_sim.studies.run import play_run
from kits.fights import do, frozen_pack
from kits.quests import ENVIRONMENTS, REALMS

SEEDS = range(6)
DEALT = {"node": "node", "fight": "encounter", "story": "event", "minigame": "minigame"}


@cache
def content():
    """Every run goes the whole way, and every fight has an enemy whose intents are nothing but rolls."""
    pack = frozen_pack().pack
    moves = [{"name": name, "weight": 1, "effects": [do("lose_hp", "roll(1, 6)", to="hero")]} for name in "ABC"]
    patch = {
        "rules": {"transit_percent": 40},
        "classes": {"anchor": {"hp": 9999, "ultimate": None, "locked": []}},
        "quests": {"rift_run": {"realms": [{"map": "rift", "hp_percent": 40}] * 2}},
        "enemies": {"gambler": {"name": "Gambler", "hp": 40, "moves": moves}},
        "encounters": {key: {"enemies": ["gambler", *met.enemies], "turns": 6} for key, met in pack.encounters.items()},
        "environments": ENVIRONMENTS,
        "realms": REALMS,
        "difficulties": {"standard": {"environments": 1}},
    }
    return frozen_pack().changed([patch])


class Journey:
    """What one run met. A place is a node, as (depth, lane), or a jump, as (depth, lane, the lane left)."""

    def __init__(self, game):
        self.game = game
        self.met, self.intents, self.relics, self.held = {}, {}, {}, {}
        lane, held, pending, place = None, set(), [], None
        for event in game.events:
            if event["kind"] == "node":
                place = event["depth"], event["lane"]
                self._record((*place, lane), pending, held)
                lane, pending = event["lane"], None
                self._record(place, [event], held)
            elif event["kind"] == "transit":
                pending = []
            elif pending is None:
                self._record(place, [event], held)
            elif place:
                pending.append(event)

    def _record(self, place, events, held):
        met = self.met.setdefault(place, [])
        self.held.setdefault(place, set(held))
        for event in events or []:
            if event["kind"] in DEALT:
                met.append((event["kind"], event[DEALT[event["kind"]]]))
            elif event["kind"] == "intent" and event["unit"] == "gambler":
                self.intents[place, event["turn"]] = event["move"], event["damage"]
            elif event["kind"] == "gain" and event["item_kind"] == "relic":
                held.add(event["item"])
            elif event["kind"] == "offer" and event["item_kind"] == "relic":
                self.relics.setdefault(place, []).append(event["item"])
            elif event["kind"] == "offer" and event["source"] in ("reward", "drop", "shop"):
                met.append((event["source"], event["item"], event["price"]))
            elif event["kind"] == "fight_end" and event["outcome"] == "vip_lost":
                met.append(("no reward",))


@cache
def journey(policy, seed):
    return Journey(play_run(content(), RunSpec("anchor", "valerii"), policy, seed))


def pairs():
    return [(journey(one, seed), journey(other, seed)) for seed in SEEDS for one, other in combinations(POLICIES, 2)]


@pytest.mark.parametrize("seed", SEEDS)
def test_policies_take_other_routes_over_the_same_realms_and_map(seed):
    games = [journey(policy, seed).game for policy in POLICIES]
    realms = [[event for event in game.events if event["kind"] in ("realm", "environment")] for game in games]
    maps = [game.view()["map"] for game in games]
    assert all(shown["revealed"] and shown["layers"] == maps[0]["layers"] for shown in maps)
    assert realms == [realms[0]] * len(games)
    assert len({frozenset(journey(policy, seed).met) for policy in POLICIES}) > 1


def test_a_place_holds_the_same_encounter_event_offers_and_stock():
    compared = Counter()
    for one, other in pairs():
        for place in one.met.keys() & other.met.keys():
            mine, theirs = one.met[place], other.met[place]
            if ("no reward",) in mine + theirs:
                mine, theirs = mine[:2], theirs[:2]
            assert mine == theirs, place
            compared.update((len(place), thing[0]) for thing in mine)
    nodes = {(2, kind) for kind in (*DEALT, "reward", "drop", "shop")}
    assert set(compared) >= nodes | {(3, "story"), (3, "fight")}


def test_an_enemy_rolls_the_same_intents_however_the_fight_goes():
    rolled = defaultdict(set)
    for one, other in pairs():
        for key in one.intents.keys() & other.intents.keys():
            assert one.intents[key] == other.intents[key], key
            rolled[key[1]].add(one.intents[key])
    assert len(rolled[1]) > 10 < len(rolled[2])


def test_relics_differ_only_where_one_hero_already_holds_the_others():
    same = gave_way = 0
    for one, other in pairs():
        for place in one.relics.keys() & other.relics.keys():
            differences = [pair for pair in zip_longest(one.relics[place], other.relics[place]) if len(set(pair)) > 1]
            # Later positions avoid what the first difference put on offer.
            for mine, theirs in differences[:1]:
                assert mine in other.held[place] or theirs in one.held[place], place
            same, gave_way = same + (not differences), gave_way + bool(differences)
    assert same > 0 < gave_way
