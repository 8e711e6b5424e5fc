"""Writes plans into the core's tables."""

import ctypes
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from pydantic import BaseModel

from echospire_sim.core.groups import BODY_VERBS, SCALED, SUMMED
from echospire_sim.core.limits import NONE, SAMPLE_ROWS, Capacity
from echospire_sim.core.runtime.records import allocate, raw_bytes
from echospire_sim.core.tables import (
    Amount,
    AuraDefinition,
    EffectRow,
    ModifierRow,
    Play,
    Pool,
    PoolEntry,
    Rules,
    Span,
    Term,
)
from echospire_sim.core.vocabulary import CardPlace, Change, Quantity, Read, Verb
from echospire_sim.errors import InputError, KeyPath
from echospire_sim.ruleset.compile.fixed_amounts import disturbance, fixed_for_play
from echospire_sim.ruleset.compile.rules_text import before_choice, play_text
from echospire_sim.ruleset.plans.effects import AuraPlan, EffectPlan, ModifierPlan, PlayPlan, TriggerPlan
from echospire_sim.ruleset.plans.formulas import Expression, counts_in, readings, sole_term, terms
from echospire_sim.ruleset.plans.requirements import all_of
from echospire_sim.ruleset.plans.scope import PackIndex, logged
from echospire_sim.ruleset.schema.triggers import CAPACITY_NAMES
from echospire_sim.ruleset.schema.verbs import EVERYTHING

_LONGEST_BY_TICKET = 200
# A total can follow any stacks of every slot by sums this small, and still fit.
_SMALL_SUM = 1000
_TABLE_TYPES = dict(vars(Rules)["_fields_"])
_ROOM = {
    table: rows._length_ - SAMPLE_ROWS * (table in ("cards", "effects", "moves"))
    for table, rows in _TABLE_TYPES.items()
    if issubclass(rows, ctypes.Array)
}


class Deployment(NamedTuple):
    """What a card needs to know of a Construct that it deploys."""

    statuses_given: list[EffectPlan]
    has_trait: bool


