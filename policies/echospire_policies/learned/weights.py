"""One class's weights, keyed by id, and the JSON file that holds them. The file is data alone."""

import hashlib
import json
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import numpy.typing as npt
from pydantic import BaseModel

from echospire_policies.learned.records import HIDDEN
from echospire_policies.learned.training_record import TrainingRecord
from echospire_sim.errors import InputError, quoted
from echospire_sim.ruleset.loading.players import Players

FORMAT = 1
NETS = ("action", "fight", "run", "chance")
# A row of a net, and then the sum of its squared gradients, which says how much it has been trained.
COLUMNS = HIDDEN + 1

Table = npt.NDArray[np.float32]
_STORED_ROW = np.dtype([("weights", "<f2", HIDDEN), ("squares", "<f4")])
_MOST = float(np.finfo(np.float16).max)
_RESTORE = "Restore it, or delete it and run 'echospire train'."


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


def as_stored(tables: Table) -> Table:
    """With the weights rounded as a file rounds them."""
    rounded = tables.copy()
    rounded[..., :HIDDEN] = np.clip(tables[..., :HIDDEN], -_MOST, _MOST).astype(np.float16)
    return rounded


def weights_file(weights: LearnedWeights) -> bytes:
    nets = {}
    for name, (keys, table) in weights.nets.items():
        rows = np.zeros(len(keys), _STORED_ROW)
        rows["weights"], rows["squares"] = as_stored(table)[:, :HIDDEN], table[:, HIDDEN]
        nets[name] = _StoredNet(inputs=keys, rows=b64encode(rows.tobytes()).decode())
    data = {"format": FORMAT, **_StoredWeights(trained_on=weights.trained_on, nets=nets).model_dump()}
    return json.dumps(data | {"checksum": _digest(data)}, separators=(",", ":")).encode() + b"\n"


@lru_cache(maxsize=32)
def read_weights(text: bytes, source: str) -> LearnedWeights:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(f"{source}: {_why_not_json(text)}") from None
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise InputError(
            f"{source}: has weights format {quoted(version)}, and this release reads up to {FORMAT}. "
            "Upgrade echospire-sim."
        )
    if not isinstance(data, dict) or "nets" not in data:
        raise InputError(f"{source}: is not a player's weights, which 'echospire train' writes. Move it elsewhere.")
    try:
        if data.pop("checksum") != _digest(data) or version != FORMAT:
            raise ValueError
        stored = _StoredWeights.model_validate(data)
        return LearnedWeights({name: _table(stored.nets[name]) for name in NETS}, stored.trained_on)
    except (ValueError, KeyError, RecursionError):
        raise InputError(f"{source}: is damaged, or has been edited. {_RESTORE}") from None


def _why_not_json(text: bytes) -> str:
    if b"git-lfs" in text[:100]:
        return "is a Git LFS pointer, and not the weights that it points to. Run 'git lfs pull'."
    if text.startswith(b"<<<<<<<"):
        return "has a merge conflict, and weights cannot be merged. Keep one side's file whole."
    return f"{'is damaged or cut short: it is not whole JSON' if text.strip() else 'is empty'}. {_RESTORE}"


def read_players(players: Players) -> dict[str, LearnedWeights]:
    """By class. An `InputError` names every file that cannot be used."""
    found, problems = {}, list[str]()
    for class_id, file in players.items():
        try:
            found[class_id] = read_weights(file.data, file.source)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return found


def _table(stored: _StoredNet) -> tuple[list[str], Table]:
    rows = np.frombuffer(b64decode(stored.rows), _STORED_ROW)
    table = np.column_stack([rows["weights"].astype(np.float32), rows["squares"]])
    if len(rows) != len(stored.inputs) or not np.isfinite(table).all() or (rows["squares"] < 0).any():
        raise ValueError
    return stored.inputs, table


def _digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
