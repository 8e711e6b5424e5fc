"""Sums up what a play does from its rows, so that a policy can judge it without knowing its id."""

from collections import defaultdict
from dataclasses import dataclass, field

from echospire_sim.core.groups import BODY_VERBS
from echospire_sim.core.tables import Summary
from echospire_sim.core.vocabulary import Gain, Lifetime, Period, Read, Trigger, Verb, Who, Zone
from echospire_sim.ruleset.plans.effects import AuraPlan, EffectPlan
from echospire_sim.ruleset.plans.formulas import readings
from echospire_sim.ruleset.plans.typical import typical, typical_result
from echospire_sim.ruleset.schema.formula_names import BODY_NAMES, GAME_NAMES
from echospire_sim.ruleset.schema.modifiers import SHORT_FORMS

Gains = defaultdict[Gain, float]

_DEBUFF_ROLES = (Gain.EXPOSURE, Gain.WEAKNESS, Gain.STUN, Gain.PRIMING)
_PLAIN_GAINS = {
    Verb.DRAW: (Gain.DRAW, 1),
    Verb.ENERGY: (Gain.ENERGY, 1),
    Verb.GOLD: (Gain.GOLD, 1),
    Verb.LOSE_GOLD: (Gain.GOLD, -1),
    Verb.MAX_HP: (Gain.MAX_HP, 1),
    Verb.MUTATE: (Gain.MUTATE, 1),
    Verb.REORDER: (Gain.FORESIGHT, 1),
    Verb.REVEAL_MAP: (Gain.FORESIGHT, 3),
    Verb.UPGRADE: (Gain.UPGRADE, 1),
    Verb.REMOVE: (Gain.REMOVE, 1),
    Verb.RELIC: (Gain.RELIC, 1),
    Verb.CONSUMABLE: (Gain.CONSUMABLE, 1),
    Verb.FIGHT: (Gain.FIGHT, 1),
    Verb.ACTIVATE: (Gain.ACTIVATE, 1),
    Verb.MODIFY: (Gain.LATER_ENERGY, 0.7),
}
# The gain from one point of a modifier: when the hero has it, and when an enemy does.
_MODIFIER_GAINS = {
    "energy": (Gain.ENERGY, 1, Gain.ENERGY, 0),
    "draw": (Gain.DRAW, 1, Gain.DRAW, 0),
    "block_bonus": (Gain.BLOCK, 1.4, Gain.BLOCK, 0),
    "block_kept": (Gain.BLOCK, 0.35, Gain.BLOCK, 0),
    "construct_slots": (Gain.ACTIVATE, 0.4, Gain.ACTIVATE, 0),
    "block_cap": (Gain.BLOCK, 0, Gain.BLOCK, 0),
    "damage_percent": (Gain.DAMAGE_PERCENT, 1, Gain.BLOCK, -0.1),
    "attack_percent": (Gain.DAMAGE_PERCENT, 0.85, Gain.BLOCK, -0.1),
    "damage_taken_percent": (Gain.BLOCK, -0.12, Gain.DAMAGE_PERCENT, 0.7),
}
_SHORT_WORDS = {form: word for word, form in SHORT_FORMS.items()}
_LATER = {
    Gain.DAMAGE: Gain.LATER_DAMAGE,
    Gain.AREA_DAMAGE: Gain.LATER_DAMAGE,
    Gain.BLOCK: Gain.LATER_BLOCK,
    Gain.DRAW: Gain.LATER_DRAW,
    Gain.ENERGY: Gain.LATER_ENERGY,
}
_TRIGGER_WANTS = {
    Trigger.CARD_EXHAUSTED: Gain.EXHAUST,
    Trigger.CARD_MUTATED: Gain.MUTATE,
    Trigger.CARD_DRAWN: Gain.DRAW,
    Trigger.CONSTRUCT_DEPLOYED: Gain.DEPLOY,
    Trigger.CONSTRUCT_LOST: Gain.SACRIFICE,
    Trigger.HP_LOST: Gain.HP_COST,
}
_READING_WANTS = {
    (reading.read, reading.subject): gain
    for reading, gain in [
        (BODY_NAMES["block"], Gain.BLOCK),
        (GAME_NAMES["hero.exhaust_pile"], Gain.EXHAUST),
        (GAME_NAMES["this_turn.exhausted"], Gain.EXHAUST),
        (GAME_NAMES["this_turn.mutated"], Gain.MUTATE),
        (GAME_NAMES["this_turn.hp_lost"], Gain.HP_COST),
        (GAME_NAMES["this_turn.cards"], Gain.DRAW),
    ]
}
_TYPICAL_TURNS_LEFT = 3
_MAX_NESTING = 3


