"""The causal effect of being offered an item.

Cards are dealt at random, so among offers at the same cell, depth and kind of node, being offered an item is a
randomised trial. The estimate compares offers with it and without it inside each such stratum, weighting strata by
how much they tell (a regression with fixed effects). Relics and unique cards are in `held_once_effects.py`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from itertools import compress

import numpy as np
import polars as pl

from echospire_sim.analysis.held_once_effects import by_cards_held, rarity_columns, relic_sums, unique_card_sums
from echospire_sim.analysis.offer_trials import (
    BATCHES,
    MILLION,
    NEVER,
    Array,
    EffectSums,
    OfferTrials,
    add_at,
    first_held,
    read_trials,
)
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.ruleset.schema.entries import Pack
from echospire_sim.telemetry.manifest import StoredShard

ITEM = ["setting", "item_kind", "item_id"]
# A larger cell is read twice instead of being kept in memory.
_MOST_RUNS_KEPT = 200_000
_MOST_THREADS = 4
_SCHEMA = {"setting": pl.Int16, "item_kind": pl.String, "item_id": pl.String, "offers": pl.Int64, "picks": pl.Int64}


def offer_effects(data: StoredSweep) -> pl.DataFrame:
    """One row for each setting and item, with `effect` and its standard `error`; null if it was in every offer.

    `doubt` is the variance of winning after such an offer. An effect over that is in log-odds (Peto's estimate).
    """
    shards: dict[int, dict[int, list[StoredShard]]] = defaultdict(lambda: defaultdict(list))
    settings = data.cells["setting"].to_list()
    for shard in sorted(data.manifest.shards, key=lambda shard: shard.cell):
        shards[settings[shard.cell]][shard.cell].append(shard)
    parts = [pl.DataFrame(schema=_SCHEMA | dict.fromkeys(["effect", "error", "doubt"], pl.Float64))]
    data.fetch("runs", "offers", "cards")
    with ThreadPoolExecutor(min(_MOST_THREADS, pl.thread_pool_size())) as pool:
        for setting, cells in shards.items():
            pack = data.content_of(data.cells["variant"][setting]).pack
            cards, relics = list(pack.cards), list(pack.relics)
            by_cell = pool.map(partial(_of_cell, data, pack), cells.values())
            labels = {"item_kind": ["card"] * len(cards) + ["relic"] * len(relics), "item_id": cards + relics}
            sums = reduce(lambda total, more: EffectSums(*map(np.add, total, more)), by_cell)
            columns = {"setting": setting, **labels, **_estimates(sums)}
            parts.append(pl.DataFrame(columns, parts[0].schema).filter(pl.col("offers") > 0).fill_nan(None))
    return pl.concat(parts).sort(ITEM)


def _of_cell(data: StoredSweep, pack: Pack, shards: list[StoredShard]) -> EffectSums:
    """For the cards, and then the relics."""
    read = partial(read_trials, data, cards=list(pack.cards), relics=list(pack.relics))
    kept = list(map(read, shards)) if sum(shard.runs for shard in shards) <= _MOST_RUNS_KEPT else None
    quest_id = data.manifest.experiment.cells[shards[0].cell].quest_id
    cards = _all_card_sums(lambda: (trials for trials, _ in kept or map(read, shards)), data, pack, shards)
    relics = relic_sums(lambda: (offers for _, offers in kept or map(read, shards)), pack, quest_id)
    return EffectSums(*map(np.concatenate, zip(cards, relics, strict=True)))


def _all_card_sums(
    rewards: Callable[[], Iterable[OfferTrials]], data: StoredSweep, pack: Pack, shards: list[StoredShard]
) -> EffectSums:
    keys = list(pack.cards)
    unique = [key for key, card in pack.cards.items() if "unique" in card.keywords and card.rarity in DRAFTED]
    held = [first_held(data, shard, unique) for shard in shards if unique]
    if not (ever := np.any([(depths < NEVER).any(axis=0) for depths in held], axis=0)).any():
        return _card_sums(rewards, len(keys))
    unique, held = [*compress(unique, ever)], [depths[:, ever] for depths in held]
    places, rarities = [*map(keys.index, unique)], rarity_columns(pack.cards[key].rarity for key in unique)

    def divided() -> Iterable[OfferTrials]:
        return map(partial(by_cards_held, rarities), rewards(), held)

    sums, of_unique = (
        _card_sums(divided, len(keys)),
        unique_card_sums(lambda: zip(divided(), held, strict=True), places),
    )
    for whole, part in zip(sums, of_unique, strict=True):
        whole[places] = part
    return sums


def _card_sums(shards: Callable[[], Iterable[OfferTrials]], items: int) -> EffectSums:
    numbers, size, wins = _strata(shards())
    rate, strata = wins / size, len(size)
    millionths = (wins * MILLION // size).astype(np.float64)
    dealings = np.zeros((items, strata, 2, 2))
    offers, own_surplus = np.zeros((2, items, BATCHES))
    all_surplus = np.zeros((strata, BATCHES))
    for trials in shards():
        stratum, item = numbers.take(trials.stratum), trials.item.astype(np.intp)
        surplus, item_batch = trials.won * float(MILLION) - millionths.take(stratum), item * BATCHES + trials.batch
        add_at(dealings, ((item * strata + stratum) * 2 + trials.won) * 2 + trials.taken)
        add_at(offers, item_batch)
        add_at(own_surplus, item_batch, surplus)
        add_at(all_surplus, stratum * BATCHES + trials.batch, surplus * trials.leads)
    offered, won = dealings.sum(axis=(2, 3)), dealings[:, :, 1].sum(axis=2)
    chance = offered / size
    weights = offered * (1 - chance)
    return EffectSums(
        picks=dealings[..., 1].sum(axis=(1, 2)),
        surplus=(won - offered * rate).sum(axis=1),
        information=weights.sum(axis=1),
        dealt=(weights * rate * (1 - rate) * size / np.maximum(size - 1, 1)).sum(axis=1),
        offers=offers,
        scores=(own_surplus - np.einsum("is,sb->ib", chance, all_surplus)) / MILLION,
    )


def _strata(shards: Iterable[OfferTrials]) -> tuple[Array, Array, Array]:
    """Dense numbers for the strata that occur, and the offers and the wins of each."""
    counts = np.zeros(0, np.int64)
    for trials in shards:
        more = np.bincount((2 * trials.stratum + trials.won)[trials.leads], minlength=len(counts))
        counts = np.pad(more + np.pad(counts, (0, len(more) - len(counts))), (0, len(more) % 2))
    size, wins = counts[::2] + counts[1::2], counts[1::2]
    return np.cumsum(size > 0) - 1, size[size > 0], wins[size > 0]


def _estimates(sums: EffectSums) -> dict[str, Array]:
    offers = sums.offers.sum(axis=1)
    information = np.where(sums.information > 0, sums.information, np.nan)
    # Each batch's part of the estimate, less its share of the whole.
    scores = sums.scores - (sums.surplus / np.maximum(offers, 1))[:, None] * sums.offers
    clustered = (scores**2).sum(axis=1) * BATCHES / (BATCHES - 1)
    # With few offers the clustered variance runs low, so that of the dealing itself is its floor. One imagined
    # surprise is added, so that runs that all ended alike do not give an interval of no width.
    error = np.sqrt(np.maximum(clustered, sums.dealt) + 1) / information
    counts = {"offers": offers.astype(np.int64), "picks": sums.picks.astype(np.int64)}
    doubt = np.where(sums.dealt > 0, sums.dealt, np.nan) / information
    return counts | {"effect": sums.surplus / information, "error": error, "doubt": doubt}
