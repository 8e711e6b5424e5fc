"""Follows a pack's effects, to learn who can hold each status, who attacks whom, and so when each list can run."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from echospire_sim.core.groups import PLAY_TRIGGERS
from echospire_sim.core.limits import MAX_CONSTRUCTS
from echospire_sim.core.vocabulary import Lifetime, Quantity, Trigger, Verb, Who
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.plans.effects import EffectPlan, TriggerPlan
from echospire_sim.ruleset.plans.scope import PackIndex
from echospire_sim.ruleset.schema.effects import DRAFTED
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
from echospire_sim.ruleset.warnings.effect_lists import EffectList, EntryParts, entry_parts, is_playable, written_at

OUTLASTING = (Lifetime.REALM, Lifetime.RUN)
_TARGETED = {"hero": Bodies.HERO, "vip": Bodies.HERO | Bodies.VIP, "construct": Bodies.HERO | Bodies.CONSTRUCT}
_IN_ACTION_PHASE = (*PLAY_TRIGGERS, Trigger.STATUS_SPENT, Trigger.ABILITY_USED, Trigger.CONSUMABLE_USED)
_ACTORS = {"enemies": Bodies.ENEMY, "constructs": Bodies.CONSTRUCT, "statuses": Bodies.ANY}


@dataclass
class StatusFacts:
    entry: EntryParts
    # The fewest and the most stacks.
    stacks: tuple[int, int]
    holders: set[AuraHolder] = field(default_factory=set)
    # The bodies on which something counts it, and those that some effect takes it from.
    counted: Bodies = Bodies.NOBODY
    stripped: Bodies = Bodies.NOBODY
    lasts_one_round: bool = False


class PackFacts:
    def __init__(self, index: PackIndex) -> None:
        self.index, self.pack, self.entries = index, index.pack, entry_parts(index)
        ranges = index.resolved.stack_ranges
        self._statuses = {key: StatusFacts(self.entries["statuses", key], ranges[key]) for key in self.pack.statuses}
        # The statuses that have been asked about, since whoever wants to know emptied it.
        self.asked: dict[str, StatusFacts] = {}
        self._scan_rows()
        self._scan_readings()
        self._find_one_round_statuses()
        # By attacker, phase and victim. Any pack may be given Attacks and moves.
        self.attacks = {(Bodies.HERO, Phase.ACTION, Bodies.ENEMY)}
        self.attacks |= {(Bodies.ENEMY, Phase.ENEMIES, friend) for friend in Bodies.FRIENDS}
        self.blocked_by_cards = Bodies.HERO
        for keyword in self.pack.keywords.values():
            if keyword.credit:
                self._statuses[keyword.credit].holders.add(AuraHolder(Bodies.HERO, Phase.COMBAT_START))
        # The phases in which some effect gives a relic by name.
        self.pickups: dict[str, set[Phase]] = defaultdict(set)
        informative: dict[object, EffectList] = {}
        for entry in self.entries.values():
            informative |= entry.informative
        followed: set[tuple[EffectList, EffectContext]] = set()
        self._propagate(informative.values(), followed)
        # A status that nothing gives is for scenarios, which can give it to anyone.
        for status in self._statuses.values():
            status.holders = status.holders or {AuraHolder(body, Phase.OUTSIDE) for body in Bodies.ANY}
        self._propagate(informative.values(), followed)

    def status(self, key: str) -> StatusFacts:
        """The only way to a status, so that what was found of an entry is known to rest on it."""
        found = self.asked[key] = self._statuses[key]
        return found

    def agrees_with(self, asked: dict[str, StatusFacts]) -> bool:
        return asked.items() <= self._statuses.items()

    def general(self) -> tuple[object, ...]:
        """All that a check may read, besides its entry and the statuses that it asks about.

        Only checks that are never reused may read more: those of quests and maps, and of what activates Constructs.
        """
        pack, apart = self.pack, ("index", "pack", "entries", "_statuses", "asked")
        facts = [_frozen(fact) for name, fact in vars(self).items() if name not in apart]
        written = [(key, entry.json_text) for kind in (pack.classes, pack.quests) for key, entry in kind.items()]
        slots = [(key, construct.slots) for key, construct in pack.constructs.items()]
        named = tuple(pack.statuses), tuple(self.index.card_tags)
        return *facts, *written, *named, *slots, pack.rules.model_dump_json()

    def of_kind(self, *kinds: str) -> list[EntryParts]:
        return [self.entries[kind, key] for kind in kinds for key in getattr(self.pack, kind)]

    def _named_by(self, verb: Verb) -> set[str]:
        users = (entry for entry in self.entries.values() if verb in entry.verbs)
        return {row.subject_id for entry in users for row in entry.rows if row.verb == verb}

    def _scan_rows(self) -> None:
        pack, entries = self.pack, self.entries.values()
        self.verbs = set[Verb]().union(*(entry.verbs for entry in entries))
        self.deployed, self.summoned, self.fought = map(self._named_by, (Verb.DEPLOY, Verb.SUMMON, Verb.FIGHT))
        self.ambushes = {pack.encounters[key].tier for key in self.fought}
        self.steals = any(entry.steals for entry in entries)
        pools = ("cards", "relics", "consumables")
        self.drafted = {kind for kind in pools if any(one.rarity in DRAFTED for one in getattr(pack, kind).values())}
        self.placed = {enemy for encounter in pack.encounters.values() for enemy in encounter.enemies}
        self.outlasted = {enemy for one in pack.encounters.values() if one.turns for enemy in one.enemies}
        self.present = Bodies.HERO | Bodies.ENEMY
        self.present |= Bodies.CONSTRUCT if self.deployed else Bodies.NOBODY
        self.present |= Bodies.VIP if any(one.vip for one in pack.encounters.values()) else Bodies.NOBODY
        own_side = (Who.SELF, Who.ALLIES, Who.RANDOM_ALLY)
        hits = (row for entry in self.of_kind("enemies", "statuses") for row in entry.rows)
        self.enemies_hit_enemies = any(row.verb == Verb.DAMAGE and row.to in own_side for row in hits)
        reactions = (one for entry in self.of_kind("enemies", "statuses") for one in entry.lists if not one.is_played)
        self.enemies_hit_out_of_turn = any(row.verb == Verb.DAMAGE for one in reactions for row in one.all_rows)
        self.tagged: dict[str, Bodies] = defaultdict(lambda: Bodies.NOBODY)
        for kind in ("enemies", "constructs"):
            for tag in {tag for unit in getattr(pack, kind).values() for tag in unit.tags}:
                self.tagged[tag] |= _ACTORS[kind]
        more_slots = any(entry.changes(Quantity.CONSTRUCT_SLOTS) for entry in entries if entry.modifiers)
        self.most_slots = MAX_CONSTRUCTS if more_slots else pack.rules.construct_slots

    def _scan_readings(self) -> None:
        """A status that the rules ignore is still of use as a counter, on the bodies where something counts it."""
        firings = (effects for entry in self.of_kind("constructs") for effects in entry.lists)
        constructs_attack = any(row.attack for effects in firings for row in effects.rows)
        asked, watched = set[tuple[str, Who, Bodies, Bodies]](), set[str]()
        for entry in self.entries.values():
            watched |= entry.statuses_watched
            if entry.statuses_asked:
                actors, attackers = _ACTORS.get(entry.kind, Bodies.HERO), Bodies.ANY
                if not entry.rows and entry.changes(Quantity.ATTACK_DAMAGE_TAKEN):
                    attackers = Bodies.HERO | Bodies.ENEMY | (Bodies.CONSTRUCT if constructs_attack else Bodies.NOBODY)
                asked |= {(key, who, actors, attackers) for key, who in entry.statuses_asked if key}
        for key, who, actors, attackers in asked:
            for actor in actors:
                context = EffectContext(actor, Phase.ACTION, opponents(actor) | Bodies.CONSTRUCT)
                self._statuses[key].counted |= reach(who, context) & (attackers if who == Who.TARGET else Bodies.ANY)
        for key in watched:
            self._statuses[key].counted = Bodies.ANY
        for ultimate in filter(None, (hero.ultimate for hero in self.pack.classes.values())):
            if status := self._statuses.get(ultimate.charge.by.removesuffix("_gained")):
                status.counted |= Bodies.HERO

    def _find_one_round_statuses(self) -> None:
        """Those that end with the round. One that loses a stack each round does, if it only ever comes singly."""
        givers: dict[str, set[KeyPath | None]] = defaultdict(set)
        for entry in self.entries.values():
            for key, path in entry.statuses_given:
                givers[key].add(path)
        for key, status in self._statuses.items():
            lasts, comes_singly = status.entry.written.lasts, len(givers[key]) == 1 and None not in givers[key]
            status.lasts_one_round = lasts == "round" or (lasts == "turns" and comes_singly)

    def _propagate(self, lists: Collection[EffectList], followed: set[tuple[EffectList, EffectContext]]) -> None:
        """Each thing learned may let another list run, so go round until nothing is new."""
        while waiting := [
            (effects, context)
            for effects in lists
            for context in self.contexts(effects)
            if (effects, context) not in followed
        ]:
            followed.update(waiting)
            for effects, context in waiting:
                for row in effects.informative_rows:
                    self._learn(effects, row, context)

    def _learn(self, effects: EffectList, row: EffectPlan, context: EffectContext) -> None:
        if row.verb == Verb.RELIC:
            self.pickups[row.subject_id].add(context.phase)
            return
        reached = self.reached(row, context)
        if row.verb == Verb.STATUS:
            holders = (self.holder_given(row.subject_id, body, context) for body in reached)
            self._statuses[row.subject_id].holders.update(filter(None, holders))
        elif row.verb == Verb.DAMAGE:
            # A guard may take what an enemy aims at another.
            victims = Bodies.FRIENDS if context.actor == Bodies.ENEMY and reached & Bodies.FRIENDS else reached
            self.attacks |= {(context.actor, context.phase, victim) for victim in victims}
        elif row.verb == Verb.REMOVE_STATUS:
            self._statuses[row.subject_id].stripped |= reached
        elif effects.entry.kind == "cards" and effects.is_played:
            self.blocked_by_cards |= reached

    def reached(self, row: EffectPlan, context: EffectContext) -> Bodies:
        bodies = Bodies.CONSTRUCT if row.at_construct else reach(row.to, context)
        bodies &= Bodies.HERO if context.phase == Phase.OUTSIDE else self.present
        return bodies & self.tagged[row.tag] if row.tag else bodies

    def holder_given(self, status: str, body: Bodies, context: EffectContext) -> AuraHolder | None:
        """What a body becomes on being given a status; None if the fight ends first and takes the status with it."""
        written, phase = self.status(status).entry.written, context.phase
        if body == Bodies.HERO and (written.lifetime in OUTLASTING or phase in (Phase.OUTSIDE, Phase.OVER)):
            return AuraHolder(body, Phase.OUTSIDE)
        if phase in ENDING_PHASES:
            return None
        if written.spared in (None, "late"):
            is_spared = not phase.is_before(Phase.ENEMIES)
        else:
            is_spared = written.spared != "never" and context.actor == Bodies.ENEMY
        ends_this_round = self.status(status).lasts_one_round and not is_spared
        return AuraHolder(body, phase if ends_this_round else Phase.COMBAT_START)

    def listeners(self, effects: EffectList) -> list[AuraHolder]:
        """A card in a pile, and what a status gives its class, are there whether or not anything is played."""
        if "class_triggers" in effects.path[2:] or (effects.trigger and effects.trigger.place is not None):
            return [AuraHolder(Bodies.HERO, Phase.OUTSIDE)]
        return self.holders(effects.entry, effects.version)

    def holders(self, entry: EntryParts, version: int = 0) -> list[AuraHolder]:
        if entry.kind == "statuses":
            return sorted(self.status(entry.id).holders, key=lambda holder: (holder.body.value, holder.since.time))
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
        entry = self.status(status).entry
        spends = any(one.spends for one in entry.triggers) or any(one.spends for one in entry.modifiers)
        return spends or entry.written.decays_by_trigger or body in self.status(status).stripped

    def contexts(self, effects: EffectList) -> list[EffectContext]:
        """Those nearest to the Action phase come first, since they are the most likely to be meant."""
        entry = effects.entry
        if effects.is_played:
            return self._own_contexts(effects)
        found: dict[EffectContext, None] = {}
        for holder in self.listeners(effects):
            if effects.modifier:
                phases = _phases_left(holder, QUANTITIES[effects.modifier.quantity].in_fight)
                found |= {EffectContext(holder.body, phase, Bodies.ANY): None for phase in phases}
            elif effects.trigger and not self.why_never_fires(entry, holder, effects.trigger):
                found |= dict.fromkeys(self._firings(holder, effects.trigger))
        return sorted(found, key=lambda one: (abs(one.phase.time - Phase.ACTION.time), one.phase.time, one.actor.value))

    def _own_contexts(self, effects: EffectList) -> list[EffectContext]:
        entry, path, version = effects.entry, effects.path, effects.version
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
            target = Bodies.CONSTRUCT if effects.picks_construct else Bodies.ENEMY
            return [EffectContext(Bodies.HERO, Phase.ACTION, target)]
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


def _frozen(fact: object) -> object:
    if isinstance(fact, dict):
        # Reading a `defaultdict` adds empty items.
        return frozenset((key, _frozen(value)) for key, value in fact.items() if value)
    return frozenset(fact) if isinstance(fact, set) else fact
