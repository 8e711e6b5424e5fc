"""The top findings, for the terminal."""

from typing import Any

import polars as pl

from echospire_sim.analysis.findings import REFERENCE_POLICY
from echospire_sim.analysis.stored_sweep import SETTING
from echospire_sim.cli.output import console, plain, print_shortfall
from echospire_sim.formatting import counted
from echospire_sim.report.results import Results
from echospire_sim.shell_commands import command_line

MOST_SHOWN = 8
# The grid has already shown the pairs, so they must not crowd out the rest.
MOST_OF_A_KIND = 2


def print_findings(results: Results) -> None:
    flags, out = results.flags(), console()
    # Variants mostly repeat each other's findings.
    distinct = flags.unique(["kind", "id"], keep="first", maintain_order=True)
    top = distinct.filter(pl.int_range(pl.len()).over("kind") < MOST_OF_A_KIND).head(MOST_SHOWN)
    varying = [name for name in SETTING if results.settings[name].n_unique() > 1]
    out.print(
        f"\n{counted(flags.height, 'finding')}" + f", of which these {top.height} lead:" * (top.height < flags.height),
        style="bold",
    )
    print_shortfall(results)
    for number, flag in enumerate(top.iter_rows(named=True), 1):
        notes = [str(flag[name]) for name in varying] + [f"holds for {flag['holds_for']}"] * bool(flag["holds_for"])
        out.print(plain(f"{number}. {flag['summary']}" + f" [{', '.join(notes)}]" * bool(notes)), style="bold")
        out.print(plain(f"   {flag['evidence']}"))
        # Unwrapped, so that they can be copied.
        if flag["suggestion"]:
            out.print(plain(f"   Try: {_trial(results, flag)}"), soft_wrap=True)
        if flag["run_id"] is not None:
            out.print(
                plain(f"   See: echospire replay {command_line(results.folder)} {flag['run_id']}"), soft_wrap=True
            )
    out.print()


def _trial(results: Results, flag: dict[str, Any]) -> str:
    """The suggestion, tried on the content and in the setting where the finding was made."""
    rules, policy = results.content_of(flag["variant"]).pack.rules, flag["policy"]
    words = ["--content", results.folder / results.manifest.experiment.variants[flag["variant"]].file]
    for option, value, usual in (
        (
            "--policy",
            results.folder / results.manifest.policy_path(policy) if "." in policy else policy,
            REFERENCE_POLICY,
        ),
        ("--difficulty", flag["difficulty"], rules.default_difficulty),
        ("--quest", flag["quest"], rules.default_quest),
        ("--tier", flag["spire_tier"], 1),
    ):
        words += [option, value] * (value != usual)
    if flag["kind"] == "win_rate":
        words += ["--class", flag["id"].partition("/")[0]]
    return f"echospire compare {command_line(*words)} {flag['suggestion']}"
