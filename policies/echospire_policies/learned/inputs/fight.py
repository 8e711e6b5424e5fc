"""What the fight net is told: the board, and each action as the engine forecasts it."""

from echospire_policies.board import is_minion
from echospire_policies.learned.inputs.names import Input, put, put_amount, put_curve, put_flag, put_measures, row_for
from echospire_policies.learned.inputs.run import is_lasting, put_card_statuses, put_hero, put_status
from echospire_policies.learned.records import InputRole, Inputs, Learned, Measure, Measures, ScoredChoice
from echospire_policies.picks import favours_the_card
from echospire_sim.core.actions import action_index, action_kind, action_target
from echospire_sim.core.combat.plays import usable
from echospire_sim.core.effects.forecast_notes import intent_of
from echospire_sim.core.forecast.quick import forecast_intents
from echospire_sim.core.jit import bits, count_bits, inline_kernel, kernel, rarely
from echospire_sim.core.limits import ENEMY_SLOTS, FIRST_ENEMY, FRIEND_SLOTS, HERO, MAX_VALUE, NONE, VIP
from echospire_sim.core.lookups import card_at, picked_card
from echospire_sim.core.state import Body, Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.verbs.choices import offered_option
from echospire_sim.core.vocabulary import Act, Counter, Decision, Keyword, Zone


