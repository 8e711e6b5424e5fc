"""Finds the difficulty on which a player wins about half, since near a ceiling nothing seems to matter."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from echospire_sim.core.rng import mix
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content, id_hash
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.forks.arms import Arm, play_arms
from echospire_sim.runner.request import RunRequest
from echospire_sim.studies.adapt.requests import adapted

_PILOT_RUNS = 150


def expert_level(content: Content) -> list[str]:
    return ["expert"]


def stage_seed(request: RunRequest, stage: str) -> int:
    """What one stage has picked, only other runs may confirm."""
    return mix(request.seed, id_hash(stage))


def check_one_setting(request: RunRequest, command: str) -> None:
    """For a command whose answer is about one level in one game."""
    fields = {"policies": "policy_id", "difficulties": "difficulty", "quest": "quest_id", "tiers": "spire_tier"}
    for keyword, name in fields.items():
        if len({getattr(cell, name) for cell in request.cells}) > 1:
            raise InputError(f"{request.option(keyword)}: {command} takes only one. Run it once for each.")
    if (policy := next(iter(request.policies))) not in LEVELS:
        raise InputError(
            f"{request.option('policies')}: {command} needs a learned player, and not {policy}. "
            f"Write one of: {', '.join(LEVELS)}."
        )


@contextmanager
def in_an_even_game(request: RunRequest, command: str) -> Iterator[RunRequest]:
    """The request with adapted players, open workers and, unless it names one, the most telling difficulty."""
    check_one_setting(request, command)
    with adapted(request).reusing_workers() as ready:
        yield ready if request.selection.difficulties else _on(ready, _most_even(ready))


def _on(request: RunRequest, *difficulties: str) -> RunRequest:
    return replace(request, selection=replace(request.selection, difficulties=difficulties))


def _most_even(request: RunRequest) -> str:
    first, *others = difficulties = sorted(request.content.pack.difficulties)
    if not others:
        return first
    runs = {Arm(cell): -(-_PILOT_RUNS // len(request.cells)) for cell in _on(request, *difficulties).cells}
    wins = play_arms(request, runs, stage_seed(request, "difficulty"), "Choosing a difficulty")
    rates = {key: np.mean([wins[arm] for arm in wins if arm.cell.difficulty == key]) for key in difficulties}
    return min(rates, key=lambda key: abs(rates[key] - 0.5))
