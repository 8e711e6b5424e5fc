"""One short training of one class on edited content, and the rule that ends it."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from echospire_policies.learned.loading import keyed, learner_version
from echospire_policies.learned.training.self_play import Exercise
from echospire_policies.learned.training_record import EditedEntries
from echospire_policies.learned.weights import LearnedWeights, read_weights, weights_file
from echospire_sim.authoring.changed_fields import hash_without_text
from echospire_sim.game.setup import RunSpec
from echospire_sim.ruleset.content import Content, id_hash
from echospire_sim.ruleset.loading.players import PlayerFile
from echospire_sim.runner.player import engine_version, files_hash
from echospire_sim.runner.selection import CellSelection
from echospire_sim.studies.adapt.reach import specs_meeting
from echospire_sim.studies.train.curriculum import selected_specs, setting_of, with_users
from echospire_sim.studies.train.rounds import ClassTraining, Round
from echospire_sim.studies.train.tasks import TaskResult, TrainingTask


class Schedule(NamedTuple):
    """In runs. The rule for stopping is tried after the least for the kind of edit, and whenever they have doubled."""

    each_round: int = 1000
    for_numbers: int = 2000
    # A new design takes long to show any gain.
    for_designs: int = 32_000
    most: int = 256_000
    # Training goes on while its latest half wins more than the quarter before, by this many standard errors.
    gaining_by: float = 1.28
    # A round or two is mostly noise, so the starting weights count in the mean as this many runs.
    start_counts_for: int = 6000


SCHEDULE = Schedule()


@lru_cache(maxsize=8)
def class_specs(content: Content) -> dict[str, list[RunSpec]]:
    """All that each class can play. So adapted weights never depend on what a command selects."""
    return selected_specs(content, CellSelection())


@lru_cache(maxsize=1)
def _code_version() -> str:
    studies = Path(__file__).parents[1]
    code = [file for part in ("adapt", "train") for file in sorted((studies / part).glob("*.py"))]
    return files_hash(code, engine_version(), learner_version())


@dataclass(frozen=True, eq=False)
class Lesson:
    """All that adapted weights depend on."""

    content: Content
    class_id: str
    start: PlayerFile
    edits: EditedEntries
    seed: int = 0
    # With None, it goes on until it no longer gains.
    runs: int | None = None

    @cached_property
    def key(self) -> str:
        game = hash_without_text(self.content)
        parts = game, self.class_id, self.start.hash, sorted(self.edits.items()), self.seed, self.runs
        return files_hash([], _code_version(), repr(parts), repr(SCHEDULE))

    @property
    def weights(self) -> LearnedWeights:
        return read_weights(*self.start)

    @property
    def least_runs(self) -> int:
        return self.runs or (SCHEDULE.for_designs if any(self.edits.values()) else SCHEDULE.for_numbers)

    def runs_in(self, file: PlayerFile) -> int:
        return read_weights(*file).trained_on.runs - self.weights.trained_on.runs


class Adapting(ClassTraining):
    # Too few runs are played to pay for varied numbers, or to settle without a long mean.
    varied_tasks, learning_mean_share = 0.0, 1.0

    def __init__(self, lesson: Lesson) -> None:
        content, specs = lesson.content, class_specs(lesson.content)[lesson.class_id]
        super().__init__(content, specs, lesson.weights, id_hash(f"adapt {lesson.seed}"), True, lesson.edits)
        self.lesson, self.runs, self.planned = lesson, 0, lesson.least_runs
        self.start_runs = SCHEDULE.start_counts_for
        self._meeting = specs_meeting(content, [*lesson.edits], specs) or specs
        # For each round, by setting and by whether they were won.
        self._outcomes: list[Counter[tuple[str, bool]]] = []

    def _forgotten(self, edited: set[str], edits: EditedEntries) -> set[str]:
        """Large steps on a changed number would undo more than a short training can mend."""
        return with_users(self.content, {edit.id for edit, is_design in edits.items() if is_design})

    def _practised(self, part: int) -> list[RunSpec]:
        """Half of the runs go where the edits are."""
        return self._meeting if part else self.specs

    @property
    def next_round(self) -> Round:
        return Round(Exercise.LEARN, range(self.runs, self.runs + SCHEDULE.each_round))

    def add(self, round: Round, done: list[tuple[TrainingTask, TaskResult]]) -> None:
        super().add(round, done)
        outcomes = Counter[tuple[str, bool]]()
        for task, result in done:
            settings = [setting_of(self.content, spec) for spec in task.specs]
            outcomes.update(zip(map(settings.__getitem__, result.played.tolist()), result.won.tolist(), strict=True))
        self._outcomes.append(outcomes)
        self.runs = round.runs.stop
        if self.runs == self.planned < SCHEDULE.most and self.lesson.runs is None and is_gaining(self._outcomes):
            self.planned *= 2

    def file(self) -> bytes:
        """It names the game less its text, so that it is the same whichever of those games first asked for it."""
        weights = keyed(self.content, self.state.mean, self.earlier_runs + self.runs, self.start)
        record = weights.trained_on.model_copy(update={"content": hash_without_text(self.content)})
        return weights_file(replace(weights, trained_on=record))


def is_gaining(rounds: list[Counter[tuple[str, bool]]]) -> bool:
    """By the Cochran-Mantel-Haenszel test, since the mix of settings moves as the player learns."""
    half = len(rounds) // 2
    earlier, later = (sum(part, Counter[tuple[str, bool]]()) for part in (rounds[half // 2 : half], rounds[half:]))
    surplus = variance = 0.0
    for setting in sorted({setting for setting, _ in later}):
        before, after = (part[setting, True] + part[setting, False] for part in (earlier, later))
        rate = (earlier[setting, True] + later[setting, True]) / (before + after)
        surplus += later[setting, True] - after * rate
        variance += before * after * rate * (1 - rate) / (before + after)
    return surplus > SCHEDULE.gaining_by * math.sqrt(variance)
