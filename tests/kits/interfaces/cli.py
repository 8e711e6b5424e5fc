"""Runs the command line in this process, or in a fresh one."""

import gc
import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

import typer

from echospire_sim.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


# Typer would otherwise build every command again for each call.
typer.main.get_command = cache(typer.main.get_command)


class AsciiTerminal(io.TextIOWrapper):
    def __init__(self):
        super().__init__(io.BytesIO(), "ascii", write_through=True)

    def getvalue(self):
        return self.buffer.getvalue().decode()


def echospire(*words, terminal=io.StringIO):
    out, err = terminal(), io.StringIO()
    thresholds = gc.get_threshold()
    with patch.object(sys, "argv", ["echospire", *map(str, words)]), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as stop:
            return Ran(stop.code or 0, out.getvalue(), err.getvalue())
        finally:
            # The command line sets those that suit a short process.
            gc.set_threshold(*thresholds)
    raise AssertionError("the command line always exits")


def command(*words):
    return [sys.executable, "-m", "echospire_sim", *map(str, words)]


def in_new_process(*words, **environment):
    done = subprocess.run(command(*words), env=os.environ | environment, capture_output=True, text=True, timeout=600)
    return Ran(done.returncode, done.stdout, done.stderr)
