"""Stores a sample of every format as this release writes it: `PYTHONPATH=tests python tests/stored/make_archive.py`."""

import asyncio
import json
import os
import shutil
import tempfile
import tomllib
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest
from supplements.make_supplement import store_supplement

import echospire_sim as es
from echospire_policies.learned.weights import read_weights, weights_file
from echospire_sim.admin.unsaved import UnsavedEdit, UnsavedEdits
from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.report.json_results import json_rows
from echospire_sim.ruleset.loading.players import SHIPPED_PLAYERS
from echospire_sim.studies.adapt import requests
from echospire_sim.studies.golden.gate import update_golden
from echospire_sim.studies.train import checkpoints
from echospire_sim.studies.value import for_reports
from kits import brief_adapting
from kits.docs import ROOT
from kits.fights import PACK
from kits.interfaces.client import local
from kits.interfaces.service import JOB_COMMAND, ONE_PAIR, PAIR, in_process
from kits.small_game import played
from kits.stored import TRAINING, caching_in, import_renamed

WEAKER_OGRE = {"variants": {"base": None, "weaker": {"set": {"enemies.ogre.hp": 40}}}}
BRINGS_A_FILE = """from pathlib import Path

POLICY_FILES = ["place.txt"]
PLACE = int(Path(__file__).with_name("place.txt").read_text())


def choose(view, actions):
    return actions[PLACE]
"""


def small_weights():
    """One row in fifty of a class's, since numbers do not compress."""
    weights = read_weights(*SHIPPED_PLAYERS.files["anchor"])
    nets = {name: (keys[::50], table[::50]) for name, (keys, table) in weights.nets.items()}
    return weights_file(replace(weights, nets=nets))


def store_files(folder):
    shutil.copytree(PACK, folder / "content")
    store_supplement(folder, folder / "content")
    content = es.load_content(folder / "content")
    results = es.sweep(
        content=content,
        classes="anchor",
        factions="valerii",
        policies="heuristic",
        runs=3,
        events=True,
        report=False,
        out=folder / "results",
    )
    game = es.Game.new("anchor", "valerii", seed=1, content=content)
    for _ in range(3):
        game.step(game.actions()[0])
    (folder / "save.json").write_text(game.save())
    return {
        "content": content.snapshot(),
        "digest": results.digest,
        "rows": {name: results.table(name).collect().height for name in results.manifest.experiment.tables},
        "wins": results.win_rates()["wins"].to_list(),
        "hero": game.view()["hero"],
        "transcript": game.transcript(),
    }


def store_packs(folder):
    """The second game uses most of what content can say. The blank one keeps the baselines and the weights small."""
    shutil.copytree(ROOT / "tests/packs/peer", folder / "peer")
    shutil.copytree(BLANK_PACK, blank := folder / "blank")
    (blank / "players").mkdir()
    (blank / "players/knight.json").write_bytes(small_weights())
    update_golden(blank)
    return {pack.name: es.load_content(pack).snapshot() for pack in folder.iterdir()}


def store_learned_play(folder, scratch):
    """Results with adapted weights, further trainings, forks and a policy's files; people's runs; and the caches."""
    pack, saves = folder / "packs/blank", scratch / "saves"
    (experiment := scratch / "ogre.yaml").write_text(json.dumps(WEAKER_OGRE))
    (policy := scratch / "first.py").write_text(BRINGS_A_FILE)
    (scratch / "place.txt").write_text("0")
    with (
        caching_in(folder / "cache"),
        patch.object(requests, "TRAININGS", 2),
        patch.object(for_reports, "FEWEST_RUNS_TO_FORK", 1),
    ):
        adapted = es.sweep(experiment, content=pack, policies=["regular", policy], runs=20, out=folder / "adapted")
        # It is made again at will, and is ten times the size of all the rest.
        (folder / "adapted/report.html").unlink()
        saves.mkdir()
        for seed in range(3):
            (saves / f"{seed}.json").write_text(played(seed, content=es.load_content(pack)).save())
        people = es.collect(saves, folder / "people", content=pack, adapt=False, report=False).results
        stop_training(pack)
    shutil.copy(saves / "0.json", folder / "own_players.json")
    return {
        "adapted": {"digest": adapted.digest, "worth": json_rows(adapted.worth()), "adapted": adapted.adapted},
        "people": {"digest": people.digest, "people": json_rows(people.people())},
    }


