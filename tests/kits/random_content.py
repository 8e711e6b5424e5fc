"""Random content and scenarios. They are drawn from the schemas, so a new kind, field or word is covered at once."""

import random
from copy import deepcopy
from functools import cache

from echospire_sim import Game, InputError
from echospire_sim.authoring.reference.json_schemas import model_schemas
from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.limits import MAX_NUMBER
from echospire_sim.core.vocabulary import NodeKind
from echospire_sim.errors import walk
from echospire_sim.game.scenarios.schema import ScenarioEnemy, ScenarioHero
from echospire_sim.game.setup import MAX_TIER
from echospire_sim.ruleset.compile.fights import _CHARGES
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.format_1 import built_in
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.ruleset.schema.formula_names import BODY_NAMES, GAME_NAMES, OWNERS
from echospire_sim.ruleset.schema.rules import GameRules
from echospire_sim.ruleset.schema.verbs import VERBS
from kits.fights import do, frozen_pack
from kits.formulas import NAIVE

COUNTS = dict.fromkeys(KINDS, 2) | {"cards": 10, "relics": 4, "statuses": 6, "enemies": 4, "encounters": 6, "events": 3}
IDS = {kind: [f"{kind}_{number}" for number in range(count)] for kind, count in COUNTS.items()}
WORDS = ["a", "b", "c"]
NAMES = [*GAME_NAMES, *(f"{owner}.{name}" for owner in OWNERS for name in [*BODY_NAMES, "statuses_0"])]
NAMES += ["copies.cards_0", "rules.max_block", "attack", *["stacks", "event.amount", "a", "b", "saved"] * 5]
NAMES += ["hero.strength", "target.breach", "hero.density", "self.overload", "target.echo_lock", "card.overload"]
NAMES += ["x", "card.a", "card.keywords_0", "card.statuses_5", "this_card.statuses_5", "run.statuses_4", "target.a"]
NAMES += ["count(hand, card.a)", "count(draw, card.cost)", "count(enemies, target.hp > 5)", "streak.a", "since.b"]
# Without these most entries would do nothing.
USUAL = ("effects", "triggers", "moves", "values", "tags", "upgrade", "innate", "passive", "success", "failure")
# A scripted policy that names no entry, and so suits any content.
SCRIPT = """
otherwise: pass
fight: [{best: action.damage + action.block - action.cost}, {do: innate}, {do: use, if: incoming}]
pick: [{best: action.keeps * card.cost}]
option: [{best: action.heal - action.hp_cost}]
reward: [{best: action.rarity}]
shop: [{best: -action.price}, {do: splice}, {do: sell}]
sanctuary: [{best: action.cost}]
"""


@cache
def schemas():
    return model_schemas(GameRules, ScenarioHero, ScenarioEnemy, *(kind.model for kind in KINDS.values()))[1]


