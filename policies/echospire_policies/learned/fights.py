"""Decides in a fight: the action net scores each distinct action, in the units of the fight net's value."""

from echospire_policies.board import sturdiest_enemy
from echospire_policies.learned.inputs.fight import put_action, put_board, put_hand_totals, put_pick, put_question
from echospire_policies.learned.inputs.names import Input, put
from echospire_policies.learned.inputs.run import is_lasting, put_deck_shape, put_holdings
from echospire_policies.learned.net import (
    add_inputs,
    best_choice,
    output,
    sum_inputs,
)
from echospire_policies.learned.records import Inputs, Learned, ScoredChoice
from echospire_policies.learned.repeats import is_repeat, is_same_card
from echospire_sim.core.actions import action_index, action_kind, action_target
from echospire_sim.core.forecast.quick import forecast_card, forecast_use
from echospire_sim.core.jit import FOLD, inline_kernel, kernel, noinline_kernel, rarely, u64
from echospire_sim.core.legal import list_actions
from echospire_sim.core.limits import FIRST_ENEMY, MAX_CARD_STATUSES, MAX_NUMBER
from echospire_sim.core.runtime.floats import read_floats, write_floats
from echospire_sim.core.runtime.records import U64
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Decision, Zone


@inline_kernel
def weigh_choices(game: Game, rules: Rules, learned: Learned) -> int:
    """List the distinct actions from the start of `learned.choices`, and score them if there are several."""
    learned.choice_count = learned.inputs.count = 0
    count = list_choices(game, rules, learned)
    if count > 1:
        read_position(game, rules, learned)
        score_choices(game, rules, learned)
    return count


@inline_kernel
def best_action(game: Game, rules: Rules, learned: Learned) -> int:
    return learned.choices[best_choice(learned, 0, weigh_choices(game, rules, learned))].code


@inline_kernel
def log_odds_of_losing(learned: Learned) -> float:
    """Of the fight, after `value_position`."""
    return output(learned, learned.fight_net, Input.DEATH_OUTPUT, read_floats(learned.position.hidden.of))


@noinline_kernel
def list_choices(game: Game, rules: Rules, learned: Learned) -> int:
    """Add the distinct legal actions to `learned.choices`, as those of `learned.position`. Give their number."""
    position, fight = learned.position, game.fight
    hand = fight.piles[Zone.HAND]
    position.first_choice = end = learned.choice_count
    for listed in range(list_actions(game, rules)):
        code = game.scratch.actions[listed]
        is_new = True
        if action_kind(code) == Act.PLAY:
            card = fight.cards[hand.cards[action_index(code)]]
            for earlier in range(action_index(code)):
                is_new &= not is_same_card(card, fight.cards[hand.cards[earlier]])
        elif action_kind(code) == Act.PICK:
            is_new = not is_repeat(game, rules, code)
        learned.choices[end].code = code
        end += is_new
    position.end_choice = end
    return end - position.first_choice


@noinline_kernel
def read_position(game: Game, rules: Rules, learned: Learned) -> None:
    """After `list_choices`: write down the inputs that all of them share."""
    inputs, position = learned.inputs, learned.position
    key = fight_key(game, rules)
    if key != learned.fight_key:
        _sum_bases(game, rules, learned, key)
    position.first_input = inputs.count
    put_board(game, rules, learned, inputs)
    if game.decision == Decision.PLAY:
        put_hand(game, rules, learned, inputs)
    else:
        put_question(game, rules, learned, inputs)
    position.end_input = inputs.count


@noinline_kernel
def value_position(learned: Learned) -> None:
    """After `read_position`: what the fight is worth as it stands."""
    net, position = learned.fight_net, learned.position
    base = read_floats(learned.fight_base.of)
    hidden = add_inputs(net, learned.inputs, position.first_input, position.end_input, base)
    write_floats(position.hidden.of, hidden)
    position.value = output(learned, net, Input.VALUE_OUTPUT, hidden)


@noinline_kernel
def score_choices(game: Game, rules: Rules, learned: Learned) -> None:
    """After `read_position`. Only the differences between scores mean anything."""
    net, inputs, position = learned.action_net, learned.inputs, learned.position
    shared = add_inputs(net, inputs, position.first_input, position.end_input, read_floats(learned.action_base.of))
    for place in range(position.first_choice, position.end_choice):
        choice = learned.choices[place]
        choice.first_input = inputs.count
        if game.decision == Decision.PLAY:
            put_action(game, rules, learned, inputs, choice)
        else:
            put_pick(game, rules, learned, inputs, choice.code)
        choice.end_input = inputs.count
        hidden = add_inputs(net, inputs, choice.first_input, inputs.count, shared)
        write_floats(choice.hidden.of, hidden)
        choice.score = output(learned, net, Input.VALUE_OUTPUT, hidden)


