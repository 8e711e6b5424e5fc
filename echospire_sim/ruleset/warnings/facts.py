"""Follows a pack's effects, to learn who can hold each status, who attacks whom, and so when each list can run."""

from collections import defaultdict
from collections.abc import Iterator

from echospire_sim.core.limits import MAX_CONSTRUCTS
from echospire_sim.core.vocabulary import Read, Status, Trigger, Verb, Who, Zone
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.plans.effects import EffectPlan
from echospire_sim.ruleset.plans.scope import PackIndex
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

_TARGETED = {"hero": Bodies.HERO, "vip": Bodies.HERO | Bodies.VIP, "construct": Bodies.HERO | Bodies.CONSTRUCT}
_IN_ACTION_PHASE = (Trigger.CARD_PLAYED, Trigger.ABILITY_USED, Trigger.LOCK_SPENT)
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
        self.blocked_by_cards, self.vented = Bodies.HERO, Bodies.NOBODY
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
        self.tagged: dict[str, Bodies] = defaultdict(lambda: Bodies.NOBODY)
        for kind in ("enemies", "constructs"):
            for tag in {tag for unit in getattr(pack, kind).values() for tag in unit.tags}:
                self.tagged[tag] |= _ACTORS[kind]
        more_slots = any(path[-2:] == ("modifiers", "construct_slots") for path in self.index.resolved.formulas)
        self.most_slots = MAX_CONSTRUCTS if more_slots else pack.rules.construct_slots

    def _scan_readings(self) -> None:
        """A status that the rules ignore is still of use as a counter, on the bodies where something counts it."""
        self.counted: dict[tuple[Read, int], Bodies] = defaultdict(lambda: Bodies.NOBODY)
        for entry in self.entries.values():
            asked = [(seen.read, seen.subject, seen.who) for _, seen in entry.readings]
            for row in entry.rows:
                if row.save and row.verb in (Verb.REMOVE_STATUS, Verb.REMOVE_AURA):
                    asked.append((Read.AURA if row.verb == Verb.REMOVE_AURA else Read.STATUS, row.subject, row.to))
            for read, subject, who in asked:
                if read in (Read.STATUS, Read.AURA):
                    for actor in _ACTORS.get(entry.kind, Bodies.HERO):
                        context = EffectContext(actor, Phase.ACTION, opponents(actor) | Bodies.CONSTRUCT)
                        self.counted[read, subject] |= reach(who, context)

    def _one_round_statuses(self) -> set[str]:
        """Those that end with the round. One that loses a stack each round does, if it only ever comes singly."""
        givers: dict[str, set[KeyPath | None]] = defaultdict(set)
        for effects in self.lists:
            for row in effects.all_rows:
                if row.verb == Verb.AURA:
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
        if row.verb == Verb.AURA:
            holders = (self.holder_given(row.subject_id, body, context.phase) for body in reached)
            self.status_holders[row.subject_id].update(filter(None, holders))
        elif row.verb == Verb.DAMAGE:
            # A guard may take what an enemy aims at another.
            victims = Bodies.FRIENDS if context.actor == Bodies.ENEMY and reached & Bodies.FRIENDS else reached
            self.attacks |= {(context.actor, context.phase, victim) for victim in victims}
        elif row.verb == Verb.REMOVE_STATUS:
            self.vented |= reached
        elif effects.entry.kind == "cards" and effects.when is None:
            self.blocked_by_cards |= reached

    def reached(self, row: EffectPlan, context: EffectContext) -> Bodies:
        bodies = Bodies.CONSTRUCT if row.at_construct else reach(row.to, context)
        bodies &= Bodies.HERO if context.phase == Phase.OUTSIDE else self.present
        return bodies & self.tagged[row.tag] if row.tag else bodies

    def holder_given(self, status: str, body: Bodies, phase: Phase) -> AuraHolder | None:
        """What a body becomes on being given a status; None if the fight ends first and takes the status with it."""
        lasts = self.pack.statuses[status].lasts
        if body == Bodies.HERO and (lasts in ("realm", "run") or phase in (Phase.OUTSIDE, Phase.OVER)):
            return AuraHolder(body, Phase.OUTSIDE)
        if phase in ENDING_PHASES:
            return None
        # One that is gained after the hand is discarded is spared that round's end.
        ends_this_round = status in self.one_round and phase.is_before(Phase.ENEMIES)
        return AuraHolder(body, phase if ends_this_round else Phase.COMBAT_START)

    def holders(self, entry: EntryParts, version: int = 0) -> list[AuraHolder]:
        if entry.kind == "statuses":
            return sorted(self.status_holders[entry.id], key=lambda holder: (holder.body.value, holder.since.time))
        if entry.kind == "cards":
            return [AuraHolder(Bodies.HERO, Phase.COMBAT_START)] * is_playable(entry.written, version)
        comes_late = entry.kind == "constructs" or (entry.kind == "enemies" and self._is_only_summoned(entry.id))
        return [AuraHolder(_ACTORS.get(entry.kind, Bodies.HERO), Phase.COMBAT_START if comes_late else Phase.OUTSIDE)]

    def _is_only_summoned(self, enemy: str) -> bool:
        return enemy in self.summoned and enemy not in self.placed

    def why_never_fires(self, entry: EntryParts, holder: AuraHolder, when: Trigger) -> str | None:
        """Why a holder can never hear a trigger, if it cannot."""
        body, since = holder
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
        return self._why_nothing_causes(body, when)

    def _may_outlast(self, entry: EntryParts) -> bool:
        if entry.kind == "enemies" and entry.id not in self.summoned:
            return entry.id in self.outlasted
        return bool(self.outlasted)

    def _why_nothing_causes(self, body: Bodies, when: Trigger) -> str | None:
        if when == Trigger.VENTED and body not in self.vented:
            return "is heard only by the body that loses Density, and nothing takes any from this one. Use another."
        if when == Trigger.CARD_MUTATED and Verb.MUTATE not in self.verbs:
            return "never comes, since nothing in the pack mutates a card. Add a 'mutate' effect."
        if when in (Trigger.CONSTRUCT_DEPLOYED, Trigger.CONSTRUCT_LOST) and not self.deployed:
            return "never comes, since nothing in the pack deploys a Construct. Add a 'deploy' effect."
        return None

    def contexts(self, effects: EffectList) -> list[EffectContext]:
        """Those nearest to the Action phase come first, since they are the most likely to be meant."""
        entry = effects.entry
        if effects.when is None:
            return self._own_contexts(entry, effects.path, effects.version)
        found = {
            context: None
            for holder in self.holders(entry, effects.version)
            if not self.why_never_fires(entry, holder, effects.when)
            for context in self._firings(holder, effects.when)
        }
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
        if entry.kind in ("cards", "consumables", "classes", "factions"):
            picks_construct = any(row.at_construct for row in entry.rows if row.path[: len(path)] == path)
            return [EffectContext(Bodies.HERO, Phase.ACTION, Bodies.CONSTRUCT if picks_construct else Bodies.ENEMY)]
        phases = {Phase.OVER if entry.kind == "encounters" else Phase.OUTSIDE}
        phases |= self.pickups.get(entry.id, set())
        return [EffectContext(Bodies.HERO, at) for at in sorted(phases, key=lambda phase: phase.time)]

    def _firings(self, holder: AuraHolder, when: Trigger) -> Iterator[EffectContext]:
        body, since = holder
        if when == Trigger.ATTACKED:
            for attacker, phase, victim in sorted(self.attacks, key=lambda attack: attack[0].value):
                if victim == body and not phase.is_before(since):
                    yield EffectContext(body, phase, attacker)
            return
        phases = [Phase.ACTION] if when in _IN_ACTION_PHASE else [at for at in FIGHT_PHASES if not at.is_before(since)]
        for phase in [TRIGGER_PHASES[when]] if when in TRIGGER_PHASES else phases:
            yield EffectContext(body, phase, _target(body, when))


def _target(holder: Bodies, when: Trigger) -> Bodies:
    if when == Trigger.CARD_PLAYED:
        return Bodies.HERO if holder == Bodies.ENEMY else Bodies.ANY & ~Bodies.VIP
    return {Trigger.LOCK_SPENT: Bodies.ENEMY, Trigger.CONSTRUCT_DEPLOYED: Bodies.CONSTRUCT}.get(when, Bodies.ANY)


def _adds_a_fact(row: EffectPlan) -> bool:
    if row.verb in (Verb.AURA, Verb.RELIC):
        return bool(row.subject_id)
    vents = row.verb == Verb.REMOVE_STATUS and row.subject == Status.DENSITY
    return vents or row.attack or (row.verb == Verb.BLOCK and row.to != Who.SELF)
