"""A comparison does not pass luck, or half of its work, for an answer."""

import numpy as np
import polars as pl
import pytest

import echospire_sim as es
from echospire_sim.analysis.comparison import allowing_for_luck
from echospire_sim.analysis.statistics import Z
from echospire_sim.report.results import Results
from echospire_sim.telemetry.manifest import read_manifest
from kits.small_game import small_game


def verdicts(scores, untested=0):
    """Of cells whose differences are so many standard errors from zero."""
    rows = [
        (z / 100, (z - Z) / 100, (z + Z) / 100, "undecided" if abs(z) < Z else "better" if z > 0 else "worse")
        for z in scores
    ]
    rows += [(0, -0.01, 0.01, "untested")] * untested
    cells = pl.DataFrame(rows, ["difference", "low", "high", "verdict"], orient="row")
    return allowing_for_luck(cells)["verdict"].to_list()


def test_23_cells_with_no_true_difference_seldom_show_any():
    tables = np.random.default_rng(1).normal(size=(200, 23))
    assert (abs(tables) > Z).any(axis=1).mean() > 0.6
    assert np.mean([{*verdicts(scores)} != {"undecided"} for scores in tables]) < 0.08


def test_a_cell_keeps_its_verdict_if_it_stands_out_or_is_the_only_one_tested():
    assert verdicts([-4, 2.2, *[0.1] * 21]) == ["worse", *["undecided"] * 22]
    assert verdicts([2.2] * 23) == ["better"] * 23
    assert verdicts([2.0], untested=22) == ["better", *["untested"] * 22]


def test_a_comparison_that_is_stopped_during_a_look_is_unfinished_and_goes_on(tmp_path, monkeypatch):
    def compared(out):
        content = small_game().changed(changes={"enemies.ogre.hp": 150})
        return es.compare({"enemies.ogre.hp": 146}, content=content, policies="heuristic", out=out)

    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Results, "compare", stop)
        compared(tmp_path / "stopped")
    assert not Results(tmp_path / "stopped", read_manifest(tmp_path / "stopped")).finished
    resumed, whole = compared(tmp_path / "stopped"), compared(tmp_path / "whole")
    assert resumed.finished and resumed.cells.equals(whole.cells) and whole.pairs > 200
