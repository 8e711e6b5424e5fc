"""Checks a pack against its baselines, and writes them anew."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from echospire_policies.registry import PolicySpec, find_policy
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Changes, Patch, load_content
from echospire_sim.ruleset.loading.format_1 import built_in, is_migrated
from echospire_sim.runner.player import WorkerInputs, engine_version
from echospire_sim.studies.golden.baselines import (
    FORMAT,
    POLICIES,
    BaselineIndex,
    Baselines,
    golden_folder,
    read_baselines,
    read_index,
    write_baselines,
)
from echospire_sim.studies.golden.differences import BaselineDifference, TranscriptPlace, first_difference
from echospire_sim.studies.golden.prober import Prober
from echospire_sim.studies.golden.probes import play_probe, probe_names, probes_version
from echospire_sim.studies.golden.runs import (
    GoldenRun,
    place_of_line,
    plan_runs,
    play_run,
    playable_pairs,
    run_lines,
    why_unplayable,
)
from echospire_sim.studies.golden.sample import Section


@dataclass
class GoldenVerdict:
    runs: list[str]
    probes: list[str]
    differences: list[BaselineDifference]
    # Which of content, policy, engine and probes are not as they were, and the content's entries that changed.
    changed: list[str]
    changed_entries: list[str]
    # The entries that are newer than the baselines.
    unprobed: list[str]
    format: int

    @property
    def passed(self) -> bool:
        return not self.differences


def _entry_hashes(prober: Prober) -> dict[str, str]:
    rules = {key: value for key, value in prober.original.snapshot()["rules"].items() if key != "locked"}
    return {
        f"{kind}.{key}": hashlib.sha256(json.dumps(entry).encode()).hexdigest()[:8]
        for kind, entries in {"rules": rules, **prober.entries}.items()
        for key, entry in entries.items()
    }


def ready_policy(prober: Prober, format_number: int) -> PolicySpec:
    policy = find_policy(POLICIES[format_number])
    WorkerInputs.single(prober.content, policy).warm_up()
    return policy


def _probe_lines(sections: list[Section]) -> list[str]:
    return [line for title, lines in sections for line in (f"  {title}", *(f"    {line}" for line in lines))]


def _place_in_probe(sections: list[Section], line: int) -> TranscriptPlace:
    place, start = TranscriptPlace(sections[0].title), 0
    for section in sections:
        if start <= line:
            place = TranscriptPlace(section.title, first_line=start + 1)
        start += 1 + len(section.lines)
    return place


def update_golden(source: str | Path | None = None) -> tuple[Path, list[str]]:
    """Gives the folder, and the runs and probes whose baselines changed."""
    prober, folder = Prober(load_content(source)), golden_folder(source)
    if not folder.parent.is_dir():
        raise InputError(f"{source}: baselines are kept in a content folder. Make one with: echospire content init")
    try:
        earlier = read_index(folder).runs
    except InputError:
        earlier = []
    policy = ready_policy(prober, FORMAT)
    runs, probes = plan_runs(prober.original, prober.content, policy, earlier), probe_names(prober)
    lines = {run.name: run_lines(play_run(prober.content, policy, run).events) for run in runs}
    lines |= {name: _probe_lines(play_probe(prober, name)) for name in probes}
    versions = {"engine": engine_version(), "policy": policy.version, "probing": probes_version()}
    index = BaselineIndex(format=FORMAT, runs=runs, probes=probes, content=_entry_hashes(prober), **versions)
    return folder, write_baselines(folder, Baselines(index, lines))


def run_difference(
    prober: Prober, policy: PolicySpec, run: GoldenRun, baseline: list[str]
) -> BaselineDifference | None:
    reason = why_unplayable(prober.original, run)
    events = [] if reason else play_run(prober.content, policy, run).events
    lines = [reason] if reason else run_lines(events)
    difference = first_difference(run.name, baseline, lines, partial(place_of_line, events))
    return difference and replace(difference, seed=run.seed, quest=run.quest, difficulty=run.difficulty, tier=run.tier)


def probe_difference(prober: Prober, name: str, baseline: list[str]) -> BaselineDifference | None:
    sections = play_probe(prober, name)
    difference = first_difference(name, baseline, _probe_lines(sections), partial(_place_in_probe, sections))
    return difference and replace(difference, is_probe=True)


def _new_pairs(prober: Prober, index: BaselineIndex) -> Iterator[BaselineDifference]:
    own = prober.original
    pairs = playable_pairs(own) if index.format > 1 else set(own.pairs(own.pack.rules.default_quest))
    for hero, faction in sorted(pairs - {(run.class_id, run.faction_id) for run in index.runs}):
        yield BaselineDifference(f"{hero}-{faction}", "", "", None, [], "(no baseline)", "(a legal pair)")


def check_golden(source: str | Path | None = None, patch: Iterable[Patch] = (), changes: Changes = ()) -> GoldenVerdict:
    """Plays the runs and probes that the baselines list, whatever the content has become."""
    content, baselines = load_content(source, patch, changes), read_baselines(source)
    index, prober = baselines.index, Prober(content, baselines.index.probes)
    policy = ready_policy(prober, index.format)
    found = [
        *(run_difference(prober, policy, run, baselines.lines[run.name]) for run in index.runs),
        *_new_pairs(prober, index),
        *(probe_difference(prober, name, baselines.lines[name]) for name in index.probes),
    ]
    hashes = _entry_hashes(prober)
    if index.format == 1 and is_migrated(content.snapshot()):
        given = {f"{kind}.{key}" for kind, keys in built_in().items() for key in keys}
        hashes = {key: value for key, value in hashes.items() if key not in given}
    entries = sorted(key for key in hashes.keys() | index.content.keys() if hashes.get(key) != index.content.get(key))
    sources = {
        "content": bool(entries),
        "policy": policy.version != index.policy,
        "engine": engine_version() != index.engine,
        "probes": index.probing not in (None, probes_version()),
    }
    return GoldenVerdict(
        runs=[run.name for run in index.runs],
        probes=index.probes,
        differences=[difference for difference in found if difference],
        changed=[name for name in sources if sources[name]],
        changed_entries=entries,
        unprobed=sorted(set(probe_names(prober)) - set(index.probes)) if index.probes else [],
        format=index.format,
    )
