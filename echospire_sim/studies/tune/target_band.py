"""The band that each cell should end in, and the narrower one that the search aims for."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import numpy.typing as npt

from echospire_sim.analysis.statistics import Z
from echospire_sim.errors import InputError, quoted

Rates = npt.NDArray[np.float64]

_ALL_BUT = 1e-9
_BAND = re.compile(r"\s*([0-9]{1,3})\s*%?\s*(?:-|\.\.)\s*([0-9]{1,3})\s*%?\s*")


@dataclass(frozen=True)
class TargetBand:
    low: float
    high: float
    # Of each cell, in the confirmation.
    runs: int

    @property
    def centre(self) -> float:
        return (self.low + self.high) / 2

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def error(self) -> float:
        return math.sqrt(self.centre * (1 - self.centre) / self.runs)

    @property
    def can_be_shown(self) -> bool:
        """Whether an interval from that many runs fits in the band at all."""
        return 2 * Z * self.error < self.width

    def too_few_runs(self, option: str) -> str:
        least = math.ceil(self.runs * (2 * Z * self.error / self.width) ** 2)
        return f"An interval from {self.runs:,} runs is wider than the band: raise {option} well above {least:,}."

    @cached_property
    def aim(self) -> tuple[float, float]:
        """Far enough in that the confirmation's interval should fall inside, with one standard error for luck."""
        margin = min((Z + 1) * self.error, 0.45 * self.width)
        # No interval crosses 0 or 1.
        return self.low + margin if self.low else _ALL_BUT, self.high - margin if self.high < 1 else 1 - _ALL_BUT

    def misses(self, rate: float, room: float = 0) -> bool:
        return not self.aim[0] + room <= rate <= self.aim[1] - room

    def __str__(self) -> str:
        return f"{100 * self.low:.0f}-{self.high:.0%}"


class CellTargets(tuple[TargetBand, ...]):
    """A band for each cell."""

    @classmethod
    def of(cls, bands: list[tuple[int, int]], runs: int) -> "CellTargets":
        """From whole percentages. `runs` is for the narrowest, and a band twice as wide needs a quarter as many."""
        narrowest = min(high - low for low, high in bands)
        return cls(
            TargetBand(low / 100, high / 100, -(-runs * narrowest**2 // (high - low) ** 2)) for low, high in bands
        )

    def each(self, field: str) -> Rates:
        return np.array([getattr(band, field) for band in self], np.float64)

    @property
    def runs(self) -> int:
        return max(band.runs for band in self)

    def scaled(self, runs: int, number: int) -> int:
        """That cell's runs, where one with the narrowest band has these."""
        return -(-runs * self[number].runs // self.runs)

    def miss(self, rates: Rates, room: Rates) -> bool:
        return any(map(TargetBand.misses, self, rates, room))

    def may_hold(self, rates: Rates, errors: Rates) -> bool:
        """Whether every cell is within its error of the band itself."""
        return bool(((rates + errors >= self.each("low")) & (rates - errors <= self.each("high"))).all())

    def shortfall(self, rates: Rates) -> float:
        """How far the cells are from their aims, in all."""
        return float(np.abs(rates - rates.clip(*self.each("aim").T)).sum())


def parse_band(band: str | tuple[int, int], place: str) -> tuple[int, int]:
    """Whole percentages, from `LOW-HIGH`."""
    found = _BAND.fullmatch("-".join(map(str, band)) if isinstance(band, tuple | list) else str(band))
    if not found or not int(found[1]) < int(found[2]) <= 100:
        raise InputError(f"{place}: {quoted(band)} is not a band. Write LOW-HIGH in whole percent, such as 47-53.")
    return int(found[1]), int(found[2])
