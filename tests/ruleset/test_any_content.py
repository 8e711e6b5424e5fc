"""Whatever a designer writes wrongly is refused with a place. `tests/fuzz` plays what is accepted."""

import random
import re

import pytest

from echospire_sim import InputError, load_content
from kits.fights import frozen_pack

JUNK = [None, 0, -1, 10**9, 1.5, True, "", "x", "hero.hp / 0", "turn", [], {}, [None], [{}], [3, 1], {"a": None}]


def paths(data, prefix=""):
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return [path for key, item in items for path in [f"{prefix}{key}", *paths(item, f"{prefix}{key}.")]]


@pytest.mark.parametrize("seed", range(20))
def test_junk_anywhere_is_refused_with_its_place(seed):
    dice = random.Random(seed)
    spoilt = dice.sample(paths(frozen_pack().snapshot()), 60)
    with pytest.raises(InputError) as raised:
        load_content(frozen_pack(), changes={path: dice.choice(JUNK) for path in spoilt})
    assert all(re.match(r"(--set \S+|content): \S.*[.?]$", problem) for problem in raised.value.problems)
