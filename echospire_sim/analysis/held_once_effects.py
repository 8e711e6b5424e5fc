"""The causal effect of being dealt what can be held only once: a relic, or a unique card.

A relic that is held is not dealt again, so the runs that hold more relics, which also win more, are likelier to be
dealt each of the rest. Its chance is the same, though, in all drops at one depth and kind of node to runs that hold as
many relics of each rarity and do not hold it. Those drops are a stratum, and within it the dealing is a randomised
trial. Unique cards do the same to rewards.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from echospire_sim.analysis.offer_trials import BATCHES, MILLION, Array, EffectSums, OfferTrials, RelicOffers, add_at
from echospire_sim.core.limits import MAX_AURAS
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.ruleset.schema.entries import Pack

# Runs that hold more unique cards of one rarity share a stratum, which keeps the strata's numbers small.
_MOST_TOLD_APART = 7


class _Drops(NamedTuple):
    """One element for each drop or reward. The last three have a column for each item."""

    stratum: Array
    batch: Array
    won: Array
    could_drop: Array
    dropped: Array
    taken: Array


def rarity_columns(rarities: Iterable[str]) -> Array:
    return np.array([[rarity == word for word in DRAFTED] for rarity in rarities], np.int64).reshape(-1, len(DRAFTED))


def relic_sums(shards: Callable[[], Iterable[RelicOffers]], pack: Pack, quest_id: str) -> EffectSums:
    rarities = rarity_columns(relic.rarity for relic in pack.relics.values())
    layers = (layer for leg in pack.quests[quest_id].realms for layer in pack.maps[leg.map].layers)
    # A layer's own relic is not dealt at random, and whether it drops decides what else does.
    authored = [depth for depth, layer in enumerate(layers, 1) if layer.relic]
    return _sums(lambda: (_drops(offers, rarities, authored) for offers in shards()), len(rarities))


def by_cards_held(rarities: Array, trials: OfferTrials, first_held: Array) -> OfferTrials:
    """Divides the strata by how many unique cards of each rarity the run holds, since those make room for others."""
    stratum = trials.stratum
    for of_rarity in filter(np.any, rarities.T.astype(bool)):
        most = min(int(of_rarity.sum()), _MOST_TOLD_APART)
        counts = (first_held[:, of_rarity][trials.run] < trials.depth[:, None]).sum(axis=1)
        stratum = stratum * (most + 1) + counts.clip(max=most)
    return trials._replace(stratum=stratum)


def unique_card_sums(shards: Callable[[], Iterable[tuple[OfferTrials, Array]]], cards: list[int]) -> EffectSums:
    """Each shard comes with its `first_held` for these cards."""
    return _sums(lambda: (_rewards(trials, first_held, cards) for trials, first_held in shards()), len(cards))


def _sums(shards: Callable[[], Iterable[_Drops]], items: int) -> EffectSums:
    """For one cell, which is read twice: for each stratum's rates, and then for each batch's part in the estimate."""
    strata, counts = _counted(shards(), items)
    size, wins, dealt, dealt_wins, picks = counts
    some = np.maximum(size, 1)
    chance, rate = dealt / some, wins / some
    millionths = dealt * MILLION // some, wins * MILLION // some
    offers, scores = np.zeros((2, items, BATCHES))
    for drops in shards():
        stratum = np.searchsorted(strata, drops.stratum)
        surprise = drops.dropped * MILLION - millionths[0][stratum]
        surplus = drops.won[:, None] * MILLION - millionths[1][stratum]
        places = (np.arange(items) * BATCHES + drops.batch[:, None]).ravel()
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


def _counted(shards: Iterable[_Drops], items: int) -> tuple[Array, Array]:
    """The strata that occur and, by stratum and item: its trials, their wins, its drops, their wins, and its picks."""
    strata, counts = np.zeros(0, np.int64), np.zeros((5, 0, items), np.int64)
    for drops in (drops for drops in shards if len(drops.stratum)):
        wider = np.union1d(strata, drops.stratum)
        grown = np.zeros((5, len(wider), items), np.int64)
        grown[:, np.searchsorted(wider, strata)] = counts
        order, won = np.argsort(drops.stratum), drops.won[:, None]
        present, starts = np.unique(drops.stratum[order], return_index=True)
        trials = np.stack([drops.could_drop, drops.could_drop & won, drops.dropped, drops.dropped & won, drops.taken])
        grown[:, np.searchsorted(wider, present)] += np.add.reduceat(trials[:, order], starts, 1, np.int64)
        strata, counts = wider, grown
    return strata, counts


def _rewards(trials: OfferTrials, first_held: Array, cards: list[int]) -> _Drops:
    first, offer = np.flatnonzero(trials.leads), np.cumsum(trials.leads) - 1
    held = first_held[trials.run[first]] < trials.depth[first, None]
    dealt, taken = np.zeros((2, *held.shape), bool)
    rows, columns = np.nonzero(trials.item[:, None] == cards)
    dealt[offer[rows], columns], taken[offer[rows], columns] = True, trials.taken[rows]
    return _Drops(trials.stratum[first], trials.batch[first], trials.won[first], ~held, dealt & ~held, taken & ~held)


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
