"""`FUZZ_SECONDS=600 pytest tests/fuzz` runs each fuzzer that long on fresh seeds. `FUZZ_SEED` repeats one case."""

import faulthandler
import os
import secrets
import sys
import time
from itertools import count

import pytest

from kits.examples import examples

HANG_SECONDS = 120


@pytest.fixture
def fuzz(capfd):
    """Calls `case(seed)` for the first `examples(quick)` seeds, unless the environment asks for others."""

    def run(case, quick):
        if seconds := os.environ.get("FUZZ_SECONDS"):
            with capfd.disabled():
                _run_for(float(seconds), case)
        else:
            for seed in [int(os.environ["FUZZ_SEED"])] if "FUZZ_SEED" in os.environ else range(examples(quick)):
                _try(case, seed)

    return run


def _run_for(seconds, case):
    # Compiling is neither fuzzing nor a hang.
    _try(case, 0)
    end = time.monotonic() + seconds
    print()
    for number in count(1):
        seed = secrets.randbits(48)
        # Shown first, since a hang or a fault in compiled code ends the process.
        print(f"\rcase {number:,}: FUZZ_SEED={seed:<15}", end=" ", flush=True)
        # Its watchdog is a thread outside Python, so it also ends a kernel that never returns.
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=sys.__stderr__)
        try:
            _try(case, seed)
        finally:
            faulthandler.cancel_dump_traceback_later()
        if time.monotonic() > end:
            return


def _try(case, seed):
    try:
        case(seed)
    except Exception as error:
        error.add_note(f"Repeat this with FUZZ_SEED={seed}.")
        raise