class TableWriter:
    def __init__(self, index: PackIndex) -> None:
        self.index = index
        self.rules = allocate(Rules)
        self.memory = raw_bytes(self.rules)
        # False once the rows of some entry have been counted and not written.
        self.is_finished = True
        # Term 0 is never used, so that 0 can mean no formula.
        self.used = Counter(index.reserved | {"terms": 1, "abilities": index.reserved["consumables"]})
        # Generated text, by the path of what it describes and by an option's id.
        self.texts: dict[KeyPath, str] = {}
        self.option_texts: dict[str, str] = {}
        # The same, less what a screen draws for itself: an intent's figures, a Construct's HP, a choice's options.
        self.short_texts: dict[KeyPath | str, str] = {}
        # The row of each service among the options.
        self.services: dict[str, int] = {}
        # By a Construct's row.
        self.deployments: dict[int, Deployment] = {}
        # For each status, the aura of a class whose mechanic it is.
        self.class_auras: dict[str, int] = {}
        self._formulas: dict[Expression, int] = {}
        self._pools: dict[tuple[tuple[int, int], ...], dict[str, int]] = {}

    @logged
    def reserve(self, table: str, count: int) -> int:
        """The first of `count` new rows."""
        first = self.used[table]
        if first + count > (room := _ROOM[table]):
            raise InputError(f"content: needs more than {room:,} {table.replace('_', ' ')}, which is the limit.")
        self.used[table] = first + count
        return first

    @logged
    def next_row(self, table: str) -> int:
        """For an entry whose row others will read, so that it is compiled again whenever that moves."""
        return self.used[table]

    @logged
    def text(self, path: KeyPath) -> str | None:
        """Of another entry, which has been compiled already."""
        return self.texts.get(path)

    @logged
    def deployment(self, row: int) -> Deployment:
        # A Construct with a fault has none.
        return self.deployments.get(row, Deployment([], True))

    def span(self, table: str, count: int) -> tuple[Span, list[Any]]:
        """New rows, as a span and as records to fill."""
        first = self.reserve(table, count)
        return Span(first=first, end=first + count), getattr(self.rules, table)[first : first + count]

    def _append(self, table: str, rows: list[bytes]) -> int:
        first = self.reserve(table, len(rows))
        self.memory[table_bytes(table, first, len(rows))] = b"".join(rows)
        return first

    @logged
    def formula(self, expression: Expression) -> int:
        if expression not in self._formulas:
            filters = tuple(self.formula(count.only) for count in counts_in(expression))
            self._formulas[expression] = self._append("terms", _term_rows(expression, filters))
        return self._formulas[expression]

    def condition(self, expression: Expression) -> int:
        return 0 if isinstance(expression, int) and expression else self.formula(expression)

    def amount(self, expression: Expression) -> Amount:
        return Amount(constant=expression) if isinstance(expression, int) else Amount(formula=self.formula(expression))

    def effects(self, rows: list[EffectPlan]) -> Span:
        span, effects = self.span("effects", len(rows))
        for effect, row in zip(effects, rows, strict=True):
            self.write_effect(effect, row)
        return span

    def write_effect(self, effect: EffectRow, row: EffectPlan) -> None:
        effect.verb, effect.to, effect.attack, effect.hostile = row.verb, row.to, row.attack, row.hostile
        effect.amount, effect.times = self.amount(row.amount), self.amount(row.times)
        effect.condition = self.condition(row.condition)
        effect.guarded = effect.condition != 0 or row.times != 1
        effect.save, effect.subject, effect.rarity = row.save, row.subject, row.rarity
        effect.tag = self.index.tag_bits([row.tag]) if row.tag else 0
        effect.on_death, effect.revives, effect.in_modifier = row.on_death, row.revives, row.in_modifier
        effect.only = self.condition(row.only)
        if row.verb not in BODY_VERBS:
            self._card_fields(effect, row)

    def _card_fields(self, effect: EffectRow, row: EffectPlan) -> None:
        effect.selection, effect.zone, effect.into = row.selection, row.zone, row.into
        effect.look, effect.size, effect.again = self.amount(row.look), self.amount(row.size), row.again
        effect.optional, effect.legendary, effect.anywhere = row.optional, row.legendary, row.anywhere
        effect.grant, effect.surcharge = row.grant, row.surcharge
        if row.options:
            span, options = self.span("options", len(row.options))
            effect.subject, effect.options = span.first, len(options)
            for option, plan in zip(options, row.options, strict=True):
                self.play(option, plan)
                self._describe_option(plan.id, play_text(plan), play_text(replace(plan, rows=before_choice(plan.rows))))

    @logged
    def _describe_option(self, option_id: str, text: str, short_text: str) -> None:
        self.option_texts[option_id], self.short_texts[option_id] = text, short_text

    def play(self, play: Play, plan: PlayPlan) -> None:
        play.symbol = self.index.symbol(plan.id, plan.name)
        play.effects = self.effects(plan.rows)
        play.requires = self.condition(all_of(plan.requires, plan.needs))
        play.aim = plan.aim
        play.fixed = fixed_for_play(plan.rows, play.effects.first, lambda row: self.deployment(row).has_trait)
        play.damages = any(row.verb == Verb.DAMAGE and row.hostile for row in plan.rows)

    def aura(self, row: int, plan: AuraPlan) -> AuraDefinition:
        aura = self.rules.auras[row]
        aura.symbol = self.index.symbol(plan.id, plan.name)
        aura.lifetime, aura.per_stack = plan.lifetime, plan.per_stack
        aura.most, aura.slot, aura.primer = self.index.rule("max_stacks"), NONE, NONE
        aura.triggers, aura.hooks = self.triggers(plan.triggers)
        aura.quantities = sum({1 << modifier.quantity for modifier in plan.modifiers})
        aura.modifiers, modifiers = self.span("modifiers", len(plan.modifiers))
        for written, modifier in zip(modifiers, plan.modifiers, strict=True):
            self._modifier(written, modifier, plan.per_stack)
        return aura

    def triggers(self, plans: list[TriggerPlan]) -> tuple[Span, int]:
        """With a mask of their events."""
        span, triggers = self.span("triggers", len(plans))
        for written, trigger in zip(triggers, plans, strict=True):
            written.when, written.limit, written.period = trigger.when, trigger.limit, trigger.period
            written.status, written.place = trigger.status, trigger.place or CardPlace.DRAW
            written.condition, written.effects = self.condition(trigger.condition), self.effects(trigger.rows)
            written.disturbance = disturbance(trigger.rows)
        return span, sum({1 << trigger.when for trigger in plans})

    def _modifier(self, row: ModifierRow, plan: ModifierPlan, per_stack: bool) -> None:
        row.quantity, row.change, row.status, row.is_steady = plan.quantity, plan.change, plan.status, plan.is_steady
        row.spends = {None: 0, "one": 1, "all": EVERYTHING}[plan.spends]
        row.effects, stacks = self.effects(plan.rows), _stack_range(plan.condition)
        row.least, row.most = stacks or (-EVERYTHING, EVERYTHING)
        row.condition = 0 if stacks else self.condition(plan.condition)
        if (term := sole_term(plan.amount)) and term.reading.read == Read.STACKS:
            row.amount.constant, row.each = term.offset, term.scale
        else:
            row.amount = self.amount(plan.amount)
        totalled = {Change.ADD: SUMMED, Change.PERCENT: SCALED, Change.CAP: (Quantity.MAX_BLOCK,)}.get(plan.change, ())
        is_fixed = row.condition == 0 and all(reading.read == Read.STACKS for reading in readings(plan.amount))
        row.is_totalled = is_fixed and plan.quantity in totalled
        row.is_plain = row.is_totalled and not (plan.spends or plan.rows)
        is_small = max(abs(row.amount.constant), abs(row.each)) <= _SMALL_SUM and not (row.amount.formula or per_stack)
        row.is_small_sum = row.is_plain and is_small and plan.change == Change.ADD and plan.quantity != Quantity.TAUNT

    def own_aura(self, plan: AuraPlan, inborn: bool = True) -> int:
        """The row of an aura that belongs to one entry, or NONE if it does nothing."""
        if not plan.triggers and not plan.modifiers:
            return NONE
        row = self.reserve("auras", 1)
        aura = self.aura(row, plan)
        aura.is_inborn = inborn
        return row

    def name_capacities(self) -> None:
        """Last of all, so that no other symbol depends on how many there are."""
        self.rules.first_capacity_symbol = len(self.index.symbols)
        for capacity in Capacity:
            self.index.symbol(f"limit:{capacity.word}", CAPACITY_NAMES[capacity])

    def pool(self, weighted: Iterable[tuple[int, int]]) -> Pool:
        """A pool of (item, weight) pairs. Items of no weight are left out."""
        return Pool(**self.pool_of(tuple([member for member in weighted if member[1] > 0])))

    @logged
    def pool_of(self, members: tuple[tuple[int, int], ...]) -> dict[str, int]:
        if members not in self._pools:
            first, total = self._append("pool_entries", _pool_rows(members)), sum(weight for _, weight in members)
            by_ticket = first if total == len(members) else NONE
            if by_ticket == NONE and total <= _LONGEST_BY_TICKET:
                by_ticket = self.pool((item, 1) for item, weight in members for _ in range(weight)).first
            self._pools[members] = {"first": first, "count": len(members), "total": total, "by_ticket": by_ticket}
        return self._pools[members]


