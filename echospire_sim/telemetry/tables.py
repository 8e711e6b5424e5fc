"""The telemetry tables: their columns, their Parquet form and their digest."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.parquet as pq

from echospire_sim.core.limits import MAX_BODIES, NONE
from echospire_sim.core.vocabulary import Cap, Code, EventKind, ItemKind, NodeKind, OfferSource, Outcome
from echospire_sim.game.events import body_label
from echospire_sim.ruleset.content import id_hash

Column = npt.NDArray[Any]
Columns = dict[str, Column]

# In the order shown to users. Every table starts with run_id, and `runs` then has the cell's labels.
COLUMNS = {
    "runs": "seed outcome death_cause total_turns realms_completed nodes_cleared decisions gold_earned gold_spent "
    "minigames_played minigames_won objectives_met",
    "combats": "combat encounter_id tier realm realm_id depth outcome turns hp_start hp_end max_hp damage_dealt "
    "damage_received block_gained cards_played statuses_applied mechanic_triggers innate_uses ultimate_uses "
    "passive_uses consumables_used cap cap_cause turns_at_play_cap play_cap_cause",
    "cards": "card_id copies first_held drawn played exhausted damage block",
    "offers": "offer position source node depth item_kind item_id price taken",
}
TABLES = tuple(COLUMNS)
# Large, and so written only on request. It is not part of the digest.
EVENTS = "events"
EVENT_COLUMNS = "step combat turn kind body unit_id subject_id amount detail extra"

_SYMBOLS = (
    "death_cause",
    "encounter_id",
    "realm_id",
    "cap_cause",
    "play_cap_cause",
    "card_id",
    "item_id",
    "unit_id",
    "subject_id",
)
_WORDS: dict[str, type[Code]] = {
    "outcome": Outcome,
    "tier": NodeKind,
    "node": NodeKind,
    "kind": EventKind,
    "cap": Cap,
    "source": OfferSource,
    "item_kind": ItemKind,
}
# The value that is stored as null.
_NULLS = {
    "death_cause": 0,
    "unit_id": 0,
    "subject_id": 0,
    "combat": 0,
    "realm_id": 0,
    "cap_cause": 0,
    "play_cap_cause": 0,
    "cap": Cap.NONE,
    "first_held": NONE,
}
_WRAP = 2**64


@cache
def _weight(table: str, name: str) -> np.uint64:
    return np.uint64(id_hash(f"{table}.{name}") | 1)


class Encoder:
    """Turns the core's integer columns into Parquet, for one pack's symbols."""

    def __init__(self, symbols: list[str]) -> None:
        def lookups(words: list[str]) -> tuple[Any, Column]:
            return pa.array(words, pa.string()), np.array([id_hash(word) for word in words], np.uint64)

        self._dictionaries = {name: lookups(code.words()) for name, code in _WORDS.items()}
        self._dictionaries["body"] = lookups([body_label(slot) for slot in range(MAX_BODIES)])
        self._dictionaries |= dict.fromkeys(_SYMBOLS, lookups(symbols))

    def parquet(self, columns: Columns, labels: Mapping[str, str | int]) -> bytes:
        """`labels` are columns with one value for all rows."""
        first = np.zeros(len(columns["run_id"]), np.int32)
        arrays = {name: self._array(name, column) for name, column in columns.items()}
        constant = {
            name: pa.DictionaryArray.from_arrays(first, [label]) if isinstance(label, str) else pa.array(first + label)
            for name, label in labels.items()
        }
        arrays = {"run_id": arrays.pop("run_id"), **constant, **arrays}
        schema = pa.schema(pa.field(name, array.type, nullable=name in _NULLS) for name, array in arrays.items())
        sink = pa.BufferOutputStream()
        pq.write_table(
            pa.Table.from_arrays(list(arrays.values()), schema=schema),
            sink,
            # Most bytes of most numbers are zero. Split by byte, they compress well under the quickest codec.
            compression="lz4",
            column_encoding={field.name: "BYTE_STREAM_SPLIT" for field in schema if pa.types.is_integer(field.type)},
            use_dictionary=[field.name for field in schema if pa.types.is_dictionary(field.type)],
            write_statistics=["run_id"],
            write_batch_size=1 << 16,
        )
        return bytes(sink.getvalue())

    def _array(self, name: str, column: Column) -> Any:
        nulls = column == _NULLS[name] if name in _NULLS else None
        if name not in self._dictionaries:
            return pa.array(column, mask=nulls)
        indices = pa.array(column.astype(np.int32), mask=nulls)
        return pa.DictionaryArray.from_arrays(indices, self._dictionaries[name][0], safe=False)

    def row_hashes(self, table: str, columns: Columns) -> Column:
        """A hash of each row over all its columns. Ids count by their text, not by their numbers."""
        total = np.zeros(len(columns["run_id"]), np.uint64)
        for name, column in columns.items():
            weight = _weight(table, name)
            if name in self._dictionaries:
                total += (self._dictionaries[name][1] * weight).take(column)
            else:
                total += np.multiply(column, weight, dtype=np.uint64, casting="unsafe")
        return scrambled(total)


def scrambled(words: Column) -> Column:
    words ^= words >> np.uint64(32)
    words *= np.uint64(0xD6E8FEB86659FD93)
    words ^= words >> np.uint64(32)
    return words


def sums_by_run(hashes: Column, rows_per_run: Column) -> Column:
    running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(hashes)])
    sums: Column = np.diff(running[np.cumsum(rows_per_run)], prepend=np.uint64(0))
    return sums


def add_digests(*parts: str) -> str:
    """Digests are sums, so that neither the order nor the size of shards matters."""
    return f"{sum(int(part, 16) for part in parts) % _WRAP:016x}"
