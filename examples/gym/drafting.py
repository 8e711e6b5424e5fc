"""The environment's side of the example. The task is to choose rewards, and an action is the id of the thing to take.

With one action for each id, a net learns what a card is worth once, whichever place it is offered in.
"""

import gymnasium
import numpy as np

from echospire_sim.gym import DECISIONS

ENV = "echospire_sim.gym:EchoSpire-v0"
DELEGATE = [kind for kind in DECISIONS if kind != "reward"]
RNG = np.random.default_rng(0)


def action_for(subjects, masks, wanted):
    """In each game, the legal action that is about the wanted subject. Subject 0 takes nothing."""
    return ((subjects == wanted[:, None]) & masks).argmax(axis=1)


def offered(subjects, masks, count):
    """For each game, which of the `count` subjects it can take."""
    games, actions = np.nonzero(masks)
    table = np.zeros((len(masks), count), bool)
    table[games, subjects[games, actions]] = True
    return table


class Drafting(gymnasium.Wrapper):
    def __init__(self, **options):
        names = gymnasium.make(ENV, **options).unwrapped.names
        # The deck and the hero are enough, and a narrow observation trains sooner.
        state = [name for name in names["state"] if name.startswith(("deck", "hp.", "nodes_left.", "faction:"))]
        super().__init__(gymnasium.make(ENV, delegate=DELEGATE, names={"state": state}, **options))
        self.names = self.unwrapped.names
        self.observation_space = self.env.observation_space["state"]
        self.action_space = gymnasium.spaces.Discrete(len(self.names["subjects"]))

    def _seen(self, observation):
        self.subjects, self.masks = observation["subjects"][None], self.unwrapped.action_masks()[None]
        return observation["state"]

    def reset(self, **options):
        observation, info = self.env.reset(**options)
        self.cleared = info["nodes_cleared"]
        return self._seen(observation), info

    def step(self, action):
        observation, won, *ended, info = self.env.step(action_for(self.subjects, self.masks, np.array([action]))[0])
        # Wins are rare at first, so each node pays a little too.
        reward, self.cleared = won + (info["nodes_cleared"] - self.cleared) / 12, info["nodes_cleared"]
        return self._seen(observation), reward, *ended, info

    def action_masks(self):
        return offered(self.subjects, self.masks, self.action_space.n)[0]


def win_rate(choose_batch, runs, **options):
    """Over the seeds from a billion on. Each game counts once, since counting to a total would favour short runs."""
    envs = gymnasium.make_vec(ENV, num_envs=min(runs, 500), delegate=DELEGATE, **options)
    results = []
    while len(results) < runs:
        observations, _ = envs.reset(seed=10**9 + len(results))
        playing, wins = np.ones(envs.num_envs, bool), np.zeros(envs.num_envs)
        while playing.any():
            observations, rewards, terminated, truncated, _ = envs.step(choose_batch(observations, envs.action_masks()))
            wins += rewards * playing
            playing &= ~(terminated | truncated)
        results += list(wins)
    return np.mean(results[:runs])


def at_random(observations, masks):
    return (RNG.random(masks.shape, np.float32) + masks).argmax(axis=1)
