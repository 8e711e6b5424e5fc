"""Changes a content folder in place: checks the whole result, then rewrites only what differs."""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

from echospire_sim.authoring.alignment import fingerprint
from echospire_sim.authoring.differences import Difference, describe, differences
from echospire_sim.authoring.yaml_editing.editor import REMOVE, YamlEdit, edit_yaml
from echospire_sim.errors import InputError
from echospire_sim.files.writing import save_all
from echospire_sim.files.yaml_documents import read_text
from echospire_sim.ruleset.content import Content, Patch, apply_edits
from echospire_sim.ruleset.loading.sources import SECTIONS, Source, shipped_folder
from echospire_sim.shell_commands import command_line

# Packs are mostly filed by these, so they outweigh all other likeness.
_FILED_BY = {"class": 40, "faction": 20, "tier": 20, "anomaly": 10, "transit": 10}
_LIKENESS_WEIGHTS = dict.fromkeys(("type", "rarity", "hp", "levels"), 1) | _FILED_BY


@dataclass
class RevisionResult:
    files: list[str]
    written: bool
    differences: list[Difference]
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        if not self.files:
            return "Nothing differs, so no file was changed."
        summary = f"{'Changed' if self.written else 'Would change'} {', '.join(self.files)}."
        return f"{describe(self.differences)}\n{summary}" if self.differences else summary


class Revision:
    """Change `after`, then `save`."""

    def __init__(self, content: str | Path | None) -> None:
        if content is None:
            raise InputError(
                "Name the folder to change with --content DIR. `echospire content init DIR` makes a copy to edit. "
                f"The shipped game is changed only when it is named: --content {command_line(shipped_folder())}"
            )
        self.folder = Path(content)
        if not self.folder.is_dir():
            raise InputError(f"{content}: is not a content folder. `echospire content init DIR` makes one.")
        self.before = Source()
        self.before.read(self.folder)
        self.after = Source()
        self.after.data, self.after.places = deepcopy(self.before.data), dict(self.before.places)

    def save(self, dry_run: bool = False) -> tuple[RevisionResult, Content]:
        revised = Content(self.after)
        texts = {
            file: edit_yaml(read_text(file) if file.exists() else "", edits, str(file))
            for file, edits in sorted(self._edits().items())
        }
        try:
            found = differences(Content(self.before), revised) if texts else []
        except InputError:
            # The revision mends a pack that did not load, so there is no game to compare with.
            found = []
        if not dry_run:
            save_all({file: text.encode() for file, text in texts.items()})
        files = [file.relative_to(self.folder).as_posix() for file in texts]
        return RevisionResult(files, bool(files) and not dry_run, found), revised

    def _edits(self) -> dict[Path, list[YamlEdit]]:
        edits = defaultdict(list)
        for section in SECTIONS:
            old, new = self.before.data[section], self.after.data[section]
            for key in old | new:
                is_edited = key not in old or key not in new or fingerprint(old[key]) != fingerprint(new[key])
                if is_edited and (section, key) not in self.before.entry_files:
                    if key not in new:
                        raise InputError(
                            f"{section}.{key}: a pack of format 1 is always given this. Move it to format 2."
                        )
                    edits[_file_for(self.before, self.folder, section, new[key])].append(YamlEdit((key,), new[key]))
                elif is_edited:
                    file, spelt = self.before.entry_files[section, key]
                    edits[file].append(YamlEdit((spelt,), new.get(key, REMOVE)))
        return edits


def apply_patches(
    content: str | Path | None, patches: Sequence[Patch], settings: Sequence[str] = (), dry_run: bool = False
) -> RevisionResult:
    """Make a folder hold what it would load as with these patches and `PATH=VALUE` settings."""
    if not (patches or settings):
        raise InputError("content apply: has nothing to apply. Give a patch file, or --set PATH=VALUE.")
    revision = Revision(content)
    apply_edits(revision.after, patches, settings)
    return revision.save(dry_run)[0]


def _file_for(source: Source, folder: Path, section: str, entry: Any) -> Path:
    """The file whose entries are most like this one or, for the first of its kind, `KIND.yaml`."""
    scores = defaultdict(list)
    for (kind, key), (file, _) in source.entry_files.items():
        if kind == section:
            scores[file].append(_likeness(entry, source.data[kind][key]))
    return max(scores, key=lambda file: fmean(scores[file]), default=folder / f"{section}.yaml")


def _likeness(one: Any, other: Any) -> float:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return 0
    return sum(weight * _closeness(one.get(name), other.get(name)) for name, weight in _LIKENESS_WEIGHTS.items())


def _closeness(one: Any, other: Any) -> float:
    if type(one) is type(other) is int and min(one, other) > 0:
        return min(one, other) / max(one, other)
    return one == other or type(one) is type(other) is dict
