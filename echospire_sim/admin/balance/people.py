"""The dashboard's panel on people: their runs of the live game, beside the three levels."""

from nicegui import ui

from echospire_sim import formatting
from echospire_sim.admin import widgets
from echospire_sim.admin.balance.job_results import report_link, setting_of
from echospire_sim.admin.balance.jobs import RunningJobs
from echospire_sim.admin.page import PageContext
from echospire_sim.admin.widgets import SortableCell
from echospire_sim.api.models.jobs import JobState, JobStatus
from echospire_sim.api.models.records import Data

_GAME = ("difficulty", "quest", "spire_tier")
_PLAYERS = {"who": "Player", "rate": "Win rate on these seeds", "given_up": "Given up at a decision"}
_CARDS = {"name": "Card", "people": "People take it", "level": "The level would", "difference": "Difference, in points"}


class PeoplePanel:
    def __init__(self, page: PageContext) -> None:
        self._page = page
        self._shown: object = ()
        with widgets.panel("People"):
            self._body = widgets.stack()
            self._running = RunningJobs(page, ("collect",), self._load)
        page.watch(self._body, self._load)

    async def _collect(self) -> None:
        self._running.watched.add((await self._page.api.queue(kind="collect")).id)
        await self._running.list.refresh()

    async def _load(self) -> None:
        live = self._page.draft.published
        job = next(iter(await self._page.api.jobs(kind="collect", status=JobStatus.DONE, content=live, limit=1)), None)
        if self._shown == (shown := job and job.id):
            return
        results = await self._page.api.results(job.id) if job else {}
        if not self._body.is_deleted:
            self._shown = shown
            with self._body.clear():
                self._draw(job, results)

    def _draw(self, job: JobState | None, results: Data) -> None:
        with widgets.row():
            if job:
                widgets.note(
                    f"The latest {results['runs']:,} runs of the live game, as of {widgets.timestamp(job.updated_at)}."
                )
                report_link(job.id)
            else:
                widgets.note("People's runs of the live game have not been collected.")
            ui.space()
            if self._page.may_edit:
                widgets.button("Collect people's runs", self._collect)
        if job:
            games = sorted((row for row in results["people"] if row["who"] == "human"), key=lambda row: -row["runs"])
            names = {number: setting_of(self._page, game, games) for number, game in enumerate(games)}
            picker, tables = widgets.select("Game", names, 0), widgets.stack()
            picker.on_value_change(lambda event: self._tables(tables, results, games[event.value]))
            picker.visible = len(games) > 1
            self._tables(tables, results, games[0])

    def _tables(self, box: ui.element, results: Data, game: Data) -> None:
        players, cards = (
            [row for row in results[name] if all(row[key] == game[key] for key in _GAME)]
            for name in ("people", "people_cards")
        )
        with box.clear():
            widgets.table(_PLAYERS, [*map(_player_row, players)]).classes("figures")
            people = f"{game['players']:,} {'person' if game['players'] == 1 else 'people'}"
            widgets.note(
                f"{formatting.counted(game['runs'], 'run')} by {people}, with 95% intervals. "
                "Each level played the same seeds and judged the same decisions. "
                "What is given up is measured against the move that they think best."
            )
            if cards:
                widgets.heading("Cards that people value differently from the closest level", 3)
                widgets.table(_CARDS, [*map(self._card_row, cards)], 10).classes("figures")
            else:
                widgets.note("No card is shown to be valued differently from the closest level.")

    def _card_row(self, row: Data) -> Data:
        return {
            "name": self._page.name("cards", row["id"]),
            "link": widgets.record_path(("cards", row["id"])),
            "people": SortableCell(row["pick_rate"], formatting.percent(row["pick_rate"])),
            "level": SortableCell(row["level_rate"], formatting.percent(row["level_rate"])),
            "difference": SortableCell(row["difference"], formatting.points(row, "difference", "")),
        }


def _player_row(row: Data) -> Data:
    return {
        "who": formatting.player_name(row),
        "rate": SortableCell(row["win_rate"], formatting.rate(row)),
        "given_up": SortableCell(row["mistakes"], formatting.given_up(row)),
    }
