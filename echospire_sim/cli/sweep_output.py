"""A sweep in the terminal: the class × faction grid of win rates, and the top findings."""

import sys
from typing import Any

import polars as pl
from rich import box
from rich.table import Table
from rich.text import Text

from echospire_sim.analysis.findings.pairs import shown_target
from echospire_sim.analysis.stored_sweep import SETTING
from echospire_sim.cli.output import console, in_points, plain, print_frame, print_shortfall, without_constant
from echospire_sim.formatting import band, counted, percent
from echospire_sim.report.results import Results
from echospire_sim.runner.request import regular_level
from echospire_sim.shell_commands import command_line
from echospire_sim.telemetry.manifest import HUMAN

_STYLES = {"inside": "blue", "outside": "bold dark_orange", "undecided": "dim"}
_MOST_VARIANTS = 2
_MOST_GRIDS = 6
_MOST_SHOWN = 8
# The grid has already shown the pairs, so they must not crowd out the rest.
_MOST_OF_A_KIND = 2
_UNENDED = ("stalls", "loops", "overflows")


class Grids:
    """One grid for each setting, since win rates are never pooled over them; or, for many, one row each."""

    def __init__(self) -> None:
        self._printed: list[str] = []

    def print_policy(self, results: Results, policy: str) -> None:
        """As soon as it has played."""
        if _are_few(results) and policy not in self._printed:
            if not self._printed:
                _print_question(results)
            self._printed.append(policy)
            _print_each(results, policy)
            sys.stdout.flush()

    def print_rest(self, results: Results) -> None:
        for policy in results.settings["policy"].unique(maintain_order=True):
            self.print_policy(results, policy)
        if _are_few(results):
            _print_targets(results)
        else:
            _print_question(results)
            _print_overall(results)
        if (precision := results.manifest.experiment.precision) and results.finished:
            wide = results.win_rates().filter(pl.col("high") - pl.col("low") > precision)
            if wide.height:
                print(f"{wide.height} cells reached --runs before their intervals were as narrow as {precision}.")


def _are_few(results: Results) -> bool:
    return len(results.manifest.experiment.variants) <= _MOST_VARIANTS and results.settings.height <= _MOST_GRIDS


def _print_question(results: Results) -> None:
    if question := results.manifest.experiment.question:
        console().print(plain(f"\n{question}"), style="bold")


def _print_overall(results: Results) -> None:
    extremes = (
        results.win_rates()
        .group_by(SETTING)
        .agg(lowest_pair=pl.col("win_rate").min(), highest_pair=pl.col("win_rate").max())
    )
    rates = ["win_rate", "low", "high", "lowest_pair", "highest_pair"]
    overall = results.overall().join(extremes, on=SETTING, maintain_order="left")
    unended = [name for name in _UNENDED if overall[name].sum()]
    shown = without_constant(overall.select(*SETTING, "runs", *rates, *unended), tuple(SETTING))
    print()
    print_shortfall(results)
    print_frame(in_points(shown, rates, []), shown.height)
    print("\nPercentages, with 95% intervals. Each pair counts equally, and --json gives every one.")


def _print_each(results: Results, policy: str) -> None:
    out, every_cell = console(), results.win_rates()
    for totals in results.overall().filter(policy=policy).iter_rows(named=True):
        cells = every_cell.filter(**{name: totals[name] for name in SETTING})
        least, most = cells["runs"].min(), cells["runs"].max()
        size = f"{least!r}" if least == most else f"{least!r} to {most!r}"
        variant, tier = totals["variant"], totals["spire_tier"]
        named = f", variant {variant}" * (variant != "base") + f", tier {tier}" * (tier != 1)
        heading = "{policy} on {difficulty}, {quest}".format_map(totals)
        out.print(plain(f"\n{heading}{named}: {size} runs a pair"), style="bold")
        if _is_short(results, policy):
            print_shortfall(results)
        if shown_target(results, totals) is None:
            cells = cells.with_columns(verdict=None, runs_to_decide=None)
        out.print(_grid(cells))
        out.print(_totals(totals, cells))


def _is_short(results: Results, policy: str) -> bool:
    """A policy that has ended is whole, though others have yet to play."""
    manifest = results.manifest
    own = [number for number, cell in enumerate(manifest.experiment.cells) if cell.policy_id == policy]
    return sum(shard.runs for shard in manifest.shards if shard.cell in own) < sum(manifest.targets[one] for one in own)


