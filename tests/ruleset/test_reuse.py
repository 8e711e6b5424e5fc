"""An edited pack reuses what was compiled for its unchanged entries, and must not differ for it."""

import json
import zlib
from copy import deepcopy
from ctypes import Array, sizeof

import pytest

from echospire_sim import InputError, load_content
from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.core.runtime.records import raw_bytes
from echospire_sim.ruleset import content as loader
from echospire_sim.ruleset.compile import fights, pack, reuse
from echospire_sim.ruleset.compile.writer import table_bytes
from echospire_sim.ruleset.loading.format_1 import snapshot_hash
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.ruleset.warnings import pack as checks
from kits.examples import examples
from kits.fights import card, do, frozen_pack, hitter, on
from kits.random_content import Designer, edit


def edited_from(before, data):
    """As the server makes it, sharing the entries that have not changed."""
    shared = before.shared_snapshot()
    for kind in KINDS:
        shared[kind] = {
            key: old if (old := shared[kind].get(key)) == entry else deepcopy(entry)
            for key, entry in data[kind].items()
        }
    return Source.of(shared | {"rules": deepcopy(data["rules"])}, "pack", before.pack)


def outcome(data, before=None, tables=True):
    """All that a load gives, with the order of whatever has one."""
    pack._kept.cache_clear()
    try:
        content = loader.Content(edited_from(before, data) if before else Source.of(deepcopy(data), "pack"))
    except InputError as error:
        return error.problems
    assert content.snapshot_json == json.dumps(content.snapshot(), sort_keys=True)
    assert content.shared_snapshot() == content.snapshot() and content.hash == snapshot_hash(content.snapshot())
    index = content.index
    ordered = [content.texts, content.option_texts, content.names, index.defaults, index.used_values]
    mentions = [(key, [*paths]) for key, paths in index.mentions.items()]
    found = [content.warnings, content._compiled.checked.used, content.symbols, content.short_texts, mentions]
    return [*found, content.hash, *([*mapping.items()] for mapping in ordered), tables and finished_tables(content)]


def finished_tables(content):
    writer = content.writer
    # Most of each table is never touched, and would be slow to read.
    rows = max(len(content.rules.pairs), *writer.used.values())
    fields = [getattr(content.rules, name) for name, _ in content.rules._fields_]
    parts = [raw_bytes(value)[: rows * sizeof(value._type_)] for value in fields if isinstance(value, Array)]
    tables = [zlib.crc32(part) for part in [writer.memory[: table_bytes("classes", 0, 0).start], *parts]]
    return [tables, writer.used, *([*mapping.items()] for mapping in vars(writer.index.resolved).values())]


def assert_same_as_from_nothing(data, before=None, tables=True):
    quick = outcome(data, before, tables)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reuse, "_kept", lambda key: [])
        assert quick == outcome(data, tables=tables)
    return not isinstance(quick[0], str)


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_give_what_compiling_from_nothing_does(seed):
    designer = Designer(seed)
    donor = designer.content().snapshot()
    data = designer.content().snapshot() if seed else frozen_pack().snapshot()
    loaded = 0
    for _ in range(examples(16)):
        edited = deepcopy(data)
        edit(designer, edited, donor)
        # A draft's tables may go unused for many edits.
        before = loader.Content(Source.of(deepcopy(data), "pack"))
        if assert_same_as_from_nothing(edited, designer.choice([before, None]), tables=designer.random() < 0.5):
            data, loaded = edited, loaded + 1
    assert loaded >= examples(4)


LINKED = {
    "cards": {
        "giver": card(do("status", 1, status="outer"), do("deploy", construct="post")),
        "maker": card(do("create", card="made"), do("block", "rules.max_density + copies.made")),
        "made": card(),
        "picker": card(do("damage", 1, to="all_enemies", tag="mid")),
    },
    "statuses": {
        "outer": {"name": "Outer", "triggers": [on("turn_start", do("status", 1, status="inner"))]},
        "inner": {"name": "Inner", "triggers": [on("turn_start", do("block", 3))]},
    },
    "constructs": {"post": {"name": "Post", "hp": 5, "effects": [do("block", 2)]}},
    "enemies": {"tagged": hitter(1, tags=["mid"]), "other": hitter(1, tags=["zed"])},
}


