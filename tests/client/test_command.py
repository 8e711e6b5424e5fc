"""`echospire play` up to its first screen."""

import logging
import subprocess
import sys
import threading
from unittest.mock import patch

import pytest
from textual import events

from kits.interfaces.cli import echospire
from kits.interfaces.client import in_event_loop, local


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "needs a terminal"),
        (["--server", "http://127.0.0.1:8000", "--set", "rules.min_deck=1"], "cannot go with --set"),
        (["--server", "http://127.0.0.1:8000", "--content", ".", "--patch", "a.yaml"], "--content or --patch"),
        (["--server", "127.0.0.1:8000"], "is not a server's URL"),
        (["--set", "rules.min_dek=1"], "Did you mean"),
        (["--patch", "missing.yaml"], "missing.yaml"),
        (["--seed", "soon"], "is not a seed"),
        (["--policy", "serch"], "Did you mean 'search'?"),
    ],
)
def test_bad_input_is_refused_before_the_screen_opens(tmp_path, words, message):
    ran = echospire("play", "--data", tmp_path, *words)
    assert ran.code == 2 and message in ran.err


def test_help_loads_no_client_and_the_client_loads_no_server():
    script = (
        "import sys, echospire_sim.cli\n"
        "assert not {'textual', 'httpx2', 'numba'} & set(sys.modules)\n"
        "sys.modules |= dict.fromkeys('sqlalchemy fastapi starlette jwt pwdlib redis cachetools nicegui'.split())\n"
        "import echospire_sim.client.launch"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@in_event_loop
async def test_the_menus_work_and_say_so_while_the_engine_compiles(tmp_path):
    compiled = threading.Event()

    def slow_compile():
        logging.getLogger("echospire").warning("Compiling the engine.")
        compiled.wait(60)

    with patch("echospire_sim.client.flows.lobby.load_engine", slow_compile):
        async with local(tmp_path) as person:
            await person.press("n")
            person.app.post_message(events.Key("enter", None))
            await person.sees("Compiling the engine. Ctrl+Q quits.")
            compiled.set()
            await person.sees("99 gold")
