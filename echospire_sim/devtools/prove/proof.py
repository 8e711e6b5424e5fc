"""`prove`: plant known answers, and measure how often the statistics find them."""

import time
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Unpack

from echospire_sim.devtools.prove import flags
from echospire_sim.devtools.prove import intervals as proof_intervals
from echospire_sim.devtools.prove.lab import Check, Lab
from echospire_sim.errors import InputError, checked_count, typed_id, unknown
from echospire_sim.runner.selection import Ids, RunSelection, chosen_content, chosen_seed, listed

PARTS = ("detection", "late", "alike", "coverage", "swap", "compare")
_KEYWORDS = ("content", "patch", "changes", "seed", "workers", "runs")
_MOST = 100_000


@dataclass
class Proof:
    passed: bool
    checks: list[Check]
    # The hash of the content, before anything was planted.
    content: str
    runs: int
    seconds: float


def prove(parts: Ids = None, *, repeats: int = 20, intervals: int = 1000, **chosen: Unpack[RunSelection]) -> Proof:
    """`runs` is for each pair in a sweep for detection, 1,000 by default, and every other size is a share of it."""
    wanted = [typed_id(part) for part in listed(parts, PARTS)]
    problems = [f"--part: {unknown('part', part, PARTS)}" for part in wanted if part not in PARTS]
    problems += [unknown("keyword", word, _KEYWORDS) for word in chosen if word not in _KEYWORDS]
    if problems:
        raise InputError(*problems)
    lab = Lab(
        content=chosen_content(chosen),
        repeats=checked_count(repeats, "--repeats", _MOST),
        runs=checked_count(chosen.get("runs", 1000), "--runs", _MOST),
        intervals=checked_count(intervals, "--intervals", _MOST),
        seed=chosen_seed(chosen),
        workers=chosen.get("workers"),
    )
    began = time.perf_counter()
    checks = list(_checks(lab, wanted))
    passed = all(check.passed is not False for check in checks)
    return Proof(passed, checks, lab.content.hash, lab.played, time.perf_counter() - began)


def _checks(lab: Lab, parts: Container[str]) -> Iterator[Check]:
    if "detection" in parts or "late" in parts:
        yield from flags.planted_faults(lab, parts)
    if "alike" in parts:
        yield from flags.alike_cards(lab)
    if "coverage" in parts or "swap" in parts:
        yield from proof_intervals.against_a_large_sweep(lab, parts)
    if "compare" in parts:
        yield from proof_intervals.paired_runs(lab)
