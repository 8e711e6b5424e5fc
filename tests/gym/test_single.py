"""The single environment against `Game`, and against the learned players' own inputs."""

import copy
import warnings
from collections import Counter
from functools import cache

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import echospire_sim as es
from echospire_policies.learned.inputs.numbering import number_inputs
from echospire_policies.registry import find_policy
from echospire_sim import gym
from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.core.runtime.records import first
from echospire_sim.core.vocabulary import NodeKind
from echospire_sim.game.setup import RunSpec
from echospire_sim.runner.arrays.action_space import ACTION_CODES
from echospire_sim.runner.arrays.games import GameArrays
from echospire_sim.runner.stepwise import decider
from echospire_sim.studies.run import play_run
from kits.docs import ROOT
from kits.policies import choices

ENV = "echospire_sim.gym:EchoSpire-v0"
PACKS = {"shipped": None, "blank": BLANK_PACK, "second": ROOT / "tests/packs/peer"}
DUEL = ROOT / "echospire_sim/devtools/bench/duel.yaml"
pytestmark = pytest.mark.xdist_group("gym")


@cache
def pack(name):
    return es.load_content(PACKS[name])


def make(**options):
    return gymnasium.make(ENV, **options).unwrapped


def starts(name):
    """One pair of each class, with its seeds."""
    pairs = dict(pack(name).pairs()).items()
    return [(hero, faction, range(number, 10, len(pairs))) for number, (hero, faction) in enumerate(pairs)]


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[name], other[name]) for name in one)


def afresh(env, game):
    arrays = GameArrays(env._arrays.settings, 1)
    arrays.onlooker(game.record)()
    return {name: array[0] for name, array in arrays.observations.items()} | {"mask": arrays.masks[0]}


@pytest.mark.parametrize(
    "options",
    [
        {"class_id": "anchor", "faction": "valerii"},
        {"forecasts": True, "delegate": ["route", "shop"]},
        {"delegate": [kind for kind in gym.DECISIONS if kind != "reward"]},
        {"content": BLANK_PACK},
        {"content": PACKS["second"]},
        {"scenario": DUEL},
    ],
)
def test_gymnasiums_checker_passes_with_no_warning(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(**options))


@pytest.mark.parametrize("name", PACKS)
def test_the_same_seed_and_actions_give_the_run_of_game(name):
    kinds = set()
    for hero, faction, seeds in starts(name):
        env = make(content=pack(name), class_id=hero, faction=faction)
        for seed in seeds:
            game = es.Game.new(hero, faction, seed, content=pack(name))
            observation, info = env.reset(seed=seed)
            for chosen in choices(game):
                legal = {gym.ACTION_NUMBERS[action.code]: action for action in game.actions()}
                assert np.flatnonzero(info["action_mask"]).tolist() == sorted(legal)
                for number, action in legal.items():
                    subject = env.names["subjects"][observation["subjects"][number]]
                    assert subject.removesuffix("+") == (action.subject or "") or action.kind == "travel"
                kinds.add(gym.DECISIONS[info["decision"]])
                observation, reward, terminated, truncated, info = env.step(gym.ACTION_NUMBERS[chosen.code])
            assert env.view() == game.view()
            assert (reward, terminated, truncated) == (game.outcome == "win", True, False)
            assert gym.OUTCOMES[info["outcome"]] == game.outcome
            assert info["nodes_cleared"] == game.summary()["nodes_cleared"]
    assert kinds == set(gym.DECISIONS) if name == "shipped" else {"fight", "route", "reward"} <= kinds


@pytest.mark.parametrize("name", PACKS)
def test_nothing_hidden_and_nothing_earlier_shows_in_an_observation(name):
    kinds = Counter()
    for hero, faction, seeds in starts(name):
        env = make(content=pack(name), class_id=hero, faction=faction, forecasts=True)
        for seed in seeds:
            game = es.Game.new(hero, faction, seed, content=pack(name))
            observation, info = env.reset(seed=seed)
            for step, chosen in enumerate(choices(game)):
                if info["decision"] != 0 or step % 9 == 0:
                    assert same(observation | {"mask": info["action_mask"]}, afresh(env, game.redealt(step)))
                    assert observation in env.observation_space
                    kinds[info["decision"]] += 1
                observation, *_, info = env.step(gym.ACTION_NUMBERS[chosen.code])
    assert len(kinds) >= (8 if name == "shipped" else 3)


def test_an_earlier_episode_leaves_no_trace():
    options = {"class_id": "drifter", "delegate": ["fight", "route", "reward"], "delegate_to": "heuristic"}
    used, kinds = make(**options), Counter()
    for seed in range(25):
        fresh, ended = make(**options), [False]
        (seen, info), (expected, _) = used.reset(seed=seed), fresh.reset(seed=seed)
        while not any(ended):
            assert same(seen, expected)
            kinds[info["decision"]] += 1
            action = np.flatnonzero(info["action_mask"])[[-1, 0][seed % 2]]
            (seen, _, *ended, info), (expected, *_) = used.step(action), fresh.step(action)
    assert kinds[gym.DECISIONS.index("option")] > 25


