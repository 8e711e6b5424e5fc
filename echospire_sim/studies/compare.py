"""`compare`: changed against unchanged content, or one pack against another, on the same seeds."""

from collections.abc import Mapping
from pathlib import Path
from typing import Unpack, cast

from echospire_sim.analysis.comparison import DEFAULT_MARGIN, check_margin
from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location
from echospire_sim.files.object_storage import S3Path
from echospire_sim.report.results import Comparison
from echospire_sim.ruleset.content import Changes, Content, listed_patches, load_content
from echospire_sim.ruleset.loading.changes import parse_setting
from echospire_sim.runner.experiments import Design, Recipe
from echospire_sim.runner.selection import RunSelection
from echospire_sim.studies.sweep import play_design
from echospire_sim.telemetry.manifest import BASE_VARIANT, Cell

CHANGED = "changed"
TWO_PACKS = "compare: compares two packs. Write OLD NEW, with no --content."

Pack = str | Location | Content


def compare(
    old: Changes | Pack | None = (),
    new: Pack | None = None,
    /,
    *,
    margin: float = DEFAULT_MARGIN,
    out: str | Location | None = None,
    **chosen: Unpack[RunSelection],
) -> Comparison:
    """The change in win rate: `compare(changes)`, `compare(patch=...)`, or `compare(old, new)` for two packs.

    `patch` and `changes` go to the new side, and None for `old` is `content` or the shipped game. The other keywords
    are those of `sweep`. A difference known to lie within `margin` of zero is `equivalent`, unless no run met the
    edit, which is `untested`.
    """
    check_margin(margin)
    if new is None and isinstance(old, Path | S3Path | Content):
        old, new = None, old
    patches, changes = listed_patches(chosen.pop("patch", ())), as_mapping(chosen.pop("changes", ()))
    if new is None:
        changes = {**as_mapping(cast(Changes, old or ())), **changes}
        if not patches and not changes:
            raise InputError("compare: there is nothing to compare. Give OLD NEW, --set PATH=VALUE or --patch FILE.")
        changed = Recipe(patches, changes, CHANGED)
    else:
        if old is not None:
            if chosen.get("content") is not None or not isinstance(old, Pack):
                raise InputError(TWO_PACKS)
            chosen["content"] = load_content(old)
        changed = Recipe(series=CHANGED, content=load_content(new, patches, changes))
    design = Design(variants={BASE_VARIANT: Recipe(), CHANGED: changed})
    return play_design(design, chosen, out, check=_check_paired).compare(CHANGED, BASE_VARIANT, margin)


def _check_paired(content: Content, cells: list[Cell]) -> None:
    before, after = (
        {(cell.class_id, cell.faction_id, cell.quest_id, cell.difficulty) for cell in cells if cell.variant == side}
        for side in (BASE_VARIANT, CHANGED)
    )
    if before.isdisjoint(after):
        raise InputError(
            "compare: the two sides would have no run in common, since their defaults or their pairs differ. "
            "Name a --quest, --difficulty, --class and --faction that both can play."
        )


def as_mapping(changes: Changes) -> dict[str, object]:
    if isinstance(changes, Mapping):
        return dict(changes)
    return dict(map(parse_setting, [changes] if isinstance(changes, str) else changes))
