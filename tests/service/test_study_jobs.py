"""Jobs that train, review, write patch notes, and find builds, synergies and seeds. One server, on the small game."""

import json
import uuid

import pytest

import echospire_sim as es
from echospire_sim.game.seeds import seed_code
from echospire_sim.report.json_results import study_document
from echospire_sim.ruleset.loading.players import PlayerFile
from kits.interfaces.service import empty_store, in_process, play_through
from kits.small_game import FIXED, played, small_game
from kits.weights import other_weights

JOBS = "simulation/jobs"
TRAINING = {"kind": "train", "runs": 300, "from_scratch": True}


@pytest.fixture(scope="module")
def admin(store, tmp_path_factory):
    data = tmp_path_factory.mktemp("studies")
    with empty_store(store, data) as settings, in_process(settings, small_game()) as api:
        yield api.first_admin(data)


@pytest.fixture
def idle(settings):
    """On a server that plays no jobs."""
    with in_process(settings | {"plays_jobs": False}, small_game()) as api:
        yield api.first_admin(settings["data"])


def results(api, job):
    assert (ended := api.ended(job))["status"] == "done", ended["error"]
    return api.get(f"{JOBS}/{job['id']}/results")


def as_json(document):
    return json.loads(json.dumps(document))


@pytest.mark.parametrize(
    ("kind", "asked"),
    [
        ("builds", {"runs": 600, "policies": ["novice"]}),
        ("synergies", {"runs": 30, "policies": ["novice"], "cards": ["flurry", "resolve"]}),
        ("seeds", {"runs": 20, "count": 2, "band": "10-90"}),
    ],
)
def test_a_job_gives_what_the_function_of_its_name_gives(admin, kind, asked):
    job = admin.post(JOBS, {"kind": kind, "adapt": False, **asked})
    expected = as_json(study_document(getattr(es, kind)(content=small_game(), **asked, **FIXED)))
    assert results(admin, job) == expected
    assert admin.get(f"{JOBS}/{job['id']}/flags") == expected.get("flags", [])
    for part in ("report", "charts", "notes", "players/knight"):
        assert f"This {kind} job wrote no" in admin.get(f"{JOBS}/{job['id']}/{part}", expect=404)["detail"]


def test_a_run_is_picked_from_a_list_and_reviewed_on_the_snapshot_that_it_was_played_on(admin):
    person, games = admin.sign_up("ada"), [played(seed) for seed in (1, 2)]
    for game in games:
        play_through(person, game)
    unfinished = person.post("runs", {"class": "knight"})
    listed = admin.get("simulation/runs/latest")
    assert [(run["code"], run["status"]) for run in listed] == [(seed_code(g.seed), g.outcome) for g in games[::-1]]
    assert person.get("auth/me")["id"] not in json.dumps(listed)
    assert admin.get("simulation/runs/latest", seed=listed[1]["code"], class_id="knight") == listed[1:]
    assert admin.get("simulation/runs/latest", status="abandoned") == []
    admin.post(JOBS, {"kind": "review", "run_id": unfinished["id"]}, expect=404)
    admin.publish({"cards.strike.values.damage": 60})
    job = admin.post(JOBS, {"kind": "review", "run_id": listed[1]["id"], "runs": 60, "adapt": False})
    assert results(admin, job) == as_json(es.review(games[0], runs=60, **FIXED).document())
    assert "Review of a run" in admin.raw("GET", f"{JOBS}/{job['id']}/report").text
    admin.publish({"cards.strike.values.damage": 6})


def test_two_publications_get_patch_notes_and_stop_early_unless_given_runs(admin):
    old = admin.publish()["number"]
    new = admin.publish({"enemies.ogre.hp": 5, "enemies.ogre.name": "<b>Ogre</b>"})["number"]
    admin.post(f"admin/publications/{old}/rollback", {"current": new})
    asked = {"kind": "compare", "against": old, "content": new, "policies": ["regular"], "adapt": False}
    early, whole = admin.post(JOBS, asked | {"notes": True}), admin.post(JOBS, asked | {"runs": 2000})
    found = results(admin, early)
    assert (found["verdict"], early["request"]["runs"]) == ("better", 2000)
    assert found["pairs"] < results(admin, whole)["pairs"] == 2000
    assert [change["id"] for change in found["patch_notes"]["changes"]] == ["ogre"]
    assert found["patch_notes"]["page"] == "patch_notes.html"
    page = admin.raw("GET", f"{JOBS}/{early['id']}/notes")
    assert "&lt;b&gt;Ogre" in page.text and page.headers["Content-Security-Policy"].startswith("sandbox")
    admin.get(f"{JOBS}/{whole['id']}/notes", expect=404)


