"""From every set of pieces that worked for some pair to the few findings that a designer has to look at."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from echospire_sim.game.setup import RunSpec
from echospire_sim.studies.hunt.hunter import Catch, Pieces
from echospire_sim.studies.hunt.quarries import LOOP, QUARRIES, Quarry

Item = tuple[str, str]


class Sighting(NamedTuple):
    spec: RunSpec
    quarry: Quarry
    catch: Catch


class Family(NamedTuple):
    quarry: Quarry
    # Each set of pieces, smallest first, and how it is played wherever it works.
    variants: dict[Pieces, dict[RunSpec, Catch]]

    @property
    def common(self) -> list[Item]:
        return sorted(set.intersection(*map(_items, self.variants)))


@lru_cache(maxsize=1 << 14)
def _atoms(pieces: Pieces) -> Counter[tuple[str, ...]]:
    """Each card, relic and encounter, each upgrade and each splice."""
    upgrades = [(*piece[:2], "+") for piece in pieces if piece.upgraded]
    splices = [(*piece[:2], piece.splice) for piece in pieces if piece.splice]
    return Counter([*(piece[:2] for piece in pieces), *upgrades, *splices])


def size(pieces: Pieces) -> int:
    return _atoms(pieces).total()


def is_within(pieces: Pieces, others: Pieces) -> bool:
    return _atoms(pieces) <= _atoms(others)


def _items(pieces: Pieces) -> set[Item]:
    return {piece[:2] for piece in pieces}


def merge(sightings: list[Sighting]) -> list[Family]:
    kept: dict[RunSpec, list[Sighting]] = defaultdict(list)
    sets: dict[Quarry, dict[Pieces, dict[RunSpec, Catch]]] = defaultdict(dict)
    for one in sorted(
        sightings, key=lambda one: (QUARRIES.index(one.quarry), size(one.catch.pieces), one.catch.pieces)
    ):
        # Of course an endless loop can also kill, or guard for ever.
        rivals = (other for other in kept[one.spec] if other.quarry in (one.quarry, LOOP))
        if not any(is_within(other.catch.pieces, one.catch.pieces) for other in rivals):
            kept[one.spec].append(one)
            sets[one.quarry].setdefault(one.catch.pieces, {})[one.spec] = one.catch
    return [
        Family(quarry, {pieces: found[pieces] for pieces in group})
        for quarry, found in sets.items()
        for group in _groups(list(found), quarry.crowd)
    ]


def _groups(left: list[Pieces], crowd: int) -> list[list[Pieces]]:
    """Take out the sets with the commonest piece, again and again. The rest are one if only their fittings differ."""
    groups = []
    while commonest := Counter(item for pieces in left for item in sorted(_items(pieces))).most_common(1):
        hub, count = commonest[0]
        if count < crowd:
            break
        groups.append([pieces for pieces in left if hub in _items(pieces)])
        left = [pieces for pieces in left if hub not in _items(pieces)]
    alike = defaultdict(list)
    for pieces in left:
        alike[frozenset(_items(pieces))].append(pieces)
    return [*groups, *alike.values()]
