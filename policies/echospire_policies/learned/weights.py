"""One class's weights, keyed by id, and the JSON file that holds them. The file is data alone."""

import hashlib
import json
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
import numpy.typing as npt
from pydantic import BaseModel, ConfigDict, Field

from echospire_policies.learned.records import HIDDEN
from echospire_sim.errors import InputError, quoted
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.entries import KINDS

FORMAT = 1
NETS = ("action", "fight", "run", "chance")
# A row of a net, and then the sum of its squared gradients, which says how much it has been trained.
COLUMNS = HIDDEN + 1

Table = npt.NDArray[np.float32]
_STORED_ROW = np.dtype([("weights", "<f2", HIDDEN), ("squares", "<f4")])
_MOST = float(np.finfo(np.float16).max)


class TrainingRecord(BaseModel):
    """What weights were trained on."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    runs: Annotated[int, Field(ge=0)]
    content: str
    # A hash of each entry, by kind and then id.
    entries: dict[str, dict[str, str]]

    @classmethod
    def of(cls, content: Content, runs: int) -> "TrainingRecord":
        snapshot = content.snapshot()
        entries = {kind: {key: _digest(entry)[:8] for key, entry in snapshot[kind].items()} for kind in KINDS}
        return cls(runs=runs, content=content.hash, entries=entries)

    def edited(self, content: Content) -> set[str]:
        """The ids of the content's entries that are new or have changed since."""
        now = TrainingRecord.of(content, 0).entries
        return {key for kind in now for key in now[kind] if self.entries.get(kind, {}).get(key) != now[kind][key]}


@dataclass(frozen=True, eq=False)
class LearnedWeights:
    # For each net: the keys of the inputs that it has met, and a row of `COLUMNS` for each.
    nets: dict[str, tuple[list[str], Table]]
    trained_on: TrainingRecord


class _StoredNet(BaseModel):
    inputs: list[str]
    rows: str


class _StoredWeights(BaseModel):
    trained_on: TrainingRecord
    nets: dict[str, _StoredNet]


def weights_file(weights: LearnedWeights) -> bytes:
    nets = {}
    for name, (keys, table) in weights.nets.items():
        rows = np.zeros(len(keys), _STORED_ROW)
        rows["weights"], rows["squares"] = np.clip(table[:, :HIDDEN], -_MOST, _MOST), table[:, HIDDEN]
        nets[name] = _StoredNet(inputs=keys, rows=b64encode(rows.tobytes()).decode())
    data = {"format": FORMAT, **_StoredWeights(trained_on=weights.trained_on, nets=nets).model_dump()}
    return json.dumps(data | {"checksum": _digest(data)}, separators=(",", ":")).encode() + b"\n"


@lru_cache(maxsize=32)
def read_weights(text: bytes, source: str) -> LearnedWeights:
    try:
        data = json.loads(text)
        if isinstance(version := data["format"], int) and version > FORMAT:
            raise InputError(
                f"{source}: has weights format {quoted(version)}, and this release reads up to {FORMAT}. Upgrade echospire-sim."
            )
        if data.pop("checksum") != _digest(data):
            raise ValueError
        stored = _StoredWeights.model_validate(data)
        return LearnedWeights({name: _table(stored.nets[name]) for name in NETS}, stored.trained_on)
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"{source}: is damaged, or is not a player's weights. Restore it, or delete it and run 'echospire train'."
        ) from None


def _table(stored: _StoredNet) -> tuple[list[str], Table]:
    rows = np.frombuffer(b64decode(stored.rows), _STORED_ROW)
    table = np.column_stack([rows["weights"].astype(np.float32), rows["squares"]])
    if len(rows) != len(stored.inputs) or not np.isfinite(table).all() or (rows["squares"] < 0).any():
        raise ValueError
    return stored.inputs, table


def _digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
