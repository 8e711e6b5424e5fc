"""Packs on disk: their layout, their snapshots, and the errors that name their files."""

import hashlib
import pickle
import shutil

import pytest
import yaml

from echospire_sim import Game, InputError, load_content
from echospire_sim.core.runtime.records import raw_bytes
from echospire_sim.ruleset.compile import pack, reuse
from echospire_sim.ruleset.content import shared_content
from kits.fights import PACK, frozen_pack
from kits.runs import random_play


@pytest.fixture
def no_reuse(monkeypatch):
    """Two spellings of an entry would otherwise share what was compiled for the first."""
    for module in (pack, reuse):
        monkeypatch.setattr(module, "_kept", lambda key: [])


FAULTY = """\
jab:
  name: Jab
  type: attack
  rarity: common
  cost: 1
  values: {damage: 3}
  effects:
    - {do: status, status: echolock}
    - {do: damage, amount: damge * 2}
    - {do: block, amount: 2 +}
parry:
  name: Parry
  type: skill
  rarity: common
  cost: one
  keyword: [exhaust]
"""


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(PACK, tmp_path / "pack")


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def test_errors_come_together_each_with_file_line_and_suggestion(folder):
    write(folder / "cards" / "new.yaml", FAULTY)
    write(folder / "encounters" / "new.yaml", "brawl: {name: Brawl, tier: elite, enemies: [seige_echo]}")
    with pytest.raises(InputError) as raised:
        load_content(folder)
    lines = str(raised.value).replace("\\", "/").replace(f"{folder.as_posix()}/", "").splitlines()
    expected = [
        "cards/new.yaml:8: jab.effects[0].status: unknown status 'echolock'. Did you mean 'echo_lock'?",
        "cards/new.yaml:9: jab.effects[1].amount: unknown name 'damge'. Did you mean 'damage'?",
        "cards/new.yaml:10: jab.effects[2].amount: cannot read the formula '2 +'. Use whole numbers",
        "cards/new.yaml:15: parry.cost: expected a whole number, such as 3, but found 'one'.",
        "cards/new.yaml:16: parry.keyword: unknown field. Did you mean 'keywords'?",
        "encounters/new.yaml:1: brawl.enemies[0]: unknown enemy 'seige_echo'. Did you mean 'siege_echo'?",
    ]
    assert [line[: len(start)] for line, start in zip(lines, expected, strict=True)] == expected


def test_syntax_errors_of_all_files_come_together(folder):
    write(folder / "cards" / "a.yaml", "a: [")
    write(folder / "relics" / "b.yml", "\tb")
    with pytest.raises(InputError, match=r"(?s)a\.yaml:\d: not valid.*b\.yml:1: not valid"):
        load_content(folder)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("cards/more.yaml", "\nIron-Will: {}", r"cards.yaml:\d+: iron_will: is also defined at .*more.yaml:2"),
        ("card/new.yaml", "", "unknown kind 'card'. Did you mean 'cards'"),
        ("cards/new.yaml", "- name: Jab", "new.yaml: expected a mapping, with each entry as 'id:'"),
        ("cards/new.yaml", "jab:", "new.yaml:1: jab: expected a mapping"),
        ("cards/new.yaml", "Big Jab: {}", "new.yaml:1: big jab: is not an id"),
        ("cards/new.yaml", "cards:\n  jab: {name: Jab}", "new.yaml:1: cards: the file's place gives its kind"),
        ("pack.yaml", "format: 3", "pack.yaml: has content format 3.*Upgrade"),
        ("pack.yaml", "format: one", "Write 'format: 2'"),
        ("rules.yaml", "", "rules.yaml: is empty"),
    ],
)
def test_a_misplaced_or_misshapen_file_is_named(folder, name, text, message):
    write(folder / name, text)
    with pytest.raises(InputError, match=message):
        load_content(folder)


def test_what_is_not_a_pack_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no YAML"):
        load_content(tmp_path)
    with pytest.raises(InputError, match="is not a content folder"):
        load_content(tmp_path / "nowhere")
    write(tmp_path / "content.json", "{")
    with pytest.raises(InputError, match=r"content\.json: not valid JSON"):
        load_content(tmp_path / "content.json")


def test_hidden_empty_and_other_files_are_ignored(folder):
    for name in ("cards/.#draft.yaml", "__MACOSX/cards.yaml", "golden/runs.yaml", "notes.md"):
        write(folder / name, "[")
    write(folder / "cards" / "later.yaml", "# nothing yet")
    assert load_content(folder).hash == frozen_pack().hash


def backwards(data):
    if isinstance(data, dict):
        return {key: backwards(data[key]) for key in reversed(data)}
    return [backwards(item) for item in data] if isinstance(data, list) else data


def tables(content):
    """Pass a pack loaded afresh, since scripts add their formulas to the shared one."""
    return hashlib.sha256(raw_bytes(content.rules)).hexdigest()


def test_the_order_of_files_entries_and_fields_changes_no_table(tmp_path, no_reuse):
    for file in PACK.glob("*.yaml"):
        for number, (key, entry) in enumerate(backwards(yaml.safe_load(file.read_text())).items()):
            write(tmp_path / file.stem / f"{number:03}.yaml", yaml.safe_dump({key: entry}, sort_keys=False))
    content = load_content(tmp_path)
    assert content.hash == frozen_pack().hash
    assert tables(content) == tables(load_content(PACK))


def test_names_and_flavour_change_no_result():
    kinds = {kind: entries for kind, entries in frozen_pack().snapshot().items() if kind not in ("format", "rules")}
    words = {"name": "Renamed", "flavor": "Reworded."}
    reworded = load_content(frozen_pack(), {kind: dict.fromkeys(kinds[kind], words) for kind in kinds})
    games = [Game.new("catalyst", "salvari", 3, content=content) for content in (frozen_pack(), reworded)]
    assert list(random_play(games[0], 0)) == list(random_play(games[1], 0))
    assert games[0].events == games[1].events


def test_a_snapshot_and_a_pickle_load_as_the_same_content(tmp_path, no_reuse):
    # An earlier test's script may have added its formulas to the copy that pickles share.
    shared_content.cache_clear()
    original = load_content(PACK)
    write(tmp_path / "content.json", original.snapshot_json)
    for copy in (load_content(tmp_path / "content.json"), pickle.loads(pickle.dumps(original))):
        assert (copy.hash, copy.symbols, copy.described()) == (original.hash, original.symbols, original.described())
        assert tables(copy) == tables(original)
