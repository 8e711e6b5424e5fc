"""The balance dashboard: one sweep's findings and charts, and the win rate across snapshots."""

import re
from uuid import UUID

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance import figures, history
from echospire_sim.admin.balance.jobs import JobList
from echospire_sim.admin.balance.outcomes import played, report_link, setting_of
from echospire_sim.admin.desk import Desk
from echospire_sim.analysis.display import wording
from echospire_sim.service.content.records import Data, RecordKey
from echospire_sim.service.jobs.job_shapes import UNFINISHED, JobState, Measurement, Status

_CHARTS = {
    "cards": "The strongest and the weakest cards",
    "enemies": "The deadliest encounters",
    "endings": "Where runs end",
}
_FIRST_FINDINGS = 40
_MOST_WATCHED = 5
# Where to look for what a finding names, since two kinds may share an id.
_KINDS = {"overtuned": ("enemies", "encounters"), "stall": ("enemies", "encounters"), "cannot_lose": ("minigames",)}
_ITEMS = ("cards", "relics", "consumables", "events", "statuses", "enemies")


async def draw(desk: Desk) -> None:
    await Dashboard(desk).load()


class Dashboard:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.chosen, self.sweeps = desk, desk.choices["/"], list[Measurement]()
        self._running, self._watched = set[UUID](), set[UUID]()
        self._shown: UUID | None = None
        self.tools = widgets.line()
        self.jobs = JobList(desk, self._watched_sweeps)
        self.body = widgets.stack()

    async def _watched_sweeps(self) -> list[JobState]:
        """Those under way, and those that failed while this page was open."""
        jobs = await self.desk.api.jobs(kind="sweep", limit=_MOST_WATCHED)
        has_news = any(job.id in self._running and job.status == Status.DONE for job in jobs)
        self._watched |= self._running
        self._running = {job.id for job in jobs if job.status in UNFINISHED}
        if has_news:
            self.chosen.pop("sweep", None)
            await self.load()
        failed = {job.id for job in jobs if job.status == Status.FAILED} & self._watched
        return [job for job in jobs if job.id in self._running | failed]

    async def _sweep_live(self) -> None:
        self._running.add((await self.desk.api.queue(kind="sweep")).id)
        await self.jobs.refresh()

    async def load(self, setting: int = 0, **choice: str) -> None:
        self.chosen |= choice
        self.sweeps = await self.desk.api.history()
        sweep = next((each for each in self.sweeps if str(each.job_id) == self.chosen.get("sweep")), None)
        sweep = sweep or next(iter(self.sweeps), None)
        if sweep is None:
            self.body.clear()
            with self.tools.clear():
                widgets.text("No sweep has been run yet. One plays every pair, and flags what is out of balance.")
                self._sweep_button()
            return
        # The sweep whose setting was chosen may have been deleted since.
        setting, self._shown = setting if sweep.job_id == self._shown else 0, sweep.job_id
        results, settings = await self.desk.api.results(sweep.job_id), await self.desk.api.charts(sweep.job_id)
        labels = settings[setting].labels
        with self.tools.clear():
            self._draw_tools(sweep, [each.labels for each in settings], setting)
        with self.body.clear():
            self._draw(
                sweep,
                {name: _of_setting(rows, labels) for name, rows in results.items()},
                settings[setting].charts,
                labels,
            )

    def _sweep_button(self) -> None:
        if self.desk.may_edit:
            widgets.button("Sweep the live game", self._sweep_live, main=True)

    def _draw_tools(self, sweep: Measurement, settings: list[dict[str, str]], setting: int) -> None:
        options = {
            str(each.job_id): f"{self.desk.snapshot_name(each.content).capitalize()}, {widgets.moment(each.created_at)}"
            for each in self.sweeps
        }
        widgets.select("Sweep", options, str(sweep.job_id), on_change=lambda event: self.load(sweep=event.value))
        if len(settings) > 1:
            names = {number: setting_of(labels, settings) for number, labels in enumerate(settings)}
            widgets.select("Setting", names, setting, on_change=lambda event: self.load(event.value))
        self._outdated_badge(sweep)
        report_link(sweep.job_id)
        ui.space()
        self._sweep_button()

    def _outdated_badge(self, sweep: Measurement) -> None:
        def show() -> None:
            live = self.desk.draft.published
            badge.text = f"Not the live game, which is {self.desk.snapshot_name(live)}"
            badge.visible = sweep.content != live

        self.desk.watch(badge := widgets.badge("", "warn"), show)
        show()

    def _draw(self, sweep: Measurement, results: Data, charts: Data, labels: dict[str, str]) -> None:
        overall = results["overall"][0]
        with ui.element().classes("headline"):
            with widgets.panel(f"Wins {wording.rate(overall)} of {overall['runs']:,} runs"):
                widgets.note(f"Measured {played(self.desk, [labels])}.")
                widgets.chart(charts["heat_map"])
            with widgets.panel("Findings"):
                self._findings(results["flags"], widgets.stack(), _FIRST_FINDINGS)
        with widgets.panel("Across snapshots"):
            history.draw(self.desk, self.sweeps, sweep, lambda rows: _of_setting(rows, labels))
        with ui.element().classes("halves"):
            for name in ("cards", "enemies"):
                with widgets.panel(_CHARTS[name]):
                    widgets.chart(charts[name])
        with widgets.panel(_CHARTS["endings"]):
            widgets.chart(charts["endings"])
        figures.draw(self.desk, results)

    def _findings(self, flags: list[Data], box: ui.element, most: int) -> None:
        with box.clear().classes("scrolling findings"):
            for flag in flags[:most]:
                with widgets.stack().classes("tight entry"):
                    widgets.heading(flag["summary"], 3)
                    widgets.note(flag["evidence"])
                    if len(flag["policies"]) > 1:
                        widgets.note(f"Found by {' and '.join(flag['policies'])}. The figures are {flag['policy']}'s.")
                    with widgets.line():
                        if key := self._subject(flag):
                            ui.link(f"Edit {self.desk.name(*key)}", widgets.record_path(key))
                        if flag["suggestion"]:
                            ui.link("See the proposals", "/proposals")
            if len(flags) > most:
                widgets.button(f"Show all {len(flags)}", lambda: self._findings(flags, box, len(flags)))
            if not flags:
                widgets.note("Nothing was flagged. That is no proof of balance: a small sweep shows only large faults.")

    def _subject(self, flag: Data) -> RecordKey | None:
        # A pair is class/faction, and an ability is class.slot.
        member, *part = re.split("[/.]", flag["id"])
        kinds = ("classes", "factions", "events") if part else _KINDS.get(flag["kind"], _ITEMS)
        return next(((kind, member) for kind in kinds if member in self.desk.names[kind]), None)


def _of_setting(rows: object, labels: dict[str, str]) -> list[Data]:
    def fits(row: Data) -> bool:
        # A finding is given once, for all the policies that it holds for.
        policies = row.get("policies") or [row["policy"]]
        return labels["policy"] in policies and all(
            str(row[name]) == labels[name] for name in labels if name != "policy"
        )

    return [*filter(fits, rows)] if isinstance(rows, list) else []
