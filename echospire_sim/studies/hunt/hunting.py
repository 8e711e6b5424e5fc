"""`hunt`: search, merge, count in real runs, and write a scenario for each finding."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from echospire_sim.core.compiler.cache import compile_missing
from echospire_sim.errors import InputError, JobError, checked_count, typed_id, unknown
from echospire_sim.game.setup import RunSpec
from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.player import WorkerInputs, is_slow
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import Ids, RunOptions, RunRequest, listed, parse_options
from echospire_sim.runner.selection import cell_spec
from echospire_sim.runner.sweeping import new_folder
from echospire_sim.studies.hunt.census import MAX_WATCHES, Count, Wanted, count_runs, watch_run
from echospire_sim.studies.hunt.climb import climb
from echospire_sim.studies.hunt.files import claim_folder, patch_between, write_scenario
from echospire_sim.studies.hunt.findings import Finding, Tally, finding
from echospire_sim.studies.hunt.grounds import TARGET, TARGET_PATCH
from echospire_sim.studies.hunt.merging import Family, merge
from echospire_sim.studies.hunt.quarries import QUARRIES, Quarry
from echospire_sim.studies.hunt.records import HuntGoal
from echospire_sim.studies.hunt.searching import UNCAPPED, Search, first_round, play_round, second_round
from echospire_sim.studies.hunt.trials import play_trial
from echospire_sim.studies.hunt.witness import Witness, witness
from echospire_sim.telemetry.manifest import BASE_VARIANT

DEFAULT_BUDGET = 300_000
# The most fights in one hunt, over all pairs.
MAX_FIGHTS = 10_000_000_000
DEFAULT_RUNS = 1000
# A loop is endless if it also reaches a cap on plays that is this many times higher, within what rules may have.
_UNCAPPED_TIMES, _HIGHEST_CAP = 5, 999
_RUNS_PER_TASK = 1000


@dataclass(frozen=True)
class Hunted:
    # Those that real runs assemble most often come first.
    findings: list[Finding]
    # What was tried, which is all that an empty list of findings speaks for.
    searched: dict[str, Any]
    # The folder of scenarios, unless none was named and nothing was found.
    out: Path | None


def hunt(
    *, kinds: Ids = None, budget: int = DEFAULT_BUDGET, out: str | Path | None = None, **options: Unpack[RunOptions]
) -> Hunted:
    """Search what each pair can hold for loops, stalls and first-turn boss kills, or for the `kinds` named.

    `budget` is the trial fights for each pair, and `runs` the real runs in each cell that tell how often a finding is
    assembled. Scenarios go to `out`, a new or empty folder, or to a new one under `results`. Other keywords are
    `sweep`'s.
    """
    quarries, request = _quarries(kinds), parse_options(options, DEFAULT_RUNS)
    inputs, specs = _inputs(request), list(dict.fromkeys(map(cell_spec, request.cells)))
    budget, seed = checked_count(budget, "--budget", MAX_FIGHTS // len(specs)), request.seed
    # Content that is no folder is written into each scenario, as a change to the shipped game.
    source = None if isinstance(given := options.get("content"), Content | None) else str(given)
    is_edited = isinstance(given, Content) or options.get("patch") or options.get("changes")
    patch = patch_between(load_content(source).snapshot(), request.content.snapshot()) if is_edited else {}
    if folder := None if out is None else Path(out):
        claim_folder(folder)
    compile_missing([climb, play_trial, watch_run])
    with request.placement.open(inputs) as backend:
        sightings, fights = play_round(
            backend, first_round(specs, quarries, seed, budget), "Searching", request.progress
        )
        sightings += play_round(backend, second_round(specs, sightings, seed), "Trying other pairs", request.progress)[
            0
        ]
        tallies = _count(backend, request, merge(sightings))
        witnesses = _witness(backend, tallies, seed)
    found = [(finding(request, tally, seen), seen) for tally, seen in zip(tallies, witnesses, strict=True)]
    found.sort(key=lambda pair: (-pair[0]["real_runs"][0]["rate"], len(pair[0]["pieces"])))
    if found:
        folder = folder or new_folder()
        _write(found, folder, patch, source)
    searched = {
        "pairs": len({spec[:2] for spec in specs}),
        "budget": budget,
        "seed": str(seed),
        "fights": sum(fights.values()),
        "forms": [
            {"kind": one.kind, "form": one.id, "meaning": one.meaning, "fights": fights[one]}
            for one in quarries
            if one.share
        ],
    }
    return Hunted([one for one, _ in found], searched, folder)


def _quarries(kinds: Ids) -> list[Quarry]:
    named = listed(kinds) or HuntGoal.words()
    if misspelt := [word for word in named if typed_id(word) not in HuntGoal.words()]:
        raise InputError(*(f"--kind: {unknown('kind', word, HuntGoal.words())}" for word in misspelt))
    return [quarry for quarry in QUARRIES if quarry.kind in map(typed_id, named)]


def _inputs(request: RunRequest) -> WorkerInputs:
    content, policies = request.content, request.policies
    if slow := [policy.id for policy in policies.values() if not policy.is_compiled]:
        raise InputError(f"--policy: hunt counts runs in compiled code. Write {slow[0]} as a kernel or a script.")
    if TARGET in content.pack.enemies:
        raise InputError(f"enemies.{TARGET}: hunt needs this id for an enemy of its own. Rename yours.")
    cap = {"rules": {"plays_per_turn": min(content.rules.plays_per_turn * _UNCAPPED_TIMES, _HIGHEST_CAP)}}
    contents = {BASE_VARIANT: content.changed([TARGET_PATCH]), UNCAPPED: content.changed([TARGET_PATCH, cap])}
    return WorkerInputs(contents, policies)


def _count(backend: Backend, request: RunRequest, families: list[Family]) -> list[Tally]:
    tallies, tasks, runs = list(map(Tally, families)), [], range(request.runs)
    for cell in request.cells:
        wanted = _wanted(families, cell_spec(cell))
        for one in wanted:
            tallies[one.family].counts[cell] = Counter()
        size = _RUNS_PER_TASK // (40 if is_slow(request.policies[cell.policy_id]) else 1)
        tasks += [Count(cell, request.seed, runs[first : first + size], wanted) for first in runs[::size] if wanted]
    with progress_bar("Counting in real runs", len(tasks), 0, request.progress) as advance:
        for task, counts in backend.map(count_runs, tasks):
            for (family, what), number in counts.items():
                tallies[family].counts[task.cell][what] += number
            advance(1)
    return tallies


def _wanted(families: list[Family], spec: RunSpec) -> tuple[Wanted, ...]:
    wanted = tuple(
        Wanted(number, family.quarry.goal, pieces)
        for number, family in enumerate(families)
        for pieces, works in family.variants.items()
        if spec in works
    )
    if len(wanted) > MAX_WATCHES:
        raise JobError(
            f"{spec.class_id}/{spec.faction_id} has over {MAX_WATCHES:,} sets of pieces that break the game. "
            "Hunt with a smaller --budget, and fix what that finds first."
        )
    return wanted


def _witness(backend: Backend, tallies: list[Tally], seed: int) -> list[Witness]:
    tasks = []
    for tally in tallies:
        pieces, spec = tally.example()
        tasks.append(Search(spec, tally.family.quarry, seed, "witness", leads=(tally.family.variants[pieces][spec],)))
    seen = dict(backend.map(witness, tasks))
    return [seen[task] for task in tasks]


def _write(found: list[tuple[Finding, Witness]], folder: Path, patch: dict[str, Any], source: str | None) -> None:
    for number, (one, seen) in enumerate(found, 1):
        file = folder / f"{number:02}-{one['form']}.yaml"
        title = f"With {', '.join(one['pieces']) or 'the starter deck'}: {one['meaning']}."
        one.update(scenario=str(file), command=write_scenario(file, title, seen, patch, source))
