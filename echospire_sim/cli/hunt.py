"""`hunt`."""

from typing import Annotated, Any

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import print_adapted, print_json, print_text

_MOST_LISTED = 4
_OWNERS = {"wholly": "Wholly locked", "partly": "Partly locked", "not": "Free to change"}


@options.shared()
def hunt(
    kinds: Annotated[
        list[str] | None,
        typer.Option("--kind", metavar="KIND", help="loop, stall or first_turn_kill. Repeatable. The default is all."),
    ] = None,
    budget: Annotated[
        int | None, typer.Option(metavar="N", help="Trial fights for each pair. The default is 300,000.")
    ] = None,
    out: options.Out = None,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Search for endless loops, stalls and first-turn boss kills, and write a scenario for each."""
    from echospire_sim.studies.hunt.command import hunt

    hunted = hunt(kinds=kinds, out=out, **options.given(budget=budget), **shared)
    if as_json:
        print_json(vars(hunted))
        return
    for number, found in enumerate(hunted.findings, 1):
        print_text(f"{number}. " + "\n   ".join(_lines(found)) + "\n")
    searched = hunted.searched
    print(f"Findings: {len(hunted.findings) or 'none'}. Pairs searched: {searched['pairs']}. Trial fights:")
    for form in searched["forms"]:
        print("{fights:>12,} for {kind}: {meaning}".format_map(form))
    print_adapted(hunted.adapted)
    print("The search samples, so it can miss. A larger --budget or another --seed looks further.")


def _some(words: list[str], joint: str = ", ") -> str:
    more = len(words) - _MOST_LISTED
    return joint.join([*words[:_MOST_LISTED], *[f"and {more} more"] * (more > 0)])


def _named(pieces: list[str]) -> str:
    return ", ".join(pieces) or "the starter deck alone"


def _lines(found: dict[str, Any]) -> list[str]:
    example = found["example"]
    needs = [f"the {one['kind']} {one['id']}" for one in found["relies_on"]]
    needs += ["a thinned deck"] * found["needs_thin_deck"]
    lines = [
        f"{found['kind']}: {_named(found['pieces'])}",
        f"What: {found['meaning']}.",
        f"Pairs: {_some(found['pairs'])}.",
        f"For {example['class']}/{example['faction']} it worked in {found['shown']} of {found['fights']} fights"
        + f" and needs {' and '.join(needs)}" * bool(needs)
        + ".",
    ]
    if found["bosses"]:
        lines.append(f"Kills: {_some(found['bosses'])}.")
    if others := [_named(variant["pieces"]) for variant in found["variants"][1:]]:
        lines.append(f"Other sets with {_named(found['common'])}: {_some(others, '; ')}.")
        pairs = sorted({pair for variant in found["variants"] for pair in variant["pairs"]})
        lines += [f"Pairs for any set: {_some(pairs)}."] * (pairs != found["pairs"])
    lines += [
        "Real runs ({policy}, {difficulty}, {quest}, tier {spire_tier}): {assembled:,} of {runs:,} hold a set, "
        "{rate:.2%} ({low:.2%} to {high:.2%}); it happens in {happened:,}.".format_map(row)
        for row in found["real_runs"]
    ]
    for design, label in _OWNERS.items():
        if ids := [one["id"] for one in found["details"] + found["relies_on"] if one["design"] == design]:
            lines.append(f"{label}: {', '.join(dict.fromkeys(ids))}.")
    lines += ["Every number in it is locked, so ending it means changing a locked number."] * found["by_design"]
    return [*lines, f"See it: {found['command']}"]
