"""The cards of a fight, and the piles that they move between."""

from echospire_sim.core.effects.card_statuses import decay_card_statuses
from echospire_sim.core.effects.triggers import fire, fire_on_card
from echospire_sim.core.jit import bits, clear, copy_first, copy_items, inline_kernel, kernel, rarely
from echospire_sim.core.ledger import is_logging, log, note, run_out_of, tally_for
from echospire_sim.core.limits import CONSTRUCT_SLOTS, HERO, MAX_FIGHT_CARDS, MAX_HAND, NONE, Capacity
from echospire_sim.core.lookups import PILES, occupied, pile_of, position_in
from echospire_sim.core.rng import below
from echospire_sim.core.state import CardInstance, Fight, Game, Pile
from echospire_sim.core.tables import Play, Rules
from echospire_sim.core.vocabulary import Counter, EventKind, Keyword, Trigger, Zone


@inline_kernel
def card_symbol(rules: Rules, card: CardInstance) -> int:
    return rules.cards[card.definition].symbol


@inline_kernel
def log_card(game: Game, rules: Rules, kind: int, card: CardInstance, amount: int, detail: int) -> None:
    if is_logging(game):
        log(game, rules, kind, HERO, card_symbol(rules, card), amount, detail, card.keywords)


@kernel
def print_card(game: Game, rules: Rules, card: CardInstance, definition: int) -> None:
    """Make `card` a fresh copy of a definition."""
    defined = rules.cards[definition]
    clear(card)
    card.definition = definition
    card.keywords = defined.keywords
    card.cost = defined.cost
    card.tally = tally_for(game, rules, defined.symbol)
    expect_card(game.fight, defined)


@inline_kernel
def expect_card(fight: Fight, defined: Play) -> None:
    """Note what the rules must look for from now on, so that a run with no such card never looks."""
    fight.card_hooks |= defined.hooks
    fight.listening |= defined.hooks
    fight.has_innate |= defined.keywords & Keyword.INNATE != 0
    fight.reprices |= defined.discount != 0


@inline_kernel
def reprice(rules: Rules, card: CardInstance) -> None:
    cost = max(0, rules.cards[card.definition].cost + card.surcharge)
    card.cost = 0 if card.keywords & (Keyword.FREE | Keyword.X_COST) else cost


@kernel
def new_card(game: Game, rules: Rules, cause: int) -> int:
    """The index of one more card in the fight, or NONE if there is no room."""
    board = game.fight.board
    if board.card_count == MAX_FIGHT_CARDS:
        run_out_of(game, rules, Capacity.FIGHT_CARDS, cause)
        return NONE
    board.card_count += 1
    return board.card_count - 1


@kernel
def lay_out_deck(game: Game) -> None:
    fight = game.fight
    size = game.run.progress.deck_size
    clear_piles(fight)
    copy_first(fight.cards, game.run.deck, size)
    pile = fight.piles[Zone.DRAW]
    for index in range(size):
        pile.cards[index] = size - 1 - index
    pile.count = fight.board.card_count = fight.board.dealt_count = size
    if rarely(fight.has_innate):
        for index in range(size - 1, -1, -1):
            if fight.cards[index].keywords & Keyword.INNATE:
                take_out(fight, Zone.DRAW, index)
                _append(pile, index)
                fight.board.known_top += 1
    if game.setup.ordered_draw:
        fight.board.known_top = size


@inline_kernel
def clear_piles(fight: Fight) -> None:
    for zone in range(PILES):
        fight.piles[zone].count = 0


@inline_kernel
def _append(pile: Pile, card: int) -> None:
    pile.cards[pile.count] = card
    pile.count += 1


@inline_kernel
def _insert(pile: Pile, position: int, card: int) -> None:
    copy_items(pile.cards, position + 1, pile.cards, position, pile.count - position)
    pile.cards[position] = card
    pile.count += 1


@inline_kernel
def take_from_hand(fight: Fight, position: int) -> int:
    hand = fight.piles[Zone.HAND]
    card = hand.cards[position]
    # A constant length compiles to two moves, with no loop to mispredict.
    copy_items(hand.cards, position, hand.cards, position + 1, MAX_HAND)
    hand.count -= 1
    return card


@kernel
def take_out(fight: Fight, zone: int, card: int) -> None:
    """Take a card from the pile that holds it."""
    pile = fight.piles[zone]
    position = position_in(pile, card)
    if zone == Zone.DRAW:
        if position >= pile.count - fight.board.known_top:
            fight.board.known_top -= 1
        elif position < fight.board.known_bottom:
            fight.board.known_bottom -= 1
    pile.count -= 1
    copy_items(pile.cards, position, pile.cards, position + 1, pile.count - position)


@kernel
def lift(game: Game, rules: Rules, card: int) -> None:
    """Take a card from wherever it is."""
    fight = game.fight
    position = position_in(fight.piles[Zone.HAND], card)
    if position != NONE:
        take_from_hand(fight, position)
        return
    zone = pile_of(fight, card)
    if zone == NONE:
        fight.board.limbo = NONE
        spend_grants(rules, fight.cards[card])
        return
    take_out(fight, zone, card)
    for slot in bits(occupied(game) & CONSTRUCT_SLOTS):
        if fight.bodies[slot].card == card:
            fight.bodies[slot].card = NONE


