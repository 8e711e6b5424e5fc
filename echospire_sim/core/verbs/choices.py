"""The `choose` verb, and the answers to the pauses in which the player picks an option or a card."""

from echospire_sim.core.effects.formulas import holds
from echospire_sim.core.effects.triggers import push_nested
from echospire_sim.core.jit import inline_kernel, kernel
from echospire_sim.core.ledger import note, open_offer, record_offer
from echospire_sim.core.limits import MAX_OFFER_ROWS, NONE
from echospire_sim.core.state import Frame, Game
from echospire_sim.core.tables import Play, Rules
from echospire_sim.core.verbs.cards import act_on_candidate, continue_selection
from echospire_sim.core.vocabulary import Decision, EventKind, ItemKind, OfferSource


@kernel
def offer_options(game: Game, rules: Rules, frame: Frame, row: int) -> None:
    """Ask among the options whose requirements hold. Those outside a fight are offers, for telemetry."""
    effect = rules.effects[row]
    pick = game.work.pick
    pick.row = row
    pick.count = 0
    for number in range(effect.options):
        if holds(game, rules, frame, rules.options[effect.subject + number].requires):
            pick.candidates[pick.count] = number
            pick.count += 1
    if pick.count == 0:
        return
    game.decision = Decision.PICK_OPTION
    pick.first_offer_row = NONE
    if not game.fight.board.active:
        open_offer(game)
        pick.first_offer_row = min(game.ledger.offer_count, MAX_OFFER_ROWS - pick.count)
        for position in range(pick.count):
            symbol = offered_option(game, rules, position).symbol
            record_offer(game, rules, OfferSource.EVENT, ItemKind.OPTION, symbol, 0)


@kernel
def offered_option(game: Game, rules: Rules, position: int) -> Play:
    pick = game.work.pick
    return rules.options[rules.effects[pick.row].subject + pick.candidates[position]]


@kernel
def answer(game: Game, rules: Rules, decision: int, position: int) -> None:
    frame = game.work.frames[game.work.depth - 1]
    if decision == Decision.PICK_OPTION:
        _take_option(game, rules, frame, position)
    else:
        act_on_candidate(game, rules, frame, position)
        continue_selection(game, rules, frame)


@inline_kernel
def _take_option(game: Game, rules: Rules, frame: Frame, position: int) -> None:
    option = offered_option(game, rules, position)
    if game.work.pick.first_offer_row != NONE:
        game.ledger.offers[game.work.pick.first_offer_row + position].taken = True
    note(game, rules, EventKind.CHOICE, option.symbol, 0)
    push_nested(game, rules, frame, option.effects).saved = frame.saved
