"""The benchmark's arithmetic and refusals. How fast anything is, is the benchmark's business."""

import sys

import pytest

from echospire_sim.devtools.bench.timing import BenchFigure, BenchRun
from kits.interfaces.cli import echospire
from kits.interfaces.service import forked_command

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="bench pins processes")


def mock_peer(folder, script):
    file = folder / "my peer"
    file.write_text(f"#!/bin/sh\n{script}\n")
    file.chmod(0o755)
    return file


def medians(ran):
    return {(figure["work"], figure["unit"]): figure["median"] for figure in ran.json["figures"]}


def test_the_ratio_is_our_rate_over_the_peers(tmp_path):
    peer = mock_peer(tmp_path, 'echo "threads: 1 playoutCount: $4 elapsed: 0.02"')
    found = medians(echospire("bench", "--quick", "--only", "fights", "--peer", peer, "--json"))
    assert found["Peer", "runs/s"] == pytest.approx(10_000)
    assert found["Duel, one core", "x peer"] == pytest.approx(found["Duel, one core", "fights/s"] / 267_000)


def test_without_a_peer_there_is_no_ratio(monkeypatch):
    # The test above starts the same commands as new processes.
    monkeypatch.setattr(BenchRun, "echospire", lambda bench, *words, **_: bench.run(forked_command(*words)))
    ran = echospire("bench", "--quick", "--only", "Game", "--only", "fights")
    assert ran.code == 0
    assert "steps/s" in ran.out
    assert "x peer" not in ran.out


@pytest.mark.parametrize(
    ("script", "code", "message"),
    [("echo hello", 2, "printed no 'elapsed:'"), ("echo broken >&2; exit 3", 1, "broken")],
)
def test_another_program_as_the_peer_is_an_error(tmp_path, script, code, message):
    ran = echospire("bench", "--quick", "--only", "fights", "--peer", mock_peer(tmp_path, script))
    assert ran.code == code
    assert message in ran.err


@pytest.mark.parametrize(("words", "message"), [(("--only", "fihgts"), "fights"), (("--peer", "."), "not a program")])
def test_bad_options_are_refused(words, message):
    ran = echospire("bench", *words)
    assert ran.code == 2
    assert message in ran.err


@pytest.mark.parametrize(
    ("target", "met"),
    [({"at_least": 2}, True), ({"at_least": 3}, False), ({"at_most": 2}, True), ({"at_most": 1.5}, False), ({}, None)],
)
def test_a_target_is_judged_on_the_median(target, met):
    row = BenchFigure("work", "s", samples=[9, 1, 2], **target).row()
    assert (row["median"], row["low"], row["high"], row["met"]) == (2, 1, 9, met)
