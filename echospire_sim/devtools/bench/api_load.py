"""Run as a program, with a folder and a length in seconds: serves the API on loopback, and times players on it."""

import json
import random
import secrets
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from echospire_sim.devtools.bench.server import serving, until

PLAYERS = 50
ACTIONS_A_SECOND = 2
_PAIR = {"class": "anchor", "faction": "valerii"}


class ApiPlayer:
    """Any answer but a success ends the benchmark."""

    def __init__(self, port: int, route: str = "signup", **more: str) -> None:
        self._connection, self._headers = HTTPConnection("127.0.0.1", port), {"Content-Type": "application/json"}
        tokens = self.ask(f"auth/{route}", {"name": secrets.token_hex(8), "password": secrets.token_hex(), **more})
        self._headers["Authorization"] = f"Bearer {tokens['access_token']}"
        self._run = self.ask("runs", _PAIR)

    def ask(self, path: str, body: Any = None, method: str = "POST") -> Any:
        sent = None if body is None else json.dumps(body).encode()
        self._connection.request(method if sent else "GET", f"/api/v1/{path}", sent, self._headers)
        response = self._connection.getresponse()
        answer = json.load(response)
        if response.status >= 300:
            raise RuntimeError(f"{path}: {answer}")
        return answer

    def reconnected(self) -> "ApiPlayer":
        """The server closes a connection that has been idle."""
        self._connection.close()
        return self

    def play(self, seconds: float, gap: float) -> list[float]:
        """Each wait counts from when the action was due, so that a slow answer cannot hide those behind it."""
        due, waits = time.perf_counter() + random.random() * gap, []
        end = due + seconds
        while max(due, time.perf_counter()) < end:
            time.sleep(max(0, due - time.perf_counter()))
            action = random.choice(self._run["actions"][:-1] or self._run["actions"])
            self._run = self.ask(f"runs/{self._run['id']}/actions", {"step": self._run["step"], "action": action})
            waits.append(time.perf_counter() - due)
            self._run, due = self._run if self._run["actions"] else self.ask("runs", _PAIR), due + gap
        return waits


def _waits(players: list[ApiPlayer], seconds: float, gap: float) -> list[float]:
    with ThreadPoolExecutor(len(players)) as pool:
        return [wait for waits in pool.map(lambda one: one.reconnected().play(seconds, gap), players) for wait in waits]


def measure(port: int, data: Path, seconds: float) -> dict[str, float]:
    def percentile_ms() -> float:
        return 1000 * statistics.quantiles(_waits(players, seconds, 1 / ACTIONS_A_SECOND), n=20)[-1]

    admin = ApiPlayer(port, "setup", token=(data / "setup-token").read_text())
    players = [ApiPlayer(port) for _ in range(PLAYERS)]
    figures = {"idle_ms": percentile_ms(), "most": len(_waits(players, seconds, 0)) / seconds}
    asked = {"kind": "sweep", "policies": ["heuristic"], "runs": 200_000}
    job = f"simulation/jobs/{admin.reconnected().ask('simulation/jobs', asked)['id']}"
    until(lambda: admin.ask(job)["done"])
    return figures | {"sweeping_ms": percentile_ms()}


if __name__ == "__main__":
    with serving(Path(sys.argv[1])) as served:
        print(json.dumps(measure(served, Path(sys.argv[1]), float(sys.argv[2]))))
