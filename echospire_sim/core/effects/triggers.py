"""Puts effects on the stack, and triggers in the queue behind it."""

from echospire_sim.core.effects.formulas import holds
from echospire_sim.core.groups import OWNER_TRIGGERS, PLAY_TRIGGERS
from echospire_sim.core.jit import bits, clear, cold_kernel, inline_kernel, kernel, noinline_kernel, rarely
from echospire_sim.core.ledger import hit_cap, log
from echospire_sim.core.limits import FIRST_ENEMY, GONE_ENEMY, HERO, MAX_EFFECTS_PER_ACTION, MAX_FRAMES, MAX_TURNS, NONE
from echospire_sim.core.lookups import IN_DECK, card_at, find_aura, own_body, pile_of
from echospire_sim.core.state import Aura, FiredEvent, Frame, Game
from echospire_sim.core.tables import Rules, Span, TriggerRow
from echospire_sim.core.vocabulary import Cap, CardPlace, EventKind, Origin, Period, Trigger

_AURAS_IN_MASK = 63


@inline_kernel
def blank_frame(frame: Frame, source: int, target: int, origin: int) -> Frame:
    clear(frame)
    frame.source = source
    frame.target = target
    frame.origin = origin
    frame.card = frame.own_card = NONE
    return frame


@inline_kernel
def scratch_frame(game: Game, source: int, target: int, origin: int, cause: int) -> Frame:
    """A frame for working out formulas without running anything."""
    frame = blank_frame(game.scratch.frame, source, target, origin)
    frame.cause = cause
    return frame


@inline_kernel
def push_effects(game: Game, effects: Span, source: int, target: int, origin: int, cause: int) -> Frame:
    """Start a list of effects. The caller knows that the stack has room."""
    frame = blank_frame(game.work.frames[game.work.depth], source, target, origin)
    frame.row = effects.first
    frame.end = effects.end
    frame.cause = cause
    game.work.depth += 1
    return frame


@inline_kernel
def push_copy(game: Game, rules: Rules, frame: Frame) -> Frame:
    work = game.work
    if work.depth == MAX_FRAMES:
        # Content cannot nest this deep except by running itself.
        hit_cap(game, rules, Cap.EFFECTS, frame.cause)
        return game.scratch.frame
    work.frames[work.depth] = frame
    work.depth += 1
    return work.frames[work.depth - 1]


@kernel
def push_nested(game: Game, rules: Rules, parent: Frame, effects: Span) -> Frame:
    """Start a list of effects from inside another, which it takes after."""
    frame = push_copy(game, rules, parent)
    frame.row = effects.first
    frame.end = effects.end
    frame.repeats = 0
    clear(frame.saved)
    return frame


@inline_kernel
def fire(game: Game, rules: Rules, trigger: int) -> None:
    fire_about(game, rules, trigger, HERO, HERO, 0, NONE, Origin.MECHANIC)


@inline_kernel
def fire_on_card(game: Game, rules: Rules, trigger: int, card: int) -> None:
    fire_about(game, rules, trigger, HERO, HERO, 0, card, Origin.MECHANIC)


@inline_kernel
def fire_about(
    game: Game, rules: Rules, trigger: int, body: int, other: int, amount: int, card: int, origin: int
) -> None:
    """Tell the listeners that something happened to `body`. `other` becomes their target."""
    fire_with(game, rules, trigger, body, other, amount, card, origin, 0)


@inline_kernel
def fire_with(
    game: Game, rules: Rules, trigger: int, body: int, other: int, amount: int, card: int, origin: int, subject: int
) -> None:
    if rarely(game.fight.listening >> trigger & 1):
        event = game.scratch.event
        event.trigger, event.body, event.other, event.amount = trigger, body, other, amount
        event.card, event.origin, event.subject = card, origin, subject
        _queue_listeners(game, rules)


@inline_kernel
def fire_on_loss(
    game: Game, rules: Rules, trigger: int, body: int, amount: int, card: int, origin: int, status: int
) -> None:
    """A status that has just lost its last stack is gone from the listeners, but hears this too."""
    fire_with(game, rules, trigger, body, body, amount, card, origin, status)
    if rarely(rules.auras[status].hooks >> trigger & 1) and amount > 0 and body < GONE_ENEMY:
        _tell_departed(game, rules, body, status)


@cold_kernel
def _tell_departed(game: Game, rules: Rules, body: int, status: int) -> None:
    if find_aura(game, body, status) == NONE:
        _tell_aura(game, rules, game.scratch.departed)


