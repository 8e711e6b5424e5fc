"""The simulation launcher, and every job."""

from typing import Any

from nicegui import ui
from rich.filesize import decimal

from echospire_policies.catalogue import POLICIES
from echospire_sim.admin import widgets
from echospire_sim.admin.balance.jobs import JobList
from echospire_sim.admin.desk import Desk
from echospire_sim.analysis.display.wording import counted
from echospire_sim.service.jobs.job_shapes import JobState
from echospire_sim.service.remote.connection import LoggedOutError, RefusedError

_PAGE = 8
_KINDS = {
    "sweep": "Plays each pair, and flags what is out of balance.",
    "compare": "Plays the draft and the live game on the same seeds.",
    "tune": "Searches for the smallest change that brings each pair into the target band. It takes minutes.",
}
# A tune's verdict and its refusals name these by their options.
_NUMBERS = {"runs": "Runs a cell (--runs)", "seed": "Seed", "tiers": "Tiers"}
_TUNING = {
    "vary": "Only these numbers, as classes.CLASS.hp (--vary)",
    "clear": "Also clear flags, as overpowered:CARD (--clear)",
    "band": "Band, as 45-55 (--band)",
    "budget": "Most runs in the search (--budget)",
    "max_edits": "Most edits (--max-edits)",
}
_LISTS = ("tiers", "vary", "clear")


async def draw(desk: Desk) -> None:
    shown = _PAGE

    async def newest() -> list[JobState]:
        found, storage = await desk.api.jobs(limit=shown + 1), await desk.api.storage()
        room.text = f"Results take {decimal(storage.size)}, in {counted(storage.jobs, 'job')}." * (storage.jobs > 0)
        more.visible = len(found) > shown
        return found[:shown]

    async def show_more() -> None:
        nonlocal shown
        shown += _PAGE
        await jobs.refresh()

    with ui.element().classes("launcher" if desk.may_edit else ""):
        form = _Launcher(desk) if desk.may_edit else None
        with widgets.panel("Jobs"):
            room = widgets.note("")
            jobs = JobList(desk, newest, "There are no jobs.")
            more = widgets.button("Show earlier ones", show_more)
            more.visible = False
    if form:
        form.jobs = jobs


class _Launcher:
    jobs: JobList

    def __init__(self, desk: Desk) -> None:
        self.desk, names = desk, desk.names
        with widgets.panel("New simulation"):
            self.kind = ui.toggle({kind: kind.capitalize() for kind in _KINDS}, value="sweep", on_change=self._arrange)
            self.kind.props("no-caps unelevated spread")
            self.about = widgets.note("")
            self.fields: dict[str, Any] = {
                "content": widgets.select("Content", {"published": "The live game", "draft": "The draft"}, "published"),
                **{
                    kind: widgets.select(widgets.words(kind), names[kind], multiple=True)
                    for kind in ("classes", "factions", "difficulties", "unlocks")
                },
                "policies": widgets.select("Policies", {name: name for name in POLICIES}, multiple=True),
                "quest": widgets.select("Quest", names["quests"], clearable=True),
            }
            with widgets.line().classes("knobs"):
                self.fields |= {name: widgets.text_input(label) for name, label in _NUMBERS.items()}
                self.fields["runs"].style("flex: 2")
            self.fields |= {name: widgets.text_input(label) for name, label in _TUNING.items()}
            widgets.note("What is left empty takes the default: every pair, the heuristic policy, and a fixed seed.")
            self.fault = widgets.fault()
            widgets.button("Start", self._start, main=True)
        self._arrange()

    def _arrange(self) -> None:
        self.about.text = _KINDS[self.kind.value]
        self.fields["content"].visible = self.kind.value != "compare"
        for name in _TUNING:
            self.fields[name].visible = self.kind.value == "tune"

    async def _start(self) -> None:
        asked = {name: field.value for name, field in self.fields.items() if field.visible and field.value}
        asked |= {name: asked[name].replace(",", " ").split() for name in _LISTS if name in asked}
        try:
            await self.desk.api.queue(kind=self.kind.value, **asked)
        except LoggedOutError:
            raise
        except RefusedError as error:
            self.fault.text = "\n".join(
                line.removeprefix(f"{self.kind.value}.").removeprefix("--") for line in error.problems
            )
            return
        self.fault.text = ""
        await self.jobs.refresh()
