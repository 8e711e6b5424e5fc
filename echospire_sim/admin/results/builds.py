"""The kinds of deck that each class ends with."""

from echospire_sim import formatting
from echospire_sim.admin import widgets
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.jobs import JobState
from echospire_sim.api.models.records import Data

_COLUMNS = {"cards": "Defining cards", "share": "Share of decks", "rate": "Win rate", "cost": "Cost to force"}


def draw(page: PageContext, _: JobState, results: Data) -> None:
    builds = results["builds"]
    for flag in results["flags"]:
        widgets.text(f"{flag['summary']} {flag['evidence']}", "banner")
    for hero in dict.fromkeys(build["class"] for build in builds):
        own = [build for build in builds if build["class"] == hero]
        widgets.text(f"{page.name('classes', hero)}: {formatting.counted(len(own), 'build')}", "verdict")
        widgets.table(_COLUMNS, [*map(_row, own)]).classes("estimates")
    if builds:
        widgets.note(
            f"As {builds[0]['policy']} plays on {page.name('difficulties', builds[0]['difficulty'])}, with 95% "
            "intervals. A win rate flatters a build that comes together late, so go by the cost to force: the points "
            "of win rate that are lost by taking those cards from the start of every run."
        )
    if unmeasured := page.class_names(results["unmeasured"]):
        widgets.text(f"Too few runs of {formatting.listed(unmeasured)} drafted a card. Play more runs.", "banner")


def _row(build: Data) -> Data:
    share = {"win_rate": build["share"], "low": build["share_low"], "high": build["share_high"]}
    cost = formatting.change(build["cost_to_force"], build["cost_low"], build["cost_high"], "")
    return {
        "cards": build["name"],
        "share": widgets.estimate(build["share"], formatting.rate(share)),
        "rate": widgets.estimate(build["win_rate"], formatting.rate(build)),
        "cost": widgets.estimate(build["cost_to_force"], cost),
    }
