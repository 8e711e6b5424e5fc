"""The native vector environment plays what Gymnasium's own vector of single environments does."""

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import echospire_sim as es
from echospire_sim import gym
from echospire_sim.authoring.new_pack import BLANK_PACK

ENV = "echospire_sim.gym:EchoSpire-v0"
pytestmark = pytest.mark.xdist_group("gym")


def make(count=5, **options):
    return gymnasium.make_vec(ENV, count, **{"content": BLANK_PACK} | options)


def assert_same(ours, theirs):
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        for name in ours:
            assert_same(ours[name], theirs[name])
    elif isinstance(ours, tuple) or getattr(ours, "dtype", None) == np.dtype(object):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    else:
        assert np.array_equal(ours, theirs)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("workers", "options"),
    [(1, {"forecasts": True}), (3, {"content": None, "delegate": ["fight", "shop"], "delegate_to": "novice"})],
)
def test_it_gives_what_single_environments_give(mode, workers, options):
    ours = make(autoreset_mode=mode, workers=workers, **options)
    theirs = make(vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options)
    assert isinstance(ours, gym.EchoSpireVectorEnv)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert_same(ours.reset(seed=7), theirs.reset(seed=7))
    ours.action_space.seed(1)
    ended = 0
    for _ in range(200):
        actions = ours.action_space.sample()
        result = ours.step(actions)
        assert_same(result, theirs.step(actions))
        ended += (over := result[2] | result[3]).sum()
        if mode == AutoresetMode.DISABLED and over.any():
            with pytest.raises(gymnasium.error.ResetNeeded):
                ours.step(actions)
            assert_same(*(envs.reset(options={"reset_mask": over})[0] for envs in (ours, theirs)))
    assert ended >= 5
    ours.close()


def test_an_illegal_action_names_its_game_and_no_game_moves():
    envs, twin = make(workers=2), make()
    envs.reset(seed=[5, 4, 3, 2, 1]), twin.reset(seed=[5, 4, 3, 2, 1])
    actions = envs.action_masks().argmax(axis=1)
    for wrong, message in (0, "game 4: action 0, end the turn, is not legal now"), (-3, "-3 is not an action"):
        with pytest.raises(gym.IllegalActionError, match=message):
            envs.step([*actions[:4], wrong])
    for wrong in actions[:4], actions.astype(float):
        with pytest.raises(es.InputError, match="write 5 whole numbers"):
            envs.step(wrong)
    assert_same(envs.step(actions), twin.step(actions))


@pytest.mark.parametrize("copy", [False, True])
def test_arrays_are_reused_and_cannot_be_written_unless_they_are_copies(copy):
    envs = make(copy=copy)
    before, info = envs.reset(seed=1)
    after, *_, later = envs.step(envs.action_space.sample(mask=info["action_mask"]))
    for old, new in *zip(before.values(), after.values(), strict=True), (info["action_mask"], later["action_mask"]):
        assert (np.shares_memory(old, new), new.flags.writeable) == (not copy, copy)


def test_gymnasiums_statistics_count_the_wins():
    envs = RecordEpisodeStatistics(make(delegate=gym.DECISIONS, delegate_to="heuristic"))
    envs.reset(seed=1)
    *_, info = envs.step(envs.action_space.sample())
    assert info["episode"]["l"].tolist() == [1] * 5
    assert info["episode"]["r"].tolist() == (info["outcome"] == gym.OUTCOMES.index("win")).tolist()
    assert info["episode"]["r"].any()


@pytest.mark.parametrize(
    ("options", "message"),
    [({"count": 10**6}, "from 1 to 16,384"), ({"workers": 0}, "workers"), ({"autoreset_mode": "next"}, "NextStep")],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(es.InputError, match=message):
        make(**options)
