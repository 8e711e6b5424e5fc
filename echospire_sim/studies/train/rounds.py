"""The course of one class's training, in rounds. A round is two tasks from the same weights, which are then averaged.

So the result depends on neither the number of workers nor the order in which they finish.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from echospire_policies.learned.inputs.names import KNOTS, Input
from echospire_policies.learned.inputs.numbering import number_inputs
from echospire_policies.learned.loading import numbered
from echospire_policies.learned.records import HIDDEN
from echospire_policies.learned.training.self_play import Exercise
from echospire_policies.learned.training_record import EditedEntries
from echospire_policies.learned.weights import NETS, LearnedWeights, Table, as_stored
from echospire_sim.authoring.tunables import Tunable
from echospire_sim.game.setup import RunSpec
from echospire_sim.ruleset.content import Content, id_hash
from echospire_sim.studies.train.curriculum import (
    Tallies,
    as_gifts,
    card_numbers,
    draw_specs,
    edited_gifts,
    offered_items,
    rare_gifts,
    setting_of,
    vary_numbers,
    with_users,
)
from echospire_sim.studies.train.pairing import pair_up
from echospire_sim.studies.train.tasks import TaskResult, TrainingTask

TASKS = 2
LEAST_ROUND, MOST_ROUND = 200, 4000
CURVE_POINTS = 10
# Knots are 1 apart, so with this `expert`'s chance still rises with the net's.
MOST_SHIFT_FALL = 0.9
# The share of the runs over which the weights that are kept are averaged.
AVERAGED_SHARES = {Exercise.LEARN: 0.25, Exercise.SCALE: 0.5, Exercise.CALIBRATE: 0.5, Exercise.SHIFT: 0.25}
# Between these runs a training settles, since what is left to learn by then is not what was at first.
SETTLING_RUNS = 100_000, 200_000
# Poor actions are seldom tried, so it takes large steps to learn how poor each is. The run net is held back by the
# noise of its own steps. Both gain from a longer mean.
SETTLED_PACES, SETTLED_AVERAGED_SHARE = {"action": 8, "run": 0.35}, 0.6
# A row's squares fade over about this many runs, so that it never stops learning.
MEMORY_RUNS = 400_000
CALIBRATION_SHARE, MOST_CALIBRATION_RUNS, MOST_CALIBRATION_ROUNDS = 1 / 8, 72_000, 60
# A new chance net starts with steps this many times its last ones, to learn rare states, and slows over this many runs.
FIRST_PACE, SLOWING_RUNS = 12, 45_000
# The share of tasks that play a pack with varied numbers, if they are long enough to pay for compiling it.
VARIED_TASKS, LEAST_VARIED_RUNS = 0.25, 500


class Round(NamedTuple):
    exercise: Exercise
    runs: range
    # Runs for a point of the learning curve, which follow it.
    test_runs: int = 0


def plan_rounds(runs: int, shifts: bool = True) -> list[Round]:
    """Rounds start short, while the weights move fast, and the points of the curve lie closer there too."""
    points = sorted({max(1, runs * point**2 // CURVE_POINTS**2) for point in range(1, CURVE_POINTS + 1)})
    rounds, done, test_runs = [], 0, max(20, min(1000, runs // 400))
    for point in points:
        while done < point:
            end = min(point, done + max(LEAST_ROUND, min(done // 8, MOST_ROUND)))
            rounds.append(Round(Exercise.LEARN, range(done, end), test_runs * (end == point)))
            done = end
    total = max(12, min(int(runs * CALIBRATION_SHARE), MOST_CALIBRATION_RUNS))
    each = max(min(total, LEAST_ROUND), total // MOST_CALIBRATION_ROUNDS)
    fitted = {Exercise.SCALE: total // 2, Exercise.CALIBRATE: total, Exercise.SHIFT: total // 2 * shifts}
    for exercise, end in fitted.items():
        rounds += [Round(exercise, range(start, min(start + each, end))) for start in range(0, end, each)]
    return rounds


def settling(runs: int, early: float, settled: float) -> float:
    """A setting's value after this many runs of one training."""
    start, end = SETTLING_RUNS
    return early + (settled - early) * min(1, max(0, runs - start) / (end - start))


