"""Policy files with `choose_batch` or `DELEGATE`, and the example that trains one."""

import importlib
import shutil
import sys

import numpy as np
import pytest

import echospire_sim as es
from echospire_sim import gym
from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.errors import JobError
from kits.docs import ROOT
from kits.interfaces.cli import echospire, in_new_process
from kits.servers.processes import only_in_ci

PAIR = {"classes": "drifter", "factions": "unaligned"}
QUIET = {"adapt": False, "progress": False}
LAST_IN_A_BATCH = (
    "def choose_batch(observations, masks):\n    return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)\n"
)
LAST_OF_A_VIEW = """from echospire_sim.gym import ACTION_NUMBERS
def choose(view, actions):
    return max(actions, key=lambda action: ACTION_NUMBERS[action.code])
"""
pytestmark = pytest.mark.xdist_group("gym")


def written(folder, text):
    folder.mkdir(exist_ok=True)
    (file := folder / "mine.py").write_text(text)
    return file


def sweep(folder, policy, runs=6, **options):
    return es.sweep(out=folder / "out", policies=policy, runs=runs, report=False, **PAIR | QUIET | options)


def played(results):
    return results.sql("SELECT seed, outcome, decisions, total_turns, nodes_cleared FROM runs ORDER BY seed").rows()


@pytest.mark.parametrize("delegate", ["", "DELEGATE = ['fight', 'shop']\nDELEGATE_TO = 'novice'\n"])
def test_a_batch_plays_what_the_same_rule_plays_from_the_view_and_it_replays(tmp_path, delegate):
    batch, view = (
        written(tmp_path / name, delegate + text) for name, text in {"a": LAST_IN_A_BATCH, "b": LAST_OF_A_VIEW}.items()
    )
    results = sweep(batch.parent, batch)
    assert played(results) == played(sweep(view.parent, view))
    assert played(results) == played(sweep(tmp_path, batch, events=True))
    run_id, decisions = results.sql("SELECT run_id, decisions FROM runs").row(3)
    assert echospire("replay", results.folder, run_id).code == 0
    assert decisions > 10


@pytest.mark.parametrize("text", [LAST_IN_A_BATCH, LAST_OF_A_VIEW])
def test_a_policy_that_delegates_everything_plays_as_its_delegate(tmp_path, text):
    policy = written(tmp_path / "own", f"DELEGATE = {gym.DECISIONS}\n{text}")
    assert played(sweep(policy.parent, policy)) == played(sweep(tmp_path, "regular"))


