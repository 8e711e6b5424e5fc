"""Writes a game's observation and its mask. The `state` is the learned players' inputs, from their own code."""

from echospire_policies.board import sturdiest_enemy
from echospire_policies.learned.fights import fight_key, forecast_choice, list_choices, put_fight_holdings, put_hand
from echospire_policies.learned.inputs.fight import put_board, put_question
from echospire_policies.learned.inputs.names import Input, put, put_amount, put_flag
from echospire_policies.learned.inputs.run import kinds_beyond, put_run
from echospire_policies.learned.records import Inputs, Learned
from echospire_sim.core.actions import action_index, action_kind, action_target
from echospire_sim.core.groups import FIGHT_NODES, PICK_DECISIONS, WARE_DECISIONS
from echospire_sim.core.jit import bits, clear, inline_kernel, noinline_kernel, quiet_kernel, rarely, u64
from echospire_sim.core.legal import list_actions
from echospire_sim.core.limits import FIRST_ENEMY, HERO, MAX_BODIES, MAX_LANES, NONE, VIP
from echospire_sim.core.run.minigames import known_step
from echospire_sim.core.run.realm_map import open_lanes
from echospire_sim.core.run.shop import sale_price, splice_price
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Decision, Keyword, Zone
from echospire_sim.game.actions import action_subject
from echospire_sim.runner.arrays.action_space import DONE_ACTION, FIGHT_ACTIONS
from echospire_sim.runner.arrays.records import Observation, Observer, ScreenInput, States


@quiet_kernel
def observe_one(game: Game, rules: Rules, observer: Observer, seen: Observation, states: States) -> None:
    observe(game, rules, observer, seen, states, 0)


@noinline_kernel
def observe(game: Game, rules: Rules, observer: Observer, seen: Observation, states: States, start: int) -> None:
    """The game's `state` lies in `states` from `start`."""
    learned, in_fight = observer.learned, game.fight.board.active
    inputs = learned.inputs
    key = fight_key(game, rules) if in_fight else u64(0)
    is_same_fight = in_fight and key == seen.fight_key
    seen.fight_key = key
    _wipe(seen, states, start, seen.lasting if is_same_fight else 0)
    inputs.count = 0
    if not in_fight:
        put_run(game, rules, learned, inputs)
    elif not is_same_fight:
        put_fight_holdings(game, rules, learned, inputs)
        _write_inputs(observer, seen, states, start)
        seen.lasting = seen.written
    if in_fight:
        put_board(game, rules, learned, inputs)
    put(inputs, Input.DECISION + game.decision, 1.0)
    if game.decision != Decision.PLAY:
        _put_screen(game, rules, learned, inputs)
    elif observer.forecasts:
        list_choices(game, rules, learned)
        put_hand(game, rules, learned, inputs)
    _write_inputs(observer, seen, states, start)
    _write_targets(game, rules, observer, seen)
    _write_actions(game, rules, observer, seen)


@inline_kernel
def _wipe(seen: Observation, states: States, start: int, kept: int) -> None:
    for entry in range(seen.written - 1, kept - 1, -1):
        states.of[start + seen.overwritten[entry].column].value = seen.overwritten[entry].before
    seen.written = kept


@inline_kernel
def _write_inputs(observer: Observer, seen: Observation, states: States, start: int) -> None:
    inputs, written = observer.learned.inputs, seen.written
    for entry in range(inputs.count):
        column = observer.columns[inputs.rows[entry]]
        if column != NONE:
            cell, note = states.of[start + column], seen.overwritten[written]
            note.column, note.before = column, cell.value
            cell.value += inputs.values[entry]
            written += 1
    inputs.count, seen.written = 0, written


