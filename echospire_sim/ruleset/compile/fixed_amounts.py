"""Finds the plays and moves whose amounts are constants, so that most of a policy's forecasts need no dry run.

Anything in doubt is left unknown. A property test checks that the table and the dry run agree.
"""

from collections.abc import Callable
from functools import reduce
from operator import or_

from echospire_sim.core.tables import FixedAmounts, HitSideEffects
from echospire_sim.core.vocabulary import Trigger, Verb, Who
from echospire_sim.ruleset.plans.effects import EffectPlan

# More might meet the cap on effects.
_MOST_HITS = 9


def _mask(*triggers: Trigger) -> int:
    return sum(1 << trigger for trigger in triggers)


_ANY = _mask(*Trigger)
_PILES = _mask(
    Trigger.CARD_DISCARDED, Trigger.CARD_EXHAUSTED, Trigger.CARD_MUTATED, Trigger.CARD_ADDED, Trigger.SHUFFLED
)
_HIT = _mask(Trigger.ATTACKED, Trigger.BLOCK_BROKEN, Trigger.HP_LOST)
# Only by an enemy's hit.
_BLOCKED = _mask(Trigger.BLOCKED)
_DEATH = _PILES | _mask(Trigger.DIED, Trigger.ENEMY_DIED, Trigger.CONSTRUCT_LOST)
_CARD_VERBS = (
    Verb.MOVE,
    Verb.REORDER,
    Verb.MODIFY,
    Verb.MUTATE,
    Verb.COPY,
    Verb.UPGRADE,
    Verb.REMOVE,
    Verb.CREATE,
    Verb.PLAY,
)
_INERT_VERBS = (Verb.ENERGY, Verb.GOLD, Verb.LOSE_GOLD, Verb.BASE_ENERGY, Verb.CONSUMABLE, Verb.REVEAL_MAP)
# A verb that is not listed may set off any trigger.
_SETS_OFF = {
    Verb.DAMAGE: _HIT | _DEATH,
    Verb.LOSE_HP: _mask(Trigger.HP_LOST) | _DEATH,
    Verb.BLOCK: _mask(Trigger.BLOCK_GAINED),
    Verb.STATUS: _mask(Trigger.STATUS_APPLIED, Trigger.STATUS_GAINED),
    Verb.REMOVE_STATUS: _mask(Trigger.STATUS_LOST),
    Verb.DEPLOY: _mask(Trigger.CONSTRUCT_DEPLOYED),
    Verb.DRAW: _mask(Trigger.CARD_DRAWN, Trigger.SHUFFLED),
    **dict.fromkeys(_CARD_VERBS, _PILES),
    **dict.fromkeys((*_INERT_VERBS, Verb.HEAL, Verb.LOSE_BLOCK, Verb.CARD_STATUS), 0),
    Verb.GOLD: _mask(Trigger.GOLD_GAINED),
    Verb.LOSE_GOLD: _mask(Trigger.GOLD_SPENT),
}
# For the harm that the table holds, a forecast can see whether anyone would die.
_SETS_OFF_IF_NONE_DIES = _SETS_OFF | {Verb.DAMAGE: _HIT, Verb.LOSE_HP: _mask(Trigger.HP_LOST)}
_AMOUNT_VERBS = (Verb.DAMAGE, Verb.LOSE_HP, Verb.BLOCK, Verb.DRAW, Verb.ENERGY)
# These run other lists of effects.
_NESTING_VERBS = (Verb.ACTIVATE, Verb.REPLAY, Verb.CHOOSE, Verb.RELIC)


def _is_harmless(row: EffectPlan) -> bool:
    """Whether a row leaves the size and the victim of every later hit as they were."""
    if row.verb in (Verb.STATUS, Verb.REMOVE_STATUS):
        return row.is_harmless
    return row.verb in (
        *_CARD_VERBS,
        *_INERT_VERBS,
        Verb.DRAW,
        Verb.BLOCK,
        Verb.LOSE_BLOCK,
        Verb.HEAL,
        Verb.CARD_STATUS,
    )


def _sets_off(rows: list[EffectPlan], table: dict[Verb, int] = _SETS_OFF) -> int:
    return reduce(or_, (_ANY if _may_listen(row) else table.get(row.verb, _ANY) for row in rows), 0)


def _may_listen(row: EffectPlan) -> bool:
    """A status that has just been given may be a listener that the fight does not know of yet."""
    return row.verb == Verb.STATUS and not row.is_harmless and row.may_listen


def disturbance(rows: list[EffectPlan]) -> HitSideEffects:
    changes_hits = not all(_is_harmless(row) or row.verb in (Verb.DAMAGE, Verb.LOSE_HP) for row in rows)
    return HitSideEffects(changes_hits=changes_hits, sets_off=_sets_off(rows, _SETS_OFF_IF_NONE_DIES) | _BLOCKED)