def in_parts(runs: range) -> list[range]:
    return [runs[len(runs) * part // TASKS : len(runs) * (part + 1) // TASKS] for part in range(TASKS)]


def paired_test_runs(runs: int) -> int:
    return max(200, min(runs // 16, 10_000))


def _move_scale_to_inputs(tables: Table, before: Table) -> None:
    """The scores are the same either way, but the size of the action net's output sets the pace of later trainings."""
    action, earlier = (some[NETS.index("action"), :, :HIDDEN] for some in (tables, before))
    action *= action[Input.VALUE_OUTPUT, 0] / earlier[Input.VALUE_OUTPUT, 0]
    action[Input.VALUE_OUTPUT] = earlier[Input.VALUE_OUTPUT]


@dataclass
class TrainingState:
    """All that a checkpoint keeps of a class."""

    tables: Table
    # Their running mean, which plays better than they do.
    mean: Table
    # By the word of the exercise, since each is played at its own level.
    tallies: dict[str, Tallies] = field(default_factory=dict)
    # Runs trained, and then wins and runs in a test.
    curve: list[tuple[int, int, int]] = field(default_factory=list)


class ClassTraining:
    varied_tasks, learning_mean_share = VARIED_TASKS, AVERAGED_SHARES[Exercise.LEARN]
    # The runs that the starting weights count for in the mean.
    start_runs = 0

    def __init__(
        self,
        content: Content,
        specs: list[RunSpec],
        start: LearnedWeights | None,
        seed: int,
        varies: bool,
        edits: EditedEntries | None = None,
    ) -> None:
        """`edits` are those to attend to. By default they are all that the weights have not met."""
        self.content, self.specs, self.start, self.seed, self.varies = content, specs, start, seed, varies
        self.class_id, self.items = specs[0].class_id, offered_items(content, specs)
        self.usual_specs = [spec for spec in specs if spec.quest_id == content.pack.rules.default_quest]
        self.earlier_runs = start.trained_on.runs if start else 0
        if edits is None:
            edits = start.trained_on.edits(content) if start else {}
        edited = with_users(content, {edit.id for edit in edits if edit.kind != "rules"})
        self.fresh = edited_gifts(content, self.items, edited)
        tables, forgotten = numbered(content, start), self._forgotten(edited, edits)
        keys = number_inputs(content).keys
        tables[:, [key.partition(":")[2].partition(".")[0] in forgotten for key in keys], HIDDEN] = 0
        pair_up(content, tables, {self.items[item] for item in self.fresh})
        self.state = TrainingState(tables, tables)

    def _forgotten(self, edited: set[str], edits: EditedEntries) -> set[str]:
        """The ids that are learnt afresh, at the pace of something new."""
        return edited

    def _practised(self, part: int) -> list[RunSpec]:
        return self.specs

    @cached_property
    def numbers(self) -> list[list[Tunable]]:
        return card_numbers(self.content, self.specs, self.items.values())

    def key(self, *labels: object) -> int:
        """Training's seeds are its own. Those of more training differ from those that the weights have met."""
        return id_hash(" ".join(map(str, ["train", self.class_id, self.seed, self.earlier_runs, *labels])))

    def tasks(self, round: Round) -> Iterator[TrainingTask]:
        state, learns = self.state, round.exercise == Exercise.LEARN
        if not learns and round.runs.start == 0:
            self._begin_fitting(round.exercise)
        tallies = state.tallies.get(round.exercise.word, {})
        gifts = as_gifts(rare_gifts(self.content, self.items, state.tables), self.fresh) if learns else ()
        paces = self._paces(round)
        for part, runs in enumerate(in_parts(round.runs)):
            key = self.key(round.exercise.word, runs.start)
            choices = self.usual_specs if round.exercise == Exercise.SHIFT else self._practised(part)
            specs = draw_specs(self.content, choices or self.specs, tallies, key, self.varies)
            dice = random.Random(key + 1)
            is_varied = learns and len(runs) >= LEAST_VARIED_RUNS and dice.random() < self.varied_tasks
            changes = vary_numbers(self.numbers, dice) if is_varied else None
            yield TrainingTask(self.class_id, round.exercise, key, runs, state.tables, specs, gifts, changes, paces)

    def _paces(self, round: Round) -> dict[str, float]:
        if round.exercise == Exercise.LEARN:
            return {net: settling(round.runs.start, 1, pace) for net, pace in SETTLED_PACES.items()}
        slowed = (self.earlier_runs * CALIBRATION_SHARE + round.runs.start) / SLOWING_RUNS
        return {"chance": max(1, FIRST_PACE * (1 - slowed))}

    def _averaged_share(self, round: Round) -> float:
        if round.exercise != Exercise.LEARN:
            return AVERAGED_SHARES[round.exercise]
        return max(self.learning_mean_share, settling(round.runs.start, 0, SETTLED_AVERAGED_SHARE))

    def _begin_fitting(self, exercise: Exercise) -> None:
        """What is fitted now must follow the rest as it will be stored."""
        state = self.state
        state.tables, state.mean = as_stored(state.mean), as_stored(state.mean)
        if exercise == Exercise.SCALE:
            state.tables[NETS.index("action"), Input.VALUE_OUTPUT, HIDDEN] = 0
        if exercise == Exercise.CALIBRATE:
            # The other nets have changed, so its steps grow again.
            state.tables[NETS.index("chance"), :, HIDDEN] /= 4

    def add(self, round: Round, done: list[tuple[TrainingTask, TaskResult]]) -> None:
        state, before = self.state, self.state.tables
        moved = np.zeros_like(before)
        for _, result in done:
            moved += result.tables - before if result.tables is not None else 0
        moved[..., :HIDDEN] /= TASKS
        state.tables = before + moved
        if round.exercise == Exercise.LEARN:
            state.tables[: NETS.index("chance"), :, HIDDEN] *= np.float32(1 - len(round.runs) / MEMORY_RUNS)
        if round.exercise == Exercise.SCALE:
            _move_scale_to_inputs(state.tables, before)
        if round.exercise == Exercise.SHIFT:
            shifts = state.tables[NETS.index("chance"), Input.EXPERT_SHIFT : Input.EXPERT_SHIFT + KNOTS, 0]
            for knot in range(KNOTS - 1, 0, -1):
                shifts[knot - 1] = min(shifts[knot - 1], shifts[knot] + MOST_SHIFT_FALL)
        if round.exercise in (Exercise.LEARN, Exercise.SHIFT):
            self._tally(round.exercise.word, done)
        averaged_runs = self._averaged_share(round) * (self.start_runs + round.runs.stop)
        share = np.float32(min(1, 2 * len(round.runs) / averaged_runs))
        state.mean = state.mean + (state.tables - state.mean) * share
        state.mean[..., HIDDEN] = state.tables[..., HIDDEN]

    def _tally(self, exercise: str, done: list[tuple[TrainingTask, TaskResult]]) -> None:
        earlier = self.state.tallies.get(exercise, {})
        tallies = {setting: (0.75 * wins, 0.75 * runs) for setting, (wins, runs) in earlier.items()}
        for task, result in done:
            counts = (
                np.bincount(played, minlength=len(task.specs)).tolist()
                for played in (result.played[result.won], result.played)
            )
            for spec, wins, runs in zip(task.specs, *counts, strict=True):
                before = tallies.get(setting := setting_of(self.content, spec), (0, 0))
                tallies[setting] = before[0] + wins, before[1] + runs
        self.state.tallies[exercise] = tallies

    def curve_task(self, runs: int) -> TrainingTask:
        """On the pack's default quest and difficulty, if they are among those selected."""
        usual = f"/{self.content.pack.rules.default_difficulty}"
        specs = [spec for spec in self.specs if setting_of(self.content, spec) == usual] or self.specs
        key = self.key("curve")
        drawn = draw_specs(self.content, specs, {}, key, False)
        return TrainingTask(self.class_id, Exercise.TEST, key, range(runs), self.state.mean, drawn)

    def paired_task(self, tables: Table, runs: int) -> TrainingTask:
        """On the mix that it has been training on, and on seeds that it has not met.

        Only what was edited is given, since that is where the old weights and the new should differ.
        """
        key = self.key("test")
        specs = draw_specs(self.content, self.specs, self.state.tallies.get(Exercise.LEARN.word, {}), key, self.varies)
        return TrainingTask(self.class_id, Exercise.TEST, key, range(runs), tables, specs, as_gifts(self.fresh))
