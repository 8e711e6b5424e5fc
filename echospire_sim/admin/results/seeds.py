"""Seeds for daily runs, ready to copy."""

from collections import defaultdict

from echospire_sim import formatting
from echospire_sim.admin import widgets
from echospire_sim.admin.page import PageContext
from echospire_sim.admin.widgets import SortableCell
from echospire_sim.api.models.jobs import JobState
from echospire_sim.api.models.records import Data

_PAGE = 14
_CODE_CELL = """<q-td :props="props"><span class="path">{{ props.value }}</span>
<button type="button" class="small" :data-copy="props.value" :aria-label="'Copy ' + props.value">Copy</button></q-td>"""


def draw(_page: PageContext, _: JobState, results: Data) -> None:
    seeds, rates = results["seeds"], defaultdict[str, list[float]](list)
    for pair in results["pairs"]:
        rates[pair["seed"]].append(pair["win_rate"])
    with widgets.row():
        band = formatting.band(tuple(results["band"]))
        widgets.text(f"{formatting.counted(len(seeds), 'seed')} in the band of {band}", "verdict")
        if seeds:
            widgets.copy_button("Copy all the codes", "\n".join(seed["code"] for seed in seeds))
    if not results["reached"]:
        advice = "Widen the band, or choose a difficulty or a level that wins nearer to it."
        widgets.text(f"That is fewer than were asked for. {advice}", "banner")
    if seeds:
        columns = {"code": "Code", "rate": "Win rate", "plays": "Plays"}
        columns |= {"pairs": "Hardest and easiest pair"} if len(results["pairs"]) > len(seeds) else {}
        table = widgets.table(
            columns, [_row(seed, rates[seed["seed"]]) for seed in seeds], _PAGE * (len(seeds) > _PAGE)
        )
        table.classes("figures").add_slot("body-cell-code", _CODE_CELL)
    widgets.note(f"From {results['candidates']:,} candidates. The figures are of fresh plays, with 95% intervals.")


def _row(seed: Data, pairs: list[float]) -> Data:
    return {
        "code": seed["code"],
        "rate": SortableCell(seed["win_rate"], formatting.rate(seed)),
        "plays": SortableCell(seed["plays"], f"{seed['plays']:,}"),
        "pairs": SortableCell(min(pairs), f"{formatting.percent(min(pairs))} and {formatting.percent(max(pairs))}"),
    }
