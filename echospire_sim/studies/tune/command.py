"""`tune` from end to end: check what was asked, search, confirm, and write the patch."""

import logging
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from echospire_sim.authoring.suggestions import set_option
from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location, location
from echospire_sim.files.writing import output_file, write_whole
from echospire_sim.ruleset.content import Content, listed_patches
from echospire_sim.ruleset.loading.sources import shipped_folder
from echospire_sim.runner.request import Ids, RunOptions, RunRequest, as_mapping
from echospire_sim.shell_commands import command_line
from echospire_sim.studies.adapt.requests import adapted
from echospire_sim.studies.tune.confirmation import confirm, too_few_runs
from echospire_sim.studies.tune.ranges import Varied, patched
from echospire_sim.studies.tune.request import DEFAULT_EDITS, TuneRequest, tune_options, tune_request
from echospire_sim.studies.tune.result import VERDICT_START, Tuning
from echospire_sim.studies.tune.search import search
from echospire_sim.telemetry.manifest import adapted_document

# Of searching with fixed players, and confirming with adapted ones.
MOST_ROUNDS = 3


def tune(
    out: str | Path | None = None,
    *,
    vary: Varied | None = None,
    clear: Ids = None,
    band: str | tuple[int, int] | None = None,
    budget: int | None = None,
    max_edits: int = DEFAULT_EDITS,
    **options: Unpack[RunOptions],
) -> Tuning:
    """Search for the smallest patch that meets the pack's targets, or `band`, and clears the flags in `clear`.

    `vary` names the numbers that may change, as `PATH` or `PATH=LOW..HIGH`; by default the evidence picks them.
    The patch changes at most `max_edits` of them, and the search for it plays at most `budget` runs. The players then
    adapt to it, and `runs` more in each cell confirm it on other seeds. Unless `runs` is given, a cell plays until its
    verdict is known. The patch is written to `out`. The other keywords are those of `sweep`.
    """
    patches, changes = listed_patches(options.get("patch") or ()), as_mapping(options.get("changes") or ())
    base = tune_options(options | {"patch": patches, "changes": changes}, band)
    request = tune_request(base, vary, clear, band, budget, max_edits, stops_early=options.get("runs") is None)
    words = [f"--patch {command_line(file) if isinstance(file, str | Path) else '...'}" for file in patches]
    on_top_of = " ".join([*words, *(set_option(*change) for change in changes.items())])
    if out is None:
        return search_and_confirm(request, on_top_of)
    file = location(out)
    earlier = _earlier_patch(file, [options.get("content") or shipped_folder(), *patches])
    with output_file(file) as write:
        tuning = search_and_confirm(request, on_top_of)
        if earlier and earlier != tuning.patch_text().encode():
            write_whole(file.parent / f"{file.name}.bak", earlier)
        write(tuning.patch_text())
    return tuning


def _earlier_patch(out: Location, sources: list[object]) -> bytes:
    """What is at `out` now. Only a patch from `tune` may be replaced."""
    read = [Path(source).resolve() for source in sources if isinstance(source, str | Path)]
    if isinstance(out, Path) and (out.is_dir() or any(out.resolve().is_relative_to(place) for place in read)):
        raise InputError(f"--out: {out} is a folder, or part of the content being tuned. Name a file elsewhere.")
    try:
        earlier = out.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise InputError(f"--out: {out} cannot be used: {error.strerror}.") from None
    if earlier and not earlier.startswith(f"# {VERDICT_START}".encode()):
        raise InputError(f"--out: {out} is not a patch that tune wrote, so it was left alone. Name a new file.")
    return earlier


def search_and_confirm(request: TuneRequest, on_top_of: str = "") -> Tuning:
    if warning := too_few_runs(request):
        logging.getLogger("echospire").warning("%s", warning)
    with tempfile.TemporaryDirectory(prefix="echospire-tune-") as scratch, request.base.reusing_workers() as base:
        return replace(_go_round(replace(request, base=base), Path(scratch)), on_top_of=on_top_of)


def _go_round(request: TuneRequest, scratch: Path) -> Tuning:
    """A patch that fails only once the players have adapted to it is searched for again, with those players."""
    base, before = request.base, adapted(request.base)
    fixed, spent, took, tried = before.content, 0, before.adapted, list[Tuning]()
    learns = request.players_adapt

    def adapted_to(content: Content, progress: bool) -> RunRequest:
        """From the pack's own weights, as every later command on the patched pack will start."""
        nonlocal took
        own = content.with_players(base.content.player_source)
        request = adapted(replace(base, content=own, adapted=took, progress=progress))
        took = request.adapted
        return request

    def adapt(content: Content) -> Content:
        return adapted_to(content, False).content

    for number in range(1, MOST_ROUNDS + 1):
        label, is_rough = f" {number}" * (number > 1), number == 1 and learns
        found = search(request, fixed, label, spent, scratch / f"search{label}", adapt if learns else None, is_rough)
        after = adapted_to(patched(base.content, found.patch), base.progress) if found.patch else before
        tuning = confirm(request, found, before, after, label, scratch / f"confirmation{label}")
        tried.append(tuning)
        spent = tuning.search_runs
        was_fooled = found.band.is_settled and after.content.own_players != fixed.own_players
        if tuning.reached or not was_fooled or request.budget - spent < request.least_budget:
            break
        fixed = base.content.with_players(after.content.player_source)
    best = max(reversed(tried), key=lambda one: ((one.after["verdict"] == "inside").sum(), -one.flags.height))
    return replace(best, search_runs=spent, rounds=number, adapted=adapted_document(took))
