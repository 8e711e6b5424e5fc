"""`compare`: changed against unchanged content, or one pack against another, on the same seeds."""

from pathlib import Path
from typing import Unpack, cast

from echospire_sim.analysis.comparison import DEFAULT_MARGIN, check_margin
from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location
from echospire_sim.files.object_storage import S3Path
from echospire_sim.report.results import Comparison
from echospire_sim.ruleset.content import Changes, Content, listed_patches, load_content
from echospire_sim.runner.request import RunOptions, as_mapping, given_options, parse_options
from echospire_sim.runner.selection import cell_spec
from echospire_sim.studies.sweep import play_sweep
from echospire_sim.telemetry.manifest import BASE_VARIANT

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
    **options: Unpack[RunOptions],
) -> Comparison:
    """The change in win rate: `compare(changes)`, `compare(patch=...)`, or `compare(old, new)` for two packs.

    `patch` and `changes` go to the new side, and None for `old` is `content` or the shipped game. The other keywords
    are those of `sweep`. A difference known to lie within `margin` of zero is `equivalent`, unless no run met the
    edit, which is `untested`.
    """
    check_margin(margin)
    if new is None and isinstance(old, Path | S3Path | Content):
        old, new = None, old
    options = given_options(options)
    patches, changes = listed_patches(options.pop("patch", ())), as_mapping(options.pop("changes", ()))
    if new is None:
        changes = as_mapping(cast(Changes, old or ())) | changes
        if not patches and not changes:
            raise InputError("compare: there is nothing to compare. Give OLD NEW, --set PATH=VALUE or --patch FILE.")
    elif old is not None:
        if "content" in options or not isinstance(old, Pack):
            raise InputError(TWO_PACKS)
        options["content"] = old
    request = parse_options(options)
    request = request.beside({CHANGED: load_content(request.content if new is None else new, patches, changes)})
    before, after = (
        {cell_spec(cell)[:4] for cell in request.cells if cell.variant == side} for side in (BASE_VARIANT, CHANGED)
    )
    if before.isdisjoint(after):
        raise InputError(
            "compare: the two sides would have no run in common, since their defaults or their pairs differ. "
            "Name a --quest, --difficulty, --class and --faction that both can play."
        )
    return play_sweep(request, out).compare(CHANGED, BASE_VARIANT, margin)
