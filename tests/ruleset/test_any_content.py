"""Whatever a designer writes is either refused with a place, or plays without breaking the engine."""

import random
import re
from itertools import islice

import pytest

from echospire_sim import Game, InputError, load_content
from echospire_sim.core.vocabulary import Lifetime, Modifier, Selection, Status, Trigger, Who
from echospire_sim.ruleset.names import BODY_NAMES, GAME_NAMES
from echospire_sim.ruleset.verbs import VERBS
from kit import frozen_pack
from run_kit import random_play

EACH = 6
IDS = [f"made_{number}" for number in range(EACH)]
NAMES = [*GAME_NAMES, *(f"{owner}.{name}" for owner in ("hero", "self", "target", "vip") for name in BODY_NAMES)]
PILES = ["draw", "hand", "discard", "exhaust", "archive", "deck"]
WORDS = {
    "to": [*Who.words(), "construct"],
    "tag": ["sentry"],
    "status": Status.words() + IDS * 2,
    "encounter": ["refugee_shield", "siege_echo"],
    "rarity": ["common", "rare"],
    "cards": Selection.words(),
    "from": PILES,
    "into": [*PILES, "draw_top", "draw_bottom"],
    "grant": [["exhaust"], ["free", "lasting"], ["retain"], ["fleeting"]],
    "cost": [-99, -1, 2, 99],
    **dict.fromkeys(["card", "construct", "enemy", "relic", "consumable"], IDS),
    **dict.fromkeys(["attack", "optional", "legendary"], (True, False)),
}


class Designer(random.Random):
    def formula(self):
        name = self.choice(NAMES)
        return self.choice([1, 1, 2, 3, 9, name, f"2 - {name}", "roll(0, 3)", self.choice([5, 300, 10**6])])

    def effect(self, depth):
        verb = self.choice(list(VERBS))
        spec = VERBS[verb]
        fields = [field for field in [*spec.takes.split(), "if", "times"] if self.random() < 0.25]
        fields += spec.needs.split() + {"create": ["card"], "relic": ["relic"], "consumable": ["rarity"]}.get(verb, [])
        effect = {field: self.choice(WORDS[field]) if field in WORDS else self.formula() for field in fields}
        if verb == "choose":
            effect["options"] = [{"id": key, "name": key, "effects": self.effects(depth + 1)} for key in "ab"]
        return {"do": verb} | effect

    def effects(self, depth=0):
        return [self.effect(depth) for _ in range(4 if depth == 0 else 1)]

    def lasting(self):
        triggers = [{"when": self.choice(Trigger.words()), "effects": self.effects()} for _ in range(2)]
        return {"triggers": triggers, "modifiers": {self.choice(Modifier.words()): self.choice([-200, -1, 1, 50])}}

    def pack(self):
        def each(make):
            return {key: {"name": key} | make() for key in IDS}

        common = {"rarity": "common"}
        return {
            "cards": each(lambda: common | {"type": "attack", "cost": 0, "effects": self.effects(), "upgrade": {}}),
            "relics": each(lambda: common | {"effects": self.effects()} | self.lasting()),
            "consumables": each(lambda: common | {"effects": self.effects()}),
            "statuses": each(lambda: {"lasts": self.choice(Lifetime.words())} | self.lasting()),
            "constructs": each(lambda: {"hp": 3, "effects": self.effects()} | self.lasting()),
            "enemies": each(lambda: {"hp": 9, "moves": [{"effects": self.effects()}]} | self.lasting()),
            "encounters": each(lambda: {"tier": "skirmish", "weight": 3, "enemies": self.sample(IDS, 2)}),
            "events": each(lambda: {"transit": self.random() < 0.5, "weight": 3, "effects": self.effects()}),
            "services": each(lambda: {"points": 1, "effects": self.effects()}),
            "classes": {"anchor": {"hp": 2000, "deck": dict.fromkeys(IDS, 1)}},
            "rules": {"transit_percent": 50, "hand_limit": self.choice([2, 10, 16]), "plays_per_turn": 8},
        }


def accepted(patch):
    """Load a patch, dropping each effect that the loader names until it names none."""
    while True:
        try:
            return load_content(frozen_pack(), patch)
        except InputError as error:
            named = {re.match(r"patch: (\S*effects(\[\d+\])?)", problem)[1] for problem in error.problems}
        for path in sorted(named, reverse=True):
            *keys, last = (int(key) if key.isdigit() else key for key in re.findall(r"\w+", path))
            holder = patch
            for key in keys:
                holder = holder[key]
            del holder[last]


@pytest.mark.parametrize("seed", range(12))
def test_content_that_loads_can_be_played_and_shown(seed):
    content = accepted(Designer(seed).pack())
    for run in range(10):
        game = Game.new("anchor", "unaligned", run, content=content)
        for _ in islice(random_play(game, run), 300):
            view = game.view()
            assert 0 < view["hero"]["hp"] <= view["hero"]["max_hp"]
            assert len(view["hero"]["hand"]) <= content.pack.rules.hand_limit
        assert game.transcript().startswith("Realm 1")


JUNK = [None, 0, -1, 10**9, 1.5, True, "", "x", "hero.hp / 0", "turn", [], {}, [None], [{}], [3, 1], {"a": None}]


def paths(data, prefix=""):
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return [path for key, item in items for path in [f"{prefix}{key}", *paths(item, f"{prefix}{key}.")]]


@pytest.mark.parametrize("seed", range(20))
def test_junk_anywhere_is_refused_with_its_place(seed):
    dice = random.Random(seed)
    spoilt = dice.sample(paths(frozen_pack().snapshot()), 60)
    with pytest.raises(InputError) as raised:
        load_content(frozen_pack(), changes={path: dice.choice(JUNK) for path in spoilt})
    assert all(re.match(r"(--set \S+|content): \S.*[.?]$", problem) for problem in raised.value.problems)
