"""The compiled loop of training: plays runs to learn, to fit the scores and the chance of winning, or to count wins."""

from enum import auto
from typing import Annotated

from echospire_policies.learned.between_fights import choose_between_fights
from echospire_policies.learned.copies import play_on, take_in_place
from echospire_policies.learned.fight_results import fight_result, reference_value, survived
from echospire_policies.learned.fights import list_choices, read_position, score_choices, value_position
from echospire_policies.learned.inputs.names import Input, put
from echospire_policies.learned.inputs.run import nodes_left, put_node, put_run
from echospire_policies.learned.net import noisy_choice, roll
from echospire_policies.learned.play import DEFAULT_STEPS, REGULAR_FIGHT_NOISE, choose_at_level
from echospire_policies.learned.records import CHOICE_ROOM, DECISION_ROOM, INPUT_ROOM, Learned, Level
from echospire_policies.learned.training.updates import (
    MAX_SAMPLES,
    FightSamples,
    RunSamples,
    Steps,
    learn_actions,
    learn_fight,
    learn_run,
    learn_scale,
    learn_shifts,
    learn_that_more_is_better,
)
from echospire_policies.learned.win_chance import put_prospects, win_chance
from echospire_policies.picks import tap_from_memory
from echospire_sim.core.actions import action_index
from echospire_sim.core.jit import inline_kernel, kernel, noinline_kernel, quiet_kernel, u64
from echospire_sim.core.legal import list_actions
from echospire_sim.core.limits import MAX_ACTIONS, MAX_DECK, MAX_FRAMES
from echospire_sim.core.rng import below, mix, next_word, seed_stream
from echospire_sim.core.run.inventory import gain_item
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.runtime.records import F32, I32, U8, U64, Array, Flag, Record, record
from echospire_sim.core.state import Game, Setup, Stream
from echospire_sim.core.step import deal_run
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, Outcome

MAX_SETUPS = 128
MAX_GIFTS = 16384
# The most runs in one call, which Ctrl-C has to wait for.
BATCH = 128
_LEVELS = len(Level)
# States that are close together teach the chance of winning little more than one of them does.
_CALIBRATED_SHARE, _SHIFTED_SHARE = 1 / 32, 1 / 4
# The noise with which a learner chooses, in the same units as the levels'.
_FIGHT_NOISE, _RUN_NOISE = 0.012, 0.03
# A few of a fight's choices have far more, so that the scores of poor actions stay true too.
_LOOSE_SHARE, _LOOSE_NOISE = 0.025, 0.07
# The share of the choices between fights that are made at random.
_RANDOM_SHARE = 0.02
# TD's lambda for the run net.
_RUN_TRACE = 0.75
# Getting further counts a little, so that a player who never wins still has a slope to climb.
_PROGRESS_WORTH = 0.1


class Exercise(Code):
    LEARN = auto()
    # Fighting with `regular`'s noise: fit the scale of the action net's scores, and nothing else.
    SCALE = auto()
    CALIBRATE = auto()
    # With the chance net fixed: fit what is added to it for `expert`.
    SHIFT = auto()
    # As `expert`, with no search.
    TEST = auto()


@record
class Gift(Record):
    """A card or a relic that a run may be given at its start."""

    chance: F32
    item: I32
    kind: U8


@record
class SelfPlay(Record):
    fight: FightSamples
    run: RunSamples
    # Which place of the run its last sample is of.
    last_place: I32
    stream: Stream
    setup_count: I32
    gift_count: I32
    # For each run of the latest call.
    played: Annotated[Array[U8], BATCH]
    won: Annotated[Array[Flag], BATCH]
    setups: Annotated[Array[Setup], MAX_SETUPS]
    gifts: Annotated[Array[Gift], MAX_GIFTS]
    action_steps: Steps
    fight_steps: Steps
    run_steps: Steps
    chance_steps: Steps


@quiet_kernel
def play_runs(
    game: Game, rules: Rules, learned: Learned, trainer: SelfPlay, exercise: int, key: U64, first: int, count: int
) -> None:
    for number in range(count):
        seed_stream(trainer.stream, mix(key, u64(first + number)))
        trainer.played[number] = below(trainer.stream, trainer.setup_count)
        game.setup = trainer.setups[trainer.played[number]]
        deal_run(game, rules, next_word(trainer.stream))
        trainer.run.count = 0
        _give_gifts(game, rules, trainer)
        if exercise in (Exercise.LEARN, Exercise.SCALE):
            _play_and_learn(game, rules, learned, trainer, exercise == Exercise.SCALE)
        else:
            level = (first + number) % _LEVELS if exercise == Exercise.CALIBRATE else Level.EXPERT
            _play_at_level(game, rules, learned, trainer, level, exercise)
        trainer.won[number] = game.ledger.run.outcome == Outcome.WIN


@inline_kernel
def _play_at_level(game: Game, rules: Rules, learned: Learned, trainer: SelfPlay, level: int, exercise: int) -> None:
    samples, steps = trainer.run, 0 if exercise == Exercise.TEST else DEFAULT_STEPS
    play_on(game, rules)
    while game.decision != Decision.OVER:
        if exercise == Exercise.CALIBRATE and roll(trainer.stream) < _CALIBRATED_SHARE and _begin_sample(samples):
            put_prospects(game, rules, learned, samples.inputs, level)
            _end_sample(samples)
        elif exercise == Exercise.SHIFT and roll(trainer.stream) < _SHIFTED_SHARE and _begin_sample(samples):
            put(samples.inputs, Input.NOTHING, win_chance(game, rules, learned, level))
            for entry in range(learned.shift_knots.count):
                put(samples.inputs, learned.shift_knots.rows[entry], learned.shift_knots.values[entry])
            _end_sample(samples)
        take_in_place(game, rules, choose_at_level(game, rules, learned, trainer.stream, level, steps))
        play_on(game, rules)
    result = 1.0 if game.ledger.run.outcome == Outcome.WIN else 0.0
    if exercise == Exercise.SHIFT:
        learn_shifts(learned.chance_net, trainer.chance_steps, samples, result)
    else:
        learn_run(learned, learned.chance_net, trainer.chance_steps, samples, result, 1.0)


