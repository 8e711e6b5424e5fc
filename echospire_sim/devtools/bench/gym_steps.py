"""Run as a program, with a count of steps: times the Gymnasium environments under random legal actions.

The actions are drawn in a first pass and taken again in the timed one, so the time is the environment's alone.
"""

import json
import secrets
import sys
import time
from typing import Any

import gymnasium

ENV = "echospire_sim.gym:EchoSpire-v0"
# 0 is the single environment.
GAMES = (0, 16, 64, 256, 1024)


def _play(env: Any, games: int, seed: int, actions: Any) -> None:
    env.reset(seed=seed)
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if not games and (terminated or truncated):
            env.reset()


def time_steps(steps: int, games: int, forecasts: bool) -> dict[str, Any]:
    options: dict[str, Any] = {"class_id": "anchor", "faction": "valerii", "forecasts": forecasts}
    env = gymnasium.make_vec(ENV, games, **options) if games else gymnasium.make(ENV, **options)
    seed, calls, actions = secrets.randbits(63), 1 + (steps // games if games else steps // 4), list[Any]()

    def draw() -> Any:
        actions.append(env.action_space.sample())
        return actions[-1]

    _play(env, games, seed, (draw() for _ in range(calls)))
    began = time.perf_counter()
    _play(env, games, seed, actions)
    seconds = time.perf_counter() - began
    return {"games": games, "forecasts": forecasts, "steps": calls * max(games, 1), "seconds": seconds}


if __name__ == "__main__":
    print(json.dumps([time_steps(int(sys.argv[1]), games, more) for more in (False, True) for games in GAMES]))
