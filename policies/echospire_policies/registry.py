"""Finds a policy by its name or its file, and readies it to play."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any, get_args

from echospire_policies.learned.inputs import measuring
from echospire_policies.learned.loading import learner_version, load_player, loaded_parts
from echospire_policies.learned.play import DEFAULT_STEPS, choose_at_level
from echospire_policies.learned.records import Level
from echospire_policies.learned.weights import read_players
from echospire_policies.mind import Mind, Script
from echospire_policies.scripted.compiler import compile_script, read_script
from echospire_policies.user.files import Files, brought_files
from echospire_policies.user.loading import OwnPolicy, file_hashes, kept_copy, own_policy
from echospire_policies.user.reach import reaches
from echospire_policies.weight_files import FITTED, weights_for, weights_record, weights_text
from echospire_sim.core.compiler.cache import source_hash
from echospire_sim.core.jit import KERNELS
from echospire_sim.core.limits import NONE
from echospire_sim.core.runtime.records import allocate, raw_bytes
from echospire_sim.core.state import Setup
from echospire_sim.errors import InputError, checked_count, typed_id, unknown
from echospire_sim.files.locations import Location, local_file
from echospire_sim.files.object_storage import S3Path
from echospire_sim.files.yaml_documents import read_bytes
from echospire_sim.measuring.pack import measure_pack, measuring_version
from echospire_sim.measuring.summaries import summarise
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.rules import PolicyName

POLICIES: tuple[str, ...] = get_args(PolicyName)
# The steps that those which search may take for one decision, unless they are told.
DEFAULT_BUDGETS = {"search": 500, "expert": DEFAULT_STEPS}
MAX_BUDGET = 1_000_000
# Unlike search, expert spends its budget only on the decisions that are close.
EXPERT_STEPS_A_RUN = 25
# The module that plays a file of each kind.
_FILES = {".yaml": "scripted", ".yml": "scripted", ".py": "own"}
_BUILT_ON_HEURISTIC = ("search", "scripted", "own")


@dataclass(frozen=True)
class PolicySpec:
    """All that a worker on any machine needs in order to play a policy."""

    id: str
    module: str
    # The source of a script or of a user's Python, and the name that messages give it.
    text: str = ""
    source: str = ""
    budget: int = 0
    files: Files = field(default=(), repr=False)

    def __getstate__(self) -> dict[str, Any]:
        """Each process imports the function for itself."""
        return {part.name: getattr(self, part.name) for part in fields(self)}

    @cached_property
    def own(self) -> OwnPolicy:
        """Only for a user's Python."""
        return own_policy(self.text, self.source, self.files)

    @cached_property
    def delegate(self) -> "PolicySpec | None":
        """The built-in policy that a user's Python leaves some decisions to."""
        if self.module != "own" or not self.own.delegation.kinds:
            return None
        return find_policy(self.own.delegation.policy, f"{self.source}: DELEGATE_TO")

    @cached_property
    def function(self) -> Callable[..., Any]:
        if self.module == "own":
            return self.own.function
        return built_in("scripted.learned" if self.module == "scripted" and self._level is not None else self.module)

    @cached_property
    def _level(self) -> Level | None:
        """That it plays at, or that a script defers to."""
        word = read_script(self.text, self.source)[1].otherwise if self.module == "scripted" else self.module
        return Level[word.upper()] if word in Level.words() else None

    @cached_property
    def is_learned(self) -> bool:
        """Whether it needs the pack's learned weights."""
        if self.delegate:
            return self.delegate.is_learned
        if self.module == "own":
            return self.is_compiled and reaches(self.function, choose_at_level.__module__)
        return self._level is not None

    @property
    def cost(self) -> int:
        """About this many runs with no search take as long as one of its own."""
        if self.delegate:
            return self.delegate.cost
        return max(1, self.budget // (EXPERT_STEPS_A_RUN if self.is_learned else 1))

    @property
    def copy(self) -> Path:
        """The file that a user's Python runs from."""
        return kept_copy(self.text, self.files)

    @property
    def is_compiled(self) -> bool:
        return self.function in KERNELS

    @property
    def is_batched(self) -> bool:
        return self.module == "own" and self.own.is_batched

    @property
    def version(self) -> str:
        """Changes with its code, its weights, its script or a file that it brings."""
        code = source_hash(self.function) if self.is_compiled else ""
        code += learner_version() if self.is_learned or self.is_batched else ""
        code += self.delegate.version if self.delegate else ""
        code += measuring_version() if self.reads_summaries else ""
        weights = [weights_text(name) for name in (self._weights, FITTED)] if self._reads_weights else []
        brought = map(" ".join, file_hashes(self.files).items())
        return hashlib.sha256("\0".join([code, self.text, *weights, *brought]).encode()).hexdigest()[:16]

    @property
    def reads_summaries(self) -> bool:
        return self.module not in ("random", *Level.words())

    @property
    def _weights(self) -> str:
        return "heuristic" if self.module in _BUILT_ON_HEURISTIC else self.module

    @property
    def _reads_weights(self) -> bool:
        return self.module != "scripted" or read_script(self.text, self.source)[1].otherwise == "heuristic"

    def mind(self, content: Content, setup: Setup) -> Mind:
        if self.delegate:
            return self.delegate.mind(content, setup)
        mechanic = "none" if setup.hero_class == NONE else [*content.pack.classes.values()][setup.hero_class].mechanic
        mind = allocate(Mind)
        mind.weights = weights_record(weights_for(self._weights, mechanic))
        if self.reads_summaries:
            mind.roles = measure_pack(content)
        mind.budget, mind.sees_copy = self.budget, self.module == "own"
        if self.module == "scripted":
            mind.script = _script(self, content)
        if self.is_learned:
            mind.level = Level.REGULAR if self._level is None else self._level
            load_player(mind.learned, content, setup)
        return mind

    def knowledge(self, mind: Mind, content: Content) -> list[memoryview]:
        """All that `mind` has put in one from the content, other than what each entry was measured to do."""
        parts = [raw_bytes(part) for part in (mind.weights, mind.roles, mind.script)]
        return parts + (loaded_parts(mind.learned, content) if self.is_learned else [])

    @property
    def built_in_kernels(self) -> list[Callable[..., Any]]:
        """Those of ours that it is readied and played with."""
        if self.delegate:
            return self.delegate.built_in_kernels
        kernels = [self.function] * (self.module != "own") + [summarise] * self.reads_summaries
        return kernels + [measuring.measure_pack] * (self.is_learned or self.is_batched)

    def check(self, content: Content) -> None:
        """Raise any problem with its weights or a user's file now, before work starts."""
        weights_for(self._weights, "none")
        if self.module == "scripted":
            _script(self, content)
        elif self.delegate:
            self.delegate.check(content)
        if self.is_learned:
            read_players(content.players)


def built_in(name: str) -> Callable[..., Any]:
    module = "levels" if name in Level.words() else name
    choose: Callable[..., Any] = import_module(f"echospire_policies.{module}").choose
    return choose


@lru_cache(maxsize=64)
def _script(policy: PolicySpec, content: Content) -> Script:
    return compile_script(policy.text, policy.source, content)


def find_policy(written: str | Location, place: str = "--policy") -> PolicySpec:
    """A built-in name, `search:STEPS`, `expert:STEPS`, or the path of a YAML or Python file, whose name is its id."""
    file = written if isinstance(written, S3Path) else Path(written)
    if module := _FILES.get(Path(file.name).suffix.lower()):
        try:
            text = read_bytes(local_file(file)).decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError:
            raise InputError(f"{file}: is not UTF-8. Save it as UTF-8.") from None
        return PolicySpec(
            file.name, module, text, str(file), files=brought_files(file, text) if module == "own" else ()
        )
    name, colon, steps = typed_id(str(written)).partition(":")
    if name not in POLICIES or (colon and name not in DEFAULT_BUDGETS):
        raise InputError(f"{place}: {unknown('policy', written, POLICIES)} Or give the path of a .yaml or .py file.")
    if name == "scripted":
        script = files("echospire_policies") / "scripts" / "scripted.yaml"
        return PolicySpec(name, name, script.read_text("utf-8"), "scripted.yaml")
    if not colon:
        return PolicySpec(name, name, budget=DEFAULT_BUDGETS.get(name, 0))
    budget = checked_count(int(steps) if re.fullmatch("[0-9]{1,20}", steps) else steps, f"{place} {name}:", MAX_BUDGET)
    return PolicySpec(f"{name}:{budget}", name, budget=budget)
