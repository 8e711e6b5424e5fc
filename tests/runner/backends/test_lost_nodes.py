"""Who is blamed when workers die, on a stand-in for Ray that is slow to notice a lost node, as the real one is."""

from functools import partial
from types import SimpleNamespace

import pytest

from echospire_sim.errors import JobError
from echospire_sim.runner.backends import ray_actors
from echospire_sim.runner.player import WorkerInputs

LOOKS_TO_NOTICE = 20


class RayError(Exception):
    pass


class StandIn:
    """One node at a time, and a new one for each that is lost. `fates` says how each call of a method ends."""

    exceptions = SimpleNamespace(RayError=RayError, RayTaskError=type("RayTaskError", (RayError,), {}))

    def __init__(self, **fates):
        self.fates, self.node = {name: list(ends) for name, ends in fates.items()}, 0
        # The looks at the list of nodes for which each lost one is still on it.
        self.lingering = {}

    def remote(self, **_):
        return lambda _: SimpleNamespace(options=lambda **options: SimpleNamespace(remote=partial(self.actor, options)))

    def actor(self, options):
        node = (options["label_selector"] or {}).get("ray.io/node-id", "!")
        node = str(self.node) if node.startswith("!") else node
        methods = {name: SimpleNamespace(remote=partial(self.call, name, node)) for name in ("node", "prepare", "run")}
        return SimpleNamespace(**methods)

    def call(self, method, node, *_):
        fate = self.fates[method].pop(0) if self.fates.get(method) else "answers"
        if fate == "node lost":
            self.lingering[node], self.node = LOOKS_TO_NOTICE, self.node + 1
        return Call(is_done=fate != "answers" or node not in self.lingering, fate=fate, node=node)

    def wait(self, calls, **_):
        return [call for call in calls if call.is_done], []

    def get(self, call):
        if call.fate != "answers":
            raise RayError
        return call.node

    def nodes(self):
        self.lingering = {node: looks - 1 for node, looks in self.lingering.items()}
        listed = {node: looks > 0 for node, looks in self.lingering.items()} | {str(self.node): True}
        usual = {"Resources": {"CPU": 1}, "NodeName": "spot", "NodeManagerHostname": "host"}
        return [usual | {"NodeID": node, "Alive": is_listed} for node, is_listed in listed.items()]

    def put(self, value):
        return value

    def kill(self, actor):
        pass


class Call(SimpleNamespace):
    __hash__, __eq__ = object.__hash__, object.__eq__


@pytest.fixture
def play(monkeypatch):
    monkeypatch.setattr(ray_actors, "versions_of", lambda inputs: {})

    def play(**fates):
        pool = ray_actors.Actors(StandIn(**fates), WorkerInputs({}, {}), 1, {})
        pool.start(enough=1, quietly=True)
        return list(pool.map(None, ["the shard"]))

    return play


def test_lost_nodes_do_not_count_against_a_shard(play):
    assert play(run=["node lost"] * 7 + ["crashes"] * 2) == ["7"]


def test_a_shards_own_crashes_still_count_among_lost_nodes(play):
    with pytest.raises(JobError, match="3 workers died playing the shard"):
        play(run=["node lost", "crashes", "node lost", "crashes", "crashes", "crashes"])


def test_a_shard_that_brings_down_every_node_is_given_up(play):
    with pytest.raises(JobError, match="nodes were lost while playing the shard"):
        play(run=["node lost"] * (ray_actors.MAX_LOST_NODES + ray_actors.MAX_DEATHS))


def test_a_node_that_is_lost_while_its_workers_start_is_not_called_faulty(play, caplog):
    assert play(prepare=["crashes", "crashes", "node lost"]) == ["1"]
    assert "refused" not in caplog.text
