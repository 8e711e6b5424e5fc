"""The verbs that act on cards, and the pause in which a player picks them."""

from echospire_sim.core.combat.piles import (
    card_symbol,
    lift,
    log_card,
    look_at_top,
    new_card,
    print_card,
    put,
    reprice,
    reshuffle,
    send,
    take_out,
)
from echospire_sim.core.effects.card_statuses import change_card_status
from echospire_sim.core.effects.formulas import holds, value_of
from echospire_sim.core.effects.statuses import gain_charge
from echospire_sim.core.effects.triggers import fire_on_card, push_nested
from echospire_sim.core.jit import cold_kernel, copy_items, inline_kernel, kernel, u64
from echospire_sim.core.ledger import NO_TALLY, checked, count_mechanic, log, run_out_of
from echospire_sim.core.limits import ENEMY_SLOTS, HERO, MAX_WAITING_PLAYS, NONE, Capacity
from echospire_sim.core.lookups import IN_DECK, can_mutate, card_at, occupied, picked_index, pile_of, position_in
from echospire_sim.core.rng import effect_roll, first_word, from_pool, place_key
from echospire_sim.core.run.inventory import add_to_deck, gain_item, remove_from_deck, upgrade_card
from echospire_sim.core.run.offers import ANY_RARITY, deal_item, deal_matching_card
from echospire_sim.core.runtime.codes import CodeSet
from echospire_sim.core.state import CardInstance, Frame, Game
from echospire_sim.core.tables import EffectRow, Rules
from echospire_sim.core.vocabulary import (
    Charge,
    Counter,
    Decision,
    EventKind,
    ItemKind,
    Keyword,
    Mechanic,
    Origin,
    Purpose,
    Selection,
    Trigger,
    Verb,
    Zone,
)

ANY_KEY = 1 << 30
_NAMED = CodeSet(Selection.IT, Selection.THIS)


@kernel
def select_cards(game: Game, rules: Rules, frame: Frame, row: int, count: int) -> None:
    """Gather the cards that the effect in `row` may act on, and act on as many as need no decision."""
    effect = rules.effects[row]
    pick = game.work.pick
    pick.row = row
    pick.count = 0
    named = frame.own_card if effect.selection == Selection.THIS else frame.card
    is_named = effect.selection in _NAMED
    if effect.zone == Zone.DECK:
        for slot in range(game.run.progress.deck_size):
            _consider(game, rules, frame, effect, slot, named)
    else:
        pile = game.fight.piles[effect.zone]
        if effect.selection == Selection.TOP and pile.count == 0:
            reshuffle(game, rules)
        if effect.look.formula | effect.look.constant:
            seen = look_at_top(game.fight, value_of(game, rules, frame, effect.look))
            for depth in range(seen):
                _consider(game, rules, frame, effect, pile.cards[pile.count - 1 - depth], named)
        elif not is_named:
            for position in range(pile.count):
                _consider(game, rules, frame, effect, pile.cards[position], named)
        elif 0 <= named < IN_DECK and _is_within_reach(game, effect, named):
            _consider(game, rules, frame, effect, named, named)
    frame.card = named if is_named else NONE
    pick.left = pick.count if effect.selection == Selection.ALL or effect.verb == Verb.REORDER else count
    if effect.verb == Verb.REMOVE:
        pick.left = min(pick.left, game.run.progress.deck_size - rules.min_deck)
    continue_selection(game, rules, frame)


@inline_kernel
def _is_within_reach(game: Game, effect: EffectRow, card: int) -> bool:
    """Whether an effect on `it` finds this card. One that has just been played counts as being in any pile."""
    zone = pile_of(game.fight, card)
    if zone == effect.zone or zone == NONE or (zone == Zone.BOARD and card == game.fight.board.played):
        return True
    return effect.anywhere and (effect.verb != Verb.MOVE or zone != effect.into)


@kernel
def _consider(game: Game, rules: Rules, frame: Frame, effect: EffectRow, candidate: int, named: int) -> None:
    pick = game.work.pick
    pick.candidates[pick.count] = candidate
    frame.card = picked_index(game, rules, pick.count)
    if effect.selection in _NAMED and frame.card != named:
        return
    if _is_eligible(rules, effect, card_at(game, frame.card)) and holds(game, rules, frame, effect.only):
        pick.count += 1


