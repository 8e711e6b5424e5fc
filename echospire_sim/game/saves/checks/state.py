"""Checks a save's state: the type of each field, then its range, then what the core assumes across fields."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from echospire_sim.core.state import Game, Setup
from echospire_sim.errors import dotted, quoted
from echospire_sim.game.saves.checks.errors import damaged, require
from echospire_sim.game.saves.checks.fight import check_fight
from echospire_sim.game.saves.checks.minigame import check_minigame
from echospire_sim.game.saves.checks.pending_effects import check_pending_effects
from echospire_sim.game.saves.checks.ranges import ranges
from echospire_sim.game.saves.checks.run import check_run
from echospire_sim.game.saves.named_state import fields
from echospire_sim.ruleset.content import Content


def check_types(named: Mapping[str, Any]) -> None:
    """numpy would take text, a fraction, or one number for a whole array."""
    for name in sorted(named.keys() & fields().keys()):
        field, items = fields()[name], [named[name]]
        for room in field.shape:
            are_lists = all(type(row) is list and len(row) <= room for row in items)
            require(are_lists, name, f"must be a list of up to {' lists of up to '.join(map(str, field.shape))} items")
            require(len({*map(len, items)}) < 2, name, "must hold lists of one length")
            items = [item for row in items for item in row]
        if field.dtype == np.bool_:
            require(all(type(item) is bool for item in items), name, "must hold only true or false")
            continue
        least, most = np.iinfo(field.dtype).min, np.iinfo(field.dtype).max
        for item in items:
            if type(item) is not int or not least <= item <= most:
                raise damaged(f"state.{name}", f"{quoted(item)} is not a whole number from {least} to {most}")


def check_state(game: Game, content: Content, setup: Setup) -> None:
    """`setup` is the one that the save's class, faction, quest and unlocks give."""
    _check_ranges(game, content, setup)
    check_run(game, content)
    check_minigame(game, content.rules)
    check_fight(game, content)
    check_pending_effects(game, content.rules)


def _check_ranges(game: Game, content: Content, setup: Setup) -> None:
    allowed = ranges(content, setup)
    for name, field in fields().items():
        if (bounds := allowed[name]) is None:
            continue
        values = field.within(game)
        outside = (values < bounds[0]) | (values > bounds[1])
        if outside.any():
            at = tuple(np.argwhere(outside)[0].tolist())
            least, most = (np.broadcast_to(bound, field.shape)[at] for bound in bounds)
            wanted = least if least == most else f"from {least} to {most}"
            raise damaged(dotted(("state", name, *at)), f"is {values[at]}, and must be {wanted}")
