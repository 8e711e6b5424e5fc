"""`compare`: changed against unchanged content, one pack against another, or two policies, on the same seeds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack, cast

from echospire_sim.analysis.comparison import DEFAULT_MARGIN, check_margin, compare_policies
from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location, location
from echospire_sim.files.object_storage import S3Path
from echospire_sim.report.results import Comparison, Results
from echospire_sim.ruleset.content import Changes, Content, listed_patches, load_content
from echospire_sim.runner.request import (
    RunOptions,
    RunRequest,
    as_mapping,
    find_policies,
    given_options,
    parse_options,
    regular_level,
)
from echospire_sim.runner.selection import cell_spec
from echospire_sim.runner.storing.sweep_folder import check_folder
from echospire_sim.studies.adapt.requests import after_edits, before_edits, edited_classes
from echospire_sim.studies.patch_notes import write_patch_notes
from echospire_sim.studies.sweep import play_sweep
from echospire_sim.telemetry.manifest import BASE_VARIANT, CHANGED, Cell

TWO_PACKS = "compare: compares two packs. Write OLD NEW, with no --content."

Pack = str | Location | Content


def compare(
    old: Changes | Pack | None = (),
    new: Pack | None = None,
    /,
    *,
    margin: float = DEFAULT_MARGIN,
    out: str | Location | None = None,
    against_policy: str | Path | None = None,
    on_first_day: Callable[[Comparison], None] | None = None,
    notes: bool | None = None,
    **options: Unpack[RunOptions],
) -> Comparison:
    """Measure how a change moves the win rate, by playing both sides on the same seeds. Returns a `Comparison`.

    Write `compare({"enemies.my_boss.hp": 100})` or `compare(patch="fix.yaml")` for an edit, and
    `compare(old, new)` for two packs. `patch` and `changes` apply to the new side. By default `regular` plays. Unless
    `runs` is given, each class plays only until its answer is known, and 2,000 runs a cell at most.

    - `old`: the changes to try, by path. With `new`, it is the earlier pack, where None means `content` or the
      shipped game.
    - `new`: the later pack.
    - `margin`: a difference that is known to be smaller than this gets the verdict `equivalent`. 0.01 is one point.
    - `out`: a folder or an `s3://` URL for the runs, as for `sweep`.
    - `against_policy`: compare the one policy in `policies` with this one. Any edits then apply to both sides.
    - `on_first_day`: a function that is given the comparison for players who have not yet adapted to the change, as
      soon as that is known.
    - `notes`: also write `patch_notes.html`. By default that is done for two packs.

    Other keywords are the shared ones, in `RunOptions`.
    """
    check_margin(margin)
    if new is None and isinstance(old, Path | S3Path | Content):
        old, new = None, old
    options = given_options(options)
    stops_early = "runs" not in options
    if against_policy is not None:
        if notes:
            raise InputError("--notes: are of a change to the content, so they cannot go with --against-policy.")
        if old or new is not None:
            raise InputError("--against-policy: compares two policies on one pack. Name the pack with --content.")
        return _of_policies(parse_options(options, policies=regular_level), against_policy, out, margin, stops_early)
    patches, changes = listed_patches(options.pop("patch", ())), as_mapping(options.pop("changes", ()))
    if new is None:
        changes = as_mapping(cast(Changes, old or ())) | changes
        if not patches and not changes:
            raise InputError("compare: there is nothing to compare. Give OLD NEW, --set PATH=VALUE or --patch FILE.")
    elif old is not None:
        if "content" in options or not isinstance(old, Pack):
            raise InputError(TWO_PACKS)
        options["content"] = old
    request = parse_options(options, policies=regular_level)
    request = request.beside({CHANGED: load_content(request.content if new is None else new, patches, changes)})
    before, after = (
        {cell_spec(cell)[:4] for cell in request.cells if cell.variant == side} for side in (BASE_VARIANT, CHANGED)
    )
    if before.isdisjoint(after):
        raise InputError(
            "compare: the two sides would have no run in common, since their defaults or their pairs differ. "
            "Name a --quest, --difficulty, --class and --faction that both can play."
        )
    results, found = play_comparison(request, out, margin, on_first_day, stops_early)
    if notes is False or (notes is None and new is None):
        return found
    return replace(found, patch_notes=write_patch_notes(request, results, found, "policies" not in options))


def play_comparison(
    request: RunRequest,
    out: str | Location | None,
    margin: float = DEFAULT_MARGIN,
    on_first_day: Callable[[Comparison], None] | None = None,
    stops_early: bool = False,
) -> tuple[Results, Comparison]:
    """Of a request with the variant `CHANGED`. The first day's runs are not kept."""
    first_day, out = None, None if out is None else location(out)
    play = partial(
        _played, compared=lambda results: results.compare(CHANGED, BASE_VARIANT, margin), stops_early=stops_early
    )
    if request.adapts and edited_classes(request):
        request.inputs.warm_up()
        if out:
            check_folder(request, out)
        request = before_edits(request)
        with TemporaryDirectory(prefix="echospire-compare-") as scratch:
            first_day = play(request, scratch)[1]
        if on_first_day:
            on_first_day(first_day)
        request = after_edits(request)
    results, found = play(request, out)
    unadapted = first_day and replace(first_day, folder=results.folder, flips=first_day.flips.clear())
    return results, replace(found, unadapted=unadapted)


def _played(
    request: RunRequest, out: str | Location | None, compared: Callable[[Results], Comparison], stops_early: bool
) -> tuple[Results, Comparison]:
    looks: list[Comparison] = []

    def unsettled(results: Results) -> set[Cell]:
        looks.append(compared(results))
        return {cell for cell in request.cells if cell.class_id in looks[-1].unsettled}

    results = play_sweep(request, out, unsettled=unsettled if stops_early else None)
    return results, looks[-1] if looks else compared(results)


def _of_policies(
    request: RunRequest, against: str | Path, out: str | Location | None, margin: float, stops_early: bool
) -> Comparison:
    if len(request.policies) > 1:
        raise InputError("--against-policy: is compared with one --policy, and there are several.")
    (after,), (before,) = request.policies, (other := find_policies(against, "--against-policy"))
    if after == before:
        raise InputError(f"--against-policy: both sides are named {after}. Name another policy, or rename its file.")
    both = replace(request, policies=other | request.policies)
    return _played(
        both, out, lambda data: Comparison(**vars(compare_policies(data, after, before, margin))), stops_early
    )[1]
