"""How many pairs of runs met each edit.

A pair met an edit if the tables show that it used what was edited, or if its two runs differ and no other edit can be
the reason. The second is all that can be known of what the tables do not record, such as a status or a cap.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from echospire_sim.analysis.edits.exposure import Exposures
from echospire_sim.analysis.edits.nearest_selection import Keywords, nearest_selection
from echospire_sim.analysis.edits.paired_runs import PairedRuns, Runs, union
from echospire_sim.analysis.edits.references import Prerequisite, ReferenceGraph
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.authoring.changed_fields import PackPart, changes_the_deal, edits_between, is_text, why_unread
from echospire_sim.formatting import counted
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.effects import DRAFTED

# The tables say when one of these was used.
_RECORDED = ("cards", "relics", "consumables")


@dataclass(frozen=True)
class CheckedEdit:
    # As `--set` spells it.
    path: str
    # The fewest pairs of runs that met it. None if only pairs that other edits changed can have.
    met: int | None
    # Where none did: why, and the keywords of a comparison that can reach it, if other keywords would help.
    reason: str = ""
    select: Keywords = field(default_factory=dict)
    # A card that the policy declines, which `value` can price all the same.
    card_to_price: str | None = None


class _EditReach(NamedTuple):
    used: Runs
    near: Runs
    # `near`, without the runs that were only dealt differently.
    came_to: Runs
    needs: frozenset[Prerequisite]


class EditCoverage:
    def __init__(self, data: StoredSweep, before: str, after: str, seen: PairedRuns, adapted: Runs) -> None:
        """The `adapted` runs may differ for their weights alone."""
        self._adapted = adapted
        self._seen, self._contents = seen, [data.content_of(before), data.content_of(after)]
        self._cells = [cell for cell in data.manifest.experiment.cells if cell.variant in (before, after)]
        self._sides = [(side, Exposures(side, seen)) for side in map(ReferenceGraph, self._contents)]
        self._selections: dict[tuple[frozenset[Prerequisite], tuple[Content, ...]], Keywords | None] = {}
        edits = edits_between(*self._contents)
        # Every run may meet a new name, and that must not pass for a test of the edits beside it.
        self._reaches = {edit: self._reach(edit) for edit in [edit for edit in edits if not is_text(edit)] or edits}
        self._causes = self._possible_causes()
        self.runs: Runs = seen.differed & ~self._adapted | union(self._causes.values())
        self.runs |= union(reach.used for reach in self._reaches.values())

    def edits(self) -> list[CheckedEdit]:
        causes = self._causes
        by_entry: dict[PackPart, Runs] = defaultdict(int)
        for edit, runs in causes.items():
            by_entry[edit.entry] |= runs
        once, shared = 0, union(reach.used for reach in self._reaches.values())
        for runs in by_entry.values():
            once, shared = once | runs, shared | once & runs
        found = []
        for edit, reach in self._reaches.items():
            met = (reach.used | causes[edit] & ~shared).bit_count()
            found.append(CheckedEdit(str(edit), met or None) if met or causes[edit] else self._unmet(edit, reach))
        return found

    def may_yet_meet(self) -> Runs:
        """The pairs whose selection can reach an edit that no pair has met."""
        unmet = [
            reach for edit, reach in self._reaches.items() if not (reach.used or self._causes[edit] or is_text(edit))
        ]
        return union(self._seen.having(reach.needs) for reach in unmet)

    def _reach(self, edit: PackPart) -> _EditReach:
        used, near, needs = 0, 0, set[Prerequisite]()
        for references, exposures in self._sides:
            if references.data(edit) is None or (why_unread(edit) and not self._is_in_a_formula(edit)):
                continue
            for part in references.readers(edit):
                exposure = exposures.of(part)
                used, near, needs = used | exposure.used, near | exposure.near, needs | references.needs(part)
        if is_text(edit):
            # No run can differ for it, so this is the most that can be known.
            used = used or near
        dealt = self._seen.having(needs) if changes_the_deal(edit) else 0
        return _EditReach(used, near | dealt, near, frozenset(needs))

    def _is_in_a_formula(self, edit: PackPart) -> bool:
        return edit.kind == "rules" and any(references.sources(edit) for references, _ in self._sides)

    def _possible_causes(self) -> dict[PackPart, Runs]:
        """The pairs that each edit may have made to differ. One that no edit was near may be any edit's doing."""
        reaches, differed = self._reaches, self._seen.differed & ~self._adapted
        unexplained = differed & ~union(reach.near for reach in reaches.values())
        reachable = {edit: unexplained & self._seen.having(reach.needs) for edit, reach in reaches.items()}
        unexplained &= ~union(reachable.values())
        return {
            edit: differed & reach.near | reachable[edit] | unexplained | self._met_by_adapted(edit, reach)
            for edit, reach in reaches.items()
        }

    def _met_by_adapted(self, edit: PackPart, reach: _EditReach) -> Runs:
        """That their runs differ shows nothing, so they must have come near an edit whose use is not recorded."""
        if edit.kind in _RECORDED:
            near = reach.came_to if edit.field == "upgrade" or changes_the_deal(edit) else 0
        else:
            near = self._seen.having(reach.needs) if edit.kind == "rules" else reach.near
        return near & self._adapted & self._seen.differed

    def _unmet(self, edit: PackPart, reach: _EditReach) -> CheckedEdit:
        if is_text(edit):
            return CheckedEdit(str(edit), 0, "It is text, which changes no run.")
        if not reach.needs:
            return CheckedEdit(str(edit), 0, why_unread(edit) or "Nothing in the content leads to it.")
        if self._seen.having(reach.needs):
            return self._missed(edit, reach)
        if (select := self._nearest(reach.needs, *self._contents)) is not None:
            return CheckedEdit(str(edit), 0, "This selection cannot reach it.", select)
        if all(self._nearest(reach.needs, content) is None for content in self._contents):
            return CheckedEdit(str(edit), 0, "No class and faction that may go together can reach it.")
        return CheckedEdit(
            str(edit), 0, "Only one side can play it, so its runs cannot be paired. Sweep that side alone."
        )

    def _nearest(self, needs: frozenset[Prerequisite], *packs: Content) -> Keywords | None:
        """Kept, since many edits have the same needs."""
        if (needs, packs) not in self._selections:
            self._selections[needs, packs] = nearest_selection(needs, self._cells, packs)
        return self._selections[needs, packs]

    def _missed(self, edit: PackPart, reach: _EditReach) -> CheckedEdit:
        """For an edit that this selection can reach."""
        runs, missed = counted(reach.near.bit_count(), "run"), partial(CheckedEdit, str(edit), 0)
        if edit.kind == "cards" and reach.near and not self._seen.saw("cards", "played", edit.id):
            is_drafted = any((side.data(edit) or {}).get("rarity") in DRAFTED for side, _ in self._sides)
            reason = f"The card was offered or held in {runs} and never played. Try another policy."
            return missed(reason, card_to_price=edit.id if is_drafted else None)
        if reach.near:
            return missed(f"{runs} came near it, and none played differently. Try another policy, or more runs.")
        return missed("No run came to it. Try more runs, a stronger policy or an easier difficulty.")
