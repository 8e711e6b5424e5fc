"""Random streams: xoshiro256**, seeded through SplitMix64 from (seed, purpose, realm, place, counter)."""

from echospire_sim.core.jit import inline_kernel, kernel, signed, u64
from echospire_sim.core.limits import NONE
from echospire_sim.core.runtime.records import U64
from echospire_sim.core.state import Game, Stream
from echospire_sim.core.tables import Pool, Rules
from echospire_sim.core.vocabulary import Purpose

GOLDEN = 0x9E3779B97F4A7C15


@inline_kernel
def splitmix(state: U64, steps: int) -> U64:
    """Output number `steps`, counting from 1, of SplitMix64 started at `state`."""
    z = u64(state + u64(u64(GOLDEN) * u64(steps)))
    z = u64((z ^ (z >> 30)) * u64(0xBF58476D1CE4E5B9))
    z = u64((z ^ (z >> 27)) * u64(0x94D049BB133111EB))
    return z ^ (z >> 31)


@inline_kernel
def mix(key: U64, part: U64) -> U64:
    """Fold one more part into a key. Scrambling the key first keeps neighbouring seeds apart."""
    return splitmix(key, 1) ^ part


@inline_kernel
def _scramble(word: U64) -> U64:
    word = u64(word * u64(5))
    return u64((u64(word << 7) | (word >> 57)) * u64(9))


@kernel
def seed_stream(stream: Stream, key: U64) -> None:
    stream.a = splitmix(key, 1)
    stream.b = splitmix(key, 2)
    stream.c = splitmix(key, 3)
    stream.d = splitmix(key, 4)


@inline_kernel
def next_word(stream: Stream) -> U64:
    a, b = stream.a, stream.b
    c, d = stream.c ^ a, stream.d ^ b
    stream.a = a ^ d
    stream.b = b ^ c
    stream.c = c ^ u64(b << 17)
    stream.d = u64(d << 45) | (d >> 19)
    return _scramble(b)


@inline_kernel
def first_word(key: U64, counter: int) -> U64:
    """The first output of the stream for this key and counter, for a roll that needs no other."""
    return _scramble(splitmix(mix(key, u64(counter)), 2))


@inline_kernel
def scaled(word: U64, bound: int) -> int:
    """A random word as a number from 0 up to `bound`, which is below 2**31."""
    return signed(word >> 32) * bound >> 32


@inline_kernel
def below(stream: Stream, bound: int) -> int:
    return scaled(next_word(stream), bound)


@kernel
def stream_key(seed: U64, purpose: int, realm: int, place: int) -> U64:
    return mix(mix(mix(seed, u64(realm)), u64(place)), u64(purpose))


@inline_kernel
def key_place(game: Game) -> None:
    """Call when the seed, the realm or the place has changed."""
    run = game.run
    run.place_key = stream_key(run.seed, 0, run.progress.realm, run.progress.place)


@inline_kernel
def place_key(game: Game, purpose: int) -> U64:
    """The key for one purpose where the hero now is. It does not depend on the path taken."""
    return game.run.place_key ^ u64(purpose)


@kernel
def effect_roll(game: Game, bound: int) -> int:
    """The next roll for an effect. Most places make none, so the stream is seeded on first use."""
    if game.is_forecast:
        game.scratch.has_rolled = True
        return min(bound * game.scratch.luck // 2, bound - 1)
    stream = game.fight.rolls
    if stream.a == 0 and stream.b == 0:
        seed_stream(stream, place_key(game, Purpose.EFFECT))
    return below(stream, bound)


@kernel
def from_pool(rules: Rules, pool: Pool, word: U64) -> int:
    """The item that a random word picks, by weight, from a pool that is not empty."""
    ticket = scaled(word, pool.total)
    if pool.by_ticket != NONE:
        return rules.pool_entries[pool.by_ticket + ticket].item
    entry, left = pool.first, pool.count
    while left > 1:
        half = left >> 1
        entry += half * (rules.pool_entries[entry + half - 1].cumulative <= ticket)
        left -= half
    return rules.pool_entries[entry].item
