"""The second game's fights, each timed beside the same fight on the peer."""

import json
import logging
import math
import secrets
import statistics
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from echospire_sim.devtools.bench.timing import BenchRun
from echospire_sim.errors import InputError, JobError
from echospire_sim.files.yaml_documents import read_yaml

PACKS = Path(__file__).parents[3] / "tests" / "packs"
# Each fight costs a start-up, so one long sample of each is cheaper than several short ones.
FIGHTS = 400_000
_STORED_FIGHTS = 200_000
# What `fight --json` and the driver call each of the stored figures.
_OUTCOMES = {"wins": "win_rate", "hp_lost": "mean_hp_lost", "turns": "mean_turns"}
_MOST_ERRORS = 5
# A rare result, such as one loss in 200,000, is far from normal in a small sample.
_STRAY_RESULTS = 3


def fights(bench: BenchRun) -> None:
    if not (PACKS / "peer_fights.yaml").is_file():
        logging.getLogger("echospire").warning(
            "The second game is not timed: it is in the repository's tests/packs, which is not installed with the "
            "package. Run bench from a checkout."
        )
        return
    count, ours, multiples = bench.sized(FIGHTS), {}, {}
    for name, fight in read_yaml(PACKS / "peer_fights.yaml").data.items():
        theirs = bench.peer_driver and _peer_rate(bench, name, fight, count)
        ours[name] = _our_rate(bench, name, fight, count)
        bench.record(f"Second game: {name}", "fights/s", ours[name])
        if theirs:
            multiples[name] = ours[name] / theirs
            bench.record(f"Second game: {name}", "x peer", multiples[name])
    bench.record("Second game, geometric mean", "fights/s", statistics.geometric_mean(ours.values()))
    if multiples:
        slowest = min(multiples, key=multiples.__getitem__)
        bench.record("Second game, geometric mean", "x peer", statistics.geometric_mean(multiples.values()), at_least=2)
        bench.record(f"Second game, lowest multiple: {slowest}", "x peer", multiples[slowest], at_least=1.5)


def _our_rate(bench: BenchRun, name: str, fight: Mapping[str, Any], count: int) -> float:
    scenario = bench.new_folder() / f"{name}.yaml"
    scenario.write_text(json.dumps(fight["scenario"]), "utf-8")
    played = bench.play(
        "fight", scenario, "--content", PACKS / "peer", "--policy", "random", "--runs", count, pinned=True
    )
    # Where the peer has a fault, we match its corrected figures.
    if difference := _difference(played.json, fight.get("corrected", fight["peer"]), count):
        raise JobError(f"The second game's fight '{name}' no longer plays as it does on the peer: {difference}.")
    return played.rate("fights")


def _peer_rate(bench: BenchRun, name: str, fight: Mapping[str, Any], count: int) -> float:
    timed = bench.run([bench.peer_driver, count, secrets.randbits(63), *_in_peer_names(fight["scenario"])], pinned=True)
    wanted = ("seconds", *_OUTCOMES.values())
    try:
        reply = {key: float(timed.json[key]) for key in wanted}
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"--peer-driver: {bench.peer_driver} must print one JSON object with the numbers {', '.join(wanted)}."
        ) from None
    if not 0 < reply["seconds"] <= timed.wall:
        raise InputError(f"--peer-driver: it reported {reply['seconds']:g} seconds, but ran for {timed.wall:.3g}.")
    if difference := _difference(reply, fight["peer"], count):
        raise InputError(f"--peer-driver: it does not play the fight '{name}' as the peer does: {difference}.")
    return count / reply["seconds"]


def _in_peer_names(scenario: Mapping[str, Any]) -> list[object]:
    names, hero = read_yaml(PACKS / "peer_names.yaml").data, scenario["hero"]

    def listed(kind: str, keys: Iterable[str]) -> str:
        return ",".join(names[kind][key.removesuffix("+")] + "+" * key.endswith("+") for key in keys)

    held = [listed(kind, hero.get(kind, ())) for kind in ("relics", "consumables")]
    return [hero["hp"], hero["max_hp"], listed("enemies", scenario["enemies"]), listed("cards", hero["deck"]), *held]


def _difference(played: Mapping[str, float], stored: Mapping[str, list[float]], count: int) -> str | None:
    """The first outcome that is further from its stored mean than chance allows."""
    for figure, key in _OUTCOMES.items():
        mean, spread = stored[figure]
        error = max(spread, _STORED_FIGHTS**-0.5) * math.sqrt(1 / count + 1 / _STORED_FIGHTS)
        if not math.isclose(played[key], mean, abs_tol=_MOST_ERRORS * error + _STRAY_RESULTS / count):
            return f"{key} is {played[key]:.4f}, where {mean:.4f} is expected"
    return None
