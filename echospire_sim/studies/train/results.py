"""What `train` gives back, and the paired test that decides whether new weights are kept."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
import polars as pl

from echospire_sim.analysis.statistics import Z, paired_difference, wilson

# New weights are kept if they are ahead by this many standard errors, which chance gives one time in ten.
KEPT_AHEAD_BY = 1.28


@dataclass(frozen=True)
class PairedTest:
    class_id: str
    # Whether the new weights replace the old.
    kept: bool
    test_runs: int
    # The win rates of the old and the new weights, and the 95% interval of the gain.
    before: float
    after: float
    low: float
    high: float


@dataclass(frozen=True)
class Training:
    # How many runs were learnt from, over all classes.
    runs: int
    # How long it took.
    seconds: float
    # For each class: the win rates `before` and `after`, and whether the new weights were `kept`.
    classes: list[PairedTest]
    # By class: the runs learnt from so far, and the win rate then, as `expert` with no search.
    curve: pl.DataFrame
    # The files of weights that were written.
    files: list[str]

    def document(self) -> dict[str, Any]:
        classes = [{"class": (row := asdict(test)).pop("class_id"), **row} for test in self.classes]
        return vars(self) | {"classes": classes, "curve": self.curve.to_dicts()}


def paired_test(class_id: str, before: npt.NDArray[np.bool_], after: npt.NDArray[np.bool_]) -> PairedTest:
    """From whether each run was won with the old weights, and with the new."""
    count, wins = len(before), (int(before.sum()), int(after.sum()))
    gain, flips, runs = (pl.lit(float(total)) for total in (wins[1] - wins[0], np.sum(before != after), count))
    _, low_end, high_end = paired_difference(gain, runs, flips, gain, runs)
    low, high = pl.select(low=low_end, high=high_end).row(0)
    is_ahead = high + low >= KEPT_AHEAD_BY * (high - low) / Z
    return PairedTest(class_id, is_ahead, count, wins[0] / count, wins[1] / count, low, high)


def learning_curve(points: dict[str, list[tuple[int, int, int]]]) -> pl.DataFrame:
    """From each class's runs learnt from, and its wins and runs in the test that followed."""
    rows = [(class_id, *point) for class_id in points for point in points[class_id]]
    counts = pl.DataFrame(rows, ["class", "runs", "wins", "test_runs"], orient="row")
    low, high = wilson(wins := pl.col("wins"), runs := pl.col("test_runs"))
    return counts.select("class", "runs", win_rate=wins / runs, low=low, high=high)
