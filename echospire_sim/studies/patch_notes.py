"""Patch notes: what differs between two packs, what each difference did, and who gained at each level."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from echospire_policies.learned.training_record import TrainingRecord
from echospire_sim.analysis.comparison import allowing_for_luck
from echospire_sim.authoring.differences import Difference, differences, shown
from echospire_sim.errors import InputError
from echospire_sim.files.writing import output_file
from echospire_sim.formatting import Row, humanize, listed, points
from echospire_sim.report.json_results import json_rows
from echospire_sim.report.results import Comparison, Results
from echospire_sim.report.templates import render
from echospire_sim.ruleset.content import Content, from_snapshot
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.request import RunRequest, find_policies
from echospire_sim.runner.selection import cell_spec
from echospire_sim.studies.adapt.reach import specs_meeting
from echospire_sim.studies.sweep import counted_runs, play_sweep
from echospire_sim.telemetry.manifest import BASE_VARIANT, CHANGED, PATCH_NOTES, policy_order

MOST_MEASURED = 20
# Of the comparison's own runs: for each further level, and for all the changes together.
_LEVEL_SHARE, _CHANGES_SHARE = 0.25, 2
_MOST_FIELDS = 12
_UNNAMED_PART = re.compile(r"^\w+\[\d+]\S*: ")
_IN_RULES_TEXT = re.compile(r"\b(values|effects|triggers|upgrade)\b")
_VERBS = {"added": "is new", "removed": "is gone", "changed": "has changed"}


def write_patch_notes(request: RunRequest, results: Results, whole: Comparison, every_level: bool) -> dict[str, Any]:
    """`request` is the comparison's, before its players adapted."""
    old, new = (results.content_of(side) for side in (BASE_VARIANT, CHANGED))
    classes = pl.concat([whole.classes, *_other_levels(request, whole.margin)] if every_level else [whole.classes])
    classes, found = allowing_for_luck(classes), differences(old, new)
    changes = [
        _in_words(one) | effect for one, effect in zip(found, _effects(request, old, new, found, whole), strict=True)
    ]
    changes.sort(key=lambda change: -abs(change["difference"] or 0))
    rows, table = sorted(json_rows(classes), key=lambda row: policy_order(row["policy"])), dict[str, Row]()
    for row in sorted(rows, key=lambda row: row["class"]):
        table.setdefault(new.pack.classes[row["class"]].name, {})[_setting(new, row, rows)] = row
    settings = [*dict.fromkeys(_setting(new, row, rows) for row in rows)]
    with output_file(page := results.folder / PATCH_NOTES) as write:
        write(render(PATCH_NOTES, whole=whole, changes=changes, classes=table, settings=settings))
    return {"page": str(page), "changes": changes, "classes": rows}


def runs_for_notes(request: RunRequest, every_level: bool) -> int:
    """At most, beyond the comparison's own, counted in runs with no search. `request` is of one side."""
    others = find_policies([level for level in LEVELS if every_level and level not in request.policies])
    for_levels = len(request.cells) * request.runs * _LEVEL_SHARE * sum(one.cost for one in others.values())
    return round(for_levels + _CHANGES_SHARE * counted_runs(request))


def _setting(content: Content, row: Row, rows: list[Row]) -> str:
    quest, tier = (len({other[name] for other in rows}) > 1 for name in ("quest", "spire_tier"))
    return (
        f"{row['policy']} on {content.pack.difficulties[row['difficulty']].name}"
        + f", {content.pack.quests[row['quest']].name}" * quest
        + f", tier {row['spire_tier']}" * tier
    )


def _other_levels(request: RunRequest, margin: float) -> Iterator[pl.DataFrame]:
    """Each on the difficulty of its target, if it has one and none was chosen, since there it is far from a ceiling."""
    sides, usual = (
        [one.content for one in request.variants.values()],
        sorted({cell.difficulty for cell in request.cells}),
    )
    targets = {} if request.selection.difficulties else dict(sides[-1].pack.rules.bands.keys())
    targets = {level: key for level, key in targets.items() if all(key in side.pack.difficulties for side in sides)}
    levels = [level for level in LEVELS if level not in request.policies]
    settings = [(level, key) for level in levels for key in ([targets[level]] if level in targets else usual)]
    others = replace(
        request,
        policies=find_policies(levels),
        selection=replace(request.selection, settings=settings),
        runs=max(1, round(request.runs * _LEVEL_SHARE)),
    )
    with TemporaryDirectory(prefix="echospire-levels-") as scratch:
        yield play_sweep(others, scratch).compare(CHANGED, BASE_VARIANT, margin).classes


