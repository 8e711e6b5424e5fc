"""Made `0.1.0.tar.xz` here: runs that met a fault of 0.1.0's engine, as its terminal game and its server stored them.

It needs that release, with its `tests` folder on `PYTHONPATH`.
"""

import json
import shutil
import tempfile
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from echospire_sim.client.keeping.run import Plan
from echospire_sim.client.keeping.saves import Label, SaveFile
from kit import attack, card, do, enemy, on
from service_kit import in_process, named

import echospire_sim as es

LAST_WORDS = [
    do("choose", options=[{"id": word, "name": word, "effects": [do("block", 1, to="hero")]} for word in ("a", "b")]),
    do("summon", enemy="post"),
    do("lose_hp", "self.max_hp", to="hero"),
]
CARDS = {
    "flurry": attack(24, times=2),
    "jab": attack(9),
    "mint": card(do("deploy", construct="mint")),
    "crank": card(do("activate", to="constructs", times=600)),
}
# For each run: its enemies, and the cards that it plays.
RUNS = {
    "pilgrim": (["forked_pilgrim", "post"], ["flurry"]),
    "gold": (["post"], ["mint", *["crank"] * 4]),
    "last_words": (["oracle", "post"], ["jab"]),
}
PATCH = {
    "rules": {"effects_per_action": 2000},
    "cards": CARDS,
    "constructs": {"mint": {"name": "Mint", "hp": 1, "effects": [do("gold", 10**6), do("lose_gold", 10**6)]}},
    "enemies": {"post": enemy(hp=40), "oracle": enemy(hp=4, triggers=[on("died", *LAST_WORDS)])},
    "factions": {"nobody": {"name": "Nobody"}},
    "classes": {
        name: {"name": name, "hp": 50, "energy": 3, "hand_size": 5, "deck": dict(Counter(plays))}
        for name, (_, plays) in RUNS.items()
    },
    "encounters": {
        f"meet_{name}": {"name": name, "tier": "skirmish", "weight": 0, "enemies": enemies}
        for name, (enemies, _) in RUNS.items()
    },
    "maps": {name: {"name": name, "layers": [{"encounter": f"meet_{name}"}, {"nodes": {"shop": 1}}]} for name in RUNS},
    "quests": {name: {"name": name, "mode": "rift_run", "realms": [{"map": name}]} for name in RUNS},
}


def store_run(folder, root, content, name):
    """The same actions are taken here and on the server."""
    game = es.Game.new(name, "nobody", 1, quest=name, content=content)
    run = root.post("runs", {"class": name, "faction": "nobody", "quest": name, "seed": 1})
    for subject in ["skirmish", *RUNS[name][1]]:
        action = next(action for action in game.actions() if action.subject == subject)
        game.step(action)
        run = root.act(run, named(action))
    plan = Plan(quest=name, class_id=name, faction="nobody", difficulty=game.spec.difficulty)
    label = Label(title=name, plan=plan, content=content.hash, saved_at=datetime.now(UTC))
    SaveFile(folder / f"{name}.save").write(label, game.save().encode())
    return {"id": run["id"], "view": game.view(), "transcript": game.transcript()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with in_process({"data": folder / "server"}) as api:
            root = api.first_admin(folder / "server")
            root.post("admin/publications", {"revision": root.edit(patch=PATCH)["revision"]})
            expected = {name: store_run(folder, root, es.load_content(patch=PATCH), name) for name in RUNS}
        (folder / "server" / "signing-key").unlink()
        (folder / "expected.json").write_text(json.dumps(expected))
        shutil.make_archive(Path(__file__).with_name("0.1.0"), "xztar", folder, owner="root", group="root")
