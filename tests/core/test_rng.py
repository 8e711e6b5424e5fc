from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest
from scipy import stats

from echospire_sim import Game
from echospire_sim.core import rng
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.state import Stream
from echospire_sim.core.vocabulary import Purpose
from kits.fights import given

LARGEST = 2**64 - 1
both_builds = pytest.mark.parametrize("build", [compiled, lambda kernel: kernel], ids=["compiled", "plain"])


def words(key, count):
    stream = Stream()
    rng.seed_stream(stream, key)
    return [rng.next_word(stream) for _ in range(count)]


@both_builds
def test_xoshiro_gives_the_published_outputs(build):
    stream = Stream(a=1, b=2, c=3, d=4)
    expected = [11520, 0, 1509978240, 1215971899390074240, 1216172134540287360, 607988272756665600]
    assert [build(rng.next_word)(stream) for _ in expected] == expected


@both_builds
def test_splitmix_gives_the_published_outputs(build):
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [build(rng.splitmix)(1234567, steps) for steps in (1, 2, 3)] == expected


@both_builds
@pytest.mark.parametrize("key", [0, 1, 2**63, LARGEST])
def test_first_word_is_the_first_output_of_the_seeded_stream(build, key):
    for counter in (0, 1, 999):
        assert [build(rng.first_word)(key, counter)] == words(rng.mix(key, counter), 1)


def test_a_bounded_number_reaches_both_ends_and_no_further():
    assert [rng.scaled(word, 6) for word in (0, LARGEST // 2, LARGEST)] == [0, 2, 5]


def test_no_two_parts_of_a_key_can_stand_in_for_each_other():
    parts = [(s, p, r, n) for s in range(12) for p in range(12) for r in range(4) for n in range(12)]
    assert len({words(rng.stream_key(*part), 1)[0] for part in parts}) == len(parts)


def test_streams_of_neighbouring_seeds_purposes_and_places_are_independent():
    def streams(seed):
        keys = [rng.stream_key(seed, purpose, 0, 0) for purpose in Purpose]
        keys += [rng.stream_key(seed + 1, purpose, 0, 0) for purpose in (Purpose.MAP, Purpose.TRANSIT)]
        keys += [rng.stream_key(seed, Purpose.MAP, *place) for place in ((0, 1), (1, 0))]
        return [rng.scaled(word, 4) for key in keys for word in words(key, 2)]

    rolls = np.array([streams(seed) for seed in range(0, 4000, 2)]).T
    # Every pair of rolls should fill a 4 by 4 table evenly.
    chances = [stats.chisquare(np.bincount(4 * a + b, minlength=16)).pvalue for a, b in combinations(rolls, 2)]
    assert min(chances) > 0.001 / len(chances)
    assert 0.4 < np.mean(chances) < 0.6


def test_every_order_of_a_shuffled_deck_is_as_likely():
    deck = ["rift_strike", "hazard_guard", "field_kit", "bulkhead"]
    game = given(deck, shuffle=True).game
    hands = (Game(game.content, game.record.setup, seed).view()["hero"]["hand"] for seed in range(1200))
    orders = Counter(map(tuple, hands))
    assert orders.keys() == set(permutations(deck))
    assert stats.chisquare(list(orders.values())).pvalue > 0.001