@noinline_kernel
def _put_screen(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    progress = game.run.progress
    if game.decision in PICK_DECISIONS:
        put_question(game, rules, learned, inputs)
        # Only a pick of cards sets it.
        put_amount(inputs, ScreenInput.PICKS_LEFT, game.work.pick.left * (game.decision == Decision.PICK_CARD), 1 / 4)
    elif game.decision == Decision.ROUTE:
        for lane in bits(open_lanes(game)):
            for kind in bits(kinds_beyond(game, progress.layer + 1, lane)):
                put(inputs, ScreenInput.BEYOND_LANE + kind * MAX_LANES + lane, 1.0)
    elif game.decision in WARE_DECISIONS:
        put_amount(inputs, ScreenInput.ALLOWANCE, progress.allowance, 1 / 4)
    elif game.decision == Decision.MINIGAME:
        known = known_step(game, rules)
        put_flag(inputs, ScreenInput.KNOWN_SLOT + max(known, 0), known != NONE)
        for slot in bits(progress.puzzle.ruled_out):
            put(inputs, ScreenInput.WRONG_SLOT + slot, 1.0)


@inline_kernel
def _write_targets(game: Game, rules: Rules, observer: Observer, seen: Observation) -> None:
    """After `put_board`, which has found the threats."""
    clear(seen.targets)
    alive = game.fight.board.alive & ~(1 << VIP) if game.fight.board.active else 0
    for slot in bits(alive | 1 << HERO):
        body, row = game.fight.bodies[slot], seen.targets[observer.target_rows[slot]]
        row.hp, row.block = max(body.hp, 0), body.block
        if slot != HERO:
            row.subject = observer.subjects[2 * rules.units[body.unit].symbol]
        if slot >= FIRST_ENEMY:
            row.threat = observer.learned.threats[slot]


@inline_kernel
def _write_actions(game: Game, rules: Rules, observer: Observer, seen: Observation) -> None:
    for place in range(seen.legal_count):
        number = seen.legal[place]
        seen.mask[number] = seen.subjects[number] = seen.costs[number] = 0
        if observer.forecasts and number < FIGHT_ACTIONS:
            clear(seen.forecasts[number])
    if rarely(game.decision == Decision.OVER):
        # A learner may be asked about this observation too, and cannot choose among nothing.
        seen.legal_count, seen.legal[0], seen.mask[DONE_ACTION] = 1, DONE_ACTION, 1
        return
    seen.legal_count = list_actions(game, rules)
    for place in range(seen.legal_count):
        code = game.scratch.actions[place]
        kind = action_kind(code)
        number = observer.first_actions[kind * MAX_BODIES + action_target(code)] + action_index(code)
        seen.legal[place], seen.mask[number] = number, 1
        if kind != Act.END_TURN and kind != Act.DONE:
            seen.subjects[number], seen.costs[number] = _subject(game, rules, observer, code), _cost(game, rules, code)
            if observer.forecasts and number < FIGHT_ACTIONS:
                _write_forecast(game, rules, observer, seen, number)


@inline_kernel
def _subject(game: Game, rules: Rules, observer: Observer, code: int) -> int:
    if action_kind(code) != Act.TRAVEL:
        symbol, keywords = action_subject(game, rules, code)
        return observer.subjects[2 * symbol + (keywords & Keyword.UPGRADED != 0)]
    node = game.run.layers[game.run.progress.layer + 1].nodes[action_index(code)]
    if node.kind in FIGHT_NODES:
        return observer.subjects[2 * rules.encounters[node.content].symbol]
    return observer.node_subjects[node.kind]


@inline_kernel
def _cost(game: Game, rules: Rules, code: int) -> int:
    kind, index = action_kind(code), action_index(code)
    if kind == Act.PLAY:
        return game.fight.cards[game.fight.piles[Zone.HAND].cards[index]].cost
    if kind == Act.TAKE:
        return game.run.wares[index].price
    if kind == Act.SELL:
        return -sale_price(game, rules, index)
    return splice_price(game, rules, action_target(code)) if kind == Act.SPLICE else 0


@noinline_kernel
def _write_forecast(game: Game, rules: Rules, observer: Observer, seen: Observation, number: int) -> None:
    choice, row = observer.learned.choices[0], seen.forecasts[number]
    choice.code = observer.codes[number]
    forecast_choice(game, rules, choice, sturdiest_enemy(game, rules))
    row.damage, row.area_damage, row.block = choice.damage, choice.area_damage, choice.block
    row.draw, row.energy = choice.draw, choice.energy
