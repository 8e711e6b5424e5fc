"""How the draft follows a rollback."""

import pytest

from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.service.content.rollback import draft_after_rollback

HIT, BIG_HIT = {"do": "damage", "amount": 6}, {"do": "damage", "amount": 90}
BLOCK, DRAW = {"do": "block", "amount": 4}, {"do": "draw", "amount": 1}


def card(*effects, **more):
    return {"name": "Spark", "rarity": "common", "type": "attack", "cost": 1, "effects": effects} | more


def with_cards(pack, **cards):
    snapshot = pack.snapshot()
    snapshot["cards"] |= {key: data | {"effects": [*data["effects"]]} for key, data in cards.items() if data}
    return Content(Source.of(snapshot, "draft"))


@pytest.mark.parametrize(
    ("earlier", "live", "draft", "expected", "kept"),
    [
        (card(HIT), card(BIG_HIT), card(BIG_HIT, name="Arc"), card(HIT, name="Arc"), []),
        (card(HIT, BLOCK), card(BIG_HIT, BLOCK), card(DRAW, BLOCK, BIG_HIT), card(DRAW, BLOCK, HIT), []),
        (card(HIT, BLOCK), card(HIT), card(BIG_HIT, DRAW), card(BIG_HIT, BLOCK, DRAW), []),
        (card(HIT, BLOCK), card(HIT), card(HIT, BLOCK, DRAW), card(HIT, BLOCK, DRAW), []),
        (card(HIT), card(HIT, BLOCK), card(BIG_HIT, BLOCK), card(BIG_HIT), []),
        (card(HIT, BLOCK), card(BLOCK, HIT), card(BLOCK, BIG_HIT, DRAW), card(BIG_HIT, BLOCK, DRAW), []),
        (card(HIT), card(BIG_HIT, cost=0), card(BIG_HIT, cost=2), card(HIT, cost=2), ["cost"]),
        (card(HIT, BLOCK), card(BIG_HIT, BLOCK), card(BLOCK), card(BLOCK), ["effects[0]"]),
        (None, card(HIT), card(BIG_HIT), card(BIG_HIT), [""]),
        (card(HIT), card(BIG_HIT), None, None, [""]),
    ],
)
def test_the_draft_follows_by_field_and_by_item(pack, earlier, live, draft, expected, kept):
    followed, found = draft_after_rollback(*(with_cards(pack, spark=side) for side in (draft, live, earlier)))
    assert followed.hash == with_cards(pack, spark=expected).hash
    assert [(field.name, field.path, field.reason) for field in found] == [("Spark", path, "edited") for path in kept]


def test_only_what_other_edits_need_stays(pack):
    uses = {"do": "block", "amount": "guard"}
    earlier = with_cards(pack, spark=card(HIT), arc=card(HIT))
    live = with_cards(pack, spark=card(HIT, cost=0, values={"guard": 3}), arc=card(BIG_HIT))
    draft = with_cards(pack, spark=card(HIT, uses, cost=0, values={"guard": 3}), arc=card(BIG_HIT))
    followed, (kept,) = draft_after_rollback(draft, live, earlier)
    assert followed.hash == with_cards(pack, spark=card(HIT, uses, values={"guard": 3}), arc=card(HIT)).hash
    assert (kept.id, kept.path, kept.draft, kept.restored, kept.reason) == ("spark", "values.guard", 3, None, "needed")