@inline_kernel
def spend_grants(rules: Rules, card: CardInstance) -> None:
    """End what was granted for one play."""
    card.keywords &= ~(Keyword.FREE | Keyword.LASTING)
    reprice(rules, card)


@kernel
def put(game: Game, rules: Rules, card: int, zone: int) -> int:
    """Put a card that is in no pile into one, and give the zone. A full hand overflows to the discard pile."""
    fight = game.fight
    if zone == Zone.HAND and fight.piles[Zone.HAND].count >= rules.hand_limit:
        zone = Zone.DISCARD
    if zone == Zone.DISCARD:
        discard(game, rules, card)
    elif zone == Zone.DRAW_TOP:
        _append(fight.piles[Zone.DRAW], card)
        fight.board.known_top += 1
    elif zone == Zone.DRAW_BOTTOM:
        _insert(fight.piles[Zone.DRAW], 0, card)
        fight.board.known_bottom += 1
    elif zone == Zone.DRAW:
        _insert(fight.piles[Zone.DRAW], fight.board.known_bottom, card)
    else:
        _append(fight.piles[zone], card)
        if zone == Zone.EXHAUST:
            fight.board.this_turn.of[Counter.EXHAUSTED] += 1
            game.ledger.cards[fight.cards[card].tally].exhausted += 1
            fire_on_card(game, rules, Trigger.CARD_EXHAUSTED, card)
    return zone


@kernel
def send(game: Game, rules: Rules, card: int, zone: int) -> None:
    """`put`, for a move that the log should show."""
    log_card(game, rules, EventKind.CARD_MOVED, game.fight.cards[card], zone, 0)
    put(game, rules, card, zone)


@inline_kernel
def discard(game: Game, rules: Rules, card: int) -> None:
    _append(game.fight.piles[Zone.DISCARD], card)
    fire_on_card(game, rules, Trigger.CARD_DISCARDED, card)


@inline_kernel
def _uncover_next(fight: Fight) -> None:
    """Settle which card lies under the known top of the draw pile. This is the shuffle, one card at a time."""
    board = fight.board
    pile = fight.piles[Zone.DRAW]
    top = pile.count - board.known_top - 1
    if rarely(top < board.known_bottom):
        board.known_bottom -= 1
    else:
        other = board.known_bottom + below(fight.shuffles, top - board.known_bottom + 1)
        pile.cards[top], pile.cards[other] = pile.cards[other], pile.cards[top]
    board.known_top += 1


@kernel
def look_at_top(fight: Fight, count: int) -> int:
    """Show the player the top of the draw pile, without reshuffling, and say how many cards that is."""
    count = max(0, min(count, fight.piles[Zone.DRAW].count))
    while fight.board.known_top < count:
        _uncover_next(fight)
    return count


@kernel
def draw_cards(game: Game, rules: Rules, count: int) -> int:
    """Draw until that many, a full hand or no cards, and say how many."""
    fight = game.fight
    pile = fight.piles[Zone.DRAW]
    hand = fight.piles[Zone.HAND]
    count = min(count, rules.hand_limit - hand.count)
    for drawn in range(count):
        if pile.count == 0 and not reshuffle(game, rules):
            return drawn
        if fight.board.known_top == 0:
            _uncover_next(fight)
        fight.board.known_top -= 1
        pile.count -= 1
        card = pile.cards[pile.count]
        _append(hand, card)
        game.ledger.cards[fight.cards[card].tally].drawn += 1
        log_card(game, rules, EventKind.DRAW, fight.cards[card], 0, 0)
        fire_on_card(game, rules, Trigger.CARD_DRAWN, card)
    return max(count, 0)


@kernel
def reshuffle(game: Game, rules: Rules) -> bool:
    pile = game.fight.piles[Zone.DRAW]
    discards = game.fight.piles[Zone.DISCARD]
    if discards.count == 0:
        return False
    copy_first(pile.cards, discards.cards, discards.count)
    pile.count = discards.count
    discards.count = 0
    note(game, rules, EventKind.SHUFFLE, 0, pile.count)
    fire(game, rules, Trigger.SHUFFLED)
    return True


@kernel
def discard_hand(game: Game, rules: Rules) -> None:
    fight = game.fight
    hand = fight.piles[Zone.HAND]
    kept = 0
    for position in range(hand.count):
        card = hand.cards[position]
        keywords = fight.cards[card].keywords
        if not keywords & (Keyword.RETAIN | Keyword.FLEETING):
            discard(game, rules, card)
        elif keywords & Keyword.RETAIN:
            hand.cards[kept] = card
            kept += 1
        else:
            send(game, rules, card, Zone.EXHAUST)
    hand.count = kept


@kernel
def end_card_changes(game: Game, rules: Rules) -> None:
    """Undo what was granted to cards for this turn."""
    fight = game.fight
    fight.board.cards_modified = False
    for index in range(fight.board.card_count):
        card = fight.cards[index]
        card.surcharge = 0
        spend_grants(rules, card)
        if rarely(card.kinds[0]):
            fight.board.cards_modified |= decay_card_statuses(rules, card)
