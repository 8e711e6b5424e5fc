"""What the benchmark times, and the target for each figure."""

import json
import logging
import shutil
import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from echospire_sim.devtools.bench import admin_pages, api_load, game_steps, peer, second_game, table_encoding, verdicts
from echospire_sim.devtools.bench.timing import BenchRun, Timed
from echospire_sim.report.results import open_results
from echospire_sim.ruleset.content import load_content
from echospire_sim.runner.backends.ray_start import has_ray
from echospire_sim.studies.train.command import RUNS_FROM_WEIGHTS

DUEL = Path(__file__).with_name("duel.yaml")
# Runs in each of the shipped game's cells, and the least multiple of the peer's decisions a second.
_POLICIES = {
    "greedy_damage": (2500, 2.0),
    "heuristic": (500, 0.5),
    "regular": (400, 0.5),
    "expert": (200, 0.1),
    "novice": (400, None),
    "random": (2500, None),
    "greedy_survival": (1000, None),
    "scripted": (500, None),
}
_MILLION_RUNS = 43_500


def _sweep(bench: BenchRun, runs: int, *words: object, pinned: bool = False) -> Timed:
    chosen = ("--runs", bench.sized(runs), "--out", bench.new_folder(), "--no-report")
    words += ("--policy", "heuristic") * ("--policy" not in words)
    return bench.play("sweep", *chosen, *words, pinned=pinned)


def fights(bench: BenchRun) -> None:
    theirs = bench.peer and peer.runs_a_second(bench) * peer.DUELS_PER_RUN
    duel = partial(bench.play, "fight", DUEL, "--policy", "random", "--runs", pinned=True)
    ours = duel(bench.sized(1_000_000)).rate("fights")
    bench.record("Duel, one core", "fights/s", ours)
    if theirs:
        bench.record("Duel, one core", "x peer", ours / theirs, at_least=3)
    bench.record("100 duels, with start-up", "s", duel(100).wall)


def sweeps(bench: BenchRun) -> None:
    for policy, (runs, target) in _POLICIES.items():
        theirs = target and bench.peer and peer.runs_a_second(bench) * peer.DECISIONS_PER_RUN
        played = _sweep(bench, runs, "--policy", policy, pinned=True)
        work = f"Sweep by {policy}, one core"
        turns = open_results(played.json["out"]).sql("SELECT sum(total_turns)::DOUBLE FROM runs").item()
        bench.record(work, "decisions/s", played.rate("decisions"))
        bench.record(work, "turns/s", turns / played.json["seconds"])
        bench.record(work, "runs/s", played.rate("runs"))
        if theirs:
            bench.record(work, "x peer", played.rate("decisions") / theirs, at_least=target)
    searched = _sweep(bench, 3, "--policy", "search", pinned=True)
    bench.record("Sweep by search, one core", "runs/s", searched.rate("runs"), at_least=5)


def training(bench: BenchRun) -> None:
    def train(*words: object) -> Timed:
        bench.echospire("content", "init", pack := bench.new_folder() / "pack")
        return bench.play(
            "train", "--content", pack, "--class", "anchor", "--runs", bench.sized(RUNS_FROM_WEIGHTS), *words
        )

    one, two = train("--workers", 1).rate("runs"), train("--workers", 2)
    bench.record("train, two threads", "runs/s", two.rate("runs"))
    bench.record("train, two threads", "x one thread", two.rate("runs") / one, at_least=1.8)
    bench.record("train, two threads", "peak MB", two.peak_mb, at_most=1000)
    if has_ray():
        on_ray = train("--workers", 2, "--backend", "ray").rate("runs")
        bench.record("train on Ray, two workers", "x threads", on_ray / two.rate("runs"), at_least=0.85)


def threads(bench: BenchRun) -> None:
    one, two = (_sweep(bench, 1000, "--workers", workers).rate("decisions") for workers in (1, 2))
    bench.record("Two threads", "x one thread", two / one, at_least=1.85)


