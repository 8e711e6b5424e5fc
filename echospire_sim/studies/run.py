"""`run`: one run, named as a user would name it."""

from pathlib import Path

from echospire_policies.registry import find_policy
from echospire_sim.game.game import ENTRY_KERNELS, Game
from echospire_sim.game.seeds import DEFAULT_SEED, parse_seed
from echospire_sim.game.setup import RunSpec, checked_spec, run_setup
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.request import RunRequest
from echospire_sim.runner.selection import DEFAULT_POLICY
from echospire_sim.runner.stepwise import play_stepwise
from echospire_sim.studies.adapt.requests import adapted_for


def ready_for_run(request: RunRequest, spec: RunSpec) -> RunRequest:
    """With the players that a sweep of the same content would have."""
    return adapted_for(request, [checked_spec(request.content, spec, "--").class_id])


def play_run(
    content: Content, spec: RunSpec, policy: str | Path = DEFAULT_POLICY, seed: int | str = DEFAULT_SEED
) -> Game:
    setup = run_setup(content, spec := checked_spec(content, spec, "--"))
    found, number = find_policy(policy), parse_seed(seed, "--seed")
    WorkerInputs.single(content, found).warm_up(ENTRY_KERNELS)
    game = play_stepwise(content, setup, found, found.mind(content, setup), number)
    game.spec = spec
    return game
