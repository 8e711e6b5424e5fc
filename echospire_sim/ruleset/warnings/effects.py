"""Whether one effect can change anything, on one occasion."""

from echospire_sim.core.groups import BODY_VERBS, CARD_VERBS
from echospire_sim.core.vocabulary import Read, Status, Trigger, Verb, Who, Zone
from echospire_sim.ruleset.plans.effects import EffectPlan
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.ruleset.warnings.card_effects import It, changes_no_card, finds_no_card, next_it
from echospire_sim.ruleset.warnings.effect_lists import EffectList, EntryParts
from echospire_sim.ruleset.warnings.flow import Flow
from echospire_sim.ruleset.warnings.occasions import (
    ENDING_PHASES,
    ENERGY_PHASES,
    Bodies,
    Occasion,
    Phase,
    named,
    names_actor,
    reach,
)
from echospire_sim.ruleset.warnings.statuses import idle_status

_ON_STATUSES = (Verb.STATUS, Verb.AURA, Verb.REMOVE_STATUS, Verb.REMOVE_AURA)
_OUTLAST_ON_HERO = (
    *(Verb.DAMAGE, Verb.LOSE_HP, Verb.HEAL, Verb.SET_HP, Verb.MAX_HP, Verb.DESTROY),
    *(Verb.AURA, Verb.REMOVE_AURA),
)
_POOLS = {Verb.CREATE: "cards", Verb.RELIC: "relics", Verb.CONSUMABLE: "consumables"}
_FIGHT_IS_OVER = (
    "the fight is over by then, and this does not outlast it. Give the hero a status that does it in the next."
)

_LASTING_VERBS = (Verb.GOLD, Verb.LOSE_GOLD, Verb.RELIC, Verb.CONSUMABLE, Verb.REVEAL_MAP, Verb.FIGHT, Verb.CHOOSE)


def idle_effect(
    flow: Flow, effects: EffectList, row: EffectPlan, occasion: Occasion, it: It, is_read: bool
) -> str | None:
    """Why an effect does nothing, if it does nothing. `is_read` says that a later one uses its result or its card."""
    is_dead = effects.when == Trigger.DIED and not _revives(effects.entry, occasion.actor)
    if is_dead and occasion.actor == Bodies.HERO:
        return "the hero's death ends the run. To go on, revive the hero first, with heal or set_hp."
    if is_dead and occasion.actor == Bodies.VIP:
        occasion = occasion._replace(phase=Phase.VIP_DEAD)
    if row.verb in BODY_VERBS:
        return _idle_on_bodies(flow, effects, row, occasion, is_dead, is_read)
    reason = finds_no_card(flow, effects, row, occasion, it) if row.verb in CARD_VERBS else _fails(flow, effects, row)
    if reason or is_read:
        return reason
    if occasion.phase in ENDING_PHASES and not _outlasts_fight(row):
        return _FIGHT_IS_OVER
    if row.verb == Verb.ENERGY:
        return _unused_energy(effects, row, occasion)
    return changes_no_card(effects, row, occasion, it) if row.verb in CARD_VERBS else None


def _revives(entry: EntryParts, actor: Bodies) -> bool:
    """The engine waits for a hero's `died` triggers whatever they do, and for another's only if they say `self`."""
    own = (Who.SELF, Who.HERO, Who.TARGET) if actor == Bodies.HERO else (Who.SELF,)
    heals = (row for row in entry.rows if row.on_death and row.verb in (Verb.HEAL, Verb.SET_HP, Verb.MAX_HP))
    return any(row.to in own and not (isinstance(row.amount, int) and row.amount < 0) for row in heals)


def _outlasts_fight(row: EffectPlan) -> bool:
    if row.verb in (Verb.COPY, Verb.CREATE):
        return row.into == Zone.DECK
    # A stolen card may still hurt the hero.
    return row.verb in _LASTING_VERBS or row.verb == Verb.REPLAY or (row.verb in CARD_VERBS and row.zone == Zone.DECK)


def _fails(flow: Flow, effects: EffectList, row: EffectPlan) -> str | None:
    pack, entry = flow.pack, effects.entry
    if row.verb == Verb.DEPLOY and pack.constructs[row.subject_id].slots > flow.most_slots:
        return f"{row.subject_name} needs more slots than a hero can have. Lower its 'slots'."
    if row.verb == Verb.CONSUMABLE and not pack.rules.consumable_slots:
        return "a hero has no room for a consumable. Raise the rules' consumable slots."
    if row.verb == Verb.RELIC and (entry.kind, entry.id) == ("relics", row.subject_id):
        return "the hero has this relic already, and none is held twice. Name another."
    if row.verb == Verb.REVEAL_MAP and entry.kind in ("minigames", "quests"):
        cause = "a mini-game reveals the map in any case" if entry.kind == "minigames" else "no way is left to choose"
        return f"{cause}. Remove this effect."
    kind = _POOLS.get(row.verb)
    if kind and not row.subject_id and not any(item.rarity in DRAFTED for item in getattr(pack, kind).values()):
        return f"the pack has no common, uncommon or rare {kind} to draw from. Add one, or name the one to give."
    return None


