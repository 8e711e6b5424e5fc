"""Plays one scenario many times under a policy."""

import threading
import time
from collections import Counter
from dataclasses import dataclass

from echospire_policies.catalogue import find_policy
from echospire_sim.core.records import raw_bytes
from echospire_sim.core.state import Setup
from echospire_sim.game.scenario import Scenario
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.errors import checked_count
from echospire_sim.runner.backends import Placement
from echospire_sim.runner.plan import seed_key
from echospire_sim.runner.player import play_batches
from echospire_sim.runner.progress import progress_bar

MAX_FIGHTS = 1_000_000_000
_FIGHTS_PER_TASK = 25_000


@dataclass(frozen=True)
class _Fights:
    # The record as bytes, which Ray can send.
    setup: bytes
    policy: str
    seed: int
    indices: range


def _play_fights(content: Content, fights: _Fights, stop: threading.Event) -> Counter[str]:
    setup, totals = Setup(), Counter[str]()
    raw_bytes(setup)[:] = fights.setup
    key = seed_key(fights.seed, "", "")
    for batch in play_batches(content, setup, fights.policy, key, fights.indices, stop, totals_only=True):
        totals.update({name: getattr(batch.totals, name) for name in type(batch.totals).__annotations__})
        totals["fights"] += batch.played
    return totals


def play_fights(scenario: Scenario, policy: str, fights: int, seed: int, where: Placement) -> dict[str, float]:
    policy, fights = find_policy(policy, "--policy"), checked_count(fights, "--runs", MAX_FIGHTS)
    totals = Counter[str]()
    with where.open(scenario.content, [policy]) as backend, progress_bar("Playing fights", fights) as advance:
        size = min(_FIGHTS_PER_TASK, -(-fights // backend.workers))
        setup = bytes(raw_bytes(scenario.setup))
        tasks = (_Fights(setup, policy, seed, range(fights)[first : first + size]) for first in range(0, fights, size))
        began = time.perf_counter()
        for part in backend.map(_play_fights, tasks):
            totals.update(part)
            advance(part["fights"])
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
    }
