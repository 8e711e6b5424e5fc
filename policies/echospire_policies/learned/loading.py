"""Finds a class's weights in a pack, and lays them out for compiled code."""

import hashlib
import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from echospire_policies.learned.inputs.measuring import measure_pack
from echospire_policies.learned.inputs.names import INPUT_NAMES, Input
from echospire_policies.learned.inputs.numbering import number_inputs
from echospire_policies.learned.records import HIDDEN, InputRole, Learned, Level, MeasuredPack, Net
from echospire_policies.learned.training_record import TrainingRecord
from echospire_policies.learned.weights import COLUMNS, NETS, LearnedWeights, Table, read_weights
from echospire_policies.learned.win_chance import win_chance
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.limits import NONE
from echospire_sim.core.runtime.records import allocate, first, raw_bytes
from echospire_sim.core.state import Game, Setup
from echospire_sim.errors import InputError, typed_id, unknown
from echospire_sim.ruleset.compile.runs import starter_deck
from echospire_sim.ruleset.content import Content, id_hash, once_for_each_game
from echospire_sim.ruleset.loading.players import PlayerFile

# These hidden units are never cut off, which gives each input a direct path to the value and to the scores.
_LINEAR_UNITS = 2
_FIRST_INPUTS = 0.17
# The size of each net's output weights at first: from its cut-off units, and from its direct path.
_FIRST_OUTPUTS = {"action": (0.05, 0.1), "fight": (0.3, 1), "run": (0.3, 1), "chance": (0.1, 1)}
MEASURED = ("cards", "abilities", "auras")


@cache
def learner_version() -> str:
    """Changes with any of the learned players' code. Some of it runs before play, where no kernel's hash reaches."""
    sources = [file.read_text("utf-8") for file in sorted(Path(__file__).parent.rglob("*.py"))]
    return hashlib.sha256("\0".join(sources).encode()).hexdigest()[:16]


def class_file(content: Content, class_id: str) -> PlayerFile:
    """A class with no weights borrows some."""
    return content.players.get(class_id) or _most_experienced(content, starter_deck(content.pack, class_id, None))


def _most_experienced(content: Content, deck: Iterable[str]) -> PlayerFile:
    wanted = {f"{InputRole.DECK.word}:{card}" for card in deck}

    def known(file: PlayerFile) -> tuple[int, float]:
        keys, table = read_weights(file.data, file.source).nets["run"]
        met = [float(table[row, HIDDEN]) for row, key in enumerate(keys) if key in wanted]
        return len(met), max(met, default=0)

    return max((file for _, file in sorted(content.players.items())), key=known)


def setup_file(content: Content, setup: Setup) -> PlayerFile:
    if class_id := next((key for key, row in content.rows["classes"].items() if row == setup.hero_class), None):
        return class_file(content, class_id)
    deck = first(setup.deck, setup.deck_size)
    return _most_experienced(content, [content.symbols[content.rules.cards[card].symbol] for card in deck])


def load_player(learned: Learned, content: Content, setup: Setup) -> None:
    load_nets(learned, content, file_tables(content, setup_file(content, setup)))


@lru_cache(maxsize=16)
def file_tables(content: Content, file: PlayerFile) -> Table:
    return numbered(content, read_weights(file.data, file.source))


def numbered(content: Content, weights: LearnedWeights | None) -> Table:
    """By net and then by the pack's row. With no weights it is a new net. An input that weights lack is zero."""
    keys = number_inputs(content).keys
    tables = np.zeros((len(NETS), len(keys), COLUMNS), np.float32)
    if weights is None:
        tables[:, : len(INPUT_NAMES), :HIDDEN] = [_first_rows(name) for name in NETS]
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


def _first_rows(net: str) -> Table:
    """Small and random, so that the hidden units differ. A hash of each name gives the same on any machine."""
    noise = b"".join(hashlib.shake_128(f"{net} {name}".encode()).digest(2 * HIDDEN) for name in INPUT_NAMES)
    rows: Table = (np.frombuffer(noise, "<i2").reshape(-1, HIDDEN) * (_FIRST_INPUTS / 32768)).astype(np.float32)
    size, direct = _FIRST_OUTPUTS[net]
    rows[Input.VALUE_OUTPUT] = np.resize([size, -size], HIDDEN)
    rows[Input.DEATH_OUTPUT] = np.sign(rows[Input.DEATH_OUTPUT]) * np.float32(size)
    rows[Input.NOTHING] = rows[Input.EXPERT_SHIFT :] = rows[:, :_LINEAR_UNITS] = 0
    rows[Input.VALUE_OUTPUT, 0] = rows[Input.DEATH_OUTPUT, 1] = direct
    return rows


