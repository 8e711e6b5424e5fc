import subprocess
import sys

import httpx2
import pytest

from echospire_sim.api.client.connection import Connection
from echospire_sim.api.errors import ConflictError, InvalidError, LoggedOutError, UnauthorizedError
from echospire_sim.api.models import jobs
from echospire_sim.studies.tune.ranges import MOST_VARIED
from echospire_sim.studies.tune.request import CONFIRMING_RUNS
from kits.fights import frozen_pack
from kits.interfaces.client import Wire, in_event_loop
from kits.interfaces.service import PASSWORD, in_process


def test_importing_it_loads_no_compiler_and_no_analysis():
    program = "import sys; from echospire_sim.api.client import designer, player; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert {"numba", "duckdb", "polars", "echospire_sim.studies", "httpx2"} & set(loaded) == {"httpx2"}


def test_a_tunes_default_and_limit_are_the_command_lines():
    assert (jobs.TUNE_RUNS, jobs.MOST_VARIED) == (CONFIRMING_RUNS, MOST_VARIED)


@in_event_loop
async def test_a_refusal_is_raised_by_its_class_and_names_a_field_as_a_form_has_it(tmp_path):
    with in_process({"data": tmp_path}, frozen_pack()) as api:
        connection = Connection(httpx2.AsyncClient(transport=Wire(api), base_url="http://127.0.0.1:8000"))
        api.sign_up("ada")
        with pytest.raises(LoggedOutError):
            await connection.me()
        with pytest.raises(UnauthorizedError, match="is wrong"):
            await connection.log_in("ada", "guess")
        with pytest.raises(ConflictError, match="is taken"):
            await connection.sign_up("ada", PASSWORD)
        with pytest.raises(InvalidError, match=r"^password: String should have at least 8 characters\.$") as refusal:
            await connection.sign_up("bob", "short")
    assert [fault.path for fault in refusal.value.inputs] == [["body", "password"]]