def ray(bench: BenchRun) -> None:
    if not has_ray():
        logging.getLogger("echospire").warning("Ray is not installed, so it is not timed.")
        return
    local, actors = (_sweep(bench, 13_000, "--workers", 2, "--backend", name) for name in ("local", "ray"))
    bench.record("Ray, two workers", "x threads", actors.rate("decisions") / local.rate("decisions"), at_least=0.9)
    bench.record("Ray's start-up and shut-down", "s", actors.wall - actors.json["seconds"])


def telemetry(bench: BenchRun) -> None:
    for runs in (_MILLION_RUNS // 10, _MILLION_RUNS):
        played = _sweep(bench, runs, "--policy", "greedy_survival")
        folder, count = Path(played.json["out"]), played.json["runs"]
        stored = sum(file.stat().st_size for file in folder.rglob("*.parquet"))
        bench.record(f"Sweep of {count:,} runs", "peak MB", played.peak_mb, at_most=1000)
        bench.record(f"Sweep of {count:,} runs", "bytes/run", stored / count)
        reported = bench.echospire("report", folder)
        bench.record(f"Report of {count:,} runs", "s", reported.wall, at_most=15)
        bench.record(f"Report of {count:,} runs", "peak MB", reported.peak_mb, at_most=2000)
    for policy in ("greedy_damage", "heuristic"):
        timed = bench.run([sys.executable, "-m", table_encoding.__name__, policy, bench.sized(2000)], pinned=True).json
        bench.record(f"Encoding the tables of {policy}", "% of time", 100 * (1 - timed["bare"] / timed["encoded"]))
    logged = _sweep(bench, 100, "--events", pinned=True)
    bench.record("Sweep by heuristic with --events, one core", "decisions/s", logged.rate("decisions"))


def studies(bench: BenchRun) -> None:
    default = bench.play("sweep", "--runs", bench.sized(2000), "--out", bench.new_folder())
    bench.record("The default sweep with its report", "s", default.wall, at_most=45)
    bench.record("The default sweep with its report", "peak MB", default.peak_mb, at_most=1000)
    for runs in (10, bench.sized(1000)):
        change = ("--set", "rules.starting_gold=200", "--no-adapt", "--out", bench.new_folder())
        bench.record(f"compare --runs {runs}", "s", bench.play("compare", "--runs", runs, *change).wall)
        valued = bench.play("value", "--class", "anchor", "--runs", runs)
        bench.record(f"value --class anchor --runs {runs}", "s", valued.wall)


def questions(bench: BenchRun) -> None:
    hero, folder = ("--class", "anchor"), bench.new_folder()
    builds = bench.play("builds", *hero, "--runs", max(100, bench.sized(1000)))
    synergies = bench.play("synergies", *hero, "--runs", bench.sized(1500))
    bench.record("builds and synergies of one class", "s", builds.wall + synergies.wall, at_most=120)
    bench.record("builds and synergies of one class", "peak MB", max(builds.peak_mb, synergies.peak_mb), at_most=1000)
    bench.record("seeds, for a week and every pair", "s", bench.play("seeds", "--runs", bench.sized(400)).wall)
    bench.play("sweep", *hero, "--runs", 1, "--no-report", "--out", folder)
    for run in bench.echospire(
        "query", folder, "SELECT policy_id, min(run_id) AS id FROM runs GROUP BY 1", "--json"
    ).json:
        bench.record(
            f"review of a run by {run['policy_id']}", "s", bench.play("review", folder, run["id"]).wall, at_most=10
        )


def _more_cards(bench: BenchRun) -> Path:
    cards = load_content().snapshot()["cards"]
    copies = {f"{name}_copy_{number}": card for name, card in cards.items() for number in range(9)}
    patch = bench.new_folder() / "more_cards.yaml"
    patch.write_text(json.dumps({"cards": copies}), "utf-8")
    return patch


def content(bench: BenchRun) -> None:
    bench.record("content check", "s", bench.echospire("content", "check").wall, at_most=1.5)
    patch = _more_cards(bench)
    checked = bench.echospire("content", "check", "--patch", patch)
    bench.record("content check, ten times the cards", "s", checked.wall)
    for policy in ("greedy_damage", "heuristic"):
        sweep = partial(_sweep, bench, _POLICIES[policy][0], "--policy", policy, pinned=True)
        ratio = sweep("--patch", patch).rate("decisions") / sweep().rate("decisions")
        bench.record(f"Sweep by {policy}, ten times the cards", "x shipped", ratio, at_least=0.8)


def game(bench: BenchRun) -> None:
    stepped = bench.run([sys.executable, "-m", game_steps.__name__, bench.sized(200_000)], pinned=True)
    bench.record("Game.actions() and Game.step()", "steps/s", stepped.rate("steps"), at_least=50_000)


def gym(bench: BenchRun) -> None:
    if find_spec("gymnasium"):
        program = [sys.executable, "-m", f"{__package__}.gym_steps", bench.sized(200_000)]
        for row in bench.run(program, pinned=True).json:
            games, forecasts = row["games"], row["forecasts"]
            work = f"Gymnasium, {f'a vector of {games:,}' if games else 'one game'}{', with forecasts' * forecasts}"
            target = None if forecasts else 1_000_000 if games else 100_000
            bench.record(work, "steps/s", row["steps"] / row["seconds"], at_least=target)
        policy = bench.new_folder() / "last_action.py"
        policy.write_text(
            "def choose_batch(observations, masks):\n    return masks.shape[1] - 1 - masks[:, ::-1].argmax(1)\n"
        )
        played = _sweep(bench, 500, "--policy", policy, pinned=True)
        bench.record("Sweep by a choose_batch that thinks nothing, one core", "decisions/s", played.rate("decisions"))


def api(bench: BenchRun) -> None:
    if find_spec("fastapi"):
        timed = bench.run([sys.executable, "-m", api_load.__name__, bench.new_folder(), bench.sized(15)]).json
        bench.record("An action over HTTP, 95th percentile", "ms", timed["idle_ms"], at_most=50)
        bench.record("The same, beside a sweep", "ms", timed["sweeping_ms"])
        bench.record("Actions over HTTP, at most", "actions/s", timed["most"])


def admin(bench: BenchRun) -> None:
    if find_spec("nicegui") and find_spec("playwright") and shutil.which("chromium"):
        timed = bench.run([sys.executable, "-m", admin_pages.__name__, bench.new_folder(), _more_cards(bench)]).json
        for work, samples in timed.items():
            for seconds in samples:
                target = 1 if work in admin_pages.OPENINGS else 0.3 if work in admin_pages.EDITS else None
                bench.record(f"Admin, ten times the cards: {work}", "s", seconds, at_most=target)


def startup(bench: BenchRun) -> None:
    bench.record("--help", "s", bench.echospire("--help").wall, at_most=0.3)
    small = bench.play("sweep", "--class", "anchor", "--faction", "valerii", "--runs", 100)
    bench.record("100-run sweep with its report", "s", small.wall, at_most=4)


def first_compile(bench: BenchRun) -> None:
    cold = bench.play("sweep", "--runs", 100, environment={"ECHOSPIRE_CACHE": str(bench.new_folder())})
    bench.record("From a cold cache to a 100-run sweep's report", "s", cold.wall, at_most=45)
    bench.record("From a cold cache to a 100-run sweep's report", "peak MB", cold.peak_mb, at_most=1000)


# Each with its usual count of samples.
WORKLOADS: dict[str, tuple[Callable[[BenchRun], None], int]] = {
    "fights": (fights, 5),
    "second_game": (second_game.fights, 1),
    "sweeps": (sweeps, 3),
    "training": (training, 1),
    "threads": (threads, 3),
    "ray": (ray, 1),
    "telemetry": (telemetry, 1),
    "studies": (studies, 1),
    "grid": (verdicts.grid, 3),
    "compare": (verdicts.comparisons, 3),
    "tune": (verdicts.tuning, 1),
    "questions": (questions, 1),
    "content": (content, 3),
    "game": (game, 3),
    "gym": (gym, 3),
    "api": (api, 1),
    "admin": (admin, 1),
    "startup": (startup, 5),
    "compile": (first_compile, 1),
}
