"""`builds`: each class's archetypes, and what it costs to force each from the start of a run."""

import json
from dataclasses import asdict, dataclass
from tempfile import TemporaryDirectory
from typing import Any, Unpack

import numpy as np
import polars as pl

from echospire_policies.registry import PolicySpec
from echospire_sim.analysis.play.builds import FEWEST_DECKS, build_figures, one_build_findings
from echospire_sim.analysis.play.mixtures import MOST_KINDS
from echospire_sim.analysis.statistics import paired_wins
from echospire_sim.errors import InputError
from echospire_sim.formatting import Row, listed
from echospire_sim.runner.forks.arms import Arm, play_arms
from echospire_sim.runner.request import RunOptions, RunRequest, parse_options
from echospire_sim.studies.even_game import expert_level, in_an_even_game, stage_seed
from echospire_sim.studies.sweep import counted_runs, play_sweep
from echospire_sim.telemetry.manifest import adapted_document

RUNS = 1000
MOST_RUNS = 1_000_000


@dataclass
class Builds:
    # A row for each build: its `class` and `cards`, its `share` of the class's runs, its `win_rate`, and
    # `cost_to_force`, which is the win rate lost by aiming for it from the start.
    builds: pl.DataFrame
    # A `one_build` finding for each class that has only one viable build.
    flags: list[Row]
    # The classes that ended too few runs with a drafted card for any build to be found.
    unmeasured: list[str]
    # The `runs` and `seconds` that the learned players took to adapt, or None if they did not.
    adapted: dict[str, Any] | None


def builds(**options: Unpack[RunOptions]) -> Builds:
    """Find the kinds of deck that each class ends its runs with, and how well each does. Returns `Builds`.

    By default `expert` plays 1,000 runs for each pair, on the difficulty where it wins nearest half of them.
    The keywords are the shared ones, in `RunOptions`.
    """
    return find_builds(parse_options(options, RUNS, MOST_RUNS, policies=expert_level))


def check_builds(request: RunRequest) -> None:
    classes = [cell.class_id for cell in request.cells]
    if few := sorted({hero for hero in classes if classes.count(hero) * request.runs < FEWEST_DECKS}):
        raise InputError(
            f"{request.option('runs')}: a class needs {FEWEST_DECKS} runs over its pairs, "
            f"and {listed(few)} would have fewer."
        )


def runs_for_builds(request: RunRequest) -> int:
    """At most: the sweep, and then half as many with each build forced and with none."""
    return counted_runs(request) * (MOST_KINDS + 3) // 2


def find_builds(request: RunRequest) -> Builds:
    check_builds(request)
    with in_an_even_game(request, "builds") as even, TemporaryDirectory(prefix="echospire-builds-") as scratch:
        results = play_sweep(even, scratch)
        found = build_figures(results).drop("wins")
        found = found.hstack(_costs(even, found))
        flags = [
            {name: value for name, value in asdict(flag).items() if name in ("kind", "id", "summary", "evidence")}
            | {"levels": [*even.policies]}
            for flag in one_build_findings(results, found)
        ]
        shown = results.labelled(found, "class").drop("run_id", "variant")
    unmeasured = sorted({cell.class_id for cell in request.cells} - {*found["class"]})
    return Builds(shown, flags, unmeasured, adapted_document(even.adapted))


def forcing_policy(cards: dict[str, int], level: str) -> PolicySpec:
    """It takes and buys each card until it has that many copies, and is otherwise that level."""
    rules = [{"ids": [card], "if": f"copies.{card} < {copies}"} for card, copies in cards.items()]
    script = json.dumps({"otherwise": level, "reward": rules, "shop": rules})
    return PolicySpec(f"{level} forcing {', '.join(cards)}", "scripted", script, "a build's script")


def _costs(request: RunRequest, found: pl.DataFrame) -> pl.DataFrame:
    """Against the level's free drafting, on fresh seeds."""
    (level,) = request.policies
    forced = [
        [Arm(cell, policy=policy) for cell in request.cells if cell.class_id == hero]
        for hero, cards, copies in found.select("class", "cards", "copies").iter_rows()
        for policy in [forcing_policy(dict(zip(cards, copies, strict=True)), level)]
    ]
    runs = {one: -(-request.runs // 2) for arms in forced for arm in arms for one in (arm, Arm(arm.cell))}
    wins = play_arms(request, runs, stage_seed(request, "forcing"), "Forcing builds")
    costs = [
        paired_wins(np.concatenate([wins[Arm(arm.cell)] for arm in arms]), np.concatenate([wins[arm] for arm in arms]))
        for arms in forced
    ]
    return pl.DataFrame(costs, dict.fromkeys(["cost_to_force", "cost_low", "cost_high"], pl.Float64), orient="row")
