"""`CellSelection`: which classes, factions and settings to play, and the cells that this comes to in a pack."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product

from echospire_sim.errors import InputError, checked_count
from echospire_sim.game.setup import MAX_TIER, RunSpec, checked_spec, refusal
from echospire_sim.ruleset.content import Content
from echospire_sim.telemetry.manifest import BASE_VARIANT, Cell, policy_order

# For one run, a fight or a trial of `hunt`.
DEFAULT_POLICY = "heuristic"
# The option that each keyword stands for.
OPTION_NAMES = {"classes": "--class", "factions": "--faction", "policies": "--policy", "difficulties": "--difficulty"}
OPTION_NAMES |= {"quest": "--quest", "tiers": "--tier", "unlocks": "--unlock", "runs": "--runs", "seed": "--seed"}


@dataclass(frozen=True)
class CellSelection:
    """An empty field is the pack's default. Ids are looked up in each pack, since variants may differ in theirs."""

    classes: Sequence[str] = ()
    factions: Sequence[str] = ()
    difficulties: Sequence[str] = ()
    quest: Sequence[str] = ()
    unlocks: Sequence[str] = ()
    tiers: Sequence[int] = ()
    # If there are any, only these policies and difficulties go together.
    settings: Sequence[tuple[str, str]] = ()
    # If there are any, only their cells are kept, even if that leaves a named faction or quest with none.
    only_classes: Sequence[str] = ()
    # What a message calls each field: its option, its line in an experiment file, or its title in a form.
    places: Mapping[str, str] = field(default_factory=OPTION_NAMES.copy)
    # Whether a message gives entries by name, and not by id.
    by_name: bool = False

    def ids(self, content: Content, kind: str, name: str, *default: str) -> list[str]:
        """Those that the field `name` gives, in the pack's own spelling."""
        return sorted({content.find(kind, key, self.places[name]) for key in getattr(self, name) or default})

    def cells(self, content: Content, policies: Iterable[str], variant: str = BASE_VARIANT) -> list[Cell]:
        found = partial(self.ids, content)
        rules, tier_at, unlock_at = content.pack.rules, self.places["tiers"], self.places["unlocks"]
        classes, factions, unlocks = (found(kind, kind) for kind in ("classes", "factions", "unlocks"))
        difficulties = found("difficulties", "difficulties", rules.default_difficulty)
        tiers = sorted({checked_count(tier, tier_at, MAX_TIER) for tier in self.tiers or [1]})
        settings, cells = self.settings or [*product(sorted(policies, key=policy_order), difficulties)], []
        for quest_id in found("quests", "quest", rules.default_quest):
            pairs = self._pairs(content, quest_id, classes, factions)
            for (policy, difficulty), tier, pair in product(settings, tiers, pairs):
                written = RunSpec(*pair, difficulty, quest_id, tier, tuple(unlocks))
                spec = checked_spec(content, written, "--", tier_at, unlock_at, self.by_name)
                cells.append(spec_cell(spec, policy, variant))
        return [cell for cell in cells if cell.class_id in (self.only_classes or [cell.class_id])]

    def _pairs(self, content: Content, quest_id: str, classes: list[str], factions: list[str]) -> list[tuple[str, str]]:
        """The quest's legal pairs among those named. A named class or faction that is left with none is an error."""
        named = list(product(classes or content.pack.classes, factions or content.factions_for(quest_id)))
        pairs = [pair for pair in named if not refusal(content, *pair, quest_id)]
        heroes, houses = {hero for hero, _ in pairs}, {faction for _, faction in pairs}
        place = self.places["factions" if factions else "classes"]
        unpaired = [
            f"{place}: {refusal(content, hero, faction, quest_id, self.by_name)}"
            for hero, faction in named
            if (hero in classes and hero not in heroes) or (faction in factions and faction not in houses)
        ]
        if unpaired or not pairs:
            raise InputError(*dict.fromkeys(unpaired or [f"no class and faction can go together on {quest_id}."]))
        return pairs


def spec_cell(spec: RunSpec, policy: str, variant: str = BASE_VARIANT) -> Cell:
    """Of a spec that has been checked."""
    ids = {name: getattr(spec, name) for name in ("class_id", "faction_id", "difficulty", "quest_id")}
    return Cell(**ids, policy_id=policy, variant=variant, spire_tier=spec.tier, unlocks=",".join(spec.unlocks))


def cell_spec(cell: Cell) -> RunSpec:
    unlocks = tuple(filter(None, cell.unlocks.split(",")))
    return RunSpec(cell.class_id, cell.faction_id, cell.difficulty, cell.quest_id, cell.spire_tier, unlocks)
