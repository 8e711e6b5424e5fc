"""What the parts of the proof share: its sizes, fresh seeds, and sweeps that leave nothing behind."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from echospire_sim.core.rng import mix
from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import Content, id_hash
from echospire_sim.runner.forks.records import Priced
from echospire_sim.runner.request import RunRequest
from echospire_sim.studies.sweep import play_sweep
from echospire_sim.studies.value.command import price_items

Variants = Mapping[str, Content] | None


@dataclass
class ProofCheck:
    id: str
    what: str
    measured: str
    needed: str = ""
    # None for a figure that has no bar.
    passed: bool | None = None
    figures: dict[str, float | None] = field(default_factory=dict)


@dataclass
class ProofTrials:
    request: RunRequest
    repeats: int
    intervals: int
    played: int = 0

    @property
    def content(self) -> Content:
        return self.request.content

    def share(self, of_runs: float) -> int:
        return max(1, round(self.request.runs * of_runs))

    def asking(self, content: Content, label: str, **fields: Any) -> RunRequest:
        """Each label has seeds of its own, so a part gives the same figures alone as with the others."""
        return replace(self.request, content=content, seed=mix(self.request.seed, id_hash(label)), **fields)

    @contextmanager
    def sweep(
        self, content: Content, label: str, variants: Variants = None, precision: float | None = None, **fields: Any
    ) -> Iterator[Results]:
        """`fields` replace those of the request."""
        request = self.asking(content, label, **fields).beside(variants or {})
        with TemporaryDirectory(prefix="echospire-proof-") as folder:
            results = play_sweep(request, folder, precision=precision)
            self.played += results.manifest.runs
            yield results

    def value(self, content: Content, label: str, cards: list[str], swaps: bool = False, **fields: Any) -> pl.DataFrame:
        return price_items(self.asking(content, label, **fields), {Priced.CARD: cards}, swaps=swaps)[0]
