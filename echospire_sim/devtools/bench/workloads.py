"""What the benchmark times, and the target for each figure."""

import json
import logging
import shutil
import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from echospire_sim.analysis.results import open_results
from echospire_sim.devtools.bench import designer, peer, players, steps, writing
from echospire_sim.devtools.bench.sitting import BenchRun, Timed
from echospire_sim.ruleset.content import load_content
from echospire_sim.runner.backends.ray_start import has_ray

DUEL = Path(__file__).with_name("duel.yaml")
# Runs in each of the shipped game's cells, and the least multiple of the peer's decisions a second.
_POLICIES = {
    "greedy_damage": (2500, 2.0),
    "heuristic": (500, 0.5),
    "random": (2500, None),
    "greedy_survival": (1000, None),
    "scripted": (500, None),
}
_MILLION_RUNS = 43_500


def _sweep(sitting: BenchRun, runs: int, *words: object, pinned: bool = False) -> Timed:
    chosen = ("--runs", sitting.sized(runs), "--out", sitting.new_folder(), "--no-report")
    return sitting.play("sweep", *chosen, *words, pinned=pinned)


def fights(sitting: BenchRun) -> None:
    theirs = sitting.peer and peer.runs_a_second(sitting) * peer.DUELS_PER_RUN
    duel = partial(sitting.play, "fight", DUEL, "--policy", "random", "--runs", pinned=True)
    ours = duel(sitting.sized(1_000_000)).rate("fights")
    sitting.record("Duel, one core", "fights/s", ours)
    if theirs:
        sitting.record("Duel, one core", "x peer", ours / theirs, at_least=2)
    sitting.record("100 duels, with start-up", "s", duel(100).wall)


def sweeps(sitting: BenchRun) -> None:
    for policy, (runs, target) in _POLICIES.items():
        theirs = target and sitting.peer and peer.runs_a_second(sitting) * peer.DECISIONS_PER_RUN
        played = _sweep(sitting, runs, "--policy", policy, pinned=True)
        work = f"Sweep by {policy}, one core"
        turns = open_results(played.json["out"]).sql("SELECT sum(total_turns)::DOUBLE FROM runs").item()
        sitting.record(work, "decisions/s", played.rate("decisions"))
        sitting.record(work, "turns/s", turns / played.json["seconds"])
        sitting.record(work, "runs/s", played.rate("runs"))
        if theirs:
            sitting.record(work, "x peer", played.rate("decisions") / theirs, at_least=target)
    searched = _sweep(sitting, 3, "--policy", "search", pinned=True)
    sitting.record("Sweep by search, one core", "runs/s", searched.rate("runs"), at_least=5)


def threads(sitting: BenchRun) -> None:
    one, two = (_sweep(sitting, 1000, "--workers", workers).rate("decisions") for workers in (1, 2))
    sitting.record("Two threads", "x one thread", two / one, at_least=1.85)


def ray(sitting: BenchRun) -> None:
    if not has_ray():
        logging.getLogger("echospire").warning("Ray is not installed, so it is not timed.")
        return
    local, actors = (_sweep(sitting, 13_000, "--workers", 2, "--backend", name) for name in ("local", "ray"))
    sitting.record("Ray, two workers", "x threads", actors.rate("decisions") / local.rate("decisions"), at_least=0.9)
    sitting.record("Ray's start-up and shut-down", "s", actors.wall - actors.json["seconds"])


