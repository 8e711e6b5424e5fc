"""`sweep`: play many runs and open what they recorded."""

from collections.abc import Iterable
from pathlib import Path

from echospire_sim.analysis.results import Results
from echospire_sim.game.seeds import DEFAULT_SEED
from echospire_sim.ruleset.content import Changes, Content, Patch, load_content
from echospire_sim.runner.backends import Placement
from echospire_sim.runner.plan import DEFAULT_RUNS, Ids, find_policies, select
from echospire_sim.runner.player import Playbook
from echospire_sim.runner.sweeping import new_folder, play_experiment


def sweep(
    *,
    classes: Ids = None,
    factions: Ids = None,
    policies: Ids = None,
    difficulties: Ids = None,
    quest: Ids = None,
    tiers: int | Iterable[int] = 1,
    unlocks: Ids = None,
    runs: int = DEFAULT_RUNS,
    seed: int | str = DEFAULT_SEED,
    content: str | Path | Content | None = None,
    patch: Patch | Iterable[Patch] = (),
    changes: Changes = (),
    out: str | Path | None = None,
    workers: int | None = None,
    backend: str | None = None,
    address: str | None = None,
    progress: bool = True,
) -> Results:
    """Play `runs` runs in each cell: by default every legal pair, under `heuristic`, on the pack's defaults.

    Results go to `out`, or to a new folder under `results`. If `out` holds part of the same sweep, only the
    rest is played; if it holds anything else, it is refused.
    """
    loaded = load_content(content, patch, changes)
    playbook = Playbook.single(loaded, *find_policies(policies))
    experiment = select(loaded, classes, factions, playbook.policies, difficulties, quest, tiers, unlocks, runs, seed)
    where = Placement.checked(backend, workers, address)
    playbook.warm_up()
    folder = new_folder() if out is None else Path(out)
    return Results(folder, play_experiment(playbook, experiment, folder, where, progress), loaded)
