"""From every set of pieces that worked for some pair to the few findings that a designer has to look at."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from echospire_sim.game.setup import RunSpec
from echospire_sim.runner.selection import cell_spec
from echospire_sim.studies.hunt.kinds import FORMS, LOOP, HuntKind
from echospire_sim.studies.hunt.searcher import Combo, Pieces
from echospire_sim.telemetry.manifest import Cell

Item = tuple[str, str]


class FoundCombo(NamedTuple):
    spec: RunSpec
    form: HuntKind
    combo: Combo


@dataclass
class ComboGroup:
    """The sets of one finding."""

    form: HuntKind
    # Each set of pieces, smallest first, and how it is played wherever it works.
    variants: dict[Pieces, dict[RunSpec, Combo]]
    # Of real runs, in each cell for which some set works.
    counts: dict[Cell, Counter[str | Pieces]] = field(default_factory=dict)

    @property
    def common(self) -> list[Item]:
        return sorted(set.intersection(*map(_items, self.variants)))

    def held(self, pieces: Pieces, spec: RunSpec | None = None) -> int:
        return sum(counts[pieces] for cell, counts in self.counts.items() if spec in (None, cell_spec(cell)))

    def ranked(self) -> list[Pieces]:
        """The sets: the smallest first, and among those the one that runs hold most often."""
        return sorted(self.variants, key=lambda pieces: (size(pieces), -self.held(pieces), pieces))

    def example(self) -> tuple[Pieces, RunSpec]:
        pieces = self.ranked()[0]
        return pieces, min(self.variants[pieces], key=lambda spec: (-self.held(pieces, spec), spec))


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


def merge(found_combos: list[FoundCombo]) -> list[ComboGroup]:
    kept: dict[RunSpec, list[FoundCombo]] = defaultdict(list)
    sets: dict[HuntKind, dict[Pieces, dict[RunSpec, Combo]]] = defaultdict(dict)
    for one in sorted(found_combos, key=lambda one: (FORMS.index(one.form), size(one.combo.pieces), one.combo.pieces)):
        # Of course an endless loop can also kill, or guard for ever.
        rivals = (other for other in kept[one.spec] if other.form in (one.form, LOOP))
        if not any(is_within(other.combo.pieces, one.combo.pieces) for other in rivals):
            kept[one.spec].append(one)
            sets[one.form].setdefault(one.combo.pieces, {})[one.spec] = one.combo
    return [
        ComboGroup(form, {pieces: found[pieces] for pieces in group})
        for form, found in sets.items()
        for group in _split(list(found), form.group_size)
    ]


def _split(left: list[Pieces], group_size: int) -> list[list[Pieces]]:
    """Take out the sets with the commonest piece, again and again. The rest are one if their items are the same."""
    groups = []
    while commonest := Counter(item for pieces in left for item in sorted(_items(pieces))).most_common(1):
        hub, count = commonest[0]
        if count < group_size:
            break
        groups.append([pieces for pieces in left if hub in _items(pieces)])
        left = [pieces for pieces in left if hub not in _items(pieces)]
    alike = defaultdict(list)
    for pieces in left:
        alike[frozenset(_items(pieces))].append(pieces)
    return [*groups, *alike.values()]
