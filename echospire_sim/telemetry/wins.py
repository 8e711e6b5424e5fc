"""`Wins`: whether each of some runs was won, as the runner gives it and the statistics take it."""

import numpy as np
import numpy.typing as npt

Wins = npt.NDArray[np.bool_]
