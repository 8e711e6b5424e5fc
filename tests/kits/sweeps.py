"""Small sweeps for the tests of folders, clusters and faults."""

import echospire_sim as es
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import command
from kits.servers.processes import Background

DAMAGE = {
    "truncated": lambda data: data[:-9],
    "empty": lambda data: b"",
    "flipped_bit": lambda data: data[:50] + bytes([data[50] ^ 1]) + data[51:],
    "deleted": None,
}
AWKWARD_NAMES = ["with space", "r[1]", "depth=7", "équipe's *", "50%+1 #2"]

_GATED_POLICY = """\
import os, pathlib, time

GATE = pathlib.Path({gate!r})

def choose(view, actions):
    if "NODE" in os.environ and not (GATE / "open").exists():
        (GATE / f"{{os.environ['NODE']}} {{os.getpid()}}").touch()
        while not (GATE / "open").exists():
            time.sleep(0.05)
    return actions[0]
"""


def sweep(folder, **options):
    usual = {"classes": "catalyst", "policies": "heuristic", "runs": 40, "content": frozen_pack(), "report": False}
    return es.sweep(out=folder, **usual | options)


def sweep_command(folder, *words):
    words += ("--policy", "heuristic") * ("--policy" not in words)
    return command("sweep", "--content", PACK, "--class", "catalyst", "--out", folder, "--no-report", "--json", *words)


class GatedSweep:
    """One of its policies holds each worker in mid-shard until the gate opens, so that a test can time a fault."""

    RUNS = 2

    def __init__(self, folder):
        self.folder, self.gate, self.policy = folder, folder / "gate", folder / "gated.py"
        self.gate.mkdir()
        self.policy.write_text(_GATED_POLICY.format(gate=str(self.gate)))

    def on_threads(self, out):
        return sweep(out, policies=["heuristic", self.policy], runs=self.RUNS, workers=1)

    def start(self, environment, *words, out="out", program=list):
        # By a relative path, which no node could follow.
        policies = ("--policy", "heuristic", "--policy", self.policy.name)
        words = sweep_command(out, *policies, "--runs", self.RUNS, *words)
        return Background(program(words), environment, self.folder)

    def held(self):
        """The id of a process at the gate, for each node that has one."""
        return {file.name.split()[0]: int(file.name.split()[1]) for file in self.gate.glob("* *")}

    def open(self):
        (self.gate / "open").touch()
