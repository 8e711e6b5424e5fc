"""Experiment files: a selection, named variants, and grids over `--set` paths."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any, cast

from pydantic import BeforeValidator, Field

from echospire_sim.errors import InputError, InputProblem, KeyPath, quoted
from echospire_sim.files.yaml_documents import Document, read_yaml
from echospire_sim.ruleset.content import Content, Patch, load_content
from echospire_sim.ruleset.loading.changes import path_words
from echospire_sim.ruleset.schema.fields import Id, Model, Name, Prose, Whole, between, one_spelling, validated
from echospire_sim.runner.request import (
    ContentVariant,
    RunOptions,
    RunRequest,
    every_level,
    given_options,
    parse_options,
)
from echospire_sim.runner.selection import OPTION_NAMES
from echospire_sim.telemetry.manifest import BASE_VARIANT

FORMAT = 1
MAX_VARIANTS = 200
FINEST_PRECISION = 0.0002


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Words = Annotated[list[Prose], BeforeValidator(_as_list)]


class _Edits(Model):
    # A patch written here, or the path of one.
    patch: Any = None
    changes: dict[str, Any] = Field(default={}, alias="set")


_Variant = Annotated[_Edits, BeforeValidator(lambda edits: edits or {})]


class ExperimentFile(_Edits):
    format: Annotated[Whole, between(1, FORMAT)] = FORMAT
    question: Prose = ""
    content: Prose | None = None
    classes: Words | None = None
    factions: Words | None = None
    policies: Words | None = None
    difficulties: Words | None = None
    quests: Words | None = None
    tiers: Annotated[list[Whole], BeforeValidator(_as_list)] | None = None
    unlocks: Words | None = None
    runs: Whole | None = None
    seed: Annotated[Name, BeforeValidator(str)] | None = None
    precision: float | None = None
    variants: Annotated[dict[Id, _Variant], BeforeValidator(one_spelling)] = Field(default={})
    grid: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default={})


@dataclass
class ExperimentDocument:
    """An experiment file with the place of each key. With no arguments, it is a sweep that has no file."""

    written: ExperimentFile = field(default_factory=ExperimentFile)
    document: Document = field(default_factory=lambda: Document({}))
    # Paths in the file are relative to it.
    folder: Path = Path()

    def precision(self, given: float | None) -> float | None:
        width = self.written.precision if given is None else given
        if width is not None and not FINEST_PRECISION <= width < 1:
            raise InputError(
                f"{self._place('precision') if given is None else '--precision'}: {quoted(width)} is out of range. "
                f"Write a width from {FINEST_PRECISION} to below 1, such as 0.01."
            )
        return width

    def request(self, options: RunOptions, default_runs: int) -> RunRequest:
        """The options override the file, and their patches and changes come after its own."""
        written, given = self.written, given_options(options)
        keys = {name: "quests" if name == "quest" else name for name in OPTION_NAMES if name not in given}
        own = {name: value for name, key in keys.items() if (value := getattr(written, key)) is not None}
        places = OPTION_NAMES | {name: self._place(keys[name]) for name in own}
        if "policies" in own:
            own["policies"] = [str(self.folder / name) if "." in name else name for name in own["policies"]]
        source = given.get("content", self.folder / written.content if written.content else None)
        if written.patch is not None or written.changes:
            source = self._edited(load_content(source), written, (), {})
        chosen = cast(RunOptions, own) | given | {"content": source}
        request = parse_options(chosen, default_runs, places=places, policies=every_level)
        return replace(request, variants=dict(self._variants(request.content)))

    def _place(self, key: str) -> str:
        return f"{self.document.place((key,))}: {key}"

    def _variants(self, base: Content) -> Iterator[tuple[str, ContentVariant]]:
        named, grid = self.written.variants, self.written.grid
        for (series, edits), values in product((named or {BASE_VARIANT: _Edits()}).items(), product(*grid.values())):
            swept = dict(zip(grid, values, strict=True))
            point = [f"{path}={value}" for path, value in swept.items()]
            name = ",".join([series, *point] if named or not point else point)
            yield name, ContentVariant(self._edited(base, edits, ("variants", series), swept), series, swept)

    def _edited(self, base: Content, edits: _Edits, at: KeyPath, swept: dict[str, Any]) -> Content:
        patches: list[Patch] = []
        if edits.patch is not None:
            is_file = isinstance(edits.patch, str)
            patches.append(self.folder / edits.patch if is_file else self._inline_patch(edits.patch, (*at, "patch")))
        changes = [
            (path, value, f"{self.document.place((*under, path))}:")
            for under, values in (((*at, "set"), edits.changes), (("grid",), swept))
            for path, value in values.items()
        ]
        return base.changed(patches, changes) if patches or changes else base

    def _inline_patch(self, patch: Any, at: KeyPath) -> Document:
        places = self.document.places.items()
        return Document(patch, {path[len(at) :]: place for path, place in places if path[: len(at)] == at})


def read_experiment(file: Path) -> ExperimentDocument:
    document, problems = read_yaml(file), list[InputProblem]()
    Document(None, document.places, [*filter(_is_an_edit, document.empty)]).refuse_empty()
    written = validated(ExperimentFile, document)
    if (count := max(1, len(written.variants)) * prod(map(len, written.grid.values()))) > MAX_VARIANTS:
        problems.append(
            InputProblem(("grid",), f"this makes {quoted(count)} variants, and the limit is {MAX_VARIANTS}.")
        )
    swept = Counter(map(_spelling, written.grid))
    fixed = {_spelling(path) for edits in [written, *written.variants.values()] for path in edits.changes}
    for path, values in written.grid.items():
        if len(set(map(str, values))) < len(values):
            problems.append(InputProblem(("grid", path), "lists one value twice. Remove it."))
        if swept[_spelling(path)] > 1:
            problems.append(InputProblem(("grid", path), "is in the grid twice, in two spellings. Keep one."))
        if _spelling(path) in fixed:
            problems.append(InputProblem(("grid", path), "is also under 'set', which the grid would undo. Remove one."))
    if problems:
        raise document.error(problems)
    return ExperimentDocument(written, document, file.parent)


def _is_an_edit(path: KeyPath) -> bool:
    """A variant's name alone is none: it stands for the content as it is."""
    return len(path) > 2 if path[:1] == ("variants",) else path[:1] in (("patch",), ("set",), ("grid",))


def _spelling(path: str) -> str:
    return ".".join(path_words(path))
