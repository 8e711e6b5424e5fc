"""The top findings, for the terminal."""

import shlex

import polars as pl

from echospire_sim.analysis.dataset import SETTING
from echospire_sim.analysis.results import Results
from echospire_sim.cli.output import console, plain

MOST_SHOWN = 8
# The grid has already shown the pairs, so they must not crowd out the rest.
MOST_OF_A_KIND = 2


def print_findings(results: Results) -> None:
    flags, out = results.flags(), console()
    top = flags.filter(pl.int_range(pl.len()).over("kind") < MOST_OF_A_KIND).head(MOST_SHOWN)
    varying = [name for name in SETTING if results.settings[name].n_unique() > 1]
    out.print(
        f"\n{flags.height} findings" + f", of which these {top.height} lead:" * (top.height < flags.height),
        style="bold",
    )
    for number, flag in enumerate(top.iter_rows(named=True), 1):
        notes = [str(flag[name]) for name in varying] + [f"holds for {flag['holds_for']}"] * bool(flag["holds_for"])
        out.print(plain(f"{number}. {flag['summary']}" + f" [{', '.join(notes)}]" * bool(notes)), style="bold")
        out.print(plain(f"   {flag['evidence']}"))
        # Unwrapped, so that they can be copied.
        out.print(plain(f"   Try: echospire compare {flag['suggestion']}"), soft_wrap=True)
        if flag["run_id"] is not None:
            out.print(
                plain(f"   See: echospire replay {shlex.quote(str(results.folder))} {flag['run_id']}"), soft_wrap=True
            )
    out.print()
