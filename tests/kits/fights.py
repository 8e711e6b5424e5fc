"""What the tests share: the frozen pack, and a short way to set up and play a fight."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace

from echospire_sim import Game, load_content
from echospire_sim.game.scenarios.loading import load_scenario
from echospire_sim.game.scenarios.schema import ScriptStep
from echospire_sim.game.scenarios.script import matching_actions

PACK = Path(__file__).parents[1] / "pack"


@cache
def frozen_pack():
    return load_content(PACK)


def do(verb, amount=None, **fields):
    """An effect. Write `if_` and `from_` for `if` and `from`."""
    written = {"do": verb, "amount": amount} | {name.rstrip("_"): value for name, value in fields.items()}
    return {name: value for name, value in written.items() if value is not None}


def on(when, *effects, **fields):
    """A trigger."""
    return {"when": when, "effects": list(effects)} | {name.rstrip("_"): v for name, v in fields.items()}


def relic(*triggers, **modifiers):
    return {"name": "Test", "rarity": "special", "triggers": list(triggers), "modifiers": modifiers}


def card(*effects, type="skill", cost=0, **fields):
    return {"name": "Test", "type": type, "rarity": "special", "cost": cost, "effects": list(effects), **fields}


def attack(amount, times=1, **fields):
    return card({"do": "damage", "amount": amount, "times": times}, type="attack", **fields)


def enemy(*effects, hp=100, **fields):
    """An enemy that does these things each turn."""
    return {"name": "Test", "hp": hp, "moves": [{"effects": list(effects)}], **fields}


def hitter(amount, times=1, **fields):
    return enemy(do("damage", amount, times=times), **fields)


def dummy(hp=100, block=0, **statuses):
    return {"id": "dummy", "hp": hp, "block": block, "statuses": statuses}


class Fight:
    """A `Game`, driven by names."""

    def __init__(self, game):
        self.game = game

    def act(self, kind, subject=None, target=None):
        found = self.matching(kind, subject, target)
        assert found, f"{kind} {subject} is not among {[str(action) for action in self.game.actions()]}"
        self.game.step(found[0])
        return self

    def matching(self, kind, subject=None, target=None):
        return matching_actions(self.game, ScriptStep(kind=kind, subject=subject, target=target))

    def can(self, kind, subject=None, target=None):
        return bool(self.matching(kind, subject, target))

    def play(self, *cards, target=None):
        for name in cards:
            self.act("play", name, target)
        return self

    def pick(self, *names):
        for name in names:
            self.act("pick", name)
        return self

    def end_turn(self, times=1):
        for _ in range(times):
            self.act("end_turn")
        return self

    @property
    def view(self):
        return self.game.view()

    @property
    def hero(self):
        return SimpleNamespace(**self.view["hero"])

    @property
    def enemies(self):
        return [SimpleNamespace(**body) for body in self.view["enemies"]]

    @property
    def enemy(self):
        return self.enemies[0]

    @property
    def constructs(self):
        return [SimpleNamespace(**body) for body in self.view["constructs"]]

    @property
    def vip(self):
        return SimpleNamespace(**self.view["vip"])

    @property
    def offered(self):
        return [item["id"] for item in self.view["offer"]["items"]]

    @property
    def piles(self):
        return SimpleNamespace(**self.view["piles"])

    def reseeded(self, seed):
        """The same fight from its start, under another seed."""
        return Fight(Game(self.game.content, self.game.record.setup, seed))

    def events(self, kind):
        return [event for event in self.game.events if event["kind"] == kind]


def given(deck=(), enemies=("dummy",), content=None, seed=1, encounter=None, cards=None, **hero):
    """A fight on turn 1. The deck is drawn in the order written, and `dummy` is an idle enemy with 100 HP.

    `content` is a patch over the frozen pack. `cards` adds cards by id, and puts those that the deck lacks on
    top of it. An enemy or a relic may be written in place of its id, and becomes `enemy_N` or `relic_N`.
    Other keywords are fields of a scenario's hero, with `class_id` for `class`.
    """
    patch = dict(content or {})
    patch["enemies"] = {"dummy": enemy()} | patch.get("enemies", {})
    if cards:
        patch["cards"] = cards | patch.get("cards", {})
        deck = [*(name for name in cards if name not in deck), *deck]
    enemies = _defined(patch, "enemies", "enemy", enemies)
    hero["relics"] = _defined(patch, "relics", "relic", hero.get("relics", ()))
    if "class_id" in hero:
        hero["class"] = hero.pop("class_id")
    else:
        hero.setdefault("hp", 50)
    foes = {"encounter": encounter} if encounter else {"enemies": enemies}
    written = {"content": patch, "hero": {"deck": list(deck), "shuffle": False} | hero, **foes}
    scenario = load_scenario(written, frozen_pack())
    return Fight(Game(scenario.content, scenario.setup, seed))


def after(*effects, type="skill", target=None, **setting):
    """A fight in which a free card with these effects, `test`, has just been played."""
    cards = {"test": card(*effects, type=type)} | setting.pop("cards", {})
    return given(cards=cards, **setting).play("test", target=target)


def _defined(patch, kind, singular, members):
    """Move the entries that are written in place to the patch, and leave their ids."""
    named = list(members)
    for number, member in enumerate(named):
        if isinstance(member, dict) and "name" in member:
            named[number] = f"{singular}_{number}"
            patch[kind] = patch.get(kind, {}) | {named[number]: member}
    return named
