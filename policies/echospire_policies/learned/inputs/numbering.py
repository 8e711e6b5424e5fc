"""Gives each input a row of the nets, for one pack, and a key that means the same in any pack."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from echospire_policies.learned.inputs.names import INPUT_NAMES
from echospire_policies.learned.records import MAX_INPUTS, InputRole
from echospire_sim.core.runtime.records import first
from echospire_sim.ruleset.content import Content, once_for_each_game

# The content's tables whose ids can stand in each role.
_BODIES = ("units", "statuses", "auras")
_TABLES: dict[InputRole, tuple[str, ...]] = {
    **dict.fromkeys((InputRole.DECK, InputRole.HAND, InputRole.UPGRADED, InputRole.UPGRADED_ACTION), ("cards",)),
    InputRole.ACTION: ("cards", "abilities", "options"),
    **dict.fromkeys((InputRole.HERO, InputRole.HERO_AMOUNT), ("statuses", "auras", "abilities")),
    **dict.fromkeys((InputRole.ALLY, InputRole.ALLY_AMOUNT, InputRole.ENEMY, InputRole.ENEMY_AMOUNT), _BODIES),
    InputRole.TARGET: ("units", "statuses"),
    InputRole.MOVE: ("moves",),
    InputRole.NODE: ("encounters", "realms"),
    InputRole.BOSS: ("encounters",),
    **dict.fromkeys((InputRole.KEPT, InputRole.LOST, InputRole.SPLICED), ("cards",)),
    InputRole.CAUSE: ("cards", "abilities", "auras"),
    InputRole.PAIRED: ("cards", "auras"),
}
_KINDS = {InputRole.FACTION: "factions", InputRole.DIFFICULTY: "difficulties", InputRole.QUEST: "quests"}


class Numbering(NamedTuple):
    # By row: an input's name, or `role:id`.
    keys: list[str]
    # By symbol and role. An id that has no row there has row 0, which stays zero.
    rows: npt.NDArray[np.uint16]


@once_for_each_game
def number_inputs(content: Content) -> Numbering:
    """A pack near every limit has more inputs than rows. The roles that matter least then go without."""
    keys = list(INPUT_NAMES)
    places = {role: [(row, key) for key, row in content.rows[kind].items()] for role, kind in _KINDS.items()}
    symbols = {table: _symbols(content, table) for table in {table for tables in _TABLES.values() for table in tables}}
    unseen = {0, *(content.symbols.index(key) for key, status in content.pack.statuses.items() if status.hidden)}
    for role, tables in _TABLES.items():
        held = {symbol for table in tables for symbol in symbols[table]} - unseen
        places[role] = sorted(((symbol, content.symbols[symbol]) for symbol in held), key=lambda place: place[1])
    rows = np.zeros((max(len(content.symbols), *(len(places[role]) for role in _KINDS)), len(InputRole)), np.uint16)
    for role, members in places.items():
        kept = members[: MAX_INPUTS - len(keys)]
        rows[[index for index, _ in kept], role] = range(len(keys), len(keys) + len(kept))
        keys += [f"{role.word}:{member}" for _, member in kept]
    return Numbering(keys, rows)


def _symbols(content: Content, table: str) -> list[int]:
    if table == "statuses":
        return [content.rules.auras[row].symbol for row in content.rows["statuses"].values()]
    return [row.symbol for row in first(getattr(content.rules, table), content.writer.used[table])]
