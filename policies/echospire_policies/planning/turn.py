"""Finds the set of plays that makes the best turn, and says which of them comes first."""

from echospire_policies.mind import Knob, Mind
from echospire_policies.planning.candidates import OVERDRAWING, gather_candidates
from echospire_policies.planning.records import MAX_COMBINATIONS, Effort, Part
from echospire_policies.planning.scene import read_scene
from echospire_sim.core.actions import action
from echospire_sim.core.jit import bits, clear, inline_kernel, kernel
from echospire_sim.core.limits import HERO, NONE, VIP
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Gain, Status

DEATH = 1 << 36
_LANES = 16


@kernel
def next_play(game: Game, rules: Rules, mind: Mind) -> int:
    """Planned afresh at each decision, so that draws, kills and triggers are always taken into account."""
    plan = mind.plan
    read_scene(game, rules, mind)
    gather_candidates(game, rules, mind)
    best = _best_combination(game, rules, mind)
    overdraws = best.of[Part.COST] > game.fight.board.energy
    code, most = action(Act.END_TURN, 0, 0), NONE
    for member in bits(best.of[Part.MEMBERS]):
        candidate = plan.candidates[member]
        urgency = candidate.urgency
        if overdraws and candidate.overdraws:
            # Once Energy is at 0, only Overload cards can follow.
            urgency = min(urgency, OVERDRAWING + urgency // 10)
        if urgency > most:
            code, most = candidate.code, urgency
    return code


@inline_kernel
def _best_combination(game: Game, rules: Rules, mind: Mind) -> Effort:
    plan = mind.plan
    energy = game.fight.board.energy
    credit = energy + rules.max_overload - game.fight.bodies[HERO].stacks[Status.OVERLOAD]
    clear(plan.combinations[0])
    count, best = 1, 0
    best_value = _value(game, rules, mind, plan.combinations[0]) if plan.candidate_count > 0 else 0
    for turn in range(2 * plan.candidate_count):
        candidate = plan.candidates[turn % plan.candidate_count]
        added = candidate.effort.of
        # What gives Energy is tried first, so that the rest can spend it.
        if (added[Part.COST] < 0) != (turn < plan.candidate_count):
            continue
        for base in range(count):
            held = plan.combinations[base].of
            fits = held[Part.FIRM_COST] + added[Part.FIRM_COST] <= energy
            if not fits or held[Part.COST] + added[Part.COST] > credit or candidate.twin & ~held[Part.MEMBERS]:
                continue
            combined = plan.combinations[count]
            for part in range(_LANES):
                combined.of[part] = held[part] + added[part]
            value = _value(game, rules, mind, combined)
            if value > best_value:
                best, best_value = count, value
            if count < MAX_COMBINATIONS - 1:
                count += 1
            elif best == count:
                # With no room left, a better set takes the place of the one that it grew from.
                plan.combinations[base] = combined
                best = base
    return plan.combinations[best]


@inline_kernel
def _value(game: Game, rules: Rules, mind: Mind, effort: Effort) -> int:
    parts = effort.of
    scene = mind.plan.scene
    hero = game.fight.bodies[HERO]
    aimed = parts[Part.DAMAGE]
    area = parts[Part.AREA_DAMAGE]
    threat, vip_threat = scene.threat, scene.vip_threat
    value = parts[Part.KEEPSAKE] - parts[Part.HP_COST] * scene.hp_worth
    if parts[Part.HP_COST] >= hero.hp:
        return -2 * DEATH
    # A boost is a guess, so it adds worth but is not counted on to kill.
    boost = (aimed + area) * parts[Part.BOOST] * scene.foes[0].damage_worth // 100
    leaders = 0
    for place in range(scene.foe_count):
        foe = scene.foes[place]
        spent = max(0, min(aimed, foe.health - area))
        aimed -= spent
        dealt = min(area + spent, foe.health)
        value += max(0, dealt - foe.block) * foe.damage_worth
        if dealt == foe.health:
            threat -= foe.threat
            vip_threat -= foe.vip_threat
            value += foe.bounty
        else:
            leaders += not foe.minion
    if leaders == 0:
        return value + scene.victory + max(0, scene.turns_left - 10) * scene.hp_worth // 2
    if parts[Part.INTERCEPTS] > 0:
        threat, vip_threat = threat + vip_threat, 0
    return value + boost + parts[Part.WORTH] + _aftermath(game, rules, mind, effort, threat, vip_threat)


@inline_kernel
def _aftermath(game: Game, rules: Rules, mind: Mind, effort: Effort, threat: int, vip_threat: int) -> int:
    """What the turn is worth once the survivors have acted and the next has begun."""
    parts = effort.of
    scene = mind.plan.scene
    knobs = mind.taste.knobs
    hero = game.fight.bodies[HERO]
    spare = game.fight.board.energy - parts[Part.COST]
    value = parts[Part.DRAWS] * (mind.taste.play[Gain.DRAW] + (knobs[Knob.LIVE_DRAW] if spare > 0 else 0))
    lost = max(0, threat - parts[Part.PREVENTED]) - hero.block - parts[Part.BLOCK]
    if lost <= 0:
        value += knobs[Knob.FLAWLESS] + min(-lost, scene.kept_block) * knobs[Knob.KEPT_BLOCK]
        lost = 0
    debt = hero.stacks[Status.OVERLOAD] + max(0, -spare) - parts[Part.COOLING]
    if debt > 0:
        # Once there is Overload, the innate that relieves it is a candidate, and already counted.
        debt -= min(-spare, scene.relief) if spare < 0 and hero.stacks[Status.OVERLOAD] == 0 else 0
        value += debt * mind.taste.play[Gain.OVERLOAD]
        lost += max(0, debt - scene.income) * rules.burnout_damage
    if vip_threat > 0:
        vip = game.fight.bodies[VIP]
        value -= (vip_threat + (40 if vip_threat >= vip.hp + vip.block else 0)) * knobs[Knob.VIP_HP]
    return value - lost * scene.hp_worth - (DEATH if lost + parts[Part.HP_COST] >= hero.hp else 0)
