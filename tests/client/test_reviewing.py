"""The review at the end screen."""

import pytest

from echospire_sim.studies.review import command
from kits.fights import frozen_pack
from kits.interfaces.client import WALKOVER, Wire, in_event_loop, local, one_node, online, start
from kits.interfaces.service import in_process

SHORT = one_node({"nodes": {"skirmish": 1}})


@pytest.fixture(autouse=True)
def few_rollouts(monkeypatch):
    monkeypatch.setitem(command.ROLLOUTS, "regular", 100)


async def review_and_leave(person):
    await person.play_until()
    await person.press("v")
    screen = await person.screen()
    assert "Your chance of winning" in screen and "█" in screen and "No decision was shown to cost anything." in screen
    await person.press("escape")
    assert person.offers("Review this run")
    await person.press("enter")
    assert person.offers("quit")


@in_event_loop
async def test_a_local_run(tmp_path):
    async with local(tmp_path, *WALKOVER, patch=SHORT) as person:
        await start(person)
        await review_and_leave(person)


@in_event_loop
async def test_an_online_run(tmp_path):
    with in_process({"data": tmp_path / "server"}, frozen_pack().changed([SHORT], WALKOVER)) as api:
        async with online(tmp_path / "client", wire := Wire(api)) as person:
            await person.sign_up()
            await start(person)
            await review_and_leave(person)
    assert sum(path.endswith("/playthrough") for path in wire.paths) == 1