def test_more_runs_than_one_call_holds_are_the_same_on_any_number_of_threads(tmp_path):
    policy = written(tmp_path, LAST_IN_A_BATCH)
    one, three = (played(sweep(tmp_path / str(count), policy, 600, workers=count)) for count in (1, 3))
    assert one == three
    assert len({seed for seed, *_ in one}) == 600


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "return [0] * len(masks)",
            "illegal action at decision 1 of the run with seed SPIRE-.*: 0, end the turn, is not",
        ),
        ("return masks.argmax()", r"gave int64 of shape \(\)"),
        ("return masks.argmax(axis=1) * 1.0", "gave float64"),
        ("return observations['nothing']", "or in one of 5 others: .*mine.py:2: KeyError: 'nothing'"),
    ],
)
def test_a_failure_names_its_cause(tmp_path, body, message):
    with pytest.raises(JobError, match=message):
        sweep(tmp_path, written(tmp_path, f"def choose_batch(observations, masks):\n    {body}\n"), workers=1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("DELEGATE = 'shops'\n" + LAST_OF_A_VIEW, "mine.py: DELEGATE: .* Did you mean 'shop'"),
        ("DELEGATE = 'shop'\nDELEGATE_TO = 'me'\n" + LAST_IN_A_BATCH, "DELEGATE_TO: unknown built-in policy"),
        ("DELEGATE = 'shop'\ndef choose(game, rules, mind):\n    return 0\n", "is not for a compiled policy"),
        ("def choose_batch(masks):\n    return masks\n", "choose_batch: too many positional"),
        ("OBSERVATION_NAMES = 3\n" + LAST_IN_A_BATCH, "mine.py: OBSERVATION_NAMES: write"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, text, message):
    with pytest.raises(es.InputError, match=message):
        sweep(tmp_path, written(tmp_path, text))


@pytest.fixture
def example(tmp_path, monkeypatch):
    """With weights such as training writes, but random."""
    folder = shutil.copytree(ROOT / "examples/gym", tmp_path / "gym")
    monkeypatch.syspath_prepend(folder)
    drafting, rng = importlib.import_module("drafting"), np.random.default_rng(1)
    names = drafting.Drafting(class_id="drifter").names
    shapes = {"hidden": (4, len(names["state"])), "output": (len(names["subjects"]), 4)}
    shapes |= {f"{name}_bias": shape[:1] for name, shape in shapes.items()}
    np.savez(folder / "drafter.npz", **{name: rng.normal(size=shape) for name, shape in shapes.items()}, **names)
    yield folder / "drafter.py", drafting, names
    for name in "drafting", "drafter":
        sys.modules.pop(name, None)


def test_the_examples_environment_takes_the_subject_that_is_asked_for(example):
    # In this game, no shop can sell it again.
    env = example[1].Drafting(content=BLANK_PACK, adapt=False)
    observation, _ = env.reset(seed=1)
    assert observation in env.observation_space
    wanted = np.flatnonzero(env.action_masks())[-1]
    card = env.names["state"].index(f"deck:{env.names['subjects'][wanted]}")
    later, reward, *_ = env.step(wanted)
    assert later[card] > observation[card]
    assert reward > 0


def test_the_examples_sweep_and_its_evaluation_play_the_same_runs(example, tmp_path):
    policy, drafting, names = example
    choose_batch = importlib.import_module("drafter").choose_batch
    results = sweep(tmp_path, policy, 40)
    seeds, outcomes, _, _, nodes = zip(*played(results), strict=True)
    envs = gym.EchoSpireVectorEnv(40, class_id="drifter", faction="unaligned", delegate=drafting.DELEGATE, names=names)
    (observations, _), ends = envs.reset(seed=seeds), {}
    while len(ends) < 40:
        observations, _, terminated, _, info = envs.step(choose_batch(observations, envs.action_masks()))
        for game in np.flatnonzero(terminated):
            ends.setdefault(game, (gym.OUTCOMES[info["outcome"][game]], info["nodes_cleared"][game]))
    assert [ends[game] for game in range(40)] == list(zip(outcomes, nodes, strict=True))
    assert 0 < drafting.win_rate(drafting.at_random, 40, class_id="drifter", difficulty="easy") < 1


def test_a_comparison_that_adds_a_card_needs_the_names_of_the_columns(example, tmp_path):
    card = {"name": "Aaa", "type": "skill", "rarity": "common", "cost": 0, "effects": [{"do": "draw"}]}
    options = {"patch": {"cards": {"aaa": card}}, "runs": 30, **PAIR, **QUIET}
    with pytest.raises(es.InputError, match="Set OBSERVATION_NAMES"):
        es.compare(out=tmp_path / "a", policies=written(tmp_path, LAST_IN_A_BATCH), **options)
    es.compare(out=tmp_path / "b", policies=example[0], **options)
    assert es.open_results(tmp_path / "b").sql("SELECT count(*) FROM runs").item() == 60


@only_in_ci
def test_ray_plays_a_batch_with_its_weights_as_threads_do(example, tmp_path):
    words = "sweep", "--class", "drifter", "--policy", example[0], "--runs", 20, "--no-report", "--json", "--out"
    on_ray = in_new_process(*words, tmp_path / "ray", "--backend", "ray", "--workers", 1)
    assert on_ray.json["digest"] == echospire(*words, tmp_path / "threads").json["digest"]
