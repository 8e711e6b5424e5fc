import json
import random

import pytest

import echospire_sim as es
from echospire_sim.game import saves
from echospire_sim.game.named_state import record_from
from echospire_sim.runner.single import play_run
from kit import frozen_pack


def played(steps=60):
    game, dice = es.Game.new("machinist", "salvari", 5, content=frozen_pack()), random.Random(1)
    for _ in range(steps):
        game.step(dice.choice(game.actions()[:-1] or game.actions()))
    return game


@pytest.mark.parametrize("hero", sorted(es.load_content().pack.classes))
def test_saving_and_loading_at_every_decision_changes_nothing(hero):
    straight = es.Game.new(hero, "unaligned", 2**64 - 1)
    content = straight.content
    game = straight.copy()
    for code in play_run(content, straight.spec, seed=straight.seed).codes:
        game = saves.resumed(content, json.loads(json.dumps(saves.checkpoint(game))))
        assert game.state_bytes() == straight.state_bytes()
        for side in (game, straight):
            side.step(code)
        assert game.last_events == straight.last_events
    assert game.over and game.view()["depth"] >= 8


def test_a_save_holds_its_content_and_its_transcript():
    game = played()
    loaded = es.Game.load(game.save())
    for side in (game, loaded):
        side.step(side.actions()[0])
    assert (loaded.transcript(), loaded.view(), loaded.save()) == (game.transcript(), game.view(), game.save())


def test_fields_are_found_by_name_whatever_their_order_and_length():
    record = record_from({"run.progress.gold": 7, "fight.bodies.stacks": [[1], [2]], "fight.bodies.hp": [0, 0, 9]})
    assert (record.run.progress.gold, record.fight.bodies[2].hp, record.fight.bodies[1].stacks[:2]) == (7, 9, [2, 0])


@pytest.mark.parametrize("change", [{"numbering": "other"}, {"state": {"fight.renamed": 1}}])
def test_a_save_whose_fields_no_longer_fit_is_played_again(change):
    game = played()
    save = saves.checkpoint(game) | {"state": {}} | change
    assert saves.resumed(game.content, save).state_bytes() == game.state_bytes()
    with pytest.raises(es.InputError, match="other rules"):
        saves.resumed(game.content.changed(changes={"rules.starting_gold": 1}), save)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-9], "is not JSON"),
        (lambda text: "[]", "is not the text of"),
        (lambda text: text.replace('"run.progress.gold":', '"run.progress.gold":1'), "damaged"),
        (lambda text: text.replace('"format":1', '"format":2', 1), "has format 2"),
    ],
)
def test_a_spoilt_save_is_refused(spoil, message):
    with pytest.raises(es.InputError, match=message):
        es.Game.load(spoil(played().save()))
