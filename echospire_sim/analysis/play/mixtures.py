"""Sorts decks into kinds, with no labels: a mixture of multinomials, grown for as long as it predicts other decks.

It is conditional on the number of cards that a deck holds, so short runs are not taken for a kind of their own.
"""

from typing import NamedTuple

import numpy as np

from echospire_sim.analysis.offer_trials import Array

MOST_KINDS = 5
# A further kind must make each unseen deck this much likelier, in nats, and hold this share of the decks.
LEAST_GAIN, LEAST_SHARE = 0.05, 0.05
# Of any earlier split's gain. What differs much less than that is variety within a build.
LEAST_OF_EARLIER_GAIN = 0.25
_ROUNDS = 60
_SETTLED = 1e-4


class Mixture(NamedTuple):
    shares: Array
    # By kind: the chance that a card added to the deck is each card.
    chances: Array

    def log_chances(self, decks: Array) -> Array:
        """By deck and kind."""
        return decks @ np.log(self.chances).T + np.log(self.shares)  # type: ignore[no-any-return]

    def fit_to(self, decks: Array) -> float:
        return float(np.logaddexp.reduce(self.log_chances(decks), axis=1).mean())

    def memberships(self, decks: Array) -> Array:
        logs = self.log_chances(decks)
        return np.exp(logs - np.logaddexp.reduce(logs, axis=1, keepdims=True))  # type: ignore[no-any-return]


def kinds_of_deck(decks: Array) -> Mixture:
    """`decks` has the copies of each card. Every other one is kept back, to judge each further kind."""
    known, unseen = decks[::2], decks[1::2]
    mixture, least_gain = _fitted(known, np.ones((len(known), 1))), LEAST_GAIN
    while len(unseen) and len(mixture.shares) < MOST_KINDS:
        splits = [_fitted(known, _split(known, mixture, kind)) for kind in range(len(mixture.shares))]
        best = max(splits, key=lambda split: split.fit_to(known))
        gain = best.fit_to(unseen) - mixture.fit_to(unseen)
        if best.shares.min() < LEAST_SHARE or gain < least_gain:
            break
        mixture, least_gain = best, max(least_gain, LEAST_OF_EARLIER_GAIN * gain)
    return _fitted(decks, mixture.memberships(decks))


def _split(decks: Array, mixture: Mixture, kind: int) -> Array:
    """Memberships with one kind cut in two, along the way in which its decks differ most. Nothing is random."""
    members, chances = mixture.memberships(decks), mixture.chances[kind]
    # The floor keeps a card that is hardly ever held from setting the direction.
    surprise = (decks - decks.sum(axis=1, keepdims=True) * chances) / np.sqrt(chances + 0.25 / len(chances))
    direction = np.linalg.eigh(surprise.T @ (surprise * members[:, [kind]]))[1][:, -1]
    moved = members[:, kind] * (surprise @ direction > 0)
    members[:, kind] -= moved
    return np.column_stack([members, moved])


def _fitted(decks: Array, members: Array) -> Mixture:
    """By expectation-maximisation."""
    for _ in range(_ROUNDS):
        copies, sizes = members.T @ decks + 0.5, members.sum(axis=0) + 0.5
        mixture = Mixture(sizes / sizes.sum(), copies / copies.sum(axis=1, keepdims=True))
        members, before = mixture.memberships(decks), members
        if np.abs(members - before).mean() < _SETTLED:
            break
    return mixture
