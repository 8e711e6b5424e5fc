"""What `report.html` holds."""

import html
import shlex

import pytest

import echospire_sim as es
from echospire_sim.report.data import ReportData
from echospire_sim.report.findings import elsewhere, grouped
from kits import reports
from kits.reports import MARKUP, POLICY_FILE, SCRIPT, Report, sweep

pytestmark = pytest.mark.xdist_group("report")


def test_each_setting_shows_its_own_figures(results):
    report = Report(results)
    for labels in results.settings.select("policy", "variant").to_dicts():
        for table, frame, column in [
            ("pairs", results.win_rates(), "low"),
            ("cards", results.cards(), "effect"),
            ("enemies", results.enemies(), "lethality"),
        ]:
            shown = [row[column] for row in report.table(table, **labels)]
            assert shown == pytest.approx(frame.filter(**labels)[column].to_list(), abs=1e-6)


def test_every_finding_has_its_evidence_change_and_exact_replay(results):
    report = Report(results)
    assert results.flags().height > 3
    for flag in results.flags().iter_rows(named=True):
        shown = html.unescape(report.part("html", "findings", policy=flag["policy"], variant=flag["variant"]))
        replay = shlex.join(["echospire", "replay", str(results.folder), str(flag["run_id"])])
        for text in (flag["summary"], flag["evidence"], flag["suggestion"], replay, flag["holds_for"] or "Judged"):
            assert text in shown


def flag(kind, number):
    judged = {"policies": ["a"], "policy": "a", "levels": [], "holds_for": None}
    return {"kind": kind, "id": str(number), "run_id": 1} | judged


def test_many_findings_of_one_kind_are_folded_and_keep_their_ranks(results):
    flags = [flag("win_rate", number) for number in range(20)] + [flag("overtuned", number) for number in range(3)]
    pairs, deadly = grouped(ReportData(results), flags)
    assert ([found["rank"] for found in pairs.leading], len(pairs.folded)) == ([1, 2], 18)
    assert ([found["rank"] for found in deadly.leading], deadly.folded) == ([21, 22, 23], [])


def test_a_finding_in_another_setting_is_pointed_to(results):
    data, (missing, *rest) = ReportData(results), results.flags().unique(["kind", "id"]).to_dicts()
    (pointer,) = elsewhere(data, rest)
    there = data.rows("flags", data.settings[pointer["setting"]])
    assert (missing["kind"], missing["id"]) in [(found["kind"], found["id"]) for found in there]


def test_no_text_of_a_user_is_markup(results):
    report = Report(results)
    assert SCRIPT in [row["name"] for row in report.table("cards")]
    assert MARKUP in html.unescape(report.text)
    for text in (SCRIPT, "<img src=x", POLICY_FILE):
        assert text not in report.html


def test_it_says_what_was_run(results):
    manifest, text = results.manifest, Report(results).text
    for fact in (results.digest, manifest.engine, manifest.content, *manifest.policies.values()):
        assert fact in text
    assert f"Seed {manifest.experiment.seed}" in text
    assert "nfinished" not in text


def test_an_unfinished_sweep_says_so_in_every_section(tmp_path):
    report = Report(reports.unfinished_sweep(tmp_path))
    sections = report.body.split("<section")[1:]
    assert len(sections) == 15
    assert all("Unfinished sweep: 30 of 120 runs" in section for section in sections)
    assert "Win rate · random" in report.text  # and not heuristic, which has nothing to show
    colours, labels = report.part("charts", "heat_map")["data"]
    assert (colours["z"][0][0], labels["text"][0]) == (None, "not played yet")
    assert "No run of this setting" in report.part("html", "headline", policy="heuristic")


def test_one_run_claims_nothing(tmp_path):
    report = Report(reports.one_run_sweep(tmp_path))
    assert "1 run in 1 cell" in report.text
    assert [row["verdict"] for row in report.table("pairs")] == ["? undecided"]
    assert report.part("charts", "cards")["data"] == []


def test_with_no_wins_it_says_why_cards_cannot_be_ranked(tmp_path):
    report = Report(reports.hopeless_sweep(tmp_path))
    assert "No run was won in this setting" in report.text
    assert report.part("charts", "cards")["data"] == []
    assert sum(report.part("charts", "endings")["data"][0]["y"]) == pytest.approx(1, abs=1e-4)


def test_a_cap_comes_with_a_run_that_hit_it(tmp_path):
    results = sweep(tmp_path, changes={"rules.turns_per_fight": 2})
    command = shlex.split(Report(results).table("caps")[0]["replay"])
    assert es.replay(es.open_results(command[2]), command[3]).outcome == "stall"


def test_a_report_that_cannot_be_written_is_named(tmp_path):
    results = sweep(tmp_path, runs=1, report=False)
    (results.folder / "report.html").mkdir()
    with pytest.raises(es.InputError, match=r"report\.html: cannot be written"):
        results.write_report()
    assert not list(results.folder.glob("*.partial"))
