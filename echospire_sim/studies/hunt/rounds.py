"""The two rounds of the search: each pair on its own, and then each pair with what the others found."""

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
from echospire_sim.runner.request import RunRequest
from echospire_sim.studies.hunt.grouping import ComboGroup, FoundCombo, is_within, merge
from echospire_sim.studies.hunt.kinds import KILL, LONG_TURN, LOOP, HuntKind
from echospire_sim.studies.hunt.real_runs import expert_drafts
from echospire_sim.studies.hunt.search_space import SearchSpace
from echospire_sim.studies.hunt.searcher import Combo, Searcher
from echospire_sim.telemetry.manifest import BASE_VARIANT

# The variant of the content whose cap on plays is far higher.
UNCAPPED = "uncapped"
# Each task forgets what earlier ones set aside, so such a piece gets another turn.
_FIGHTS_PER_TASK = 100_000
# One fight in this many is among what a single run of `expert` held, and each such run gets this many.
_ONE_DRAFTED_IN, _FIGHTS_PER_DRAFT = 8, 250


class SearchTask(NamedTuple):
    spec: RunSpec
    form: HuntKind
    seed: int
    # Tells apart the random streams of one pair's tasks.
    label: str
    fights: int = 0
    to_try: tuple[Combo, ...] = ()

    def searcher(self, inputs: WorkerInputs, stop: threading.Event, variant: str = BASE_VARIANT) -> Searcher:
        key = mix(seed_key(self.seed, self.spec.class_id, self.spec.faction_id), id_hash(self.form.id + self.label))
        space = SearchSpace(inputs.contents[variant], self.spec, to_first_boss=self.form == KILL)
        return Searcher(space, self.form, key, stop)


def _search(inputs: WorkerInputs, task: SearchTask, stop: threading.Event) -> tuple[SearchTask, list[FoundCombo], int]:
    searcher = task.searcher(inputs, stop)
    runs = task.fights // _ONE_DRAFTED_IN // _FIGHTS_PER_DRAFT
    combos, fights = searcher.search(task.fights - runs * _FIGHTS_PER_DRAFT)
    for held in expert_drafts(inputs, searcher.space.content, task.spec, searcher.key, runs, stop):
        searcher.draw_from(held)
        more, played = searcher.search(_FIGHTS_PER_DRAFT)
        combos, fights = combos + more, fights + played
    for other in task.to_try:
        if not any(is_within(combo.pieces, other.pieces) for combo in combos) and (working := searcher.attempt(other)):
            combos.append(searcher.shrink(working))
    if task.form != LOOP or not combos:
        return task, [FoundCombo(task.spec, task.form, combo) for combo in combos], fights
    unbound = task.searcher(inputs, stop, UNCAPPED)
    # The turn that reaches the real cap must itself go on. One that only grows from turn to turn is not endless.
    unbound.hunt.long_turn = searcher.space.rules.plays_per_turn
    return task, [FoundCombo(task.spec, LOOP if unbound.attempt(one) else LONG_TURN, one) for one in combos], fights


def _first_round(specs: list[RunSpec], forms: list[HuntKind], seed: int, budget: int) -> list[SearchTask]:
    """The budget is the fights for each spec, which the forms divide by their shares."""
    tasks = []
    for form in forms:
        fights = -(-budget * form.share // sum(other.share for other in forms))
        tasks += [
            SearchTask(spec, form, seed, str(done), min(_FIGHTS_PER_TASK, fights - done))
            for done in range(0, fights, _FIGHTS_PER_TASK)
            for spec in specs
        ]
    return tasks


def _second_round(specs: list[RunSpec], found_combos: list[FoundCombo], seed: int) -> list[SearchTask]:
    """Each spec tries the smallest sets first, and none that holds a set of its own."""
    tasks = []
    by_size = sorted(found_combos, key=lambda one: len(one.combo.pieces))
    searched = [(LOOP if one.form == LONG_TURN else one.form, one) for one in by_size]
    for form in dict.fromkeys(form for form, _ in searched):
        seen = [one for other, one in searched if other == form]
        combos = {one.combo.pieces: one.combo for one in seen}
        for spec in specs:
            own = {one.combo.pieces for one in seen if one.spec == spec}
            to_try = [other for pieces, other in combos.items() if not any(is_within(held, pieces) for held in own)]
            tasks.append(SearchTask(spec, form, seed, "leads", to_try=tuple(to_try)))
    return [task for task in tasks if task.to_try]


def search_pairs(
    backend: Backend, request: RunRequest, specs: list[RunSpec], forms: list[HuntKind], budget: int
) -> tuple[list[ComboGroup], Counter[HuntKind]]:
    """What both rounds find, and the fights that the budget paid for."""
    fights = Counter[HuntKind]()

    def play(what: str, tasks: list[SearchTask]) -> list[FoundCombo]:
        """In the order of the tasks, whichever finished first."""
        found = {}
        with progress_bar(what, len(tasks), 0, request.progress) as advance:
            for task, seen, played in backend.map(_search, tasks):
                found[task] = seen
                fights[task.form] += played
                advance(1)
        return [one for task in tasks for one in found[task]]

    first = play("Searching", _first_round(specs, forms, request.seed, budget))
    return merge(first + play("Trying other pairs", _second_round(specs, first, request.seed))), fights
