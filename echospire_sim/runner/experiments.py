"""Experiment files: a selection, named variants, and grids over `--set` paths."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any, cast

from pydantic import BeforeValidator, Field

from echospire_sim.errors import InputError, InputProblem, KeyPath, quoted
from echospire_sim.files.yaml_documents import Document, read_yaml
from echospire_sim.ruleset.content import Content, Patch
from echospire_sim.ruleset.loading.changes import path_words
from echospire_sim.ruleset.schema.fields import Id, Model, Name, Prose, Whole, between, one_spelling, validated
from echospire_sim.runner.selection import RunSelection
from echospire_sim.telemetry.manifest import BASE_VARIANT

FORMAT = 1
MAX_VARIANTS = 200
# The option that each keyword stands for.
OPTIONS = {"classes": "--class", "factions": "--faction", "policies": "--policy", "difficulties": "--difficulty"}
OPTIONS |= {"quest": "--quest", "tiers": "--tier", "unlocks": "--unlock"}
OPTIONS |= {name: f"--{name}" for name in ("runs", "seed", "precision")}


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Words = Annotated[list[Prose], BeforeValidator(_as_list)]


class Edits(Model):
    # A patch written here, or the path of one.
    patch: Any = None
    changes: dict[str, Any] = Field(default={}, alias="set")


_Variant = Annotated[Edits, BeforeValidator(lambda edits: edits or {})]


class ExperimentFile(Edits):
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
class Recipe:
    """How one variant is made from the experiment's content."""

    patches: list[Patch] = field(default_factory=list)
    changes: dict[str, Any] = field(default_factory=dict)
    series: str = BASE_VARIANT
    swept: dict[str, Any] = field(default_factory=dict)
    # The file and line of each path that is set.
    places: dict[str, str] = field(default_factory=dict)
    # Another pack to start from.
    content: Content | None = None

    def applied_to(self, base: Content) -> Content:
        base = self.content or base
        if not (self.patches or self.changes or self.swept):
            return base
        with blamed_on({f"--set {path}": f"{place}: {path}" for path, place in self.places.items()}):
            return base.changed(self.patches, self.changes | self.swept)


@contextmanager
def blamed_on(places: dict[str, str]) -> Iterator[None]:
    """A problem that names one of these options names instead the line of the file that stood for it."""
    try:
        yield
    except InputError as error:
        parts = (problem.partition(": ") for problem in error.problems)
        raise InputError(*(places.get(option, option) + colon + rest for option, colon, rest in parts)) from None


@dataclass
class Design:
    """What a sweep plays, before any option on the command line."""

    question: str = ""
    selection: RunSelection = field(default_factory=RunSelection)
    precision: float | None = None
    # Edits to the content that every variant starts from.
    common: Recipe = field(default_factory=Recipe)
    variants: dict[str, Recipe] = field(default_factory=lambda: {BASE_VARIANT: Recipe()})
    # The file and line of each key that was written, by its keyword.
    places: dict[str, str] = field(default_factory=dict)

    def options_written(self, overridden: Container[str]) -> dict[str, str]:
        return {OPTIONS[name]: place for name, place in self.places.items() if name not in overridden}


def read_experiment(file: Path) -> Design:
    """Paths in the file are relative to it."""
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
    selection = {name: getattr(written, name) for name in ("classes", "factions", "difficulties", "tiers", "unlocks")}
    selection |= {"quest": written.quests, "runs": written.runs, "seed": written.seed}
    selection["content"] = written.content and file.parent / written.content
    selection["policies"] = written.policies and [
        str(file.parent / name) if "." in name else name for name in written.policies
    ]
    given = cast(RunSelection, {name: value for name, value in selection.items() if value is not None})
    variants = dict(_variants(written, document, file))
    keys = {name: "quests" if name == "quest" else name for name in OPTIONS}
    places = {name: f"{document.place((key,))}: {key}" for name, key in keys.items() if key in document.data}
    return Design(written.question, given, written.precision, _recipe(written, document, (), file), variants, places)


def _is_an_edit(path: KeyPath) -> bool:
    """A variant's name alone is none: it stands for the content as it is."""
    return len(path) > 2 if path[:1] == ("variants",) else path[:1] in (("patch",), ("set",), ("grid",))


def _spelling(path: str) -> str:
    return ".".join(path_words(path))


def _recipe(edits: Edits, document: Document, path: KeyPath, file: Path) -> Recipe:
    patches: list[Patch] = []
    if isinstance(edits.patch, str):
        patches.append(file.parent / edits.patch)
    elif edits.patch is not None:
        places = {
            at[len(path) + 1 :]: place
            for at, place in document.places.items()
            if at[: len(path) + 1] == (*path, "patch")
        }
        patches.append(Document(edits.patch, places))
    return Recipe(patches, edits.changes, places=_places(document, (*path, "set"), edits.changes))


def _places(document: Document, path: KeyPath, keys: Iterable[str]) -> dict[str, str]:
    return {key: str(document.place((*path, key))) for key in keys}


def _variants(written: ExperimentFile, document: Document, file: Path) -> Iterator[tuple[str, Recipe]]:
    for series, edits in (written.variants or {BASE_VARIANT: Edits()}).items():
        named = _recipe(edits, document, ("variants", series), file)
        places = named.places | _places(document, ("grid",), written.grid)
        for values in product(*written.grid.values()):
            swept = dict(zip(written.grid, values, strict=True))
            point = [f"{path}={value}" for path, value in swept.items()]
            name = ",".join([series, *point] if written.variants or not point else point)
            yield name, Recipe(named.patches, named.changes, series, swept, places)