def _print_targets(results: Results) -> None:
    bands, played = results.content.pack.rules.bands, set(results.settings.select("policy", "difficulty").iter_rows())
    named = [setting for setting in bands if setting in played] or [*bands][:1]
    targets = "; ".join(f"{band(bands[setting].shares)}: the target for {' on '.join(setting)}" for setting in named)
    console().print(plain(f"\n95% Wilson intervals, judged against {targets}."))


def _grid(cells: pl.DataFrame) -> Table:
    factions = sorted(set(cells["faction"]))
    table = Table("", box=box.HORIZONTALS, show_lines=True, padding=(0, 0, 0, 1), pad_edge=False, show_edge=False)
    for faction in factions:
        table.add_column(faction, justify="right", overflow="fold")
    for (hero,), row in cells.group_by("class", maintain_order=True):
        by_faction = {cell["faction"]: cell for cell in row.iter_rows(named=True)}
        table.add_row(hero, *(_cell(by_faction[name]) if name in by_faction else "" for name in factions))
    return table


def _cell(cell: dict[str, Any]) -> Text:
    if cell["runs"] == 0:
        return Text("no runs", style="dim")
    return Text.assemble(
        (f"{percent(cell['win_rate'])}\n", "bold"),
        f"{percent(cell['low'], unit='')}-{percent(cell['high'], unit='')}",
        (f"\n{cell['verdict']}", _STYLES[cell["verdict"]]) if cell["verdict"] else "",
    )


def _totals(totals: dict[str, Any], cells: pl.DataFrame) -> str:
    rest = "".join(f", {totals[name]:,} {name}" for name in _UNENDED if totals[name])
    how = " for the average pair" * (cells["runs"].n_unique() > 1)
    line = f"{totals['wins']:,} wins ({percent(totals['win_rate'] or 0)}{how}), {totals['deaths']:,} deaths{rest}."
    if (needed := cells["runs_to_decide"].drop_nulls().sort()).len():
        line += f"\nAbout --runs {needed[(needed.len() - 1) // 2]} would decide half of the undecided pairs."
    return line


def print_findings(results: Results) -> None:
    flags, out = results.flags(), console()
    # Variants mostly repeat each other's findings.
    distinct = flags.unique(["kind", "id"], keep="first", maintain_order=True)
    top = distinct.filter(pl.int_range(pl.len()).over("kind") < _MOST_OF_A_KIND).head(_MOST_SHOWN)
    varying = [name for name in SETTING if results.settings[name].n_unique() > 1]
    out.print(
        f"\n{counted(flags.height, 'finding')}" + f", of which these {top.height} lead:" * (top.height < flags.height),
        style="bold",
    )
    print_shortfall(results)
    for number, flag in enumerate(top.iter_rows(named=True), 1):
        notes = [str(flag[name]) for name in varying]
        if flag["levels"] and "policy" in varying:
            notes.append(f"holds for {', '.join(flag['levels'])}")
        elif flag["holds_for"]:
            notes.append(f"holds for {flag['holds_for']}")
        out.print(plain(f"{number}. {flag['summary']}" + f" [{', '.join(notes)}]" * bool(notes)), style="bold")
        out.print(plain(f"   {flag['evidence']}"))
        # Unwrapped, so that they can be copied.
        if flag["suggestion"]:
            out.print(plain(f"   Try: {_compare_command(results, flag)}"), soft_wrap=True)
        if flag["run_id"] is not None:
            out.print(
                plain(f"   See: echospire replay {command_line(results.folder)} {flag['run_id']}"), soft_wrap=True
            )
    out.print()


def _compare_command(results: Results, flag: dict[str, Any]) -> str:
    """The suggestion, tried on the content and in the setting where the finding was made."""
    rules, policy = results.content_of(flag["variant"]).pack.rules, flag["policy"]
    words = ["--content", results.folder / results.manifest.experiment.variants[flag["variant"]].file]
    (regular,) = regular_level(results.content)
    stored = results.folder / results.manifest.policy_path(policy) if "." in policy else policy
    for option, value, usual in (
        ("--policy", regular if policy == HUMAN else stored, regular),
        ("--difficulty", flag["difficulty"], rules.default_difficulty),
        ("--quest", flag["quest"], rules.default_quest),
        ("--tier", flag["spire_tier"], 1),
    ):
        words += [option, value] * (value != usual)
    if flag["kind"] == "win_rate":
        words += ["--class", flag["id"].partition("/")[0]]
    return f"echospire compare {command_line(*words)} {flag['suggestion']}"
