"""One run's chance of winning, and its costliest decisions."""

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.jobs import JobState
from echospire_sim.api.models.records import Data
from echospire_sim.report.reviews import NOTHING_FOUND, chance_chart, read_review


def draw(_: PageContext, job: JobState, results: Data) -> None:
    review = read_review(results)
    widgets.text(review.title, "verdict")
    with ui.element():
        widgets.chart(chance_chart(review))
    for line in review.decision_lines() or [NOTHING_FOUND]:
        widgets.text(line)
    widgets.note(
        "A cost is in points of win rate, with its 95% interval. "
        "A drop in the chart with no number is bad luck, or a cost too small to confirm."
    )
    ui.link("Open as a page", f"/reports/{job.id}", new_tab=True)
