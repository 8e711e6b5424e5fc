import re
from html import unescape
from pathlib import Path

import pytest

import echospire_sim as es
from echospire_sim.authoring.differences import differences
from echospire_sim.studies.patch_notes import _in_words
from kits.fights import frozen_pack
from kits.reports import MARKUP
from kits.small_game import FIXED, free_card, small_game


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    patch = {
        "statuses": {"spark": {"name": "Spark"}},
        "cards": {"sparkler": free_card({"do": "status", "status": "spark"})},
    }
    changes = {"enemies.ogre.hp": 90, "cards.strike.values.damage": 7, "cards.guard.name": MARKUP}
    out = tmp_path_factory.mktemp("notes") / "out"
    return es.compare(small_game(), small_game().changed([patch], changes), out=out, runs=800, **FIXED).patch_notes


def test_each_change_is_put_in_words_and_measured_by_itself(notes):
    changes = {change["id"]: change for change in notes["changes"]}
    assert changes["ogre"]["high"] < 0 < changes["strike"]["low"]
    assert changes["ogre"]["lines"] == ["HP: from 62 to 90."]
    assert changes["strike"]["lines"] == ["Was: Deal 6 damage.", "Now: Deal 7 damage."]
    assert "cannot be measured by itself" in changes["spark"]["summary"]
    assert changes["guard"]["difference"] is changes["sparkler"]["difference"] is None


def test_a_change_to_one_class_is_measured_though_a_named_faction_bans_it(tmp_path):
    chosen = {"factions": ["aethari", "syntacta"], "policies": "greedy_damage", "runs": 20}
    changes = {"classes.catalyst.hp": 200, "classes.anchor.hp": 200}
    found = es.compare(changes, content=frozen_pack(), out=tmp_path, notes=True, **chosen)
    assert [change["difference"] is not None for change in found.patch_notes["changes"]] == [True, True]


def test_the_parts_of_an_entry_are_put_in_plain_words():
    changes = {"enemies.ogre.moves.0.cycle.0.effects.0.amount": 18, "enemies.wolf.moves.1.weight": 3}
    found = differences(small_game(), small_game().changed(changes=changes))
    assert [_in_words(one)["lines"] for one in found] == [
        ["Was: Deal 15 damage.", "Now: Deal 18 damage."],
        ["Move 2 weight: from 1 to 3."],
    ]


def test_the_page_has_every_level_and_keeps_names_as_text(notes):
    page = Path(notes["page"]).read_text("utf-8")
    assert [(row["policy"], row["class"]) for row in notes["classes"]] == [
        (level, "knight") for level in ("novice", "regular", "expert")
    ]
    assert len(re.findall('<th scope="col">(novice|regular|expert) on ', page)) == 3
    assert MARKUP not in page and MARKUP in unescape(page)


def test_notes_are_written_for_two_packs_or_on_request(tmp_path):
    chosen, edit = {"runs": 20, "policies": "heuristic"}, {"enemies.ogre.hp": 200}
    assert es.compare(edit, content=small_game(), out=tmp_path / "a", **chosen).patch_notes is None
    assert (
        es.compare(small_game(), small_game(), changes=edit, out=tmp_path / "b", notes=False, **chosen).patch_notes
        is None
    )
    found = es.compare(edit, content=small_game(), out=tmp_path / "c", notes=True, **chosen)
    assert [change["difference"] for change in found.patch_notes["changes"]] == [found.difference]
    assert [row["policy"] for row in found.patch_notes["classes"]] == ["heuristic"]
