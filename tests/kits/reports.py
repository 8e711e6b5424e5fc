"""Small sweeps of the frozen pack for the report's tests, and a way to read a report without a browser."""

import json
import re

import echospire_sim as es
from kits.fights import frozen_pack

SCRIPT = "<script>alert(1)</script>"
MARKUP = '</script><img src=x onerror="alert(2)"><b>$x$ &amp;'
POLICY_FILE = "<b>mine&.yaml"


def sweep(folder, experiment=None, **options):
    """`experiment` is what its file holds."""
    file = None
    if experiment:
        file = folder / "experiment.yaml"
        file.write_text(json.dumps(experiment))
    usual = {"classes": "anchor", "factions": "valerii", "runs": 30, "workers": 1, "content": frozen_pack()}
    usual["policies"] = "heuristic"
    return es.sweep(file, out=folder / "the results", **usual | options)


def eventful_sweep(folder):
    """Two policies over a grid, with markup in every kind of text that a user writes."""
    policy = folder / POLICY_FILE
    policy.write_text("otherwise: pass\nfight:\n  - {do: play}\n")
    card = {
        "name": SCRIPT,
        "type": "attack",
        "rarity": "common",
        "cost": 0,
        "effects": [{"do": "damage", "amount": 90}],
    }
    patch = {
        "cards": {"planted": card},
        "classes": {"anchor": {"name": MARKUP}},
        "encounters": {key: {"name": MARKUP} for key in frozen_pack().pack.encounters},
    }
    experiment = {"question": MARKUP, "patch": patch, "grid": {"classes.anchor.hp": [40, 25]}}
    return sweep(folder, experiment, factions=["valerii", "aethari"], policies=["heuristic", str(policy)], runs=200)


def one_run_sweep(folder):
    return sweep(folder, runs=1)


def hopeless_sweep(folder):
    return sweep(folder, policies="random", changes={"classes.anchor.hp": 1})


def unfinished_sweep(folder):
    """Of two pairs under two policies, only one pair under `random` has been played."""
    results = sweep(folder, factions=["valerii", "aethari"], policies=["heuristic", "random"], report=False)
    manifest = results.manifest
    manifest.shards = [shard for shard in manifest.shards if shard.cell == 3]
    (results.folder / "manifest.json").write_text(manifest.model_dump_json())
    results = es.open_results(results.folder)
    results.write_report()
    return results


class Report:
    def __init__(self, results):
        self.html = (results.folder / "report.html").read_text("utf-8")
        self.body = self.html[self.html.index("<body>") : self.html.index('<script type="application/json"')]
        self.text = " ".join(re.sub(r"<[^>]*>", " ", self.body).split())
        blocks = re.findall(r'<script type="application/json" id="([\w-]+)">(.*?)</script>', self.html)
        self.data = {name: json.loads(text) for name, text in blocks}

    def part(self, kind, name, **labels):
        """From the setting with these labels, or else from the one that the report opens on."""
        index = self.data["index"]
        settings = index["settings"] if labels else [index["settings"][index["first"]]]
        (setting,) = [setting for setting in settings if labels.items() <= setting["labels"].items()]
        parts = [self.data[f"part-{number}"][kind] for number in setting["parts"]]
        return next(part[name] for part in parts if name in part)

    def table(self, name, **labels):
        keys = self.data["index"]["tables"][name]["keys"]
        return [dict(zip(keys, row, strict=True)) for row in self.part("tables", name, **labels)]
