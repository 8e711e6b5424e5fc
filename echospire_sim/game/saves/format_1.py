"""Carries the state of a save of format 1 over to today's record.

Its engine had statuses built in that are now entries, so rows and symbols have moved to make room for them.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field, StrictInt

from echospire_sim.core import rows, state
from echospire_sim.core.effects.stacks import add_aura, change_stacks, expire_auras, primer_bits
from echospire_sim.core.effects.totals import refresh_totals
from echospire_sim.core.jit import bits
from echospire_sim.core.limits import FIRST_GRAVE, HERO, MAX_BODIES, MAX_EFFECTS_PER_ACTION, NONE, PRIMER_BITS
from echospire_sim.core.lookups import occupied
from echospire_sim.core.runtime.records import first, symbol_fields
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import ItemKind, Origin, Stage
from echospire_sim.game.events import Event
from echospire_sim.game.saves.checks.errors import damaged, require
from echospire_sim.game.saves.checks.state import check_types
from echospire_sim.game.saves.named_state import fields, record_from
from echospire_sim.ruleset.content import Content

# In the order of their symbols, and of a body's stacks.
_STATUSES = (
    "strength", "breach", "drag", "stasis", "stasis_immunity", "intercept", "density", "echo_lock", "overload",
    "evasion", "no_card_block", "drag_field",
)  # fmt: skip
_LEDGER = {"run": rows.RunRow, "combat": rows.CombatRow, "combats": rows.CombatRow}
_LEDGER |= {"cards": rows.CardRow, "offers": rows.OfferRow}
_SYMBOL_FIELDS = [f"ledger.{table}.{name}" for table, row in _LEDGER.items() for name in symbol_fields(row)]
_SYMBOL_FIELDS += ["run.progress.place_symbol", "run.progress.realms_seen", "work.frames.cause", "work.queue.cause"]
# These are worked out afresh.
_DERIVED = ("fight.bodies.bonus", "fight.board.timed", "fight.board.locked", "run.progress.hero_class.")
_TRIGGERS = {"overloaded": "status_applied", "lock_spent": "status_spent", "vented": "status_lost"}
# An event with none of these is the same today.
MIGRATED_WORDS = ("skipped", *_TRIGGERS)

_Mask = Annotated[StrictInt, Field(ge=0, lt=1 << MAX_BODIES)]
_Masks = Annotated[list[_Mask], Field(max_length=MAX_EFFECTS_PER_ACTION + 1)]
_Stacks = Annotated[list[Annotated[StrictInt, Field(gt=-(2**15), lt=2**15)]], Field(max_length=len(_STATUSES))]


class _Replaced(BaseModel):
    """The fields that are now kept in another way."""

    stacks: Annotated[list[_Stacks], Field(alias="fight.bodies.stacks", max_length=MAX_BODIES)] = []
    fresh: Annotated[list[_Mask], Field(alias="fight.bodies.fresh", max_length=MAX_BODIES)] = []
    guards: Annotated[_Mask, Field(alias="fight.board.intercepting")] = 0
    locks_spent: Annotated[_Mask, Field(alias="fight.board.locks_spent")] = 0
    frames: Annotated[_Masks, Field(alias="work.frames.locked")] = []
    queue: Annotated[_Masks, Field(alias="work.queue.locked")] = []


def migrated_state(named: Mapping[str, Any], content: Content) -> state.Game | None:
    """None if it has a field that format 1 did not."""
    old, replaced = _Replaced.model_validate(named), {field.alias for field in _Replaced.model_fields.values()}
    kept = {name: value for name, value in named.items() if name not in replaced and not name.startswith(_DERIVED)}
    check_types(kept)
    if (record := record_from(kept)) is None:
        return None
    is_logging, record.logging = record.logging, False
    try:
        _renumber(record, content)
        _restore_statuses(record, content, old)
        _restore_effects(record, old)
    except IndexError:
        raise damaged("state", "names something that its content does not have") from None
    record.logging = is_logging
    return record


def migrated_events(events: list[Any]) -> list[Event]:
    return [_migrated_event(event) if isinstance(event, dict) else event for event in events]


def _migrated_event(event: Event) -> Event:
    if event.get("kind") == "skipped":
        return {**event, "status": event.get("status", "stasis")}
    if isinstance(when := event.get("when"), str) and when in _TRIGGERS:
        return event | {"when": _TRIGGERS[when]}
    return event


def _added_effects(rules: Rules, auras: list[int]) -> Iterator[int]:
    for aura in (rules.auras[row] for row in auras):
        for table, span in ((rules.triggers, aura.triggers), (rules.modifiers, aura.modifiers)):
            for row in range(span.first, span.end):
                yield from range(table[row].effects.first, table[row].effects.end)


@lru_cache(maxsize=8)
def _numbers(content: Content) -> tuple[list[int], list[int], list[int]]:
    """Today's symbols, auras and effects, each by its old number."""
    rules, used = content.rules, content.writer.used
    auras = [*(content.rows["statuses"][key] for key in _STATUSES), content.writer.class_auras["density"]]
    symbols = [rules.auras[row].symbol for row in auras]
    later = [symbol for symbol in range(1, rules.first_capacity_symbol) if symbol not in symbols]
    effects = {*_added_effects(rules, auras)}
    return (
        [0, *symbols[:-1], *later],
        [row for row in range(used["auras"]) if row not in auras],
        [row for row in range(used["effects"] + 1) if row not in effects],
    )


