"""Small sweeps of the frozen pack, made hard enough that about half of the runs are won."""

import shlex
from functools import cache

import echospire_sim as es
from kits.fights import frozen_pack

HARDER = {"difficulties.standard.hp_percent": 172, "difficulties.standard.damage_percent": 172}
# One realm, for a test that needs thousands of runs.
SHORTER = dict.fromkeys(HARDER, 222) | {"quests.rift_run.realms": [{"map": "rift"}]}
PAIR = {"classes": "anchor", "factions": "valerii", "policies": "heuristic"}


@cache
def even_pack():
    return frozen_pack().changed(changes=HARDER)


@cache
def short_pack():
    return frozen_pack().changed(changes=SHORTER)


def small_sweep(out, experiment=None, **chosen):
    return es.sweep(experiment, out=out, report=False, **{"content": even_pack(), **PAIR} | chosen)


def anchor_only(content):
    """Options that leave one class to play, for a command that plays every pair."""
    others = [key for key in content.pack.classes if key != "anchor"]
    return [f"--set=factions.{key}.bans=[{', '.join(others)}]" for key in content.pack.factions]


def suggested(suggestion):
    """The changes that a suggestion's options make."""
    words = shlex.split(suggestion)
    assert words and set(words[::2]) == {"--set"}
    return words[1::2]
