"""Finds out whether nodes are still there. Ray goes on listing a lost one for up to a minute."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any


@dataclass(eq=False)
class _Check:
    then: Callable[[set[str]], None]
    # For each node that has yet to answer or to be given up: an actor there, and its call.
    asked: dict[str, tuple[Any, Any]]
    answered: set[str] = field(default_factory=set)


class NodeChecks:
    def __init__(self, ray: Any, actor_class: Any) -> None:
        self._ray, self._class = ray, actor_class
        self._checks: list[_Check] = []

    @property
    def calls(self) -> list[Any]:
        return [call for check in self._checks for _, call in check.asked.values()]

    def ask(self, nodes: Iterable[str], then: Callable[[set[str]], None]) -> None:
        """A later `poll` calls `then` with those of the nodes that answered."""
        asked = {}
        for node in self._listed().intersection(nodes):
            actor = self._class.options(num_cpus=0, label_selector={"ray.io/node-id": node}).remote()
            asked[node] = actor, actor.node.remote()
        self._checks.append(_Check(then, asked))

    def poll(self) -> None:
        listed = self._listed() if self._checks else set()
        for check in list(self._checks):
            for node, (actor, call) in list(check.asked.items()):
                if node not in listed or self._ray.wait([call], timeout=0)[0]:
                    if node in listed and node_named_by(self._ray, call):
                        check.answered.add(node)
                    self._ray.kill(actor)
                    del check.asked[node]
            if not check.asked:
                self._checks.remove(check)
                check.then(check.answered)

    def close(self) -> None:
        for check in self._checks:
            for actor, _ in check.asked.values():
                self._ray.kill(actor)

    def _listed(self) -> set[str]:
        return {node["NodeID"] for node in self._ray.nodes() if node["Alive"]}


def node_named_by(ray: Any, call: Any) -> str:
    """The answer to an actor's `node`. Empty if it died before it could say."""
    try:
        return str(ray.get(call))
    except ray.exceptions.RayError:
        return ""
