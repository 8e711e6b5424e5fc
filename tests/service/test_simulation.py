import psutil
import pytest

import echospire_sim as es
from echospire_sim.files.locks import sole_writer
from echospire_sim.report.json_results import json_rows
from echospire_sim.service.jobs import runner
from kits.fights import PACK
from kits.interfaces.cli import echospire
from kits.interfaces.service import JOB_COMMAND, on_shipped_game
from kits.servers.processes import until

JOBS = "simulation/jobs"
SMALL = {"classes": ["anchor"], "factions": ["valerii"], "runs": 400, "policies": ["heuristic"]}
DEADLY = {"enemies.siege_echo.hp": 600}


def job_processes():
    alive = (child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in alive if "job_process" in " ".join(child.cmdline())]


def test_the_api_the_command_line_and_python_give_the_same_figures(admin, settings, tmp_path):
    job = admin.post(JOBS, {"kind": "sweep", "seed": "7", **SMALL})
    ended = admin.ended(job)
    assert [ended[name] for name in ("status", "done", "total", "error")] == ["done", 400, 400, None]
    served = admin.get(f"{JOBS}/{job['id']}/results")
    words = ("--content", PACK, "--class", "anchor", "--faction", "valerii", "--runs", 400, "--seed", 7)
    echospire("sweep", *words, "--policy", "heuristic", "--out", tmp_path / "a")
    printed = echospire("report", tmp_path / "a", "--json").json
    assert served | {"out": "", "seconds": 0} == printed | {"out": "", "seconds": 0}
    swept = es.sweep(content=PACK, seed=7, out=tmp_path / "b", report=False, **SMALL)
    assert served["cells"] == json_rows(swept.win_rates())
    assert admin.get(f"{JOBS}/{job['id']}/flags") == served["flags"]
    report = admin.raw("GET", f"{JOBS}/{job['id']}/report")
    assert "<html" in report.text and report.headers["Content-Security-Policy"].startswith("sandbox")
    (setting,) = admin.get(f"{JOBS}/{job['id']}/charts")
    assert setting["charts"]["heat_map"]["data"][0]["z"] == [[served["cells"][0]["win_rate"]]]
    folder = settings["data"] / "results" / job["id"]
    (folder / "charts.json").unlink()
    (folder / "report.html").write_text("An earlier release's page")
    assert admin.get(f"{JOBS}/{job['id']}/charts") == [setting]
    assert admin.raw("GET", f"{JOBS}/{job['id']}/report").text == "An earlier release's page"
    assert (admin.get(JOBS, content=job["content"]), admin.get(JOBS, content="0" * 16)) == ([ended], [])


@on_shipped_game
def test_a_proposal_is_verified_at_every_level_that_its_sweep_played(admin):
    admin.publish(DEADLY)
    admin.ended(admin.post(JOBS, {"kind": "sweep", **SMALL, "policies": None, "runs": 100, "adapt": False}))
    boss = next(row for row in admin.get("simulation/proposals", status="open") if row["kind"] == "overtuned")
    admin.post(f"simulation/proposals/{boss['id']}/accept")
    admin.publish()
    check = admin.ended({"id": admin.get(f"simulation/proposals/{boss['id']}")["verifying_job_id"]})
    assert (check["status"], check["request"]["policies"]) == ("done", ["novice", "regular", "expert"])


@on_shipped_game
def test_a_proposal_is_accepted_published_and_verified(admin):
    admin.publish(DEADLY | {"rules.target_policy": "heuristic"})
    admin.ended(admin.post(JOBS, {"kind": "sweep", **SMALL}))
    # The first of each kind is the largest.
    proposals = {row["kind"]: row for row in admin.get("simulation/proposals", status="open")[::-1]}
    boss, weak = (f"simulation/proposals/{proposals[kind]['id']}" for kind in ("overtuned", "win_rate"))
    assert proposals["overtuned"]["changes"] == {"enemies.siege_echo.hp": 510}
    admin.edit({"classes.anchor.hp": 70})
    assert "is not as it was measured" in admin.post(f"{weak}/accept", expect=409)["detail"]
    assert admin.post(f"{weak}/dismiss")["status"] == "dismissed"
    admin.post(f"{boss}/accept", {"changes": {"enemies.siege_echo.hp": -1}}, expect=422)
    assert admin.post(f"{boss}/accept", {"changes": {"enemies.siege_echo.hp": 80}})["status"] == "accepted"
    admin.post(f"{boss}/accept", expect=409)
    assert admin.get("admin/draft/enemies/siege_echo")["data"]["hp"] == 80
    published = admin.publish()
    check = admin.ended({"id": admin.get(boss)["verifying_job_id"]})
    assert (check["status"], check["content"]) == ("done", published["hash"])
    found = admin.get(f"{JOBS}/{check['id']}/results")
    assert (found["verdict"], found["pairs"]) == ("better", 400)
    assert [flag["variant"] for flag in found["flags"] if flag["id"] == "siege_echo"] == ["base"]


