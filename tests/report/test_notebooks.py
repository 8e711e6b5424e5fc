"""The notebooks run, and the progress bar behaves in one."""

import os
import sys
from pathlib import Path

import nbformat
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
FIRST_CELL = """
import os
from kits import brief_adapting

os.chdir({!r})
brief_adapting.shorten()
%reset -f
"""


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """This interpreter, whatever kernels the user has installed. It is shared, since importing takes seconds."""
    manager = KernelManager(kernel_name="python3", transport="tcp", ip="127.0.0.1")
    manager.kernel_spec.argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    paths = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).parents[1])]))
    manager.start_kernel(env=os.environ | {"IPYTHONDIR": str(tmp_path_factory.mktemp("ipython")), "PYTHONPATH": paths})
    yield manager
    manager.shutdown_kernel(now=True)


def executed(kernel, notebook, folder):
    """Its outputs, in a folder of its own and with no name left from another notebook."""
    notebook.cells.insert(0, nbformat.v4.new_code_cell(FIRST_CELL.format(str(folder))))
    client = NotebookClient(notebook, km=kernel, timeout=None)
    client.execute()
    client.kc.stop_channels()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_notebooks_are_stored_without_outputs():
    assert len(NOTEBOOKS) == 4
    for file in NOTEBOOKS:
        code = [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == "code"]
        assert not any(cell.outputs or cell.execution_count for cell in code), file.name


@pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda file: file.stem)
def test_a_notebook_runs_without_a_warning_and_draws_a_chart(kernel, file, tmp_path):
    # The first notebook's sweep is still large enough for its report to fork.
    notebook = nbformat.reads(file.read_text("utf-8").replace("runs=200)", "runs=70)"), 4)
    outputs = executed(kernel, notebook, tmp_path)
    assert not [output.text for output in outputs if "Warning" in output.get("text", "")]
    assert any("application/vnd.plotly.v1+json" in output.get("data", {}) for output in outputs)


WATCHED_BAR = """
import time
from echospire_sim.runner.progress import progress_bar

ipython, sent = get_ipython(), []
watch = lambda message: sent.append(message["content"]["data"]["text/html"]) or message
ipython.display_pub.register_hook(watch)
print("mine")
with progress_bar("Hidden", 10, shown=False) as advance:
    advance(1)
with progress_bar("Playing", 10, done=2) as advance:
    time.sleep(0.3)
    advance(3)
ipython.display_pub.unregister_hook(watch)
print(*sent, sep="\\n")
"""


def test_the_progress_bar_advances_and_then_removes_only_itself(kernel, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(WATCHED_BAR)])
    mine, bar, sent = executed(kernel, notebook, tmp_path)
    assert (mine.text, set(bar.data.values())) == ("mine\n", {""})
    first, second, last = sent.text.splitlines()
    assert ('value="2" max="10"' in first, 'value="5" max="10"' in second, last) == (True, True, "")
