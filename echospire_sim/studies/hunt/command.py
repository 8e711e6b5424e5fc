"""`hunt`: search, merge, count in real runs, and write a scenario for each finding."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

from echospire_sim.core.compiler.cache import compile_missing
from echospire_sim.errors import InputError, JobError, checked_count, typed_id, unknown
from echospire_sim.game.setup import RunSpec
from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.plan import in_chunks
from echospire_sim.runner.player import WorkerInputs, is_slow
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import Ids, RunOptions, RunRequest, find_policies, listed, parse_options
from echospire_sim.runner.selection import cell_spec
from echospire_sim.runner.storing.sweep_folder import new_folder
from echospire_sim.studies.adapt.requests import adapted
from echospire_sim.studies.hunt.findings import Finding, finding
from echospire_sim.studies.hunt.grouping import ComboGroup
from echospire_sim.studies.hunt.hill_climb import climb
from echospire_sim.studies.hunt.kinds import FORMS, HuntKind
from echospire_sim.studies.hunt.real_runs import EXPERT, MAX_WATCHES, CountTask, WantedSet, count_runs, watch_run
from echospire_sim.studies.hunt.records import HuntGoal
from echospire_sim.studies.hunt.reproduction import Reproduction, reproduce
from echospire_sim.studies.hunt.rounds import UNCAPPED, SearchTask, search_pairs
from echospire_sim.studies.hunt.scenario_files import claim_folder, patch_between, write_scenario
from echospire_sim.studies.hunt.search_space import TARGET, TARGET_PATCH
from echospire_sim.studies.hunt.trials import play_trial
from echospire_sim.telemetry.manifest import BASE_VARIANT, adapted_document

DEFAULT_BUDGET = 300_000
# The most fights in one hunt, over all pairs.
MAX_FIGHTS = 10_000_000_000
DEFAULT_RUNS = 1000
# A loop is endless if it also reaches a cap on plays that is this many times higher, within what rules may have.
_UNCAPPED_TIMES, _HIGHEST_CAP = 5, 999
_RUNS_PER_TASK = 1000


@dataclass(frozen=True)
class HuntResult:
    # The findings, as in the command's JSON. Those that real runs assemble most often come first.
    findings: list[Finding]
    # What was tried. An empty list of findings speaks only for that.
    searched: dict[str, Any]
    # The folder of scenarios, or None if none was named and nothing was found.
    out: Path | None
    # The `runs` and `seconds` that the learned players took to adapt, or None if they did not.
    adapted: dict[str, Any] | None


def hunt(
    *, kinds: Ids = None, budget: int = DEFAULT_BUDGET, out: str | Path | None = None, **options: Unpack[RunOptions]
) -> HuntResult:
    """Search for sets of cards and relics that break the game. Returns a `HuntResult`.

    `runs` is the number of real runs in each cell that show how often a player assembles each finding. `expert`
    always plays them, beside the policies that are named.

    - `kinds`: any of `loop`, `stall` and `first_turn_kill`. The default is all three.
    - `budget`: the number of trial fights for each pair.
    - `out`: a new or empty folder, which gets a scenario for each finding. The default is a new one under `results`.

    Other keywords are the shared ones, in `RunOptions`.
    """
    forms = _forms(kinds)
    request = parse_options(options, DEFAULT_RUNS, policies=lambda content: [content.pack.rules.target_policy])
    request = replace(request, policies=request.policies | find_policies(EXPERT))
    inputs, specs = _inputs(request), list(dict.fromkeys(map(cell_spec, request.cells)))
    budget = checked_count(budget, "--budget", MAX_FIGHTS // len(specs))
    # Content that is no folder is written into each scenario, as a change to the shipped game.
    source = None if isinstance(given := options.get("content"), Content | None) else str(given)
    is_edited = isinstance(given, Content) or options.get("patch") or options.get("changes")
    patch = patch_between(load_content(source).snapshot(), request.content.snapshot()) if is_edited else {}
    if folder := None if out is None else Path(out):
        claim_folder(folder)
    compile_missing([climb, play_trial, watch_run])
    request = adapted(request)
    contents = {name: content.with_players(request.content.player_source) for name, content in inputs.contents.items()}
    with request.placement.open(replace(inputs, contents=contents)) as backend:
        groups, fights = search_pairs(backend, request, specs, forms, budget)
        _count(backend, request, groups)
        found = _reproduced(backend, request, groups)
    for number, (one, seen) in enumerate(found, 1):
        folder = folder or new_folder()
        write_scenario(folder / f"{number:02}-{one['form']}.yaml", one, seen, patch, source)
    tried = [form for form in forms if form.share]
    searched = {
        "pairs": len({spec[:2] for spec in specs}),
        "budget": budget,
        "seed": str(request.seed),
        "fights": fights.total(),
        "forms": [{"kind": one.kind, "form": one.id, "meaning": one.meaning, "fights": fights[one]} for one in tried],
    }
    return HuntResult([one for one, _ in found], searched, folder, adapted_document(request.adapted))


def _forms(kinds: Ids) -> list[HuntKind]:
    named = listed(kinds) or HuntGoal.words()
    if misspelt := [word for word in named if typed_id(word) not in HuntGoal.words()]:
        raise InputError(*(f"--kind: {unknown('kind', word, HuntGoal.words())}" for word in misspelt))
    return [form for form in FORMS if form.kind in map(typed_id, named)]


def _inputs(request: RunRequest) -> WorkerInputs:
    content, policies = request.content, request.policies
    if slow := [policy.id for policy in policies.values() if not policy.is_compiled]:
        raise InputError(f"--policy: hunt counts runs in compiled code. Write {slow[0]} as a kernel or a script.")
    if TARGET in content.pack.enemies:
        raise InputError(f"enemies.{TARGET}: hunt needs this id for an enemy of its own. Rename yours.")
    cap = {"rules": {"plays_per_turn": min(content.rules.plays_per_turn * _UNCAPPED_TIMES, _HIGHEST_CAP)}}
    contents = {BASE_VARIANT: content.changed([TARGET_PATCH]), UNCAPPED: content.changed([TARGET_PATCH, cap])}
    return WorkerInputs(contents, policies)


def _count(backend: Backend, request: RunRequest, groups: list[ComboGroup]) -> None:
    tasks = []
    for cell in request.cells:
        if wanted := _wanted(groups, cell_spec(cell)):
            for one in wanted:
                groups[one.group].counts[cell] = Counter()
            size = _RUNS_PER_TASK // (40 if is_slow(request.policies[cell.policy_id]) else 1)
            tasks += [CountTask(cell, request.seed, runs, wanted) for runs in in_chunks(range(request.runs), size)]
    with progress_bar("Counting in real runs", len(tasks), 0, request.progress) as advance:
        for cell, counts in backend.map(count_runs, tasks):
            for (group, what), number in counts.items():
                groups[group].counts[cell][what] += number
            advance(1)


def _wanted(groups: list[ComboGroup], spec: RunSpec) -> tuple[WantedSet, ...]:
    wanted = tuple(
        WantedSet(number, group.form.goal, pieces)
        for number, group in enumerate(groups)
        for pieces, works in group.variants.items()
        if spec in works
    )
    if len(wanted) > MAX_WATCHES:
        raise JobError(
            f"{spec.class_id}/{spec.faction_id} has over {MAX_WATCHES:,} sets of pieces that break the game. "
            "Hunt with a smaller --budget, and fix what that finds first."
        )
    return wanted


def _reproduced(backend: Backend, request: RunRequest, groups: list[ComboGroup]) -> list[tuple[Finding, Reproduction]]:
    tasks = {}
    for group in groups:
        pieces, spec = group.example()
        tasks[SearchTask(spec, group.form, request.seed, "witness", to_try=(group.variants[pieces][spec],))] = group
    seen = dict(backend.map(reproduce, tasks))
    found = [(finding(request, group, seen[task]), seen[task]) for task, group in tasks.items()]
    return sorted(found, key=lambda pair: (-pair[0]["real_runs"][0]["rate"], len(pair[0]["pieces"])))
