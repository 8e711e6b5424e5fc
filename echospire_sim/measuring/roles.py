"""Finds which of a pack's statuses does each of the things that the hand-written policies know."""

from echospire_sim.core.combat.hits import modified_hit
from echospire_sim.core.combat.turns import end_turn
from echospire_sim.core.effects.modifiers import modified
from echospire_sim.core.effects.statuses import apply_status, may_act
from echospire_sim.core.effects.triggers import scratch_frame
from echospire_sim.core.jit import clear, kernel, noinline_kernel
from echospire_sim.core.limits import FIRST_ENEMY, HERO, NONE
from echospire_sim.core.lookups import stacks_of
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Gain, Origin, Quantity
from echospire_sim.measuring.boards import give, set_board
from echospire_sim.measuring.gains import begin_step, end_step
from echospire_sim.measuring.records import BARE, GAINS, Bench


@noinline_kernel
def find_roles(game: Game, rules: Rules, bench: Bench) -> None:
    assign_roles(game, rules, bench)
    bench.roles.immunity = _immunity(game, rules, bench)
    bench.roles.debt_harm = _debt_harm(game, rules, bench)


@kernel
def assign_roles(game: Game, rules: Rules, bench: Bench) -> None:
    """The most named status that fits takes a role, so that a new one seldom does. Any other is
    judged by what follows from it.
    """
    roles = bench.roles
    for gain in range(GAINS):
        roles.statuses[gain] = NONE
    set_board(game, rules, bench, BARE)
    for place in range(rules.slot_count):
        status = bench.most_named[place]
        give(game, rules, HERO, status, 1)
        role = Gain.PRIMING if rules.auras[status].primer != NONE else _role_of_held(game, rules)
        if role != NONE and roles.statuses[role] == NONE:
            roles.statuses[role] = status
            roles.exposure_percent += (role == Gain.EXPOSURE) * (_hit(game, rules, FIRST_ENEMY, 100) - 100)
            roles.weakness_percent += (role == Gain.WEAKNESS) * (100 - _hit(game, rules, HERO, 100))
        give(game, rules, HERO, status, -1)


@noinline_kernel
def _hit(game: Game, rules: Rules, source: int, base: int) -> int:
    victim = FIRST_ENEMY if source == HERO else HERO
    return modified_hit(game, rules, scratch_frame(game, source, victim, Origin.MECHANIC, 0), victim, base, True, False)


@kernel
def _role_of_held(game: Game, rules: Rules) -> int:
    dealt, taken = _hit(game, rules, HERO, 100), _hit(game, rules, FIRST_ENEMY, 100)
    if game.scratch.working.cancelled:
        return Gain.DODGE
    if not may_act(game, rules, HERO):
        return Gain.STUN
    if game.fight.board.guards >> HERO & 1:
        return Gain.TAUNT
    if dealt != 100 and dealt - 100 == _hit(game, rules, HERO, 200) - 200:
        return Gain.ATTACK_BONUS if dealt == 101 else NONE
    if dealt < 100:
        return Gain.WEAKNESS
    if taken > 100:
        return Gain.EXPOSURE
    if modified(game, rules, HERO, Quantity.ENERGY, 3, NONE, False) == 2 and rules.credit != NONE:
        return Gain.DEBT if stacks_of(game, rules, HERO, rules.credit) else NONE
    return Gain.KEPT_BLOCK if modified(game, rules, HERO, Quantity.BLOCK_KEPT, 0, NONE, False) == 1 else NONE


@kernel
def _immunity(game: Game, rules: Rules, bench: Bench) -> int:
    stun = bench.roles.statuses[Gain.STUN]
    for slot in range(0 if stun == NONE else rules.slot_count):
        set_board(game, rules, bench, BARE)
        give(game, rules, FIRST_ENEMY, rules.slots[slot], 1)
        frame = scratch_frame(game, HERO, FIRST_ENEMY, Origin.CARD, 0)
        if rules.slots[slot] != stun and apply_status(game, rules, frame, FIRST_ENEMY, stun, 1, False) == 0:
            return rules.slots[slot]
    return NONE


@kernel
def _debt_harm(game: Game, rules: Rules, bench: Bench) -> int:
    if bench.roles.statuses[Gain.DEBT] == NONE:
        return 0
    set_board(game, rules, bench, BARE)
    game.fight.board.base_energy = 0
    give(game, rules, HERO, bench.roles.statuses[Gain.DEBT], 1)
    clear(bench.seen)
    begin_step(game, rules, bench, bench.seen)
    end_turn(game, rules)
    end_step(game, rules, bench, bench.seen, True)
    return bench.seen.of[Gain.HP_COST] // 10