def telemetry(sitting: BenchRun) -> None:
    for runs in (_MILLION_RUNS // 10, _MILLION_RUNS):
        played = _sweep(sitting, runs, "--policy", "greedy_survival")
        folder, count = Path(played.json["out"]), played.json["runs"]
        stored = sum(file.stat().st_size for file in folder.rglob("*.parquet"))
        sitting.record(f"Sweep of {count:,} runs", "peak MB", played.peak_mb, at_most=1000)
        sitting.record(f"Sweep of {count:,} runs", "bytes/run", stored / count)
        reported = sitting.echospire("report", folder)
        sitting.record(f"Report of {count:,} runs", "s", reported.wall, at_most=15)
        sitting.record(f"Report of {count:,} runs", "peak MB", reported.peak_mb, at_most=2000)
    for policy in ("greedy_damage", "heuristic"):
        timed = sitting.run([sys.executable, "-m", writing.__name__, policy, sitting.sized(2000)], pinned=True).json
        sitting.record(f"Encoding the tables of {policy}", "% of time", 100 * (1 - timed["bare"] / timed["encoded"]))
    logged = _sweep(sitting, 100, "--events", pinned=True)
    sitting.record("Sweep by heuristic with --events, one core", "decisions/s", logged.rate("decisions"))


def studies(sitting: BenchRun) -> None:
    for runs in (10, sitting.sized(1000)):
        change = ("--set", "rules.starting_gold=200", "--out", sitting.new_folder())
        sitting.record(f"compare --runs {runs}", "s", sitting.play("compare", "--runs", runs, *change).wall)
        valued = sitting.play("value", "--class", "anchor", "--runs", runs)
        sitting.record(f"value --class anchor --runs {runs}", "s", valued.wall)


def _more_cards(sitting: BenchRun) -> Path:
    cards = load_content().snapshot()["cards"]
    copies = {f"{name}_copy_{number}": card for name, card in cards.items() for number in range(9)}
    patch = sitting.new_folder() / "more_cards.yaml"
    patch.write_text(json.dumps({"cards": copies}), "utf-8")
    return patch


def content(sitting: BenchRun) -> None:
    sitting.record("content check", "s", sitting.echospire("content", "check").wall, at_most=1.5)
    patch = _more_cards(sitting)
    checked = sitting.echospire("content", "check", "--patch", patch)
    sitting.record("content check, ten times the cards", "s", checked.wall)
    for policy in ("greedy_damage", "heuristic"):
        sweep = partial(_sweep, sitting, _POLICIES[policy][0], "--policy", policy, pinned=True)
        ratio = sweep("--patch", patch).rate("decisions") / sweep().rate("decisions")
        sitting.record(f"Sweep by {policy}, ten times the cards", "x shipped", ratio, at_least=0.8)


def game(sitting: BenchRun) -> None:
    stepped = sitting.run([sys.executable, "-m", steps.__name__, sitting.sized(200_000)], pinned=True)
    sitting.record("Game.actions() and Game.step()", "steps/s", stepped.rate("steps"), at_least=50_000)


def api(sitting: BenchRun) -> None:
    if find_spec("fastapi"):
        timed = sitting.run([sys.executable, "-m", players.__name__, sitting.new_folder(), sitting.sized(15)]).json
        sitting.record("An action over HTTP, 95th percentile", "ms", timed["idle_ms"], at_most=50)
        sitting.record("The same, beside a sweep", "ms", timed["sweeping_ms"])
        sitting.record("Actions over HTTP, at most", "actions/s", timed["most"])


def admin(sitting: BenchRun) -> None:
    if find_spec("nicegui") and find_spec("playwright") and shutil.which("chromium"):
        timed = sitting.run([sys.executable, "-m", designer.__name__, sitting.new_folder(), _more_cards(sitting)]).json
        for work, samples in timed.items():
            for seconds in samples:
                target = 1 if work in designer.OPENINGS else None
                sitting.record(f"Admin, ten times the cards: {work}", "s", seconds, at_most=target)


def startup(sitting: BenchRun) -> None:
    sitting.record("--help", "s", sitting.echospire("--help").wall, at_most=0.3)
    small = sitting.play("sweep", "--class", "anchor", "--faction", "valerii", "--runs", 100)
    sitting.record("100-run sweep with its report", "s", small.wall, at_most=4)


def first_compile(sitting: BenchRun) -> None:
    cold = sitting.play("sweep", "--runs", 1, "--no-report", environment={"ECHOSPIRE_CACHE": str(sitting.new_folder())})
    sitting.record("First compile", "s", cold.wall, at_most=60)
    sitting.record("First compile", "peak MB", cold.peak_mb)


# Each with its usual count of samples.
WORKLOADS: dict[str, tuple[Callable[[BenchRun], None], int]] = {
    "fights": (fights, 5),
    "sweeps": (sweeps, 3),
    "threads": (threads, 3),
    "ray": (ray, 1),
    "telemetry": (telemetry, 1),
    "studies": (studies, 1),
    "content": (content, 3),
    "game": (game, 3),
    "api": (api, 1),
    "admin": (admin, 1),
    "startup": (startup, 5),
    "compile": (first_compile, 1),
}