@inline_kernel
def _is_eligible(rules: Rules, effect: EffectRow, card: CardInstance) -> bool:
    if effect.verb == Verb.MUTATE:
        return can_mutate(rules, card)
    if effect.verb == Verb.UPGRADE:
        return rules.cards[card.definition].upgrade != NONE
    return effect.verb != Verb.COPY or not card.keywords & Keyword.UNIQUE


@kernel
def continue_selection(game: Game, rules: Rules, frame: Frame) -> None:
    pick = game.work.pick
    effect = rules.effects[pick.row]
    while pick.left > 0 and pick.count > 0 and game.decision == Decision.NONE:
        position = 0
        if effect.selection == Selection.RANDOM:
            position = effect_roll(game, pick.count)
        elif effect.selection == Selection.CHOSEN and (pick.count > 1 or effect.optional):
            # Once the fight is won, what happens to its piles is not worth a question.
            if effect.zone == Zone.DECK or occupied(game) & ENEMY_SLOTS or _may_summon(game, rules):
                game.decision = Decision.PICK_CARD
            return
        act_on_candidate(game, rules, frame, position)


@cold_kernel
def _may_summon(game: Game, rules: Rules) -> bool:
    """Whether an effect that is still to come could bring in an enemy."""
    work = game.work
    for place in range(work.depth + work.queued - work.served):
        frame = work.frames[place] if place < work.depth else work.queue[work.served + place - work.depth]
        for row in range(frame.row, frame.end):
            if rules.effects[row].verb == Verb.SUMMON:
                return game.fight.board.active
    return False


@kernel
def act_on_candidate(game: Game, rules: Rules, frame: Frame, position: int) -> None:
    pick = game.work.pick
    effect = rules.effects[pick.row]
    index = picked_index(game, rules, position)
    pick.left -= 1
    pick.count -= 1
    copy_items(pick.candidates, position, pick.candidates, position + 1, pick.count - position)
    frame.saved[effect.save] += 1
    frame.card = index
    verb = effect.verb
    if verb == Verb.MOVE:
        if effect.selection in _NAMED:
            lift(game, rules, index)
        else:
            take_out(game.fight, effect.zone, index)
        _grant(game, rules, frame, effect, index)
        send(game, rules, index, effect.into)
    elif verb == Verb.REORDER:
        _place_above_the_rest(game, rules, index)
    elif verb == Verb.MUTATE:
        _mutate(game, rules, frame, effect, index)
    elif verb == Verb.COPY:
        _copy(game, rules, frame, effect, card_at(game, index))
    elif verb == Verb.PLAY:
        _play(game, rules, frame, effect, index)
    elif verb == Verb.REPLAY:
        _replay(game, rules, frame, card_at(game, index))
    elif verb == Verb.REMOVE:
        _remove(game, rules, index - IN_DECK)
        frame.card = NONE
    else:
        if verb == Verb.UPGRADE:
            upgrade_card(game, rules, card_at(game, index))
        _grant(game, rules, frame, effect, index)


@kernel
def _grant(game: Game, rules: Rules, frame: Frame, effect: EffectRow, index: int) -> None:
    card = card_at(game, index)
    card.keywords |= effect.grant
    card.surcharge = checked(game, rules, card.surcharge + effect.surcharge, frame.cause)
    reprice(rules, card)
    game.fight.board.cards_modified |= effect.grant | effect.surcharge != 0
    if effect.verb == Verb.MODIFY and effect.subject != NONE:
        change_card_status(game, rules, index, effect.subject, value_of(game, rules, frame, effect.size))


@kernel
def _play(game: Game, rules: Rules, frame: Frame, effect: EffectRow, index: int) -> None:
    """It waits on the board until what is under way has finished. X is the hero's Energy, or as it was before."""
    board = game.fight.board
    if board.waiting_plays == MAX_WAITING_PLAYS:
        run_out_of(game, rules, Capacity.WAITING_PLAYS, frame.cause)
        return
    waiting = game.fight.plays[board.waiting_plays]
    board.waiting_plays += 1
    is_repeat = effect.again and index == board.played
    waiting.card, waiting.again = index, effect.again
    waiting.target, waiting.x = (board.played_at, board.played_x) if is_repeat else (HERO, board.energy)
    if not effect.again:
        lift(game, rules, index)
        _grant(game, rules, frame, effect, index)
        put(game, rules, index, Zone.BOARD)