def _unused_energy(effects: EffectList, row: EffectPlan, occasion: Occasion) -> str | None:
    if occasion.phase in ENERGY_PHASES or effects.reads_after(row, Read.ENERGY):
        return None
    if occasion.phase == Phase.COMBAT_START:
        return "the first turn sets Energy afresh. Use turn_start, with an 'if' of turn == 1."
    return "the next turn sets Energy afresh before any is spent. Give the hero a status that does it at turn_start."


def _idle_on_bodies(
    flow: Flow, effects: EffectList, row: EffectPlan, occasion: Occasion, is_dead: bool, is_read: bool
) -> str | None:
    bodies = flow.reached(row, occasion)
    if not bodies:
        return _why_nobody(flow, row, occasion)
    if is_dead and names_actor(row.to, occasion.actor):
        return "its holder is dead by then. Change 'to', or revive it first with heal or set_hp aimed at self."
    if occasion.phase == Phase.COMBAT_START and not any(other.verb == Verb.DEPLOY for other in effects.entry.rows):
        bodies &= ~Bodies.CONSTRUCT
        if not bodies:
            return "no Construct has been deployed when a fight starts. Use construct_deployed, aimed at target."
    if row.verb == Verb.ACTIVATE:
        return _idle_activation(flow, row, occasion, bodies)
    if is_read:
        return None
    if occasion.phase in ENDING_PHASES:
        if row.verb not in _OUTLAST_ON_HERO or Bodies.HERO not in bodies:
            return _FIGHT_IS_OVER
        bodies = Bodies.HERO
    if row.verb in _ON_STATUSES:
        reasons = [idle_status(flow, effects, row, occasion, body) for body in bodies]
        return reasons[0] if all(reasons) else None
    if row.verb == Verb.BLOCK and not effects.reads_after(row, Read.BLOCK):
        return _unused_block(flow, effects.entry, occasion, bodies)
    return _nothing_to_undo(effects, row, occasion)


def _nothing_to_undo(effects: EffectList, row: EffectPlan, occasion: Occasion) -> str | None:
    if row is not effects.rows[0]:
        return None
    if (effects.when, row.verb, row.to) == (Trigger.CONSTRUCT_DEPLOYED, Verb.HEAL, Who.TARGET):
        return "a Construct is deployed with all its HP. To give it more, write max_hp."
    if (effects.when, row.verb) == (Trigger.BLOCK_BROKEN, Verb.LOSE_BLOCK) and names_actor(row.to, occasion.actor):
        return "the holder has no Block left by then. For the attacker's, aim it at target."
    return None


def _why_nobody(flow: Flow, row: EffectPlan, occasion: Occasion) -> str:
    meant = Bodies.CONSTRUCT if row.at_construct else reach(row.to, occasion)
    if occasion.phase == Phase.OUTSIDE:
        return f"outside a fight there is only the hero, so '{row.to.word}' reaches nobody. Aim it at hero."
    if meant & flow.present:
        has_it = named(flow.tagged[row.tag])
        return f"only {has_it} has the tag '{row.tag}', and '{row.to.word}' reaches none here. Change one of them."
    return f"no fight in the pack has {named(meant)}, so this reaches nobody. Change 'to'."


def _idle_activation(flow: Flow, row: EffectPlan, occasion: Occasion, bodies: Bodies) -> str | None:
    if Bodies.CONSTRUCT not in bodies:
        return f"only a Construct can be activated, and this reaches {named(bodies)}. Aim it at constructs."
    if occasion.phase not in ENDING_PHASES:
        return None
    firing = occasion._replace(actor=Bodies.CONSTRUCT)
    for effects in flow.lists:
        entry, it = effects.entry, It()
        if entry.kind == "constructs" and effects.when is None and row.tag in ("", *entry.written.tags):
            for fired in effects.rows:
                if fired.verb != Verb.ACTIVATE and not idle_effect(flow, effects, fired, firing, it, False):
                    return None
                it = next_it(it, fired)
    return _FIGHT_IS_OVER


def _unused_block(flow: Flow, entry: EntryParts, occasion: Occasion, bodies: Bodies) -> str | None:
    # Enemies lose their Block as the hero's turn ends, and the hero's side as the round does.
    shed = {Phase.TURN_END: Bodies.ENEMY, Phase.ROUND_END: Bodies.FRIENDS}.get(occasion.phase, Bodies.NOBODY)
    if bodies not in shed or _has_use_for_block(flow, entry):
        return None
    advice = "round_end" if shed == Bodies.ENEMY else "turn_end or turn_start"
    return f"{named(bodies)} loses its Block straight after this, unless Density or Stasis keeps it. Use {advice}."


def _has_use_for_block(flow: Flow, entry: EntryParts) -> bool:
    hero_class = flow.pack.classes.get(getattr(entry.written, "class_id", ""))
    return (
        Trigger.BLOCK_GAINED in entry.triggers
        or "block_kept" in getattr(entry.written, "modifiers", ())
        or (hero_class is not None and hero_class.mechanic == "density")
        or any(row.verb == Verb.STATUS and row.subject in (Status.DENSITY, Status.STASIS) for row in entry.rows)
    )
