"""Seeds: 64 bits, written as a decimal number or as `SPIRE-` and base 36."""

import re
import secrets
from numbers import Integral

import numpy as np

from echospire_sim.errors import InputError, quoted

MAX_SEED = 2**64 - 1
DEFAULT_SEED = 293847561
_SEED = re.compile(r"([0-9]{1,40})|SPIRE-([0-9A-Z]{1,40})", re.IGNORECASE | re.ASCII)


def seed_code(seed: int) -> str:
    return f"SPIRE-{np.base_repr(seed, 36)}"


def parse_seed(written: int | str, place: str = "seed") -> int:
    if isinstance(written, str):
        found = _SEED.fullmatch(written.strip())
        seed = -1 if not found else int(found[1]) if found[1] else int(found[2], 36)
    else:
        seed = int(written) if isinstance(written, Integral) and not isinstance(written, bool) else -1
    if not 0 <= seed <= MAX_SEED:
        raise InputError(
            f"{place}: {quoted(written)} is not a seed. Write a whole number from 0 to {MAX_SEED}, "
            f"or a code from SPIRE-0 to {seed_code(MAX_SEED)}."
        )
    return seed


def fresh_seed() -> int:
    return secrets.randbits(64)
