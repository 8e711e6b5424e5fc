import json

import pytest

from echospire_sim import InputError
from echospire_sim.files import yaml_documents
from echospire_sim.files.yaml_documents import parse_yaml, read_yaml

TEXT = "a:\n  name: Café\n  list:\n    - 1\n    - 2\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_byte_order_marks_and_line_ends_change_neither_data_nor_lines(encoding, newline):
    document = parse_yaml(TEXT.replace("\n", newline).encode(encoding), "f.yaml")
    assert document.data == {"a": {"name": "Café", "list": [1, 2]}}
    assert str(document.place(("a", "list", 1))) == "f.yaml:5"


def test_plain_words_stay_words():
    data = parse_yaml("[no, on, 010, '7', 1:30, 2026-01-01, True, ~, -2, 1.5]", "f").data
    assert data == ["no", "on", 10, "7", "1:30", "2026-01-01", True, None, -2, 1.5]


def test_a_number_that_may_hold_a_thousands_point_is_not_read_as_one():
    assert parse_yaml("[1.000, 12.0, 0.125]", "f").data == ["1.000", 12.0, 0.125]


@pytest.mark.parametrize(
    ("written", "number"),
    [("[1,000]", "1,000"), ("[0, 60, 12,500.0]", "12,500.0"), ("{hp: -1,200}", "-1,200"), ("[é, 1,000,000]", "1,000")],
)
def test_a_thousands_separator_within_brackets_is_refused_by_name(written, number):
    with pytest.raises(InputError, match=f"f:2: '{number}' seems to have a thousands separator"):
        parse_yaml(f"a: 1\nb: {written}", "f")


def test_numbers_that_cannot_be_one_grouped_number_stay_apart():
    data = parse_yaml("[[1, 000], [1,2,30], [1000,200], [1,2000], ['1',000], [1,\n000], [[1],000]]", "f").data
    assert data == [[1, 0], [1, 2, 30], [1000, 200], [1, 2000], ["1", 0], [1, 0], [[1], 0]]


@pytest.mark.parametrize("start", ["", "\ufeff", "\n "])
def test_compact_json_as_a_program_writes_it_has_no_thousands_separators(start):
    assert parse_yaml(start + '{"xp_levels":[0,60,160]}', "f").data == {"xp_levels": [0, 60, 160]}


def test_an_alias_is_a_copy_and_a_merge_gives_way_to_what_is_written():
    data = parse_yaml("a: &base {x: [1], y: 2}\nb: {y: 3, <<: *base}", "f").data
    assert data["b"] == {"x": [1], "y": 3}
    assert data["b"]["x"] is not data["a"]["x"]


def test_every_duplicate_key_is_named_with_both_lines():
    with pytest.raises(InputError) as raised:
        parse_yaml("a:\n  x: 1\n  x: 2\nb: 1\na: 2\n", "f")
    assert raised.value.problems == (
        "f:3: a.x: is written twice; the other is on line 2. Remove or rename one.",
        "f:5: a: is written twice; the other is on line 1. Remove or rename one.",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a:\n\tb: 1", "f:2: not valid YAML.*not tabs"),
        ("a: {b: 1\nc: 2", "f:2: not valid YAML.*from line 1"),
        ("a: 1\nb: Note: this", "f:2: not valid YAML.*quote text"),
        ("a:\xa01\nb: 2", "f:1: .*no-break space"),
        ("a:\n  b:\xa01", "f:2: .*no-break space"),
        ("```yaml\na: 1\n```", "f:1: .*Markdown fence"),
        ("a: 1\n---\nb: 2", "f:3: a second YAML document"),
        ("a: *missing", r"f:1: '\*missing' names no anchor"),
        ("a: &self [*self]", "f:1: .* names no anchor"),
        ("a: !!python/name:len ''", "f:1: tags"),
        ("[a]: 1", "f:1: a key must be a plain word"),
        ("a: {<<: 3}", "f:1: '<<' takes"),
        ("a: 1\nb: Café au lait".encode("cp1252"), "f:2: .*Save the file as UTF-8"),
        ("a: \udce9", "f:1: .*UTF-8"),
        ("[" * 50 + "]" * 50, "f:1: nested more than 40 deep"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_faulty_yaml_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_yaml(text, "f")


def test_aliases_cannot_multiply_without_limit(monkeypatch):
    monkeypatch.setattr(yaml_documents, "MAX_VALUES", 1000)
    levels = [f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, 35)]
    with pytest.raises(InputError, match="more than 1,000 values"):
        parse_yaml("\n".join(["a0: &a0 x", *levels]), "f")


def test_a_huge_or_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"big\.yaml: cannot be read"):
        read_yaml(tmp_path / "big.yaml")
    (tmp_path / "big.yaml").write_bytes(b" " * (yaml_documents.MAX_FILE_BYTES + 1))
    with pytest.raises(InputError, match="over the limit of 16 MB"):
        read_yaml(tmp_path / "big.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_json_is_read_as_json_dumps_writes_it(encoding, indent):
    data = {"🔥": ["Strike 🔥🗡️", "\\🔥", "\\ud83d\\udd25", "Ōkami\u2028/\x7f"], "last": None}
    document = parse_yaml(json.dumps(data, indent=indent).encode(encoding), "f.json")
    assert (document.data, document.place(("last",)).line) == (data, 8 if indent else 1)


def test_half_an_escaped_character_is_refused_with_its_line():
    with pytest.raises(InputError, match="f:2: an escape names no character, or only half of one"):
        parse_yaml('a: "\\uD83D\\uDD25"\nb: "\\ud83d"', "f")
