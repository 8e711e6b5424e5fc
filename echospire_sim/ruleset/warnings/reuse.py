"""Checks each entry, or repeats what was found of it in an earlier pack, since most packs are an edit of another."""

from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from echospire_sim.core.vocabulary import Verb
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.warnings.effect_lists import EntryParts
from echospire_sim.ruleset.warnings.effect_walk import check_lists
from echospire_sim.ruleset.warnings.entries import check_parts
from echospire_sim.ruleset.warnings.facts import PackFacts, StatusFacts
from echospire_sim.ruleset.warnings.log import WarningLog
from echospire_sim.ruleset.warnings.moves import check_moves


class _Findings(NamedTuple):
    # What they rest on.
    general: object
    statuses: dict[str, StatusFacts]
    found: list[tuple[KeyPath, str | None]]


# Statuses ask about one another, so that none would ever be freed, and cards add to what is found of keywords.
_ALWAYS_CHECKED = ("statuses", "keywords")

_kept: WeakKeyDictionary[EntryParts, _Findings] = WeakKeyDictionary()


@lru_cache(maxsize=8)
def _token(general: tuple[object, ...]) -> object:
    """Stands for facts that would be slow to compare for every entry."""
    return object()


def check_entries(facts: PackFacts, log: WarningLog) -> None:
    general = _token(facts.general())
    for entry in facts.of_kind(*_ALWAYS_CHECKED):
        _check(facts, entry, log)
    for entry in facts.of_kind(*(kind for kind in facts.index.rows if kind not in _ALWAYS_CHECKED)):
        known = None if Verb.ACTIVATE in entry.verbs else _kept.get(entry)
        if not (known and known.general is general and facts.agrees_with(known.statuses)):
            facts.asked, own = {}, WarningLog()
            _check(facts, entry, own)
            known = _kept[entry] = _Findings(general, facts.asked.copy(), own.beyond((entry.kind, entry.id)))
        for path, reason in known.found:
            log.add(path, reason)


def _check(facts: PackFacts, entry: EntryParts, log: WarningLog) -> None:
    check_lists(facts, entry, log)
    if entry.kind == "enemies":
        check_moves(facts, entry, log)
    check_parts(facts, entry, log)
