"""Bodies joining and leaving a fight."""

from echospire_sim.core.auras import add_aura, drop_auras_of, reset_modifiers
from echospire_sim.core.formulas import evaluate
from echospire_sim.core.jit import bits, clear, count_bits, inline_kernel, kernel, lowest_bit, rarely
from echospire_sim.core.ledger import NO_TALLY, count_mechanic, end_run, log
from echospire_sim.core.limits import CONSTRUCT_SLOTS, ENEMY_SLOTS, FIRST_ENEMY, HERO, MAX_NUMBER, NONE, VIP
from echospire_sim.core.lookups import free_slots
from echospire_sim.core.piles import put, send, take_out
from echospire_sim.core.state import Body, Frame, Game
from echospire_sim.core.statuses import gain_charge
from echospire_sim.core.tables import Rules
from echospire_sim.core.triggers import fire_about, preview_frame
from echospire_sim.core.vocabulary import (
    Charge,
    EventKind,
    Keyword,
    Mechanic,
    Origin,
    Outcome,
    Trigger,
    Zone,
)


@inline_kernel
def _set_hp(body: Body, hp: int) -> None:
    body.hp = body.max_hp = max(1, min(hp, MAX_NUMBER))


@kernel
def spawn(game: Game, rules: Rules, slot: int, unit: int, hp: int) -> Body:
    """Put a unit in a slot, with `hp` or, if that is 0, its own as the realm and then its formula scale it."""
    board = game.fight.board
    defined = rules.units[unit]
    body = game.fight.bodies[slot]
    clear(body)
    scaled = defined.hp * board.enemy_hp_percent // 100 if slot >= FIRST_ENEMY else defined.hp
    _set_hp(body, scaled if hp == 0 else hp)
    body.unit = unit
    body.move = body.card = NONE
    body.born = board.turn + 1
    reset_modifiers(game, rules, slot)
    board.spawned |= 1 << slot
    board.alive |= 1 << slot
    board.intercepting |= defined.guard << slot
    if rarely(defined.hp_scaling) and hp == 0:
        _set_hp(body, evaluate(game, rules, preview_frame(game, slot, HERO, Origin.TRAIT), defined.hp_scaling))
    log(game, rules, EventKind.SPAWN, slot, 0, body.hp, 0, 0)
    if defined.trait != NONE:
        origin = Origin.TRAIT if slot >= FIRST_ENEMY else Origin.CONSTRUCT
        add_aura(game, rules, slot, defined.trait, 1, origin, NO_TALLY)
    return body


@kernel
def summon(game: Game, rules: Rules, summoner: int, unit: int) -> int:
    """Add an enemy if there is room. It has no intent, and so no action, until the next turn."""
    enemies = game.fight.board.alive & ENEMY_SLOTS
    if count_bits(enemies) >= rules.max_enemies:
        return 0
    # A minion leaves with its summoner, whose last triggers still resolve.
    if rules.units[unit].minion and not game.fight.board.alive >> summoner & 1:
        return 0
    spawn(game, rules, lowest_bit(ENEMY_SLOTS & ~enemies), unit, 0).summoner = summoner
    return 1


@kernel
def deploy(game: Game, rules: Rules, frame: Frame, unit: int) -> int:
    """Add a Construct if there is room. The card that deploys it waits on the board."""
    fight = game.fight
    if free_slots(game, rules) < rules.units[unit].slots:
        return 0
    slot = lowest_bit(CONSTRUCT_SLOTS & ~fight.board.alive)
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


@kernel
def kill(game: Game, rules: Rules, slot: int, killer: int, origin: int) -> None:
    fight = game.fight
    body = fight.bodies[slot]
    body.hp = 0
    log(game, rules, EventKind.DEATH, slot, 0, 0, 0, 0)
    if slot == HERO:
        end_run(game, Outcome.DEATH)
        return
    fire_about(game, rules, Trigger.DIED, slot, killer, 0, NONE, origin)
    _remove(game, rules, slot)
    if slot == VIP:
        fight.board.vip_lost = True
    elif slot >= FIRST_ENEMY:
        for other in bits(fight.board.alive & ENEMY_SLOTS):
            if fight.bodies[other].summoner == slot and rules.units[fight.bodies[other].unit].minion:
                log(game, rules, EventKind.DEATH, other, 0, 1, 0, 0)
                _remove(game, rules, other)
        fire_about(game, rules, Trigger.ENEMY_DIED, slot, slot, 0, NONE, origin)
    else:
        # Otherwise the next Construct in this slot would draw their attacks.
        for other in bits(fight.board.alive & ENEMY_SLOTS):
            if fight.bodies[other].target == slot:
                fight.bodies[other].target = HERO
        if body.card != NONE:
            take_out(fight, Zone.BOARD, body.card)
            exhausts = fight.cards[body.card].keywords & Keyword.EXHAUST
            send(game, rules, body.card, Zone.EXHAUST if exhausts else Zone.DISCARD)
        gain_charge(game, Charge.CONSTRUCTS_DEPLOYED_OR_LOST, 1, origin)
        fire_about(game, rules, Trigger.CONSTRUCT_LOST, slot, killer, 0, body.card, origin)


@kernel
def _remove(game: Game, rules: Rules, slot: int) -> None:
    board = game.fight.board
    body = game.fight.bodies[slot]
    body.hp = body.block = 0
    others = ~(1 << slot)
    board.alive &= others
    board.waiting &= others
    board.intercepting &= others
    board.locked &= others
    drop_auras_of(game, rules, 1 << slot)
    # The dead finish no move, though their last triggers still resolve.
    for depth in range(game.work.depth):
        frame = game.work.frames[depth]
        frame.locked &= others
        if frame.source == slot and not frame.triggered:
            frame.row = frame.end
            frame.repeats = 0
