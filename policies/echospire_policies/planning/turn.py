"""Finds the set of plays that makes the best turn, and says which of them comes first."""

from echospire_policies.mind import Knob, Mind
from echospire_policies.planning.candidates import OVERDRAWING, gather_candidates
from echospire_policies.planning.records import MAX_CANDIDATES, MAX_COMBINATIONS, Candidate, Effort, Part
from echospire_policies.planning.scene import read_scene
from echospire_sim.core.actions import action
from echospire_sim.core.jit import add_arrays, bits, clear, cold_kernel, inline_kernel, kernel
from echospire_sim.core.limits import HERO, NONE, VIP
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Gain, Status

DEATH = 1 << 36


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
    clear(plan.combinations[0])
    generous = aside = 0
    for number in range(plan.candidate_count):
        generous |= (plan.candidates[number].effort.of[Part.COST] < 0) << number
        aside |= _stands_alone(plan.candidates[number]) << number
    others = (1 << plan.candidate_count) - 1 & ~generous & ~aside
    count = 1
    # What gives Energy is tried first, so that the rest can spend it.
    for turn in bits(generous | others << MAX_CANDIDATES):
        count = _extend(game, rules, mind, plan.candidates[turn % MAX_CANDIDATES], count)
        if count > MAX_COMBINATIONS:
            count = _thin(game, rules, mind, count)
    best = _best_of(game, rules, mind, 0, count) if count > 1 else 0
    for number in bits(aside):
        plan.combinations[0] = plan.combinations[best]
        best = _best_of(game, rules, mind, 0, _extend(game, rules, mind, plan.candidates[number], 1))
    return plan.combinations[best]


@inline_kernel
def _stands_alone(candidate: Candidate) -> bool:
    """Whether a play hardly changes what the others are worth, and so need only be tried beside the best of them."""
    parts = candidate.effort.of
    entangled = parts[Part.COST] | parts[Part.DAMAGE] | parts[Part.AREA_DAMAGE] | parts[Part.BLOCK]
    return entangled | parts[Part.BOOST] | parts[Part.PREVENTED] | parts[Part.INTERCEPTS] | parts[Part.COOLING] == 0


@inline_kernel
def _extend(game: Game, rules: Rules, mind: Mind, candidate: Candidate, count: int) -> int:
    """Add each set that this candidate can join, and give the new count."""
    combinations = mind.plan.combinations
    energy = game.fight.board.energy
    credit = energy + rules.max_overload - game.fight.bodies[HERO].stacks[Status.OVERLOAD]
    added = candidate.effort.of
    firm_room, room = energy - added[Part.FIRM_COST], credit - added[Part.COST]
    for base in range(count):
        held = combinations[base].of
        # Written whether or not it fits, since a branch here cannot be predicted.
        fits = (held[Part.FIRM_COST] <= firm_room) & (held[Part.COST] <= room)
        fits &= candidate.twin & ~held[Part.MEMBERS] == 0
        add_arrays(combinations[count].of, held, added)
        count += fits
    return count


@cold_kernel
def _thin(game: Game, rules: Rules, mind: Mind, count: int) -> int:
    """With too many sets, only the best of the latest is kept."""
    combinations = mind.plan.combinations
    combinations[MAX_COMBINATIONS - 1] = combinations[_best_of(game, rules, mind, MAX_COMBINATIONS - 1, count)]
    return MAX_COMBINATIONS


@inline_kernel
def _best_of(game: Game, rules: Rules, mind: Mind, first: int, end: int) -> int:
    best, most = first, -4 * DEATH
    for number in range(first, end):
        value = _value(game, rules, mind, mind.plan.combinations[number])
        best = number if value > most else best
        most = max(most, value)
    return best


@inline_kernel
def _value(game: Game, rules: Rules, mind: Mind, effort: Effort) -> int:
    """Conditions that differ from set to set are multiplied in, which is quicker than mispredicting them."""
    parts = effort.of
    scene = mind.plan.scene
    aimed = parts[Part.DAMAGE]
    area = parts[Part.AREA_DAMAGE]
    threat, vip_threat = scene.threat, scene.vip_threat
    value = parts[Part.KEEPSAKE] - parts[Part.HP_COST] * scene.hp_worth
    # A boost is a guess, so it adds worth but is not counted on to kill.
    boost = (aimed + area) * parts[Part.BOOST] * scene.foes[0].damage_worth // 100 if parts[Part.BOOST] else 0
    goes_on = False
    for place in range(scene.foe_count):
        foe = scene.foes[place]
        spent = max(0, min(aimed, foe.health - area))
        aimed -= spent
        dealt = min(area + spent, foe.health)
        dies = dealt == foe.health
        value += max(0, dealt - foe.block) * foe.damage_worth + dies * foe.bounty
        threat -= dies * foe.threat
        vip_threat -= dies * foe.vip_threat
        goes_on |= not (dies | foe.minion)
    won = scene.victory + max(0, scene.turns_left - 10) * scene.hp_worth // 2
    later = boost + parts[Part.WORTH] + _aftermath(game, rules, mind, effort, threat, vip_threat)
    value += won + goes_on * (later - won)
    return -2 * DEATH if parts[Part.HP_COST] >= game.fight.bodies[HERO].hp else value


@inline_kernel
def _aftermath(game: Game, rules: Rules, mind: Mind, effort: Effort, threat: int, vip_threat: int) -> int:
    """What the turn is worth once the survivors have acted and the next has begun."""
    parts = effort.of
    scene = mind.plan.scene
    knobs = mind.taste.knobs
    hero = game.fight.bodies[HERO]
    spare = game.fight.board.energy - parts[Part.COST]
    value = parts[Part.DRAWS] * (mind.taste.play[Gain.DRAW] + (spare > 0) * knobs[Knob.LIVE_DRAW])
    if vip_threat > 0:
        vip = game.fight.bodies[VIP]
        if parts[Part.INTERCEPTS] > 0:
            threat += vip_threat
        else:
            value -= (vip_threat + (40 if vip_threat >= vip.hp + vip.block else 0)) * knobs[Knob.VIP_HP]
    lost = max(0, threat - parts[Part.PREVENTED]) - hero.block - parts[Part.BLOCK]
    value += (lost <= 0) * (knobs[Knob.FLAWLESS] + min(-lost, scene.kept_block) * knobs[Knob.KEPT_BLOCK])
    lost = max(0, lost)
    overdrawn = max(0, -spare)
    debt = hero.stacks[Status.OVERLOAD] + overdrawn - parts[Part.COOLING]
    if debt > 0:
        # Once there is Overload, the innate that relieves it is a candidate, and already counted.
        debt -= min(overdrawn, scene.relief) if hero.stacks[Status.OVERLOAD] == 0 else 0
        value += debt * mind.taste.play[Gain.OVERLOAD]
        lost += max(0, debt - scene.income) * rules.burnout_damage
    return value - lost * scene.hp_worth - (lost + parts[Part.HP_COST] >= hero.hp) * DEATH