def _constants(row: EffectPlan) -> tuple[int, int] | None:
    """Its amount and its repeats."""
    is_plain = row.condition == 1 == row.only and not row.tag and not row.at_construct
    if is_plain and isinstance(row.amount, int) and isinstance(row.times, int) and row.amount >= 0:
        return row.amount, row.times
    return None


def _add_hits(fixed: FixedAmounts, rows: list[EffectPlan], at: int, first: int, aims: tuple[Who, ...]) -> bool:
    row, found = rows[at], _constants(rows[at])
    if not found or fixed.hits or row.to not in aims or found[1] > _MOST_HITS:
        return False
    fixed.hits, fixed.row = found[1], first + at
    fixed.cut_in_by |= _sets_off(rows[: at + (fixed.hits > 1)], _SETS_OFF_IF_NONE_DIES)
    return True


def fixed_for_move(rows: list[EffectPlan], first: int) -> FixedAmounts:
    """`first` is where the rows have been written. Only the move's damage is kept."""
    fixed = FixedAmounts(known=True, sets_off=_sets_off(rows, _SETS_OFF_IF_NONE_DIES) | _BLOCKED)
    aims = (Who.TARGET, Who.HERO, Who.VIP, Who.ALL_ENEMIES, Who.RANDOM_ENEMY)
    for at, row in enumerate(rows):
        if row.verb == Verb.DAMAGE:
            fixed.known &= all(map(_is_harmless, rows[:at])) and _add_hits(fixed, rows, at, first, aims)
        elif row.verb in _NESTING_VERBS or (row.verb == Verb.LOSE_HP and row.to != Who.SELF):
            fixed.known = False
        elif not _is_harmless(row):
            # A status with no triggers, on the enemy itself, concerns no other enemy.
            fixed.disturbs |= row.verb != Verb.STATUS or row.to != Who.SELF or _may_listen(row)
    fixed.cut_in_by |= _BLOCKED * (fixed.hits > 1)
    return fixed


def fixed_for_play(rows: list[EffectPlan], first: int, has_trait: Callable[[int], bool]) -> FixedAmounts:
    counted = [at for at, row in enumerate(rows) if row.verb in (*_AMOUNT_VERBS, *_NESTING_VERBS)]
    if not counted:
        return FixedAmounts(known=True)
    deployed = [row.subject for row in rows[: counted[-1]] if row.verb == Verb.DEPLOY]
    if any(map(has_trait, deployed)):
        return FixedAmounts(cut_in_by=_ANY)
    fixed = FixedAmounts(known=True)
    if all(_add_to_play(fixed, rows, at, first) for at in counted):
        return fixed
    last = rows[counted[-1]]
    return FixedAmounts(cut_in_by=_sets_off(rows[: counted[-1] + (last.times != 1 or last.verb in _NESTING_VERBS)]))


def _is_hp_cost(row: EffectPlan) -> bool:
    return row.verb == Verb.LOSE_HP and row.to in (Who.SELF, Who.HERO)


def _add_to_play(fixed: FixedAmounts, rows: list[EffectPlan], at: int, first: int) -> bool:
    """Say whether the amounts are still known."""
    row = rows[at]

    def follows(*verbs: Verb) -> bool:
        return any(other.verb in verbs for other in rows[:at])

    # By now, any damage or HP cost among the earlier rows is one that the table holds.
    earlier = [other for other in rows[:at] if other.verb not in (Verb.DAMAGE, Verb.DEPLOY) and not _is_hp_cost(other)]
    if row.verb in (Verb.DAMAGE, Verb.BLOCK) and not all(map(_is_harmless, earlier)):
        return False
    if row.verb == Verb.DAMAGE:
        return _add_hits(fixed, rows, at, first, (Who.TARGET, Who.ALL_ENEMIES, Who.RANDOM_ENEMY))
    amount, times = _constants(row) or (0, 0)
    if times != 1 or any(other.verb not in _SETS_OFF or _may_listen(other) for other in earlier):
        return False
    fixed.cut_in_by |= _sets_off(rows[:at], _SETS_OFF_IF_NONE_DIES)
    if _is_hp_cost(row):
        fixed.hp_cost += amount
    elif row.verb == Verb.BLOCK and row.to in (Who.SELF, Who.HERO) and not follows(Verb.BLOCK, Verb.LOSE_BLOCK):
        fixed.block = amount
    elif row.verb == Verb.DRAW and not follows(Verb.DRAW, *_CARD_VERBS):
        fixed.draw = amount
    elif row.verb == Verb.ENERGY:
        fixed.energy += amount
    else:
        return False
    return True