class Designer(random.Random):
    """A method named for a model makes what its schema alone would seldom get right."""

    def __init__(self, seed):
        super().__init__(seed)
        self.extremes, self.depth = self.choice([0.01, 0.05, 0.15, 0.4]), 0
        # Effects interact more when there are few kinds of them.
        self.verbs = [*self.sample(list(VERBS), self.choice([3, 8, len(VERBS)])), "damage"]

    def is_extreme(self):
        return self.random() < self.extremes

    def made(self, schema):
        if "$ref" in schema:
            return self.model(schema["$ref"].rpartition("/")[2])
        if "anyOf" in schema:
            return self.made(self.choice([choice for choice in schema["anyOf"] if choice.get("type") != "null"]))
        if "enum" in schema:
            return self.choice(schema["enum"])
        if "refersTo" in schema:
            return self.choice(
                IDS[kind := schema["refersTo"]] * 2 + [*schema.get("examples", []), *built_in().get(kind, ())]
            )
        match schema.get("type", "string"):
            case "integer":
                return self.number(schema["minimum"], schema["maximum"])
            case "array":
                return self.items(schema)
            case "object":
                keys = self.items({"items": schema["propertyNames"], "minItems": 1})
                return {key: self.made(schema["additionalProperties"]) for key in keys}
            case "boolean":
                return self.random() < 0.5
            case "string":
                return self.choice(WORDS)
        return self.formula(2)

    def number(self, least, most):
        is_percent = most in (100, 10_000)
        usual = [30, 100, 100] if is_percent else [0, 1, 1, 1, 2, 2, 3, 9]
        # The ends, and just past what 8 and 16 bits hold.
        choices = [least, most, most, -1, 0, 128, 256, 32768, 65536] if self.is_extreme() else usual
        return max(least, min(self.choice(choices), most))

    def items(self, schema):
        least, most = schema.get("minItems", 0), schema.get("maxItems", 3)
        is_long = self.depth < 2 and self.random() < self.extremes / 4
        length = most if is_long else max(least, min(self.choice([1, 1, 2, 3]), most))
        self.depth += 1 + is_long
        items = [self.made(schema["items"]) for _ in range(length if self.depth < 6 else least)]
        self.depth -= 1 + is_long
        return items

    def formula(self, depth):
        if depth == 0 or self.random() < 0.8:
            return self.choice(NAMES) if self.random() < 0.25 else self.number(-MAX_NUMBER, MAX_NUMBER)
        symbol, left, right = self.choice([*NAIVE, *"+-*", "roll"]), self.formula(depth - 1), self.formula(depth - 1)
        return f"{symbol}({left}, {right})" if symbol in ("min", "max", "roll") else f"({left} {symbol} {right})"

    def model(self, name):
        return getattr(self, f"_{name.lower()}", lambda: self.fields(name))()

    def fields(self, name, *chosen, **fixed):
        """The chosen fields or, with none chosen, those needed and some others."""
        schema = schemas()[name]
        names = chosen or [
            field
            for field in schema["properties"]
            if field in schema.get("required", ()) or self.random() < (0.8 if field in USUAL else 0.25)
        ]
        skipped = ("locked", *fixed)
        made = {field: self.made(schema["properties"][field]) for field in names if field not in skipped}
        return {field: value for field, value in (made | fixed).items() if value is not None}

    def _effect(self):
        verb = self.choice(self.verbs)
        spec = VERBS[verb]
        free = [field for field in [*spec.takes.split(), "if", "times"] if field not in spec.either]
        chosen = [field for field in free if self.random() < 0.25] + spec.needs.split()
        chosen += [self.choice(spec.either)] if spec.either else []
        return self.fields("Effect", "do", *chosen, do=verb, save=self.choice([None, None, None, "saved"]))

    def _card(self):
        kind = self.choice(["attack", "attack", "skill", "skill", "power", "power", "scar"])
        in_piles = [self.fields("TriggerRule", "when", "in", "effects")] if self.random() < 0.3 else None
        card = self.fields("Card", type=kind, **({} if kind == "power" else {"triggers": in_piles, "modifiers": None}))
        return card | ({"cost": 0} if card.get("x_cost") else {})

    def _triggerrule(self):
        return self.fields("TriggerRule", **({} if self.random() < 0.3 else {"in": None, "status": None}))

    def _modifierrule(self):
        change = self.choice(["add", "add", "percent", "times", "cap", "set", "cancel"])
        others = [field for field in ("if", "spends", "effects", "status") if self.random() < 0.25]
        return self.fields("ModifierRule", "of", change, *others, cancel=change == "cancel" or None)

    def _status(self):
        status = self.fields("Status", owner=None, **({} if self.random() < 0.2 else {"primes": None}))
        return status | ({"lasts": "combat"} if "decay" in status else {})

    def _chargerule(self):
        return self.fields("ChargeRule", by=self.choice([*_CHARGES, "statuses_0_gained", "density_gained"]))

    def _heroclass(self):
        hero = self.fields("HeroClass", deck=self.choices(IDS["cards"], k=self.choice([0, 1, 10, 10, 10, 60, 100])))
        return hero | (
            {} if self.is_extreme() else {"energy": 3, "hand_size": 5, "hp": self.choice([60, 10**4, 10**6])}
        )

    def _minigame(self):
        slots = [f"slot_{number}" for number in range(self.randint(2, 8))]
        riddle = self.choice(["sequence", "set", "pattern"])
        board = dict.fromkeys(["needed", "given", "drift_turns", "patterns", "shown"])
        if riddle == "set":
            given = self.sample(slots, self.randrange(len(slots)))
            drifts = self.sample(range(2, self.choice([5, 31])), self.randint(0, 3))
            board |= {"given": given, "needed": self.randint(1, len(slots) - len(given)), "drift_turns": drifts}
        elif riddle == "pattern":
            orders = {f"order_{n}": self.sample(range(len(slots)), len(slots)) for n in range(self.randint(1, 8))}
            board |= {"patterns": orders, "shown": self.randrange(1, len(slots))}
        return self.fields("Minigame", riddle=riddle, slots=slots, turns=self.choice([1, 4, 30]), **board)

    def _encounter(self, **fixed):
        return self.fields("Encounter", vip=self.model("Vip"), **fixed) | self.choice([{}, {"turns": 3}])

    def _quest(self):
        return self.fields("Quest", faction=self.choice([None, "factions_0"]))

    def _maplayer(self):
        node = self.choice(["encounter", "event", "minigame", *["nodes"] * 6])
        nodes = {word: self.number(1, 1000) for word in self.sample(NodeKind.words(), self.randint(1, 4))}
        width = sorted([self.number(1, 8), self.number(1, 8)])
        others = [field for field in ("relic", "stock") if self.random() < 0.2]
        return self.fields("MapLayer", node, *others, width=width, nodes=nodes if node == "nodes" else None)

    def _realmmap(self):
        layers = [self.model("MapLayer") for _ in range(self.choice([1, 4, 8, 16]))]
        anchor = sorted(self.randint(1, len(layers)) for _ in range(2))
        can_anchor = all("nodes" in layer for layer in layers[anchor[0] - 1 : anchor[1]])
        return self.fields("RealmMap", layers=layers, anchor_layers=anchor if can_anchor else None)

    def _gamerules(self):
        usual = frozen_pack().snapshot()["rules"]
        changed = [field for field in usual if self.is_extreme() or self.random() < 0.05]
        rules = usual | self.fields("GameRules", "transit_percent", *changed)
        # A fight may last as long as the product of its guards, which at their limits would pass for a hang.
        guards = self.choice([(999, 2, 100), (2, 999, 100), (1, 1, 10), (9, 9, 2000), *[(20, 12, 200)] * 4])
        rules |= dict(zip(("plays_per_turn", "turns_per_fight", "effects_per_action"), guards, strict=True))
        return rules | {"default_quest": "quests_0", "default_difficulty": "difficulties_0"}

    def _odds(self):
        return self.fields("Odds", **{self.choice(["common", "uncommon", "rare"]): self.number(1, 1000)})

    def _loot(self):
        least, most = sorted(self.number(0, MAX_NUMBER) for _ in range(2))
        return self.fields("Loot", min_gold=least, max_gold=most)

    def _band(self):
        return {"low": 0, "high": 100}

    def pack(self):
        pack = {kind: {key: self.model(KINDS[kind].model.__name__) for key in IDS[kind]} for kind in KINDS}
        # Every kind of node needs something to draw, and some pair must be able to go on some quest.
        anywhere = {"levels": None, "realms": None, "weight": 1}
        for key, tier in zip(IDS["encounters"], FIGHT_NODES.words(), strict=False):
            pack["encounters"][key] = self._encounter(tier=tier, **anywhere)
            if tier != "protection" and self.random() < 0.8:
                pack["encounters"][key] |= {"vip": None, "penalty": [], "turns": None}
        pack["events"]["events_0"] = self.fields("Event", transit=False, **anywhere)
        pack["events"]["events_1"] = self.fields("Event", transit=True, **anywhere)
        pack["factions"]["factions_0"] = self.fields("Faction", bans=None, modes=None)
        for key, legendary in (("cards_0", False), ("cards_1", True)):
            pack["cards"][key]["anomaly"] = {"legendary": legendary}
        pack["statuses"]["statuses_4"] |= {"owner": "run", "lasts": "run"}
        pack["statuses"]["statuses_5"] = self.fields("Status", "name", "lasts", owner="card") | self.choice(
            [{"lasts": "run"}, {"lasts": "combat"}, {"lasts": "turns", "max": 3}]
        )
        for kind in ("statuses", "keywords"):
            pack[kind] |= deepcopy(built_in()[kind])
        pack["rules"] = self.model("GameRules")
        for encounter in pack["encounters"].values():
            del encounter["enemies"][pack["rules"]["max_enemies"] :]
        return pack

    def content(self):
        return accepted(self.pack(), lambda pack: Content(Source.of(pack, "pack")))

    def scenario(self):
        def some(kind, most):
            return self.choices(IDS[kind], k=most if self.is_extreme() else self.randint(1, 3))

        def body():
            names = self.sample([*built_in()["statuses"], *IDS["statuses"]], 3)
            statuses = {name: self.number(-MAX_NUMBER, MAX_NUMBER) for name in names}
            return self.fields("ScenarioEnemy", "hp", "block", statuses=statuses)

        deck = [card + self.choice(["", "", "+", "/damage", "+/retain"]) for card in some("cards", 25) * 5]
        inventory = {"deck": deck, "relics": some("relics", 64), "consumables": some("consumables", 8)}
        hero = self.fields("ScenarioHero", **inventory, **{"class": self.choice([None, *IDS["classes"]])})
        hero |= body() | {"faction": self.choice([None, "factions_0"]), "hp": self.choice([1, 60, MAX_NUMBER])}
        foes = {"enemies": [{"id": key} | body() for key in some("enemies", 8)]}
        return {"hero": hero} | self.choice([foes, foes, {"encounter": self.choice(IDS["encounters"])}])