@kernel
def _place_above_the_rest(game: Game, rules: Rules, card: int) -> None:
    """The first card picked is the first drawn."""
    pile = game.fight.piles[Zone.DRAW]
    position = highest = position_in(pile, card)
    for other in range(game.work.pick.count):
        highest = max(highest, position_in(pile, game.work.pick.candidates[other]))
    pile.cards[position], pile.cards[highest] = pile.cards[highest], card
    log_card(game, rules, EventKind.CARD_MOVED, game.fight.cards[card], Zone.DRAW_TOP, pile.count - highest)


@kernel
def _mutate(game: Game, rules: Rules, frame: Frame, effect: EffectRow, index: int) -> None:
    board = game.fight.board
    card = game.fight.cards[index]
    pool = rules.legendary_anomalies if effect.legendary else rules.anomalies
    was = card_symbol(rules, card)
    print_card(
        game,
        rules,
        card,
        from_pool(rules, pool, first_word(place_key(game, Purpose.MUTATION), board.mutations)),
    )
    board.mutations += 1
    board.this_turn.of[Counter.MUTATED] += 1
    _grant(game, rules, frame, effect, index)
    log_card(game, rules, EventKind.MUTATE, card, was, 0)
    count_mechanic(game, Mechanic.MUTATION)
    gain_charge(game, Charge.MUTATIONS, 1, frame.origin)
    fire_on_card(game, rules, Trigger.CARD_MUTATED, index)


@kernel
def _copy(game: Game, rules: Rules, frame: Frame, effect: EffectRow, original: CardInstance) -> None:
    if effect.into == Zone.DECK:
        log(game, rules, EventKind.GAIN, HERO, card_symbol(rules, original), ItemKind.CARD, 0, 0)
        slot = add_to_deck(game, rules, original.definition)
        if slot != NONE:
            if effect.zone == Zone.DECK:
                game.run.deck[slot] = original
            fire_on_card(game, rules, Trigger.CARD_ADDED, IN_DECK + slot)
        return
    index = new_card(game, rules, frame.cause)
    if index != NONE:
        game.fight.cards[index] = original
        _hand_over(game, rules, frame, effect, index)


@kernel
def _hand_over(game: Game, rules: Rules, frame: Frame, effect: EffectRow, index: int) -> None:
    """Put a card that was just made where the effect says."""
    _grant(game, rules, frame, effect, index)
    frame.card = index
    log_card(game, rules, EventKind.CARD_CREATED, game.fight.cards[index], put(game, rules, index, effect.into), 0)


@kernel
def _replay(game: Game, rules: Rules, frame: Frame, card: CardInstance) -> None:
    """An enemy plays one of the hero's cards."""
    defined = rules.cards[card.definition]
    log(game, rules, EventKind.REPLAY, frame.source, defined.symbol, 0, 0, card.keywords)
    stolen = push_nested(game, rules, frame, defined.effects)
    stolen.origin = Origin.STOLEN
    stolen.target = HERO
    stolen.cause = defined.symbol
    stolen.tally = NO_TALLY
    stolen.extra_damage = card.extra_damage


@kernel
def _remove(game: Game, rules: Rules, slot: int) -> None:
    remove_from_deck(game, rules, slot)
    pick = game.work.pick
    for position in range(pick.count):
        pick.candidates[position] -= pick.candidates[position] > slot


@kernel
def item_for(game: Game, rules: Rules, effect: EffectRow, kind: int) -> int:
    """What the effect names or, failing that, a random item of its rarity."""
    if effect.subject != NONE:
        return effect.subject
    return deal_item(game, rules, kind, effect.rarity, u64(effect_roll(game, ANY_KEY)), 0)


@kernel
def create_cards(game: Game, rules: Rules, frame: Frame, effect: EffectRow, count: int) -> int:
    made = 0
    frame.card = NONE
    while made < count and game.decision == Decision.NONE:
        if effect.subject == NONE and (effect.only != 0 or effect.rarity == ANY_RARITY):
            definition = deal_matching_card(game, rules, frame, effect)
        else:
            definition = item_for(game, rules, effect, ItemKind.CARD)
        if effect.into == Zone.DECK:
            if not gain_item(game, rules, ItemKind.CARD, definition):
                break
            frame.card = IN_DECK + game.run.progress.deck_size - 1
        else:
            index = NONE if definition == NONE else new_card(game, rules, frame.cause)
            if index == NONE:
                break
            print_card(game, rules, game.fight.cards[index], definition)
            _hand_over(game, rules, frame, effect, index)
        made += 1
    return made
