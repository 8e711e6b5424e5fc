"""Whom an effect reaches."""

from echospire_sim.core.effects.forecast_notes import is_forecast
from echospire_sim.core.effects.formulas import holds
from echospire_sim.core.groups import SINGLE_BODIES
from echospire_sim.core.jit import bits, count_bits, inline_kernel, kernel, lowest_bit, rarely
from echospire_sim.core.limits import FIRST_ENEMY, FRIEND_SLOTS, GONE_FRIEND, HERO
from echospire_sim.core.lookups import group, nth_bit, single
from echospire_sim.core.rng import effect_roll
from echospire_sim.core.state import Frame, Game
from echospire_sim.core.tables import EffectRow, Rules
from echospire_sim.core.vocabulary import Origin, Verb, Who

_PASSED_ON = 1 << Verb.DAMAGE | 1 << Verb.LOSE_HP | 1 << Verb.STATUS


@inline_kernel
def victims(game: Game, rules: Rules, frame: Frame, effect: EffectRow) -> int:
    """A mask of bodies. A random one is rolled afresh on each call."""
    mask = reach(game, rules, frame, effect)
    if rarely(mask & (mask - 1)) and (effect.to == Who.RANDOM_ENEMY or effect.to == Who.RANDOM_ALLY):
        rolled = 1 << nth_bit(mask, effect_roll(game, count_bits(mask)))
        # A forecast shows what would happen if the body that it watches were picked.
        watched = 1 << game.scratch.watched
        return watched if is_forecast(game) and mask & watched else rolled
    return mask


@inline_kernel
def reach(game: Game, rules: Rules, frame: Frame, effect: EffectRow) -> int:
    """The bodies that an effect hits or, if it is random, picks from."""
    if frame.source >= FIRST_ENEMY:
        return _enemy_reach(game, rules, frame, effect)
    if effect.to in SINGLE_BODIES:
        return 1 << single(frame, effect.to)
    return _narrowed(game, rules, frame, effect, group(game, frame, effect.to))


@inline_kernel
def _enemy_reach(game: Game, rules: Rules, frame: Frame, effect: EffectRow) -> int:
    board = game.fight.board
    who = effect.to
    if rarely(frame.origin == Origin.STOLEN):
        who = Who.HERO if effect.hostile else Who.SELF
    aimed = who == Who.TARGET or who == Who.HERO or who == Who.VIP
    guards = board.guards & board.alive
    if effect.attack and guards and (aimed or who == Who.RANDOM_ENEMY):
        return 1 << lowest_bit(guards)
    if rarely(who not in SINGLE_BODIES):
        return _narrowed(game, rules, frame, effect, group(game, frame, who))
    slot = single(frame, who)
    is_gone = rarely((FRIEND_SLOTS & ~board.alive | 1 << GONE_FRIEND) >> slot & 1)
    return 1 << (HERO if is_gone and _falls_on_hero(frame, effect) else slot)


@inline_kernel
def _falls_on_hero(frame: Frame, effect: EffectRow) -> bool:
    """An enemy's hits and statuses for a friend of the hero who is gone do. A trigger's answer to one is lost."""
    return _PASSED_ON >> effect.verb & 1 != 0 and not (frame.triggered and effect.to == Who.TARGET)


@inline_kernel
def _narrowed(game: Game, rules: Rules, frame: Frame, effect: EffectRow, mask: int) -> int:
    return mask if effect.tag | effect.only == 0 else _keep_matching(game, rules, frame, effect, mask)


@kernel
def _keep_matching(game: Game, rules: Rules, frame: Frame, effect: EffectRow, mask: int) -> int:
    """In the filter, each body is the target in turn."""
    kept, target = 0, frame.target
    for slot in bits(mask):
        is_tagged = effect.tag == 0 or (
            slot != HERO and rules.units[game.fight.bodies[slot].unit].tags & effect.tag != 0
        )
        frame.target = slot
        kept |= (is_tagged and holds(game, rules, frame, effect.only)) << slot
    frame.target = target
    return kept