@dataclass
class ExpectedGains:
    now: Gains = field(default_factory=lambda: defaultdict(float))
    each_turn: Gains = field(default_factory=lambda: defaultdict(float))
    wants: set[Gain] = field(default_factory=set)

    def add(self, other: "ExpectedGains", weight: float, recurring: bool = False, later: bool = False) -> None:
        self.wants |= other.wants
        for gain, amount in other.now.items():
            if later or recurring:
                amount *= GAME_NAMES["enemies"].typical if gain == Gain.AREA_DAMAGE else 1
                gain = _LATER.get(gain, gain)
            (self.each_turn if recurring else self.now)[gain] += amount * weight
        for gain, amount in other.each_turn.items():
            self.each_turn[gain] += amount * weight * (_TYPICAL_TURNS_LEFT / 2 if recurring else 1)


@dataclass
class Summariser:
    """Holds the plans that rows can refer to, by table row."""

    auras: dict[int, AuraPlan] = field(default_factory=dict)
    # A Construct's own rows, its aura, and whether it guards.
    constructs: dict[int, tuple[list[EffectPlan], AuraPlan, bool]] = field(default_factory=dict)
    scars: set[int] = field(default_factory=set)
    # By a status's id.
    roles: dict[str, Gain | None] = field(default_factory=dict)
    # Without it, statuses and Constructs that bring in one another cost the product of their lengths.
    _known: dict[tuple[float, ...], ExpectedGains] = field(default_factory=dict)

    def write(self, summary: Summary, rows: list[EffectPlan], aura: AuraPlan | None = None) -> None:
        self._known.clear()
        expected = self._of_rows(rows, Who.HERO, 1, 0)
        if aura:
            expected.add(self._of_aura(aura, Who.HERO, 1, 0), 1, later=True)
        for gains, tenths in ((expected.now, summary.now), (expected.each_turn, summary.each_turn)):
            for gain, amount in gains.items():
                tenths[gain] = max(-32_000, min(round(10 * amount), 32_000))
        touched = [
            gain
            for gain in expected.now.keys() | expected.each_turn.keys()
            if summary.now[gain] or summary.each_turn[gain]
        ]
        summary.touches = sum(1 << gain for gain in touched)
        summary.gives = sum(1 << gain for gain in touched if summary.now[gain] > 0 or summary.each_turn[gain] > 0)
        summary.wants = sum(1 << gain for gain in expected.wants)
        _write_shape(summary, rows)

    def _of_rows(self, rows: list[EffectPlan], holder: Who, stacks: float, depth: int) -> ExpectedGains:
        """`holder` is who `self` is: the hero, an enemy (TARGET) or a Construct."""
        expected = ExpectedGains()
        for row in rows if depth <= _MAX_NESTING else []:
            often = max(0, min(typical(row.condition, stacks), 1)) * max(0, typical(row.times, stacks))
            expected.add(self._of_row(row, holder, stacks, depth), often)
            expected.wants |= _wanted_by(row, self.roles)
        return expected

    def _of_row(self, row: EffectPlan, holder: Who, stacks: float, depth: int) -> ExpectedGains:
        expected = ExpectedGains()
        amount = typical_result(row, stacks)
        to = _side(row, holder)
        crowd = GAME_NAMES["enemies"].typical if to == Who.ALL_ENEMIES else 1
        if row.verb == Verb.STATUS and row.role is None and row.subject in self.auras:
            owner = Who.TARGET if to == Who.ALL_ENEMIES else to
            expected.add(self._of_status(row.subject, owner, amount, depth + 1), crowd, later=True)
        elif row.verb == Verb.DEPLOY and row.subject in self.constructs:
            return self._of_construct(row.subject, depth + 1)
        elif row.verb == Verb.CHOOSE:
            for option in row.options:
                expected.add(self._of_rows(option.rows, holder, stacks, depth), 1 / len(row.options))
        elif row.verb in (Verb.CREATE, Verb.COPY):
            kept = Gain.NEW_CARD if row.into == Zone.DECK else Gain.LATER_DRAW
            share = 1 if row.into in (Zone.DECK, Zone.HAND) else 0.3
            expected.now[Gain.SCAR if row.subject in self.scars else kept] = amount * share
        elif row.verb in _PLAIN_GAINS:
            gain, each = _PLAIN_GAINS[row.verb]
            expected.now[gain] = amount * each * (2 if row.legendary else 1)
        elif row.verb == Verb.BASE_ENERGY:
            expected.each_turn[Gain.LATER_ENERGY] = amount - 3
        elif measured := _gain_on_body(row, to, amount) if row.verb in BODY_VERBS else _gain_of_move(row, amount):
            gain, worth = measured
            expected.now[gain] = worth if gain == Gain.AREA_DAMAGE else worth * crowd
        if row.surcharge and row.verb != Verb.MODIFY:
            expected.now[Gain.LATER_ENERGY] -= 0.5 * row.surcharge * amount
        if row.verb == Verb.MOVE and row.into == Zone.EXHAUST:
            expected.now[Gain.EXHAUST] += amount
        return expected

    def _of_status(self, row: int, holder: Who, stacks: float, depth: int) -> ExpectedGains:
        if (key := (row, holder, stacks, depth)) not in self._known:
            self._known[key] = self._of_aura(self.auras[row], holder, stacks, depth)
        return self._known[key]

    def _of_construct(self, row: int, depth: int) -> ExpectedGains:
        if (key := (row, depth)) not in self._known:
            effects, aura, guards = self.constructs[row]
            expected = self._known[key] = ExpectedGains()
            expected.add(self._of_rows(effects, Who.CONSTRUCTS, 1, depth), 1, recurring=True)
            expected.add(self._of_aura(aura, Who.CONSTRUCTS, 1, depth), 1, later=True)
            expected.now[Gain.LATER_BLOCK] += 10 * guards
            expected.now[Gain.DEPLOY] += 1
        return self._known[key]

    def _of_aura(self, aura: AuraPlan, holder: Who, stacks: float, depth: int) -> ExpectedGains:
        expected = ExpectedGains()
        turns = {Lifetime.ROUND: 1, Lifetime.TURNS: min(stacks, _TYPICAL_TURNS_LEFT)}.get(aura.lifetime)
        spent = {trigger.spends for trigger in aura.triggers}
        turns = 1 if "all" in spent else min(stacks, _TYPICAL_TURNS_LEFT) if "one" in spent else turns
        for trigger in aura.triggers:
            effects = self._of_rows(trigger.rows, holder, stacks, depth)
            wanted = self.roles.get(trigger.status_id) if trigger.status_id else _TRIGGER_WANTS.get(trigger.when)
            expected.wants |= set() if wanted is None else {wanted}
            chance = max(0, min(typical(trigger.condition, stacks), 1))
            rate = trigger.spec.per_turn * chance
            if rate == 0:
                expected.add(effects, chance * (0.5 if trigger.when == Trigger.DIED else 1))
            elif trigger.limit and trigger.period != Period.TURN:
                expected.add(effects, min(trigger.limit, rate * _TYPICAL_TURNS_LEFT))
            else:
                rate = min(rate, 1 if trigger.spends else trigger.limit or rate)
                expected.add(effects, rate * (turns or 1), recurring=turns is None)
        for modifier in aura.modifiers:
            if (word := _SHORT_WORDS.get((modifier.quantity, modifier.change))) is None:
                continue
            formula, (own, own_rate, foe, foe_rate) = modifier.amount, _MODIFIER_GAINS[word]
            gain, rate = (foe, foe_rate) if holder == Who.TARGET else (own, own_rate)
            (expected.now if turns else expected.each_turn)[_LATER.get(gain, gain)] += (
                typical(formula, stacks) * rate * (turns or 1)
            )
        return expected