@pytest.mark.parametrize(
    "change",
    [
        "statuses.inner.triggers.0.effects.0.amount=9",
        "statuses.outer.debuff=true",
        "constructs.post.hp=6",
        "cards.made.type=scar",
        "cards.made.name=Other",
        "rules.max_density=7",
        "rules.min_deck=3",
        "rules.max_enemies=1",
        "enemies.other.tags=[abc]",
    ],
)
def test_an_edit_reaches_the_entries_that_depend_on_it(change):
    source = Source.of(frozen_pack().snapshot(), "pack")
    loader.apply_edits(source, [LINKED], [])
    before = outcome(source.data)
    loader.apply_edits(source, [], [change])
    assert_same_as_from_nothing(source.data)
    assert outcome(source.data) != before


def test_a_folder_and_its_snapshot_share_what_was_compiled(monkeypatch):
    content = load_content(BLANK_PACK, LINKED | {"enemies": {}, "cards": {"giver": LINKED["cards"]["giver"]}})
    with monkeypatch.context() as patch:
        patch.setattr(fights, "resolve_play", None)
        assert loader.from_snapshot(content.snapshot_json).texts == content.texts
    assert_same_as_from_nothing(content.snapshot())


HEARD = {
    "cards": {
        "gives": card(do("status", 1, status="mark", to="self")),
        "takes": card(do("remove_status", 1, status="mark", to="self")),
        "odd": card(),
    },
    "statuses": {"mark": {"name": "Mark", "modifiers": {"draw": 1}}},
    "relics": {"waits": {"name": "Waits", "rarity": "special", "triggers": [on("construct_lost", do("block", 1))]}},
    "constructs": {"post": {"name": "Post", "hp": 5, "effects": [do("block", 2)]}},
}


@pytest.mark.parametrize(
    ("change", "warned"),
    [
        ("cards.gives.effects.0.to=target", ("cards", "takes")),
        ("statuses.mark.lasts=round", ("cards", "gives")),
        ("cards.odd.effects=[{do: deploy, construct: post}]", ("relics", "waits")),
    ],
)
def test_an_edit_changes_the_warnings_of_entries_that_it_does_not_touch(change, warned):
    before = load_content(BLANK_PACK, HEARD)
    found = [
        [one for one in content.warnings if one.path[:2] == warned]
        for content in (before, before.changed([], [change]))
    ]
    assert bool(found[0]) != bool(found[1])


@pytest.mark.parametrize(
    "change",
    [
        "cards.lone.effects.0.amount=7002",
        "cards.lone.effects=[{do: block, amount: turn * 7003}, {do: block, amount: 1}]",
        "cards.lone.effects=[]",
        "cards.lone.triggers=[{when: turn_start, in: hand, effects: [{do: block, amount: 1}]}]",
    ],
)
def test_only_an_edited_card_is_compiled_and_checked_again(change, monkeypatch):
    before = frozen_pack().changed([{"cards": {"lone": card(do("block", 7001))}}]).changed([], ["cards.lone.cost=2"])
    known = before.warnings
    resolved, resolve, checked, check = [], fights.resolve_play, [], checks.check_parts
    monkeypatch.setattr(
        fights, "resolve_play", lambda scope, *rest: resolved.append(scope.prefix) or resolve(scope, *rest)
    )
    monkeypatch.setattr(checks, "check_parts", lambda *given: checked.append(given[1]) or check(*given))
    after = load_content(before, changes=change)
    assert after.warnings == known
    assert resolved == [entry.id for entry in checked if entry.kind == "cards"] == ["lone"]
    assert after.texts["cards", "lone"] != before.texts["cards", "lone"]
    assert ("7002" in change) == (after.texts["cards", "lone"] == "Gain 7002 Block.")
