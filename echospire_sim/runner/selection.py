"""From what a user selects to the cells of an experiment."""

from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import TypedDict

from echospire_policies.registry import PolicySpec, find_policy
from echospire_sim.errors import InputError, checked_count, unknown
from echospire_sim.files.locations import location
from echospire_sim.files.object_storage import S3Path
from echospire_sim.game.seeds import DEFAULT_SEED, parse_seed
from echospire_sim.game.setup import MAX_TIER, RunSpec, checked_spec, refusal
from echospire_sim.ruleset.content import Changes, Content, Patch, load_content
from echospire_sim.telemetry.manifest import BASE_VARIANT, Cell

DEFAULT_POLICY = "heuristic"
MAX_CELLS = 20_000

Ids = str | Iterable[str] | None


class RunSelection(TypedDict, total=False):
    """The keywords that `sweep`, `compare` and `value` share. Each is the command-line option of that name."""

    classes: Ids
    factions: Ids
    policies: Ids | Path
    difficulties: Ids
    quest: Ids
    tiers: int | Iterable[int]
    unlocks: Ids
    runs: int
    seed: int | str
    content: str | Path | Content | None
    patch: Patch | Iterable[Patch]
    changes: Changes
    workers: int | None
    backend: str | None
    address: str | None
    progress: bool


def check_keywords(chosen: RunSelection) -> None:
    if strangers := sorted(chosen.keys() - RunSelection.__annotations__.keys()):
        raise InputError(*(unknown("keyword", word, RunSelection.__annotations__) for word in strangers))


def chosen_content(chosen: RunSelection) -> Content:
    return load_content(chosen.get("content"), chosen.get("patch", ()), chosen.get("changes", ()))


def chosen_seed(chosen: RunSelection) -> int:
    return parse_seed(chosen.get("seed", DEFAULT_SEED), "--seed")


def cell_spec(cell: Cell) -> RunSpec:
    unlocks = tuple(filter(None, cell.unlocks.split(",")))
    return RunSpec(cell.class_id, cell.faction_id, cell.difficulty, cell.quest_id, cell.spire_tier, unlocks)


def listed(ids: Ids, default: Iterable[str]) -> list[str]:
    return [ids] if isinstance(ids, str) else list(ids or default)


def find_policies(written: Ids | Path) -> list[PolicySpec]:
    found: dict[str, PolicySpec] = {}
    for name in [written] if isinstance(written, Path) else listed(written, [DEFAULT_POLICY]):
        policy = find_policy(place if isinstance(place := location(name), S3Path) else name)
        first = found.setdefault(policy.id, policy)
        if (first.text, first.files) != (policy.text, policy.files):
            raise InputError(f"--policy: two different files are named {policy.id}. Rename one.")
    return list(found.values())


def select_cells(
    content: Content, chosen: RunSelection, policies: Iterable[str], variant: str = BASE_VARIANT
) -> list[Cell]:
    def found(kind: str, ids: Ids, default: Iterable[str], place: str) -> list[str]:
        return sorted({content.find(kind, member, place) for member in listed(ids, default)})

    rules, tiers = content.pack.rules, chosen.get("tiers", 1)
    heroes = found("classes", chosen.get("classes"), (), "--class")
    houses = found("factions", chosen.get("factions"), (), "--faction")
    held = tuple(found("unlocks", chosen.get("unlocks"), (), "--unlock"))
    named_tiers = list(tiers) if isinstance(tiers, Iterable) else [tiers]
    settings = list(
        product(
            sorted(policies),
            found("difficulties", chosen.get("difficulties"), [rules.default_difficulty], "--difficulty"),
            sorted({checked_count(tier, "--tier", MAX_TIER) for tier in named_tiers or [1]}),
        )
    )
    cells = []
    for quest_id in found("quests", chosen.get("quest"), [rules.default_quest], "--quest"):
        for (policy, difficulty, tier), pair in product(settings, _pairs(content, quest_id, heroes, houses)):
            spec = checked_spec(content, RunSpec(*pair, difficulty, quest_id, tier, held), "--")
            ids = {name: getattr(spec, name) for name in ("class_id", "faction_id", "difficulty", "quest_id")}
            cells.append(
                Cell(**ids, policy_id=policy, variant=variant, spire_tier=tier, unlocks=",".join(spec.unlocks))
            )
    return cells


def check_cells(cells: list[Cell]) -> None:
    if len(cells) > MAX_CELLS:
        raise InputError(f"this selection has {len(cells):,} cells, and the limit is {MAX_CELLS:,}. Sweep it in parts.")
    if len({cell.first_run_id for cell in cells}) < len(cells):
        raise InputError("two of these cells would share run ids. Rename a variant, or sweep them apart.")


def _pairs(content: Content, quest_id: str, classes: Sequence[str], factions: Sequence[str]) -> list[tuple[str, str]]:
    """The quest's legal pairs among those named. A named class or faction that is left with none is an error."""
    named = list(product(classes or content.pack.classes, factions or content.factions_for(quest_id)))
    pairs = [pair for pair in named if not refusal(content, *pair, quest_id)]
    heroes, houses = {hero for hero, _ in pairs}, {faction for _, faction in pairs}
    unpaired = [
        f"{'--faction' if factions else '--class'}: {refusal(content, hero, faction, quest_id)}"
        for hero, faction in named
        if (hero in classes and hero not in heroes) or (faction in factions and faction not in houses)
    ]
    if unpaired or not pairs:
        raise InputError(*dict.fromkeys(unpaired or [f"no class and faction can go together on {quest_id}."]))
    return pairs
