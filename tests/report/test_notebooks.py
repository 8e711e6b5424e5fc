"""The notebooks run, and the progress bar behaves in one."""

import os
import sys
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


def executed(notebook, folder):
    """Its outputs, from this interpreter whatever kernels the user has installed."""
    manager = AsyncKernelManager(kernel_name="python3", transport="tcp", ip="127.0.0.1")
    manager.kernel_spec.argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    client = NotebookClient(notebook, km=manager, timeout=None, resources={"metadata": {"path": str(folder)}})
    client.execute(cleanup_kc=True, env=os.environ | {"IPYTHONDIR": str(folder / "ipython")})
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_three_notebooks_are_stored_without_outputs():
    assert len(NOTEBOOKS) == 3
    for file in NOTEBOOKS:
        code = [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == "code"]
        assert not any(cell.outputs or cell.execution_count for cell in code), file.name


@pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda file: file.stem)
def test_a_notebook_runs_without_a_warning_and_draws_a_chart(file, tmp_path):
    outputs = executed(nbformat.read(file, 4), tmp_path)
    assert not [output.text for output in outputs if "Warning" in output.get("text", "")]
    assert any("application/vnd.plotly.v1+json" in output.get("data", {}) for output in outputs)


WATCHED_BAR = """
import time
from echospire_sim.runner.progress import progress_bar

ipython, sent = get_ipython(), []
ipython.display_pub.register_hook(lambda message: sent.append(message["content"]["data"]["text/html"]) or message)
print("mine")
with progress_bar("Hidden", 10, shown=False) as advance:
    advance(1)
with progress_bar("Playing", 10, done=2) as advance:
    time.sleep(0.3)
    advance(3)
print(*sent, sep="\\n")
"""


def test_the_progress_bar_advances_and_then_removes_only_itself(tmp_path):
    mine, bar, sent = executed(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(WATCHED_BAR)]), tmp_path)
    assert (mine.text, set(bar.data.values())) == ("mine\n", {""})
    first, second, last = sent.text.splitlines()
    assert ('value="2" max="10"' in first, 'value="5" max="10"' in second, last) == (True, True, "")
