import numpy as np
import pytest

from echospire_sim import InputError
from echospire_sim.game.seeds import fresh_seed, parse_seed, seed_code

CODES = {293847561: "SPIRE-4UY689", 298237610: "SPIRE-4XK9M2", 0: "SPIRE-0", 2**64 - 1: "SPIRE-3W5E11264SGSF"}


@pytest.mark.parametrize(("seed", "code"), CODES.items())
def test_a_seed_is_a_number_or_its_base_36_code(seed, code):
    assert seed_code(seed) == code
    assert {parse_seed(form) for form in (seed, np.uint64(seed), str(seed), code, f" {code.lower()}\n")} == {seed}


@pytest.mark.parametrize(
    "written",
    [
        -1,
        2**64,
        1.0,
        None,
        True,
        "",
        "-1",
        "1_000",
        "4UY689",
        "SPIRE-",
        "SPIRE-3W5E11264SGSG",
        "SPIRE-4U Y",
        "²",
        "9" * 5000,
    ],
    ids=lambda written: ascii(written)[:24],
)
def test_anything_else_is_refused_with_its_place(written):
    with pytest.raises(InputError, match=r"^--seed: .* is not a seed. Write"):
        parse_seed(written, "--seed")


def test_fresh_seeds_use_all_64_bits():
    assert max(fresh_seed() for _ in range(100)).bit_length() == 64
