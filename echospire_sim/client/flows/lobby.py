"""What the title screen does with or without a server: its loop, and the runs that are played on this machine."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from echospire_policies.registry import PolicySpec
from echospire_sim.client.background import in_background
from echospire_sim.client.errors import SHOWN_ERRORS, error_text
from echospire_sim.client.flows.playing import PlayLoop
from echospire_sim.client.flows.run_setup import RunSetup, SetupLimits
from echospire_sim.client.lookup import lookup_for
from echospire_sim.client.scene import Choice, Scene, numbered
from echospire_sim.client.scenes.info_pages import help_page
from echospire_sim.client.scenes.menus import MenuRow, lined_up
from echospire_sim.client.storage.local_run import LocalRun
from echospire_sim.client.storage.run import RunPlan
from echospire_sim.client.storage.saves import SaveFile, SaveFolder, SaveLabel
from echospire_sim.client.text import COOL, FAINT, STRONG, Part, Text, joined, paragraphs, text
from echospire_sim.client.widgets.scene_screen import SceneScreen
from echospire_sim.game.game import load_engine
from echospire_sim.ruleset.content import Content

MenuAction = Callable[[], Awaitable[Any]]

_BANNER = "\n╔═╗┌─┐┬ ┬┌─┐╔═╗┌─┐┬┬─┐┌─┐\n║╣ │  ├─┤│ │╚═╗├─┘│├┬┘├┤\n╚═╝└─┘┴ ┴└─┘╚═╝┴  ┴┴└─└─┘"
_QUIT = Choice(text("quit"), None, "q")


class PlayOptions(NamedTuple):
    """From the command line."""

    seed: str | None = None
    policy: PolicySpec | None = None
    # Every new run with no server starts with them.
    unlocks: Sequence[str] = ()


class ListedRun(NamedTuple):
    title: str
    state: str
    saved_at: datetime
    is_unfinished: bool
    detail: Text
    # What can be done with it, by label. The first opens it.
    actions: dict[str, MenuAction]
    plan: RunPlan | None = None


class Lobby(ABC):
    content: Content | None

    def __init__(self, screen: SceneScreen, saves: SaveFolder, options: PlayOptions) -> None:
        self.screen, self.saves, self.options = screen, saves, options
        self._engine: asyncio.Task[None] | None = None

    def start_engine(self) -> "asyncio.Task[None]":
        """Await it for the engine to be ready."""
        self._engine = self._engine or asyncio.create_task(in_background(load_engine))
        return self._engine

    @abstractmethod
    async def prepare(self) -> None:
        """Before each showing of the title."""

    @abstractmethod
    def status(self) -> tuple[Part, str]:
        """A heading, and some words for under the banner."""

    @abstractmethod
    def offers(self) -> list[Choice]:
        """The title's own rows, whose values are actions."""

    @abstractmethod
    async def new_run(self, preset: RunPlan | None = None, seed: str | None = None) -> None: ...

    async def run(self) -> None:
        """Until the player quits."""
        while True:
            await self._attempt(self.prepare)
            if not (action := await self.screen.ask(self._title())):
                return
            await self._attempt(action)

    async def _attempt(self, action: MenuAction) -> None:
        try:
            await action()
        except SHOWN_ERRORS as error:
            self.screen.tell(error_text(error))

    def heading(self) -> Text:
        return text(("EchoSpire  ", STRONG), self.status()[0])

    def _title(self) -> Scene:
        listed, choices = self.listed_runs(), self.offers()
        if latest := next((run for run in listed if run.is_unfinished), None):
            label = text("Continue  ", (f"{latest.title}, {latest.state}", FAINT))
            choices.insert(0, Choice(label, next(iter(latest.actions.values())), "c"))
        if listed:
            choices.append(Choice(text(f"Your runs ({len(listed)})"), self._browse, "r"))
        commands = [Choice(text("help"), self._help, "?")] * bool(self.content) + [_QUIT]
        picture = paragraphs((_BANNER, COOL), self.status()[1] + "\n")
        return Scene(choices=choices, picture=picture, heading=self.heading(), commands=commands)

    async def _help(self) -> None:
        assert self.content
        await self.screen.ask(help_page(lookup_for(self.content)))

    async def plan_run(self, limits: SetupLimits, preset: RunPlan | None, seed: str | None) -> RunPlan | None:
        """With no preset, it starts from the last run's choices."""
        assert self.content
        preset = preset or next((run.plan for run in self.listed_runs() if run.plan), None)
        return await RunSetup(self.screen, lookup_for(self.content), limits, preset, seed or self.options.seed).plan()

    def listed_runs(self) -> list[ListedRun]:
        """Newest first."""
        labels, problems = self.saves.labels()
        listed = [self._listed(file, label) for file, label in labels.items() if self.lists(label)]
        for file, problem in problems.items():
            actions: dict[str, MenuAction] = {"Delete it": partial(self._delete, file, file.path.name)}
            never = datetime.fromtimestamp(0)
            listed.append(ListedRun(file.path.name, "cannot be read", never, False, text(problem), actions))
        return listed

    def lists(self, label: SaveLabel) -> bool:
        return True

    def status_word(self, label: SaveLabel) -> str:
        """What sets a save apart, in a word or two."""
        return "other content" if self.content and label.content != self.content.hash else ""

    def _listed(self, file: SaveFile, label: SaveLabel) -> ListedRun:
        progress = f"{label.outcome} at node {label.depth}" if label.outcome else f"node {label.depth}"
        opening = "See how it ended" if label.outcome else "Continue"
        actions: dict[str, MenuAction] = {opening: partial(self._resume, file)}
        if self.content and not label.hero_id:
            actions["Play its seed again, on today's content"] = partial(self.new_run, label.plan, label.plan.seed)
        state = ", ".join(filter(None, [progress, self.status_word(label)]))
        actions["Delete it"] = partial(self._delete, file, f"{label.title} ({state})")
        origin = f"Seed {label.plan.seed}, content {label.content}"
        facts = [(label.title, STRONG), origin, label.refusal, (str(file.path), FAINT)]
        return ListedRun(label.title, state, label.saved_at, not label.outcome, joined(facts), actions, label.plan)

    async def _browse(self) -> None:
        rows = [
            MenuRow((run.title, run.state, (f"{run.saved_at.astimezone():%d %b %H:%M}", FAINT)), run, run.detail)
            for run in self.listed_runs()
        ]
        while run := await self.screen.ask(Scene(text("Your runs"), numbered(lined_up(rows, 44)))):
            choices = numbered([Choice(text(label), action) for label, action in run.actions.items()])
            if action := await self.screen.ask(Scene(text(run.state), choices, run.detail)):
                await action()
                return

    async def _delete(self, file: SaveFile, title: str) -> None:
        if await self.screen.confirm(f"Delete {title}?", "It cannot be brought back.", "Delete it"):
            file.delete()

    async def begin_here(self, plan: RunPlan, unlocks: Iterable[str], **owner: Any) -> None:
        assert self.content
        await self.start_engine()
        file = self.saves.new_file()
        with file.held():
            await self.play_here(LocalRun.begin(file, self.content, plan, unlocks, **owner))

    async def _resume(self, file: SaveFile) -> None:
        await self.start_engine()
        with file.held():
            run = await in_background(partial(LocalRun.resume, file, self.content))
            if self.content and run.lookup.content.hash != self.content.hash:
                self.screen.tell("This run keeps the content that it began with. Start a new run to play today's.")
            await self.play_here(run)

    async def play_here(self, run: LocalRun) -> None:
        run.policy = self.options.policy
        try:
            while True:
                await PlayLoop(self.screen, run).play()
                run.save_if_unsaved()
                if not run.warning or await self.screen.confirm("Leave unsaved?", run.warning, "Lose what is unsaved"):
                    return
        finally:
            # Quitting the program comes this way too.
            run.save_if_unsaved()
