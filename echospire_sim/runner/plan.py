"""Which runs a sweep needs, and how they are cut into shards."""

import math
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from statistics import NormalDist

from echospire_sim.core.rng import mix
from echospire_sim.game.seeds import seed_code
from echospire_sim.ruleset.content import id_hash
from echospire_sim.runner.checkpoints import MAX_FOLLOWERS, MAX_SHARED_RUNS
from echospire_sim.runner.playout import run_seed
from echospire_sim.telemetry.manifest import Cell, Experiment, Manifest, StoredShard

DEFAULT_RUNS = 2000
MAX_RUNS = 100_000_000
SHARD_RUNS = 5000
# Below this, a shard's files cost more than its runs.
_SMALLEST_SHARD = 100
_SLOW_SHARD_RUNS = 25
_EVENT_SHARD_RUNS = 200
_FIRST_LOOK = 100
# Where a command that stops early looks, as shares of its most runs. `analysis/doubt/stopping.py` depends on them.
LOOKS = (0.1, 0.25, 0.5, 1)


@dataclass(frozen=True)
class CellRuns:
    """Some of one cell's runs, by their indices: the task that a worker is given."""

    cell: Cell
    seed: int
    runs: range

    @property
    def key(self) -> int:
        return seed_key(self.seed, self.cell.class_id, self.cell.faction_id)

    def __str__(self) -> str:
        """With their own seeds, which `echospire run --seed` takes."""
        runs, cell = self.runs, self.cell
        seeds = ", ".join(seed_code(run_seed(self.key, index)) for index in runs[:_SLOW_SHARD_RUNS])
        more = f" and {len(runs) - _SLOW_SHARD_RUNS:,} more" * (len(runs) > _SLOW_SHARD_RUNS)
        return f"runs {runs[0]} to {runs[-1]} of {cell} under --seed {self.seed}. Their own seeds are {seeds}{more}"


@dataclass(frozen=True)
class Shard(CellRuns):
    cell_number: int
    events: bool = False


@dataclass(frozen=True)
class ShardGroup:
    """The same runs of cells that differ only in their variant, which one worker plays together."""

    shards: list[Shard]

    def __str__(self) -> str:
        return str(self.shards[0]) + f", with {len(self.shards) - 1} other variants" * (len(self.shards) > 1)


def in_chunks(runs: range, size: int) -> Iterator[range]:
    return (runs[first : first + size] for first in range(0, len(runs), size))


def seed_key(seed: int, class_id: str, faction_id: str) -> int:
    """What the seeds of a pair's runs are mixed from. Policies, difficulties and variants share it."""
    return mix(mix(seed, id_hash(class_id)), id_hash(faction_id))


def _by_cell(manifest: Manifest) -> list[list[StoredShard]]:
    shards: list[list[StoredShard]] = [[] for _ in manifest.experiment.cells]
    for shard in sorted(manifest.shards, key=lambda shard: shard.first):
        shards[shard.cell].append(shard)
    return shards


