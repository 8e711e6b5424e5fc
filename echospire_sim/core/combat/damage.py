"""Hits, HP and Block."""

from echospire_sim.core.combat.deaths import kill
from echospire_sim.core.combat.hits import hit_amount, is_plain_hit, modified_hit, stopping_block
from echospire_sim.core.effects.forecast_notes import is_forecast, note_block, note_harm
from echospire_sim.core.effects.modifiers import begin, commit, finish, include, is_special, modified
from echospire_sim.core.effects.stacks import primer_bits
from echospire_sim.core.effects.triggers import fire_about, fire_with
from echospire_sim.core.groups import ENEMY_ORIGINS
from echospire_sim.core.jit import bits, cold_kernel, inline_kernel, kernel, noinline_kernel, rarely
from echospire_sim.core.ledger import SAFE_BITS, check_totals, checked, is_logging, log
from echospire_sim.core.limits import FIRST_ENEMY, HERO, MAX_VALUE, NONE
from echospire_sim.core.lookups import as_target, own_body
from echospire_sim.core.state import Frame, Game
from echospire_sim.core.tables import EffectRow, Rules
from echospire_sim.core.vocabulary import Counter, EventKind, Origin, Quantity, Trigger

_OF_BLOCK = 1 << Quantity.BLOCK | 1 << Quantity.CARD_BLOCK


@inline_kernel
def land_hit(game: Game, rules: Rules, frame: Frame, effect: EffectRow, victim: int, base: int) -> int:
    """Spend Block and then HP, and give the HP lost."""
    fight = game.fight
    body = fight.bodies[victim]
    attack, is_plain = effect.attack, is_plain_hit(game, frame, victim)
    amount, stopping, is_cancelled = 0, body.block, False
    if is_plain:
        amount = hit_amount(game, rules, frame, victim, base, attack)
    else:
        amount, is_cancelled = _commit_hit(game, rules, frame, victim, base, attack)
    counted = fight.board.this_turn.of
    total = amount
    if frame.origin == Origin.CARD and victim >= FIRST_ENEMY:
        total += counted[Counter.LAST_CARD_DAMAGE]
        counted[Counter.LAST_CARD_DAMAGE] = total
    if (rarely(total >> SAFE_BITS) and checked(game, rules, total, frame.cause) != total) or is_cancelled:
        return 0
    if not is_plain:
        stopping = stopping_block(game, rules, frame, victim, attack, True)
    blocked = min(amount, max(stopping, 0), body.block)
    body.block -= blocked
    if is_forecast(game):
        note_harm(game, frame, effect, victim, amount, stopping == NONE)
    if is_logging(game):
        if is_plain:
            _explain_hit(game, rules, frame, victim, base, attack)
        log(game, rules, EventKind.HIT, victim, frame.cause, amount, blocked, base)
    if rarely(fight.listening >> Trigger.BLOCKED & 1) and 0 < amount == blocked and frame.source >= FIRST_ENEMY:
        fire_about(game, rules, Trigger.BLOCKED, victim, as_target(frame), amount, NONE, frame.origin)
    if attack:
        fire_about(game, rules, Trigger.ATTACKED, victim, as_target(frame), amount, NONE, frame.origin)
    if rarely(fight.listening >> Trigger.BLOCK_BROKEN & 1) and blocked > 0 and body.block == 0:
        fire_about(game, rules, Trigger.BLOCK_BROKEN, victim, as_target(frame), blocked, NONE, frame.origin)
    if amount <= blocked:
        return 0
    lost = amount - blocked if is_plain else _modified_loss(game, rules, frame, victim, amount - blocked, attack, True)
    return wound(game, rules, frame, victim, lost, attack)


@noinline_kernel
def _commit_hit(game: Game, rules: Rules, frame: Frame, victim: int, base: int, attack: bool) -> tuple[int, bool]:
    """Give its amount, and whether it is cancelled."""
    working = game.scratch.working
    if is_logging(game):
        modified_hit(game, rules, frame, victim, base, attack, False)
        if not working.cancelled:
            _explain_hit(game, rules, frame, victim, base, attack)
    amount = modified_hit(game, rules, frame, victim, base, attack, True)
    if working.cancelled:
        amount = working.reached
        log(game, rules, EventKind.EVADED, victim, frame.cause, min(amount, MAX_VALUE), 0, 0)
    elif attack and victim >= FIRST_ENEMY:
        game.fight.board.primers_used |= frame.primed & (primer_bits(HERO) | primer_bits(victim))
    is_cancelled = working.cancelled
    commit(game, rules)
    return amount, is_cancelled


@cold_kernel
def _explain_hit(game: Game, rules: Rules, frame: Frame, victim: int, base: int, attack: bool) -> None:
    game.scratch.working.explains = True
    modified_hit(game, rules, frame, victim, base, attack, False)
    game.scratch.working.explains = False


@noinline_kernel
def _modified_loss(game: Game, rules: Rules, frame: Frame, victim: int, amount: int, attack: bool, is_hit: bool) -> int:
    """First as the attacker's modifiers leave it, and then as the victim's do."""
    if is_hit and attack and is_special(game, own_body(frame), Quantity.UNBLOCKED_DAMAGE):
        begin(game, amount, frame.card, frame.origin, 1, True)
        include(game, rules, own_body(frame), victim, 1 << Quantity.UNBLOCKED_DAMAGE, 0)
        amount = finish(game, rules, amount, True)
    if amount > 0 and is_special(game, victim, Quantity.HP_LOSS):
        begin(game, amount, frame.card, frame.origin, int(attack), True)
        include(game, rules, victim, as_target(frame), 1 << Quantity.HP_LOSS, 0)
        amount = finish(game, rules, amount, True)
    return max(0, amount)


