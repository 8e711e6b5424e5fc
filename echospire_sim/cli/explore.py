"""The commands that ask how a game is played: `builds`, `synergies`, `review`, `seeds` and `collect`."""

import os
import sys
from typing import Annotated, Any

import typer

from echospire_sim import formatting
from echospire_sim.cli import options
from echospire_sim.cli.output import console, print_adapted, print_json, print_rows, print_text
from echospire_sim.errors import JobError


def _print_document(found: Any) -> None:
    from echospire_sim.report.json_results import study_document

    print_json(study_document(found))


@options.shared()
def builds(as_json: options.Json = False, **shared: Any) -> None:
    """Find each class's builds from the decks that expert ends with, and what it costs to force each."""
    from echospire_sim.studies.builds import builds

    found = builds(**shared)
    if as_json:
        _print_document(found)
        return
    rows = found.builds.to_dicts()
    print_rows(
        {
            "class": row["class"],
            "defining cards": row["name"],
            "share": formatting.rate({"win_rate": row["share"], "low": row["share_low"], "high": row["share_high"]}),
            "win rate": formatting.rate(row),
            "cost to force": formatting.change(row["cost_to_force"], row["cost_low"], row["cost_high"], ""),
        }
        for row in rows
    )
    if rows:
        print_text(
            "\nAs {policy} plays on {difficulty}, with 95% intervals. A cost is the points of win rate lost by taking "
            "those cards from the start, up to the copies that such decks hold.".format_map(rows[0])
        )
    for flag in found.flags:
        print_text(f"{flag['summary']} {flag['evidence']}")
    if found.unmeasured:
        print_text(f"Too few runs of {formatting.listed(found.unmeasured)} drafted a card. Give more --runs.")
    print_adapted(found.adapted)


