"""The simulation launcher, and every job."""

from collections.abc import Callable

from nicegui import ui
from rich.filesize import decimal

from echospire_policies.registry import DEFAULT_BUDGETS, MAX_BUDGET, POLICIES
from echospire_sim.admin import widgets
from echospire_sim.admin.balance.jobs import JobList
from echospire_sim.admin.balance.number_inputs import read_number, show_fault, whole_number
from echospire_sim.admin.balance.tuning_fields import TuningFields
from echospire_sim.admin.page import PageContext
from echospire_sim.api.errors import RefusedError
from echospire_sim.api.models.common import MAX_NUMBER
from echospire_sim.api.models.jobs import FIELD_TITLES, JobState
from echospire_sim.api.models.records import Data
from echospire_sim.formatting import counted
from echospire_sim.game.setup import MAX_TIER

_PAGE = 8
_KINDS = {
    "sweep": "Plays each pair as novice, regular and expert, and flags what is out of balance.",
    "compare": "Plays the draft and the live game on the same seeds, as regular.",
    "tune": "Searches for the smallest change that meets the game's targets. It takes minutes.",
}
_NOUNS = {"compare": "comparison"}
_OF_TUNES = ("budget", "max_edits")
_STEPS = "Steps to search at a decision"


async def draw(page: PageContext) -> None:
    shown = _PAGE

    async def newest() -> list[JobState]:
        found, storage = await page.api.jobs(limit=shown + 1), await page.api.storage()
        room.text = f"Results take {decimal(storage.size)}, in {counted(storage.jobs, 'job')}." * (storage.jobs > 0)
        more.visible = len(found) > shown
        return found[:shown]

    async def show_more() -> None:
        nonlocal shown
        shown += _PAGE
        await jobs.refresh()

    with ui.element().classes("launcher" if page.may_edit else ""):
        form = _Launcher(page) if page.may_edit else None
        with widgets.panel("Jobs"):
            room = widgets.note("")
            jobs = JobList(page, newest, "There are no jobs.")
            more = widgets.button("Show earlier ones", show_more)
            more.visible = False
    if form:
        form.jobs = jobs


class _Launcher:
    jobs: JobList

    def __init__(self, page: PageContext) -> None:
        self.page, names = page, page.names
        with widgets.panel("New simulation"):
            self.kind = widgets.toggle({kind: kind.capitalize() for kind in _KINDS}, "sweep", self._arrange, "spread")
            self.about = widgets.note("")
            self.choices = {
                "content": widgets.select("Content", {"published": "The live game", "draft": "The draft"}, "published"),
                **{
                    kind: widgets.select(FIELD_TITLES[kind], names[kind], multiple=True)
                    for kind in ("classes", "factions", "difficulties", "unlocks")
                },
                "policies": widgets.select(FIELD_TITLES["policies"], {name: name for name in POLICIES}, multiple=True),
                "quest": widgets.select(FIELD_TITLES["quest"], names["quests"], clearable=True),
            }
            self.steps = widgets.text_input(_STEPS)
            self.choices["policies"].on_value_change(self._arrange)
            with widgets.row().classes("controls"):
                self.typed = {name: widgets.text_input(FIELD_TITLES[name]) for name in ("runs", "seed", "tiers")}
            self.typed |= {name: widgets.text_input(FIELD_TITLES[name]) for name in _OF_TUNES}
            self.tuning = TuningFields(page)
            self.adapts = ui.checkbox(FIELD_TITLES["adapt"], value=True)
            widgets.note(
                "What is left empty takes the default: every pair, the policies named above, and a fixed seed."
            )
            self.fault = widgets.fault()
            widgets.button("Start", self._start, main=True)
        for kind in self.choices.keys() & names.keys():
            self.choices[kind].visible = bool(names[kind])
        self._arrange()

    def _arrange(self) -> None:
        self.about.text, self.fault.text = _KINDS[self.kind.value], ""
        self.choices["content"].visible = self.kind.value != "compare"
        self.steps.visible = not DEFAULT_BUDGETS.keys().isdisjoint(self.choices["policies"].value or ())
        for element in (self.tuning.box, *(self.typed[name] for name in _OF_TUNES)):
            element.visible = self.kind.value == "tune"

    def _asked(self) -> Data | None:
        """None if a field has a fault, which it shows."""
        asked: Data = {name: field.value for name, field in self.choices.items() if field.visible and field.value}
        for name, field in self.typed.items():
            show_fault(field, None)
            if field.visible and field.value.strip():
                asked[name] = _READERS.get(name, _count)(field)
        show_fault(self.steps, None)
        if self.steps.visible and self.steps.value.strip():
            steps = read_number(self.steps, 1, MAX_BUDGET)
            named = [f"{name}:{steps}" if name in DEFAULT_BUDGETS else name for name in asked["policies"]]
            asked["policies"] = None if steps is None else named
        asked |= {} if self.adapts.value else {"adapt": False}
        tuning = self.tuning.asked() if self.kind.value == "tune" else {}
        return None if tuning is None or None in asked.values() else asked | tuning

    async def _start(self) -> None:
        self.fault.text = ""
        if (asked := self._asked()) is None:
            return
        try:
            await self.page.api.queue(kind=self.kind.value, **asked)
        except RefusedError as error:
            # A fault's path is the body, the kind of job and then the field.
            faults = [f"“{FIELD_TITLES[str(fault.path[2])]}”: {fault.message}." for fault in error.inputs]
            self.fault.text = "\n".join(faults or error.problems)
            return
        ui.notify(f"The {_NOUNS.get(self.kind.value, self.kind.value)} is under Jobs.")
        await self.jobs.refresh()


def _count(field: ui.input) -> int | None:
    return read_number(field, 1, MAX_NUMBER)


def _tiers(field: ui.input) -> list[int] | None:
    tiers = [whole_number(word) or 0 for word in field.value.replace(",", " ").split()]
    if all(1 <= tier <= MAX_TIER for tier in tiers):
        return tiers
    show_fault(field, f"Write tiers from 1 to {MAX_TIER:,}.")
    return None


def _seed(field: ui.input) -> str:
    number = whole_number(field.value)
    return str(field.value.strip() if number is None else number)


_READERS: dict[str, Callable[[ui.input], object]] = {"tiers": _tiers, "seed": _seed}
