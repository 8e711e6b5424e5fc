"""Every figure of a sweep, as a Polars frame. The command line, the report and notebooks all read these."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import TypeVar

import polars as pl

from echospire_sim.analysis import encounters, outcomes, usage
from echospire_sim.analysis.flags import flags
from echospire_sim.analysis.items import item_figures, tier_list
from echospire_sim.analysis.play import choices, luck, people
from echospire_sim.analysis.play.builds import build_figures
from echospire_sim.analysis.stored_sweep import StoredSweep

AnySweep = TypeVar("AnySweep", bound=StoredSweep)


def _frame(figures: Callable[[AnySweep], pl.DataFrame]) -> Callable[[AnySweep], pl.DataFrame]:
    """As a method. A frame travels without its sweep, so each row of an unfinished one says that it is."""

    @wraps(figures)
    def method(self: AnySweep) -> pl.DataFrame:
        return figures(self) if self.finished else figures(self).with_columns(unfinished=True)

    return method


class SweepFigures(StoredSweep):
    win_rates = _frame(outcomes.win_rates)
    overall = _frame(outcomes.overall)
    swept = _frame(outcomes.swept)
    endings = _frame(outcomes.endings)
    enemies = _frame(encounters.enemies)
    mechanics = _frame(usage.mechanics)
    economy = _frame(usage.economy)
    options = _frame(usage.options)
    minigames = _frame(usage.minigames)
    caps = _frame(usage.caps)
    worth = _frame(choices.worth)
    false_choices = _frame(choices.false_choices)
    lengths = _frame(luck.lengths)
    close_calls = _frame(luck.close_calls)
    luck = _frame(luck.luck)
    people_cards = _frame(people.people_cards)
    people = _frame(people.people)

    @_frame
    def builds(self) -> pl.DataFrame:
        """The kinds of deck that the strongest level ended with, in each class. `win_rate` is not causal."""
        return self.labelled(self._builds, "class")

    @_frame
    def cards(self) -> pl.DataFrame:
        """The tier list. `effect` is what being offered a card adds to the win rate. `win_rate_held` is not causal."""
        return tier_list(self, self._items, "card")

    @_frame
    def relics(self) -> pl.DataFrame:
        """As `cards`, for the relics that drop."""
        return tier_list(self, self._items, "relic")

    @_frame
    def flags(self) -> pl.DataFrame:
        """The findings, largest first, each with its evidence, a run to replay and a change to try."""
        return self._flags

    @cached_property
    def _items(self) -> pl.DataFrame:
        return item_figures(self)

    @cached_property
    def _flags(self) -> pl.DataFrame:
        return flags(self, self._items, self._builds)

    @cached_property
    def _builds(self) -> pl.DataFrame:
        return build_figures(self)
