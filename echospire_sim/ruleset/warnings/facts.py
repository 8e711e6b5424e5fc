"""Follows a pack's effects, to learn who can hold each status, who attacks whom, and so when each list can run."""

from collections import defaultdict
from collections.abc import Iterator

from echospire_sim.core.groups import PLAY_TRIGGERS
from echospire_sim.core.limits import MAX_CONSTRUCTS
from echospire_sim.core.vocabulary import Lifetime, Quantity, Trigger, Verb, Who, Zone
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.plans.effects import EffectPlan, TriggerPlan
from echospire_sim.ruleset.plans.formulas import readings
from echospire_sim.ruleset.plans.scope import PackIndex
from echospire_sim.ruleset.schema.modifiers import QUANTITIES
from echospire_sim.ruleset.warnings.contexts import (
    ENDING_PHASES,
    FIGHT_PHASES,
    TRIGGER_PHASES,
    AuraHolder,
    Bodies,
    EffectContext,
    Phase,
    opponents,
    reach,
)
from echospire_sim.ruleset.warnings.effect_lists import EffectList, EntryParts, effect_lists, is_playable, written_at

OUTLASTING = (Lifetime.REALM, Lifetime.RUN)
_TARGETED = {"hero": Bodies.HERO, "vip": Bodies.HERO | Bodies.VIP, "construct": Bodies.HERO | Bodies.CONSTRUCT}
_IN_ACTION_PHASE = (*PLAY_TRIGGERS, Trigger.STATUS_SPENT, Trigger.ABILITY_USED, Trigger.CONSUMABLE_USED)
_ACTORS = {"enemies": Bodies.ENEMY, "constructs": Bodies.CONSTRUCT, "statuses": Bodies.ANY}


