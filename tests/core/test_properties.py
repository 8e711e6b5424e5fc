"""What holds at every decision of random play, for every pair."""

import ctypes
import random
from collections import Counter
from functools import cache
from itertools import islice

import pytest

from echospire_sim import Game, load_content
from echospire_sim.core import state
from echospire_sim.core.actions import action
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.runtime.records import raw_bytes
from echospire_sim.core.step import start, step
from echospire_sim.core.vocabulary import Act
from echospire_sim.game import events
from echospire_sim.game.game import IllegalActionError
from kits.fights import frozen_pack
from kits.runs import random_play

PAIRS = frozen_pack().pairs()
PILES = ("draw", "discard", "exhaust", "archive", "board")
every_pair = pytest.mark.parametrize("pair", PAIRS, ids="-".join)


@cache
def gentle():
    """Weak enough enemies that random play sees all three realms."""
    return load_content(frozen_pack(), {"difficulties": {"standard": {"hp_percent": 30, "damage_percent": 30}}})


def new(pair):
    return Game.new(*pair, seed=2**64 - 1 - PAIRS.index(pair), content=gentle())


@cache
def played(pair):
    """A finished game, and its actions."""
    game = new(pair)
    return game, list(random_play(game, PAIRS.index(pair)))


def decisions(pair, every=1):
    """The game as it stands before some of its actions."""
    game = new(pair)
    for number, taken in enumerate(played(pair)[1]):
        if number % every == 0:
            yield game, played(pair)[1][number:]
        game.step(taken)


def test_random_play_reaches_every_kind_of_action_and_the_end_of_a_run():
    kinds = {taken.kind for pair in PAIRS for taken in played(pair)[1]}
    assert kinds == {*Act.words(), "innate", "ultimate", "passive"} - {"ability"}
    assert len(PAIRS) == 23
    assert {"win"} <= {played(pair)[0].outcome for pair in PAIRS} <= {"win", "death"}


@every_pair
def test_cards_are_conserved_and_numbers_stay_in_range(pair):
    expected = Counter()
    for game, _ in decisions(pair):
        view = game.view()
        hero, piles = view["hero"], view["piles"]
        for event in game.last_events:
            if event["kind"] == "fight":
                expected = Counter(card["id"] for card in view["deck"])
            elif event["kind"] in ("card_created", "mutate"):
                expected += Counter([event["card"]])
                expected -= Counter([event.get("was")])
        if view["decision"] == "play":
            assert Counter(hero["hand"] + [card for pile in PILES for card in piles[pile]]) == expected
        assert hero["hp"] > 0 and hero["energy"] >= 0 and hero["gold"] >= 0 and len(hero["hand"]) <= 10
        for body in filter(None, [hero, view["vip"], *view["enemies"], *view["constructs"]]):
            assert 0 <= body["hp"] <= body["max_hp"] and 0 <= body["block"] <= 999


@every_pair
def test_every_listed_action_is_taken_and_leaves_the_original_of_a_copy_alone(pair):
    for game, _ in decisions(pair, every=11):
        before = bytes(game.state_bytes()), game.last_events
        for listed in game.actions():
            twin = game.copy()
            twin.step(listed)
            assert twin.record.ledger.run.decisions == game.record.ledger.run.decisions + 1
        assert (bytes(game.state_bytes()), game.last_events) == before


@every_pair
def test_any_other_code_is_refused_and_changes_nothing(pair):
    dice, take = random.Random(1), compiled(step)
    near = [
        action(kind, index, at) for kind in range(11) for index in (*range(11), 255) for at in (0, 1, 2, 3, 8, 9, 16)
    ]
    for game, _ in decisions(pair, every=7):
        before, legal = bytes(game.state_bytes()), {listed.code for listed in game.actions()}
        wild = [dice.randrange(-(2**40), 2**40) >> dice.randrange(40) for _ in range(50)]
        assert not any(take(game.record, game.content.rules, code) for code in {*near, *wild} - legal)
        assert bytes(game.state_bytes()) == before


def test_a_finished_game_takes_no_action():
    game = played(PAIRS[0])[0]
    assert game.actions() == []
    for kind in Act:
        with pytest.raises(IllegalActionError, match="the game is over"):
            game.step(action(kind, 0, 0))


def replay(pair, start, step, logging, record=None):
    """Play the pair's actions with these kernels. Give the events, and the state without its logging flag."""
    game, actions = played(pair)
    record = record or state.Game()
    record.setup, record.logging = game.record.setup, logging

    def logged():
        return bytes(raw_bytes(record.log.events)[: record.log.count * events.EVENT_BYTES])

    start(record, game.content.rules, game.seed)
    log = logged()
    for taken in actions:
        assert step(record, game.content.rules, taken.code)
        log += logged()
    record.logging = True
    return events.decode(log, game.content), bytes(raw_bytes(record)[: len(game.state_bytes())])


@every_pair
def test_compiled_and_plain_kernels_agree_event_for_event(pair):
    game = played(pair)[0]
    assert replay(pair, start, step, logging=True) == (game.events, bytes(game.state_bytes()))


@every_pair
def test_logging_changes_nothing(pair):
    quiet = replay(pair, compiled(start), compiled(step), logging=False)
    assert quiet == ([], bytes(played(pair)[0].state_bytes()))


def test_nothing_leaks_from_one_run_into_the_next():
    record = state.Game()
    for pair in PAIRS:
        assert replay(pair, compiled(start), compiled(step), True, record)[0] == played(pair)[0].events


@every_pair
def test_a_copy_has_the_same_future(pair):
    game, rest = next(islice(decisions(pair), 40, None))
    twin = game.copy()
    for taken in rest:
        twin.step(taken)
    assert twin.events == played(pair)[0].events


@every_pair
def test_a_redealt_game_looks_the_same(pair):
    for number, (game, _) in enumerate(decisions(pair, every=3)):
        twin = game.redealt(number)
        assert (twin.view(), twin.actions()) == (game.view(), game.actions())


def future(game):
    past = len(game.events)
    list(islice(random_play(game, 0), 60))
    return game.events[past:]


@every_pair
def test_a_redealt_game_has_a_future_of_its_own(pair):
    game, _ = next(islice(decisions(pair), 5, None))
    same, other = future(game.redealt(1)), future(game.redealt(2))
    assert future(game.redealt(1)) == same != other != future(game)


def test_a_redealt_game_keeps_nothing_of_the_seed():
    for game, _ in decisions(PAIRS[0], every=5):
        twin = game.redealt(5)
        assert bytes(twin.redealt(1).state_bytes()) == bytes(game.redealt(1).state_bytes())


def test_an_event_decodes_with_the_layout_that_the_core_writes():
    assert ctypes.sizeof(state.Game().log.events[0]) == events.EVENT_BYTES
