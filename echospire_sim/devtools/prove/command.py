"""`prove`: checks its options, and runs the parts that were asked for."""

import time
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Unpack

from echospire_sim.devtools.prove import flags, learned_players, people, play_answers
from echospire_sim.devtools.prove.intervals import against_a_large_sweep, paired_runs
from echospire_sim.devtools.prove.trials import ProofCheck, ProofTrials
from echospire_sim.errors import InputError, checked_count, typed_id, unknown
from echospire_sim.runner.request import Ids, RunOptions, listed, parse_options

USUAL_PARTS = ("detection", "late", "alike", "coverage", "swap", "compare")
# These need the learned players, and most take about as long as all of those.
_LONG_PARTS = {
    "levels": learned_players.faults_at_every_level,
    "adapting": learned_players.noise_of_learning,
    "synergies": play_answers.planted_synergy,
    "builds": play_answers.planted_builds,
    "choices": play_answers.planted_false_choice,
    "review": play_answers.planted_blunders,
    "seeds": play_answers.fair_seeds,
    "people": people.bots_as_people,
}
PARTS = (*USUAL_PARTS, *_LONG_PARTS)
_MOST = 100_000


@dataclass
class Proof:
    passed: bool
    checks: list[ProofCheck]
    # The hash of the content, before anything was planted.
    content: str
    runs: int
    seconds: float


def prove(parts: Ids = None, *, repeats: int = 20, intervals: int = 1000, **options: Unpack[RunOptions]) -> Proof:
    """`runs` is for each pair in a sweep for detection, 1,000 by default, and every other size is a share of it."""
    wanted = [typed_id(part) for part in listed(parts) or USUAL_PARTS]
    if problems := [f"--part: {unknown('part', part, PARTS)}" for part in wanted if part not in PARTS]:
        raise InputError(*problems)
    sizes = checked_count(repeats, "--repeats", _MOST), checked_count(intervals, "--intervals", _MOST)
    trials = ProofTrials(parse_options(options | {"adapt": False}, 1000, _MOST), *sizes)
    began = time.perf_counter()
    checks = list(_checks(trials, wanted))
    passed = all(check.passed is not False for check in checks)
    return Proof(passed, checks, trials.content.hash, trials.played, time.perf_counter() - began)


def _checks(trials: ProofTrials, parts: Container[str]) -> Iterator[ProofCheck]:
    if "detection" in parts or "late" in parts:
        yield from flags.planted_faults(trials, parts)
    if "alike" in parts:
        yield from flags.alike_cards(trials)
    if "coverage" in parts or "swap" in parts:
        yield from against_a_large_sweep(trials, parts)
    if "compare" in parts:
        yield from paired_runs(trials)
    for name, part in _LONG_PARTS.items():
        if name in parts:
            yield from part(trials)
