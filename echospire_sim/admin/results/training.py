"""How a training went, and where its weights are."""

from functools import partial

from nicegui import ui

from echospire_sim import formatting
from echospire_sim.admin import widgets
from echospire_sim.admin.page import PageContext
from echospire_sim.admin.widgets import SortableCell
from echospire_sim.api.models.jobs import JobState
from echospire_sim.api.models.records import Data
from echospire_sim.report import drawing

_COLUMNS = {"class": "Class", "before": "Old weights", "after": "New weights", "gain": "Gain, in points"}


def draw(page: PageContext, job: JobState, results: Data) -> None:
    def show_places() -> None:
        with places.clear():
            for test in results["classes"]:
                with widgets.row():
                    _place(page, job, test["class"], results["players"].get(test["class"]))

    places = widgets.stack().classes("tight")
    page.watch(places, show_places)
    show_places()
    widgets.table(_COLUMNS, [_row(page, test) for test in results["classes"]]).classes("figures")
    widgets.note(
        f"For the table, both played the same {results['classes'][0]['test_runs']:,} fresh seeds of each class, on the "
        "mix of games that was practised. The chart follows expert with no search as it learnt, on the default "
        "difficulty and quest if those were among them. The intervals are 95%."
    )
    with ui.element():
        widgets.chart(_learning_curves(page, results["curve"]))


def _place(page: PageContext, job: JobState, hero: str, hash: str | None) -> None:
    name = page.name("classes", hero)
    if hash is None:
        widgets.text(f"{name}: no clear gain, so the old weights stay.", "verdict")
    elif hash != page.draft.players.get(hero):
        widgets.text(f"{name}: the new weights beat the old, but the draft has others.", "verdict")
        if page.may_edit:
            widgets.small_button(f"Use these for {name}", partial(_use, page, job, hero, page.draft.revision))
    elif hero in page.draft.retrained:
        widgets.text(f"{name}: the new weights are in the draft.", "verdict")
        ui.link("Review and publish", "/publish")
    else:
        widgets.text(f"{name}: the new weights are live.", "verdict")


async def _use(page: PageContext, job: JobState, hero: str, revision: int) -> None:
    try:
        await page.api.replace_weights(hero, await page.api.trained_weights(job.id, hero), revision)
    finally:
        await page.refresh()


def _row(page: PageContext, test: Data) -> Data:
    gain = test["after"] - test["before"]
    return {
        "class": page.name("classes", test["class"]),
        "gain": SortableCell(gain, formatting.change(gain, test["low"], test["high"], "")),
    } | {side: SortableCell(test[side], formatting.percent(test[side])) for side in ("before", "after")}


def _learning_curves(page: PageContext, points: list[Data]) -> drawing.Chart:
    traces = []
    for number, hero in enumerate(dict.fromkeys(point["class"] for point in points)):
        name, own = page.name("classes", hero), [point for point in points if point["class"] == hero]
        hover = [drawing.plain(name, f"{formatting.rate(one)} after {one['runs']:,} runs") for one in own]
        traces.append(drawing.rate_curve(name, number, (point["runs"] for point in own), own, hover))
    axes = {"xaxis": drawing.axis("Runs learnt from", showgrid=False), "yaxis": drawing.rate_axis("Win rate")}
    return drawing.chart(traces, 280, **axes, **drawing.top_legend())