def _side(row: EffectPlan, holder: Who) -> Who:
    """Whom a row reaches, from the hero's side: HERO, CONSTRUCTS, one enemy (TARGET) or ALL_ENEMIES."""
    if row.at_construct:
        return Who.CONSTRUCTS
    if row.to in (Who.SELF, Who.HERO, Who.CONSTRUCTS):
        return holder if row.to == Who.SELF else row.to
    allied = row.to in (Who.ALLIES, Who.RANDOM_ALLY, Who.VIP)
    if holder == Who.TARGET:
        return Who.TARGET if allied else Who.HERO
    return Who.CONSTRUCTS if allied else Who.ALL_ENEMIES if row.to == Who.ALL_ENEMIES else Who.TARGET


def _gain_on_body(row: EffectPlan, to: Who, amount: float) -> tuple[Gain, float] | None:
    foe = to in (Who.TARGET, Who.ALL_ENEMIES)
    if row.verb in (Verb.DAMAGE, Verb.LOSE_HP, Verb.DESTROY):
        if to == Who.CONSTRUCTS:
            return Gain.SACRIFICE, amount if row.verb == Verb.DESTROY else min(amount / 10, 0.5)
        harm = BODY_NAMES["hp"].typical if row.verb == Verb.DESTROY else amount
        if foe and row.verb != Verb.DAMAGE:
            return Gain.LATER_DAMAGE, harm
        return (Gain.AREA_DAMAGE if to == Who.ALL_ENEMIES else Gain.DAMAGE if foe else Gain.HP_COST), harm
    if row.verb == Verb.SET_HP:
        return (Gain.LATER_DAMAGE, BODY_NAMES["hp"].typical - amount) if foe else (Gain.LAST_HP, max(1, amount))
    if row.verb in (Verb.BLOCK, Verb.HEAL, Verb.LOSE_BLOCK):
        amount = -amount if row.verb == Verb.LOSE_BLOCK else amount
        if to != Who.HERO:
            return (Gain.LATER_DAMAGE, -amount / 2) if foe else (Gain.REPAIR, amount)
        return Gain.HEAL if row.verb == Verb.HEAL else Gain.BLOCK, amount
    if row.verb in (Verb.STATUS, Verb.REMOVE_STATUS) and row.role is not None:
        amount = amount if row.verb == Verb.STATUS else -amount
        if row.role in _DEBUFF_ROLES and not _hinders_attackers(row):
            return row.role, amount if foe else -amount / 2
        return row.role, -amount if foe else amount
    return None


