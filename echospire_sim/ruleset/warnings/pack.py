"""All of a pack's warnings, each with the place where it was written."""

from typing import NamedTuple

from echospire_sim.errors import KeyPath, dotted
from echospire_sim.files.yaml_documents import SourceLine
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.ruleset.plans.scope import PackIndex
from echospire_sim.ruleset.warnings.facts import PackFacts
from echospire_sim.ruleset.warnings.log import WarningLog
from echospire_sim.ruleset.warnings.reuse import check_entries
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
    check_entries(facts, log)
    empty = "holds no entries. Put back what was in it, or delete the file."
    found = [ContentWarning((), empty, file, 1) for file in source.empty_files]
    for path, message in [*log.reasons().items(), *unreachable(facts)]:
        place = source.place(path)
        found.append(ContentWarning(path, message, place.source, place.line))
    return sorted(found, key=lambda warning: (warning.file, warning.line, dotted(warning.path)))
