"""The pairs of cards and relics that are worth more together than apart, or less."""

from echospire_sim import formatting
from echospire_sim.admin import widgets
from echospire_sim.admin.page import PageContext
from echospire_sim.admin.widgets import SortableCell
from echospire_sim.api.models.jobs import JobState
from echospire_sim.api.models.records import Data

_STARTS = {"neither": "Neither", "first": "First", "second": "Second", "both": "Both"}


def draw(page: PageContext, _: JobState, results: Data) -> None:
    pairs = results["pairs"]
    if not pairs:
        widgets.text("No pair was confirmed", "verdict")
    for hero in dict.fromkeys(pair["class"] for pair in pairs):
        own = [pair for pair in pairs if pair["class"] == hero]
        widgets.text(f"{page.name('classes', hero)}: {formatting.counted(len(own), 'confirmed pair')}", "verdict")
        widgets.table({"pair": "Pair", "synergy": "Synergy"} | _STARTS, [*map(_row, own)]).classes("estimates")
    if pairs:
        widgets.note(
            "A synergy is what the two add beyond their sum, in log-odds with its 95% interval: 0.4 is 10 points of "
            "an even game. Below zero, they get in each other's way or do the same job. The other columns are the "
            "win rates of runs that start with neither, one or both."
        )
    widgets.note(
        f"{formatting.counted(results['screened'], 'pair')} screened and {results['tested']} tested, as "
        f"{results['policy']} plays on {page.name('difficulties', results['difficulty'])}. "
        "To test a pair that is not listed, choose both of its pieces."
    )


def _row(pair: Data) -> Data:
    return {
        "pair": " + ".join(pair["names"]),
        "synergy": widgets.estimate(pair["synergy"], "{synergy:+.2f} ({low:+.2f} to {high:+.2f})".format_map(pair)),
    } | {start: SortableCell(pair[start], formatting.percent(pair[start])) for start in _STARTS}
