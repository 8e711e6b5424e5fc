"""The C++ simulator that speed is quoted against: the test program of gamerpuppy/sts_lightspeed."""

import re

from echospire_sim.devtools.bench.timing import BenchRun
from echospire_sim.errors import InputError

RUNS = 20_000
# Its program reports only runs. Both factors were measured once, on Arm.
DECISIONS_PER_RUN = 266.6
DUELS_PER_RUN = 26.7


def runs_a_second(bench: BenchRun) -> float:
    runs = bench.sized(RUNS)
    printed = bench.run([bench.peer, "simple_agent_mt", 1, 1, runs], pinned=True).printed
    elapsed = re.search(r"elapsed: (\d+(\.\d+)?(e-\d+)?)", printed)
    if elapsed is None:
        raise InputError(f"--peer: {bench.peer} printed no 'elapsed:' time. Name the test program of sts_lightspeed.")
    rate = runs / float(elapsed[1])
    bench.record("Peer", "runs/s", rate)
    return rate
