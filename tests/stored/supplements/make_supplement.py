"""Made `0.1.0.tar.xz` here: what that release's own archive lacks. Later archives hold the same from the start.

Run it with 0.1.0 and today's `tests` on PYTHONPATH, and 0.1.0's `tests/pack` as its argument.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

import echospire_sim as es
from kits.interfaces.cli import echospire
from kits.servers.storage import BUCKET, running_storage

EXPERIMENT = {"variants": {"base": None, "frail": {"set": {"classes.anchor.hp": 9}}}}


def store_bucket(folder, pack):
    """The objects of a sweep that was written to S3, with two variants and a script."""
    url = f"s3://{BUCKET}/stored"
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch, running_storage(patch) as s3:
        patch.setenv("XDG_STATE_HOME", scratch)
        (experiment := Path(scratch, "frail.yaml")).write_text(json.dumps(EXPERIMENT))
        (script := Path(scratch, "idle.yaml")).write_text("otherwise: pass")
        pair = {"classes": "anchor", "factions": "valerii", "runs": 2}
        results = es.sweep(experiment, content=pack, policies=["heuristic", str(script)], report=False, out=url, **pair)
        for name in s3.names(url):
            (folder / "bucket" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "bucket" / name).write_bytes(s3.read(f"{url}/{name}"))
        runs = results.sql("SELECT variant, policy_id, outcome, decisions FROM runs ORDER BY ALL").rows()
        (folder / "bucket.json").write_text(json.dumps({"digest": results.digest, "runs": runs}))


def store_supplement(folder, pack):
    store_bucket(folder, pack)
    assert echospire("content", "export", "cards", folder / "cards.csv", "--content", pack).code == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        store_supplement(Path(scratch), sys.argv[1])
        shutil.make_archive(Path(__file__).with_name("0.1.0"), "xztar", scratch, owner="root", group="root")
