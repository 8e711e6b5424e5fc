"""The compiled call that takes one action in each of many games, and plays on to the next that is not delegated."""

from echospire_policies.delegation import decision_kind
from echospire_policies.mind import Mind, Policy
from echospire_sim.core.jit import inline_kernel, quiet_kernel
from echospire_sim.core.limits import HERO, NONE
from echospire_sim.core.rng import splitmix
from echospire_sim.core.runtime.codes import CodeSet
from echospire_sim.core.step import advance, deal_run, take
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, Outcome
from echospire_sim.runner.arrays.action_space import ACTIONS
from echospire_sim.runner.arrays.observing import observe
from echospire_sim.runner.arrays.records import ACT, RESTART, WAIT, Observer, Seat, Seats, States, StepRows
from echospire_sim.runner.playout import reset_mind

# A guard ended the run, and not the game's own rules.
_CUT_SHORT = CodeSet(Outcome.STALL, Outcome.LOOP, Outcome.OVERFLOW)


@quiet_kernel
def first_illegal(seats: Seats, steps: StepRows, count: int) -> int:
    for place in range(count):
        number = steps.of[place].action
        if steps.of[place].command == ACT and not (0 <= number < ACTIONS and seats.of[place].observation.mask[number]):
            return place
    return NONE


@quiet_kernel
def step_games(
    seats: Seats,
    states: States,
    steps: StepRows,
    rules: Rules,
    observer: Observer,
    mind: Mind,
    choose: Policy,
    first: int,
    end: int,
) -> None:
    """After `first_illegal` has found none."""
    for place in range(first, end):
        row = steps.of[place]
        if row.command == WAIT:
            continue
        seat, restarts = seats.of[place], row.command == RESTART
        game, code = seat.game, NONE if restarts else observer.codes[row.action]
        if restarts:
            seed = row.next_seed
            game.setup, row.next_seed = observer.setup, splitmix(seed, 1)
            reset_mind(mind, seed)
            seat.stream = mind.stream
            deal_run(game, rules, seed)
        if game.decision != Decision.OVER:
            _play(seat, rules, observer.delegated, mind, choose, code)
        observe(game, rules, observer, seat.observation, states, place * observer.width)
        # A run that ends before its learner is ever asked still takes one step, so that it is counted.
        outcome = Outcome.PLAYING if restarts else game.ledger.run.outcome
        row.reward = 1.0 * (outcome == Outcome.WIN)
        row.truncated = outcome in _CUT_SHORT
        row.terminated = outcome != Outcome.PLAYING and not row.truncated
        row.outcome, row.decision = outcome, decision_kind(game)
        row.nodes_cleared = game.ledger.run.nodes_cleared
        row.hp = max(0, game.fight.bodies[HERO].hp)


@inline_kernel
def _play(seat: Seat, rules: Rules, delegated: int, mind: Mind, choose: Policy, code: int) -> None:
    game = seat.game
    # With one call to each half of a step, the engine is compiled only once.
    while code == NONE or take(game, rules, code):
        advance(game, rules)
        if not delegated >> decision_kind(game) & 1:
            return
        mind.stream = seat.stream
        code = choose(game, rules, mind)
        seat.stream = mind.stream