@kernel
def _give_gifts(game: Game, rules: Rules, trainer: SelfPlay) -> None:
    for index in range(trainer.gift_count):
        gift = trainer.gifts[index]
        has_room = game.run.progress.deck_size < MAX_DECK // 2 and game.work.depth < MAX_FRAMES // 2
        if roll(trainer.stream) < gift.chance and has_room:
            gain_item(game, rules, gift.kind, gift.item)


@inline_kernel
def _play_and_learn(game: Game, rules: Rules, learned: Learned, trainer: SelfPlay, only_scale: bool) -> None:
    play_on(game, rules)
    while game.decision != Decision.OVER:
        if game.fight.board.active:
            _fight_and_learn(game, rules, learned, trainer, only_scale)
            continue
        if game.decision == Decision.MINIGAME:
            take_in_place(game, rules, tap_from_memory(game, rules))
        else:
            _decide_between_fights(game, rules, learned, trainer)
        play_on(game, rules)
    if only_scale:
        return
    cleared = game.ledger.run.nodes_cleared
    progress = cleared / max(1, cleared + nodes_left(game, rules, game.run.progress.layer))
    result = 1.0 if game.ledger.run.outcome == Outcome.WIN else _PROGRESS_WORTH * progress
    learn_run(learned, learned.run_net, trainer.run_steps, trainer.run, result, _RUN_TRACE)
    if trainer.run.count > 0:
        learn_that_more_is_better(learned, trainer.run_steps, trainer.run, below(trainer.stream, trainer.run.count))


@inline_kernel
def _fight_and_learn(game: Game, rules: Rules, learned: Learned, trainer: SelfPlay, only_scale: bool) -> None:
    fight, reference = game.ledger.combat_count, reference_value(game, rules, learned)
    _forget_fight(learned, trainer.fight)
    while game.ledger.combat_count == fight and game.decision != Decision.OVER:
        take_in_place(game, rules, _sample_action(game, rules, learned, trainer, only_scale))
        play_on(game, rules)
    result = fight_result(game, rules, learned, fight, reference)
    if only_scale:
        learn_scale(learned, trainer.action_steps, trainer.fight, result)
        return
    learn_fight(learned, trainer.fight_steps, trainer.fight, result, survived(game, fight))
    learn_actions(learned, trainer.action_steps, trainer.fight, result)
    # It was summed from weights that have now changed.
    learned.fight_key = u64(0)


@inline_kernel
def _forget_fight(learned: Learned, samples: FightSamples) -> None:
    samples.count = learned.choice_count = learned.inputs.count = 0


@inline_kernel
def _sample_action(game: Game, rules: Rules, learned: Learned, trainer: SelfPlay, as_regular: bool) -> int:
    """Of a fight too long to keep, only the end is learnt from."""
    position, samples = learned.position, trainer.fight
    is_full = learned.inputs.count > INPUT_ROOM - DECISION_ROOM or learned.choice_count > CHOICE_ROOM - MAX_ACTIONS
    if is_full or samples.count == MAX_SAMPLES:
        _forget_fight(learned, samples)
    if list_choices(game, rules, learned) == 1:
        return learned.choices[position.first_choice].code
    read_position(game, rules, learned)
    value_position(learned)
    score_choices(game, rules, learned)
    noise = REGULAR_FIGHT_NOISE
    if not as_regular:
        noise = _LOOSE_NOISE if roll(trainer.stream) < _LOOSE_SHARE else _FIGHT_NOISE
    position.chosen = noisy_choice(learned, position.first_choice, position.end_choice, noise, trainer.stream)
    samples.positions[samples.count] = position
    samples.count += 1
    learned.choice_count = position.end_choice
    return learned.choices[position.chosen].code


@noinline_kernel
def _decide_between_fights(game: Game, rules: Rules, learned: Learned, trainer: SelfPlay) -> None:
    """A place is learnt from as its last choice leaves it, and again once the way on has been chosen."""
    if roll(trainer.stream) < _RANDOM_SHARE:
        code = game.scratch.actions[below(trainer.stream, list_actions(game, rules))]
    else:
        code = choose_between_fights(game, rules, learned, trainer.stream, _RUN_NOISE)
    progress, samples = game.run.progress, trainer.run
    if game.decision == Decision.ROUTE:
        trainer.last_place = -1
        if _begin_sample(samples):
            put_run(game, rules, learned, samples.inputs)
            put_node(game, rules, learned, samples.inputs, progress.layer + 1, action_index(code))
            _end_sample(samples)
        take_in_place(game, rules, code)
        return
    take_in_place(game, rules, code)
    if game.decision == Decision.NONE:
        place = 2 * progress.depth + progress.in_transit
        samples.count -= samples.count > 0 and place == trainer.last_place
        trainer.last_place = place
        if _begin_sample(samples):
            put_run(game, rules, learned, samples.inputs)
            _end_sample(samples)


@inline_kernel
def _begin_sample(samples: RunSamples) -> bool:
    """Say whether there is room for one."""
    samples.inputs.count = samples.starts[samples.count]
    return samples.count < MAX_SAMPLES and samples.inputs.count < INPUT_ROOM - DECISION_ROOM


@inline_kernel
def _end_sample(samples: RunSamples) -> None:
    samples.count += 1
    samples.starts[samples.count] = samples.inputs.count
