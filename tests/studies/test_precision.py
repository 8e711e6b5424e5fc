import pytest

from kits.fights import PACK
from kits.interfaces.cli import echospire
from kits.planted import small_sweep

CHOSEN = {"classes": ["anchor", "conduit"], "policies": ["heuristic", "random"], "precision": 0.09}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return small_sweep(tmp_path_factory.mktemp("precision"), workers=1, **CHOSEN)


def test_each_cell_plays_until_its_interval_is_narrow_enough_and_no_longer(results):
    cells = results.win_rates()
    widths = cells["high"] - cells["low"]
    assert results.finished and widths.max() <= 0.09
    assert cells.filter(policy="random")["runs"].to_list() == [100, 100]
    assert widths.filter(cells["runs"] > 100).min() > 0.08


@pytest.mark.parametrize("workers", [2, 5])
def test_any_number_of_workers_stops_at_the_same_runs(results, tmp_path, workers):
    assert small_sweep(tmp_path, workers=workers, **CHOSEN).digest == results.digest


def test_a_resumed_sweep_stops_at_the_same_runs(results, tmp_path):
    assert small_sweep(tmp_path, runs=170, **CHOSEN).win_rates()["runs"].max() == 170
    assert "reached --runs" in echospire("report", tmp_path).out
    assert small_sweep(tmp_path, workers=2, **CHOSEN).digest == results.digest
    min((tmp_path / "runs").iterdir()).unlink()
    repaired = small_sweep(tmp_path, workers=5, **CHOSEN)
    assert (repaired.digest, repaired.finished) == (results.digest, True)


@pytest.mark.parametrize("width", ["0", "1", "5", "nan"])
def test_a_width_out_of_range_is_refused(tmp_path, width):
    ran = echospire("sweep", "--content", PACK, "--precision", width, "--out", tmp_path)
    assert (ran.code, ran.err.startswith("--precision: ")) == (2, True)
