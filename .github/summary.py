"""Turns the output of `echospire report DIR --json` into Markdown, for the front page of a workflow's run."""

import json
import re
import sys
from typing import Any

Row = dict[str, Any]

LEVELS = ("novice", "regular", "expert")
SETTING = ("policy", "difficulty", "quest", "spire_tier", "variant")
MOST_FINDINGS = 10


def escaped(text: str) -> str:
    """A designer's names must not become links, tags or the borders of cells."""
    return re.sub(r"[\\`*_\[\]<>|&~$@#:]", r"\\\g<0>", " ".join(text.split()))


def table(*rows: list[str]) -> str:
    lines = ["| " + " | ".join(map(escaped, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def rate(row: Row) -> str:
    return f"{row['win_rate']:.1%} ({row['low']:.1%} to {row['high']:.1%})" if row["runs"] else "no runs"


def setting_of(row: Row) -> tuple[Any, ...]:
    return tuple(row[part] for part in SETTING)


def setting_name(setting: Row, settings: list[Row]) -> str:
    others = [str(setting[part]) for part in SETTING[2:] if any(one[part] != setting[part] for one in settings)]
    return ", ".join([f"{setting['policy']} on {setting['difficulty']}", *others])


def target(report: Row, setting: Row) -> list[float] | None:
    bands = {(one["policy"], one["difficulty"]): one["band"] for one in report["target"]["all"]}
    is_judged = setting["quest"] == report["target"]["setting"]["quest"]
    return bands.get((setting["policy"], setting["difficulty"])) if is_judged else None


def levels_table(report: Row, settings: list[Row]) -> str:
    rows = [["Level", "Runs", "Win rate (95% interval)", "Target", "Pairs outside the target"]]
    for setting in settings:
        verdicts = [cell["verdict"] for cell in report["cells"] if setting_of(cell) == setting_of(setting)]
        band, judged = target(report, setting), ["none", ""]
        if band:
            undecided = f", and {verdicts.count('undecided')} undecided" * ("undecided" in verdicts)
            judged = [f"{band[0]:.0%} to {band[1]:.0%}", f"{verdicts.count('outside')} of {len(verdicts)}{undecided}"]
        rows.append([setting_name(setting, settings), f"{setting['runs']:,}", rate(setting), *judged])
    return table(*rows)


def pairs_table(report: Row, settings: list[Row]) -> str:
    shown: dict[str, dict[tuple[Any, ...], str]] = {}
    for cell in report["cells"]:
        mark = ", outside" * bool(cell["verdict"] == "outside" and target(report, cell))
        shown.setdefault(f"{cell['class']} with {cell['faction']}", {})[setting_of(cell)] = rate(cell) + mark
    rows = [[pair, *(rates.get(setting_of(setting), "") for setting in settings)] for pair, rates in shown.items()]
    return table(["Pair", *(setting_name(setting, settings) for setting in settings)], *rows)


def findings_table(flags: list[Row]) -> str:
    if not flags:
        return "Nothing was found to be out of balance."
    rows = [[flag["summary"], ", ".join(flag["levels"] or [flag["policy"]]), flag["evidence"]] for flag in flags]
    rest = f"\n\nThe report has {len(rows) - MOST_FINDINGS} more." * (len(rows) > MOST_FINDINGS)
    return table(["Finding", "Holds for", "Evidence"], *rows[:MOST_FINDINGS]) + rest


def summary(report: Row) -> str:
    settings = sorted(report["overall"], key=lambda row: (*LEVELS, row["policy"]).index(row["policy"]))
    sections = {
        "Win rates at each level": levels_table(report, settings),
        "Findings": findings_table(report["flags"]),
        "Each pair": pairs_table(report, settings),
    }
    unfinished = ["**The sweep did not finish, so these figures are partial.**"] * (not report["finished"])
    return "\n\n".join([*unfinished, *(f"## {title}\n\n{body}" for title, body in sections.items())])


if __name__ == "__main__":
    # `report` prints nothing for a sweep that failed before it stored anything.
    printed = sys.stdin.read().strip()
    print(summary(json.loads(printed)) if printed else "The sweep left no results to show. The log says why.")
