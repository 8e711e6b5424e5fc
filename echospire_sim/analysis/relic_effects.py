"""The causal effect of a relic's dropping, from every drop of every run.

A relic that is held is not dealt again, so the runs that hold more relics, which also win more, are likelier to be
dealt each of the rest. Its chance is the same, though, in all drops at one depth and kind of node to runs that hold as
many relics of each rarity and do not hold it. Those drops are a stratum, and within it the dealing is a randomised
trial.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from echospire_sim.analysis.offer_trials import BATCHES, MILLION, Array, EffectSums, RelicOffers, add_at
from echospire_sim.core.limits import MAX_AURAS
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.ruleset.schema.entries import Pack


class _Drops(NamedTuple):
    """One element for each drop. The last three have a column for each relic."""

    stratum: Array
    batch: Array
    won: Array
    could_drop: Array
    dropped: Array
    taken: Array


def relic_sums(shards: Callable[[], Iterable[RelicOffers]], pack: Pack, quest_id: str) -> EffectSums:
    """For one cell, which is read twice: for each stratum's rates, and then for each batch's part in the estimate."""
    rarities = np.array([[relic.rarity == word for word in DRAFTED] for relic in pack.relics.values()], np.int64)
    rarities = rarities.reshape(-1, len(DRAFTED))
    layers = (layer for leg in pack.quests[quest_id].realms for layer in pack.maps[leg.map].layers)
    # A layer's own relic is not dealt at random, and whether it drops decides what else does.
    authored = [depth for depth, layer in enumerate(layers, 1) if layer.relic]
    strata, counts = _counted((_drops(offers, rarities, authored) for offers in shards()), len(rarities))
    size, wins, dealt, dealt_wins, picks = counts
    some = np.maximum(size, 1)
    chance, rate = dealt / some, wins / some
    millionths = dealt * MILLION // some, wins * MILLION // some
    offers, scores = np.zeros((2, len(rarities), BATCHES))
    for drops in (_drops(shard, rarities, authored) for shard in shards()):
        stratum = np.searchsorted(strata, drops.stratum)
        surprise = drops.dropped * MILLION - millionths[0][stratum]
        surplus = drops.won[:, None] * MILLION - millionths[1][stratum]
        places = (np.arange(len(rarities)) * BATCHES + drops.batch[:, None]).ravel()
        add_at(offers, places, drops.dropped.ravel())
        add_at(scores, places, (drops.could_drop * surprise * surplus // MILLION).ravel())
    weights = dealt * (1 - chance)
    return EffectSums(
        picks=picks.sum(axis=0),
        surplus=(dealt_wins - dealt * rate).sum(axis=0),
        information=weights.sum(axis=0),
        dealt=(weights * rate * (1 - rate) * size / np.maximum(size - 1, 1)).sum(axis=0),
        offers=offers,
        scores=scores / MILLION,
    )


def _counted(shards: Iterable[_Drops], relics: int) -> tuple[Array, Array]:
    """The strata that occur and, by stratum and relic: its trials, their wins, its drops, their wins, and its picks."""
    strata, counts = np.zeros(0, np.int64), np.zeros((5, 0, relics), np.int64)
    for drops in (drops for drops in shards if len(drops.stratum)):
        wider = np.union1d(strata, drops.stratum)
        grown = np.zeros((5, len(wider), relics), np.int64)
        grown[:, np.searchsorted(wider, strata)] = counts
        order, won = np.argsort(drops.stratum), drops.won[:, None]
        present, starts = np.unique(drops.stratum[order], return_index=True)
        trials = np.stack([drops.could_drop, drops.could_drop & won, drops.dropped, drops.dropped & won, drops.taken])
        grown[:, np.searchsorted(wider, present)] += np.add.reduceat(trials[:, order], starts, 1, np.int64)
        strata, counts = wider, grown
    return strata, counts


def _drops(offers: RelicOffers, rarities: Array, authored: list[int]) -> _Drops:
    """A run's rows are in the order that they were offered, so whatever it took in an earlier row it holds."""
    rows = np.flatnonzero(offers.is_drop & ~np.isin(offers.depth, authored))
    _, leaders, drop = np.unique(offers.offer[rows], return_index=True, return_inverse=True)
    first = rows[leaders]
    taken_at = np.full((offers.runs, len(rarities)), len(offers.run), np.int32)
    taken_at[offers.run[offers.taken], offers.item[offers.taken]] = np.flatnonzero(offers.taken)
    held = taken_at[offers.run[first]] < first[:, None]
    dropped, taken = np.zeros((2, *held.shape), bool)
    dropped[drop, offers.item[rows]] = True
    taken[drop, offers.item[rows]] = offers.taken[rows]
    stratum = offers.place[first].astype(np.int64)
    for count in (held @ rarities).T:
        stratum = stratum * (MAX_AURAS + 1) + count
    return _Drops(stratum, offers.batch[first], offers.won[first], ~held, dropped & ~held, taken & ~held)
