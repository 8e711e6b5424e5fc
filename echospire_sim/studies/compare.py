"""`compare`: changed against unchanged content, on the same seeds."""

from collections.abc import Mapping
from typing import Unpack

from echospire_sim.analysis.comparison import DEFAULT_MARGIN, Comparison, check_margin
from echospire_sim.ruleset.changes import parse_setting
from echospire_sim.ruleset.content import Changes, listed_patches
from echospire_sim.ruleset.errors import InputError
from echospire_sim.ruleset.locations import Location
from echospire_sim.runner.experiments import Design, Recipe
from echospire_sim.runner.selection import Selection
from echospire_sim.studies.sweep import play_design
from echospire_sim.telemetry.manifest import BASE_VARIANT

CHANGED = "changed"


def compare(
    change: Changes = (),
    /,
    *,
    margin: float = DEFAULT_MARGIN,
    out: str | Location | None = None,
    **chosen: Unpack[Selection],
) -> Comparison:
    """What `change` (or `changes`) and `patch` do to the win rate. The other keywords are those of `sweep`.

    A difference known to lie within `margin` of zero is `equivalent`.
    """
    check_margin(margin)
    patches = listed_patches(chosen.pop("patch", ()))
    changes = {**as_mapping(change), **as_mapping(chosen.pop("changes", ()))}
    if not patches and not changes:
        raise InputError("compare: there is nothing to compare. Give --set PATH=VALUE or --patch FILE.")
    design = Design(variants={BASE_VARIANT: Recipe(), CHANGED: Recipe(patches, changes, CHANGED)})
    return play_design(design, chosen, out).compare(CHANGED, BASE_VARIANT, margin)


def as_mapping(changes: Changes) -> dict[str, object]:
    if isinstance(changes, Mapping):
        return dict(changes)
    return dict(map(parse_setting, [changes] if isinstance(changes, str) else changes))