def _renumber(record: state.Game, content: Content) -> None:
    symbols, auras, effects = map(np.array, _numbers(content))

    def view(name: str) -> Any:
        return fields()[name].within(record)

    def renumber(name: str, numbers: Any, where: Any = ...) -> None:
        require(bool((view(name)[where] >= 0).all()), name, "cannot be below 0")
        view(name)[where] = numbers[view(name)[where]]

    for name in _SYMBOL_FIELDS:
        renumber(name, symbols)
    renumber("fight.auras.definition", auras, slice(max(0, record.fight.aura_count)))
    renumber("setup.relics", auras, slice(max(0, record.setup.relic_count)))
    renumber("run.wares.item", auras, view("run.wares.kind") == ItemKind.RELIC)
    renumber("work.pick.row", effects)
    for frames in ("work.frames", "work.queue"):
        # A list's end is not its own row, so it follows the last that is.
        left = view(f"{frames}.end") - view(f"{frames}.row")
        ends = np.where(view(f"{frames}.end") > 0, effects[view(f"{frames}.end") - 1] + 1, 0)
        view(f"{frames}.end")[...], view(f"{frames}.row")[...] = ends, ends - left


def _restore_statuses(record: state.Game, content: Content, old: _Replaced) -> None:
    rules, fight, statuses = content.rules, record.fight, content.rows["statuses"]
    record.run.progress.hero_class = hero_class = rules.classes[record.setup.hero_class]
    blocks = [body.block for body in first(fight.bodies, MAX_BODIES)]
    for aura in first(fight.auras, fight.aura_count):
        defined, body = rules.auras[aura.definition], fight.bodies[aura.owner]
        aura.hooks = defined.hooks
        if defined.slot != NONE:
            change_stacks(record, rules, aura.owner, aura.definition, aura.stacks, Origin.MECHANIC, 0)
            body.fresh |= aura.fresh << defined.slot
            fight.board.carried |= (record.stage == Stage.FIGHT_OVER and aura.owner == HERO) << defined.slot
            aura.stacks = 0
    expire_auras(record, rules, NONE, 0)
    if hero_class.mechanic_aura != NONE:
        add_aura(record, rules, HERO, hero_class.mechanic_aura, Origin.MECHANIC)
    for slot in bits(fight.board.spawned | 1 << HERO):
        fresh, held = old.fresh[slot] if slot < len(old.fresh) else 0, old.stacks[slot : slot + 1]
        for place, stacks in enumerate(held[0] if held else ()):
            change_stacks(record, rules, slot, statuses[_STATUSES[place]], stacks, Origin.MECHANIC, 0)
            fight.bodies[slot].fresh |= (fresh >> place & 1) << rules.auras[statuses[_STATUSES[place]]].slot
        refresh_totals(record, rules, slot)
        fight.bodies[slot].block = blocks[slot]
    fight.board.guards = old.guards
    fight.board.primed &= _primed(occupied(record))


def _primed(bodies: int) -> int:
    """The bits of those bodies for the only primer that there was."""
    return sum(primer_bits(slot) & (1 << PRIMER_BITS) - 1 for slot in bits(bodies))


def _restore_effects(record: state.Game, old: _Replaced) -> None:
    work, bodies = record.work, record.fight.bodies
    record.fight.board.primers_used = _primed(old.locks_spent)
    for frames, locks in ((work.frames, old.frames), (work.queue, old.queue)):
        for place, locked in enumerate(locks):
            frames[place].primed = _primed(locked)
    for frame in first(work.frames, work.depth) + first(work.queue, work.queued)[work.served :]:
        frame.own_card = NONE
        # It had no graves, so a waiting trigger of the dead would read whoever took their slot.
        if frame.triggered and not occupied(record) >> frame.source & 1:
            frame.grave = FIRST_GRAVE + frame.source
            bodies[frame.grave] = bodies[frame.source]
