"""`RunRequest`: what every command that plays is asked, parsed once from its options and handed down.

A new option that such commands share is a key of `RunOptions`, a field of `RunRequest`, a line of `parse_options`
and an entry of `SHARED` in `cli/options.py`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, cast

from echospire_policies.registry import PolicySpec, find_policy
from echospire_sim.errors import InputError, checked_count, unknown
from echospire_sim.files.locations import Location, location
from echospire_sim.files.object_storage import S3Path
from echospire_sim.game.seeds import DEFAULT_SEED, parse_seed
from echospire_sim.ruleset.content import Changes, Content, Patch, load_content
from echospire_sim.ruleset.loading.changes import parse_setting
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.backends.placement import Placement
from echospire_sim.runner.backends.reuse import ReusedWorkers
from echospire_sim.runner.plan import DEFAULT_RUNS, MAX_RUNS
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.selection import DEFAULT_POLICY, OPTION_NAMES, CellSelection
from echospire_sim.telemetry.manifest import BASE_VARIANT, Adapted, Cell

MAX_CELLS = 20_000

Ids = str | Iterable[str] | None
DefaultPolicies = Callable[[Content], list[str]]


class RunOptions(TypedDict, total=False):
    """The keywords that the functions share. Where ids are wanted, give one or a list. None means the default."""

    # The classes to play. The default is all of them.
    classes: Ids
    # The factions to play. The default is all of them.
    factions: Ids
    # Who plays: a level such as `regular`, another built-in policy, or the path of a YAML or Python file.
    policies: Ids | Path
    # The difficulties to play on. The default is the pack's.
    difficulties: Ids
    # One quest or several. The default is the pack's.
    quest: Ids
    # The tiers to play, counted from 1, of a quest that has them.
    tiers: int | Iterable[int]
    # The unlocks that each hero starts with.
    unlocks: Ids
    # How many runs to play in each cell.
    runs: int
    # A number or a `SPIRE-` code, from which each run's seed follows. The default is fixed, so a call repeats exactly.
    seed: int | str
    # A pack's folder, a results folder, a server's URL or a `Content`. The default is the shipped game.
    content: str | Location | Content | None
    # One patch or several to merge over the content, each as the path of a YAML file or as a mapping.
    patch: Patch | Iterable[Patch]
    # Single edits, made after the patches: `{"cards.my_card.cost": 2}`, or a list of `PATH=VALUE` as for `--set`.
    changes: Changes
    # Whether the learned players first train on what was edited. They do by default.
    adapt: bool | None
    # How many workers play at once. The default is one for each core.
    workers: int | None
    # `local` for threads, which is the default, or `ray`.
    backend: str | None
    # The Ray cluster to join: `auto`, or `HOST:PORT`.
    address: str | None
    # Whether to show progress bars. They are shown by default.
    progress: bool


class ContentVariant(NamedTuple):
    content: Content
    # For a point of a grid: the named variant that it belongs to, and its value for each swept path.
    series: str = BASE_VARIANT
    swept: Mapping[str, Any] = {}
    # The content with the weights of each further training, if its players adapted several times.
    trainings: tuple[Content, ...] = ()


@dataclass(frozen=True)
class RunRequest:
    """A command that plays in several stages makes a request for each with `dataclasses.replace`."""

    # With the user's patches and changes.
    content: Content
    policies: dict[str, PolicySpec]
    selection: CellSelection
    # Of each cell.
    runs: int
    seed: int
    placement: Placement
    progress: bool
    # Whether the learned players have yet to adapt to the content, and what came of it once they have.
    adapts: bool = True
    adapted: Adapted | None = None
    # What is played in place of the content itself, if there is any.
    variants: dict[str, ContentVariant] = field(default_factory=dict)
    # Set by `reusing_workers`.
    opened: Backend | None = None

    def beside(self, others: Mapping[str, Content]) -> "RunRequest":
        """Plays these variants as well as the content, on the same seeds."""
        contents = {BASE_VARIANT: self.content, **others}
        return replace(self, variants={name: ContentVariant(content, name) for name, content in contents.items()})

    def option(self, keyword: str) -> str:
        """What a message calls it."""
        return self.selection.places.get(keyword, f"--{keyword.replace('_', '-')}")

    @property
    def played(self) -> dict[str, ContentVariant]:
        return self.variants or {BASE_VARIANT: ContentVariant(self.content)}

    @property
    def inputs(self) -> WorkerInputs:
        contents = {name: variant.content for name, variant in self.played.items()}
        return WorkerInputs(contents, self.policies, {name: one.trainings for name, one in self.variants.items()})

    def learned_classes(self, variant: str) -> list[str]:
        """Those whose weights are played."""
        learned = {key for key, policy in self.policies.items() if policy.is_learned}
        return sorted({cell.class_id for cell in self.cells if cell.variant == variant and cell.policy_id in learned})

    def open_workers(self) -> AbstractContextManager[Backend]:
        if self.opened:
            return nullcontext(ReusedWorkers(self.opened, self.inputs.contents, self.inputs.trainings))
        return self.placement.open(self.inputs)

    @contextmanager
    def reusing_workers(self) -> Iterator["RunRequest"]:
        """The same request, with workers that stay open for it and for all that are made from it."""
        with self.open_workers() as backend:
            yield replace(self, opened=backend)

    @cached_property
    def cells(self) -> list[Cell]:
        played = self.played.items()
        cells = [cell for name, one in played for cell in self.selection.cells(one.content, self.policies, name)]
        if len(cells) > MAX_CELLS:
            raise InputError(
                f"this selection has {len(cells):,} cells, and the limit is {MAX_CELLS:,}. Sweep it in parts."
            )
        if len({cell.first_run_id for cell in cells}) < len(cells):
            raise InputError("two of these cells would share run ids. Rename a variant, or sweep them apart.")
        return cells


def parse_options(
    options: RunOptions,
    runs: int = DEFAULT_RUNS,
    most_runs: int = MAX_RUNS,
    places: Mapping[str, str] = OPTION_NAMES,
    by_name: bool = False,
    policies: DefaultPolicies = lambda content: [DEFAULT_POLICY],
) -> RunRequest:
    """Checks the options and loads what they name. `runs` and `policies` are the command's defaults for those."""
    options = given_options(options)
    names = ("classes", "factions", "difficulties", "quest", "unlocks", "tiers")
    content = load_content(options.get("content"), options.get("patch", ()), options.get("changes", ()))
    return RunRequest(
        content=content,
        policies=find_policies(listed(options.get("policies")) or policies(content), places["policies"]),
        selection=CellSelection(**{name: listed(options.get(name)) for name in names}, places=places, by_name=by_name),
        runs=checked_count(options.get("runs", runs), places["runs"], most_runs),
        seed=parse_seed(options.get("seed", DEFAULT_SEED), places["seed"]),
        placement=Placement.checked(options.get("backend"), options.get("workers"), options.get("address")),
        progress=options.get("progress", True),
        adapts=options.get("adapt") is not False,
    )