def new_run(designer, content):
    quest = designer.choice([key for key in IDS["quests"] if content.pairs(key)])
    return Game.new(
        *designer.choice(content.pairs(quest)),
        designer.getrandbits(64),
        difficulty=designer.choice(IDS["difficulties"]),
        quest=quest,
        tier=designer.number(1, MAX_TIER) if content.pack.quests[quest].has_tiers else 1,
        unlocks=designer.sample(IDS["unlocks"], designer.randint(0, 1)),
        content=content,
    )


def accepted(data, load):
    """Load some data, dropping each part that the loader names until it names none."""
    while True:
        try:
            return load(data)
        except InputError as error:
            problems = error.fields
            assert problems, f"This has no place: {error}"
        parts = {_written_part(data, path) for path, _ in problems}
        # An entry that had to go would take with it all that refers to it.
        whole = [path for path in parts if len(path) < 3 and path[0] in KINDS and "hero" not in data]
        assert not whole, [problem for problem in problems if problem.path[:2] in whole]
        # Later items first, so that the positions of the rest hold.
        for *keys, last in sorted(parts, key=lambda path: [(type(key) is int, key) for key in path], reverse=True):
            holder = data
            for key in keys:
                holder = holder[key]
            del holder[last]


def _written_part(data, path):
    """As much of a path as is there. An effect goes with its verb."""
    for length, key in enumerate(path):
        if (
            key == "do"
            or not isinstance(data, dict | list)
            or key not in (data if isinstance(data, dict) else range(len(data)))
        ):
            return path[:length]
        data = data[key]
    return path