def nets_of(learned: Learned) -> list[Net]:
    return [getattr(learned, f"{name}_net") for name in NETS]


def rows_of(net: Net, count: int) -> Table:
    rows: Any = net.rows
    return np.frombuffer(rows, np.float32, count * HIDDEN).reshape(count, HIDDEN)


def pair_keys(content: Content, tables: Table) -> dict[int, int]:
    """By symbol, a hash of each id whose pairs are inputs."""
    weights = tables[NETS.index("run"), number_inputs(content).rows[:, InputRole.PAIRED], :HIDDEN]
    return {int(symbol): 1 + id_hash(content.symbols[symbol]) % 2**30 for symbol in np.flatnonzero(weights.any(axis=1))}


def load_nets(learned: Learned, content: Content, tables: Table) -> None:
    for net, table in zip(nets_of(learned), tables, strict=True):
        rows_of(net, len(table))[:] = table[:, :HIDDEN]
    for unit in range(_LINEAR_UNITS):
        learned.floor.of[unit] = -np.inf
    learned.fight_key, learned.default_quest = 0, content.rows["quests"].get(content.pack.rules.default_quest, NONE)
    paired, keys = pair_keys(content, tables), np.zeros(len(number_inputs(content).rows), np.int32)
    keys[[*paired]] = [*paired.values()]
    raw_bytes(learned.pair_keys)[: keys.nbytes], learned.has_pairs = keys.tobytes(), bool(paired)
    load_encoding(learned, content)


def loaded_parts(learned: Learned, content: Content) -> list[memoryview]:
    """All that `load_nets` has written, but for the measures of entries."""
    numbering, symbols = number_inputs(content), len(content.symbols)
    nets = [raw_bytes(rows_of(net, len(numbering.keys))) for net in nets_of(learned)]
    by_symbol = [np.ctypeslib.as_array(part)[:symbols].data for part in (learned.pair_keys, learned.measured.debuffs)]
    return [
        *nets,
        *by_symbol,
        raw_bytes(learned.roles)[: numbering.rows.nbytes],
        np.array([learned.default_quest]).data,
    ]


def load_encoding(learned: Learned, content: Content) -> None:
    """All that is needed in order to write inputs."""
    roles = number_inputs(content).rows
    raw_bytes(learned.roles)[: roles.nbytes] = roles.tobytes()
    for name in MEASURED:
        # Only the rows in use, so that the rest of the memory is never touched.
        source, target = (getattr(pack, name) for pack in (measured_pack(content), learned.measured))
        size = content.writer.used[name] * len(raw_bytes(source[0]))
        raw_bytes(target)[:size] = raw_bytes(source)[:size]


@once_for_each_game
def measured_pack(content: Content) -> MeasuredPack:
    measured, counts = allocate(MeasuredPack), [content.writer.used[table] for table in MEASURED]
    debuffs = {key for key, status in content.pack.statuses.items() if status.debuff}
    for key in debuffs | {keyword.credit for keyword in content.pack.keywords.values() if keyword.credit}:
        measured.debuffs[content.symbols.index(key)] = True
    compiled(measure_pack)(allocate(Game), content.rules, measured, *counts)
    return measured


def chance_of_winning(content: Content, game: Game, level: str) -> float:
    if (word := typed_id(str(level))) not in Level.words():
        raise InputError(f"level: {unknown('level', level, Level.words())}")
    learned = _loaded(content, setup_file(content, game.setup), threading.get_ident())
    return compiled(win_chance)(game, content.rules, learned, int(Level[word.upper()]))


@lru_cache(maxsize=16)
def _loaded(content: Content, file: PlayerFile, thread: int) -> Learned:
    """One for each thread, since it is also working space."""
    learned = allocate(Learned)
    load_nets(learned, content, file_tables(content, file))
    return learned
