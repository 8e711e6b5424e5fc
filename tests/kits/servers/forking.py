"""Starts servers and jobs as forks of a process that has imported them already, which saves seconds each time.

Run as a program, this file is that process or else a stand-in for one of its forks. The stand-in hands over its
streams, environment and arguments, and takes back the exit code. Each of the two ends when the other does.
"""

import json
import os
import socket
import sys

STREAMS = ("stdin", "stdout", "stderr")
# The environment variable that says where to ask for a fork.
ADDRESS = "TEST_FORK_SERVER"


def start_server():
    """For this process and all that it starts. Gives a function that ends it."""
    import subprocess
    import tempfile

    folder = tempfile.TemporaryDirectory()
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address := f"{folder.name}/forks")
        listener.listen()
        words = [sys.executable, "-P", __file__, str(listener.fileno())]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        process = subprocess.Popen(
            words, env=environment, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], cwd=folder.name
        )
    os.environ[ADDRESS] = address
    return lambda: (process.communicate(), folder.cleanup())


def stand_in(address, module, *words):
    with socket.socket(socket.AF_UNIX) as link:
        link.connect(address)
        socket.send_fds(link, [b"."], [0, 1, 2])
        link.sendall(json.dumps([module, words, dict(os.environ), os.getcwd()]).encode() + b"\n")  # noqa: PTH109
        sys.exit(ord(link.recv(1) or b"\1"))


def serve_forks(listener):
    """Until its input closes. It imports nothing until a fork is first asked for."""
    import gc
    import select

    def is_asked():
        return sys.stdin not in select.select([listener, sys.stdin], [], [])[0]

    if not is_asked():
        return
    gc.disable()
    _prepare(listener.getsockname())
    gc.freeze()
    gc.set_threshold(200_000, 10, 100)
    gc.enable()
    forks = set()
    while is_asked():
        with listener.accept()[0] as link:
            if not (fork := os.fork()):
                _become(link)
        forks = {fork, *(other for other in forks if not os.waitpid(other, os.WNOHANG)[0])}
    for fork in forks:
        os.waitpid(fork, 0)


def _hasten_the_admin():
    """Tests would spend most of their time waiting for a page's next poll, and quicker polls would take their CPU.

    So a page polls soon after each write to the database, and otherwise at the usual pace.
    """
    import time
    from contextlib import contextmanager

    from echospire_sim.admin import widgets
    from echospire_sim.admin.balance import jobs
    from echospire_sim.admin.page import POLL_SECONDS
    from echospire_sim.service.storage.database import Database

    writes, usual_writing, usual_poll = 0, Database.writing, widgets.poll

    @contextmanager
    def writing(database):
        nonlocal writes
        with usual_writing(database) as session:
            yield session
        writes += 1

    def poll(seconds, handler, immediate=False):
        seen, due = writes, 0 if immediate else time.monotonic() + POLL_SECONDS

        def tick():
            nonlocal seen, due
            if seen == writes and time.monotonic() < due:
                return None
            seen, due = writes, time.monotonic() + POLL_SECONDS
            return handler()

        # Tabs hear of one another by way of files.
        usual_poll(0.1, handler if handler.__name__ == "_watch_tabs" else tick, immediate)

    Database.writing, widgets.poll = writing, poll
    jobs.POLL_SECONDS = 0


def _prepare(address):
    from pathlib import Path

    from pwdlib import PasswordHash
    from pwdlib.hashers.argon2 import Argon2Hasher

    import echospire_sim as es
    import echospire_sim.admin.site
    import echospire_sim.cli
    from echospire_policies.learned.training.self_play import play_runs
    from echospire_policies.registry import find_policy
    from echospire_sim.core.compiler.cache import compiled
    from echospire_sim.devtools.bench.compiling import compile_everything
    from echospire_sim.game.game import load_engine
    from echospire_sim.report import templates
    from echospire_sim.runner.forks.hints import load_hints
    from echospire_sim.runner.forks.offers import play_forks
    from echospire_sim.runner.player import WorkerInputs
    from echospire_sim.service.accounts import users
    from echospire_sim.service.jobs import job_process, runner
    from echospire_sim.service.storage import database

    sys.path.append(str(Path(__file__).parents[2]))
    from kits import brief_adapting

    # No test cuts the power.
    database._PRAGMAS += ("synchronous = OFF",)
    _hasten_the_admin()
    brief_adapting.shorten()
    job_process._BUSY_SECONDS = 0.1
    runner._COMMAND = command(address, runner._COMMAND[-1])
    users._HASHER = PasswordHash([Argon2Hasher(time_cost=1, memory_cost=8, parallelism=1)])
    compile_everything()
    # Loaded here, these are not loaded again by each job and each server.
    WorkerInputs.single(es.load_content(), *map(find_policy, ("heuristic", "regular"))).warm_up()
    load_hints()
    for kernel in (play_runs, play_forks):
        compiled(kernel)
    load_engine()
    # A job is given a snapshot, and most of one's entries are those of a pack that has been compiled here.
    for pack in (None, os.path.normpath(f"{__file__}/../../../pack")):
        es.load_content(pack).changed()
    for page_part in templates._environment().list_templates(["html"]):
        templates._environment().get_template(page_part)


def _become(link):
    import threading
    import traceback

    code = 1
    try:
        for number, stream in enumerate(socket.recv_fds(link, 1, 3)[1]):
            os.dup2(stream, number)
            os.close(stream)
            # The old objects remember what kind of file they had.
            reopened = os.fdopen(number, "w" if number else "r", 1, errors="backslashreplace", closefd=False)
            vars(sys).update(dict.fromkeys([STREAMS[number], f"__{STREAMS[number]}__"], reopened))
        module, sys.argv[1:], environment, folder = json.loads(link.makefile().readline())
        os.environ.clear()
        os.environ.update(environment)
        os.chdir(folder)
        threading.Thread(target=lambda: link.recv(1) or os._exit(1), daemon=True).start()
        sys.modules[module].main()
        code = 0
    except SystemExit as stop:
        code = stop.code or 0
    except Exception:
        traceback.print_exc()
    finally:
        try:
            sys.stdout.flush()
            link.send(bytes([code]))
        finally:
            os._exit(0)


def command(address, module, *words):
    """It runs the module's `main`. A signal reaches only the stand-in."""
    return [sys.executable, "-I", "-S", __file__, address, module, *words]


if __name__ == "__main__":
    stand_in(*sys.argv[1:]) if sys.argv[2:] else serve_forks(socket.socket(fileno=int(sys.argv[1])))
