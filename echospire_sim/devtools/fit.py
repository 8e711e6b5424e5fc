"""Fits `heuristic`'s weights by an evolution strategy, on seeds that no sweep uses.

Each weight is scaled and never changes sign, so that more of a good thing always looks better. A weight that the
runs say little about is drawn back to its starting value.
"""

import threading
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import yaml

from echospire_policies.weight_files import WeightTable, base_weights, weights_record
from echospire_sim.game.setup import RunSpec, checked_spec, run_setup
from echospire_sim.ruleset.content import id_hash
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.player import Player, WorkerInputs
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import RunRequest
from echospire_sim.telemetry.manifest import BASE_VARIANT

Vector = npt.NDArray[np.float64]

POLICY = "heuristic"
TRIALS = 96
RUNS_PER_SIDE = 40
# The spread of a trial's log-multipliers, the step along the estimated gradient, and the pull back to the start.
SPREAD = 0.3
STEP = 2.5
PULL = 0.015
# Getting further counts too, so that a class that seldom wins still has a slope to climb.
NODE_WORTH = 0.02


@dataclass(frozen=True)
class _Trial:
    number: int
    spec: RunSpec
    key: int
    sides: tuple[WeightTable, WeightTable]


def _play_trial(inputs: WorkerInputs, trial: _Trial, stop: threading.Event) -> tuple[int, float]:
    """How much better the first side does than the second, on the same seeds."""
    content = inputs.contents[BASE_VARIANT]
    scores = []
    for weights in trial.sides:
        player = Player.ready(content, run_setup(content, trial.spec), inputs.policies[POLICY])
        player.mind.weights = weights_record(weights)
        totals = player.totals(trial.key, range(RUNS_PER_SIDE), stop)
        scores.append((totals["wins"] + NODE_WORTH * totals["nodes_cleared"]) / RUNS_PER_SIDE)
    return trial.number, scores[0] - scores[1]


def _scaled(logs: Vector) -> WeightTable:
    factors = iter(np.exp(logs).tolist())
    return {
        section: {word: round(weight * next(factors)) for word, weight in entries.items()}
        for section, entries in base_weights(POLICY).items()
    }


def _gradient(backend: Backend, specs: list[RunSpec], logs: Vector, label: str) -> Vector:
    nudges = np.random.default_rng(id_hash(label)).normal(0, SPREAD, (TRIALS, len(logs)))
    sides = [(_scaled(logs + nudge), _scaled(logs - nudge)) for nudge in nudges]
    trials = (_Trial(at, specs[at % len(specs)], id_hash(f"{label} {at}"), pair) for at, pair in enumerate(sides))
    gains = np.array([gain for _, gain in sorted(backend.map(_play_trial, trials))])
    gradient: Vector = (gains[:, None] * nudges).mean(axis=0) / (2 * SPREAD**2)
    return gradient


def fit_weights(request: RunRequest, generations: int) -> dict[str, WeightTable]:
    """A set of weights for each class mechanic, fitted on the default quest and difficulty."""
    content, specs = request.content, dict[str, list[RunSpec]]()
    for pair in content.pairs(content.pack.rules.default_quest):
        specs.setdefault(content.pack.classes[pair[0]].mechanic, []).append(checked_spec(content, RunSpec(*pair)))
    fitted = {}
    with request.open_workers() as backend, progress_bar("Fitting", generations * len(specs)) as advance:
        for mechanic in sorted(specs):
            path = [np.zeros(sum(map(len, base_weights(POLICY).values())))]
            for generation in range(generations):
                gradient = _gradient(backend, specs[mechanic], path[-1], f"fit {mechanic} {generation}")
                path.append((1 - PULL) * path[-1] + STEP * gradient)
                advance(1)
            # The last third, averaged, has less noise than its last point.
            fitted[mechanic] = _scaled(np.mean(path[-1 - generations // 3 :], axis=0))
    return fitted


def weights_yaml(fitted: dict[str, WeightTable]) -> str:
    heading = "# Written by `echospire fit`: one set of weights for each class mechanic.\n"
    return heading + yaml.safe_dump(fitted, default_flow_style=None, sort_keys=False, width=100)
