"""The figures of a sweep, against plain calculations and against each other."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.stats import chi2

import echospire_sim as es
from echospire_sim.analysis import offer_effects
from echospire_sim.analysis.encounters import encounter_figures
from echospire_sim.analysis.statistics import Z
from echospire_sim.report.json_results import json_rows
from kits.interfaces.cli import echospire, in_new_process
from kits.planted import small_sweep

FRAMES = ["flags", "cards", "relics", "enemies", "overall", "mechanics", "economy", "minigames", "caps"]
EVERY_FRAME = [*FRAMES, "win_rates", "swept", "endings", "options"]
TWO_PAIRS = {"factions": ["valerii", "aethari"], "runs": 400}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return small_sweep(tmp_path_factory.mktemp("figures"), workers=2, **TWO_PAIRS)


def test_offer_effects_are_those_of_a_regression_with_fixed_effects(results):
    offers = results.sql("""
        SELECT run_id, offer, concat_ws('/', faction_id, depth, node) AS stratum, outcome = 'win' AS won,
            list(item_id) AS items
        FROM offers JOIN runs USING (run_id) WHERE source = 'reward' GROUP BY ALL""")
    strata, won = offers["stratum"].to_dummies().to_numpy().astype(float), offers["won"].to_numpy().astype(float)
    runs = offers["run_id"].rank("dense").to_numpy()
    ratios = []
    for item in results.cards().filter(pl.col("offers") > 100).head(6).iter_rows(named=True):
        design = np.column_stack([offers["items"].list.contains(item["id"]).to_numpy(), strata])
        solver = np.linalg.solve(design.T @ design, design.T)
        assert (item["effect"], item["offers"]) == (pytest.approx(solver[0] @ won), design[:, 0].sum())
        by_run = np.bincount(runs, solver[0] * (won - design @ (solver @ won)))
        ratios.append((item["high"] - item["low"]) / (2 * Z) / np.sqrt((by_run**2).sum()))
    assert len(ratios) >= 3
    assert 0.9 < min(ratios) <= max(ratios) < 1.25


def test_lethality_is_tested_as_by_cochran_mantel_and_haenszel(results):
    strata = results.sql("""
        SELECT count(*) AS n, count(*) FILTER (mine) AS own, count(*) FILTER (ended) AS ends,
            count(*) FILTER (mine AND ended) AS both_
        FROM (SELECT *, encounter_id = 'siege_echo' AS mine, outcome IN ('death', 'stall') AS ended FROM combats)
        JOIN runs USING (run_id) WHERE tier = 'boss' GROUP BY faction_id, realm""")
    n, own, ends, both = strata.to_numpy().T.astype(float)
    variance = (own * (n - own) * ends * (n - ends) / (n**2 * (n - 1))).sum()
    statistic = (abs((both - own * ends / n).sum()) - 0.5) ** 2 / variance
    found = encounter_figures(results).filter(encounter_id="siege_echo").row(0, named=True)
    assert found["p"] == pytest.approx(chi2.sf(statistic, 1), rel=1e-6, abs=0)
    assert found["ratio"] == pytest.approx(both.sum() / (own * (ends - both) / (n - own)).sum())


def test_lethality_by_hp_counts_stalls_and_puts_an_exact_third_in_the_lower_band(tmp_path):
    results = small_sweep(tmp_path, runs=300, changes={"classes.anchor.hp": 30, "rules.turns_per_fight": 6})
    fights = results.sql("SELECT encounter_id AS id, realm, 3 * hp_start AS thrice, max_hp, outcome FROM combats")
    thrice, most = pl.col("thrice"), pl.col("max_hp")
    for case in (thrice == most, thrice == 2 * most, thrice == 3 * most, pl.col("outcome") == "stall"):
        assert fights.filter(case).height > 0
    bands = {
        "lethality_low_hp": thrice <= most,
        "lethality_middle_hp": (thrice > most) & (thrice <= 2 * most),
        "lethality_high_hp": thrice > 2 * most,
        "lethality": thrice > 0,
    }
    ended = pl.col("outcome").is_in(["death", "stall"])
    expected = fights.group_by("id", "realm").agg(**{name: ended.filter(band).mean() for name, band in bands.items()})
    assert_frame_equal(results.enemies().select(expected.columns), expected, check_row_order=False, check_dtypes=False)


def test_hp_lost_has_the_quantiles_of_the_fights(results):
    row = results.enemies().filter(id="siege_echo", realm=1).row(0, named=True)
    lost = results.sql("SELECT hp_start - hp_end FROM combats WHERE encounter_id = 'siege_echo' AND realm = 1")
    expected = np.quantile(lost.to_series().to_numpy(), [0.5, 0.95], method="inverted_cdf")
    assert (row["arrivals"], row["hp_lost_median"], row["hp_lost_95"]) == (lost.height, *expected)


def test_neither_threads_nor_shards_change_a_figure(results, tmp_path, monkeypatch):
    monkeypatch.setattr(offer_effects, "_MOST_RUNS_KEPT", 0)
    whole = small_sweep(tmp_path, workers=1, **TWO_PAIRS)
    assert len(whole.manifest.shards) < len(results.manifest.shards)
    # First, since the setting is the whole process's.
    expected = {name: getattr(results, name)() for name in EVERY_FRAME}
    for other, threads in ((whole, 1), (es.open_results(results.folder), 7)):
        other.database._own.execute(f"SET threads = {threads}")
        for name in EVERY_FRAME:
            assert_frame_equal(getattr(other, name)(), expected[name], check_exact=True)
    whole.database._own.execute("RESET threads")


def test_sweeps_that_are_open_together_share_no_table(tmp_path):
    databases = {runs: small_sweep(tmp_path / str(runs), **TWO_PAIRS | {"runs": runs}).database for runs in (2, 3)}
    for runs, database in databases.items():
        database.register("given", pl.DataFrame({"runs": [runs]}))
    for runs, database in databases.items():
        assert set(database.named("win_rates")["runs"]) == {runs}
        assert database._own.sql("FROM given").fetchall() == [(runs,)]


def test_the_command_line_gives_pythons_figures(results):
    shown = in_new_process("report", results.folder, "--json", POLARS_MAX_THREADS="5").json
    assert shown["cells"] == json_rows(results.win_rates())
    for name in FRAMES:
        assert shown[name] == json_rows(getattr(results, name)()), name


def with_every_frame(results):
    for name in EVERY_FRAME:
        frame = getattr(results, name)()
        assert all(column.is_finite().all() for column in frame if column.dtype.is_float()), name
    assert echospire("report", results.folder).code == 0
    return results


def test_one_run_decides_nothing(tmp_path):
    results = with_every_frame(small_sweep(tmp_path, runs=1))
    assert results.win_rates()["verdict"].to_list() == ["undecided"]
    assert set(results.flags()["kind"]) <= {"cannot_lose"}


@pytest.mark.parametrize("damage_percent", [260, 1000])
def test_without_wins_no_card_is_judged(tmp_path, damage_percent):
    changes = {"difficulties.standard.damage_percent": damage_percent, "classes.anchor.hp": 8}
    results = with_every_frame(small_sweep(tmp_path, runs=200, changes=changes))
    assert results.win_rates().select("wins", "low", "verdict").row(0) == (0, 0, "outside")
    assert results.cards().drop_nulls("effect").select((pl.col("effect") == 0) & (pl.col("high") > 0)).to_series().all()
    assert not {"overpowered", "underpowered"} & set(results.flags()["kind"])


def test_a_cell_or_a_setting_with_no_runs_has_no_rate(tmp_path):
    manifest = small_sweep(
        tmp_path, runs=20, factions=["valerii", "aethari"], policies=["heuristic", "random"]
    ).manifest
    manifest.shards = manifest.shards[:1]
    (tmp_path / "manifest.json").write_text(manifest.model_dump_json())
    results = with_every_frame(es.open_results(tmp_path))
    empty = results.win_rates().filter(runs=0).select("win_rate", "low", "high", "verdict")
    assert empty.rows() == [(None, 0, 1, "undecided")] * 3
    assert results.overall()["win_rate"].to_list() == [results.win_rates()["win_rate"][0], None]


def test_cards_played_and_exhausted_are_those_of_the_tables(results):
    played = results.sql("SELECT avg(cards_played) FROM combats JOIN runs USING (run_id) WHERE faction_id = 'valerii'")
    assert results.mechanics().filter(faction="valerii")["cards_played"].item() == pytest.approx(played.item())
    assert results.cards()["exhausted"].sum() == results.sql("SELECT sum(exhausted) FROM cards").item() > 0
