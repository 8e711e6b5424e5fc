"""The balance dashboard: one sweep's findings and charts, and the win rate across snapshots."""

import asyncio
import re
from functools import partial
from uuid import UUID

from nicegui import ui

from echospire_sim import formatting
from echospire_sim.admin import widgets
from echospire_sim.admin.balance import history, levels, tables
from echospire_sim.admin.balance.job_results import played, report_link, setting_of
from echospire_sim.admin.balance.jobs import RunningJobs
from echospire_sim.admin.balance.labels import selection_label
from echospire_sim.admin.balance.people import PeoplePanel
from echospire_sim.admin.page import PageContext
from echospire_sim.api.errors import RefusedError, UnreachableError
from echospire_sim.api.models.jobs import Measurement, SettingCharts
from echospire_sim.api.models.proposals import causes_first
from echospire_sim.api.models.records import Data, RecordKey
from echospire_sim.report.data import Setting
from echospire_sim.ruleset.schema.rules import LEVELS

# Each with its title and its legend.
_CHARTS = {
    "cards": ("The strongest and the weakest cards", "A line is a 95% interval. ● has an effect, and ○ could be zero."),
    "enemies": ("The deadliest encounters", "A line is a 95% interval."),
    "endings": ("Where runs end", "Each slice of a bar is one cause."),
}
_FIRST_FINDINGS = 40
_MOST_SWEEPS = 100
# Where to look for what a finding names, since two kinds may share an id.
_KINDS = {
    "skill_gap": ("cards", "enemies", "encounters"),
    "overtuned": ("enemies", "encounters"),
    "stall": ("enemies", "encounters"),
    "cannot_lose": ("minigames",),
    "one_build": ("classes",),
}
_ITEMS = ("cards", "relics", "consumables", "events", "statuses", "enemies")


async def draw(page: PageContext) -> None:
    await Dashboard(page).load()


