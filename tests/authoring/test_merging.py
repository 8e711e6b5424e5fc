from itertools import permutations

import pytest

from echospire_sim.authoring.merging import RecordMerge

HIT, GUARD, DRAW = {"do": "damage", "amount": 1}, {"do": "block", "amount": 1}, {"do": "draw", "amount": 1}
HARD_HIT, SECOND_HIT = HIT | {"amount": 9}, HIT | {"amount": 2, "to": "all_enemies"}


@pytest.mark.parametrize(
    ("base", "one", "other", "both"),
    [
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3}, {"a": 2, "b": 3}),
        ({"a": 1, "b": 1}, {"b": 1}, {"a": 1, "b": 1, "c": 0}, {"b": 1, "c": 0}),
        ([HIT, GUARD], [HARD_HIT, GUARD], [DRAW, HIT, GUARD], [DRAW, HARD_HIT, GUARD]),
        ([GUARD, HIT], [GUARD, HARD_HIT], [HIT], [HARD_HIT]),
        ([HIT, GUARD], [GUARD, HARD_HIT], [HIT | {"times": 2}, GUARD], [GUARD, HARD_HIT | {"times": 2}]),
        ([HIT, HIT], [HIT, HARD_HIT], [HIT, HIT, DRAW], [HIT, HARD_HIT, DRAW]),
        ([HIT], [HIT, DRAW], [HARD_HIT, DRAW], [HARD_HIT, DRAW]),
        ([HIT, GUARD], [DRAW, GUARD], [GUARD, HIT], [GUARD, DRAW]),
        (["exhaust", "retain"], ["retain"], ["exhaust", "retain", "unique"], ["retain", "unique"]),
        ([2, 3], [3, 3], [2, 4], [3, 4]),
    ],
)
def test_changes_that_fit_together_are_both_kept_whoever_saves_second(base, one, other, both):
    for merge in (RecordMerge(base, one, other), RecordMerge(base, other, one)):
        assert (merge.data, merge.lost) == (both, [])


@pytest.mark.parametrize("order", [*permutations(range(4))])
def test_an_edit_follows_its_item_into_any_order(order):
    base, edited = [HIT, SECOND_HIT, GUARD, DRAW], [HARD_HIT, SECOND_HIT | {"amount": 5}, GUARD, DRAW]
    merge = RecordMerge(base, [base[place] for place in order], edited)
    assert (merge.data, merge.lost) == ([edited[place] for place in order], [])


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "path", "lost"),
    [
        ({"a": 1}, {"a": 2}, {"a": 3}, ("a",), 3),
        ([GUARD, HIT], [GUARD], [GUARD, HARD_HIT], (1,), HARD_HIT),
        ([GUARD, HIT], [GUARD, HARD_HIT], [GUARD], (1,), None),
        ([HIT], [DRAW], [HIT | {"attack": False}], (0,), HIT | {"attack": False}),
        (["a", "b", "c"], ["b", "a", "c"], ["a", "c", "b"], (), ["a", "c", "b"]),
        (None, {"a": 1}, {"a": 2}, ("a",), 2),
    ],
)
def test_where_they_clash_mine_stands_and_the_loss_is_named(base, mine, theirs, path, lost):
    merge = RecordMerge(base, mine, theirs)
    assert (merge.data, [(each.path, each.theirs) for each in merge.lost]) == (mine, [(path, lost)])
