"""The randomly dealt offers of one shard, as arrays of small integers.

They are half of the largest table, and NumPy sums them several times faster than SQL that groups by their strings.
"""

from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from echospire_sim.analysis.dataset import Dataset
from echospire_sim.core.vocabulary import NodeKind
from echospire_sim.telemetry.manifest import StoredShard

Array = npt.NDArray[Any]

# Seeds fall into this many batches at random, and whole batches are the clusters of an interval.
BATCHES = 128
_NODES = NodeKind.words()


class Trials(NamedTuple):
    """One element for each item dealt."""

    # A number for the depth, the node and the kind of item.
    stratum: Array
    # Its place among the cards and then the relics.
    item: Array
    batch: Array
    won: Array
    taken: Array
    # True for one item of each offer.
    leads: Array


def read_trials(data: Dataset, shard: StoredShard, cards: list[str], relics: list[str]) -> Trials:
    runs = _read(data, shard, "runs", "run_id seed outcome")
    offers = _read(data, shard, "offers", "run_id position source node depth item_kind item_id taken")
    run = (offers["run_id"].to_numpy() - runs["run_id"][0].as_py()).view(np.int64)
    position, taken = offers["position"].to_numpy(), offers["taken"].to_numpy(zero_copy_only=False)
    rewards = np.flatnonzero(_is(offers["source"], "reward"))
    # A relic that is held is not dealt again, so later drops depend on how the run has gone. Only the first is fair.
    shown = np.flatnonzero(_is(offers["item_kind"], "relic"))
    gained, first_gain = shown[taken[shown]], np.full(shard.runs, len(run))
    np.minimum.at(first_gain, run[gained], gained)
    drops = shown[_is(offers["source"].take(shown), "drop") & (shown - position[shown] <= first_gain[run[shown]])]
    rows = np.concatenate([rewards, drops])
    item = [_places(offers["item_id"], cards, rewards), len(cards) + _places(offers["item_id"], relics, drops)]
    stratum = 2 * (
        offers["depth"].to_numpy()[rows].astype(np.int32) * len(_NODES) + _places(offers["node"], _NODES, rows)
    )
    stratum[len(rewards) :] += 1
    run = run[rows]
    return Trials(
        stratum=stratum,
        item=np.concatenate(item),
        batch=(runs["seed"].to_numpy() % BATCHES).astype(np.uint8)[run],
        won=_is(runs["outcome"], "win")[run],
        taken=taken[rows],
        leads=position[rows] == 0,
    )


def _read(data: Dataset, shard: StoredShard, table: str, columns: str) -> dict[str, Any]:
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
