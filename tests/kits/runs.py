"""A short way to set up and play a run, on a map of the test's own."""

import random

from echospire_sim import Game, load_content
from kits.fights import Fight, enemy, frozen_pack

TIERS = ("skirmish", "protection", "elite", "boss")
SMITE = {"name": "Smite", "cooldown": 1, "effects": [{"do": "destroy", "to": "all_enemies"}]}
TESTER = {"name": "Tester", "hp": 80, "energy": 3, "hand_size": 5, "innate": SMITE, "deck": {"rift_strike": 10}}


class Run(Fight):
    def __init__(self, content, seed=1, faction="nobody", difficulty="standard", **options):
        super().__init__(Game.new("tester", faction, seed, difficulty=difficulty, content=content, **options))

    def travel(self, way=0):
        assert self.decision == "route"
        self.game.step(self.game.actions()[way])
        return self

    def win(self):
        return self.act("innate")

    def leave(self):
        return self.act("done")

    def take(self, item):
        return self.act("take", item)

    def pick(self, item):
        return self.act("pick", item)

    def tap(self, *slots):
        for slot in slots:
            self.game.step(self.game.actions()[self.subjects("tap").index(slot)])
        return self

    def splice(self, card, splice):
        wanted = ("splice", card, splice)
        self.game.step(next(a for a in self.game.actions() if (a.kind, a.subject, a.target) == wanted))
        return self

    def pass_through(self, way=0):
        """Travel, win any fight, and take the last way out of all else."""
        self.travel(way)
        while self.decision not in ("route", "over"):
            self.win() if self.decision == "play" else self.game.step(self.game.actions()[-1])
        return self

    def finish(self, way=0):
        while not self.game.over:
            self.pass_through(way)
        return self

    def subjects(self, kind):
        """What the legal actions of one kind name. An option goes by the last part of its id."""
        return [a.subject.rpartition(".")[2] for a in self.game.actions() if a.kind == kind]

    @property
    def decision(self):
        return self.view["decision"]

    @property
    def deck(self):
        return [card["id"] for card in self.view["deck"]]

    @property
    def wares(self):
        return self.view["offer"]["items"]


def with_tester(*patches, deck=None):
    """The frozen pack with `tester`, a class whose innate wins any fight, and `nobody`, an empty faction."""
    tester = TESTER | ({"deck": deck} if deck else {})
    hero = {"classes": {"tester": tester}, "factions": {"nobody": {"name": "Nobody"}}}
    return load_content(frozen_pack(), [hero, *patches])


def course(*nodes, event=None, minigame=None, realms=1, deck=None, content=None):
    """`with_tester`, with realms that are these nodes in a line, no transit, and an idle 100 HP enemy in each fight.

    `event` is what every anomaly holds: the id of an event, or the effects of a new one. An Anchor Rift holds
    `minigame`, or nothing. A node may also be a whole layer.
    """
    pack = frozen_pack().pack
    encounters = {key: {"weight": 0} for key in pack.encounters}
    encounters |= {tier: {"name": tier, "tier": tier, "enemies": ["dummy"]} for tier in TIERS}
    encounters["protection"] |= {"vip": {"name": "Vip", "hp": 10}, "turns": 3}
    events = {key: {"weight": int(key == event)} for key in pack.events}
    if isinstance(event, list):
        events["test"] = {"name": "Test", "effects": event}
    line = {"name": "Line", "layers": [node if isinstance(node, dict) else {"nodes": {node: 1}} for node in nodes]}
    patch = {
        "rules": {"transit_percent": 0},
        "enemies": {"dummy": enemy()},
        "encounters": encounters,
        "events": events,
        "minigames": {key: {"weight": int(key == minigame)} for key in pack.minigames},
        "maps": {"line": line},
        "quests": {"rift_run": {"realms": [{"map": "line"}] * realms}},
    }
    return with_tester(patch, content or {}, deck=deck)


def at(*nodes, seed=1, faction="nobody", difficulty="standard", **settings):
    """A run that has just entered the first node of a `course`. A boss ends it, so that no node is the last."""
    return Run(course(*nodes, "boss", **settings), seed, faction, difficulty).travel()


def random_play(game, seed):
    """Yield each action just before it is taken. Turns are seldom ended early, so that runs go some way."""
    dice = random.Random(seed)
    while not game.over:
        actions = game.actions()
        action = dice.choice((actions[-1].kind == "end_turn" and dice.random() < 0.95 and actions[:-1]) or actions)
        yield action
        game.step(action)