def set_targets(manifest: Manifest) -> None:
    """Work out how many runs each cell needs, as far as its finished runs tell.

    With a precision, a cell is looked at only at boundaries that its earlier runs fix, and only when every run
    before the boundary is in. So it stops at the same run whatever order the workers finished in.
    """
    experiment = manifest.experiment
    if experiment.stops_early:
        manifest.targets = manifest.targets or look_sizes(experiment.runs)[:1] * len(experiment.cells)
        return
    manifest.targets = []
    for shards in _by_cell(manifest):
        target = min(experiment.runs, _FIRST_LOOK) if experiment.precision else experiment.runs
        while experiment.precision and target < experiment.runs:
            before = [shard for shard in shards if shard.first < target]
            if sum(shard.runs for shard in before) != target:
                break
            needed = _runs_for_width(sum(shard.wins for shard in before), target, experiment.precision)
            if needed <= target:
                break
            # An early estimate of the rate is rough, so go two thirds of the way, and four times further at most.
            target = min(experiment.runs, 4 * target, max((target + 2 * needed) // 3, target + max(10, target // 50)))
        manifest.targets.append(target)


def look_sizes(most_runs: int) -> list[int]:
    return sorted({max(1, round(most_runs * share)) for share in LOOKS})


def go_on(manifest: Manifest, cells: Container[Cell]) -> bool:
    """Bring these cells to their next look, and say whether any has one."""
    experiment = manifest.experiment
    sizes = look_sizes(experiment.runs)
    manifest.targets = [
        next((size for size in sizes if size > target), target) if cell in cells else target
        for cell, target in zip(experiment.cells, manifest.targets, strict=True)
    ]
    return manifest.runs < manifest.planned_runs


def _runs_for_width(wins: int, runs: int, width: float) -> int:
    """The runs at which the Wilson interval about this rate is that wide: the root of a quadratic."""
    z2, spread = NormalDist().inv_cdf(0.975) ** 2, wins / runs * (1 - wins / runs)
    half = 2 * spread - width**2
    return math.ceil(z2 * (half + math.sqrt(half**2 + width**2 * (1 - width**2))) / width**2)


def missing_shards(
    manifest: Manifest,
    workers: int,
    slow_policies: Container[str] = (),
    policy: str | None = None,
    shared: Container[int] = (),
) -> list[Shard]:
    """What is left to play, for one policy or for all, cut small enough that no worker idles for long at the end."""
    experiment = manifest.experiment
    left = manifest.planned_runs - manifest.runs
    usual = max(_SMALLEST_SHARD, min(SHARD_RUNS, math.ceil(left / (4 * workers)))) if workers > 1 else SHARD_RUNS
    usual = min(usual, _EVENT_SHARD_RUNS) if experiment.events else usual
    shards = []
    for number, (cell, target, done) in enumerate(
        zip(experiment.cells, manifest.targets, _by_cell(manifest), strict=True)
    ):
        if policy not in (None, cell.policy_id):
            continue
        size = min(_SLOW_SHARD_RUNS, math.ceil(target / workers)) if cell.policy_id in slow_policies else usual
        size = min(size, MAX_SHARED_RUNS) if number in shared else size
        starts = [0, *(shard.first + shard.runs for shard in done)]
        for start, end in zip(starts, [*(min(shard.first, target) for shard in done), target], strict=True):
            chunks = in_chunks(range(start, end), size)
            shards += [Shard(cell, experiment.seed, runs, number, experiment.events) for runs in chunks]
    # Every cell gets its early runs before any gets its late ones, so an unfinished sweep covers the grid.
    return sorted(shards, key=lambda shard: shard.runs.start)


def twin_cells(experiment: Experiment, policies: Container[str], learned: Container[str]) -> dict[int, int]:
    """For the cells of these policies that differ from another only in content: the number of the first of them."""
    alike: dict[object, list[int]] = defaultdict(list)
    for number, cell in enumerate(experiment.cells):
        variant = experiment.variants[cell.variant]
        trainings = [variant.players, *variant.trainings] * (cell.policy_id in learned)
        weights = frozenset(players[cell.class_id] for players in trainings)
        if cell.policy_id in policies and len(weights) <= 1 and not experiment.events:
            alike[cell.model_copy(update={"variant": ""}), weights].append(number)
    return {number: numbers[0] for numbers in alike.values() if len(numbers) > 1 for number in numbers}


def grouped(shards: list[Shard], twins: Mapping[int, int]) -> list[ShardGroup]:
    together: dict[object, list[Shard]] = defaultdict(list)
    for shard in shards:
        together[twins.get(shard.cell_number, shard.cell_number), shard.runs].append(shard)
    size = 1 + MAX_FOLLOWERS
    return [ShardGroup(some[first : first + size]) for some in together.values() for first in range(0, len(some), size)]