def every_level(content: Content) -> list[str]:
    """A sweep's default."""
    return [*LEVELS, content.pack.rules.target_policy]


def regular_level(content: Content) -> list[str]:
    """The default for a question about one change or one item."""
    return ["regular"]


def target_policies(content: Content) -> list[str]:
    return [policy for policy, _ in content.pack.rules.bands]


def given_keywords(options: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """Without those that are None. Python does not check keywords against a `TypedDict`, so this does."""
    if misspelt := sorted(options.keys() - known):
        raise InputError(*(unknown("keyword", word, known) for word in misspelt))
    return {name: value for name, value in options.items() if value is not None}


def given_options(options: RunOptions) -> RunOptions:
    return cast(RunOptions, given_keywords(options, RunOptions.__annotations__))


def listed(written: object) -> list[Any]:
    """A repeatable option, which Python may give as None, as one value or as several."""
    if isinstance(written, Iterable) and not isinstance(written, str):
        return list(written)
    return [] if written is None else [written]


def as_mapping(changes: Changes) -> dict[str, Any]:
    if isinstance(changes, Mapping):
        return dict(changes)
    return dict(parse_setting(change) if isinstance(change, str) else change[:2] for change in listed(changes))


def find_policies(written: Ids | Path, place: str = "--policy") -> dict[str, PolicySpec]:
    found: dict[str, PolicySpec] = {}
    for name in listed(written):
        policy = find_policy(file if isinstance(file := location(name), S3Path) else name, place)
        first = found.setdefault(policy.id, policy)
        if (first.text, first.files) != (policy.text, policy.files):
            raise InputError(f"{place}: two different files are named {policy.id}. Rename one.")
    return found
