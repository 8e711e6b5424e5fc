"""Plays one run with its events kept, exactly as a sweep would have played it."""

from echospire_policies.catalogue import find_policy, new_mind, policy_kernel
from echospire_sim.core.native.cache import compiled
from echospire_sim.game.game import Game
from echospire_sim.game.seeds import DEFAULT_SEED, parse_seed
from echospire_sim.game.setup import RunSpec, checked_spec, run_setup
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.plan import DEFAULT_POLICY
from echospire_sim.runner.player import compile_everything
from echospire_sim.runner.playout import wake


def play_run(content: Content, spec: RunSpec, policy: str = DEFAULT_POLICY, seed: int | str = DEFAULT_SEED) -> Game:
    setup = run_setup(content, checked_spec(content, spec, "--"))
    policy, seed = find_policy(policy, "--policy"), parse_seed(seed, "--seed")
    compile_everything()
    game, choose, mind = Game(content, setup, seed), compiled(policy_kernel(policy)), new_mind(policy)
    wake(mind, seed)
    while not game.over:
        game.step(choose(game.record, content.rules, mind))
    return game
