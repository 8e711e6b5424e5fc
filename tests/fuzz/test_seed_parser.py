"""Any text is either read as the seed that it spells, or refused."""

import random
import string

from echospire_sim import InputError
from echospire_sim.game.seeds import MAX_SEED, parse_seed, seed_code

DIGITS = string.digits + string.ascii_uppercase
# With what `int` and `upper` would take for a digit or a letter: other scripts, a long s, a sharp s, a ligature.
PIECES = [*string.printable, *"\0\xa0\u200b\ufeff\u2013\u0663\uff11\xb2\u017f\u0131\xdf\ufb01\ud800"]
PIECES += ["SPIRE-", "spire-", "0x", "e9", "0" * 20, "9" * 20, "Z" * 5000]


def spelt(text):
    """The seed that a text spells, worked out naively, or None."""
    text = text.strip()
    is_code = text[:6].lower() == "spire-"
    digits, base = (text[6:], 36) if is_code else (text, 10)
    if not text.isascii() or not 0 < len(digits) <= 40 or not set(digits.upper()) <= set(DIGITS[:base]):
        return None
    seed = sum(DIGITS.index(digit) * base**place for place, digit in enumerate(reversed(digits.upper())))
    return seed if seed <= MAX_SEED else None


def read(written):
    try:
        return parse_seed(written, "--seed")
    except InputError as error:
        assert str(error).startswith("--seed: ") and len(str(error).encode()) < 500
        return None


def thousand_seeds(seed):
    dice = random.Random(seed)
    for _ in range(1000):
        number = dice.choice([dice.getrandbits(dice.randint(1, 70)), MAX_SEED + dice.randint(-2, 2)])
        assert read(number) == (number if number <= MAX_SEED else None)
        assert read(-1 - number) is read(10**5000 + number) is None
        text = dice.choice([str(number), seed_code(number), seed_code(number).lower()])
        assert read(text) == read(number)
        for _ in range(dice.randint(1, 3)):
            at = dice.randint(0, len(text))
            text = text[:at] + dice.choice(["", *dice.sample(PIECES, 3)]) + text[at + dice.randint(0, 2) :]
            assert read(text) == spelt(text), ascii(text)


def test_a_seed_is_read_as_spelt_or_refused(fuzz):
    fuzz(thousand_seeds, quick=3)
