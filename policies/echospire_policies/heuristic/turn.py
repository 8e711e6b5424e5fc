"""Finds the set of plays that makes the best turn, and says which of them comes first."""

from echospire_policies.heuristic.board import read_board
from echospire_policies.heuristic.candidates import OVERDRAWING, gather_candidates
from echospire_policies.heuristic.scoring import best_of
from echospire_policies.mind import Mind
from echospire_policies.turn_plan import MAX_CANDIDATES, MAX_COMBINATIONS, Candidate, PlayTotals, Total
from echospire_sim.core.actions import action
from echospire_sim.core.combat.plays import is_ready, usable
from echospire_sim.core.jit import add_arrays, bits, clear, cold_kernel, inline_kernel, kernel, noinline_kernel
from echospire_sim.core.legal import ABILITIES
from echospire_sim.core.limits import HERO, NONE
from echospire_sim.core.lookups import credit_left
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Ability, Act, Gain


@kernel
def next_play(game: Game, rules: Rules, mind: Mind) -> int:
    """Planned afresh at each decision, so that draws, kills and triggers are always taken into account."""
    if not _has_a_play(game, rules):
        return action(Act.END_TURN, 0, 0)
    read_board(game, rules, mind)
    # An ultimate that leaves the hero near death is seldom used, so it is weighed only after the turn's other plays.
    waits = is_ready(game, rules, Ability.ULTIMATE) and game.fight.board.playable != 0
    waits = waits and usable(game, rules, Act.ABILITY, Ability.ULTIMATE).summary.now[Gain.LAST_HP] > 0
    code = _first_of_best(game, rules, mind, not waits)
    return _first_of_best(game, rules, mind, True) if waits and code == Act.END_TURN else code


@noinline_kernel
def _first_of_best(game: Game, rules: Rules, mind: Mind, with_ultimate: bool) -> int:
    plan = mind.plan
    gather_candidates(game, rules, mind, with_ultimate)
    best = _best_combination(game, rules, mind)
    overdraws = best.of[Total.COST] > game.fight.board.energy
    code, most = action(Act.END_TURN, 0, 0), NONE
    for member in bits(best.of[Total.MEMBERS]):
        candidate = plan.candidates[member]
        urgency = candidate.urgency
        if overdraws and candidate.overdraws:
            # Once Energy is at 0, only cards on credit can follow.
            urgency = min(urgency, OVERDRAWING + urgency // 10)
        if urgency > most:
            code, most = candidate.code, urgency
    return code


@inline_kernel
def _has_a_play(game: Game, rules: Rules) -> bool:
    if game.fight.board.playable or game.run.progress.consumable_count > 0:
        return True
    for ability in range(ABILITIES):
        if is_ready(game, rules, ability):
            return True
    return False


@inline_kernel
def _best_combination(game: Game, rules: Rules, mind: Mind) -> PlayTotals:
    plan = mind.plan
    clear(plan.combinations[0])
    generous = aside = idle = 0
    is_safe = _needs_no_block(game, mind)
    for number in range(plan.candidate_count):
        generous |= (plan.candidates[number].effort.of[Total.COST] < 0) << number
        aside |= _stands_alone(plan.candidates[number]) << number
        idle |= (is_safe and _only_blocks(plan.candidates[number])) << number
    others = (1 << plan.candidate_count) - 1 & ~generous & ~aside & ~idle
    count = 1
    # What gives Energy is tried first, so that the rest can spend it.
    for turn in bits(generous | others << MAX_CANDIDATES):
        count = _extend(game, rules, mind, plan.candidates[turn % MAX_CANDIDATES], count)
        if count > MAX_COMBINATIONS:
            count = _thin(game, rules, mind, count)
    best = best_of(game, rules, mind, 0, count) if count > 1 else 0
    for number in bits(aside):
        plan.combinations[0] = plan.combinations[best]
        best = best_of(game, rules, mind, 0, _extend(game, rules, mind, plan.candidates[number], 1))
    return plan.combinations[best]


@inline_kernel
def _needs_no_block(game: Game, mind: Mind) -> bool:
    scene = mind.plan.scene
    return game.fight.bodies[HERO].block >= scene.threat + scene.vip_threat + scene.kept_block


@inline_kernel
def _only_blocks(candidate: Candidate) -> bool:
    parts = candidate.effort.of
    gains = (
        parts[Total.DAMAGE] | parts[Total.AREA_DAMAGE] | parts[Total.BOOST] | parts[Total.DRAWS] | parts[Total.COOLING]
    )
    return (gains | parts[Total.TAUNTS] == 0) & (max(parts[Total.WORTH], parts[Total.SURE_WORTH]) <= 0)


@inline_kernel
def _stands_alone(candidate: Candidate) -> bool:
    """Whether a play hardly changes what the others are worth, and so need only be tried beside the best of them."""
    parts = candidate.effort.of
    entangled = parts[Total.COST] | parts[Total.DAMAGE] | parts[Total.AREA_DAMAGE] | parts[Total.BLOCK]
    return entangled | parts[Total.BOOST] | parts[Total.PREVENTED] | parts[Total.TAUNTS] | parts[Total.COOLING] == 0


@inline_kernel
def _extend(game: Game, rules: Rules, mind: Mind, candidate: Candidate, count: int) -> int:
    """Add each set that this candidate can join, and give the new count."""
    combinations = mind.plan.combinations
    energy = game.fight.board.energy
    credit = energy + credit_left(game, rules)
    added = candidate.effort.of
    firm_room, room = energy - added[Total.FIRM_COST], credit - added[Total.COST]
    for base in range(count):
        held = combinations[base].of
        # Written whether or not it fits, since a branch here cannot be predicted.
        fits = (held[Total.FIRM_COST] <= firm_room) & (held[Total.COST] <= room)
        fits &= candidate.twin & ~held[Total.MEMBERS] == 0
        add_arrays(combinations[count].of, held, added)
        count += fits
    return count


@cold_kernel
def _thin(game: Game, rules: Rules, mind: Mind, count: int) -> int:
    """With too many sets, only the best of the latest is kept."""
    combinations = mind.plan.combinations
    combinations[MAX_COMBINATIONS - 1] = combinations[best_of(game, rules, mind, MAX_COMBINATIONS - 1, count)]
    return MAX_COMBINATIONS
