"""What a status is for, as its modifiers tell. Summaries are built on this; no rule is."""

from echospire_sim.core.vocabulary import Gain, Quantity
from echospire_sim.ruleset.schema.effects import ModifierRule
from echospire_sim.ruleset.schema.entries import Status

TYPICAL_STACKS = {Gain.KEPT_BLOCK: 5, Gain.PRIMING: 2, Gain.DEBT: 2, Gain.ATTACK_BONUS: 1}
_OF_TURNS = {Quantity.ENERGY.word, Quantity.DRAW.word, Quantity.BLOCK_KEPT.word}


def role_of(status: Status) -> Gain | None:
    if status.triggers or not isinstance(status.modifiers, list):
        return None
    if status.primes:
        return Gain.PRIMING
    roles = [role for rule in status.modifiers if (role := _role_of(rule)) is not None]
    return Gain.STUN if Gain.STUN in roles else next(iter(roles), None)


def _role_of(rule: ModifierRule) -> Gain | None:
    lowers = str(rule.percent if rule.add is None else rule.add).lstrip().startswith("-")
    if rule.cancel:
        return {"action": Gain.STUN, "damage_taken": Gain.DODGE}.get(rule.of)
    if rule.percent is not None and rule.of in ("attack_damage", "attack_damage_taken"):
        return Gain.WEAKNESS if lowers else Gain.EXPOSURE if rule.of == "attack_damage_taken" else None
    if rule.add is not None and lowers:
        return Gain.DEBT if rule.of == "energy" else None
    if rule.add is not None:
        return {"attack_damage": Gain.ATTACK_BONUS, "taunt": Gain.TAUNT, "block_kept": Gain.KEPT_BLOCK}.get(rule.of)
    return None


def typical_stacks(status: Status) -> float:
    if (role := role_of(status)) is not None:
        return TYPICAL_STACKS.get(role, 0.5)
    return 0.5 if isinstance(status.modifiers, list) and not status.triggers else 2


def is_harmless(status: Status) -> bool:
    """Whether no change in its stacks can change a hit or a gain of Block that is under way, or an enemy's."""
    if status.triggers or status.decays_by_trigger or isinstance(status.modifiers, dict):
        return False
    return bool(status.primes) or all(rule.of in _OF_TURNS for rule in status.modifiers)