def test_a_tune_of_the_draft_becomes_one_proposal(admin):
    admin.edit({"classes.anchor.hp": 30, "difficulties.standard.damage_percent": 180})
    asked = {"kind": "tune", "content": "draft", "band": "40-60", "vary": ["classes.anchor.hp=20..99"], "budget": 4000}
    job = admin.ended(admin.post(JOBS, asked | SMALL))
    (edit,) = admin.get(f"{JOBS}/{job['id']}/results")["edits"]
    (proposal,) = admin.get("simulation/proposals", job_id=job["id"])
    admin.post(f"simulation/proposals/{proposal['id']}/accept")
    assert admin.get("admin/draft/classes/anchor")["data"]["hp"] == edit["after"] > 30


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_a_job_waits_for_a_process_that_still_holds_its_folder(admin, settings):
    job = admin.post(JOBS, {"kind": "sweep", **SMALL})
    (folder := settings["data"] / "results" / job["id"]).mkdir(parents=True)
    with sole_writer(folder):
        until(lambda: admin.get(f"{JOBS}/{job['id']}")["stage"].startswith("Waiting"))
    assert admin.ended(job)["status"] == "done"


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_cells_that_are_new_are_verified_by_a_sweep_and_a_proposal_that_was_undone_opens_again(admin):
    admin.edit(DEADLY, patch={"difficulties": {"newer": {"name": "Newer"}}})
    admin.ended(admin.post(JOBS, {"kind": "sweep", "content": "draft", "difficulties": ["newer"], **SMALL}))
    kept, undone = (f"simulation/proposals/{row['id']}" for row in admin.get("simulation/proposals")[:2])
    admin.post(f"{kept}/accept", {"changes": {"enemies.siege_echo.hp": 99}})
    admin.post(f"{undone}/accept", {"changes": {"cards.rift_strike.cost": 2}})
    admin.publish({"cards.rift_strike.cost": 1})
    check = admin.ended({"id": admin.get(kept)["verifying_job_id"]})
    assert (check["kind"], check["status"], admin.get(undone)["status"]) == ("sweep", "done", "open")


def test_cancelling_ends_a_jobs_process(admin, monkeypatch):
    monkeypatch.setattr(runner, "_COMMAND", JOB_COMMAND)
    running, queued = (
        admin.post(JOBS, {"kind": "sweep", "policies": ["heuristic"], "runs": 200_000}) for _ in range(2)
    )
    until(lambda: admin.get(f"{JOBS}/{running['id']}")["total"] == 23 * 200_000)
    (player,) = job_processes()
    assert [admin.post(f"{JOBS}/{job['id']}/cancel")["status"] for job in (queued, running)] == ["cancelled"] * 2
    until(lambda: not player.is_running())
    admin.get(f"{JOBS}/{running['id']}/results", expect=409)


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_what_cannot_or_may_not_be_played_is_refused_before_it_is_queued(admin):
    refusals = [
        ({"policies": ["examples/policies/from_view.py"]}, "body.sweep.policies[0]"),
        ({"content": "content/echospire_content"}, "body.sweep.content"),
        ({"patch": "experiments/breach.yaml"}, "body.sweep.patch"),
        ({"out": "elsewhere"}, "body.sweep.out"),
        ({"classes": ["ancor"]}, "Did you mean 'anchor'?"),
        ({"seed": ""}, "is not a seed"),
        ({"runs": 300_000}, "counts as 48,300,000 runs"),
        ({"policies": ["search"]}, "counts as 23,000,000 runs"),
        ({"kind": "compare"}, "nothing to compare"),
        ({"kind": "tune", "vary": ["rules.breach_percent"]}, "is locked"),
        ({"kind": "tune", "budget": 10**8}, "the limit is 5,000,000"),
    ]
    for asked, message in refusals:
        assert message in admin.post(JOBS, {"kind": "sweep"} | asked, expect=422)["detail"]
    assert admin.get(JOBS) == []


def test_a_comparison_that_no_run_meets_is_untested_and_its_advice_is_a_job(admin, pack):
    asked = {"kind": "compare", "content": "published", "changes": {"difficulties.hard.hp_percent": 1000}}
    asked |= SMALL | {"runs": 40}
    found = admin.get(f"{JOBS}/{admin.ended(admin.post(JOBS, asked))['id']}/results")
    assert (found["verdict"], found["met"], found["edits"][0]["select"]) == ("untested", 0, {"difficulties": ["hard"]})
    advised = admin.post(JOBS, asked | found["edits"][0]["select"])
    assert admin.get(f"{JOBS}/{admin.ended(advised)['id']}/results")["met"] == 40
    whole = {"kind": "sweep", "patch": pack.snapshot()}
    assert "is a whole pack" in admin.post(JOBS, whole, expect=422)["detail"]
