"""Stores a sample of every format as this release writes it: `PYTHONPATH=tests python tests/stored/make_archive.py`."""

import asyncio
import json
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from echospire_sim.admin.editing.unsaved import UnsavedEdit, UnsavedEdits

import echospire_sim as es
from echospire_sim.client import launch
from echospire_sim.studies.golden.gate import update_golden
from kits.fights import PACK
from kits.interfaces.client import SMALL, Person
from kits.interfaces.service import PAIR, in_process


def store_files(folder):
    shutil.copytree(PACK, folder / "content")
    update_golden(folder / "content")
    content = es.load_content(folder / "content")
    results = es.sweep(
        content=content,
        classes="anchor",
        factions="valerii",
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


def store_server(data):
    with in_process({"data": data}) as api:
        root = api.first_admin(data)
        root.publish({"enemies.siege_echo.hp": 600})
        root.edit({"cards.rift_strike.cost": 2})
        hero = root.post("heroes", {"name": "Ada", **PAIR})
        root.finish(root.post("runs", {"seed": 1, **PAIR}))
        run = root.post("runs", {"hero_id": hero["id"], "quest": "iron_oath", "seed": 1})
        root.finish(run, until=lambda run: run["step"] == 3)
        job = root.ended(
            root.post("simulation/jobs", {"kind": "sweep", "classes": ["anchor"], "factions": ["valerii"], "runs": 400})
        )
        edit = UnsavedEdit(kind="cards", id="half_made", data={"name": "Half Made"})
        UnsavedEdits(data / "unsaved", root.get("auth/me")["id"]).keep(edit)
        paths = [
            "heroes",
            "meta",
            "runs",
            f"runs/{run['id']}",
            f"runs/{run['id']}/transcript",
            "admin/draft",
            "admin/audit",
        ]
        paths += ["admin/publications", "simulation/proposals", "simulation/history", f"simulation/jobs/{job['id']}"]
        answers = {path: root.get(path) for path in paths}
    shutil.rmtree(data / "results")
    (data / "signing-key").unlink()
    return answers


async def store_played_run(folder):
    app = launch.local_game(folder, launch.wishes_of("1", None), str(PACK), (), (), ())
    async with app.run_test(size=SMALL) as pilot:
        person = Person(pilot)
        await person.wait()
        while not [*folder.rglob("*.save")]:
            await person.press("enter")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        expected = store_files(folder) | {"answers": store_server(folder / "server")}
        asyncio.run(store_played_run(folder / "play"))
        (folder / "expected.json").write_text(json.dumps(expected))
        name = Path(__file__).with_name(version("echospire-sim"))
        assert not Path(f"{name}.tar.xz").exists(), "A released archive is never made again. Raise the version."
        shutil.make_archive(name, "xztar", folder, owner="root", group="root")
