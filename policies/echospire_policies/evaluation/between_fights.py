"""Every decision but the Action phase, made by a mind's weights: picks, routes, rewards, shops and rests."""

from echospire_policies.evaluation.routes import choose_route
from echospire_policies.evaluation.worth import (
    card_appraisal,
    card_worth,
    fit_with_deck,
    option_worth,
    profile_deck,
    summary_worth,
)
from echospire_policies.mind import Mind, Weight
from echospire_policies.picks import favours_the_card, tap_from_memory
from echospire_sim.core.actions import action
from echospire_sim.core.jit import inline_kernel, noinline_kernel
from echospire_sim.core.limits import NONE
from echospire_sim.core.lookups import card_at, picked_card
from echospire_sim.core.run.sanctuary import can_take_service
from echospire_sim.core.run.shop import can_buy, can_sell, can_splice
from echospire_sim.core.state import Game, Ware
from echospire_sim.core.tables import Rules
from echospire_sim.core.verbs.choices import offered_option
from echospire_sim.core.vocabulary import Act, Decision, Gain, ItemKind, Splice, Verb

WORST = -(1 << 40)


@noinline_kernel
def choose_outside_action_phase(game: Game, rules: Rules, mind: Mind) -> int:
    if game.decision == Decision.ROUTE:
        return choose_route(game, mind)
    if game.decision == Decision.PICK_CARD:
        return _pick_card(game, rules, mind)
    if game.decision == Decision.PICK_OPTION:
        return _pick_option(game, rules, mind)
    if game.decision == Decision.MINIGAME:
        return tap_from_memory(game, rules)
    if game.decision == Decision.SANCTUARY:
        return _rest(game, rules, mind)
    profile_deck(game, rules, mind)
    bought = _best_ware(game, rules, mind)
    if bought != NONE:
        return action(Act.TAKE, bought, 0)
    return _trade_cards(game, rules, mind) if game.decision == Decision.SHOP else action(Act.DONE, 0, 0)


@inline_kernel
def _pick_card(game: Game, rules: Rules, mind: Mind) -> int:
    pick = game.work.pick
    effect = rules.effects[pick.row]
    favours = favours_the_card(effect)
    best, best_score = 0, WORST
    for position in range(pick.count):
        card = picked_card(game, rules, position)
        score = card_worth(rules, mind, card)
        if effect.verb == Verb.UPGRADE:
            score = card_appraisal(rules, mind, rules.cards[card.definition].upgrade).draft - score * 3 // 4
        score = score if favours else mind.weights.general[Weight.DRAFT_BAR] - score
        if score > best_score:
            best, best_score = position, score
    return action(Act.DONE, 0, 0) if effect.optional and best_score <= 0 else action(Act.PICK, best, 0)


@inline_kernel
def _pick_option(game: Game, rules: Rules, mind: Mind) -> int:
    best, best_worth = 0, WORST
    # An option that discards is taken to discard the card that the effect has just dealt with.
    handled = game.work.frames[game.work.depth - 1].card
    for position in range(game.work.pick.count):
        summary = offered_option(game, rules, position).summary
        worth = summary_worth(mind, summary) if game.fight.board.active else option_worth(game, mind, summary)
        if game.fight.board.active and summary.now[Gain.DISCARD] > 0 and handled != NONE:
            card = card_at(game, handled)
            worth -= card_worth(rules, mind, card) + card.cost * mind.weights.general[Weight.ENERGY_COST]
        if worth > best_worth:
            best, best_worth = position, worth
    return action(Act.PICK, best, 0)


@inline_kernel
def _rest(game: Game, rules: Rules, mind: Mind) -> int:
    best, best_rate = NONE, 0
    for index in range(game.run.progress.ware_count):
        if can_take_service(game, rules, index):
            service = rules.options[game.run.wares[index].item]
            rate = option_worth(game, mind, service.summary) // service.cost
            if rate > best_rate:
                best, best_rate = index, rate
    return action(Act.DONE, 0, 0) if best == NONE else action(Act.TAKE, best, 0)


@inline_kernel
def _draft_bar(game: Game, mind: Mind) -> int:
    return (
        mind.weights.general[Weight.DRAFT_BAR]
        + game.run.progress.deck_size * mind.weights.general[Weight.DRAFT_BAR_PER_CARD]
    )


@inline_kernel
def _ware_worth(game: Game, rules: Rules, mind: Mind, ware: Ware) -> int:
    if ware.kind == ItemKind.CARD:
        play = rules.cards[ware.item]
        worth = card_appraisal(rules, mind, ware.item).draft + fit_with_deck(game, mind, play.summary, play.keywords)
        return worth - _draft_bar(game, mind)
    if ware.kind == ItemKind.RELIC:
        summary = rules.auras[ware.item].summary
        worth = summary_worth(mind, summary) + fit_with_deck(game, mind, summary, 0)
        return worth * mind.weights.general[Weight.RELIC_PERCENT] // 100
    return mind.weights.between[Gain.CONSUMABLE]


@inline_kernel
def _best_ware(game: Game, rules: Rules, mind: Mind) -> int:
    best, best_gain = NONE, 0
    for index in range(game.run.progress.ware_count):
        if can_buy(game, rules, index):
            ware = game.run.wares[index]
            gain = _ware_worth(game, rules, mind, ware) - ware.price * mind.weights.general[Weight.GOLD_BAR] // 10
            if gain > best_gain:
                best, best_gain = index, gain
    return best


@inline_kernel
def _trade_cards(game: Game, rules: Rules, mind: Mind) -> int:
    """Sell the worst card if it would not be drafted now; otherwise sharpen the one with most hits."""
    sold, least = NONE, _draft_bar(game, mind)
    spliced, most_hits = NONE, 0
    for slot in range(game.run.progress.deck_size):
        card = game.run.deck[slot]
        worth = card_worth(rules, mind, card)
        if worth < least and can_sell(game, rules, slot):
            sold, least = slot, worth
        hits = rules.cards[card.definition].summary.hits
        if hits > most_hits and can_splice(game, rules, slot, Splice.DAMAGE):
            spliced, most_hits = slot, hits
    if sold != NONE:
        return action(Act.SELL, sold, 0)
    return action(Act.DONE, 0, 0) if spliced == NONE else action(Act.SPLICE, spliced, Splice.DAMAGE)
