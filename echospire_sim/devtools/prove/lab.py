"""What the parts of the proof share: its sizes, fresh seeds, and sweeps that leave nothing behind."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

import polars as pl

from echospire_sim.core.rng import mix
from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import Content, id_hash
from echospire_sim.runner.experiments import Design, Recipe
from echospire_sim.runner.selection import RunSelection
from echospire_sim.studies.sweep import play_design
from echospire_sim.studies.value import value
from echospire_sim.telemetry.manifest import BASE_VARIANT


@dataclass
class Check:
    id: str
    what: str
    measured: str
    needed: str = ""
    # None for a figure that has no bar.
    passed: bool | None = None
    figures: dict[str, float | None] = field(default_factory=dict)


@dataclass
class Lab:
    content: Content
    repeats: int
    runs: int
    intervals: int
    seed: int
    workers: int | None
    played: int = 0

    def share(self, of_runs: float) -> int:
        return max(1, round(self.runs * of_runs))

    def _selection(self, content: Content, label: str, chosen: RunSelection) -> RunSelection:
        """Each label has seeds of its own, so a part gives the same figures alone as with the others."""
        return RunSelection(content=content, seed=mix(self.seed, id_hash(label)), workers=self.workers) | chosen

    @contextmanager
    def sweep(
        self,
        content: Content,
        label: str,
        /,
        variants: dict[str, Content] | None = None,
        precision: float | None = None,
        **chosen: Unpack[RunSelection],
    ) -> Iterator[Results]:
        # Variants come built, since building one takes longer than a small sweep.
        recipes = {name: Recipe(content=built) for name, built in (variants or {}).items()}
        design = Design(precision=precision, variants={BASE_VARIANT: Recipe()} | recipes)
        with TemporaryDirectory(prefix="echospire-proof-") as folder:
            results = play_design(design, self._selection(content, label, chosen), Path(folder))
            self.played += results.manifest.runs
            yield results

    def value(
        self, content: Content, label: str, /, cards: list[str], against: str = "skip", **chosen: Unpack[RunSelection]
    ) -> pl.DataFrame:
        return value(cards, against=against, **self._selection(content, label, chosen))