class Dashboard:
    """It follows the live game's standard sweep, unless another is picked."""

    def __init__(self, page: PageContext) -> None:
        self.page, self.chosen, self.sweeps = page, page.choices["/"], list[Measurement]()
        self._standard: Measurement | None = None
        self._loading, self._setting = asyncio.Lock(), 0
        self._shown: UUID | None = None
        self._results: Data = {}
        self._pickers: dict[str, ui.select] = {}
        self._settings: list[SettingCharts] = []
        # What the tools and the body were drawn from, since news that leaves one as it is must not disturb it.
        self._drawn: dict[str, object] = {}
        self.tools = widgets.stack()
        self.running = RunningJobs(page, ("sweep",), self.load)
        self.body = widgets.stack()
        page.watch(self.body, self.load)
        PeoplePanel(page)

    async def _sweep_live(self) -> None:
        self.running.watched.add((await self.page.api.queue(kind="sweep")).id)
        self.chosen["sweep"] = None
        await self.load()
        await self.running.list.refresh()

    async def _pick(self, job_id: str | None) -> None:
        is_standard = self._standard is not None and job_id == str(self._standard.job_id)
        self.chosen["sweep"] = None if is_standard else job_id
        await self.load()
        self._focus("sweep")

    async def _pick_setting(self, number: int) -> None:
        self._setting = number
        await self.load()
        self._focus("setting")

    def _focus(self, picker: str) -> None:
        """The one that had the focus has been drawn again."""
        if picker in self._pickers:
            self._pickers[picker].run_method("focus")

    async def load(self) -> None:
        async with self._loading:
            self._standard, self.sweeps = await self.page.api.standard_sweep(), await self._history()
            picked = (each for each in self.sweeps if str(each.job_id) == self.chosen.get("sweep"))
            sweep = next(picked, self._standard)
            if (job_id := sweep.job_id if sweep else None) != self._shown:
                self._results = await self.page.api.results(sweep.job_id) if sweep else {}
                self._settings = await self._settings_of(sweep) if sweep else []
                self._shown, self._setting = job_id, 0
            shared = (job_id, self._setting, len(self.page.publications))
            compared = [each.job_id for each in self.sweeps if sweep and self._narrow(each.cells)]
            if self.body.is_deleted:
                return
            if self._is_new("tools", (shared, [each.job_id for each in self.sweeps])):
                with self.tools.clear():
                    self._draw_tools(sweep)
            if self._is_new("body", (shared, compared)):
                with self.body.clear():
                    if sweep:
                        self._draw(sweep, self._results)

    def _is_new(self, part: str, state: object) -> bool:
        is_new = part not in self._drawn or self._drawn[part] != state
        self._drawn[part] = state
        return is_new

    async def _history(self) -> list[Measurement]:
        """Newest first. However many experiments there are, they push out no standard sweep."""
        sweeps = await self.page.api.history(limit=_MOST_SWEEPS)
        if len(sweeps) == _MOST_SWEEPS:
            sweeps += await self.page.api.history(limit=_MOST_SWEEPS, standard=True)
        return [*{each.job_id: each for each in filter(None, [*sweeps, self._standard])}.values()]

    async def _settings_of(self, sweep: Measurement) -> list[SettingCharts]:
        """Its figures are in the database, and only its charts need its files."""
        try:
            return await self.page.api.charts(sweep.job_id)
        except (RefusedError, UnreachableError):
            labels = ({name: str(row[name]) for name in Setting._fields} for row in sweep.overall)
            # As the charts do, it opens on the setting that the target is for.
            judged = (self._results.get("target") or {}).get("setting", {}).items()
            in_order = sorted(labels, key=lambda each: not judged <= each.items())
            return [SettingCharts(labels=each, charts={}) for each in in_order]

    def _narrow(self, rows: object) -> list[Data]:
        return _of_setting(rows, self._settings[self._setting].labels)

    def _sweep_name(self, sweep: Measurement) -> str:
        snapshot, when = self.page.snapshot_name(sweep.content), widgets.timestamp(sweep.created_at)
        if self._standard and sweep.job_id == self._standard.job_id:
            return f"Standard sweep of {snapshot}, {when}"
        return f"{sweep.user_name}: {selection_label(self.page, sweep.request)}, on {snapshot}, {when}"

    def _draw_tools(self, sweep: Measurement | None) -> None:
        self._pickers = {}
        with widgets.row():
            if self.sweeps:
                ordered = filter(None, [self._standard, *self.sweeps])
                options = {str(each.job_id): self._sweep_name(each) for each in ordered}
                picker = widgets.select("Sweep", options, sweep and str(sweep.job_id)).classes("sweep-picker")
                picker.props("popup-content-class=sweep-options").on_value_change(lambda event: self._pick(event.value))
                self._pickers["sweep"] = picker
            if len(labels := [each.labels for each in self._settings]) > 1:
                names = {number: setting_of(self.page, each, labels) for number, each in enumerate(labels)}
                self._pickers["setting"] = widgets.select(
                    "Setting", names, self._setting, on_change=lambda event: self._pick_setting(event.value)
                )
            if sweep and self._settings[self._setting].charts:
                report_link(sweep.job_id)
            ui.space()
            if self.page.may_edit:
                widgets.button("Sweep the live game", self._sweep_live, main=True)
        self._notices(sweep)

    def _notices(self, sweep: Measurement | None) -> None:
        live = self.page.snapshot_name(self.page.draft.published)
        if sweep is None:
            widgets.text(
                "The live game has had no standard sweep. One plays every pair, and flags what is out of balance."
            )
            return
        if not self._standard or sweep.job_id != self._standard.job_id:
            with widgets.row().classes("banner"):
                widgets.text(f"This is not the standard sweep. It was run by {self._sweep_name(sweep)}.")
                if self._standard:
                    widgets.small_button("Show the standard sweep", lambda: self._pick(None))
        if sweep.content != self.page.draft.published:
            measured = self.page.snapshot_name(sweep.content)
            widgets.text(f"Not the live game, which is {live}. These figures are of {measured}.", "banner")
        if not self._settings[self._setting].charts:
            widgets.text(
                "This sweep's files cannot be read, so it has no charts or report. Sweep again for those.", "banner"
            )

    def _draw(self, sweep: Measurement, whole: Data) -> None:
        results, setting = {name: self._narrow(rows) for name, rows in whole.items()}, self._settings[self._setting]
        overall = results["overall"][0]
        with ui.element().classes("headline"):
            with widgets.panel(f"Wins {formatting.rate(overall)} of {formatting.counted(overall['runs'], 'run')}"):
                widgets.note(f"Measured {played(self.page, [setting.labels])}.")
                if setting.charts:
                    _heat_map(setting.charts["heat_map"], _band(whole.get("target"), setting.labels))
                else:
                    tables.pairs(self.page, results["cells"])
            with widgets.panel("Findings"):
                flags = sorted(results["flags"], key=lambda flag: causes_first(flag["kind"]))
                self._findings(flags, widgets.stack(), _FIRST_FINDINGS)
        levels.draw(self.page, whole, setting.labels)
        with widgets.panel("Across snapshots"):
            history.draw(self.page, self.sweeps, sweep, partial(_of_setting, labels=setting.labels))
        if setting.charts:
            with ui.element().classes("halves"):
                for name in ("cards", "enemies"):
                    _chart(name, setting.charts)
            _chart("endings", setting.charts)
        tables.draw(self.page, results)

    def _findings(self, flags: list[Data], box: ui.element, most: int) -> None:
        with box.clear().classes("scrolling findings").props("tabindex=0"):
            for flag in flags[:most]:
                with widgets.stack().classes("tight entry"):
                    widgets.heading(flag["summary"], 3)
                    widgets.note(flag["evidence"])
                    if flag.get("levels"):
                        widgets.note(f"Holds for {', '.join(flag['levels'])}. The figures are {flag['policy']}'s.")
                    elif len(flag["policies"]) > 1:
                        widgets.note(f"Found by {' and '.join(flag['policies'])}. The figures are {flag['policy']}'s.")
                    with widgets.row():
                        if key := self._subject(flag):
                            ui.link(f"Edit {self.page.name(*key)}", widgets.record_path(key))
                        if flag["suggestion"]:
                            ui.link("See the proposals", "/proposals")
            if len(flags) > most:
                widgets.button(f"Show all {len(flags)}", lambda: self._findings(flags, box, len(flags)))
            if not flags:
                widgets.note("Nothing was flagged. That is no proof of balance: a small sweep shows only large faults.")

    def _subject(self, flag: Data) -> RecordKey | None:
        # A pair is class/faction, and an ability is class.slot.
        member, *part = re.split("[/.]", flag["id"])
        kinds = _KINDS.get(flag["kind"], _ITEMS) if not part else ("classes", "factions", "events")
        kinds = ("events",) if flag["kind"] == "false_choice" else kinds
        return next(((kind, member) for kind in kinds if member in self.page.names[kind]), None)


