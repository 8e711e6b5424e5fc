import random

import pytest

from echospire_policies.catalogue import POLICIES, new_mind, policy_kernel
from echospire_sim import Game
from echospire_sim.core.native.cache import compiled
from echospire_sim.runner.playout import wake
from kit import frozen_pack


def decide(policy, game, mind):
    wake(mind, 1)
    return compiled(policy_kernel(policy))(game.record, game.content.rules, mind)


@pytest.mark.parametrize("policy", POLICIES)
def test_choice_ignores_what_is_hidden_and_changes_nothing(policy):
    rng, mind = random.Random(3), new_mind(policy)
    decisions = set()
    for seed, pair in enumerate(frozen_pack().pairs()):
        game = Game.new(*pair, seed=seed, content=frozen_pack())
        while not game.over:
            twin, before = game.redealt(rng.getrandbits(64)), bytes(game.state_bytes())
            code = decide(policy, game, mind)
            assert bytes(game.state_bytes()) == before
            assert code == decide(policy, twin, mind)
            decisions.add(game.record.decision)
            game.step(rng.choice(game.actions()) if policy == "random" else code)
    assert len(decisions) == 8
