"""An edited pack reuses what was compiled for its unchanged entries, and must not differ for it."""

import json
import zlib
from copy import deepcopy
from ctypes import Array, sizeof

import pytest

from echospire_sim import InputError, load_content
from echospire_sim.core.runtime.records import raw_bytes
from echospire_sim.errors import walk
from echospire_sim.ruleset import content as loader
from echospire_sim.ruleset.compile import fights, reuse
from echospire_sim.ruleset.compile.writer import table_bytes
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.ruleset.schema.entries import KINDS
from kits.fights import card, do, frozen_pack, hitter, on
from kits.random_content import Designer


def outcome(data):
    """All that a load gives, with the order of whatever has one."""
    loader._kept.cache_clear()
    try:
        content = loader.Content(Source.of(deepcopy(data), "pack"))
    except InputError as error:
        return error.problems
    assert content.snapshot_json == json.dumps(content.snapshot(), sort_keys=True)
    writer, index = content.writer, content.writer.index
    ordered = [content.texts, content.option_texts, content.names, index.defaults, *vars(index.resolved).values()]
    mentions = [(key, [*paths]) for key, paths in index.mentions.items()]
    # Most of each table is never touched, and would be slow to read.
    rows = max(len(content.rules.pairs), *writer.used.values())
    fields = [getattr(content.rules, name) for name, _ in content.rules._fields_]
    parts = [raw_bytes(value)[: rows * sizeof(value._type_)] for value in fields if isinstance(value, Array)]
    tables = [zlib.crc32(part) for part in [writer.memory[: table_bytes("classes", 0, 0).start], *parts]]
    found = [tables, writer.used, content.symbols, content.short_texts, index.used_values, mentions, content.hash]
    return [*found, *([*mapping.items()] for mapping in ordered)]


def assert_same_as_from_nothing(data):
    quick = outcome(data)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reuse, "_kept", lambda key: [])
        assert quick == outcome(data)
    return not isinstance(quick[0], str)


def edit(designer, data, donor):
    """Change a number or a name, take a part from another pack, or copy or remove an entry."""
    kind = designer.choice([kind for kind in KINDS if data[kind]])
    key, how = designer.choice([*data[kind]]), designer.randrange(6)
    if how == 0:
        data[kind][designer.choice(["aa", "mm", "zz"])] = deepcopy(data[kind][key])
    elif how == 1:
        del data[kind][key]
    elif how == 2:
        other = designer.choice([*donor[kind].values()])
        field = designer.choice([*other])
        data[kind][key][field] = deepcopy(other[field])
    elif how == 3:
        data[kind][key]["name"] += " II"
    else:
        holder = data["rules"] if designer.random() < 0.2 else data[kind][key]
        *steps, last = designer.choice([path for path, value in walk(holder) if type(value) is int] or [("name",)])
        for step in steps:
            holder = holder[step]
        holder[last] = holder[last] * 2 or 1


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_give_what_compiling_from_nothing_does(seed):
    designer = Designer(seed)
    donor = designer.content().snapshot()
    data = designer.content().snapshot() if seed else frozen_pack().snapshot()
    loaded = 0
    for _ in range(12):
        edited = deepcopy(data)
        edit(designer, edited, donor)
        if assert_same_as_from_nothing(edited):
            data, loaded = edited, loaded + 1
    assert loaded > 3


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


def test_only_an_edited_card_is_compiled_again(monkeypatch):
    before = frozen_pack().changed([{"cards": {"lone": card(do("block", 7001))}}])
    resolved, resolve = [], fights.resolve_play
    monkeypatch.setattr(
        fights, "resolve_play", lambda scope, *rest: resolved.append(scope.prefix) or resolve(scope, *rest)
    )
    after = load_content(before, changes="cards.lone.effects.0.amount=7002")
    assert resolved == ["lone"]
    assert after.texts["cards", "lone"] == "Gain 7002 Block."