def test_trained_weights_go_into_the_draft_but_never_over_others_that_came_meanwhile(admin, capfd):
    # Both start from the same weights, so the second has never been tested against the first's.
    blocker = admin.post(JOBS, {"kind": "sweep", "runs": 500_000, "adapt": False})
    first, second = admin.post(JOBS, TRAINING), admin.post(JOBS, TRAINING | {"seed": 2})
    admin.post(f"{JOBS}/{blocker['id']}/cancel")
    kept, late = results(admin, first), results(admin, second)
    assert "runs: knight" not in capfd.readouterr().err
    assert (kept["put_in_draft"], late["put_in_draft"], kept["files"]) == (["knight"], [], ["players/knight.json"])
    assert admin.get("admin/draft")["players"] == kept["players"] != late["players"]
    file = admin.raw("GET", f"{JOBS}/{second['id']}/players/knight").content
    assert {"knight": PlayerFile(file, "").hash} == late["players"]
    assert [(row["action"], row["user_name"]) for row in admin.get("admin/audit", kind="players")] == [
        ("train", "root")
    ]
    admin("DELETE", f"{JOBS}/{first['id']}", expect=204)
    published = admin.publish()
    assert published["players"] == kept["players"]
    admin.get(f"gamedata/snapshots/{published['hash']}/players/knight")


def test_publications_that_differ_only_in_weights_are_told_apart_by_number(idle):
    idle.raw("PUT", "admin/players/knight", content=other_weights(), params={"revision": idle.revision})
    hash = idle.publish()["hash"]
    idle.post(JOBS, {"kind": "compare", "against": hash, "content": hash}, expect=422)
    job = idle.post(JOBS, {"kind": "compare", "against": 1, "content": 2})
    idle.post(f"{JOBS}/{job['id']}/cancel")
    rows = [(row["action"], row["record"], row["new"]) for row in idle.get("admin/audit", kind="jobs")]
    assert rows == [("cancel", job["id"], "cancelled"), ("queue", job["id"], "compare")]


def test_what_a_study_would_refuse_is_refused_before_it_is_queued(idle):
    run = idle.post("runs", {"class": "knight"})
    idle.post(f"runs/{run['id']}/abandon")
    assert [each["id"] for each in idle.get("simulation/runs/latest", status="abandoned")] == [run["id"]]
    refusals = [
        ({"kind": "builds", "runs": 10}, "“Runs a pair”: a class needs 500 runs"),
        ({"kind": "builds", "policies": ["heuristic"]}, "“Policies”: builds needs a learned player"),
        ({"kind": "builds", "runs": 10**6}, "the limit is 5,000,000"),
        ({"kind": "synergies", "cards": ["flury"]}, "“Cards”: unknown card 'flury'. Did you mean 'flurry'?"),
        ({"kind": "synergies", "policies": ["novice", "expert"]}, "synergies takes only one"),
        ({"kind": "synergies", "runs": 10**6}, "the limit is 5,000,000"),
        ({"kind": "seeds", "band": "60-40"}, "“Target band”: '60-40' is not a band"),
        ({"kind": "seeds", "count": 0}, "“How many seeds”"),
        ({"kind": "seeds", "count": 10_000}, "the limit is 5,000,000"),
        ({"kind": "train", "runs": 5_000_001}, "counts as 5,000,001 runs"),
        ({"kind": "train", "classes": ["night"]}, "Did you mean 'knight'?"),
        ({"kind": "train", "content": "published"}, "body.train.content"),
        ({"kind": "review", "run_id": run["id"], "runs": 10**7}, "the limit is 5,000,000"),
        ({"kind": "compare", "changes": {"enemies.ogre.hp": 5}, "runs": 10**6, "notes": True}, "the limit is"),
    ]
    for asked, message in refusals:
        assert message in idle.post(JOBS, asked, expect=422)["detail"]
    for asked in ({"kind": "review", "run_id": str(uuid.uuid4())}, {"kind": "compare", "against": 7}):
        idle.post(JOBS, asked, expect=404)
    assert idle.get(JOBS) == []
    defaults = [
        idle.post(JOBS, {"kind": kind})["request"]["runs"] for kind in ("builds", "synergies", "seeds", "train")
    ]
    assert defaults == [1000, 1500, 400, 80_000]


def test_a_faction_is_needed_only_in_a_game_that_has_factions(idle):
    assert idle.post("runs", {"class": "knight"})["faction"] == "none"
    assert "has no quests for a hero" in idle.post("heroes", {"name": "Ada", "class": "knight"}, expect=422)["detail"]
    idle.edit(patch={"factions": {"red": {"name": "Red"}}})
    idle.publish()
    for route, asked in (("runs", {}), ("heroes", {"name": "Ada"})):
        assert "faction: is needed" in idle.post(route, {"class": "knight"} | asked, expect=422)["detail"]


def test_charts_are_read_in_their_first_format_and_drawn_again_from_a_later_one(admin):
    results(admin, job := admin.post(JOBS, {"kind": "sweep", "policies": ["heuristic"], "runs": 5}))
    file = admin.client.app.state.service.job_files.telemetry.folder(job["id"]) / "charts.json"
    charts = admin.get(route := f"{JOBS}/{job['id']}/charts")
    assert json.loads(file.read_text()) == {"format": 2, "settings": charts}
    for stored, served in ((charts * 2, charts * 2), ({"format": 3}, charts)):
        file.write_text(json.dumps(stored))
        assert admin.get(route) == served


def test_a_tune_that_may_play_on_near_a_bands_edge_is_counted_so(idle):
    asked = {"kind": "tune", "policies": ["heuristic"], "runs": 1_000_000, "budget": 1000}
    assert "counts as 6,001,000 runs" in idle.post(JOBS, asked | {"stops_early": True}, expect=422)["detail"]
    idle.post(JOBS, asked)
