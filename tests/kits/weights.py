"""Packs with weights of their own, made from the shipped ones with no training."""

import shutil
from dataclasses import replace
from functools import cache

import echospire_sim as es
from echospire_policies.learned.weights import read_weights, weights_file
from echospire_sim.ruleset.loading.players import SHIPPED_PLAYERS
from kits.fights import PACK

FEW = {"classes": ["anchor"], "factions": ["valerii"], "policies": ["regular"], "runs": 3, "adapt": False}
FEW_WORDS = ("--class", "anchor", "--faction", "valerii", "--policy", "regular", "--no-adapt")


@cache
def other_weights(version=0):
    """Each version plays unlike the others and the shipped weights. With no rows for ids, the file is small."""
    weights, nets = read_weights(*SHIPPED_PLAYERS.files["anchor"]), {}
    for name, (keys, table) in weights.nets.items():
        rows = [row for row, key in enumerate(keys) if ":" not in key]
        altered = table[rows]
        altered[version::2, :-1] *= -1
        nets[name] = [keys[row] for row in rows], altered
    return weights_file(replace(weights, nets=nets))


def pack_with(folder, **files):
    """The frozen pack, with the first of the other weights for the Anchor unless files are given."""
    shutil.copytree(PACK, folder)
    (folder / "players").mkdir()
    for hero, data in (files or {"anchor": other_weights()}).items():
        (folder / "players" / f"{hero}.json").write_bytes(data)
    return folder


def played(out, content, *experiment, **options):
    return es.sweep(*experiment, out=out, content=content, report=False, progress=False, **FEW | options)


def runs_of(results, **where):
    """How each run went, in a form that no name of a variant or hash of content is part of."""
    runs = results.runs.filter(True, **where).sort("seed")
    return runs.select("seed", "outcome", "decisions", "total_turns", "gold_earned").collect().rows()
