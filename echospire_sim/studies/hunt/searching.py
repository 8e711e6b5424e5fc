"""The two rounds of the search: each pair on its own, and then each pair with what the others caught."""

import threading
from collections import Counter
from typing import NamedTuple

from echospire_sim.core.rng import mix
from echospire_sim.game.setup import RunSpec
from echospire_sim.ruleset.content import id_hash
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.plan import seed_key
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.progress import progress_bar
from echospire_sim.studies.hunt.grounds import Ground
from echospire_sim.studies.hunt.hunter import Catch, Hunter
from echospire_sim.studies.hunt.merging import Sighting, is_within
from echospire_sim.studies.hunt.quarries import KILL, LONG_TURN, LOOP, Quarry
from echospire_sim.telemetry.manifest import BASE_VARIANT

# The variant of the content whose cap on plays is far higher.
UNCAPPED = "uncapped"
# Each task forgets what earlier ones set aside, so a piece that was worn out gets another turn.
_FIGHTS_PER_TASK = 100_000


class Search(NamedTuple):
    spec: RunSpec
    quarry: Quarry
    seed: int
    # Tells apart the random streams of one pair's tasks.
    label: str
    fights: int = 0
    leads: tuple[Catch, ...] = ()

    def hunter(self, inputs: WorkerInputs, stop: threading.Event, variant: str = BASE_VARIANT) -> Hunter:
        key = mix(seed_key(self.seed, self.spec.class_id, self.spec.faction_id), id_hash(self.quarry.id + self.label))
        ground = Ground(inputs.contents[variant], self.spec, to_first_boss=self.quarry == KILL)
        return Hunter(ground, self.quarry, key, stop)


def _search(inputs: WorkerInputs, task: Search, stop: threading.Event) -> tuple[Search, list[Sighting], int]:
    hunter = task.hunter(inputs, stop)
    catches, fights = hunter.search(task.fights)
    for lead in task.leads:
        if not any(is_within(catch.pieces, lead.pieces) for catch in catches) and (caught := hunter.attempt(lead)):
            catches.append(hunter.shrink(caught))
    if task.quarry != LOOP or not catches:
        return task, [Sighting(task.spec, task.quarry, catch) for catch in catches], fights
    unbound = task.hunter(inputs, stop, UNCAPPED)
    # The turn that reaches the real cap must itself go on. One that only grows from turn to turn is not endless.
    unbound.hunt.long_turn = hunter.ground.rules.plays_per_turn
    return task, [Sighting(task.spec, LOOP if unbound.attempt(one) else LONG_TURN, one) for one in catches], fights


def first_round(specs: list[RunSpec], quarries: list[Quarry], seed: int, budget: int) -> list[Search]:
    """The budget is the fights for each spec, which the quarries divide by their shares."""
    tasks = []
    for quarry in quarries:
        fights = -(-budget * quarry.share // sum(other.share for other in quarries))
        tasks += [
            Search(spec, quarry, seed, str(done), min(_FIGHTS_PER_TASK, fights - done))
            for done in range(0, fights, _FIGHTS_PER_TASK)
            for spec in specs
        ]
    return tasks


def second_round(specs: list[RunSpec], sightings: list[Sighting], seed: int) -> list[Search]:
    """Each spec tries the smallest sets first, and none that holds a set of its own."""
    tasks = []
    by_size = sorted(sightings, key=lambda one: len(one.catch.pieces))
    searched = [(LOOP if one.quarry == LONG_TURN else one.quarry, one) for one in by_size]
    for quarry in dict.fromkeys(quarry for quarry, _ in searched):
        seen = [one for other, one in searched if other == quarry]
        catches = {one.catch.pieces: one.catch for one in seen}
        for spec in specs:
            own = {one.catch.pieces for one in seen if one.spec == spec}
            leads = [lead for pieces, lead in catches.items() if not any(is_within(held, pieces) for held in own)]
            tasks.append(Search(spec, quarry, seed, "leads", leads=tuple(leads)))
    return [task for task in tasks if task.leads]


def play_round(backend: Backend, tasks: list[Search], what: str, shown: bool) -> tuple[list[Sighting], Counter[Quarry]]:
    """What is found, in the order of the tasks whichever finished first, and the fights played."""
    found, fights = {}, Counter[Quarry]()
    with progress_bar(what, len(tasks), 0, shown) as advance:
        for task, seen, played in backend.map(_search, tasks):
            found[task] = seen
            fights[task.quarry] += played
            advance(1)
    return [one for task in tasks for one in found[task]], fights