def _band(target: Data | None, labels: dict[str, str]) -> tuple[float, float] | None:
    """A job that an earlier release played has one band, or none."""
    own = (
        one for one in (target or {}).get("all", ()) if all(one[key] == labels[key] for key in ("policy", "difficulty"))
    )
    return tuple(found["band"]) if (found := next(own, target)) else None


def _heat_map(chart: Data, target: tuple[float, float] | None) -> None:
    with ui.element().classes("sideways"):
        widgets.chart(chart)
    with ui.element().classes("legend note"):
        for side, mark in formatting.MARKS.items():
            widgets.text(f"{mark} {formatting.MEANINGS[side]}", tag="span")
    band = f"The target is {formatting.band(target)}. " if target else ""
    widgets.note(f"{band}Under each rate is its 95% interval. Darker wins more.")


def _chart(name: str, charts: Data) -> None:
    title, legend = _CHARTS[name]
    with widgets.panel(title):
        widgets.chart(charts[name])
        widgets.note(legend)


def _of_setting(rows: object, labels: dict[str, str]) -> list[Data]:
    def fits(row: Data) -> bool:
        # A finding is given once, for all the policies that it holds for. That of any level concerns every level.
        policies = [*(row.get("policies") or [row["policy"]]), *LEVELS * bool(row.get("levels"))]
        return labels["policy"] in policies and all(
            str(row[name]) == labels[name] for name in labels if name != "policy"
        )

    return [*filter(fits, rows)] if isinstance(rows, list) else []