@inline_kernel
def put_board(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    fight = game.fight
    board, hand = fight.board, fight.piles[Zone.HAND]
    put_hero(game, rules, learned, inputs)
    put_amount(inputs, Input.BLOCK, fight.bodies[HERO].block, 1 / 16)
    put(inputs, Input.ENERGY + min(board.energy, 5), 1.0)
    put_curve(inputs, Input.TURN, board.turn - 1, 1)
    if rarely(board.turn_limit > 0):
        put_curve(inputs, Input.TURNS_LEFT, board.turn_limit - board.turn, 0)
    put_amount(inputs, Input.PLAYS, board.this_turn.of[Counter.CARDS], 1 / 4)
    put_amount(inputs, Input.DRAW_PILE, fight.piles[Zone.DRAW].count, 1 / 16)
    for position in range(hand.count):
        card = fight.cards[hand.cards[position]]
        put(inputs, row_for(learned, InputRole.HAND, rules.cards[card.definition].symbol), 0.5)
        if rarely(card.kinds[0]):
            put_card_statuses(rules, learned, inputs, card, InputRole.HERO_AMOUNT, 1.0)
    _put_stacks(rules, learned, inputs, fight.bodies[HERO], InputRole.HERO, InputRole.HERO_AMOUNT)
    for slot in bits(board.alive & FRIEND_SLOTS & ~(1 << HERO)):
        _put_body(rules, learned, inputs, fight.bodies[slot], InputRole.ALLY, InputRole.ALLY_AMOUNT)
    put_amount(inputs, Input.ALLIES, count_bits(board.alive & FRIEND_SLOTS) - 1, 0.5)
    _put_enemies(game, rules, learned, inputs)
    for index in range(fight.aura_count):
        aura = fight.auras[index]
        defined = rules.auras[aura.definition]
        if not (is_lasting(rules, aura) or defined.is_inborn) and aura.stacks != 0:
            role, amount_role = (
                (InputRole.ENEMY, InputRole.ENEMY_AMOUNT)
                if aura.owner >= FIRST_ENEMY
                else (InputRole.HERO, InputRole.HERO_AMOUNT)
            )
            put_status(learned, inputs, role, amount_role, defined.symbol, aura.stacks, 1.0)


@kernel
def _put_stacks(rules: Rules, learned: Learned, inputs: Inputs, body: Body, role: int, amount_role: int) -> None:
    for slot in bits(body.held):
        put_status(learned, inputs, role, amount_role, rules.auras[rules.slots[slot]].symbol, body.stacks[slot], 1.0)


@inline_kernel
def _put_body(rules: Rules, learned: Learned, inputs: Inputs, body: Body, role: int, amount_role: int) -> None:
    symbol = rules.units[body.unit].symbol
    put(inputs, row_for(learned, role, symbol), 1.0)
    put_amount(inputs, row_for(learned, amount_role, symbol), body.hp, 1 / max(body.max_hp, 1))
    _put_stacks(rules, learned, inputs, body, role, amount_role)


@inline_kernel
def _put_enemies(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    fight, hero = game.fight, game.fight.bodies[HERO]
    forecast_intents(game, rules)
    incoming = on_vip = hp = block = 0
    for slot in bits(fight.board.alive & ENEMY_SLOTS):
        body, intent = fight.bodies[slot], intent_of(game, slot)
        _put_body(rules, learned, inputs, body, InputRole.ENEMY, InputRole.ENEMY_AMOUNT)
        if body.move != NONE:
            put(inputs, row_for(learned, InputRole.MOVE, rules.moves[body.move].symbol), 1.0)
        learned.threats[slot] = min(intent.damage + intent.hp_loss, MAX_VALUE)
        incoming += intent.hero_damage
        on_vip += intent.vip_damage
        if not is_minion(game, rules, slot):
            hp += body.hp
            block += body.block
    learned.unblocked = unblocked = max(0, min(incoming - hero.block, MAX_VALUE))
    learned.to_win = min(hp + block, MAX_VALUE)
    put_amount(inputs, Input.ENEMIES, count_bits(fight.board.alive & ENEMY_SLOTS) - 1, 0.5)
    put_curve(inputs, Input.ENEMY_HP, hp, 3)
    put_amount(inputs, Input.ENEMY_BLOCK, block, 1 / 16)
    put_curve(inputs, Input.UNBLOCKED, unblocked, 2)
    put_curve(inputs, Input.HP_AFTER_HITS, hero.hp - unblocked, 2)
    put_flag(inputs, Input.WOULD_DIE, unblocked >= hero.hp)
    if rarely(fight.board.alive >> VIP & 1):
        vip = fight.bodies[VIP]
        put_amount(inputs, Input.VIP_THREAT, on_vip - vip.block, 1 / 8)
        put_flag(inputs, Input.VIP_WOULD_DIE, on_vip >= vip.hp + vip.block)


@inline_kernel
def put_hand_totals(game: Game, learned: Learned, inputs: Inputs) -> None:
    """Roughly what the turn's Energy could still buy, if it all went on damage or all on Block."""
    energy = game.fight.board.energy
    damage = _affordable(learned.hand_damage, learned.damage_cost, energy)
    put(inputs, Input.HAND_DAMAGE, min(damage * (1 / 16), 4.0))
    put(
        inputs,
        Input.HAND_BLOCK,
        min(_affordable(learned.hand_block, learned.block_cost, energy), learned.unblocked, 64) * (1 / 16),
    )
    put_amount(inputs, Input.HAND_COST, learned.hand_cost - energy, 1 / 4)
    put_flag(inputs, Input.HAND_WINS, damage >= learned.to_win)


@inline_kernel
def _affordable(amount: int, cost: int, energy: int) -> float:
    return amount * (1.0 if cost <= energy else energy / cost)


@inline_kernel
def put_action(game: Game, rules: Rules, learned: Learned, inputs: Inputs, choice: ScoredChoice) -> None:
    fight, kind, index = game.fight, action_kind(choice.code), action_index(choice.code)
    if kind == Act.END_TURN:
        put(inputs, Input.UNSPENT + min(fight.board.energy, 3), 1.0)
        return
    left = fight.board.energy - choice.cost + choice.energy
    if kind == Act.PLAY:
        card = fight.cards[fight.piles[Zone.HAND].cards[index]]
        symbol = rules.cards[card.definition].symbol
        put(inputs, row_for(learned, InputRole.ACTION, symbol), 1.0)
        put_flag(inputs, row_for(learned, InputRole.UPGRADED_ACTION, symbol), card.keywords & Keyword.UPGRADED != 0)
        if rarely(card.kinds[0]):
            put_card_statuses(rules, learned, inputs, card, InputRole.TARGET, 1.0)
        put(inputs, Input.COST + min(choice.cost, 3), 1.0)
        put(inputs, Input.ENERGY_LEFT + max(0, min(left + 1, 4)), 1.0)
        _put_lasting_effects(inputs, learned.measured.cards[card.definition])
    else:
        progress = game.run.progress
        put(inputs, Input.KIND + kind, 1.0)
        put(inputs, row_for(learned, InputRole.ACTION, usable(game, rules, kind, index).symbol), 1.0)
        row = progress.abilities[index] if kind == Act.ABILITY else progress.consumables[index]
        _put_lasting_effects(inputs, learned.measured.abilities[row])
    if choice.block > 0:
        put_amount(inputs, Input.NEEDED_BLOCK, min(choice.block, learned.unblocked), 1 / 8)
        put_amount(inputs, Input.SPARE_BLOCK, choice.block - learned.unblocked, 1 / 16)
        put_flag(inputs, Input.SAVES_HERO, 0 <= learned.unblocked - fight.bodies[HERO].hp < choice.block)
    put_amount(inputs, Input.LIVE_DRAW if left > 0 else Input.DRAW, choice.draw, 0.5)
    put_amount(inputs, Input.ENERGY_GAINED, choice.energy, 0.5)
    if choice.damage > 0:
        _put_damage(game, rules, learned, inputs, choice, left)
    target = action_target(choice.code)
    if target != HERO and (target < FIRST_ENEMY or count_bits(fight.board.alive & ENEMY_SLOTS) > 1):
        _put_target(game, rules, learned, inputs, target)


@inline_kernel
def _put_lasting_effects(inputs: Inputs, measures: Measures) -> None:
    """Those that a forecast leaves out."""
    for measure in bits(measures.unforecast):
        put(inputs, Input.EFFECT + measure, measures.of[measure] * (1 / 16))


@inline_kernel
def _put_damage(
    game: Game, rules: Rules, learned: Learned, inputs: Inputs, choice: ScoredChoice, energy_left: int
) -> None:
    fight = game.fight
    reached = fight.board.alive & ENEMY_SLOTS if choice.area_damage > 0 else 1 << choice.enemy
    dealt = toward_win = kills = prevented = 0
    for slot in bits(reached):
        body = fight.bodies[slot]
        health = body.hp + (0 if choice.pierces else body.block)
        damage = min(choice.damage if slot == choice.enemy else choice.area_damage, health)
        dealt += damage
        toward_win += 0 if is_minion(game, rules, slot) else damage + choice.pierces * (damage == health) * body.block
        kills += damage == health
        prevented += (damage == health) * learned.threats[slot]
    put_amount(inputs, Input.DAMAGE, dealt, 1 / 16)
    put_amount(inputs, Input.SHARE_OF_HP, toward_win, 2 / max(learned.to_win, 1))
    put_amount(inputs, Input.KILLS, kills, 1.0)
    put_amount(inputs, Input.PREVENTS, min(prevented, learned.unblocked), 1 / 8)
    put_flag(inputs, Input.WINS, toward_win >= learned.to_win)
    own = action_kind(choice.code) == Act.PLAY
    rest = _affordable(
        max(0, learned.hand_damage - own * choice.damage), learned.damage_cost - choice.cost, max(energy_left, 0)
    )
    body = fight.bodies[choice.enemy]
    put_flag(inputs, Input.TOWARD_WIN, toward_win + rest >= learned.to_win)
    put_amount(
        inputs,
        Input.TOWARD_KILL,
        (kills == 0 and choice.damage + rest >= body.hp + body.block) * (4 + learned.threats[choice.enemy]),
        1 / 16,
    )


@kernel
def _put_target(game: Game, rules: Rules, learned: Learned, inputs: Inputs, slot: int) -> None:
    body = game.fight.bodies[slot]
    put(inputs, row_for(learned, InputRole.TARGET, rules.units[body.unit].symbol), 1.0)
    put_curve(inputs, Input.TARGET_HP, body.hp + body.block, 2)
    if slot >= FIRST_ENEMY:
        put_amount(inputs, Input.TARGET_THREAT, learned.threats[slot], 1 / 16)
        put_flag(inputs, Input.TARGET_MINION, is_minion(game, rules, slot))
    for place in bits(body.held):
        row = row_for(learned, InputRole.TARGET, rules.auras[rules.slots[place]].symbol)
        put_amount(inputs, row, 2 + body.stacks[place], 1 / 4)


@kernel
def put_question(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    """What a pick in a fight is for."""
    effect, frame = rules.effects[game.work.pick.row], game.work.frames[game.work.depth - 1]
    put(inputs, Input.PICK_VERB + effect.verb, 1.0)
    put(inputs, Input.PICK_INTO + effect.into, 1.0)
    put(inputs, row_for(learned, InputRole.CAUSE, frame.cause), 1.0)
    if game.decision == Decision.PICK_OPTION and frame.card != NONE:
        put(inputs, row_for(learned, InputRole.LOST, rules.cards[card_at(game, frame.card).definition].symbol), 1.0)


@kernel
def put_pick(game: Game, rules: Rules, learned: Learned, inputs: Inputs, code: int) -> None:
    if action_kind(code) == Act.DONE:
        put(inputs, Input.KIND + Act.DONE, 1.0)
    elif game.decision == Decision.PICK_OPTION:
        put(inputs, row_for(learned, InputRole.ACTION, offered_option(game, rules, action_index(code)).symbol), 1.0)
    else:
        card = picked_card(game, rules, action_index(code))
        keeps, measures = favours_the_card(rules.effects[game.work.pick.row]), learned.measured.cards[card.definition]
        first = Input.KEPT if keeps else Input.LOST
        put(
            inputs,
            row_for(learned, InputRole.KEPT if keeps else InputRole.LOST, rules.cards[card.definition].symbol),
            1.0,
        )
        put_measures(inputs, first, measures, 1 / 16)
        put_flag(inputs, Input.AFFORDABLE + keeps, card.cost <= game.fight.board.energy)
        put_amount(inputs, Input.PICKED_BLOCK + keeps, min(measures.of[Measure.BLOCK], learned.unblocked), 1 / 8)
