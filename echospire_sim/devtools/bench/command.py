"""`bench`: runs the chosen workloads."""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from echospire_sim.devtools.bench.timing import BenchRun
from echospire_sim.devtools.bench.workloads import WORKLOADS
from echospire_sim.errors import InputError, typed_id, unknown
from echospire_sim.runner.progress import progress_bar

QUICK_SCALE = 0.01


def _program(path: Path | None, option: str, wanted: str) -> Path | None:
    if path and not (path.is_file() and os.access(path, os.X_OK)):
        raise InputError(f"{option}: {path} is not a program. Name {wanted}.")
    return path and path.absolute()


def compile_first(run: BenchRun) -> None:
    """So that no sample includes a compile. Not in this process, since a child's peak memory starts at its parent's."""
    run.run([sys.executable, "-m", f"{__package__}.compiling"])


def bench(only: Sequence[str], peer: Path | None, peer_driver: Path | None, quick: bool) -> list[dict[str, Any]]:
    """One row for each figure. A quick run is too small to be held to the targets."""
    if sys.platform != "linux":
        raise InputError("bench runs on Linux only, where it can pin a process to one core.")
    for name in only:
        if typed_id(name) not in WORKLOADS:
            raise InputError(f"--only: {unknown('workload', name, WORKLOADS)}")
    peer = _program(peer, "--peer", "the test program of sts_lightspeed")
    peer_driver = _program(peer_driver, "--peer-driver", "a driver that plays one fight on sts_lightspeed")
    chosen = [WORKLOADS[name] for name in dict.fromkeys(map(typed_id, only)) or WORKLOADS]
    samples_due = [workload for workload, samples in chosen for _ in range(1 if quick else samples)]
    with tempfile.TemporaryDirectory() as folder, progress_bar("Timing", len(samples_due)) as advance:
        run = BenchRun(Path(folder), QUICK_SCALE if quick else 1, peer, peer_driver)
        compile_first(run)
        for workload in samples_due:
            workload(run)
            advance(1)
    untargeted = dict.fromkeys(("at_least", "at_most", "met") if quick else ())
    return [figure.row() | untargeted for figure in run.figures.values()]
