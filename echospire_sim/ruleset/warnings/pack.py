"""All of a pack's warnings, each with the place where it was written."""

from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from echospire_sim.core.vocabulary import Verb
from echospire_sim.errors import KeyPath, dotted
from echospire_sim.files.yaml_documents import SourceLine
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.ruleset.plans.scope import PackIndex
from echospire_sim.ruleset.warnings.effect_lists import EntryParts
from echospire_sim.ruleset.warnings.effect_walk import check_lists
from echospire_sim.ruleset.warnings.entries import check_parts
from echospire_sim.ruleset.warnings.facts import PackFacts, StatusFacts
from echospire_sim.ruleset.warnings.log import WarningLog
from echospire_sim.ruleset.warnings.moves import check_moves
from echospire_sim.ruleset.warnings.unreachable import unreachable


class ContentWarning(NamedTuple):
    # Starts with the kind and the id. It is empty for a warning about a whole file.
    path: KeyPath
    message: str
    # For content that came from no file, this names its source, such as `--set`, and the line is 0.
    file: str
    line: int

    def __str__(self) -> str:
        return SourceLine(self.file, self.line).says(dotted(self.path), self.message)


def find_warnings(source: Source, index: PackIndex) -> list[ContentWarning]:
    """For a pack that has no errors."""
    facts, log = PackFacts(index), WarningLog()
    _check_entries(facts, log)
    empty = "holds no entries. Put back what was in it, or delete the file."
    found = [ContentWarning((), empty, file, 1) for file in source.empty_files]
    for path, message in [*log.reasons().items(), *unreachable(facts)]:
        place = source.place(path)
        found.append(ContentWarning(path, message, place.source, place.line))
    return sorted(found, key=lambda warning: (warning.file, warning.line, dotted(warning.path)))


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


def _check_entries(facts: PackFacts, log: WarningLog) -> None:
    """Or repeats what was found of each in an earlier pack, since most packs are an edit of another."""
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
