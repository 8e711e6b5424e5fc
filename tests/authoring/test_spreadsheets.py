"""`content export` and `content import`."""

import csv
import io
import shutil
from pathlib import Path

import pytest

from echospire_sim import load_content
from echospire_sim.authoring.sheets import reading
from echospire_sim.ruleset.schema.entries import KINDS
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import echospire


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(PACK, tmp_path / "pack")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


def content(*words):
    return echospire("content", *words, "--content", "pack")


def imported(text, *words):
    Path("sheet.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return content("import", *words, "sheet.csv")


def contents(folder="pack"):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def rows(text):
    return {row["id"]: row for row in csv.DictReader(io.StringIO(text))}


@pytest.mark.parametrize("kind", KINDS)
def test_a_round_trip_changes_no_byte(kind):
    assert imported(content("export", kind).out, kind) == (0, "Nothing differs, so no file was changed.\n", "")
    assert contents() == contents(PACK)


@pytest.mark.parametrize("kind", ["cards", "enemies", "relics"])
def test_a_sheet_holds_enough_to_rebuild_its_kind(kind):
    sheet = content("export", kind).out
    Path(f"pack/{kind}.yaml").unlink()
    assert imported(sheet).code == 0
    assert load_content("pack").hash == frozen_pack().hash


@pytest.mark.parametrize(
    ("words", "file", "member"),
    [
        ("relics a.csv", "a.csv", "ferrum_shard"),
        ("relic --out a.csv", "a.csv", "ferrum_shard"),
        ("--out cards.csv --kind relics", "cards.csv", "ferrum_shard"),
        ("--out Enemies-v2.csv", "Enemies-v2.csv", "siege_echo"),
        ("a.csv", "a.csv", "iron_will"),
    ],
)
def test_an_export_takes_its_kind_and_file_in_any_natural_way(words, file, member):
    assert content("export", *words.split()).code == 0
    assert member in rows(Path(file).read_text("utf-8-sig"))


@pytest.mark.parametrize(
    ("words", "message"),
    [("crads", "Did you mean 'cards'"), ("cards --kind relics", "Name one kind"), ("pack/cards.yaml", "is CSV")],
)
def test_a_mistaken_export_is_refused(words, message):
    assert message in content("export", *words.split()).err
    assert contents() == contents(PACK)


def test_numbers_have_their_own_columns_beside_generated_text():
    row = rows(content("export").out)["searing_transaction"]
    assert [row[name] for name in ("cost", "values.damage", "upgrade.damage", "values.block")] == ["1", "15", "20", ""]
    assert row["effects"] == "[{do: lose_hp, to: self, amount: burn}, {do: damage, amount: damage}]"
    assert row["text"].startswith("Lose 3 HP. Deal 15 damage.")


CLEAN = "id,cost,values.damage,type\nsearing_transaction,1,12,attack\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace("12", "12,0"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Cards; by id,,,\n,,,\n\n" + CLEAN + ",,,\n# a remark\n" + CLEAN,
        'Values Damage , ID,,TYPE,Notes,\n "12.0" , Searing-Transaction ,,Attack,too strong,\n',
    ],
)
def test_a_sheet_saved_in_any_way_changes_one_number_and_keeps_line_ends(text):
    file = Path("pack/cards.yaml")
    file.write_bytes(b"\xef\xbb\xbf# Mine\r\n" + file.read_bytes().replace(b"\n", b"\r\n"))
    expected = contents() | {"cards.yaml": file.read_bytes().replace(b"burn: 3, damage: 15", b"burn: 3, damage: 12")}
    assert imported(text).code == 0
    assert contents() == expected


def test_empty_cells_clear_and_new_rows_add():
    sheet = (
        "id,name,type,rarity,cost,keywords,upgrade.heal,effects\n"
        'dividend,Dividend,skill,starter,1,,,"[{do: block, amount: block}, {do: heal, amount: heal}]"\n'
        'jab,007,attack,rare,0,"Exhaust, retain",,"[{do: damage, amount: 2}]"\n'
    )
    assert imported(sheet).code == 0
    cards = load_content("pack").pack.cards
    assert (cards["dividend"].keywords, cards["dividend"].upgrade, cards["dividend"].faction) == ([], None, "aethari")
    assert (cards["jab"].name, cards["jab"].keywords) == ("007", ["exhaust", "retain"])
    assert cards.keys() == frozen_pack().pack.cards.keys() | {"jab"}


def test_an_upgrade_with_no_numbers_has_a_mark():
    assert rows(content("export").out)["blast_wall"]["upgrade"] == "{}"
    sheet = "id,upgrade,upgrade.cost,upgrade.heal\nblast_wall,,,\nmortar_nest,,1,\ndividend,{},,\n"
    assert imported(sheet).code == 0
    cards = load_content("pack").snapshot()["cards"]
    assert [cards[key].get("upgrade") for key in ("blast_wall", "mortar_nest", "dividend")] == [None, {"cost": 1}, {}]


def test_a_foreign_column_is_skipped_with_a_note_and_pasted_spaces_are_no_edit():
    ran = imported("id,name,Owner\niron_will,Iron\xa0Will,Sam\n")
    assert "column C: cards have no column 'owner'. It was skipped." in ran.err
    assert (ran.code, contents()) == (0, contents(PACK))


