"""A sheet and its pack both change, and neither an export nor an import loses the other's work."""

import csv
import io
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from echospire_sim import load_content
from echospire_sim.authoring.sheets.importing import Importer
from echospire_sim.authoring.sheets.reading import read_sheet
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.service.content import exports
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import command, echospire

MARK = b"\xef\xbb\xbf"
SHEET = Path("cards.csv")
CARD = "searing_transaction"


@pytest.fixture(scope="module")
def first_export(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(folder / "state"))
        assert echospire("content", "export", folder / SHEET, "--content", PACK).code == 0
    return folder / SHEET


@pytest.fixture(autouse=True)
def exported(tmp_path, monkeypatch, first_export):
    shutil.copytree(PACK, tmp_path / "pack")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    shutil.copy(first_export, SHEET)


def content(*words):
    return echospire("content", *words, "--content", "pack")


def change(*settings):
    assert content("apply", *(word for setting in settings for word in ("--set", f"cards.{setting}"))).code == 0


def remove(key):
    Path("remove.yaml").write_text(f"cards: {{{key}: null}}")
    assert content("apply", "remove.yaml").code == 0


def card(key=CARD):
    return load_content("pack").pack.cards.get(key)


def read_rows():
    return {row["id"]: row for row in csv.DictReader(io.StringIO(SHEET.read_text("utf-8-sig")))}


def save_rows(rows, without=()):
    """As a spreadsheet might: in another order, and with other line ends."""
    columns = [name for name in dict.fromkeys(name for row in rows.values() for name in row) if name not in without]
    with SHEET.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.DictWriter(stream, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows[key] for key in sorted(rows, reverse=True))


def edit(cells, key=CARD):
    rows = read_rows()
    save_rows(rows | {key: rows.get(key, {}) | cells})


def test_every_export_starts_with_a_byte_order_mark():
    redirected = subprocess.check_output(command("content", "export", "--content", "pack"))
    assert redirected.removeprefix(MARK).isascii()
    assert redirected == SHEET.read_bytes()
    assert redirected.startswith(MARK + b"id,") and exports.sheet(frozen_pack(), "cards").startswith(MARK + b"id,")


@pytest.mark.parametrize(
    "newer", [f"{CARD}.values.damage=9", f"{CARD}.keywords=[retain]", f"{CARD}.upgrade=null", "iron_will.name=Ōkami"]
)
def test_an_older_sheet_brings_its_edits_and_keeps_newer_changes(newer):
    change(newer)
    edit({"cost": "3"})
    ran = content("import", SHEET)
    assert load_content("pack").hash == frozen_pack().changed(changes=[f"cards.{newer}", f"cards.{CARD}.cost=3"]).hash
    assert ran.code == 0
    assert ran.err and all("since this sheet was exported, so that was kept" in line for line in ran.err.splitlines())


def test_a_copy_with_another_name_and_fewer_columns_is_known_to_be_older():
    change(f"{CARD}.cost=2")
    save_rows(read_rows(), without=["name", "text", "effects"])
    ran = content("import", SHEET.rename("from a colleague.csv"))
    assert (card().cost, f"{CARD}.cost: has changed to 2 since" in ran.err) == (2, True)


@pytest.mark.parametrize("cell", ["12", ""])
def test_a_field_changed_on_both_sides_is_refused_until_forced(cell):
    change(f"{CARD}.upgrade.damage=30")
    edit({"upgrade.damage": cell, "cost": "3"})
    ran = content("import", SHEET)
    assert (ran.code, card().cost) == (2, 1)
    assert f"has changed to 30 since this sheet was exported, and to {cell or '(none)'} in the sheet" in ran.err
    forced = content("import", SHEET, "--force")
    assert (forced.code, card().cost, "undoes that" in forced.err) == (0, 3, True)
    assert load_content("pack").snapshot()["cards"][CARD].get("upgrade") == ({"damage": 12} if cell else None)


def test_the_same_change_on_both_sides_is_no_clash():
    change(f"{CARD}.cost=2")
    edit({"cost": "2.0"})
    assert content("import", SHEET) == (0, "Nothing differs, so no file was changed.\n", "")


def test_a_removed_entry_comes_back_only_by_force():
    remove("lockdown")
    assert ("lockdown: has been removed since" in content("import", SHEET).err, card("lockdown")) == (True, None)
    edit({"cost": "0"}, "lockdown")
    assert (content("import", SHEET).code, card("lockdown")) == (2, None)
    assert (content("import", SHEET, "--force").code, card("lockdown").cost) == (0, 0)


def test_one_sheet_can_be_edited_and_imported_again_and_again():
    for cost in (2, 3, 1, 0):
        edit({"cost": str(cost)})
        assert content("import", SHEET, "--dry-run").code == 0
        ran = content("import", SHEET)
        assert (ran.code, card().cost, "undoes 3 from an earlier import" in ran.err) == (0, cost, cost == 1)
    change(f"{CARD}.cost=2")
    assert (content("import", SHEET).code, card().cost) == (0, 2)


def test_a_pack_that_was_put_back_takes_the_same_edits_again():
    edit({"cost": "3"})
    edit(read_rows()[CARD] | {"id": "copy"}, "copy")
    for _ in range(2):
        shutil.copytree(PACK, "pack", dirs_exist_ok=True)
        assert (content("import", SHEET).code, card().cost, card("copy").cost) == (0, 3, 3)


