"""From a user's selection to cells, and from cells to the shards still to play."""

import math
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from echospire_policies.catalogue import PolicySpec, find_policy
from echospire_sim.core.rng import mix
from echospire_sim.game.seeds import DEFAULT_SEED, parse_seed
from echospire_sim.game.setup import MAX_TIER, RunSpec, checked_spec, refusal
from echospire_sim.ruleset.content import Content, id_hash
from echospire_sim.ruleset.errors import InputError, checked_count
from echospire_sim.telemetry.manifest import Cell, Experiment, Manifest

DEFAULT_POLICY = "heuristic"
DEFAULT_RUNS = 2000
# A run's id is its cell's hash above this many bits of its index.
INDEX_BITS = 28
MAX_RUNS = 100_000_000
MAX_WORKERS = 4096
SHARD_RUNS = 2500
# Below this, a shard's files cost more than its runs.
_SMALLEST_SHARD = 100
_SLOW_SHARD_RUNS = 25

Ids = str | Iterable[str] | None


@dataclass(frozen=True)
class Shard:
    cell_number: int
    cell: Cell
    seed: int
    first: int
    runs: int


def seed_key(seed: int, class_id: str, faction_id: str) -> int:
    """What the seeds of a pair's runs are mixed from. Policies, difficulties and variants share it."""
    return mix(mix(seed, id_hash(class_id)), id_hash(faction_id))


def first_run_id(cell: Cell) -> int:
    return id_hash(str(cell)) >> 1 >> INDEX_BITS << INDEX_BITS


def _cell(spec: RunSpec, policy: str) -> Cell:
    ids = {name: getattr(spec, name) for name in ("class_id", "faction_id", "difficulty", "quest_id")}
    return Cell(**ids, policy_id=policy, spire_tier=spec.tier, unlocks=",".join(spec.unlocks))


def cell_spec(cell: Cell) -> RunSpec:
    unlocks = tuple(filter(None, cell.unlocks.split(",")))
    return RunSpec(cell.class_id, cell.faction_id, cell.difficulty, cell.quest_id, cell.spire_tier, unlocks)


def _listed(ids: Ids, default: Iterable[str]) -> list[str]:
    return [ids] if isinstance(ids, str) else list(ids or default)


def find_policies(written: Ids | Path) -> list[PolicySpec]:
    found: dict[str, PolicySpec] = {}
    for name in [written] if isinstance(written, Path) else _listed(written, [DEFAULT_POLICY]):
        policy = find_policy(name)
        if found.setdefault(policy.id, policy).text != policy.text:
            raise InputError(f"--policy: two different files are named {policy.id}. Rename one.")
    return list(found.values())


def select(
    content: Content,
    classes: Ids = None,
    factions: Ids = None,
    policies: Iterable[str] = (DEFAULT_POLICY,),
    difficulties: Ids = None,
    quest: Ids = None,
    tiers: int | Iterable[int] = 1,
    unlocks: Ids = None,
    runs: int = DEFAULT_RUNS,
    seed: int | str = DEFAULT_SEED,
) -> Experiment:
    def found(kind: str, ids: Ids, default: Iterable[str], place: str) -> list[str]:
        return sorted({content.find(kind, member, place) for member in _listed(ids, default)})

    heroes, houses = found("classes", classes, (), "--class"), found("factions", factions, (), "--faction")
    held = tuple(found("unlocks", unlocks, (), "--unlock"))
    named_tiers = list(tiers) if isinstance(tiers, Iterable) else [tiers]
    settings = list(
        product(
            sorted(policies),
            found("difficulties", difficulties, [content.pack.rules.default_difficulty], "--difficulty"),
            sorted({checked_count(tier, "--tier", MAX_TIER) for tier in named_tiers or [1]}),
        )
    )
    cells = []
    for quest_id in found("quests", quest, [content.pack.rules.default_quest], "--quest"):
        for (policy, difficulty, tier), pair in product(settings, _pairs(content, quest_id, heroes, houses)):
            spec = checked_spec(content, RunSpec(*pair, difficulty, quest_id, tier, held), "--")
            cells.append(_cell(spec, policy))
    if len({first_run_id(cell) for cell in cells}) < len(cells):
        raise InputError("two of these cells would share run ids. Sweep them apart.")
    return Experiment(cells=cells, runs=checked_count(runs, "--runs", MAX_RUNS), seed=parse_seed(seed, "--seed"))


def _pairs(content: Content, quest_id: str, classes: Sequence[str], factions: Sequence[str]) -> list[tuple[str, str]]:
    """The quest's legal pairs among those named. A named class or faction that is left with none is an error."""
    named = list(product(classes or content.pack.classes, factions or content.factions_for(quest_id)))
    pairs = [pair for pair in named if not refusal(content, *pair, quest_id)]
    heroes, houses = {hero for hero, _ in pairs}, {faction for _, faction in pairs}
    unpaired = [
        f"{'--faction' if factions else '--class'}: {refusal(content, hero, faction, quest_id)}"
        for hero, faction in named
        if (hero in classes and hero not in heroes) or (faction in factions and faction not in houses)
    ]
    if unpaired or not pairs:
        raise InputError(*dict.fromkeys(unpaired or [f"no class and faction can go together on {quest_id}."]))
    return pairs


def missing_shards(manifest: Manifest, workers: int, slow_policies: Container[str] = ()) -> list[Shard]:
    """What is left to play, cut small enough that no worker idles for long at the end."""
    experiment = manifest.experiment
    left = manifest.planned_runs - manifest.runs
    usual = max(_SMALLEST_SHARD, min(SHARD_RUNS, math.ceil(left / (4 * workers)))) if workers > 1 else SHARD_RUNS
    done: dict[int, list[tuple[int, int]]] = {number: [] for number in range(len(experiment.cells))}
    for stored in manifest.shards:
        done[stored.cell].append((stored.first, stored.first + stored.runs))
    shards = []
    for number, cell in enumerate(experiment.cells):
        start = 0
        size = min(_SLOW_SHARD_RUNS, math.ceil(experiment.runs / workers)) if cell.policy_id in slow_policies else usual
        for end, resume in [*sorted(done[number]), (experiment.runs, experiment.runs)]:
            shards += [
                Shard(number, cell, experiment.seed, first, min(size, end - first)) for first in range(start, end, size)
            ]
            start = resume
    # Every cell gets its early runs before any gets its late ones, so an unfinished sweep covers the grid.
    return sorted(shards, key=lambda shard: shard.first)
