import polars as pl
import pytest

import echospire_sim as es
from echospire_sim.report.json_results import json_rows
from kits.fights import PACK
from kits.interfaces.cli import echospire
from kits.planted import PAIR, even_pack, short_pack, small_sweep

STRIKE = "cards.rift_strike.values.damage"


def compared(out, change, **chosen):
    return es.compare(change, out=out, **{"content": even_pack(), "runs": 300, **PAIR} | chosen)


@pytest.fixture(scope="module")
def stronger(tmp_path_factory):
    return compared(tmp_path_factory.mktemp("compare"), {STRIKE: 12})


@pytest.mark.parametrize("change", [{STRIKE: 6}, {"cards.rift_strike.name": "Poke"}])
def test_no_real_change_flips_nothing_but_leaves_room_for_doubt(tmp_path, change):
    found = compared(tmp_path, change)
    assert (found.flipped, found.flips.height, found.difference, found.verdict) == (0, 0, 0, "equivalent")
    assert 0 < found.high == -found.low < 0.01


def test_too_few_runs_cannot_show_equivalence(tmp_path):
    assert compared(tmp_path, {STRIKE: 6}, runs=50).verdict == "undecided"


def test_verdicts_are_for_the_player(stronger):
    results = es.open_results(stronger.folder)
    back = results.compare("base", against="changed")
    assert (stronger.verdict, back.verdict, back.low) == ("better", "worse", pytest.approx(-stronger.high))
    assert results.compare("changed", margin=0.9).verdict == "equivalent"
    assert [stronger.before, stronger.after] == results.overall()["win_rate"].to_list()


def test_flips_are_the_seeds_that_one_side_won(stronger):
    seeds = es.open_results(stronger.folder).sql(
        "SELECT seed FROM runs WHERE outcome = 'win' GROUP BY 1 HAVING count(*) = 1"
    )
    assert sorted(stronger.flips["seed"]) == sorted(seeds["seed"])
    assert stronger.flipped == seeds.height > 0


def test_a_flip_is_replayed_from_its_first_difference(tmp_path):
    stronger = compared(tmp_path, {STRIKE: 12}, content=short_pack(), runs=20)
    flip = stronger.flips.row(0, named=True)
    words = "replay", stronger.folder, flip["before_run_id"], "--beside"
    shown = echospire(*words, flip["run_id"], "--json").json
    assert [run["outcome"] for run in shown["runs"]] == [flip["before"], flip["after"]]
    assert shown["lines"][0][0] == shown["lines"][0][1] and shown["first_difference"] > 0
    left = next(left for left, right in shown["lines"] if left != right and "Rift Strike hits" in left)
    assert left.strip() in echospire(*words, flip["run_id"]).out
    assert "same from start to end" in echospire(*words, flip["before_run_id"]).out


def test_the_command_gives_pythons_figures(stronger):
    words = [
        "compare",
        "--content",
        stronger.folder / "content.json",
        "--set",
        f"{STRIKE}=12",
        "--policy",
        "heuristic",
        "--runs",
        300,
    ]
    words += ["--class", "anchor", "--faction", "valerii", "--out", stronger.folder]
    shown = echospire(*words, "--json").json
    assert [shown[name] for name in ("difference", "low", "high", "flipped", "verdict")] == [
        stronger.difference, stronger.low, stronger.high, stronger.flipped, "better"
    ]  # fmt: skip
    assert (shown["cells"], shown["flips"]) == (json_rows(stronger.cells), json_rows(stronger.flips))
    assert "Overall, better for the player" in echospire(*words).out


def test_cells_that_share_seeds_are_not_counted_twice(stronger, tmp_path):
    twin = even_pack().changed([{"difficulties": {"twin": even_pack().snapshot()["difficulties"]["standard"]}}])
    twice = compared(tmp_path, {STRIKE: 12}, content=twin, difficulties=["standard", "twin"])
    assert (twice.pairs, twice.low, twice.high) == (600, pytest.approx(stronger.low), pytest.approx(stronger.high))


def test_under_a_precision_each_cell_counts_equally(tmp_path):
    file = tmp_path / "experiment.yaml"
    file.write_text(f"variants: {{base: , strong: {{set: {{{STRIKE}: 9}}}}}}")
    found = small_sweep(tmp_path / "out", file, precision=0.12, classes=["anchor", "conduit"]).compare("strong")
    assert found.cells["pairs"].n_unique() == 2
    assert found.difference == pytest.approx(found.cells.select(pl.col("difference").mean()).item())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "nothing to compare"),
        (["--set", f"{STRIKE}=1", "--margin", 5], "--margin"),
        (["--set", "cards.x.cost=1"], "x"),
    ],
)
def test_bad_input_is_refused_before_a_folder_is_made(tmp_path, words, message):
    ran = echospire("compare", "--content", PACK, "--out", tmp_path / "out", *words)
    assert (ran.code, message in ran.err, (tmp_path / "out").exists()) == (2, True, False)


def test_two_policies_are_compared_on_the_same_seeds(tmp_path):
    chosen = {"content": even_pack(), "changes": {"classes.anchor.hp": 120}, "runs": 200, **PAIR}
    found = es.compare(against_policy="greedy_damage", out=tmp_path / "both", **chosen)
    both = es.sweep(out=tmp_path / "sweep", report=False, **chosen | {"policies": ["greedy_damage", "heuristic"]})
    assert [found.before, found.after] == both.overall()["win_rate"].to_list()
    assert (found.verdict, found.edits, found.pairs) == ("better", [], 200)
    assert found.low < found.after - found.before == pytest.approx(found.difference)
    flip = found.flips.row(0, named=True)
    assert es.replay(es.open_results(found.folder), flip["before_run_id"]).outcome == flip["before"] != flip["after"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--against-policy", "regular"), "both sides are named regular"),
        (("--against-policy", "randm"), "--against-policy: unknown policy"),
        (("--against-policy", "random", "--policy", "novice", "--policy", "expert"), "there are several"),
        (("--against-policy", "random", PACK), "on one pack"),
    ],
)
def test_a_comparison_of_policies_needs_one_on_each_side(tmp_path, words, message):
    ran = echospire("compare", "--out", tmp_path / "out", *words)
    assert (ran.code, message in ran.err, (tmp_path / "out").exists()) == (2, True, False)
