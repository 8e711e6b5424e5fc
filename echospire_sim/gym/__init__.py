"""Gymnasium environments. Importing this registers `EchoSpire-v0`. It needs the extra `gym`."""

import gymnasium

from echospire_policies.delegation import DECISIONS
from echospire_sim.core.vocabulary import Outcome
from echospire_sim.game.game import IllegalActionError
from echospire_sim.gym.single import EchoSpireEnv
from echospire_sim.gym.vector import EchoSpireVectorEnv
from echospire_sim.runner.arrays.action_space import ACTION_NUMBERS, ACTION_RANGES, action_name

__all__ = [
    "ACTION_NUMBERS",
    "ACTION_RANGES",
    "DECISIONS",
    "OUTCOMES",
    "EchoSpireEnv",
    "EchoSpireVectorEnv",
    "IllegalActionError",
    "action_name",
]

OUTCOMES = tuple(Outcome.words())

gymnasium.register(
    "EchoSpire-v0", "echospire_sim.gym:EchoSpireEnv", vector_entry_point="echospire_sim.gym:EchoSpireVectorEnv"
)
