"""The editor changes what is asked, and no other character."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from echospire_sim.authoring.yaml_editing.editor import REMOVE, YamlEdit, edit_yaml
from echospire_sim.authoring.yaml_editing.layout import flow
from echospire_sim.files.yaml_documents import parse_yaml
from kits.examples import examples

TEXT = """\
# Above
jab:
  name: 'Jab é'   # quoted
  cost:   1  # cheap
  values: {damage: 6,  hits: 2}
  effects:  # in order
    # the hit
    - {do: damage, amount: damage}
    - do: draw
      amount: 1  # one
    # under the effects

# Between
guard:
  tags:
  - a
  - b
  flavor: >
    Folded.

  empty:
  cost: 2
"""
DRAW = "    - do: draw\n      amount: 1  # one\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        (("jab", "cost"), 10, "1  # cheap", "10  # cheap"),
        (("jab", "name"), "It's", "'Jab é'", "'It''s'"),
        (("jab", "values"), {"hits": 3, "damage": 6}, "hits: 2", "hits: 3"),
        (("jab", "values", "burn"), 1, "hits: 2}", "hits: 2, burn: 1}"),
        (("jab", "values", "damage"), REMOVE, "damage: 6,  ", ""),
        (("jab", "values", "hits"), REMOVE, ",  hits: 2", ""),
        (("jab", "cost"), REMOVE, "  cost:   1  # cheap\n", ""),
        (("jab", "upgrade", "hits"), 3, "the effects\n", "the effects\n  upgrade: {hits: 3}\n"),
        (("jab", "effects", 0, "amount"), "min(a, b)", "amount: damage", 'amount: "min(a, b)"'),
        (("jab", "effects", 1), REMOVE, DRAW, ""),
        (("jab", "effects", 1, "do"), REMOVE, "do: draw\n      ", ""),
        (("jab", "effects", 2), {"do": "vent"}, DRAW, DRAW + "    - {do: vent}\n"),
        (("guard", "tags"), ["z", "a", "b"], "  - a\n", "  - z\n  - a\n"),
        (("guard", "tags"), [], "tags:\n  - a\n  - b", "tags: []"),
        (("guard", "flavor"), "No: 1", ">\n    Folded.", '"No: 1"'),
        (("guard", "empty"), True, "empty:", "empty: true"),
        (("new",), {"effects": [{"do": "a"}]}, "cost: 2\n", "cost: 2\n\nnew:\n  effects:\n    - {do: a}\n"),
    ],
)
def test_an_edit_touches_only_its_own_characters(path, value, old, new, newline):
    edited = edit_yaml("\ufeff" + TEXT.replace("\n", newline), [YamlEdit(path, value)])
    assert edited == "\ufeff" + TEXT.replace(old, new).replace("\n", newline)


@pytest.mark.parametrize(
    ("text", "edit", "expected"),
    [
        ("a: 1", YamlEdit(("b",), 2), "a: 1\nb: 2"),
        ("a:\t1\t# tabs\n", YamlEdit(("a",), 2), "a:\t2\t# tabs\n"),
        ("# none yet\n", YamlEdit(("a", "b"), 2), "# none yet\na:\n  b: 2\n"),
        ("# the last\na:\n  b: 2\n", YamlEdit(("a",), REMOVE), "# the last\n"),
        ("---\na:\n    b: 2\n...\n", YamlEdit(("c", "d"), 1), "---\na:\n    b: 2\n\nc:\n    d: 1\n...\n"),
        ("a: 1\n\nb: 2\n\nc: 3\n", YamlEdit(("b",), REMOVE), "a: 1\n\nc: 3\n"),
        ("a: [x, # why\n  y]\n", YamlEdit(("a", 1), REMOVE), "a: [x # why\n  ]\n"),
        ('{"a": {"b": 1}}', YamlEdit(("a", "b"), 2), '{"a": {"b": 2}}'),
        ("a: 1\n", YamlEdit(("b", "c"), REMOVE), "a: 1\n"),
    ],
)
def test_unusual_files_keep_their_form(text, edit, expected):
    assert edit_yaml(text, [edit]) == expected


SHARED = "a: &base {x: 1, y: 2}\nb: *base\nc: {<<: *base, z: 3}\n"


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (YamlEdit(("a", "x"), 5), "a: &base {x: 5, y: 2}\nb:\n  x: 1\n  y: 2\nc: {<<: *base, z: 3, x: 1}\n"),
        (YamlEdit(("c", "x"), 5), SHARED.replace("z: 3", "z: 3, x: 5")),
        (YamlEdit(("c", "x"), REMOVE), SHARED.replace("<<: *base, z: 3", "z: 3, y: 2")),
        (YamlEdit(("a",), REMOVE), "b:\n  x: 1\n  y: 2\nc: {z: 3, x: 1, y: 2}\n"),
    ],
)
def test_an_edit_does_not_leak_through_an_alias(edit, expected):
    assert edit_yaml(SHARED, [edit]) == expected


TRICKY = st.sampled_from(["no", "12", "1.5", "", "a: b", "a #b", "- a", "*a", "a, b", "~", "NULL", "2 * turn", "a "])
KEYS = st.sampled_from(["jab", "guard", "cost", "values", "effects", "tags", "do", "amount", "flavor", "empty", "x"])
DATA = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | TRICKY | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


def paths(data, prefix=()):
    if isinstance(data, dict | list):
        yield (*prefix, "fresh" if isinstance(data, dict) else len(data))
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*prefix, key)
            yield from paths(item, (*prefix, key))


@given(DATA)
def test_any_value_is_read_back_as_written(value):
    assert parse_yaml(flow(value), "f").data == value


@settings(max_examples=examples(300))
@given(st.data())
def test_any_edits_give_the_data_asked_for(data):
    text = TEXT + SHARED
    expected, edits = parse_yaml(text, "f").data, []
    for _ in range(data.draw(st.integers(1, 5))):
        path = data.draw(st.sampled_from(list(paths(expected))))
        value, holder = data.draw(st.just(REMOVE) | DATA), expected
        edits.append(YamlEdit(path, value))
        for key in path[:-1]:
            holder = holder[key]
        kept = [] if value is REMOVE else [parse_yaml(flow(value), "f").data]
        if isinstance(holder, list):
            holder[path[-1] : path[-1] + 1] = kept
        else:
            holder.pop(path[-1], None)
            holder.update((path[-1], item) for item in kept)
    edited = edit_yaml(text, edits)
    assert (parse_yaml(edited, "f").data or {}) == expected
    assert edited.startswith("# Above\n")
