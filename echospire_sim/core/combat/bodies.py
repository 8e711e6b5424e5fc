"""Bodies joining a fight."""

from echospire_sim.core.combat.piles import put
from echospire_sim.core.effects.formulas import evaluate, value_of
from echospire_sim.core.effects.stacks import add_aura, primer_bits
from echospire_sim.core.effects.statuses import gain_charge
from echospire_sim.core.effects.totals import reset_totals
from echospire_sim.core.effects.triggers import fire_about, scratch_frame
from echospire_sim.core.jit import bits, clear, count_bits, inline_kernel, kernel, lowest_bit, quotient, rarely
from echospire_sim.core.ledger import checked, count_mechanic, log
from echospire_sim.core.limits import CONSTRUCT_SLOTS, ENEMY_SLOTS, FIRST_ENEMY, GONE_ENEMY, HERO, NONE, PRIMER_BITS
from echospire_sim.core.lookups import free_slots, gone, occupied, own_body
from echospire_sim.core.state import Body, Frame, Game
from echospire_sim.core.tables import EffectRow, Rules
from echospire_sim.core.vocabulary import (
    Charge,
    EventKind,
    Keyword,
    Mechanic,
    Origin,
    Trigger,
    Zone,
)


@inline_kernel
def _set_hp(game: Game, rules: Rules, body: Body, hp: int, cause: int) -> None:
    body.hp = body.max_hp = checked(game, rules, max(1, hp), cause)


@kernel
def spawn(game: Game, rules: Rules, slot: int, unit: int, hp: int) -> Body:
    """Put a unit in a slot, with `hp` or, if that is 0, its own as the realm and then its formula scale it."""
    board = game.fight.board
    defined = rules.units[unit]
    body = game.fight.bodies[slot]
    clear(body)
    scaled = defined.hp * board.enemy_hp_percent // 100 if slot >= FIRST_ENEMY else defined.hp
    body.unit = unit
    _set_hp(game, rules, body, scaled if hp == 0 else hp, defined.symbol)
    body.move = body.card = NONE
    body.born = board.turn + 1
    reset_totals(game, rules, slot)
    board.spawned |= 1 << slot
    board.alive |= 1 << slot
    board.guards |= defined.guard << slot
    if rarely(defined.hp_scaling) and hp == 0:
        frame = scratch_frame(game, slot, HERO, Origin.TRAIT, defined.symbol)
        # As a frame that runs, so that it may roll.
        frame.end = 1
        _set_hp(game, rules, body, evaluate(game, rules, frame, defined.hp_scaling), defined.symbol)
    log(game, rules, EventKind.SPAWN, slot, 0, body.hp, 0, 0)
    if defined.trait != NONE:
        origin = Origin.TRAIT if slot >= FIRST_ENEMY else Origin.CONSTRUCT
        add_aura(game, rules, slot, defined.trait, origin)
    return body


@kernel
def _free_slot(game: Game, side: int) -> int:
    """The first empty slot of a side. What is still aimed at the body that died there must miss the newcomer."""
    board, work = game.fight.board, game.work
    slot = lowest_bit(side & ~occupied(game))
    for depth in range(work.depth):
        _forget_target(work.frames[depth], slot)
    for place in range(work.served, work.queued):
        _forget_target(work.queue[place], slot)
    if board.played_at == slot:
        board.played_at = gone(slot)
    if game.scratch.watched == slot:
        game.scratch.watched = GONE_ENEMY
    for bit in bits(board.primers_used & primer_bits(slot)):
        board.primers_used_on_gone[quotient(bit, PRIMER_BITS)] += 1
        board.has_used_on_gone = True
    board.primers_used &= ~primer_bits(slot)
    for place in range(board.waiting_plays):
        waiting = game.fight.plays[place]
        waiting.target = gone(slot) if waiting.target == slot else waiting.target
    return slot


@inline_kernel
def _forget_target(frame: Frame, slot: int) -> None:
    if frame.target == slot:
        frame.target = gone(slot)


@kernel
def summon(game: Game, rules: Rules, frame: Frame, effect: EffectRow) -> int:
    """Add an enemy if there is room. It has no intent, and so no action, until the next turn."""
    board = game.fight.board
    if count_bits(occupied(game) & ENEMY_SLOTS) >= rules.max_enemies or not board.active:
        return 0
    lives = board.alive >> own_body(frame) & 1
    # A minion would have left with its summoner, unless the death itself is what calls it.
    if rules.units[effect.subject].minion and not lives and not effect.on_death:
        return 0
    hp = max(1, value_of(game, rules, frame, effect.size)) if effect.size.constant | effect.size.formula else 0
    spawn(game, rules, _free_slot(game, ENEMY_SLOTS), effect.subject, hp).summoner = frame.source if lives else HERO
    return 1


@kernel
def deploy(game: Game, rules: Rules, frame: Frame, unit: int) -> int:
    """Add a Construct if there is room. The card that deploys it waits on the board."""
    fight = game.fight
    if free_slots(game, rules) < rules.units[unit].slots or not fight.board.active:
        return 0
    slot = _free_slot(game, CONSTRUCT_SLOTS)
    body = spawn(game, rules, slot, unit, 0)
    body.tally = frame.tally
    for index in range(fight.aura_count):
        if fight.auras[index].owner == slot:
            fight.auras[index].tally = frame.tally
    limbo = fight.board.limbo
    if frame.origin == Origin.CARD and limbo != NONE and fight.cards[limbo].keywords & Keyword.DEPLOYS:
        body.card = limbo
        fight.board.limbo = NONE
        put(game, rules, limbo, Zone.BOARD)
    count_mechanic(game, Mechanic.CONSTRUCTS)
    gain_charge(game, Charge.CONSTRUCTS_DEPLOYED_OR_LOST, 1, frame.origin)
    fire_about(game, rules, Trigger.CONSTRUCT_DEPLOYED, slot, slot, 0, body.card, frame.origin)
    return 1
