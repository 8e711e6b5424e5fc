"""Figures that the counts support, from the content that was played, in any folder that can be read."""

import ctypes
import json
import os
import shutil
import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from scipy.stats import hypergeom

import echospire_sim as es
from echospire_sim.analysis.encounters import encounter_figures
from echospire_sim.analysis.findings.fights import deadly_encounters
from echospire_sim.analysis.statistics import Z
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.report.data import ReportData
from echospire_sim.report.tables import TABLES, table_rows
from kits import reports
from kits.fights import PACK
from kits.interfaces.cli import Ran, echospire
from kits.planted import PAIR, even_pack, small_sweep

BLANKS = [f"blank_{letter}" for letter in "abcdef"]
DROPS = """
    SELECT run_id, any_value(concat_ws('/', depth, node)) AS place, any_value(outcome = 'win') AS won,
        list(item_id) AS items,
        (SELECT coalesce(list(item_id), []) FROM offers AS earlier
            WHERE earlier.run_id = offers.run_id AND earlier.offer < offers.offer AND item_kind = 'relic' AND taken
        ) AS held
    FROM offers JOIN runs USING (run_id) WHERE source = 'drop' AND item_kind = 'relic' GROUP BY run_id, offer"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return small_sweep(tmp_path_factory.mktemp("support"), runs=500, workers=2)


def test_a_relics_effect_is_a_regression_over_every_drop_to_runs_that_lack_it(results):
    drops, relics = results.sql(DROPS).to_dicts(), results.content.pack.relics
    dropping = results.relics().filter(pl.col("offers") > 100)
    assert dropping["offers"].sum() == sum(len(drop["items"]) for drop in drops) > 2 * results.manifest.runs
    for relic in dropping.iter_rows(named=True):
        trials = [drop for drop in drops if relic["id"] not in drop["held"]]
        strata = pl.Series([str([one["place"], sorted(relics[key].rarity for key in one["held"])]) for one in trials])
        design = np.column_stack([[relic["id"] in one["items"] for one in trials], strata.to_dummies()]).astype(float)
        won, solver = np.array([one["won"] for one in trials], float), np.linalg.pinv(design)
        assert relic["effect"] == pytest.approx(solver[0] @ won)
        runs = np.unique([one["run_id"] for one in trials], return_inverse=True)[1]
        error = np.sqrt((np.bincount(runs, solver[0] * (won - design @ (solver @ won))) ** 2).sum())
        assert 0.85 < (relic["high"] - relic["low"]) / (2 * Z) / error < 1.35


def test_relics_that_are_all_alike_have_no_effect_though_each_wins_runs(tmp_path):
    """Runs that hold more of them win more and are likelier to be dealt each of the rest, which fools a plain count."""
    alike = {"name": "Alike", "rarity": "common", "modifiers": {"damage_taken_percent": -10}}
    patch = {"relics": dict.fromkeys(even_pack().pack.relics) | dict.fromkeys(BLANKS, alike)}
    changes = {"difficulties.standard.damage_percent": 180, "rules.shop_relics": 0}
    relics = small_sweep(tmp_path, content=even_pack().changed([patch], changes), runs=3000).relics()
    assert relics["offers"].sum() > 2 * 3000
    assert relics.select((pl.col("win_rate_held") - pl.col("win_rate_not_held")).min()).item() > 0.2
    errors = relics.select(pl.col("effect") / (pl.col("high") - pl.col("low")) * 2 * Z).to_series()
    assert errors.abs().max() < 3 and abs(errors.mean()) < 0.5


def test_a_layers_own_relic_is_no_trial(tmp_path):
    changes = {"maps.rift.layers.7.relic": "ferrum_shard", "rules.loot.elite.relics": 0, "rules.shop_relics": 0}
    relics = small_sweep(tmp_path, runs=60, changes=changes).relics()
    assert (relics["held"].sum() > 30, relics["offers"].sum()) == (True, 0)


def fights(results, deaths, arrivals, peer_deaths, peer_arrivals):
    """The results, as if these were all of their fights."""
    rows = results.named_query("lethality").filter(tier="boss").unique("encounter_id").sort("encounter_id").head(2)
    counts = {"deaths": pl.Series([deaths, peer_deaths]), "arrivals": pl.Series([arrivals, peer_arrivals])}
    planted = StoredSweep(results.folder, results.manifest)
    planted._query_results["lethality"] = rows.with_columns(**counts, stalls=0, realm=1, a_death=1)
    figures = encounter_figures(planted)
    return figures.sort("encounter_id").row(0, named=True), list(deadly_encounters(planted, figures))


def test_two_deaths_make_no_finding(results):
    row, found = fights(results, 2, 20, 8, 1016)
    assert (round(row["ratio"], 1), row["ratio_low"], found) == (12.7, None, [])
    assert row["p"] >= 2 * hypergeom.sf(1, 1036, 10, 20)


@pytest.mark.parametrize("counts", [(60, 200, 2, 400), (60, 200, 0, 400), (8, 10, 40, 4000)])
def test_a_finding_quotes_no_ratio_on_few_deaths_on_either_side(results, counts):
    (finding,) = fights(results, *counts)[1]
    assert "ends more runs than other boss fights" in finding.summary
    assert f"({counts[2]} ended, of {counts[3]:,} arrivals). Too few runs have ended" in finding.evidence


def test_a_ratio_that_is_quoted_has_its_interval(results):
    row, (finding,) = fights(results, 60, 200, 40, 400)
    spread = np.exp(Z * np.sqrt(1 / 60 - 1 / 200 + 1 / 40 - 1 / 400))
    assert (row["ratio_low"], row["ratio_high"]) == pytest.approx((3 / spread, 3 * spread))
    assert "3.0 times as many" in finding.summary and "2.1 to 4.3 times" in finding.evidence


def test_frames_give_no_ratio_on_few_counts(tmp_path, results):
    few = small_sweep(tmp_path, runs=3)
    assert few.enemies()["ratio"].null_count() == few.enemies().height
    assert results.enemies().drop_nulls("ratio").select(pl.col("deaths") + pl.col("stalls")).min().item() >= 10
    seldom = few.cards().filter(pl.col("pick_rate") > 0.1, pl.col("offers") < 20)
    assert seldom["effect_per_pick"].null_count() == seldom.height > 0


@pytest.fixture(scope="module")
def short_sweeps(tmp_path_factory):
    return {runs: ReportData(small_sweep(tmp_path_factory.mktemp("short"), runs=runs)) for runs in (6, 45)}


@pytest.mark.parametrize(
    ("table", "rate", "count", "runs"),
    [
        ("enemies", "lethality_low_hp", "arrivals_low_hp", 45),
        ("enemies", "peer_lethality", "peer_arrivals", 45),
        ("cards", "win_rate_held", "held", 45),
        ("cards", "pick_rate", "offers", 6),
        ("options", "take_rate", "offered", 45),
    ],
)
def test_the_reports_tables_leave_a_rate_of_few_trials_blank(short_sweeps, table, rate, count, runs):
    data, spec = short_sweeps[runs], TABLES[table]
    setting = data.choose({})
    shown = [row[spec.keys.index(rate)] is not None for row in table_rows(data, setting, spec)]
    rows = data.rows(spec.frame, setting)
    assert any(row[rate] is not None and not is_shown for row, is_shown in zip(rows, shown, strict=True))
    assert shown == [row[count] >= 20 for row in rows]


def test_a_comparison_quotes_no_saving_on_few_flips(tmp_path):
    few, many = (
        es.compare({"cards.rift_strike.values.damage": 12}, content=even_pack(), runs=runs, out=tmp_path, **PAIR)
        for runs in (20, 300)
    )
    assert (0 < few.flipped < 10 <= many.flipped, few.saving, many.saving > 1) == (True, None, True)


@pytest.fixture
def compared(tmp_path):
    es.compare({"classes.anchor.hp": 70}, content=even_pack(), runs=5, out=tmp_path, **PAIR)
    return tmp_path


@pytest.mark.parametrize("pattern", ["content.json", "variants/*.json"])
def test_edited_content_is_refused_until_the_sweep_restores_it(compared, pattern):
    (file,) = compared.glob(pattern)
    content = json.loads(file.read_text())
    content["rules"]["target_win_rate"] = {"low": 0, "high": 100}
    file.write_text(json.dumps(content))
    for words in (["report"], ["report", "--alarm"], ["query", "FROM runs"]):
        ran = echospire(words[0], compared, *words[1:])
        assert (ran.code, ran.out, f"{file}: has the hash" in ran.err) == (2, "", True)
    with pytest.raises(es.InputError, match="The stored content changed"):
        es.open_results(compared)
    es.compare({"classes.anchor.hp": 70}, content=even_pack(), runs=5, out=compared, **PAIR)
    assert es.open_results(compared).target == (0.45, 0.55)


def test_content_that_was_only_laid_out_anew_is_the_same_and_broken_content_is_named(compared):
    file = compared / "content.json"
    laid_out = json.dumps(dict(reversed(json.loads(file.read_text()).items())), indent=2, ensure_ascii=False)
    file.write_text(laid_out, "utf-8-sig", newline="\r\n")
    assert echospire("report", compared).code == 0
    for damage in (lambda: file.write_text(laid_out[:99]), file.unlink):
        damage()
        assert "content.json: is missing or damaged" in echospire("query", compared, "FROM runs").err


BOTH_REPORTS = """
import json, sys
sys.path.append(sys.argv[1])
from kits.interfaces.cli import echospire

print(json.dumps([echospire("report", sys.argv[2], *form) for form in ([], ["--json"])]))
"""


def obey_permissions():
    """Root writes anywhere, unless it gives up CAP_DAC_OVERRIDE (1) by PR_CAPBSET_DROP (24)."""
    assert os.geteuid() or ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's permissions")
def test_a_read_only_folder_still_gives_its_figures(tmp_path):
    writable = reports.sweep(tmp_path, report=False).folder
    folder = shutil.copytree(writable, tmp_path / "read only")
    for path in [*folder.rglob("*"), folder]:
        path.chmod(0o555)
    words = [sys.executable, "-c", BOTH_REPORTS, PACK.parent, folder]
    text, as_json = (Ran(*ran) for ran in json.loads(subprocess.check_output(words, preexec_fn=obey_permissions)))
    assert (text.code, "report.html: cannot be written: Permission denied" in text.err) == (0, True)
    assert "30 runs and" in text.out and "The report is" not in text.out
    assert as_json.json | {"out": ""} == echospire("report", writable, "--json").json | {"out": ""}