def test_true_is_written_and_a_false_that_is_the_default_is_not():
    assert imported("id;minion;hp\nsiege_echo;FALSE;125\nnull_arbiter;TRUE;1.200,00\n").code == 0
    enemy = load_content("pack").pack.enemies["null_arbiter"]
    assert (enemy.minion, enemy.hp) == (True, 1200)
    assert "minion: false" not in Path("pack/enemies.yaml").read_text()


@pytest.mark.parametrize("name", ["=1+1", "+1 Sword", "-x", "@me", "'=quoted", "'Tis", "\\t=1", "\\r=1", "a\\nb, é"])
def test_text_never_becomes_a_formula_yet_comes_back(name):
    change = f'cards.iron_will.name="{name}"'
    assert content("export", "a.csv", "--set", change).code == 0
    data = Path("a.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    assert rows(data.decode("utf-8-sig"))["iron_will"]["name"][0] not in "=+-@\t\r"
    assert content("import", "a.csv").code == 0
    assert load_content("pack").hash == load_content(PACK, changes=change).hash


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,cost\ndividend,2\niron_will,-1", "sheet.csv:3: column B: iron_will.cost: -1 is out of range"),
        (
            'id,flavor,cost\ndividend,"a\nb",1\niron_will,,1.5',
            "sheet.csv:4: column C: iron_will.cost: expected a whole",
        ),
        ("id,cost\niron_will,", "sheet.csv:2: column B: iron_will.cost: is missing"),
        ("id,hp\nsiege_echo,1.200", "column B: siege_echo.hp: '1.200' may have a decimal or a thousands mark"),
        ("id,cots,name\niron_will,1,A", "sheet.csv:1: column B: cards have no column 'cots'. Did you mean 'cost'"),
        ("id,cost,damage\niron_will,1,1", "Did you mean 'values.damage'"),
        ("id,cost,Cost\niron_will,1,2", "column C: 'cost' is also column B"),
        ("id,values.blok\ndividend,1", "sheet.csv:2: column B: dividend.values.blok: no effect uses this value"),
        ("id,values.block\ndividend,", "sheet.csv:2: dividend.effects[0].amount: unknown name 'block'"),
        ("id,effects\ndividend,[{do: blok}]", "sheet.csv:2: column B: dividend.effects[0].do: unknown verb 'blok'"),
        ("id,effects\ndividend,[{do", "sheet.csv:2: column B: dividend.effects: not valid YAML"),
        ('id,effects\ndividend,"[&a x, *a]"', "an alias such as '*a' cannot be used here"),
        ("id,effects\ndividend," + "[" * 99, "nested more than 40 deep"),
        ("id,cost\niron_wil,1", "sheet.csv:2: column A: iron_wil: is a new card, so it needs"),
        ("id,cost\niron_will,1\niron_will,2", "sheet.csv:3: column A: iron_will is also on line 2"),
        ("id,name\niron_will,#REF!", "sheet.csv:2: column B: #REF! is a spreadsheet's error"),
        ("id,cost\n#N/A,1", "sheet.csv:2: column A: #N/A is a spreadsheet's error"),
        ("id,cost\n" + "".join(f"c{n},1\n" for n in range(999)), "2: column A: this and 998 more rows lack one of"),
        ("id,cost\n,1", "sheet.csv:2: column A: has no id"),
        ("id,cost\niron_will,1,0", "sheet.csv:2: column C: '0' is under no heading"),
        ("id,cost,keywords\ndividend,1", "column C: dividend.keywords: the row stops before this column"),
        ('id,flavor\ndividend,"Open\niron_will,a', "sheet.csv:2: column B: a quote is never closed"),
        ("id,flavor\ndividend," + "a" * 140_000, "sheet.csv:2: a cell is over the limit of 131,072"),
        ("id,name\nbrand_new,A", "Say which, with --kind"),
        ("iron_will,1", "has no header"),
        ("id,name\niron_will,Café".encode("cp1252"), "sheet.csv:2: is not UTF-8 text. Save it as 'CSV UTF-8'"),
        ("id,name\niron_will,A".encode("utf-16-le"), "is not UTF-8 text"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_faulty_sheet_is_placed_and_changes_no_file(text, message):
    ran = imported(text)
    assert message in ran.err
    assert (ran.code, contents()) == (2, contents(PACK))


def test_faults_of_reading_and_of_meaning_come_together():
    assert len(imported("id,cost\niron_will,1.000\ndividend,-1\n,2").err.splitlines()) == 3


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_LINES", "MAX_COLUMNS"])
def test_a_sheet_over_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 2)
    assert "has more than 2 " in imported("id,cost,name\na,1,A\nb,1,B\nc,1,C\n").err


def test_edited_rules_text_is_not_imported_and_says_so():
    ran = imported("id,cost,text\niron_will,2,Win the game.")
    assert "column C: iron_will.text is generated" in ran.err
    assert (ran.code, contents()) == (0, contents(PACK))


def test_an_import_must_be_told_its_folder():
    Path("sheet.csv").write_text("id,cost\n")
    ran = echospire("content", "import", "sheet.csv")
    assert (ran.code, "--content DIR" in ran.err) == (2, True)