@inline_kernel
def wound(game: Game, rules: Rules, frame: Frame, victim: int, amount: int, attack: bool) -> int:
    """Take HP that nothing can save, and give the amount."""
    body, combat = game.fight.bodies[victim], game.ledger.combat
    lost = min(amount, body.hp)
    body.hp -= lost
    if victim == HERO:
        # No more than the fight's total, and so checked with it.
        game.fight.board.this_turn.of[Counter.HP_LOST] += lost
        combat.damage_received = checked(game, rules, combat.damage_received + lost, frame.cause)
    elif victim >= FIRST_ENEMY and frame.origin not in ENEMY_ORIGINS:
        # By origin, since the source of a debuff's damage is the enemy that holds it.
        card = game.ledger.cards[frame.tally]
        combat.damage_dealt += lost
        card.damage += lost
        check_totals(game, rules, card, combat.damage_dealt, card.damage, frame.cause)
    if rarely(game.fight.listening >> Trigger.HP_LOST & 1) and game.fight.board.active and lost > 0:
        fire_with(game, rules, Trigger.HP_LOST, victim, as_target(frame), lost, NONE, frame.origin, int(attack))
    if body.hp == 0:
        kill(game, rules, frame, victim)
    return lost


@kernel
def lose_hp(game: Game, rules: Rules, frame: Frame, victim: int, amount: int) -> int:
    """Skip Block and the modifiers of damage. A mini-game never takes the last HP."""
    if is_special(game, victim, Quantity.HP_LOSS):
        amount = _modified_loss(game, rules, frame, victim, amount, False, False)
    if frame.origin == Origin.MINIGAME:
        amount = min(amount, game.fight.bodies[victim].hp - 1)
    if amount <= 0:
        return 0
    log(game, rules, EventKind.HP_LOST, victim, frame.cause, min(amount, game.fight.bodies[victim].hp), 0, 0)
    return wound(game, rules, frame, victim, amount, False)


@kernel
def heal(game: Game, rules: Rules, slot: int, amount: int, cause: int) -> int:
    body = game.fight.bodies[slot]
    amount = modified(game, rules, slot, Quantity.HEALING, amount, NONE, True) if amount > 0 else 0
    healed = max(0, min(amount, body.max_hp - body.hp))
    body.hp += healed
    log(game, rules, EventKind.HEAL, slot, cause, healed, body.hp, 0)
    return healed


@kernel
def set_hp(game: Game, rules: Rules, slot: int, amount: int, cause: int) -> int:
    """Sets nothing off, and so cannot kill."""
    body = game.fight.bodies[slot]
    body.hp = max(1, min(amount, body.max_hp))
    log(game, rules, EventKind.HP_SET, slot, cause, body.hp, 0, 0)
    return body.hp


@kernel
def change_max_hp(game: Game, rules: Rules, slot: int, amount: int, cause: int) -> int:
    """A gain also heals that much."""
    body = game.fight.bodies[slot]
    change = checked(game, rules, max(1, body.max_hp + amount), cause) - body.max_hp
    body.max_hp += change
    body.hp = min(body.hp + max(change, 0), body.max_hp)
    log(game, rules, EventKind.MAX_HP, slot, cause, change, body.max_hp, 0)
    return change


@inline_kernel
def block_amount(game: Game, rules: Rules, frame: Frame, slot: int, amount: int, commits: bool) -> int:
    """The Block that a body would really gain."""
    body = game.fight.bodies[slot]
    if rarely(body.special & _OF_BLOCK):
        amount = _modified_block(game, rules, frame, slot, amount, commits)
    elif frame.origin == Origin.CARD:
        amount += body.bonus[Quantity.CARD_BLOCK]
    return max(0, min(amount, body.bonus[Quantity.MAX_BLOCK] - body.block))


@noinline_kernel
def _modified_block(game: Game, rules: Rules, frame: Frame, slot: int, amount: int, commits: bool) -> int:
    begin(game, amount, frame.card, frame.origin, 0, commits)
    include(game, rules, slot, as_target(frame), _OF_BLOCK if frame.origin == Origin.CARD else 1 << Quantity.BLOCK, 0)
    return finish(game, rules, amount, commits)


@inline_kernel
def gain_block(game: Game, rules: Rules, frame: Frame, slot: int, amount: int) -> int:
    body = game.fight.bodies[slot]
    gained = block_amount(game, rules, frame, slot, amount, True)
    if gained > 0:
        body.block += gained
        if is_forecast(game):
            note_block(game, frame, slot, gained)
        if slot < FIRST_ENEMY:
            combat, card = game.ledger.combat, game.ledger.cards[frame.tally]
            combat.block_gained += gained
            card.block += gained
            check_totals(game, rules, card, combat.block_gained, card.block, frame.cause)
        log(game, rules, EventKind.BLOCK, slot, frame.cause, gained, body.block, 0)
        fire_about(game, rules, Trigger.BLOCK_GAINED, slot, as_target(frame), gained, NONE, frame.origin)
    return gained


@kernel
def lose_block(game: Game, rules: Rules, slot: int, amount: int, cause: int) -> int:
    body = game.fight.bodies[slot]
    lost = max(0, min(amount, body.block))
    if lost > 0:
        body.block -= lost
        log(game, rules, EventKind.BLOCK, slot, cause, -lost, body.block, 0)
    return lost


@inline_kernel
def shed_block(game: Game, rules: Rules, slots: int) -> None:
    """Cut Block to what each body keeps."""
    for slot in bits(slots):
        body = game.fight.bodies[slot]
        body.block = min(body.block, max(0, modified(game, rules, slot, Quantity.BLOCK_KEPT, 0, NONE, True)))
