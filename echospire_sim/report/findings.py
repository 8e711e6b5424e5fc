"""The findings, arranged so that many of one kind do not bury the rest."""

from collections import defaultdict
from dataclasses import dataclass

from echospire_sim.formatting import Row
from echospire_sim.report.data import ReportData, Setting
from echospire_sim.shell_commands import command_line

_LEADING = 2
KIND_TITLES = {
    "loop": "Loops",
    "overflow": "Overflows",
    "win_rate": "Pairs off target",
    "overpowered": "Too strong",
    "underpowered": "Too weak",
    "overtuned": "Too deadly",
    "skill_gap": "Depends on skill",
    "false_choice": "False choices",
    "one_build": "Only one build",
    "stall": "Stalls",
    "cannot_lose": "Cannot be lost",
    "unused": "Unused",
}
_WHOSE = {
    "all policies": "The game's: holds for all policies",
    "all policies that can tell": "Likely the game's: holds for all policies that can tell",
    "strong play only": "Seen in strong play only",
    "weak play only": "May be the bot's: weak play only",
    "some policies": "May be the bot's: some policies only",
}


@dataclass
class Group:
    kind: str
    title: str
    leading: list[Row]
    folded: list[Row]


def replay_command(data: ReportData, run_id: int) -> str:
    return f"echospire replay {command_line(data.results.folder)} {run_id}"


def grouped(data: ReportData, flags: list[Row]) -> list[Group]:
    """Kinds come in the order of their first finding, and each finding keeps its rank among all."""
    kinds: dict[str, list[Row]] = defaultdict(list)
    for rank, flag in enumerate(flags, 1):
        replay = None if flag["run_id"] is None else replay_command(data, flag["run_id"])
        whose = _whose(flag) if "policy" in data.varying else None
        kinds[flag["kind"]].append(flag | {"rank": rank, "replay": replay, "whose": whose})
    return [_group(kind, found) for kind, found in kinds.items()]


def _group(kind: str, found: list[Row]) -> Group:
    # A fold for one finding would save no room.
    shown = _LEADING if len(found) > _LEADING + 1 else len(found)
    return Group(kind, KIND_TITLES.get(kind, kind.replace("_", " ").capitalize()), found[:shown], found[shown:])


def _whose(flag: Row) -> str:
    policies = ", ".join(flag["policies"])
    if flag["levels"]:
        others = [policy for policy in flag["policies"] if policy not in flag["levels"]]
        figures = f". Figures are for {flag['policy']}" * (len(flag["levels"]) > 1 and flag["kind"] != "skill_gap")
        return f"Holds for {', '.join([*flag['levels'], *others])}{figures}"
    if flag["holds_for"] is None:
        return f"Judged under {policies} only"
    figures = f". Figures are for {flag['policy']}" * (len(flag["policies"]) > 1)
    return f"{_WHOSE.get(flag['holds_for'], flag['holds_for'])} ({policies}){figures}"


def elsewhere(data: ReportData, flags: list[Row]) -> list[Row]:
    """What the sweep found only in other settings, once each, so that the picker hides nothing."""
    here = {(flag["kind"], flag["id"]) for flag in flags}
    return [
        flag | {"setting": data.settings.index(setting), "where": data.title(setting)}
        for flag in data.distinct_flags
        if (flag["kind"], flag["id"]) not in here
        for setting in [Setting.of(flag)]
    ]
