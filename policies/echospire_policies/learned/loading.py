"""Finds a class's weights in a pack, and lays them out for compiled code."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from echospire_policies.learned.inputs import INPUT_NAMES, Input
from echospire_policies.learned.measuring import measure_pack
from echospire_policies.learned.numbering import number_inputs
from echospire_policies.learned.records import HIDDEN, Learned, MeasuredPack, Net, Role
from echospire_policies.learned.weights import COLUMNS, NETS, LearnedWeights, Table, TrainingRecord, read_weights
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.runtime.records import allocate, first, raw_bytes
from echospire_sim.core.state import Game, Setup
from echospire_sim.ruleset.content import Content, id_hash
from echospire_sim.ruleset.loading.players import PlayerFile

# These hidden units are never cut off, which gives each input a direct path to the value and to the scores.
_LINEAR_UNITS = 2
_OUTPUTS = (Input.VALUE_OUTPUT, Input.SCORE_OUTPUT, Input.DEATH_OUTPUT)
_MEASURED = ("cards", "abilities", "auras")


def check_weights(content: Content) -> None:
    for file in content.players.values():
        read_weights(file.data, file.source)


def file_for(content: Content, class_id: str | None, deck: Iterable[str]) -> PlayerFile:
    """A class with no weights borrows those that have most experience of its deck."""
    if class_id in content.players:
        return content.players[class_id]
    wanted = {f"{Role.DECK.word}:{card}" for card in deck}

    def known(file: PlayerFile) -> tuple[int, float]:
        keys, table = read_weights(file.data, file.source).nets["run"]
        met = [float(table[row, HIDDEN]) for row, key in enumerate(keys) if key in wanted]
        return len(met), max(met, default=0)

    return max((file for _, file in sorted(content.players.items())), key=known)


def setup_file(content: Content, setup: Setup) -> PlayerFile:
    class_id = next((key for key, row in content.rows["classes"].items() if row == setup.hero_class), None)
    deck = [content.symbols[content.rules.cards[card].symbol] for card in first(setup.deck, setup.deck_size)]
    return file_for(content, class_id, deck)


@lru_cache(maxsize=16)
def file_tables(content: Content, file: PlayerFile) -> Table:
    return numbered(content, read_weights(file.data, file.source))


def numbered(content: Content, weights: LearnedWeights | None) -> Table:
    """By net and then by the pack's row. An input that the weights have not met starts as it does in a new net."""
    keys = number_inputs(content).keys
    tables = np.zeros((len(NETS), len(keys), COLUMNS), np.float32)
    if weights is None:
        tables[:, : len(INPUT_NAMES), :HIDDEN] = _first_rows()
        return tables
    rows = {key: row for row, key in enumerate(keys)}
    for table, name in zip(tables, NETS, strict=True):
        known, stored = weights.nets[name]
        places = np.array([rows.get(key, Input.NOTHING) for key in known], np.intp)
        table[places], table[Input.NOTHING] = stored, 0
    return tables


def keyed(content: Content, tables: Table, runs: int, earlier: LearnedWeights | None = None) -> LearnedWeights:
    """The inverse of `numbered`. Ids that the pack has lost keep their earlier rows, in case they come back."""
    keys, nets = number_inputs(content).keys, {}
    present = set(keys)
    for table, name in zip(tables, NETS, strict=True):
        rows = {keys[row]: table[row] for row in np.flatnonzero(table[:, :HIDDEN].any(axis=1))}
        if earlier:
            rows |= {key: row for key, row in zip(*earlier.nets[name], strict=True) if key not in present}
        nets[name] = sorted(rows), np.array([rows[key] for key in sorted(rows)], np.float32)
    return LearnedWeights(nets, TrainingRecord.of(content, runs))


def _first_rows() -> Table:
    """Small and random, so that the hidden units differ. Raw bits are the one thing that NumPy never changes."""
    bits = np.random.PCG64(id_hash("first weights")).random_raw((len(INPUT_NAMES), HIDDEN))
    rows: Table = ((bits >> np.uint64(48)).astype(np.float32) / 32768 - 1) * np.float32(0.17)
    rows[list(_OUTPUTS)] = np.sign(rows[list(_OUTPUTS)]) * np.float32([[0.3], [0.09], [0.3]])
    rows[Input.NOTHING] = rows[:, :_LINEAR_UNITS] = 0
    rows[Input.VALUE_OUTPUT, 0] = rows[Input.SCORE_OUTPUT, 1] = 1
    return rows


def nets_of(learned: Learned) -> list[Net]:
    return [getattr(learned, f"{name}_net") for name in NETS]


def rows_of(net: Net, count: int) -> Table:
    rows: Any = net.rows
    return np.frombuffer(rows, np.float32, count * HIDDEN).reshape(count, HIDDEN)


def load_nets(learned: Learned, content: Content, tables: Table) -> None:
    for net, table in zip(nets_of(learned), tables, strict=True):
        rows_of(net, len(table))[:] = table[:, :HIDDEN]
    for unit in range(_LINEAR_UNITS):
        learned.floor.of[unit] = -np.inf
    learned.fight_key = 0
    for name, data in [("roles", number_inputs(content).rows.tobytes()), *_measured(content).items()]:
        raw_bytes(learned.roles if name == "roles" else getattr(learned.measured, name))[: len(data)] = data


@lru_cache(maxsize=8)
def _measured(content: Content) -> dict[str, bytes]:
    measured, counts = allocate(MeasuredPack), [content.writer.used[table] for table in _MEASURED]
    compiled(measure_pack)(allocate(Game), content.rules, measured, *counts)
    return {
        name: b"".join(map(bytes, first(getattr(measured, name), count)))
        for name, count in zip(_MEASURED, counts, strict=True)
    }
