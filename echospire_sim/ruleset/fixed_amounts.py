"""Finds the plays and moves whose amounts are constants, so that most forecasts need no rehearsal.

Anything in doubt is left unknown. A property test checks that the table and the rehearsal agree.
"""

from echospire_sim.core.limits import NONE
from echospire_sim.core.tables import FixedAmounts, Rules
from echospire_sim.core.vocabulary import Status, Trigger, Verb, Who
from echospire_sim.ruleset.plans import Row

_MOST_HITS = 100


def _mask(*triggers: Trigger) -> int:
    return sum(1 << trigger for trigger in triggers)


_PILE_TRIGGERS = _mask(Trigger.CARD_DISCARDED, Trigger.CARD_EXHAUSTED, Trigger.CARD_MUTATED)
_HIT_TRIGGERS = _mask(Trigger.ATTACKED, Trigger.BLOCK_BROKEN, Trigger.HP_LOST)
# Those that no play or move can set off, since they belong to another part of the turn or the run.
_OTHER_TIMES = _mask(
    Trigger.COMBAT_START, Trigger.TURN_START, Trigger.ALLIES_ACT, Trigger.HAND_DRAWN, Trigger.TURN_END,
    Trigger.ROUND_END, Trigger.COMBAT_WON, Trigger.SHOP_ENTERED, Trigger.SANCTUARY_ENTERED,
)  # fmt: skip
_CARD_VERBS = {Verb.MOVE, Verb.REORDER, Verb.MODIFY, Verb.MUTATE, Verb.COPY, Verb.UPGRADE, Verb.REMOVE, Verb.CREATE}
_INERT_VERBS = {Verb.GOLD, Verb.LOSE_GOLD, Verb.BASE_ENERGY, Verb.CONSUMABLE, Verb.REVEAL_MAP}
# These add nothing to a forecast themselves, but may change a hit or Block that follows.
_BODY_VERBS = {Verb.STATUS, Verb.AURA, Verb.REMOVE_STATUS, Verb.REMOVE_AURA, Verb.LOSE_BLOCK, Verb.HEAL}
_STATUS_TRIGGERS: dict[tuple[Verb, int], int] = {
    (Verb.STATUS, Status.OVERLOAD): _mask(Trigger.OVERLOADED),
    (Verb.REMOVE_STATUS, Status.DENSITY): _mask(Trigger.VENTED),
}
# Gaining one of these changes no hit and no Block of the same play.
_LATE_STATUSES = (Status.DENSITY, Status.OVERLOAD, Status.ECHO_LOCK)


class _Reader:
    def __init__(self, rules: Rules, is_move: bool) -> None:
        self.rules, self.is_move, self.fixed = rules, is_move, FixedAmounts()
        self.bodies_changed = self.piles_changed = False
        self.own = (Who.SELF,) if is_move else (Who.SELF, Who.HERO)

    def read(self, row: Row, number: int) -> bool:
        """Add a row, and say whether the amounts are still known."""
        if row.verb in (Verb.DAMAGE, Verb.BLOCK, Verb.LOSE_HP, Verb.DRAW, Verb.ENERGY):
            return self._amount(row, number)
        if row.verb in _CARD_VERBS:
            self.piles_changed = True
            self._sets_off(_PILE_TRIGGERS)
        elif row.verb in _BODY_VERBS:
            self.bodies_changed |= row.verb != Verb.STATUS or row.subject not in _LATE_STATUSES
            self.fixed.disturbs |= row.to != Who.SELF
            self._sets_off(_STATUS_TRIGGERS.get((row.verb, row.subject), 0))
            return row.verb != Verb.AURA or self._is_deaf(row.subject)
        elif row.verb == Verb.DEPLOY and not self.is_move:
            self._sets_off(_mask(Trigger.CONSTRUCT_DEPLOYED))
            return row.subject != NONE and self._is_deaf(self.rules.units[row.subject].trait)
        elif row.verb == Verb.SUMMON and self.is_move:
            # Its triggers may not have been compiled yet.
            self.bodies_changed = self.fixed.disturbs = True
        else:
            return row.verb in _INERT_VERBS
        return True

    def _sets_off(self, triggers: int) -> None:
        self.fixed.own_triggers |= triggers
        self.fixed.foe_triggers |= triggers

    def _is_deaf(self, aura: int) -> bool:
        """Whether an aura that the play brings in has no trigger that the same play could set off."""
        return aura == NONE or not self.rules.auras[aura].hooks & ~_OTHER_TIMES

    def _amount(self, row: Row, number: int) -> bool:
        fixed, amount, times = self.fixed, row.amount, row.times
        if row.condition != 1 or row.tag or not isinstance(amount, int) or not isinstance(times, int):
            return False
        if row.verb == Verb.DAMAGE:
            aimed = (Who.TARGET, Who.ALL_ENEMIES, Who.RANDOM_ENEMY, *(Who.HERO, Who.VIP) * self.is_move)
            if fixed.hits or self.bodies_changed or row.to not in aimed or row.at_construct or times > _MOST_HITS:
                return False
            fixed.hits, fixed.row = times, number
            # A move's hits on the hero are shown even past the hero's death, which may bring a revival.
            fixed.foe_triggers |= _HIT_TRIGGERS | _mask(Trigger.DIED) * self.is_move
            return True
        if times != 1 or amount < 0:
            return False
        if row.verb == Verb.BLOCK and row.to in self.own and not fixed.block and not self.bodies_changed:
            fixed.block = amount
            fixed.own_triggers |= _mask(Trigger.BLOCK_GAINED)
        elif self.is_move:
            return False
        elif row.verb == Verb.LOSE_HP and row.to in self.own:
            fixed.hp_cost += amount
            fixed.own_triggers |= _mask(Trigger.HP_LOST)
        elif row.verb == Verb.DRAW and not fixed.draw and not self.piles_changed:
            fixed.draw = amount
            self._sets_off(_mask(Trigger.CARD_DRAWN, Trigger.SHUFFLED))
        elif row.verb == Verb.ENERGY:
            fixed.energy += amount
        else:
            return False
        return True


def fixed_amounts(rules: Rules, rows: list[Row], first: int, is_move: bool = False) -> FixedAmounts:
    """`first` is where the rows have been written."""
    reader = _Reader(rules, is_move)
    reader.fixed.known = all(reader.read(row, number) for number, row in enumerate(rows, first))
    return reader.fixed
