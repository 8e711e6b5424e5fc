"""How many examples a seeded property test or fuzzer draws."""

import math
import os


def examples(count):
    """All of them when CI is set, as .ci/run does, and otherwise a third."""
    return count if os.environ.get("CI") else math.ceil(count / 3)