def stop_training(pack):
    save = checkpoints.Checkpoint.save

    def save_and_stop(checkpoint, rounds):
        save(checkpoint, rounds)
        raise KeyboardInterrupt

    with (
        patch.object(checkpoints, "_SECONDS_APART", 0),
        patch.object(checkpoints.Checkpoint, "save", save_and_stop),
        pytest.raises(KeyboardInterrupt),
    ):
        es.train(content=pack, **TRAINING)


def store_server(data):
    shipped = es.load_content().with_players(None)
    # Only pytest has a server to fork the job from.
    with patch("kits.interfaces.service.forked", lambda _: JOB_COMMAND), in_process({"data": data}, shipped) as api:
        root = api.first_admin(data)
        weights = {"content": small_weights(), "params": {"revision": root.revision}}
        root.raw("PUT", "admin/players/drifter", **weights).raise_for_status()
        root.publish({"enemies.siege_echo.hp": 600})
        root.edit({"cards.rift_strike.cost": 2})
        hero = root.post("heroes", {"name": "Ada", **PAIR})
        ended = root.finish(root.post("runs", {"seed": 1, **PAIR}))
        run = root.post("runs", {"hero_id": hero["id"], "quest": "iron_oath", "seed": 1})
        root.finish(run, until=lambda run: run["step"] == 3)
        study = {"policies": ["novice"], "difficulties": ["standard"], "adapt": False, **ONE_PAIR}
        drafted = [
            key for key, card in shipped.pack.cards.items() if (card.class_id, card.rarity) == ("anchor", "common")
        ]
        asked = [
            {"kind": "sweep", "policies": ["heuristic"], "runs": 400, **ONE_PAIR},
            {"kind": "compare", "policies": ["heuristic"], "runs": 10, "notes": True, **ONE_PAIR},
            {"kind": "review", "run_id": ended["id"], "runs": 10, "adapt": False},
            {"kind": "builds", "runs": 500, **study},
            {"kind": "synergies", "runs": 10, "cards": drafted[:2], **study},
            {"kind": "seeds", "runs": 10, "count": 1, "band": "1-99", **study},
            {"kind": "train", "runs": 50, **ONE_PAIR},
        ]
        jobs = [f"simulation/jobs/{root.ended(root.post('simulation/jobs', job))['id']}" for job in asked]
        edit = UnsavedEdit(kind="cards", id="half_made", data={"name": "Half Made"})
        unsaved = UnsavedEdits(data / "unsaved", root.get("auth/me")["id"])
        unsaved.keep(edit)
        unsaved.dismissed_until = 2
        paths = [
            "heroes",
            "meta",
            "runs",
            f"runs/{run['id']}",
            f"runs/{run['id']}/transcript",
            "admin/draft",
            "admin/audit",
        ]
        paths += ["admin/publications", "simulation/proposals", "simulation/history"]
        paths += [*jobs, *(f"{job}/results" for job in jobs), f"{jobs[1]}/charts"]
        answers = {path: root.get(path) for path in paths}
    # The rest is in formats that the other samples have.
    charts = (file := data / "results" / answers[jobs[1]]["id"] / "charts.json").read_bytes()
    shutil.rmtree(data / "results")
    file.parent.mkdir(parents=True)
    file.write_bytes(charts)
    (data / "signing-key").unlink()
    return answers


def store_import_record(folder, scratch):
    """Its real name comes from the paths of the sheet and the pack."""
    pack = shutil.copytree(folder / "content", scratch / "imported")
    with patch.dict(os.environ, XDG_STATE_HOME=str(scratch / "state")):
        assert import_renamed(folder / "cards.csv", scratch / "cards.csv", pack, "Rift Blow").code == 0
    shutil.copy(*scratch.glob("state/*/sheets/*.json"), folder / "last_import.json")


async def store_played_run(folder):
    async with local(folder, seed="1") as person:
        while not [*folder.rglob("*.save")]:
            await person.press("enter")


def store_all(folder, scratch):
    expected = store_files(folder) | {"packs": store_packs(folder / "packs"), "dismissed_until": 2}
    expected |= store_learned_play(folder, scratch) | {"answers": store_server(folder / "server")}
    store_import_record(folder, scratch)
    asyncio.run(store_played_run(folder / "play"))
    (folder / "expected.json").write_text(json.dumps(expected))


if __name__ == "__main__":
    # An editable install keeps the version that it was installed with.
    name = Path(__file__).with_name(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"])
    assert not Path(f"{name}.tar.xz").exists(), "A released archive is never made again. Raise the version."
    brief_adapting.shorten()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as scratch:
        store_all(Path(folder), Path(scratch))
        shutil.make_archive(name, "xztar", folder, owner="root", group="root")
