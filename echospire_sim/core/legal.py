"""Which actions the game will take now."""

from echospire_sim.core.actions import action, action_index, action_kind, action_target
from echospire_sim.core.combat.plays import can_consume, card_in_hand, is_ready, targets_for
from echospire_sim.core.groups import ITEM_DECISIONS, PICK_DECISIONS, WARE_DECISIONS
from echospire_sim.core.jit import bits, inline_kernel, kernel, lowest_bit
from echospire_sim.core.limits import MAX_BODIES
from echospire_sim.core.run.minigames import open_slots
from echospire_sim.core.run.realm_map import open_lanes
from echospire_sim.core.run.sanctuary import can_take_service
from echospire_sim.core.run.shop import SPLICES, can_buy, can_sell, can_splice
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Ability, Act, Decision, Zone

ABILITIES = len(Ability)


@inline_kernel
def _has(mask: int, position: int) -> bool:
    return 0 <= position < MAX_BODIES and mask >> position & 1 != 0


@inline_kernel
def is_legal(game: Game, rules: Rules, code: int) -> bool:
    kind, index, target = action_kind(code), action_index(code), action_target(code)
    if game.decision != Decision.PLAY:
        return code >= 0 and _is_legal_elsewhere(game, rules, kind, index, target)
    if kind == Act.PLAY:
        if not _has(game.fight.board.playable, index):
            return False
        return _has(targets_for(game, card_in_hand(game, rules, index)), target)
    return code == Act.END_TURN or _is_legal_use(game, rules, kind, index, target)


@kernel
def _is_legal_use(game: Game, rules: Rules, kind: int, index: int, target: int) -> bool:
    progress = game.run.progress
    if kind == Act.ABILITY and index < ABILITIES and is_ready(game, rules, index):
        return _has(targets_for(game, rules.abilities[progress.abilities[index]]), target)
    if kind == Act.USE and can_consume(game, rules, index):
        return _has(targets_for(game, rules.abilities[progress.consumables[index]]), target)
    return False


@kernel
def _is_legal_elsewhere(game: Game, rules: Rules, kind: int, index: int, target: int) -> bool:
    decision = game.decision
    if kind == Act.SPLICE:
        return decision == Decision.SHOP and can_splice(game, rules, index, target)
    if target != 0:
        return False
    if kind == Act.DONE:
        if decision == Decision.PICK_CARD:
            return index == 0 and rules.effects[game.work.pick.row].optional
        return index == 0 and decision in WARE_DECISIONS
    if kind == Act.PICK:
        return decision in PICK_DECISIONS and index < game.work.pick.count
    if kind == Act.TRAVEL:
        return decision == Decision.ROUTE and _has(open_lanes(game), index)
    if kind == Act.TAP:
        return decision == Decision.MINIGAME and _has(open_slots(game, rules), index)
    if kind == Act.SELL:
        return decision == Decision.SHOP and can_sell(game, rules, index)
    if kind == Act.TAKE and decision == Decision.SANCTUARY:
        return can_take_service(game, rules, index)
    return kind == Act.TAKE and decision in ITEM_DECISIONS and can_buy(game, rules, index)


@kernel
def list_actions(game: Game, rules: Rules) -> int:
    """Write the legal actions to `scratch.actions`, and give their number. The way out comes last."""
    if game.decision == Decision.PLAY:
        return _list_plays(game, rules)
    count = 0
    progress = game.run.progress
    if game.decision == Decision.ROUTE:
        for lane in bits(open_lanes(game)):
            count = _add_if_legal(game, rules, count, action(Act.TRAVEL, lane, 0))
    elif game.decision == Decision.MINIGAME:
        for slot in bits(open_slots(game, rules)):
            count = _add_if_legal(game, rules, count, action(Act.TAP, slot, 0))
    elif game.decision in PICK_DECISIONS:
        for index in range(game.work.pick.count):
            count = _add_if_legal(game, rules, count, action(Act.PICK, index, 0))
    else:
        for index in range(progress.ware_count):
            count = _add_if_legal(game, rules, count, action(Act.TAKE, index, 0))
    if game.decision == Decision.SHOP:
        for slot in range(progress.deck_size):
            count = _add_if_legal(game, rules, count, action(Act.SELL, slot, 0))
            for splice in range(SPLICES):
                count = _add_if_legal(game, rules, count, action(Act.SPLICE, slot, splice))
    return _add_if_legal(game, rules, count, action(Act.DONE, 0, 0))


@kernel
def _add_if_legal(game: Game, rules: Rules, count: int, code: int) -> int:
    game.scratch.actions[count] = code
    return count + _is_legal_elsewhere(game, rules, action_kind(code), action_index(code), action_target(code))


@inline_kernel
def _list_plays(game: Game, rules: Rules) -> int:
    count = 0
    progress = game.run.progress
    for position in range(game.fight.piles[Zone.HAND].count):
        targets = targets_for(game, card_in_hand(game, rules, position)) * (game.fight.board.playable >> position & 1)
        count = _add_targets(game, count, Act.PLAY, position, targets)
    for ability in range(ABILITIES):
        if is_ready(game, rules, ability):
            count = _add_targets(
                game, count, Act.ABILITY, ability, targets_for(game, rules.abilities[progress.abilities[ability]])
            )
    for slot in range(progress.consumable_count):
        if can_consume(game, rules, slot):
            count = _add_targets(
                game, count, Act.USE, slot, targets_for(game, rules.abilities[progress.consumables[slot]])
            )
    game.scratch.actions[count] = action(Act.END_TURN, 0, 0)
    return count + 1


@inline_kernel
def _add_targets(game: Game, count: int, kind: int, index: int, targets: int) -> int:
    """Most plays have one target or none, and so are listed with no branch."""
    game.scratch.actions[count] = action(kind, index, lowest_bit(targets | 1 << MAX_BODIES))
    count += targets != 0
    for target in bits(targets & targets - 1):
        game.scratch.actions[count] = action(kind, index, target)
        count += 1
    return count
