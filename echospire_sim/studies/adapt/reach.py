"""Which edits a class can meet, and where."""

from functools import lru_cache

from echospire_policies.learned.training_record import EditedEntries
from echospire_policies.learned.weights import LearnedWeights
from echospire_sim.analysis.edits.references import Prerequisite, ReferenceGraph
from echospire_sim.authoring.changed_fields import PackPart
from echospire_sim.game.setup import RunSpec
from echospire_sim.ruleset.content import Content

_graph = lru_cache(maxsize=8)(ReferenceGraph)


def edits_met(content: Content, edits: EditedEntries, specs: list[RunSpec], weights: LearnedWeights) -> EditedEntries:
    """Those that some of these runs can meet. One that has gone counts if the weights have met it."""
    if not edits:
        return {}
    known = {key.partition(":")[2] for keys, _ in weights.nets.values() for key in keys}

    def is_met(edit: PackPart) -> bool:
        return (
            bool(specs_meeting(content, [edit], specs)) if _graph(content).data(edit) is not None else edit.id in known
        )

    return {edit: is_design for edit, is_design in edits.items() if is_met(edit)}


def specs_meeting(content: Content, edits: list[PackPart], specs: list[RunSpec]) -> list[RunSpec]:
    needs = {need for edit in edits for need in _needs(content, edit)}
    return [spec for spec in specs if any(_has(spec, need) for need in needs)]


@lru_cache(maxsize=4096)
def _needs(content: Content, edit: PackPart) -> set[Prerequisite]:
    if (graph := _graph(content)).data(edit) is None:
        return set()
    # The graph knows loot only tier by tier.
    return {Prerequisite()} if edit == PackPart("rules", "loot") else graph.needs(edit)


def _has(spec: RunSpec, need: Prerequisite) -> bool:
    """Training deals tiers and unlocks at random, so any run may have them."""
    played = spec.class_id, spec.faction_id, spec.quest_id, spec.difficulty
    return all(wanted in ("", own) for wanted, own in zip(need[:4], played, strict=True))
