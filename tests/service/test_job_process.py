import subprocess
import sys

import pytest


@pytest.mark.parametrize("sent", [b"", b'{"request": '])
def test_a_job_that_is_cancelled_before_it_has_its_task_ends_quietly(sent):
    ran = subprocess.run(
        [sys.executable, "-m", "echospire_sim.service.jobs.job_process"], input=sent, capture_output=True, check=False
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