def _in_words(one: Difference) -> Row:
    before, after = one.text_before.splitlines(), one.text_after.splitlines()
    was, now = [line for line in before if line not in after], [line for line in after if line not in before]
    was, now = ([_UNNAMED_PART.sub("", line) for line in side] for side in (was, now))
    lines = [*(f"Was: {line}" for line in was), *(f"Now: {line}" if before else line for line in now)]
    fields = [field for field in one.fields if not (lines and _IN_RULES_TEXT.search(field.path))]
    lines += [
        f"{_field_name(field.path)}: from {shown(field.before)} to {shown(field.after)}."
        for field in fields[:_MOST_FIELDS]
    ]
    lines += [f"And {len(fields) - _MOST_FIELDS:,} more fields."] * (len(fields) > _MOST_FIELDS)
    title = (
        "The rules have changed"
        if one.kind == "rules"
        else f"The {KINDS[one.kind].singular} {one.name} {_VERBS[one.change]}"
    )
    return {"kind": one.kind, "id": one.id, "change": one.change, "title": title, "lines": lines}


def _field_name(path: str) -> str:
    """People count from 1."""
    return humanize(re.sub(r"s?\[(\d+)]", lambda found: f" {int(found[1]) + 1}", path).replace(".", "_"))


def _unmeasured(why: str) -> Row:
    return dict.fromkeys(["difference", "low", "high"]) | {"classes": [], "summary": why}


def _measured(found: Comparison, content: Content) -> Row:
    if found.verdict == "untested":
        return _unmeasured("No run met this change.")
    heroes = sorted(found.cells["class"].unique())
    who = (
        "all classes"
        if len(heroes) == len(content.pack.classes) > 1
        else listed([content.pack.classes[key].name for key in heroes])
    )
    figures = {name: getattr(found, name) for name in ("difference", "low", "high")}
    return figures | {"classes": heroes, "summary": f"{points(figures, 'difference')} for {who}."}


def _effects(
    request: RunRequest, old: Content, new: Content, found: list[Difference], whole: Comparison
) -> Iterator[Row]:
    """With one change, it is the whole. With more, each is taken back by itself, for the classes that can meet it."""
    runs, left = (
        max(1, min(request.runs, request.runs * _CHANGES_SHARE // min(len(found) or 1, MOST_MEASURED))),
        MOST_MEASURED,
    )
    specs = [cell_spec(cell) for cell in request.cells if cell.variant == CHANGED]
    for one in found:
        if len(found) == 1:
            yield _measured(whole, new)
        elif one.change == "changed" and not one.fields:
            yield _unmeasured("This follows from another change.")
        elif not left:
            yield _unmeasured(f"Only the first {MOST_MEASURED} changes are measured.")
        elif (without := _taken_back(old, new, one)) is None:
            yield _unmeasured("Other changes need this one, so it cannot be measured by itself.")
        else:
            edits = [*TrainingRecord.of(without, 0).edits(new)]
            meeting = {spec.class_id for side in (without, new) for spec in specs_meeting(side, edits, specs)}
            heroes = sorted(meeting & without.pack.classes.keys())
            left -= bool(heroes)
            yield _effect(request, without, new, heroes, runs, whole.margin)


def _effect(request: RunRequest, without: Content, new: Content, heroes: list[str], runs: int, margin: float) -> Row:
    if not heroes:
        return _unmeasured("No run that was selected can meet this change.")
    selection = replace(request.selection, only_classes=heroes)
    one = replace(request, content=without, selection=selection, runs=runs, adapts=False).beside({CHANGED: new})
    try:
        with TemporaryDirectory(prefix="echospire-change-") as scratch:
            return _measured(play_sweep(one, scratch).compare(CHANGED, BASE_VARIANT, margin), new)
    except InputError:
        return _unmeasured("The selected runs cannot be played both with and without this change.")


def _taken_back(old: Content, new: Content, one: Difference) -> Content | None:
    """With the new version's weights."""
    data, earlier = new.shared_snapshot(), old.shared_snapshot()
    if one.kind == "rules":
        data["rules"] = earlier["rules"]
    elif one.change == "added":
        del data[one.kind][one.id]
    else:
        data[one.kind][one.id] = earlier[one.kind][one.id]
    try:
        return from_snapshot(json.dumps(data)).with_players(new.player_source)
    except InputError:
        return None