@options.shared()
def synergies(
    cards: Annotated[
        list[str] | None, typer.Option("--card", metavar="ID", help="Only its pairs, or those among all named.")
    ] = None,
    relics: Annotated[list[str] | None, typer.Option("--relic", metavar="ID", help="As --card.")] = None,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Find the pairs of cards and relics that are worth more together than apart, or less."""
    from echospire_sim.studies.synergies.command import synergies

    found = synergies(cards, relics, **shared)
    if as_json:
        _print_document(found)
        return
    print_rows(
        {
            "class": row["class"],
            "pair": " + ".join(row["names"]),
            "synergy": "{synergy:+.2f} ({low:+.2f} to {high:+.2f})".format_map(row),
            **{name: formatting.percent(row[name]) for name in ("neither", "first", "second", "both")},
        }
        for row in found.pairs.to_dicts()
    )
    print_text(
        f"\nOf {formatting.counted(found.screened, 'pair')} screened and {found.tested} tested, {found.pairs.height} "
        f"held up, as {found.policy} plays on {found.difficulty}. A synergy is in log-odds, with its 95% interval: "
        "0.4 is 10 points of an even game. The win rates are of runs that start with those."
    )
    print_adapted(found.adapted)


@options.shared("seed", "adapt", *options.PLACEMENT)
def review(
    source: Annotated[str, typer.Argument(metavar="DIR|SAVE", help="A results folder, or a save.", show_default=False)],
    run_id: Annotated[str | None, typer.Argument(metavar="[RUN_ID]", help="With a folder.", show_default=False)] = None,
    level: Annotated[
        str | None, typer.Option(metavar="ID", help="Who plays on. The default is the run's own level, or regular.")
    ] = None,
    out: Annotated[str | None, typer.Option(metavar="PAGE.html", help="Also write it as a page.")] = None,
    runs: Annotated[int | None, typer.Option(metavar="N", help="The most rollouts. The default is 12000.")] = None,
    content: Annotated[str | None, typer.Option(metavar="DIR", help="The pack whose weights judge it.")] = None,
    policy: Annotated[str | None, typer.Option(metavar="FILE", help="Play it with this copy of its policy.")] = None,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Show the chance of winning along one run, and its costliest decisions."""
    from echospire_sim.report.reviews import NOTHING_FOUND
    from echospire_sim.studies.review.command import review

    shared |= options.given(runs=runs, content=content)
    found = review(source, run_id, level=level, out=out, policy=policy, **shared)
    if as_json:
        print_json(found.document() | {"out": out})
        return
    print_text(f"{found.title}\nThe chance that {found.level} wins, before each decision:\n")
    print("\n".join(found.chart_lines(min(console().width, 100))), end="\n\n")
    print_text("\n".join(found.decision_lines()) or NOTHING_FOUND)
    print_adapted(found.adapted)
    if out:
        print_text(f"The page is {out}")


@options.shared()
def seeds(
    count: Annotated[int | None, typer.Option(metavar="N", help="How many. The default is 7.")] = None,
    band: Annotated[str | None, typer.Option(metavar="LOW-HIGH", help="In percent. The default is 40-60.")] = None,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Find seeds for daily runs, on which regular wins about as often as you ask."""
    from echospire_sim.studies.seeds import seeds

    found = seeds(**options.given(count=count, band=band), **shared)
    if as_json:
        _print_document(found)
    else:
        rates = {seed: rows["win_rate"] for (seed,), rows in found.pairs.partition_by("seed", as_dict=True).items()}
        print_rows(
            {
                "code": row["code"],
                "seed": str(row["seed"]),
                "win rate": formatting.rate(row),
                "plays": f"{row['plays']:,}",
            }
            | (
                {"pairs": f"{formatting.percent(min(each))} to {formatting.percent(max(each))}"}
                if len(each) > 1
                else {}
            )
            for row in found.seeds.to_dicts()
            for each in [rates[row["seed"]].to_list()]
        )
        print(f"\nFrom {found.candidates:,} candidates. The figures are of fresh plays, with 95% intervals.")
        print_adapted(found.adapted)
    if not found.reached:
        raise JobError(
            f"seeds: only {found.seeds.height} of {found.candidates:,} candidates were in the band. "
            "Widen --band, or choose a --difficulty or a --policy that wins nearer to it."
        )


@options.shared("adapt", *options.PLACEMENT)
def collect(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A server's URL, or a folder of saves.", show_default=False)
    ],
    out: Annotated[str, typer.Option(metavar="DIR", help="A folder or an s3:// URL.", show_default=False)],
    user: Annotated[
        str | None, typer.Option(metavar="NAME", help="An analyst's account. The password is asked for.")
    ] = None,
    content: Annotated[str | None, typer.Option(metavar="DIR", help="The pack whose weights judge saves.")] = None,
    report: Annotated[bool, typer.Option(help="Write report.html.")] = True,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Add people's finished runs to a results folder, and set them beside the three levels."""
    from echospire_sim.report.json_results import json_rows
    from echospire_sim.studies.collect.command import collect, is_server
    from echospire_sim.studies.collect.sources import PASSWORD
    from echospire_sim.telemetry.manifest import REPORT

    asks = user and is_server(source) and PASSWORD not in os.environ and sys.stdin.isatty()
    password = typer.prompt("Password", hide_input=True, err=True) if asks else None
    found = collect(source, out, user=user, password=password, report=report, **shared | options.given(content=content))
    people = json_rows(found.results.people()) if found.results else []
    if as_json:
        totals = {name: value for name, value in vars(found).items() if name != "results"}
        print_json(totals | {"out": str(found.out), "people": people})
        return
    varying = [
        name for name in ("difficulty", "quest", "variant", "spire_tier") if len({row[name] for row in people}) > 1
    ]
    print_rows(
        {name: str(row[name]) for name in varying}
        | {"player": formatting.player_name(row), "runs": f"{row['runs']:,}", "win rate": formatting.rate(row)}
        | {"given up at a decision": formatting.given_up(row)}
        for row in people
    )
    print_text(f"\nAdded {formatting.counted(found.runs, 'run')}. {found.out} now holds {found.total:,}.")
    for reason, count in found.reasons.items():
        such_as = f", such as {found.first_files[reason]}" if reason in found.first_files else ""
        print_text(f"Skipped {count:,}{such_as}: {reason}.")
    if report and found.results:
        print_text(f"The report is {found.out / REPORT}")
