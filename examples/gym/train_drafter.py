"""Trains a drafting policy with Stable-Baselines3's masked PPO. `regular` makes every other decision.

pip install sb3-contrib
python examples/gym/train_drafter.py
echospire sweep --policy examples/gym/drafter.py --policy regular --class anchor --faction valerii
"""

from importlib import import_module
from pathlib import Path

import numpy as np
import torch
from drafting import Drafting, at_random, win_rate
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

PAIR = {"class_id": "anchor", "faction": "valerii"}
STEPS, TEST_RUNS = 300_000, 4000

torch.set_num_threads(1)
envs = make_vec_env(lambda: Drafting(**PAIR), n_envs=32, seed=1)
model = MaskablePPO(
    "MlpPolicy",
    envs,
    learning_rate=lambda left: 0.003 * left,
    n_steps=256,
    batch_size=1024,
    n_epochs=2,
    gamma=1.0,
    gae_lambda=0.8,
    policy_kwargs={"net_arch": {"pi": [16], "vf": [64]}},
    seed=1,
)
model.learn(STEPS)

layers = {"hidden": model.policy.mlp_extractor.policy_net[0], "output": model.policy.action_net}
weights = {name: layer.weight.detach().cpu().numpy() for name, layer in layers.items()}
biases = {f"{name}_bias": layer.bias.detach().cpu().numpy() for name, layer in layers.items()}
names = envs.get_attr("names")[0]
np.savez(Path(__file__).parent / "drafter.npz", **weights, **biases, **names)

print(f"Random drafting wins {win_rate(at_random, TEST_RUNS, names=names, **PAIR):.1%}.")
print(f"The drafter wins {win_rate(import_module('drafter').choose_batch, TEST_RUNS, names=names, **PAIR):.1%}.")
