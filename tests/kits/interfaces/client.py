"""Plays the terminal game through its keys and its mouse, and reads what is on its screen."""

import asyncio
import functools
from contextlib import asynccontextmanager

import httpx2
from textual import events

from echospire_sim.client import launch
from echospire_sim.client.flows.lobby import PlayOptions
from echospire_sim.client.widgets.input_dialog import InputDialog
from kits.fights import PACK

SMALL, LARGE = (80, 24), (120, 40)
PASSWORD = "correct horse"
# Any policy wins with these, in a few actions a fight.
WALKOVER = ["difficulties.standard.hp_percent=1", "difficulties.standard.damage_percent=1"]
# Long enough to compile the engine on a slow machine.
PATIENCE = 120


def in_event_loop(test):
    @functools.wraps(test)
    def run(*args, **fixtures):
        asyncio.run(test(*args, **fixtures))

    return run


class Person:
    def __init__(self, pilot):
        self.pilot, self.app, self.scene_screen = pilot, pilot.app, pilot.app.scene_screen

    async def wait(self):
        """Until the game wants a key again, or has quit."""
        async with asyncio.timeout(PATIENCE):
            # A key passes through the queues of the app and of the screen.
            for _ in range(2):
                await self.pilot.pause(0)
            while self.app.return_code is None and not self._is_listening():
                await asyncio.sleep(0.002)

    def _is_listening(self):
        screen = self.app.screen
        return (
            bool(screen.focused and not screen.is_sending)
            if isinstance(screen, InputDialog)
            else self.scene_screen.is_asking
        )

    async def _settle(self):
        """Until nothing is left to handle or to draw. The pilot would sleep until the process looks idle."""
        quiet_rounds = 0
        async with asyncio.timeout(PATIENCE):
            # The second round waits behind any message that was being handled during the first.
            while quiet_rounds < 2 and self.app.return_code is None:
                await self.pilot.pause(0)
                quiet_rounds = 0 if self._is_busy() else quiet_rounds + 1

    def _is_busy(self):
        screen = self.app.screen
        undrawn = screen._layout_required or screen._scroll_required or screen._dirty_widgets or screen._callbacks
        return undrawn or any(node.message_queue_size for node in (self.app, *screen.walk_children(with_self=True)))

    async def press(self, *keys):
        for key in keys:
            is_in_dialog = isinstance(self.app.screen, InputDialog)
            # The pilot's own way sleeps for tens of milliseconds after each key.
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            if is_in_dialog:
                await self._settle()
            await self.wait()

    async def fill(self, *values):
        """Types over each box of a form, and sends it."""
        for value in values:
            self.app.screen.focused.value = value
            await self.press("enter")

    async def choose(self, words):
        """Moves down to the row that has these words, and presses Enter."""
        rows = [choice.label.plain for choice in self.scene_screen.scene.choices]
        row = next((number for number, label in enumerate(rows) if words in label), None)
        assert row is not None, rows
        await self.press(*["down"] * ((row - self.scene_screen.cursor) % len(rows)), "enter")

    async def click(self, words, times=1):
        lines = (await self.screen()).splitlines()
        y = next(number for number, line in enumerate(lines) if words in line)
        await self.pilot.click(offset=(lines[y].index(words), y), times=times)
        await self.wait()

    async def screen(self):
        await self._settle()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def sees(self, words):
        async with asyncio.timeout(PATIENCE):
            while words not in await self.screen():
                await asyncio.sleep(0.01)

    def offers(self, words):
        scene = self.scene_screen.scene
        return any(words in choice.label.plain for choice in (*scene.choices, *scene.commands))

    @property
    def is_in_fight(self):
        return self.offers("end turn")

    async def follow_hint(self):
        """Takes one action with the keys that the hint names, or turns a page."""
        if not self.offers("hint"):
            await self.press("enter")
            return
        # Only the scene that the action leads to is drawn.
        with self.app.batch_update():
            await self.press("h")
            if self.offers("give up this run's ranking"):
                await self.press("y")
            keys = self.scene_screen._notice.plain.rpartition("Press ")[2].partition(".")[0]
            await self.press(*keys.lower().split(", then "))
        await self.pilot.pause(0)

    async def play_until(self, has_arrived=lambda: False):
        """Or to the end screen."""
        while not (has_arrived() or self.offers("Back to the title")):
            await self.follow_hint()

    async def sign_up(self, name="ada"):
        await self.press("s")
        await self.fill(name, PASSWORD, PASSWORD)


@asynccontextmanager
async def sitting_at(app, size=SMALL):
    async with app.run_test(size=size) as pilot:
        person = Person(pilot)
        await person.wait()
        yield person


def local(data, *changes, patch=None, seed="7", size=SMALL, source=str(PACK)):
    """With no `source` it plays the shipped game, whose saves take far longer to write."""
    return sitting_at(launch.local_game(data, PlayOptions(seed), source, [patch] if patch else [], changes), size)


class Wire(httpx2.AsyncBaseTransport):
    """To a server in this process. It can be cut, or made to lose the answers to some requests."""

    def __init__(self, api):
        self._inner = httpx2.ASGITransport(api.client.app)
        self.is_cut, self.loses, self.paths = False, None, []

    async def handle_async_request(self, request):
        if self.is_cut:
            raise httpx2.ConnectError("the wire is cut")
        self.paths.append(request.url.path.removeprefix("/api/v1/"))
        response = await self._inner.handle_async_request(request)
        if self.loses and request.method == "POST" and request.url.path.endswith(self.loses):
            raise httpx2.ReadError("the answer was lost")
        return response


def online(data, wire, seed=None, size=SMALL):
    return sitting_at(launch.server_game(data, PlayOptions(seed), "http://127.0.0.1:8000", wire), size)


def one_node(layer, **more):
    """A patch whose default quest is this node, and then a fight."""
    maps = {"trial": {"name": "Trial", "transit": False, "layers": [layer, {"nodes": {"skirmish": 1}}]}}
    quests = {"trial": {"name": "Trial", "realms": [{"map": "trial", "realms": []}]}}
    return {"maps": maps, "quests": quests, "rules": {"default_quest": "trial"} | more.pop("rules", {})} | more


def crowded_fight():
    """Five enemies with statuses, five Constructs, a VIP and ten cards, with long names and wide ones."""
    statuses = [{"do": "status", "status": key, "amount": 12, "to": "self"} for key in ("strength", "breach")]
    brute = {
        "name": "The Exceedingly Long-Winded Warden of the Ninth Gate",
        "hp": 1200,
        "triggers": [{"when": "combat_start", "effects": statuses}],
        "moves": [{"name": "Interminable Remonstrance", "effects": [{"do": "damage", "amount": 1, "times": 3}]}],
    }
    wide = {"name": "裂け目の番人、深淵より来たる者", "hp": 30, "moves": [{"name": "咆哮", "effects": statuses}]}
    deploys = [{"do": "deploy", "construct": "post"}] * 5
    crowd = {"name": "Crowd", "tier": "protection", "enemies": ["brute", "wide"] * 2 + ["brute"], "turns": 5}
    return one_node(
        {"encounter": "crowd"},
        enemies={"brute": brute, "wide": wide},
        constructs={"post": {"name": "Watch Post", "hp": 10}},
        encounters={"crowd": crowd | {"vip": {"name": "Envoy", "hp": 30}, "weight": 0}},
        classes={"anchor": {"hand_size": 10}},
        factions={"aethari": {"passive": {"triggers": [{"when": "combat_start", "effects": deploys}]}}},
    )


async def start(person):
    """A new run as it is offered, up to its first node."""
    await person.press("n", "enter", "enter", "1")