def _wanted_by(row: EffectPlan, roles: dict[str, Gain | None]) -> set[Gain]:
    seen = [reading for part in (row.amount, row.times, row.condition) for reading in readings(part)]
    wants = {
        roles.get(reading.status) if reading.status else _READING_WANTS.get((reading.read, reading.subject))
        for reading in seen
    }
    counts_constructs = any(reading.read == Read.BODIES and reading.who == Who.CONSTRUCTS for reading in seen)
    if counts_constructs or row.at_construct or row.to == Who.CONSTRUCTS:
        wants.add(Gain.DEPLOY)
    if row.verb == Verb.REMOVE_STATUS and row.role not in _DEBUFF_ROLES:
        wants.add(row.role)
    return {gain for gain in wants if gain is not None}


def _gain_of_move(row: EffectPlan, amount: float) -> tuple[Gain, float] | None:
    if row.verb != Verb.MOVE:
        return None
    if row.into == Zone.HAND:
        return Gain.LATER_DRAW, 1.3 * amount
    return (Gain.DISCARD if row.zone == Zone.HAND else Gain.FORESIGHT), amount


def _hinders_attackers(row: EffectPlan) -> bool:
    return row.role == Gain.WEAKNESS and not row.is_debuff


def _write_shape(summary: Summary, rows: list[EffectPlan]) -> None:
    hits = [row for row in rows if row.verb == Verb.DAMAGE and row.hostile]
    blocks = [row for row in rows if row.verb == Verb.BLOCK and row.to in (Who.SELF, Who.HERO)]
    counted = [row for row in rows if row.verb in (Verb.DRAW, Verb.ENERGY)]
    summary.damages = bool(hits)
    summary.varies = len(hits) > 1 or len(blocks) > 1
    summary.spreads = any(
        row.verb == Verb.STATUS and row.role is not None and (row.to == Who.ALL_ENEMIES or _hinders_attackers(row))
        for row in rows
    )
    for row in hits + blocks + counted:
        if row.condition != 1 or row.tag or not isinstance(row.amount, int) or not isinstance(row.times, int):
            summary.varies = True
        elif row.verb == Verb.DAMAGE:
            summary.hits = max(0, min(row.times, 1000))
        elif row.verb == Verb.BLOCK:
            summary.varies |= row.times != 1
