"""A sweep's Parquet, as other programs read it."""

import json
import os
import subprocess
from operator import itemgetter
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from echospire_sim.telemetry.tables import EVENTS, TABLES
from kits.servers.processes import PATIENCE
from kits.sweeps import sweep

ROWS_IN_A_PAGE = 20_000
# Each leaves the rows of the folder `table` in `rows`, and runs in an environment that `.ci/run` makes for it.
_PANDAS = """
import pandas
frame = pandas.read_parquet(table, engine={engine!r}).astype(object)
rows = frame.where(frame.notna(), None).to_dict("records")
"""
READERS = {
    "duckdb": """
import duckdb
assert duckdb.__version__.startswith("1.5.")
found = duckdb.read_parquet(table + "/*.parquet")
rows = [dict(zip(found.columns, row)) for row in found.fetchall()]
""",
    "fastparquet": _PANDAS.format(engine="fastparquet"),
    "pyarrow": _PANDAS.format(engine="pyarrow"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Two files to a table, and enough events to fill several pages of one."""
    results = sweep(tmp_path_factory.mktemp("read"), factions=["salvari", "aethari"], runs=16, events=True)
    assert max(pq.read_metadata(file).num_rows for file in (results.folder / EVENTS).iterdir()) > ROWS_IN_A_PAGE
    # A reader that took seeds for signed numbers would get this one wrong.
    assert results.sql("SELECT max(seed) FROM runs").item() >= 2**63
    return results


def test_files_use_only_what_every_reader_knows(results):
    files = [pq.read_metadata(file) for file in results.folder.glob("*/*.parquet")]
    chunks = [file.row_group(0).column(at) for file in files for at in range(file.num_columns)]
    assert {encoding for chunk in chunks for encoding in chunk.encodings} == {"PLAIN", "RLE", "RLE_DICTIONARY"}
    assert {chunk.compression for chunk in chunks} <= {"UNCOMPRESSED", "LZ4", "LZ4_RAW"}


@pytest.mark.skipif("TEST_READERS" not in os.environ, reason="`.ci/run` installs the readers")
@pytest.mark.parametrize("table", [*TABLES, EVENTS])
@pytest.mark.parametrize("reader", READERS)
def test_another_reader_gets_the_same_rows(results, reader, table):
    program = f"import json, sys\ntable = sys.argv[1]\n{READERS[reader]}\nprint(json.dumps(rows))"
    python = Path(os.environ["TEST_READERS"], reader, "bin", "python")
    printed = subprocess.check_output([python, "-I", "-c", program, results.folder / table], timeout=PATIENCE)
    # Floats stay text, so that none equals a whole number.
    theirs, ours = json.loads(printed, parse_float=str), results.table(table).collect().to_dicts()
    assert sorted(theirs, key=itemgetter("run_id")) == sorted(ours, key=itemgetter("run_id"))
