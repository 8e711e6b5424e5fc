"""The time from an edit to a verdict. Edits are drawn at random, so that none is tuned to or found in a cache."""

import json
import math
import random
import secrets
from functools import partial
from pathlib import Path

from echospire_sim.devtools.bench.timing import BenchRun
from echospire_sim.errors import JobError
from echospire_sim.files.yaml_documents import read_yaml
from echospire_sim.ruleset.content import load_content

_DICE = random.SystemRandom()
_GRID_VALUES = 10
_PILOT_RUNS = 500
# Adapted players part on most runs, whatever the edit, so this needs no pilot.
_ADAPTED_RUNS = 7000
FAULTS = Path(__file__).with_name("faults.yaml")


def grid(bench: BenchRun) -> None:
    """A copy of one of the bosses ends the default quest, and is met nowhere else."""
    game, folder = load_content().snapshot(), bench.new_folder()
    boss = _DICE.choice([key for key, one in game["encounters"].items() if one["tier"] == "boss"])
    quest = game["quests"][name := game["rules"]["default_quest"]]
    quest["realms"][-1]["bosses"] = ["last_boss"]
    fight = game["encounters"][boss] | {"enemies": ["last_boss"], "weight": 0}
    added = {"enemies": {"last_boss": game["enemies"][boss]}, "encounters": {"last_boss": fight}}
    (patch := folder / "last_boss.yaml").write_text(json.dumps(added | {"quests": {name: quest}}), "utf-8")
    values = [game["enemies"][boss]["hp"] * (75 + 5 * step) // 100 for step in range(_GRID_VALUES)]
    (experiment := folder / "grid.yaml").write_text(json.dumps({"grid": {"enemies.last_boss.hp": values}}), "utf-8")
    chosen: tuple[object, ...] = (
        "--patch",
        patch,
        "--policy",
        "regular",
        "--no-adapt",
        "--class",
        _DICE.choice([*game["classes"]]),
    )
    chosen += ("--runs", bench.sized(1000), "--seed", secrets.randbits(63), "--no-report", "--json")

    def play(*words: object) -> tuple[float, int]:
        played = bench.echospire("sweep", *words, *chosen, "--out", bench.new_folder(), pinned=True).json
        return played["seconds"], played["decisions"]

    together, apart = play(experiment), [play("--set", f"enemies.last_boss.hp={value}") for value in values]
    if together[1] != sum(decisions for _, decisions in apart):
        raise JobError("the grid played other runs than its points did one by one.")
    share = together[0] / sum(seconds for seconds, _ in apart)
    bench.record("A grid of ten values of the last boss, fixed players", "x playing all", share, at_most=0.25)


def comparisons(bench: BenchRun) -> None:
    cards = load_content().snapshot()["cards"]
    attacks = [key for key, card in cards.items() if "class" in card and "damage" in card.get("values", {})]
    card = cards[key := _DICE.choice([key for key in attacks if cards[key]["rarity"] in ("common", "uncommon")])]
    edit = f"cards.{key}.values.damage={math.ceil(card['values']['damage'] * 1.25)}"

    def compare(*words: object) -> tuple[float, float, float]:
        ran = bench.play("compare", "--set", edit, "--class", card["class"], "--out", bench.new_folder(), *words)
        return ran.wall, 50 * (ran.json["high"] - ran.json["low"]), ran.peak_mb

    pilot = compare("--no-adapt", "--runs", bench.sized(_PILOT_RUNS))[1]
    small = ("--runs", 10) * (bench.scale < 1)
    for work, words, target in (
        ("fixed players, with the runs for ±1 point", small or ("--runs", math.ceil(_PILOT_RUNS * pilot**2)), 5),
        ("fixed players, until the answer is known", small, None),
        ("with adapting, with the runs for ±1 point", small or ("--runs", _ADAPTED_RUNS), 60),
        ("with adapting, until the answer is known", small, None),
    ):
        seconds, half_width, peak = compare(*words, *["--no-adapt"] * work.startswith("fixed"))
        record = partial(bench.record, f"compare of a class's card, {work}")
        record("s", seconds, at_most=target)
        record("± points", half_width)
        record("peak MB", peak, at_most=1000)


def tuning(bench: BenchRun) -> None:
    small = ("--runs", 100, "--budget", 7000) * (bench.scale < 1)
    for fault, (path, least, most) in read_yaml(FAULTS).data.items():
        edit, out = f"{path}={_DICE.randint(least, most)}", bench.new_folder() / "fix.yaml"
        # It exits with 1 if it does not reach the band.
        tuned = bench.play("tune", "--set", edit, "--policy", "regular", "--out", out, *small, codes=(0, 1))
        record = partial(bench.record, f"tune of {fault}, with adapting")
        record("s", tuned.wall, at_most=240)
        record("cells inside", sum(cell["verdict"] == "inside" for cell in tuned.json["after"]))
        record("peak MB", tuned.peak_mb, at_most=1000)
