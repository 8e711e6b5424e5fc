"""What uses a record, and whose saved values have been replaced."""

import pytest

from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.service.content.uses import uses
from kits.interfaces.service import STORES, empty_store, in_process

CARD = "cards.rift_strike"
HIT, GUARD = {"do": "damage", "amount": "damage"}, {"do": "block", "amount": 2}


@pytest.mark.parametrize("kind", KINDS)
def test_the_users_of_a_record_are_those_that_fail_without_it(kind):
    content = load_content(patch={"run_rules": {"toll": {"name": "Toll"}}})
    users = {key: {(use.kind, use.id) for use in uses(content, (kind, key)).used_by} for key in content.rows[kind]}
    most_used, snapshot = max(users, key=lambda key: len(users[key])), content.snapshot()
    del snapshot[kind][most_used]
    try:
        failing = set() if Content(Source.of(snapshot, "draft")) else None
    except InputError as error:
        failing = {("rules", "rules") if path[0] == "rules" else path[:2] for path, _ in error.fields}
    assert failing == users[most_used]


def test_a_formula_uses_the_card_that_it_counts(pack):
    content = load_content(pack, changes={f"{CARD}.requires": "copies.pipe_wrench > 0"})
    assert ("cards", "rift_strike") in [(use.kind, use.id) for use in uses(content, ("cards", "pipe_wrench")).used_by]


def test_a_summoned_enemy_is_met_where_its_summoner_is(pack):
    patch = {"enemies": {"imp": {"name": "Imp", "hp": 1}}}
    summons = {"enemies.siege_echo.triggers": [{"when": "combat_start", "effects": [{"do": "summon", "enemy": "imp"}]}]}
    (meeting,) = uses(load_content(pack, patch, summons), ("enemies", "imp")).met_in
    assert (meeting.encounter, meeting.realms["rift_run"]) == ("siege_echo", [1, 2, 3])


@pytest.mark.parametrize("store", STORES)
def test_only_the_replacing_of_an_unpublished_value_is_reported_and_only_once(store, pack, tmp_path):
    with empty_store(store, tmp_path) as settings, in_process(settings, pack) as api:
        other = api.first_admin(tmp_path)
        author = other.appoint("Designer")

        def told(after=0):
            return [(each["path"], each["yours"], each["now"]) for each in author.get("admin/overwrites", after=after)]

        author.publish({f"{CARD}.rarity": "special", f"{CARD}.effects": [HIT, GUARD]})
        author.edit({f"{CARD}.cost": 2, f"{CARD}.effects.1.amount": 5})
        other.edit({f"{CARD}.rarity": "starter", f"{CARD}.effects": [GUARD | {"amount": 5}, HIT]})
        assert told() == []
        other.edit({f"{CARD}.cost": 1})
        seen = other.edit({f"{CARD}.cost": 3})["revision"]
        assert (told(), told(seen)) == ([(["cost"], 2, 1)], [])
        other.publish({f"{CARD}.effects.0.amount": 6})
        assert told(seen) == [(["effects", 0, "amount"], 5, 6)]
        assert other.get("admin/overwrites") == []
