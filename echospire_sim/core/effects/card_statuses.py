"""The statuses that a card holds."""

from echospire_sim.core.effects.stacks import decayed
from echospire_sim.core.jit import inline_kernel, kernel
from echospire_sim.core.ledger import log, run_out_of
from echospire_sim.core.limits import HERO, MAX_CARD_STATUSES, NONE, Capacity
from echospire_sim.core.lookups import IN_DECK, card_at, stacks_on_card
from echospire_sim.core.state import CardInstance, Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import EventKind, Lifetime


@kernel
def change_card_status(game: Game, rules: Rules, index: int, status: int, amount: int) -> int:
    """Give the change. One that lasts for the run also changes the card of the deck that this one is."""
    if index == NONE:
        return 0
    card, defined = card_at(game, index), rules.auras[status]
    added = add_to_card(game, rules, card, status, amount)
    symbol = rules.cards[card.definition].symbol
    if added != 0 and not defined.is_hidden:
        log(game, rules, EventKind.CARD_STATUS, HERO, defined.symbol, added, stacks_on_card(card, defined.slot), symbol)
    if index < IN_DECK:
        game.fight.board.cards_modified |= defined.decay > 0
        is_from_deck = index < min(game.fight.board.dealt_count, game.run.progress.deck_size)
        if defined.lifetime == Lifetime.RUN and is_from_deck:
            original = game.run.deck[index]
            add_to_card(game, rules, original, status, added * (rules.cards[original.definition].symbol == symbol))
    return added


@kernel
def add_to_card(game: Game, rules: Rules, card: CardInstance, status: int, amount: int) -> int:
    defined = rules.auras[status]
    before = stacks_on_card(card, defined.slot)
    after = max(defined.least, min(before + amount, defined.most))
    if after != before and before == 0 and card.kinds[MAX_CARD_STATUSES - 1] != 0:
        run_out_of(game, rules, Capacity.CARD_STATUSES, defined.symbol)
        return 0
    if after != before:
        _set(card, defined.slot, after)
    return after - before


@kernel
def _set(card: CardInstance, kind: int, stacks: int) -> None:
    """They stay in order, so that cards with the same statuses have the same fields."""
    place = 0
    while card.kinds[place] != kind and card.kinds[place] != 0:
        place += 1
    card.kinds[place], card.stacks[place] = kind * (stacks != 0), stacks
    for _ in range(MAX_CARD_STATUSES - 1):
        for place in range(MAX_CARD_STATUSES - 1):
            if card.kinds[place] < card.kinds[place + 1]:
                card.kinds[place], card.kinds[place + 1] = card.kinds[place + 1], card.kinds[place]
                card.stacks[place], card.stacks[place + 1] = card.stacks[place + 1], card.stacks[place]


@inline_kernel
def decay_card_statuses(rules: Rules, card: CardInstance) -> bool:
    """Say whether any is left to decay."""
    is_left = False
    for place in range(MAX_CARD_STATUSES - 1, -1, -1):
        kind = card.kinds[place]
        decay = 0 if kind == 0 else rules.auras[rules.card_statuses[kind]].decay
        if decay > 0:
            stacks = decayed(card.stacks[place], decay)
            _set(card, kind, stacks)
            is_left |= stacks != 0
    return is_left