def test_a_route_shows_what_each_lane_leads_to_once_the_map_is_revealed():
    env, shown = make(delegate=set(gym.DECISIONS) - {"route"}, delegate_to="heuristic"), 0
    (seen, info), ended = env.reset(seed=1), [False]
    while not any(ended):
        game, columns = env._arrays.game(0), {env.names["state"][at] for at in np.flatnonzero(seen["state"])}
        here, lanes = game.run.progress.layer, np.flatnonzero(info["action_mask"]) - gym.ACTION_RANGES["travel"][0]
        expected = {
            f"beyond_lane.{NodeKind(node.kind).word}.{lane}"
            for lane in lanes
            for link, node in enumerate(game.run.layers[here + 2].nodes)
            if game.run.layers[here + 1].nodes[lane].links >> link & 1 and game.run.progress.revealed
        }
        assert {name for name in columns if name.startswith("beyond_lane")} == expected
        shown += bool(expected)
        seen, _, *ended, info = env.step(info["action_mask"].argmax())
    assert shown


def test_a_draw_is_forgiven_only_across_a_reset():
    env = make()
    env.reset(seed=1)
    env.step(travel := env.action_space.sample())
    with pytest.raises(gym.IllegalActionError):
        env.step(travel)


def test_a_state_in_a_fight_is_what_the_learned_player_reads():
    content, compared = pack("shipped"), 0
    env, game = make(class_id="machinist", faction="salvari", forecasts=True), es.Game.new("machinist", "salvari", 3)
    keys, (observation, _) = number_inputs(content).keys, env.reset(seed=3)
    mind = find_policy("regular").mind(content, game.record.setup)
    decide, learned = decider(game, find_policy("regular"), mind), mind.learned
    learned.has_pairs = False
    while not game.over:
        code, position = decide(), learned.position
        if game.view()["decision"] == "play" and position.end_choice > 1:
            read = Counter({"decision.play": 1})
            lasting = learned.fight_inputs
            for inputs, count in (lasting, lasting.count), (learned.inputs, position.end_input):
                for row, value in zip(first(inputs.rows, count), first(inputs.values, count), strict=True):
                    read[keys[row]] += value
            shown = {env.names["state"][at]: observation["state"][at] for at in np.flatnonzero(observation["state"])}
            assert shown == pytest.approx({key: value for key, value in read.items() if value and key != keys[0]})
            for choice in first(learned.choices, position.end_choice - 1):
                figures = [choice.damage, choice.area_damage, choice.block, choice.draw, choice.energy]
                assert observation["forecasts"][gym.ACTION_NUMBERS[choice.code]].tolist() == figures
            compared += 1
        game.step(code)
        observation, *_ = env.step(gym.ACTION_NUMBERS[code])
    assert compared > 50


def test_an_observation_says_what_each_action_is_about_and_whom_it_hits():
    hero = {"hp": 30, "block": 4, "deck": ["strike", "strike+"], "shuffle": False}
    cards = {"strike": {"name": "Strike", "type": "attack", "rarity": "special", "cost": 2, "values": {"damage": 5}}}
    cards["strike"] |= {"effects": [{"do": "damage", "amount": "damage"}], "upgrade": {"damage": 8}}
    enemy = {"name": "Rat", "hp": 7, "moves": [{"id": "bite", "effects": [{"do": "damage", "amount": 3}]}]}
    content = {"cards": cards, "enemies": {"rat": enemy}}
    env = make(scenario={"content": content, "hero": hero, "enemies": ["rat", {"id": "rat", "hp": 9}]}, forecasts=True)
    seen, info = env.reset(seed=1)
    subjects, plays = env.names["subjects"], np.flatnonzero(info["action_mask"])[1:]
    assert [env.action_name(play) for play in plays] == [
        f"play card {card} at enemy {enemy} (strike)" for enemy in (0, 1) for card in (0, 1)
    ]
    assert [subjects[number] for number in seen["subjects"][plays]] == ["strike", "strike+"] * 2
    assert (seen["costs"][plays].tolist(), seen["forecasts"][plays, 0].tolist()) == ([2] * 4, [5, 8] * 2)
    rat = subjects.index("rat")
    assert seen["targets"][:4].tolist() == [[0, 30, 4, 0], [rat, 7, 0, 3], [rat, 9, 0, 3], [0] * 4]