@inline_kernel
def _fold(key: U64, part: int) -> U64:
    return u64(u64(key + u64(part)) * u64(FOLD))


@inline_kernel
def fight_key(game: Game, rules: Rules) -> U64:
    """A hash of all that `put_fight_holdings` reads. A mind may be handed any game, so it trusts no earlier sum."""
    setup, progress, fight = game.setup, game.run.progress, game.fight
    key = _fold(u64(1), setup.faction + (setup.difficulty << 16) + (setup.quest << 32) + (setup.tier << 48))
    key = _fold(
        key,
        progress.realm
        + (progress.plan << 8)
        + (progress.layer << 24)
        + (progress.objectives_met << 32)
        + (progress.revealed << 40)
        + (game.ledger.combat.tier << 48),
    )
    key = _fold(key, game.run.layers[max(progress.layers_dealt, 1) - 1].nodes[0].content * progress.revealed)
    for slot in range(progress.deck_size):
        card = game.run.deck[slot]
        key = _fold(key, card.definition + (card.keywords << 16) + (card.extra_damage << 32))
        if rarely(card.kinds[0]):
            for place in range(MAX_CARD_STATUSES):
                key = _fold(key, card.kinds[place] + (card.stacks[place] << 8))
    for index in range(fight.aura_count):
        aura = fight.auras[index]
        if is_lasting(rules, aura):
            key = _fold(key, aura.definition + (aura.stacks << 32))
    return key


@inline_kernel
def put_fight_holdings(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    """The inputs that seldom change within a fight."""
    put_holdings(game, rules, learned, inputs, True)
    put_deck_shape(game, rules, learned, inputs, learned.deck_totals)
    put(inputs, Input.HEADING + game.ledger.combat.tier, 1.0)


@noinline_kernel
def _sum_bases(game: Game, rules: Rules, learned: Learned, key: U64) -> None:
    inputs = learned.fight_inputs
    inputs.count = 0
    put_fight_holdings(game, rules, learned, inputs)
    write_floats(learned.action_base.of, sum_inputs(learned.action_net, inputs, 0, inputs.count))
    write_floats(learned.fight_base.of, sum_inputs(learned.fight_net, inputs, 0, inputs.count))
    learned.fight_key = key


@inline_kernel
def put_hand(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    """After `list_choices` and `put_board`: forecast each, and sum up the playable cards at their first targets."""
    position, fight = learned.position, game.fight
    hand, sturdiest, counted = fight.piles[Zone.HAND], sturdiest_enemy(game, rules), -1
    learned.hand_damage = learned.hand_block = learned.hand_cost = learned.damage_cost = learned.block_cost = 0
    # Ending the turn comes last.
    for place in range(position.first_choice, position.end_choice - 1):
        choice = learned.choices[place]
        index = action_index(choice.code)
        forecast_choice(game, rules, choice, sturdiest)
        if action_kind(choice.code) == Act.PLAY and index != counted:
            counted, card, copies = index, fight.cards[hand.cards[index]], 1
            for later in range(index + 1, hand.count):
                copies += is_same_card(card, fight.cards[hand.cards[later]])
            learned.hand_damage += copies * choice.damage
            learned.hand_block += copies * choice.block
            learned.hand_cost += copies * choice.cost
            learned.damage_cost += copies * choice.cost * (choice.damage > 0)
            learned.block_cost += copies * choice.cost * (choice.block > 0)
    put_hand_totals(game, learned, inputs)


@kernel
def forecast_choice(game: Game, rules: Rules, choice: ScoredChoice, sturdiest: int) -> None:
    kind, index, target = action_kind(choice.code), action_index(choice.code), action_target(choice.code)
    choice.enemy = target if target >= FIRST_ENEMY else sturdiest
    if kind == Act.PLAY:
        held = game.fight.piles[Zone.HAND].cards[index]
        choice.cost = game.fight.cards[held].cost
        forecast = forecast_card(game, rules, held, target, choice.enemy)
    else:
        choice.cost = 0
        forecast = forecast_use(game, rules, kind, index, target, choice.enemy)
    choice.damage = min(forecast.damage + forecast.hp_loss, MAX_NUMBER)
    choice.area_damage = min(forecast.area_damage, MAX_NUMBER)
    choice.block, choice.draw = min(forecast.block, MAX_NUMBER), forecast.draw
    choice.energy, choice.pierces = max(-MAX_NUMBER, min(forecast.energy, MAX_NUMBER)), forecast.pierces
