"""No built-in policy knows more than a player does, and none touches the game that it is asked about."""

import random
from collections import Counter
from functools import cache
from itertools import count, cycle

import pytest

from echospire_policies.registry import POLICIES, find_policy
from echospire_sim import Game, load_content
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.lookahead import redeal
from echospire_sim.core.rng import seed_stream
from echospire_sim.core.runtime.records import first
from echospire_sim.core.state import Stream
from echospire_sim.core.vocabulary import Decision, NodeKind
from echospire_sim.game.setup import RunSpec
from echospire_sim.runner.playout import copy_for_policy, reset_mind
from echospire_sim.studies.run import play_run
from kits.fights import frozen_pack
from kits.policies import choices

SAMPLE = 10_000
LEAST_OF_A_KIND = 25
WORDS = {decision.value: decision.word for decision in Decision}
KINDS = set(Decision.words()) - {"none", "over"}


@cache
def with_short_fights(content):
    return content.changed(changes={f"difficulties.{content.pack.rules.default_difficulty}.hp_percent": 12})


@cache
def starts():
    """Of the frozen pack, and of the shipped one, which has more cards that look at the draw pile."""
    # On a narrow map, a choice of routes seldom has a fogged node beside it.
    wide = frozen_pack().changed(changes={f"maps.rift.layers.{number}.width": 6 for number in range(6)})
    found = [(pair, content) for pair in frozen_pack().pairs() for content in (wide, load_content())]
    random.Random(0).shuffle(found)
    return found


def games(full_length_every):
    for seed, (pair, content) in zip(count(), cycle(starts())):
        yield Game.new(*pair, seed=seed, content=with_short_fights(content) if seed % full_length_every else content)


def player(name):
    """Makes, for a game, a function that chooses in it. Each has a mind of its own, and all roll alike.

    With its choice it gives the scores of what it tried, which a peek changes far more often than the choice.
    """
    policy = find_policy(name)
    kernel = compiled(policy.function)

    def ready(start):
        mind = policy.mind(start.content, start.record.setup)
        reset_mind(mind, 1)
        rules = start.content.rules
        scored = (mind.learned.candidates, *mind.learned.choices[:8]) if policy.is_learned else (mind.trials,)
        return lambda game: (kernel(game.record, rules, mind), [*map(bytes, scored)])

    return ready


def check_fairness(ready, full_length_every=1):
    """Ask in each game and in a twin with all that is hidden dealt again. Gives the decisions of each kind."""
    sampled, beside_fog, deal_again, stream = Counter(), 0, compiled(redeal), Stream()
    seed_stream(stream, 3)
    for game in games(full_length_every):
        choose, choose_in_twin = ready(game), ready(game)
        # One twin serves a whole game, since making one takes longer than most choices.
        twin, record, rules = game.copy(), game.record, game.content.rules
        state, twins_state = game.state_bytes(), twin.state_bytes()
        before = memoryview(bytearray(state))
        while (kind := WORDS[record.decision]) != "over":
            before[:], twins_state[:], twin._actions = state, state, None
            deal_again(twin.record, rules, stream)
            code, scores = choose(game)
            # A bytearray compares all its bytes at once, where a view would go one by one.
            assert before.obj == state, "choosing changed the game"
            assert (code, scores) == choose_in_twin(twin), f"a {kind} choice rests on what is hidden"
            sampled[kind] += 1
            # Only until there are enough.
            if kind == "route" and beside_fog < LEAST_OF_A_KIND:
                beside_fog += len(game.actions()) > 1 and not all(node.known for node in nodes_ahead(game))
            game.step(code)
        if sampled.total() >= SAMPLE and min(beside_fog, *(sampled[kind] for kind in KINDS)) >= LEAST_OF_A_KIND:
            return sampled
        assert sampled.total() < 10 * SAMPLE, f"some kind of decision is too rare: {sampled}"
    raise AssertionError


@pytest.mark.parametrize("policy", [name.replace("search", "search:60") for name in POLICIES])
def test_choice_ignores_what_is_hidden_and_changes_nothing(policy):
    # Search plays out the rest of the fight for each option, so its time grows with the square of a fight's length.
    sampled = check_fairness(player(policy), full_length_every=10 if policy.startswith("search") else 1)
    print(policy, sampled.total(), dict(sampled))
    assert sampled.keys() == KINDS


def tries_the_true_future(game):
    """Ends the turn early if that would draw an attack."""
    copy = game.copy()
    copy.step(copy.actions()[-1])
    return -1 if "rift_strike" in copy.view()["hero"]["hand"] else 0


def nodes_ahead(game):
    run = game.record.run
    layers = first(run.layers, run.progress.layers_dealt)[run.progress.layer + 1 :]
    return [node for layer in layers for node in first(layer.nodes, layer.width)]


def sees_through_fog(game):
    return sum(node.kind + node.content for node in nodes_ahead(game) if not node.known)


def knows_which_event_waits(game):
    return sum(node.content for node in nodes_ahead(game) if node.known and node.kind == NodeKind.ANOMALY)


def reads_the_answer(game):
    puzzle = game.record.run.progress.puzzle
    return puzzle.right + puzzle.answer[puzzle.position]


@pytest.mark.parametrize(
    ("kind", "peek"),
    [
        ("play", tries_the_true_future),
        ("route", sees_through_fog),
        ("route", knows_which_event_waits),
        ("minigame", reads_the_answer),
    ],
)
def test_a_policy_that_peeks_is_caught(kind, peek):
    def ready(start):
        honest = player("heuristic")(start)

        def choose(game):
            if Decision(game.record.decision).word != kind:
                return honest(game)
            return game.actions()[peek(game) % len(game.actions())].code, None

        return choose

    with pytest.raises(AssertionError, match=f"a {kind} choice rests on what is hidden"):
        check_fairness(ready)


def test_the_copy_that_a_users_kernel_is_shown_holds_nothing_of_what_is_hidden():
    game = Game.new("drifter", "syntacta", seed=4, content=frozen_pack())
    minds = [find_policy("random").mind(game.content, game.record.setup) for _ in range(2)]
    kinds = set()
    for number, action in enumerate(choices(game)):
        for mind, source in zip(minds, (game, game.redealt(number)), strict=True):
            reset_mind(mind, 1)
            compiled(copy_for_policy)(source.record, game.content.rules, mind)
        assert bytes(minds[0].game_copy) == bytes(minds[1].game_copy)
        kinds.add(action.kind)
    assert {"play", "travel", "tap"} <= kinds


@pytest.mark.parametrize("budget", [20, 600])
def test_looking_ahead_changes_none_of_the_games_rolls(budget):
    game, replayed = (Game.new("catalyst", "salvari", seed=7, content=frozen_pack()) for _ in range(2))
    for action in choices(game, f"search:{budget}"):
        assert bytes(game.state_bytes()) == bytes(replayed.state_bytes())
        replayed.step(action)
    assert replayed.over
    assert replayed.events == game.events


def test_the_budget_changes_how_search_plays():
    def events(policy):
        return play_run(frozen_pack(), RunSpec("catalyst", "salvari"), policy, 7).events

    assert events("search:20") != events("search:600") == events("search:600") != events("heuristic")
