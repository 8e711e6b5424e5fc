"""Chooses the cards and relics whose pairs are inputs, as a training begins."""

from itertools import combinations

import numpy as np

from echospire_policies.learned.inputs.names import PAIR_ROWS, Input
from echospire_policies.learned.inputs.numbering import number_inputs
from echospire_policies.learned.inputs.pairs import pair_row
from echospire_policies.learned.loading import pair_keys
from echospire_policies.learned.records import HIDDEN, MAX_PAIRED, InputRole
from echospire_policies.learned.weights import NETS, Table
from echospire_sim.ruleset.content import Content

_FIRST_WEIGHT = 2**-10


def pair_up(content: Content, tables: Table, fresh: set[int]) -> None:
    """Add the symbols that are new or edited. Older ones make way, since many would have to share their pairs' rows."""
    rows, older = number_inputs(content).rows[:, InputRole.PAIRED], pair_keys(content, tables)
    added = {symbol for symbol in fresh if rows[symbol]} if len(fresh) <= MAX_PAIRED else set()
    kept = older.keys() if len(older.keys() | added) <= MAX_PAIRED else older.keys() & added
    tables[:, rows[sorted(older.keys() - kept)]] = 0
    pairs = {pair: pair_row(*(older[symbol] for symbol in pair)) for pair in combinations(kept, 2)}
    tables[:, np.setdiff1d(np.arange(PAIR_ROWS) + Input.PAIR, [*pairs.values()])] = 0
    # A pair is learnt afresh when either half is.
    tables[:, [row for pair, row in pairs.items() if not fresh.isdisjoint(pair)], HIDDEN] = 0
    # Any weight here makes an id one of those whose pairs are inputs.
    tables[NETS.index("run"), rows[sorted(added)], 0] += _FIRST_WEIGHT
