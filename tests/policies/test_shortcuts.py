"""What the learned players skip to save time changes no score."""

from copy import copy

import pytest

import echospire_sim as es
from echospire_policies.learned import between_fights, search
from echospire_policies.learned.between_fights import run_value
from echospire_policies.registry import find_policy
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.runtime.records import first
from echospire_sim.core.vocabulary import Decision
from echospire_sim.runner.playout import reset_mind


def decisions(policy, hero, seed, difficulty="standard"):
    """Each with its mind, before the compiled policy takes it."""
    game, spec = es.Game.new(hero, "unaligned", seed=seed, difficulty=difficulty), find_policy(policy)
    mind = spec.mind(game.content, game.record.setup)
    reset_mind(mind, seed)
    while not game.over:
        yield game, spec, mind
        game.step(compiled(spec.function)(game.record, game.content.rules, mind))


@pytest.mark.parametrize("hero", ["anchor", "conduit"])
def test_a_value_from_what_differs_is_the_value_from_nothing(hero, monkeypatch):
    from_differences, pairs = between_fights._value_after, []

    def both(game, after, rules, learned):
        totals, value = copy(learned.deck_totals), from_differences(game, after, rules, learned)
        if after.decision != Decision.OVER:
            pairs.append((value, run_value(after, rules, learned)))
        learned.deck_totals = totals
        return value

    compiled(find_policy("regular").function)
    asked = set()
    for game, spec, mind in decisions("regular", hero, 4):
        if not game.record.fight.board.active:
            asked.add(game.record.decision)
            with monkeypatch.context() as patch:
                patch.setattr(between_fights, "_value_after", both)
                spec.function(game.record, game.content.rules, mind)
    assert asked >= {Decision.REWARD, Decision.SHOP, Decision.SANCTUARY, Decision.PICK_OPTION}
    assert [one for one, _ in pairs] == pytest.approx([other for _, other in pairs], abs=1e-4)


def test_search_comes_to_the_same_without_its_remembered_lines(monkeypatch):
    def totals(choose, game, mind):
        stream, mind.learned.steps = copy(mind.stream), 0
        choose(game.record, game.content.rules, mind)
        mind.stream = stream
        return [(one.code, one.total) for one in first(mind.learned.candidates, 2)]

    checked = 0
    for game, spec, mind in decisions("expert", "drifter", 2, "hard"):
        quick = totals(compiled(spec.function), game, mind)
        if checked < 3 and mind.learned.steps > 40 and mind.learned.candidates[0].line_length > 1:
            with monkeypatch.context() as patch:
                patch.setattr(search, "_is_untouched_by_chance", lambda *_: False)
                assert totals(spec.function, game, mind) == quick
            checked += 1
    assert checked == 3
