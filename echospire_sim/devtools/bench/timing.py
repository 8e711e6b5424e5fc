"""`BenchRun`: runs commands, times them, and collects the figures."""

import json
import os
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypedDict, Unpack

from echospire_sim.errors import JobError


class RunningOptions(TypedDict, total=False):
    pinned: bool
    environment: Mapping[str, str]
    codes: Container[int]


@dataclass(frozen=True)
class Timed:
    wall: float
    peak_mb: float
    printed: str

    @property
    def json(self) -> Any:
        return json.loads(self.printed)

    def rate(self, of: str) -> float:
        """A second, by the command's own clock, which leaves out start-up."""
        document = self.json
        return float(document[of] / document["seconds"])


@dataclass
class BenchFigure:
    work: str
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    samples: list[float] = field(default_factory=list)

    def row(self) -> dict[str, Any]:
        median = statistics.median(self.samples)
        met = median >= self.at_least if self.at_least else median <= self.at_most if self.at_most else None
        spread = {"median": median, "low": min(self.samples), "high": max(self.samples), "samples": len(self.samples)}
        target = {"at_least": self.at_least, "at_most": self.at_most, "met": met}
        return {"work": self.work, "unit": self.unit} | spread | target


@dataclass
class BenchRun:
    folder: Path
    # The share of each workload's full size that is played.
    scale: float
    peer: Path | None
    peer_driver: Path | None
    figures: dict[tuple[str, str], BenchFigure] = field(default_factory=dict)

    def sized(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def record(
        self, work: str, unit: str, sample: float, at_least: float | None = None, at_most: float | None = None
    ) -> None:
        self.figures.setdefault((work, unit), BenchFigure(work, unit, at_least, at_most)).samples.append(sample)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def echospire(self, *words: object, **how: Unpack[RunningOptions]) -> Timed:
        return self.run([sys.executable, "-m", "echospire_sim", *words], **how)

    def play(self, *words: object, **how: Unpack[RunningOptions]) -> Timed:
        """A command that plays, on a seed that nothing was tuned to."""
        return self.echospire(*words, "--seed", secrets.randbits(63), "--json", **how)

    def run(
        self,
        words: Sequence[object],
        pinned: bool = False,
        environment: Mapping[str, str] | None = None,
        codes: Container[int] = (0,),
    ) -> Timed:
        """`codes` are those that it may exit with, if it has printed its answer."""
        command = [str(word) for word in words]
        pin = partial(os.sched_setaffinity, 0, {max(os.sched_getaffinity(0))}) if pinned else None
        with tempfile.TemporaryFile("w+") as printed, tempfile.TemporaryFile("w+") as complaints:
            began = time.perf_counter()
            with subprocess.Popen(
                command,
                stdout=printed,
                stderr=complaints,
                cwd=self.folder,
                env={**os.environ, **(environment or {})},
                preexec_fn=pin,
            ) as child:
                _, status, usage = os.wait4(child.pid, 0)
            wall = time.perf_counter() - began
            printed.seek(0)
            complaints.seek(0)
            answer = printed.read()
            if status != 0 and not (answer and os.waitstatus_to_exitcode(status) in codes):
                raise JobError(f"'{' '.join(command)}' failed.\n{complaints.read()}")
            return Timed(wall, usage.ru_maxrss / 1024, answer)
