"""What `tune` was asked for, checked, and the two ways in which it plays runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from echospire_sim.analysis.results import Results
from echospire_sim.authoring.suggestions import setting
from echospire_sim.core.rng import mix
from echospire_sim.ruleset.content import Content, id_hash, listed_patches
from echospire_sim.runner.backends.placement import Placement
from echospire_sim.runner.experiments import Design
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.selection import RunSelection
from echospire_sim.shell_commands import command_line
from echospire_sim.studies.compare import as_mapping
from echospire_sim.studies.sweep import play_design
from echospire_sim.studies.tune.clearing import Unwanted
from echospire_sim.studies.tune.dials import Dial
from echospire_sim.studies.tune.goal import TargetBand
from echospire_sim.studies.tune.trials import Budget, TuneTrials
from echospire_sim.telemetry.manifest import BASE_VARIANT, Cell


@dataclass
class TuneRequest:
    chosen: RunSelection
    inputs: WorkerInputs
    cells: list[Cell]
    goal: TargetBand
    varied: list[Dial]
    unwanted: Unwanted
    most_edits: int
    budget: int
    seed: int
    where: Placement

    @property
    def content(self) -> Content:
        return self.inputs.contents[BASE_VARIANT]

    @property
    def shows_progress(self) -> bool:
        return self.chosen.get("progress", True)

    @property
    def on_top_of(self) -> str:
        patches = listed_patches(self.chosen.get("patch", ()))
        words = [f"--patch {command_line(file) if isinstance(file, str | Path) else '...'}" for file in patches]
        return " ".join([*words, *(setting(*change) for change in as_mapping(self.chosen.get("changes", ())).items())])

    def seed_for(self, stage: str) -> int:
        return mix(self.seed, id_hash(f"tune {stage}"))

    def sweep(self, design: Design, out: Path, **own: Unpack[RunSelection]) -> Results:
        # The content already has the user's patches and changes.
        return play_design(
            design, self.chosen | RunSelection(content=self.content, patch=(), changes=()) | own, out, where=self.where
        )

    @contextmanager
    def trials(self, content: Content, seed: int, budget: Budget) -> Iterator[TuneTrials]:
        with self.where.open(replace(self.inputs, contents={BASE_VARIANT: content})) as backend:
            yield TuneTrials(backend, content, self.cells, seed, budget)