def test_every_action_has_a_name_of_its_own_and_the_manual_has_each_range():
    names = [gym.action_name(number) for number in range(len(ACTION_CODES))]
    assert len(set(names)) == make().action_space.n == sum(map(len, gym.ACTION_RANGES.values()))
    assert names[gym.ACTION_RANGES["play"][16 * 2 + 3]] == "play card 3 at enemy 1"
    page = (ROOT / "docs/gym.md").read_text()
    for kind, numbers in gym.ACTION_RANGES.items():
        assert f"| `{kind}` | {numbers[0]}{f' to {numbers[-1]}' * (len(numbers) > 1)} |" in page


def test_the_manual_explains_every_input():
    page = (ROOT / "docs/gym.md").read_text()
    blocks = {name.partition(":")[0] + ":" if ":" in name else name.split(".")[0] for name in make().names["state"]}
    assert {block for block in blocks if f"`{block}`" not in page} == set()


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (0, r"action 0, end the turn, is not legal now. The legal actions are 407: travel to lane 0 \(skirmish\)"),
        (np.int64(18), "action 18, play card 0 at enemy 0, is not legal now"),
        *((wrong, "is not an action") for wrong in (-1, 1222, 2**70, 407.0, None, "407", [407], np.array([407, 408]))),
    ],
)
def test_an_illegal_action_is_named_and_changes_nothing(action, message):
    env = make()
    env.reset(seed=1)
    before = env.view()
    with pytest.raises(gym.IllegalActionError, match=message):
        env.step(action)
    assert env.view() == before


@pytest.mark.parametrize(("enemy_effects", "outcome"), [([], "stall"), ([{"do": "damage", "amount": 9}], "death")])
def test_a_guard_truncates_and_a_death_terminates(enemy_effects, outcome):
    effects = [{"do": "block", "amount": 1}, *enemy_effects]
    enemies = {"wall": {"name": "Wall", "hp": 7, "moves": [{"id": "wait", "effects": effects}]}}
    env = make(scenario={"content": {"enemies": enemies}, "hero": {"hp": 30, "deck": []}, "enemies": ["wall"]})
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    ended = (False, False)
    while not any(ended):
        _, reward, *ended, info = env.step(0)
    assert (reward, ended, gym.OUTCOMES[info["outcome"]]) == (0, [outcome == "death", outcome == "stall"], outcome)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)


@pytest.mark.parametrize("policy", ["regular", "expert", "heuristic", "random"])
def test_a_run_with_everything_delegated_is_that_policys_and_still_takes_a_step(policy):
    env = make(class_id="drifter", faction="unaligned", delegate=gym.DECISIONS, delegate_to=policy)
    for seed in range(3):
        game = play_run(pack("shipped"), RunSpec("drifter", "unaligned"), policy=policy, seed=seed)
        env.reset(seed=seed)
        (done,) = np.flatnonzero(env.action_masks())
        assert env.step(done)[1:3] == (game.outcome == "win", True)
        assert env.view() == game.view()


def test_only_what_is_not_delegated_is_asked():
    env, asked = make(delegate=["Fight", "minigame"]), set()
    env.action_space.seed(1)
    _, info = env.reset(seed=1)
    for _ in range(300):
        asked.add(gym.DECISIONS[info["decision"]])
        *_, terminated, _, info = env.step(env.action_space.sample())
        _, info = env.reset() if terminated else (None, info)
    assert asked == set(gym.DECISIONS) - {"fight", "minigame"}


def test_names_keep_the_columns_when_the_pack_gains_a_card():
    card = {"name": "Aaa", "type": "skill", "rarity": "special", "cost": 0, "effects": [{"do": "draw"}]}
    old, patch = make(), {"cards": {"aaa": card}}
    new = make(patch=patch, names=old.names)
    assert make(patch=patch).names != old.names == new.names
    assert same(old.reset(seed=1)[0], new.reset(seed=1)[0])
    assert same(old.step(407)[0], new.step(407)[0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"clas_id": "anchor"}, "Did you mean 'class_id'"),
        ({"class_id": "ancor"}, "Did you mean 'anchor'"),
        ({"class_id": "catalyst", "faction": "valerii"}, "bans the class"),
        ({"scenario": DUEL, "difficulty": "hard"}, "difficulty: a scenario says who fights"),
        ({"delegate": "fights"}, "Did you mean 'fight'"),
        ({"delegate": {"fight": "expert"}}, "delegate_to names the policy"),
        ({"delegate": "fight", "delegate_to": "mine.py"}, "unknown built-in policy"),
        ({"delegate": "fight", "delegate_to": "expert:0"}, "delegate_to expert:: 0 is out of range"),
        ({"delegate_to": "expert"}, "has nothing to decide"),
        ({"forecasts": "no"}, "neither True nor False"),
        ({"names": ["hp.0"]}, "names: write"),
        ({"names": {"state": ["hp.0", "hp.0"]}}, "each only once"),
        ({"names": {"state": ["hp"]}}, "has none of these"),
        ({"names": {"subjects": ["node:shop"]}}, "must start with"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(es.InputError, match=message):
        make(**options)


def test_a_copy_is_refused():
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.deepcopy(make())
