"""The trained drafter as a policy. It needs only numpy, and the weights that train_drafter.py writes beside it."""

from pathlib import Path

import numpy as np

POLICY_FILES = ["drafter.npz"]
DELEGATE = ["fight", "pick", "option", "route", "shop", "sanctuary", "minigame"]

SAVED = dict(np.load(Path(__file__).parent / "drafter.npz"))
# With these, each column keeps its meaning in a pack that has gained or lost a card.
OBSERVATION_NAMES = {"state": SAVED["state"].tolist(), "subjects": SAVED["subjects"].tolist()}


def choose_batch(observations, masks):
    hidden = np.tanh(observations["state"] @ SAVED["hidden"].T + SAVED["hidden_bias"])
    scores = hidden @ SAVED["output"].T + SAVED["output_bias"]
    of_actions = np.take_along_axis(scores, observations["subjects"], axis=1)
    return np.where(masks, of_actions, -np.inf).argmax(axis=1)