@noinline_kernel
def _queue_listeners(game: Game, rules: Rules) -> None:
    event, first = game.scratch.event, 0
    while first < game.fight.aura_count:
        for offset in bits(_listeners(game, first, event.trigger, event.body)):
            _tell_aura(game, rules, game.fight.auras[first + offset])
        first += _AURAS_IN_MASK
    if rarely(game.fight.card_hooks >> event.trigger & 1) and (
        event.body == HERO or event.trigger not in OWNER_TRIGGERS
    ):
        _tell_cards(game, rules)


@inline_kernel
def _is_heard(event: FiredEvent, row: TriggerRow) -> bool:
    return row.when == event.trigger and (row.status == NONE or row.status == event.subject)


@inline_kernel
def _next_in_queue(game: Game, owner: int, origin: int) -> Frame:
    event = game.scratch.event
    target = _card_target(owner, event.other) if event.trigger in PLAY_TRIGGERS else event.other
    frame = blank_frame(game.work.queue[game.work.queued], owner, target, origin)
    frame.event_amount, frame.event_origin, frame.event_subject = event.amount, event.origin, event.subject
    frame.card = event.card
    return frame


@inline_kernel
def _tell_aura(game: Game, rules: Rules, aura: Aura) -> None:
    rows = rules.auras[aura.definition].triggers
    for row in range(rows.first, rows.end):
        if _is_heard(game.scratch.event, rules.triggers[row]):
            frame = _next_in_queue(game, aura.owner, aura.origin)
            _queue_trigger(game, rules, aura, rules.triggers[row], row - rows.first, frame)


@noinline_kernel
def _tell_cards(game: Game, rules: Rules) -> None:
    """In the order in which they joined the fight, which tells nothing of the draw pile's. Outside one, the deck's."""
    board, event = game.fight.board, game.scratch.event
    first, count = (0, board.card_count) if board.active else (IN_DECK, game.run.progress.deck_size)
    for index in range(first, first + count):
        card = card_at(game, index)
        defined = rules.cards[card.definition]
        for number in range(defined.triggers.first, defined.triggers.end if defined.hooks >> event.trigger & 1 else 0):
            row = rules.triggers[number]
            if _is_heard(event, row) and _is_in_place(game, index, row.place):
                frame = _next_in_queue(game, HERO, Origin.POWER)
                frame.own_card, frame.tally, frame.cause = index, card.tally, defined.symbol
                frame.card = index if event.card == NONE else event.card
                if _begins(game, rules, row, frame):
                    _queue_copies(game, rules, frame, 1)


@inline_kernel
def _is_in_place(game: Game, index: int, place: int) -> bool:
    if place == CardPlace.ITSELF:
        return index == game.scratch.event.card
    return place == CardPlace.ANYWHERE or (index < IN_DECK and pile_of(game.fight, index) == place)


@inline_kernel
def _card_target(owner: int, played_at: int) -> int:
    """To an enemy, the other party is the hero. To anyone else, a card that names no target has none."""
    if owner >= FIRST_ENEMY:
        return HERO
    return GONE_ENEMY if played_at == HERO else played_at


@inline_kernel
def _listeners(game: Game, first: int, trigger: int, body: int) -> int:
    """A mask of the auras from `first` on that hear it, which is quicker to gather than a branch for each aura."""
    mask = 0
    for offset in range(min(_AURAS_IN_MASK, game.fight.aura_count - first)):
        aura = game.fight.auras[first + offset]
        mask |= (aura.hooks >> trigger & ((trigger not in OWNER_TRIGGERS) | (aura.owner == body))) << offset
    return mask


@inline_kernel
def _queue_trigger(game: Game, rules: Rules, aura: Aura, row: TriggerRow, number: int, frame: Frame) -> None:
    """Keep `frame`, the next place in the queue, if the trigger's limit and condition allow."""
    definition = rules.auras[aura.definition]
    if row.limit > 0:
        if _is_used_up(game, aura, row, number):
            return
        period = _current(game, row.period)
        if aura.periods[number] != period:
            aura.periods[number] = period
            aura.uses[number] = 0
    frame.stacks, frame.cause, frame.tally = aura.stacks, definition.symbol, aura.tally
    if _begins(game, rules, row, frame):
        # Marked before it resolves, so that it cannot set itself off past its limit.
        aura.uses[number] += row.limit > 0
        game.ledger.combat.passive_uses += aura.origin == Origin.PASSIVE
        _queue_copies(game, rules, frame, aura.stacks if definition.per_stack else 1)