def test_a_new_export_starts_afresh():
    edit({"cost": "3"})
    assert content("import", SHEET).code == 0
    change(f"{CARD}.cost=1")
    assert content("export", SHEET, "--force").code == 0
    change(f"{CARD}.cost=3")
    assert (content("import", SHEET).code, card().cost) == (0, 3)


def test_a_second_sheet_does_not_undo_the_first():
    shutil.copy(SHEET, "second.csv")
    edit({"cost": "3"})
    assert content("import", SHEET).code == content("import", "second.csv").code == 0
    assert card().cost == 3


def test_a_copied_row_is_a_new_entry_whose_later_changes_are_kept():
    edit(read_rows()[CARD] | {"id": "copy", "cost": "2"}, "copy")
    assert (content("import", SHEET).code, card("copy").cost) == (0, 2)
    change("copy.cost=0")
    assert (content("import", SHEET).code, card("copy").cost) == (0, 0)


def test_a_cleared_row_that_keeps_its_stamp_changes_nothing():
    edit({name: "" for name in read_rows()[CARD] if not name.startswith("#")})
    assert (content("import", SHEET).code, load_content("pack").hash) == (0, frozen_pack().hash)


def test_a_sheet_with_no_stamps_is_taken_with_a_warning_if_its_text_is_stale():
    save_rows(read_rows(), without=["#exported"])
    edit({"cost": "0"}, "lockdown")
    change(f"{CARD}.values.damage=9")
    (warning,) = content("import", SHEET).err.splitlines()
    assert f"{CARD}.text is not the pack's, so the sheet may be older" in warning


def test_a_servers_import_names_what_a_renamed_sheet_would_undo():
    SHEET.write_bytes(exports.sheet(frozen_pack(), "cards"))
    draft = frozen_pack().changed(changes=[f"cards.{CARD}.cost=2"])
    importer = Importer(read_sheet(SHEET), "cards", Source.of(draft.snapshot(), "draft"))
    importer.take_rows()
    (note,) = importer.notes(draft)
    assert note.endswith("cost: has changed to 2 since this sheet was exported. The sheet's 1 undoes that.")


@pytest.mark.parametrize("kind", ["cards", "enemies", "quests"])
def test_a_servers_spelling_of_the_same_content_is_no_change(kind):
    Path("other.csv").write_bytes(exports.sheet(frozen_pack(), kind))
    ran = content("import", kind, "other.csv")
    assert (ran.code, ran.err, load_content("pack").hash) == (0, "", frozen_pack().hash)


WORK = {
    "edit": (lambda: edit({"cost": "3"}), f"{CARD} has edits that are not in the pack"),
    "cleared cell": (lambda: edit({"upgrade.damage": ""}), f"{CARD} has edits"),
    "faulty edit": (lambda: edit({"cost": "1.000"}), "thousands mark"),
    "new row": (lambda: edit({"id": "idea", "name": "Idea"}, "idea"), "idea has edits"),
    "notes": (lambda: edit({"Notes": "too strong"}), "is a note"),
    "own column": (lambda: edit({"Owner": "design"}), "is a note"),
    "remark": (lambda: edit({"id": "# ask about this"}, "remark"), "column A: is a note"),
    "rules text": (lambda: edit({"text": "Should burn more."}), "is a note"),
    "title": (lambda: SHEET.write_bytes(b"Spring pass\n" + SHEET.read_bytes()[3:]), ":1: is a title"),
    "no sheet": (lambda: SHEET.write_text("milk,eggs\n"), "has no header"),
    "code page": (lambda: SHEET.write_bytes("id,name\niron_will,Café".encode("cp1252")), "is not UTF-8"),
}


@pytest.mark.parametrize("work", WORK)
def test_an_export_replaces_work_only_by_force(work):
    fresh, (do, message) = SHEET.read_bytes(), WORK[work]
    do()
    worked_on = SHEET.read_bytes()
    ran = content("export", SHEET)
    assert (ran.code, SHEET.read_bytes()) == (2, worked_on)
    assert message in ran.err and "--force" in ran.err
    assert (content("export", SHEET, "--force").code, SHEET.read_bytes()) == (0, fresh)


def test_an_export_replaces_a_sheet_that_is_only_out_of_date():
    edit({"values.damage": "11", "notes": ""})
    assert content("import", SHEET).code == 0
    change(f"{CARD}.values.damage=9", "iron_will.cost=0")
    remove("lockdown")
    assert (content("export", SHEET).code, read_rows()[CARD]["values.damage"]) == (0, "9")
    assert (content("export", "relics", SHEET).code, "ferrum_shard" in read_rows()) == (0, True)


def test_what_a_patch_put_in_an_export_is_imported_but_is_no_work_to_lose():
    for damage in (11, 12):
        assert content("export", SHEET, "--set", f"cards.{CARD}.values.damage={damage}").code == 0
    assert (content("import", SHEET).code, card().values["damage"]) == (0, 12)


@pytest.mark.parametrize(("stored", "code"), [(lambda new: new["stamps"], 0), (lambda new: new | {"format": 3}, 2)])
def test_the_record_of_an_import_is_read_in_its_first_format_and_passed_over_in_a_later_one(stored, code):
    edit({"cost": "2"})
    assert content("import", SHEET).code == 0
    (record,) = Path("state").glob("*/sheets/*.json")
    record.write_text(json.dumps(stored(json.loads(record.read_text()))))
    edit({"cost": "3"})
    assert (content("import", SHEET).code, card().cost) == (code, 2 if code else 3)