class PackFacts:
    def __init__(self, index: PackIndex) -> None:
        self.index, self.pack = index, index.pack
        self.lists, self.entries = effect_lists(index)
        self.rows = [row for entry in self.entries.values() for row in entry.rows]
        self._scan_rows()
        self._scan_readings()
        self.one_round = self._one_round_statuses()
        self.status_holders: dict[str, set[AuraHolder]] = {key: set() for key in self.pack.statuses}
        # By attacker, phase and victim. Any pack may be given Attacks and moves.
        self.attacks = {(Bodies.HERO, Phase.ACTION, Bodies.ENEMY)}
        self.attacks |= {(Bodies.ENEMY, Phase.ENEMIES, friend) for friend in Bodies.FRIENDS}
        self.blocked_by_cards = Bodies.HERO
        # By status, the bodies that some effect takes it from.
        self.stripped: dict[str, Bodies] = defaultdict(lambda: Bodies.NOBODY)
        for keyword in self.pack.keywords.values():
            if keyword.credit:
                self.status_holders[keyword.credit].add(AuraHolder(Bodies.HERO, Phase.COMBAT_START))
        # The phases in which some effect gives a relic by name.
        self.pickups: dict[str, set[Phase]] = defaultdict(set)
        self._propagate()
        # A status that nothing gives is for scenarios, which can give it to anyone.
        for holders in self.status_holders.values():
            if not holders:
                holders.update(AuraHolder(body, Phase.OUTSIDE) for body in Bodies.ANY)
        self._propagate()

    def _scan_rows(self) -> None:
        pack = self.pack
        self.verbs = {row.verb for row in self.rows}
        self.deployed = {row.subject_id for row in self.rows if row.verb == Verb.DEPLOY}
        self.summoned = {row.subject_id for row in self.rows if row.verb == Verb.SUMMON}
        self.ambushes = {pack.encounters[row.subject_id].tier for row in self.rows if row.verb == Verb.FIGHT}
        self.steals = any(row.into == Zone.ARCHIVE for row in self.rows)
        self.placed = {enemy for encounter in pack.encounters.values() for enemy in encounter.enemies}
        self.outlasted = {enemy for one in pack.encounters.values() if one.turns for enemy in one.enemies}
        self.present = Bodies.HERO | Bodies.ENEMY
        self.present |= Bodies.CONSTRUCT if self.deployed else Bodies.NOBODY
        self.present |= Bodies.VIP if any(one.vip for one in pack.encounters.values()) else Bodies.NOBODY
        self.intended = {row.subject for row in self.rows if row.verb == Verb.INTEND}
        own_side = (Who.SELF, Who.ALLIES, Who.RANDOM_ALLY)
        hits = (row for entry in self.entries.values() if entry.kind in ("enemies", "statuses") for row in entry.rows)
        self.enemies_hit_enemies = any(row.verb == Verb.DAMAGE and row.to in own_side for row in hits)
        reactions = (one for one in self.lists if one.entry.kind in ("enemies", "statuses") and not one.is_played)
        self.enemies_hit_out_of_turn = any(row.verb == Verb.DAMAGE for one in reactions for row in one.all_rows)
        self.tagged: dict[str, Bodies] = defaultdict(lambda: Bodies.NOBODY)
        for kind in ("enemies", "constructs"):
            for tag in {tag for unit in getattr(pack, kind).values() for tag in unit.tags}:
                self.tagged[tag] |= _ACTORS[kind]
        more_slots = any(entry.changes(Quantity.CONSTRUCT_SLOTS) for entry in self.entries.values())
        self.most_slots = MAX_CONSTRUCTS if more_slots else pack.rules.construct_slots

    def _scan_readings(self) -> None:
        """A status that the rules ignore is still of use as a counter, on the bodies where something counts it."""
        self.counted: dict[str, Bodies] = defaultdict(lambda: Bodies.NOBODY)
        constructs_attack = any(row.attack for one in self.lists if one.entry.kind == "constructs" for row in one.rows)
        for entry in self.entries.values():
            seen = [reading for _, reading in entry.readings]
            asked = [(reading.status, reading.who) for reading in seen if reading.status]
            asked += [(row.subject_id, row.to) for row in entry.rows if row.save and row.verb == Verb.REMOVE_STATUS]
            attackers = Bodies.ANY
            if entry.changes(Quantity.ATTACK_DAMAGE_TAKEN) and not entry.rows:
                attackers = Bodies.HERO | Bodies.ENEMY | (Bodies.CONSTRUCT if constructs_attack else Bodies.NOBODY)
            for status, who in asked:
                for actor in _ACTORS.get(entry.kind, Bodies.HERO):
                    context = EffectContext(actor, Phase.ACTION, opponents(actor) | Bodies.CONSTRUCT)
                    self.counted[status] |= reach(who, context) & (attackers if who == Who.TARGET else Bodies.ANY)
            # These can be about any body.
            watched = [inner.status for reading in seen for inner in readings(reading.only or 0)]
            watched += [inner.status for row in entry.rows for inner in readings(row.only)]
            for status in filter(None, [*watched, *(trigger.status_id for trigger in entry.triggers)]):
                self.counted[status] = Bodies.ANY
        for ultimate in filter(None, (hero.ultimate for hero in self.pack.classes.values())):
            self.counted[ultimate.charge.by.removesuffix("_gained")] |= Bodies.HERO

    def _one_round_statuses(self) -> set[str]:
        """Those that end with the round. One that loses a stack each round does, if it only ever comes singly."""
        givers: dict[str, set[KeyPath | None]] = defaultdict(set)
        for effects in self.lists:
            for row in effects.all_rows:
                if row.verb == Verb.STATUS:
                    givers[row.subject_id].add(row.path if effects.gives_one_stack(row) else None)
        single = {key for key, paths in givers.items() if len(paths) == 1 and None not in paths}
        lasts = {key: status.lasts for key, status in self.pack.statuses.items()}
        return {key for key in lasts if lasts[key] == "round" or (lasts[key] == "turns" and key in single)}

    def _propagate(self) -> None:
        """Each thing learned may let another list run, so go round until nothing is new."""
        informative = [(effects, [*filter(_adds_a_fact, effects.all_rows)]) for effects in self.lists]
        followed: set[tuple[EffectList, EffectContext]] = set()
        while waiting := [
            (effects, rows, context)
            for effects, rows in informative
            if rows
            for context in self.contexts(effects)
            if (effects, context) not in followed
        ]:
            for effects, rows, context in waiting:
                followed.add((effects, context))
                for row in rows:
                    self._learn(effects, row, context)

    def _learn(self, effects: EffectList, row: EffectPlan, context: EffectContext) -> None:
        if row.verb == Verb.RELIC:
            self.pickups[row.subject_id].add(context.phase)
            return
        reached = self.reached(row, context)
        if row.verb == Verb.STATUS:
            holders = (self.holder_given(row.subject_id, body, context) for body in reached)
            self.status_holders[row.subject_id].update(filter(None, holders))
        elif row.verb == Verb.DAMAGE:
            # A guard may take what an enemy aims at another.
            victims = Bodies.FRIENDS if context.actor == Bodies.ENEMY and reached & Bodies.FRIENDS else reached
            self.attacks |= {(context.actor, context.phase, victim) for victim in victims}
        elif row.verb == Verb.REMOVE_STATUS:
            self.stripped[row.subject_id] |= reached
        elif effects.entry.kind == "cards" and effects.is_played:
            self.blocked_by_cards |= reached

    def reached(self, row: EffectPlan, context: EffectContext) -> Bodies:
        bodies = Bodies.CONSTRUCT if row.at_construct else reach(row.to, context)
        bodies &= Bodies.HERO if context.phase == Phase.OUTSIDE else self.present
        return bodies & self.tagged[row.tag] if row.tag else bodies

    def holder_given(self, status: str, body: Bodies, context: EffectContext) -> AuraHolder | None:
        """What a body becomes on being given a status; None if the fight ends first and takes the status with it."""
        written, phase = self.pack.statuses[status], context.phase
        if body == Bodies.HERO and (written.lifetime in OUTLASTING or phase in (Phase.OUTSIDE, Phase.OVER)):
            return AuraHolder(body, Phase.OUTSIDE)
        if phase in ENDING_PHASES:
            return None
        if written.spared in (None, "late"):
            is_spared = not phase.is_before(Phase.ENEMIES)
        else:
            is_spared = written.spared != "never" and context.actor == Bodies.ENEMY
        ends_this_round = status in self.one_round and not is_spared
        return AuraHolder(body, phase if ends_this_round else Phase.COMBAT_START)

    def listeners(self, effects: EffectList) -> list[AuraHolder]:
        """A card in a pile, and what a status gives its class, are there whether or not anything is played."""
        if "class_triggers" in effects.path[2:] or (effects.trigger and effects.trigger.place is not None):
            return [AuraHolder(Bodies.HERO, Phase.OUTSIDE)]
        return self.holders(effects.entry, effects.version)

    def holders(self, entry: EntryParts, version: int = 0) -> list[AuraHolder]:
        if entry.kind == "statuses":
            return sorted(self.status_holders[entry.id], key=lambda holder: (holder.body.value, holder.since.time))
        if entry.kind == "cards":
            return [AuraHolder(Bodies.HERO, Phase.COMBAT_START)] * is_playable(entry.written, version)
        comes_late = entry.kind == "constructs" or (entry.kind == "enemies" and self._is_only_summoned(entry.id))
        return [AuraHolder(_ACTORS.get(entry.kind, Bodies.HERO), Phase.COMBAT_START if comes_late else Phase.OUTSIDE)]

    def _is_only_summoned(self, enemy: str) -> bool:
        return enemy in self.summoned and enemy not in self.placed

    def why_never_fires(self, entry: EntryParts, holder: AuraHolder, trigger: TriggerPlan) -> str | None:
        """Why a holder can never hear a trigger, if it cannot."""
        (body, since), when = holder, trigger.when
        phase = TRIGGER_PHASES.get(when)
        if phase == Phase.OUTSIDE and holder != (Bodies.HERO, Phase.OUTSIDE):
            return "comes between fights, when this is gone. Put it on a relic, or on a status that lasts the run."
        if phase == Phase.COMBAT_START and since != Phase.OUTSIDE:
            return "has passed by the time that this joins a fight. Use turn_start with 'per' set to combat."
        is_past = not phase.is_after(since) if phase else when in _IN_ACTION_PHASE and since.is_after(Phase.ACTION)
        if is_past and phase != Phase.OUTSIDE:
            return (
                "does not come again before the status ends with the round. Set 'lasts' to combat and 'spends' to all."
            )
        if phase == Phase.OVER and body == Bodies.ENEMY and not self._may_outlast(entry):
            return "comes when every enemy is dead, unless the encounter has 'turns'. Set 'when' to died."
        return self._why_nothing_causes(body, trigger)

    def _may_outlast(self, entry: EntryParts) -> bool:
        if entry.kind == "enemies" and entry.id not in self.summoned:
            return entry.id in self.outlasted
        return bool(self.outlasted)

    def _why_nothing_causes(self, body: Bodies, trigger: TriggerPlan) -> str | None:
        when = trigger.when
        if when == Trigger.STATUS_LOST and trigger.status_id and not self._may_lose(body, trigger.status_id):
            name = trigger.status_name
            return f"is heard only by the body that loses {name}, and nothing takes any from this one. Use another."
        if when == Trigger.BLOCKED and body == Bodies.ENEMY and not self.enemies_hit_enemies:
            return "answers only an enemy's hit, and no enemy hits another. Use attacked."
        if when == Trigger.CARD_MUTATED and Verb.MUTATE not in self.verbs:
            return "never comes, since nothing in the pack mutates a card. Add a 'mutate' effect."
        if when in (Trigger.CONSTRUCT_DEPLOYED, Trigger.CONSTRUCT_LOST) and not self.deployed:
            return "never comes, since nothing in the pack deploys a Construct. Add a 'deploy' effect."
        return None

    def _may_lose(self, body: Bodies, status: str) -> bool:
        entry = self.entries["statuses", status]
        spends = any(one.spends for one in entry.triggers) or any(one.spends for one in entry.modifiers)
        return spends or entry.written.decays_by_trigger or body in self.stripped[status]

    def contexts(self, effects: EffectList) -> list[EffectContext]:
        """Those nearest to the Action phase come first, since they are the most likely to be meant."""
        entry = effects.entry
        if effects.is_played:
            return self._own_contexts(entry, effects.path, effects.version)
        found: dict[EffectContext, None] = {}
        for holder in self.listeners(effects):
            if effects.modifier:
                phases = _phases_left(holder, QUANTITIES[effects.modifier.quantity].in_fight)
                found |= {EffectContext(holder.body, phase, Bodies.ANY): None for phase in phases}
            elif effects.trigger and not self.why_never_fires(entry, holder, effects.trigger):
                found |= dict.fromkeys(self._firings(holder, effects.trigger))
        return sorted(found, key=lambda one: (abs(one.phase.time - Phase.ACTION.time), one.phase.time, one.actor.value))

    def _own_contexts(self, entry: EntryParts, path: KeyPath, version: int) -> list[EffectContext]:
        if entry.kind == "enemies":
            step, move = written_at(self.pack, path[:-1]), written_at(self.pack, path[:4])
            targeting = step.targeting or move.targeting or entry.written.targeting
            return [EffectContext(Bodies.ENEMY, Phase.ENEMIES, _TARGETED.get(targeting, Bodies.FRIENDS))]
        if entry.kind == "constructs":
            fires = Phase.TURN_END if entry.written.fires == "purge" else Phase.CONSTRUCTS
            return [EffectContext(Bodies.CONSTRUCT, fires)]
        if entry.kind == "cards" and not is_playable(entry.written, version):
            return []
        if entry.kind in ("cards", "keywords", "consumables", "classes", "factions"):
            picks_construct = any(row.at_construct for row in entry.rows if row.path[: len(path)] == path)
            return [EffectContext(Bodies.HERO, Phase.ACTION, Bodies.CONSTRUCT if picks_construct else Bodies.ENEMY)]
        phases = {{"opening": Phase.COMBAT_START, "penalty": Phase.OVER}.get(str(path[2]), Phase.OUTSIDE)}
        phases |= self.pickups.get(entry.id, set())
        return [EffectContext(Bodies.HERO, at) for at in sorted(phases, key=lambda phase: phase.time)]

    def _firings(self, holder: AuraHolder, trigger: TriggerPlan) -> Iterator[EffectContext]:
        (body, since), when = holder, trigger.when
        if when == Trigger.ATTACKED:
            for attacker, phase, victim in sorted(self.attacks, key=lambda attack: attack[0].value):
                if victim == body and not phase.is_before(since):
                    yield EffectContext(body, phase, attacker)
            return
        phases = [Phase.ACTION] if when in _IN_ACTION_PHASE else _phases_left(holder, trigger.spec.in_fight)
        if when == Trigger.BLOCKED and not self.enemies_hit_out_of_turn:
            phases = [phase for phase in phases if phase == Phase.ENEMIES]
        for phase in [TRIGGER_PHASES[when]] if when in TRIGGER_PHASES else phases:
            yield EffectContext(body, phase, _target(body, when))


def _phases_left(holder: AuraHolder, in_fight_only: bool) -> list[Phase]:
    phases = FIGHT_PHASES if in_fight_only else (Phase.OUTSIDE, *FIGHT_PHASES, Phase.OVER)
    return [phase for phase in phases if not phase.is_before(holder.since)]


def _target(holder: Bodies, when: Trigger) -> Bodies:
    if when in PLAY_TRIGGERS:
        return Bodies.HERO if holder == Bodies.ENEMY else Bodies.ANY & ~Bodies.VIP
    return {Trigger.STATUS_SPENT: Bodies.ENEMY, Trigger.CONSTRUCT_DEPLOYED: Bodies.CONSTRUCT}.get(when, Bodies.ANY)


def _adds_a_fact(row: EffectPlan) -> bool:
    if row.verb in (Verb.STATUS, Verb.REMOVE_STATUS, Verb.RELIC):
        return bool(row.subject_id)
    return row.attack or (row.verb == Verb.BLOCK and row.to != Who.SELF)
