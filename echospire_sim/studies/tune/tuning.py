"""`tune` from end to end: check what was asked, search, confirm, and write the patch."""

import logging
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from echospire_sim.errors import InputError, checked_count
from echospire_sim.files.locations import Location, location
from echospire_sim.files.writing import output_file, write_whole
from echospire_sim.ruleset.content import listed_patches
from echospire_sim.ruleset.loading.sources import shipped_folder
from echospire_sim.runner.plan import MAX_RUNS
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.selection import (
    Ids,
    RunSelection,
    check_keywords,
    chosen_content,
    chosen_seed,
    find_policies,
    listed,
    select_cells,
)
from echospire_sim.studies.compare import as_mapping
from echospire_sim.studies.sweep import placement
from echospire_sim.studies.tune.clearing import Unwanted
from echospire_sim.studies.tune.confirmation import confirm
from echospire_sim.studies.tune.dials import Varied, varied_dials
from echospire_sim.studies.tune.goal import TargetBand, parse_band
from echospire_sim.studies.tune.job import TuneRequest
from echospire_sim.studies.tune.kept_workers import kept_workers
from echospire_sim.studies.tune.outcome import VERDICT_START, Tuning
from echospire_sim.studies.tune.search import SURVEYS_IN_BUDGET, search

CONFIRMING_RUNS = 10_000
DEFAULT_EDITS = 6
MOST_EDITS = 200
MOST_CELLS = 100
MOST_BUDGET = 10**9
# The default budget is this many times the confirmation, taken to have at least this many cells.
_BUDGET_MULTIPLE = 5
_FEWEST_CELLS = 8
_FEWEST_SURVEY_RUNS = 20


def tune(
    out: str | Path | None = None,
    *,
    vary: Varied | None = None,
    clear: Ids = None,
    band: str | tuple[int, int] | None = None,
    budget: int | None = None,
    max_edits: int = DEFAULT_EDITS,
    **chosen: Unpack[RunSelection],
) -> Tuning:
    """Search for the smallest patch that brings the chosen cells into `band` and clears the flags in `clear`.

    `vary` names the numbers that may change, as `PATH` or `PATH=LOW..HIGH`; by default the evidence picks them.
    The search plays at most `budget` runs, and `runs` more in each cell, on other seeds, confirm it. The patch is
    written to `out`. The other keywords are those of `sweep`.
    """
    job = checked_job(chosen, vary, clear, band, budget, max_edits)
    if out is None:
        return _run(job)
    file = location(out)
    earlier = _earlier_patch(file, chosen)
    with output_file(file) as write:
        tuning = _run(job)
        if earlier and earlier != tuning.patch_text().encode():
            write_whole(file.parent / f"{file.name}.bak", earlier)
        write(tuning.patch_text())
    return tuning


def checked_job(
    chosen: RunSelection,
    vary: Varied | None = None,
    clear: Ids = None,
    band: str | tuple[int, int] | None = None,
    budget: int | None = None,
    max_edits: int = DEFAULT_EDITS,
) -> TuneRequest:
    check_keywords(chosen)
    # Each is read twice.
    chosen["patch"], chosen["changes"] = listed_patches(chosen.get("patch", ())), as_mapping(chosen.get("changes", ()))
    content = chosen_content(chosen)
    inputs = WorkerInputs.single(content, *find_policies(chosen.get("policies")))
    cells = select_cells(content, chosen, inputs.policies)
    if len(cells) > MOST_CELLS:
        raise InputError(f"tune: this selection has {len(cells):,} cells, and the limit is {MOST_CELLS}.")
    target = content.pack.rules.target_win_rate
    low, high = (target.low, target.high) if band is None else parse_band(band)
    goal = TargetBand(low / 100, high / 100, checked_count(chosen.get("runs", CONFIRMING_RUNS), "--runs", MAX_RUNS))
    least = _FEWEST_SURVEY_RUNS * SURVEYS_IN_BUDGET * len(cells)
    if budget is None:
        budget = max(least, min(_BUDGET_MULTIPLE * goal.runs * max(len(cells), _FEWEST_CELLS), MOST_BUDGET))
    if checked_count(budget, "--budget", MOST_BUDGET) < least:
        raise InputError(f"--budget: {budget:,} runs are too few to search {len(cells)} cells. Give {least:,} or more.")
    unwanted, edits = Unwanted.parse(content, listed(clear, ())), checked_count(max_edits, "--max-edits", MOST_EDITS)
    seed, where = chosen_seed(chosen), placement(chosen)
    # The slowest check comes last.
    return TuneRequest(
        chosen, inputs, cells, goal, varied_dials(content, cells, vary or ()), unwanted, edits, budget, seed, where
    )


def _earlier_patch(out: Location, chosen: RunSelection) -> bytes:
    """What is at `out` now. Only a patch from `tune` may be replaced."""
    sources = [chosen.get("content") or shipped_folder(), *listed_patches(chosen.get("patch", ()))]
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


def _run(job: TuneRequest) -> Tuning:
    if not job.goal.can_be_shown:
        logging.getLogger("echospire").warning("%s", job.goal.too_few_runs)
    with (
        tempfile.TemporaryDirectory(prefix="echospire-tune-") as scratch,
        kept_workers(job.where, job.inputs) as where,
    ):
        job = replace(job, where=where)
        return confirm(job, search(job, Path(scratch)), Path(scratch))