def _stack_range(condition: Expression) -> tuple[int, int] | None:
    """For a condition that only compares the stacks with a number."""
    if isinstance(condition, int):
        return (-EVERYTHING, EVERYTHING) if condition else (1, 0)
    (term, *rest) = terms(condition)
    if (
        rest
        or term.reading.read != Read.STACKS
        or (term.scale, term.offset) != (1, 0)
        or not term.passing
        or term.negated
    ):
        return None
    least, most = (max(-EVERYTHING - 1, min(bound, EVERYTHING + 1)) for bound in term.passing)
    return least, most


@lru_cache(maxsize=4096)
def _term_rows(expression: Expression, filters: tuple[int, ...]) -> list[bytes]:
    """`filters` has the formula of each of its counts."""
    counts = counts_in(expression)
    rows = [
        Term(
            read=count.read,
            who=count.subject if count.read == Read.COUNT_CARDS else count.who,
            index=only,
            offset=place,
        )
        for place, (count, only) in enumerate(zip(counts, filters, strict=True))
    ]
    for operator, reading, scale, offset, passing, negated, skips in terms(expression):
        rows.append(term := Term(operator=operator, scale=scale, offset=offset, negated=negated, skips=skips))
        term.read, term.who, term.index = reading.read, reading.who, reading.subject
        if reading.only is not None:
            term.read, term.index = Read.COUNTED, counts.index(reading)
        term.tested, (term.least, term.most) = bool(passing), passing or (0, 0)
    rows[-1].last = True
    return [bytes(raw_bytes(row)) for row in rows]


@lru_cache(maxsize=1024)
def _pool_rows(members: tuple[tuple[int, int], ...]) -> list[bytes]:
    totals = zip(members, accumulate(weight for _, weight in members), strict=True)
    return [bytes(raw_bytes(PoolEntry(item=item, cumulative=total))) for (item, _), total in totals]


def table_bytes(table: str, first: int, count: int) -> slice:
    """Where some rows lie among the bytes of `Rules`."""
    start, size = getattr(Rules, table).offset, ctypes.sizeof(_TABLE_TYPES[table]._type_)
    return slice(start + first * size, start + (first + count) * size)


def pool_items(rules: Rules, pool: Pool) -> list[int]:
    return [rules.pool_entries[row].item for row in range(pool.first, pool.first + pool.count)]


def copy_numbers(model: BaseModel, record: Any) -> None:
    """Fill each field of a record from the model's number of the same name."""
    for name, _ in record._fields_:
        if type(value := getattr(model, name, None)) is int:
            setattr(record, name, value)
