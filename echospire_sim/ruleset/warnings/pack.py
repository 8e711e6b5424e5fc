"""All of a pack's warnings, each with the place where it was written."""

from typing import NamedTuple

from echospire_sim.errors import KeyPath, dotted
from echospire_sim.files.yaml_documents import SourceLine
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.ruleset.plans.scope import Catalogue
from echospire_sim.ruleset.warnings.entries import check_entries
from echospire_sim.ruleset.warnings.flow import Flow
from echospire_sim.ruleset.warnings.lists import check_lists
from echospire_sim.ruleset.warnings.moves import check_moves
from echospire_sim.ruleset.warnings.unreachable import unreachable
from echospire_sim.ruleset.warnings.verdicts import Verdicts


class ContentWarning(NamedTuple):
    # Starts with the kind and the id. It is empty for a warning about a whole file.
    path: KeyPath
    message: str
    # For content that came from no file, this names its source, such as `--set`, and the line is 0.
    file: str
    line: int

    def __str__(self) -> str:
        return SourceLine(self.file, self.line).says(dotted(self.path), self.message)


def find_warnings(source: Source, catalogue: Catalogue) -> list[ContentWarning]:
    """For a pack that has no errors."""
    flow, verdicts = Flow(catalogue), Verdicts()
    check_lists(flow, verdicts)
    check_moves(flow, verdicts)
    check_entries(flow, verdicts)
    empty = "holds no entries. Put back what was in it, or delete the file."
    found = [ContentWarning((), empty, file, 1) for file in source.empty_files]
    for path, message in [*verdicts.problems(), *unreachable(flow)]:
        place = source.place(path)
        found.append(ContentWarning(path, message, place.source, place.line))
    return sorted(found, key=lambda warning: (warning.file, warning.line, dotted(warning.path)))