def edit(designer, data, donor):
    """Change a number or a name, take a part from another pack, or copy or remove an entry or an effect."""
    kind = designer.choice([kind for kind in KINDS if data[kind]])
    key, how = designer.choice([*data[kind]]), designer.randrange(8)
    if how > 5:
        kind = designer.choice(["cards", "cards", "statuses", "relics", "enemies", "constructs"])
        lists = [value for path, value in walk(data[kind]) if path[-1:] == ("effects",) and value]
        effects = designer.choice(lists or [[do("block", 1)]])
        effects[:] = effects[:-1] if how == 6 else [*effects, deepcopy(designer.choice(effects))]
    elif how == 0:
        data[kind][designer.choice(["aa", "mm", "zz"])] = deepcopy(data[kind][key])
    elif how == 1:
        del data[kind][key]
    elif how == 2:
        other = designer.choice([*donor[kind].values()])
        field = designer.choice([*other])
        data[kind][key][field] = deepcopy(other[field])
    elif how == 3:
        data[kind][key]["name"] += " II"
    else:
        holder = data["rules"] if designer.random() < 0.2 else data[kind][key]
        *steps, last = designer.choice([path for path, value in walk(holder) if type(value) is int] or [("name",)])
        for step in steps:
            holder = holder[step]
        holder[last] = holder[last] * 2 or 1
