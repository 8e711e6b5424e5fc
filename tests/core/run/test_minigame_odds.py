"""The odds of each mini-game, exactly: every answer and every way to tap, played through the engine."""

import json
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache

import pytest
from scipy.stats import binomtest, chisquare

import echospire_sim as es
from echospire_policies.registry import POLICIES
from kits.minigames import CASCADE, ODDS, POWER, SOULS, STASIS, VEINS, answer, begun, right_slots, wrong_slots
from kits.runs import course

UNLIKELY = 1e-4


@cache
def deals(minigame):
    """One game for each answer, and how often many seeds dealt each."""
    games, counts = {}, Counter()
    for seed in range(360):
        game = begun(minigame, seed).game
        games.setdefault(answer(game), game)
        counts[answer(game)] += 1
    return list(games.values()), counts


def board(game):
    return bytes(game.record.run.progress.puzzle)


def seen(game):
    return json.dumps([game.view()["minigame"], game.last_events])


def after(game, action):
    twin = game.copy()
    twin.step(action)
    return twin


def result(game):
    """1 for a win, 0 for a loss, and None while it goes on."""
    return next((int(event["won"]) for event in game.last_events if event["kind"] == "minigame_end"), None)


def chance_at_random(game, known):
    if result(game) is not None:
        return Fraction(result(game))
    if board(game) not in known:
        chances = [chance_at_random(after(game, action), known) for action in game.actions()]
        known[board(game)] = sum(chances) / len(chances)
    return known[board(game)]


def most_wins(games, known):
    """How many of these games one player can win, who must tap alike in any that have looked alike so far."""
    alike = defaultdict(list)
    for game in games:
        alike[seen(game)].append(game)
    total = 0
    for group in alike.values():
        key = frozenset(map(board, group))
        if result(group[0]) is not None:
            total += len(group) * result(group[0])
            continue
        if key not in known:
            known[key] = max(most_wins([after(game, tap) for game in group], known) for tap in group[0].actions())
        total += known[key]
    return total


@pytest.mark.parametrize("minigame", ODDS)
def test_every_answer_is_dealt_and_all_are_equally_likely(minigame):
    _, counts = deals(minigame)
    assert len(counts) == ODDS[minigame].answers
    assert chisquare(list(counts.values())).pvalue > UNLIKELY


@pytest.mark.parametrize("minigame", ODDS)
def test_the_odds_of_random_taps(minigame):
    games, _ = deals(minigame)
    assert sum(chance_at_random(game, {}) for game in games) / len(games) == ODDS[minigame].random


@pytest.mark.parametrize("minigame", ODDS)
def test_the_odds_of_best_play(minigame):
    games, _ = deals(minigame)
    assert Fraction(most_wins(games, {}), len(games)) == ODDS[minigame].best


@pytest.mark.parametrize("policy", POLICIES)
def test_a_sweep_shows_each_policy_at_its_odds(policy, tmp_path):
    content = course(*({"minigame": minigame} for minigame in [*ODDS] * 3))
    results = es.sweep(
        content=content, classes="tester", factions="nobody", policies=policy, runs=200, out=tmp_path, report=False
    )
    rows = results.sql("SELECT item_id, sum(taken::INT), count(*) FROM offers WHERE source = 'minigame' GROUP BY ALL")
    assert {minigame: played for minigame, _, played in rows.rows()} == dict.fromkeys(ODDS, 600)
    for minigame, won, played in rows.rows():
        chance = ODDS[minigame].random if policy == "random" else ODDS[minigame].best
        assert binomtest(int(won), played, float(chance)).pvalue > UNLIKELY, (minigame, won)
    totals = results.sql("SELECT sum(minigames_won), sum(minigames_played) FROM runs").row(0)
    assert totals == (sum(won for _, won, _ in rows.rows()), 3000)


@pytest.mark.parametrize("minigame", [STASIS, VEINS, SOULS, POWER])
def test_the_view_and_the_events_are_the_same_whatever_the_answer(minigame):
    games, _ = deals(minigame)
    assert len({json.dumps([game.view(), game.events, list(map(str, game.actions()))]) for game in games}) == 1


def test_a_cascade_shows_its_rule_and_only_two_steps():
    offsets = {"ascending": [0, 1, 2, 3], "descending": [0, 3, 2, 1], "mirror": [0, 3, 1, 2]}
    slots = ["alpha", "beta", "gamma", "delta"]
    for game in deals(CASCADE)[0]:
        shown, steps = game.view()["minigame"], answer(game)
        assert shown["found"] == [f"{CASCADE}.{slot}" for slot in steps[:2]]
        rule = offsets[shown["pattern"].removeprefix(f"{CASCADE}.")]
        assert list(steps) == [slots[(slots.index(steps[0]) + offset) % 4] for offset in rule]


@pytest.mark.parametrize(
    ("minigame", "taps", "left"),
    [
        (STASIS, "", 6),
        (STASIS, "wrong", 4),
        (STASIS, "right", 2),
        (STASIS, "wrong right wrong", 1),
        (CASCADE, "wrong", 1),
        (VEINS, "wrong", 3),
        (SOULS, "right wrong", 3),
        (POWER, "right", 3),
    ],
)
def test_a_redeal_keeps_what_was_seen_and_is_even_over_the_rest(minigame, taps, left):
    run = begun(minigame)
    for tap in taps.split():
        run.tap((right_slots if tap == "right" else wrong_slots)(run)[0])
    # The answers under which these taps would have gone as they did.
    tapped = [(event["tapped"], event["right"]) for event in run.events("tap")]
    possible = set()
    for game in deals(minigame)[0]:
        for slot, _ in tapped:
            if tap := next((action for action in game.actions() if action.subject == slot), None):
                game = after(game, tap)
        if game.events == run.game.events and game.view() == run.view:
            possible.add(answer(game))
    counts = Counter()
    for seed in range(180):
        twin = run.game.redealt(seed)
        assert twin.view() == run.view
        counts[answer(twin)] += 1
    assert (set(counts), len(counts)) == (possible, left)
    assert left == 1 or chisquare(list(counts.values())).pvalue > UNLIKELY
