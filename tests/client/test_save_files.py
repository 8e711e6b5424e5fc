"""No save is lost to another run, another window, other content, damage or a full disk."""

import errno
import re
from unittest.mock import patch

from echospire_sim.client.storage.saves import SaveFolder
from kits.interfaces.client import in_event_loop, local, start


def files(data):
    return list(SaveFolder(data / "saves").labels()[0])


@in_event_loop
async def test_a_save_keeps_its_own_content_beside_a_second_run(tmp_path):
    async with local(tmp_path, "classes.anchor.hp=123") as person:
        await start(person)
    (first,) = files(tmp_path)
    kept = first.path.read_bytes()
    async with local(tmp_path, "classes.anchor.hp=77") as person:
        assert "other content" in await person.screen()
        await person.press("r", "1")
        await person.choose("Play its seed again")
        await person.press("enter")
        assert "77/77 HP" in await person.screen()
        await person.press("q", "r", "2", "1")
        screen = await person.screen()
    assert "/123 HP" in screen and "keeps the content that it began with" in screen
    assert [file.label().plan.seed for file in files(tmp_path)] == ["SPIRE-7"] * 2
    assert first.path.read_bytes() == kept


@in_event_loop
async def test_a_run_that_is_open_elsewhere_is_neither_resumed_nor_deleted(tmp_path):
    async with local(tmp_path) as person:
        await start(person)
        await person.press("q")
        (file,) = files(tmp_path)
        with file.held():
            for keys in (["c"], ["r", "1", "3", "y"]):
                await person.press(*keys)
                assert "open in another window" in await person.screen()
        assert file.path.exists()
        await person.press("r", "1", "3", "y")
    assert list((tmp_path / "saves").iterdir()) == []


@in_event_loop
async def test_damaged_saves_are_named_and_left_as_they_are(tmp_path):
    async with local(tmp_path) as person:
        await start(person)
    (file,) = files(tmp_path)
    whole = file.path.read_bytes()
    damaged = {
        file.path: whole[:-500],
        file.path.with_stem("relabelled"): whole.replace(b'"quest":"r', b'"quest":"x', 1).replace(b':"20', b':"19', 1),
        file.path.with_stem("empty"): b"",
        file.path.with_stem("later"): whole.replace(b'"format":1', b'"format":2', 1),
    }
    for path, data in damaged.items():
        path.write_bytes(data)
    async with local(tmp_path) as person:
        await person.press("c")
        assert re.search(r"is\s+not\s+JSON", await person.screen())
        await person.press("r")
        details = [choice.detail.plain for choice in person.scene_screen.scene.choices]
        assert (
            sum("is damaged" in words for words in details) == sum("later release" in words for words in details) == 1
        )
        await person.press("2", "1")
        assert re.search(r"is\s+damaged", await person.screen())
        await start(person)
    assert {path: path.read_bytes() for path in damaged} == damaged


@in_event_loop
async def test_a_full_disk_is_told_and_the_next_action_saves_again(tmp_path):
    async with local(tmp_path) as person:
        await person.press("n", "enter", "enter")
        (file,) = files(tmp_path)
        kept = file.path.read_bytes()
        with patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
            await person.press("1")
        assert "Not saved: No space left" in await person.screen() and file.path.read_bytes() == kept
        await person.press("e")
        assert "Not saved" not in await person.screen() and file.label().depth == 1
        with patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
            await person.press("e", "q")
            assert "Leave unsaved?" in await person.screen()
            await person.press("n")
        await person.press("q", "c")
        assert "Turn 3" in await person.screen()
