from importlib.resources import files

import pytest

from kits.interfaces.cli import echospire

DUEL = files("echospire_sim.devtools.bench") / "duel.yaml"
FIGHTS = 500_000


def test_duel_matches_an_independent_engine():
    # From two million fights of sts_lightspeed; each tolerance is four standard errors plus rounding.
    totals = echospire("fight", DUEL, "--policy", "random", "--runs", FIGHTS, "--json").json
    assert totals["fights"] == FIGHTS
    assert totals["win_rate"] == pytest.approx(1, abs=5e-5)
    assert totals["mean_hp_lost"] == pytest.approx(11.68, abs=0.038)
    assert totals["mean_turns"] == pytest.approx(4.992, abs=0.0062)
    assert totals["decisions"] / FIGHTS == pytest.approx(17.09, abs=0.03)


def test_fights_do_not_depend_on_the_number_of_workers():
    totals = [
        echospire("fight", DUEL, "--policy", "random", "--runs", 999, "--workers", n, "--json").json for n in (1, 5)
    ]
    assert totals[0] | {"seconds": 0} == totals[1] | {"seconds": 0}
