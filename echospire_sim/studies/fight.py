"""`fight`: plays one scenario many times under a policy."""

import threading
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

from echospire_sim.core.runtime.records import raw_bytes
from echospire_sim.core.state import Setup
from echospire_sim.runner.plan import in_chunks, seed_key
from echospire_sim.runner.player import Player, WorkerInputs, is_slow
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import RunRequest
from echospire_sim.studies.adapt.requests import adapted_for
from echospire_sim.telemetry.manifest import BASE_VARIANT, adapted_document

DEFAULT_FIGHTS = 10_000
MAX_FIGHTS = 1_000_000_000
_FIGHTS_PER_TASK = 25_000


@dataclass(frozen=True)
class _Fights:
    # The record as bytes, which Ray can send.
    setup: bytes
    policy: str
    seed: int
    indices: range

    def __str__(self) -> str:
        return f"fights {self.indices[0]} to {self.indices[-1]} under --seed {self.seed}"


def _play_fights(inputs: WorkerInputs, fights: _Fights, stop: threading.Event) -> Counter[str]:
    setup = Setup()
    raw_bytes(setup)[:] = fights.setup
    player = Player.ready(inputs.contents[BASE_VARIANT], setup, inputs.policies[fights.policy])
    return player.totals(seed_key(fights.seed, "", ""), fights.indices, stop)


def play_fights(request: RunRequest, fight: Setup) -> dict[str, Any]:
    """`request.runs` times, under the request's one policy."""
    classes = request.content.rows["classes"]
    request = adapted_for(request, [key for key in classes if classes[key] == fight.hero_class])
    (policy,), fights, totals = request.policies.values(), request.runs, Counter[str]()
    with request.open_workers() as backend, progress_bar("Playing fights", fights) as advance:
        size = min(_FIGHTS_PER_TASK // (1000 if is_slow(policy) else 1), -(-fights // backend.workers))
        setup = bytes(raw_bytes(fight))
        tasks = (_Fights(setup, policy.id, request.seed, indices) for indices in in_chunks(range(fights), size))
        began = time.perf_counter()
        for part in backend.map(_play_fights, tasks):
            totals.update(part)
            advance(part["runs"])
        seconds = time.perf_counter() - began
    return {
        "fights": fights,
        "wins": totals["wins"],
        "win_rate": totals["wins"] / fights,
        "deaths": totals["deaths"],
        "vips_lost": totals["vips_lost"],
        "capped": fights - totals["wins"] - totals["deaths"] - totals["vips_lost"],
        "mean_hp_lost": totals["hp_lost"] / fights,
        "mean_turns": totals["turns"] / fights,
        "decisions": totals["decisions"],
        "seconds": seconds,
        "adapted": adapted_document(request.adapted),
    }