@inline_kernel
def _begins(game: Game, rules: Rules, row: TriggerRow, frame: Frame) -> bool:
    frame.row, frame.end = row.effects.first, row.effects.end
    if not holds(game, rules, frame, row.condition):
        return False
    frame.triggered = True
    if frame.origin != Origin.MECHANIC:
        log(game, rules, EventKind.TRIGGER, frame.source, frame.cause, row.when, 0, 0)
    return True


@inline_kernel
def _queue_copies(game: Game, rules: Rules, frame: Frame, copies: int) -> None:
    work = game.work
    for copy in range(copies):
        if work.queued == MAX_EFFECTS_PER_ACTION:
            hit_cap(game, rules, Cap.EFFECTS, frame.cause)
            return
        if copy > 0:
            work.queue[work.queued] = frame
        # A death's triggers are found by their places in the queue.
        keep_queued(game, game.scratch.event.trigger != Trigger.DIED)


@inline_kernel
def keep_queued(game: Game, may_move: bool) -> None:
    """Keep the frame in the queue. What a mechanic does goes ahead of all but a death that may be undone."""
    work = game.work
    work.queued += 1
    is_mechanic = work.queue[work.queued - 1].origin == Origin.MECHANIC
    if is_mechanic and rarely(work.queued - work.served > 1) and may_move:
        _bring_forward(game)


@cold_kernel
def _bring_forward(game: Game) -> None:
    work, place = game.work, game.work.queued - 1
    work.queue[work.queued] = work.queue[place]
    while place > work.served and not (work.queue[place - 1].urgent or work.queue[place - 1].origin == Origin.MECHANIC):
        work.queue[place] = work.queue[place - 1]
        place -= 1
    work.queue[place] = work.queue[work.queued]


@kernel
def weaken_queued(game: Game, rules: Rules, aura: Aura) -> None:
    """Its triggers that have yet to start act on no more stacks than it has left, and with none do nothing."""
    for place in range(game.work.served, game.work.queued):
        frame = game.work.queue[place]
        if trigger_number(rules, aura, frame) != NONE:
            frame.stacks = min(frame.stacks, aura.stacks)
            frame.end = frame.end if aura.stacks != 0 else frame.row


@kernel
def trigger_number(rules: Rules, aura: Aura, frame: Frame) -> int:
    """Which of an aura's triggers a frame is, or NONE."""
    rows = rules.auras[aura.definition].triggers
    for number in range(rows.end - rows.first if own_body(frame) == aura.owner else 0):
        effects = rules.triggers[rows.first + number].effects
        if effects.first <= frame.row < effects.end:
            return number
    return NONE


@inline_kernel
def may_fire(game: Game, rules: Rules, triggers: int, harmless_too: bool) -> bool:
    """Whether an aura has one of a mask of triggers left to fire. A harmless one changes no hit unless it kills."""
    return game.fight.listening & triggers != 0 and _any_may_fire(game, rules, triggers, harmless_too)


@noinline_kernel
def _any_may_fire(game: Game, rules: Rules, triggers: int, harmless_too: bool) -> bool:
    """Each round looks at what the harmless triggers of the last can set off."""
    unseen = triggers
    while unseen & game.fight.listening:
        further = NONE if game.fight.card_hooks & unseen else 0
        for index in range(game.fight.aura_count):
            aura = game.fight.auras[index]
            if rarely(aura.hooks & unseen):
                further |= _leads_to(game, rules, aura, unseen, harmless_too)
        if further < 0:
            return True
        unseen = further & ~triggers
        triggers |= further
    return False


@inline_kernel
def _leads_to(game: Game, rules: Rules, aura: Aura, triggers: int, harmless_too: bool) -> int:
    """A mask of triggers, or NONE if the aura has one of `triggers` that counts."""
    rows, further = rules.auras[aura.definition].triggers, 0
    for number in range(rows.end - rows.first):
        row = rules.triggers[rows.first + number]
        if triggers >> row.when & 1 and not _is_used_up(game, aura, row, number):
            further |= NONE if harmless_too or row.disturbance.changes_hits else row.disturbance.sets_off
    return further


@inline_kernel
def _is_used_up(game: Game, aura: Aura, row: TriggerRow, number: int) -> bool:
    return 0 < row.limit <= aura.uses[number] and aura.periods[number] == _current(game, row.period)


@inline_kernel
def _current(game: Game, period: int) -> int:
    """A number for the turn, combat or run under way. A fight's opening is part of its first turn."""
    if period == Period.RUN:
        return 1
    combat = (game.ledger.combat_count + 1) * (MAX_TURNS + 1)
    return combat + max(game.fight.board.turn, 1) if period == Period.TURN else combat
