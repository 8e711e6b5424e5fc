"""The runs that people have ended, and the reviews of those that a designer picks."""

from functools import partial

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.job_results import pair_name
from echospire_sim.admin.balance.jobs import job_panel
from echospire_sim.admin.page import PageContext
from echospire_sim.api.errors import InvalidError
from echospire_sim.api.models.jobs import FIELD_TITLES
from echospire_sim.api.models.runs import ABANDONED, RunDigest
from echospire_sim.formatting import counted
from echospire_sim.ruleset.schema.rules import LEVELS

_PAGE = 8
_ENDINGS = {"win": "Won", "death": "Died", ABANDONED: "Abandoned", "stall": "Stalled"}
_ENDINGS |= {"loop": "Ended in a loop", "overflow": "Outgrew a limit"}


async def draw(page: PageContext) -> None:
    await _RunPicker(page).show()


class _RunPicker:
    def __init__(self, page: PageContext) -> None:
        self.page, self._start = page, 0
        with ui.element().classes("launcher"):
            with widgets.panel("Players' runs"):
                with widgets.row().classes("controls"):
                    self.filters = {
                        "class_id": widgets.select("Class", page.names["classes"], clearable=True),
                        "status": widgets.select("Ending", _ENDINGS, clearable=True),
                    }
                with widgets.row().classes("controls"):
                    self.seed = widgets.text_input("Seed").props("clearable debounce=300 maxlength=64")
                    self.level = widgets.select(FIELD_TITLES["level"], {name: name for name in LEVELS}, "regular")
                    self.level.visible = page.may_edit
                self.runs = widgets.stack()
                with widgets.row().classes("end"):
                    self.newer = widgets.button("Newer", lambda: self.show(self._start - _PAGE))
                    self.older = widgets.button("Older", lambda: self.show(self._start + _PAGE))
            self.jobs = job_panel(page, "Reviews", "review")
        for field in (*self.filters.values(), self.seed):
            field.on_value_change(lambda: self.show())

    def _asked(self) -> dict[str, str | None]:
        seed = (self.seed.value or "").strip() or None
        return {name: field.value for name, field in self.filters.items()} | {"seed": seed}

    async def show(self, start: int = 0) -> None:
        asked, empty = self._asked(), "Nobody has ended such a run."
        try:
            runs = await self.page.api.latest_runs(**asked, offset=max(0, start), limit=_PAGE + 1)
        except InvalidError:
            runs, empty = [], "That is not a seed. Write its number, or its code with SPIRE- in front."
        # A slow answer must not replace that of a later search.
        if self.runs.is_deleted or asked != self._asked():
            return
        self._start, self.newer.enabled, self.older.enabled = start, start > 0, len(runs) > _PAGE
        with self.runs.clear():
            for run in runs[:_PAGE]:
                self._entry(run)
            if not runs:
                widgets.note(empty if any(asked.values()) else "Nobody has ended a run on this server yet.")

    def _entry(self, run: RunDigest) -> None:
        page = self.page
        with widgets.stack().classes("tight entry run"):
            with widgets.row():
                widgets.heading(pair_name(page, run.model_dump()), 3)
                ui.space()
                if page.may_edit:
                    widgets.small_button("Review", partial(self._review, run))
            game = f"{page.name('quests', run.quest_id)} on {page.name('difficulties', run.difficulty)}"
            ending = f"{_ENDINGS[run.status]} after {counted(run.nodes_cleared, 'node')}"
            widgets.text(f"{ending} of {game}" + f", tier {run.tier}" * (run.tier > 1))
            widgets.note(f"Seed {run.code}, on {page.snapshot_name(run.content)}")
            widgets.note(f"Player {run.player[:6]}, {widgets.timestamp(run.created_at)}")

    async def _review(self, run: RunDigest) -> None:
        await self.page.api.queue(kind="review", run_id=run.id, level=self.level.value)
        ui.notify("It is under Reviews.")
        await self.jobs.refresh()
