"""The randomly dealt offers of one shard, as arrays of small integers.

They are half of the largest table, and NumPy sums them several times faster than SQL that groups by their strings.
"""

from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.core.vocabulary import NodeKind
from echospire_sim.telemetry.manifest import StoredShard

Array = npt.NDArray[Any]

# Seeds fall into this many batches at random, and whole batches are the clusters of an interval.
BATCHES = 128
# Rates are summed in millionths, so that every sum is exact and the size of shards changes no figure.
MILLION = 1_000_000
# A depth that no run reaches.
NEVER = np.iinfo(np.int16).max
_NODES = NodeKind.words()


class EffectSums(NamedTuple):
    """What an effect is estimated from: by item, and added up over cells."""

    picks: Array
    # The wins after its offers, beyond those expected in their strata.
    surplus: Array
    information: Array
    # The variance that the dealing alone gives `surplus`.
    dealt: Array
    # These two are also by batch.
    offers: Array
    scores: Array


class OfferTrials(NamedTuple):
    """One element for each card dealt as a reward."""

    run: Array
    depth: Array
    # A number for the depth and the node.
    stratum: Array
    # Its place among the cards.
    item: Array
    batch: Array
    won: Array
    taken: Array
    # True for one item of each offer.
    leads: Array


class RelicOffers(NamedTuple):
    """The shard's number of runs, and then one element for each relic dropped or put on sale."""

    runs: int
    run: Array
    # The same for the relics of one offer, and for no others.
    offer: Array
    depth: Array
    # A number for the depth and the node.
    place: Array
    item: Array
    batch: Array
    won: Array
    taken: Array
    is_drop: Array


def read_trials(
    data: StoredSweep, shard: StoredShard, cards: list[str], relics: list[str]
) -> tuple[OfferTrials, RelicOffers]:
    runs = _read(data, shard, "runs", "run_id seed outcome")
    offers = _read(data, shard, "offers", "run_id position source node depth item_kind item_id taken")
    run = (offers["run_id"].to_numpy() - runs["run_id"][0].as_py()).view(np.int64)
    position, taken = offers["position"].to_numpy(), offers["taken"].to_numpy(zero_copy_only=False)
    batch, won = (runs["seed"].to_numpy() % BATCHES).astype(np.uint8), _is(runs["outcome"], "win")
    depth = offers["depth"].to_numpy()

    def described(rows: Array, ids: list[str]) -> tuple[Array, Array, Array, Array, Array]:
        place = depth[rows].astype(np.int32) * len(_NODES) + _places(offers["node"], _NODES, rows)
        return place, _places(offers["item_id"], ids, rows), batch[run[rows]], won[run[rows]], taken[rows]

    rewards, shown = np.flatnonzero(_is(offers["source"], "reward")), np.flatnonzero(_is(offers["item_kind"], "relic"))
    is_drop = _is(offers["source"], "drop")[shown]
    return (
        OfferTrials(run[rewards], depth[rewards], *described(rewards, cards), leads=position[rewards] == 0),
        RelicOffers(shard.runs, run[shown], shown - position[shown], depth[shown], *described(shown, relics), is_drop),
    )


def first_held(data: StoredSweep, shard: StoredShard, cards: list[str]) -> Array:
    """By run and then by each of these cards: the depth at which it joined the deck, or `NEVER`."""
    stored = _read(data, shard, "cards", "run_id card_id first_held")
    first_run = _read(data, shard, "runs", "run_id")["run_id"][0].as_py()
    run, depth = (stored["run_id"].to_numpy() - first_run).view(np.int64), stored["first_held"].fill_null(NEVER)
    depths = np.full((shard.runs, len(cards)), NEVER, np.int16)
    for place, card in enumerate(cards):
        rows = _is(stored["card_id"], card)
        depths[run[rows], place] = depth.to_numpy()[rows]
    return depths


def add_at(totals: Array, places: Array, amounts: Array | None = None) -> None:
    totals += np.bincount(places, amounts, totals.size).reshape(totals.shape)


def _read(data: StoredSweep, shard: StoredShard, table: str, columns: str) -> dict[str, Any]:
    encoded = pa.BufferReader(data.file(shard, table).read_bytes())
    stored = pq.ParquetFile(encoded).read(columns.split(), use_threads=False)
    return {
        name: column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
        for name, column in zip(stored.column_names, stored.columns, strict=True)
    }


def _is(column: Any, word: str) -> Array:
    matches: Array = column.indices.to_numpy() == pc.index(column.dictionary, word).as_py()
    return matches


def _places(column: Any, words: list[str], rows: Array) -> Array:
    """Where the value in each of these rows stands among `words`."""
    places: Array = pc.index_in(column.dictionary, pa.array(words, pa.string())).fill_null(0).to_numpy()
    codes: Array = column.indices.to_numpy()
    return places.take(codes[rows])
