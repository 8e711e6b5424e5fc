"""What the cards in the hand cost, once something other than their print and their grants has a say."""

from echospire_sim.core.combat.piles import reprice
from echospire_sim.core.effects.formulas import evaluate
from echospire_sim.core.effects.modifiers import is_special, modified
from echospire_sim.core.effects.triggers import scratch_frame
from echospire_sim.core.jit import kernel, noinline_kernel
from echospire_sim.core.limits import HERO, MAX_VALUE
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Keyword, Origin, Quantity, Zone

_FIXED = Keyword.FREE | Keyword.X_COST | Keyword.UNPLAYABLE


@noinline_kernel
def price_hand(game: Game, rules: Rules) -> None:
    hand = game.fight.piles[Zone.HAND]
    for position in range(hand.count):
        price_card(game, rules, hand.cards[position], False)


@kernel
def price_card(game: Game, rules: Rules, index: int, commits: bool) -> None:
    card = game.fight.cards[index]
    defined = rules.cards[card.definition]
    reprice(rules, card)
    if card.keywords & _FIXED:
        return
    if defined.discount != 0:
        frame = scratch_frame(game, HERO, HERO, Origin.CARD, defined.symbol)
        frame.card = frame.own_card = index
        card.cost = max(0, min(card.cost - evaluate(game, rules, frame, defined.discount), MAX_VALUE))
    if is_special(game, HERO, Quantity.COST):
        card.cost = max(0, modified(game, rules, HERO, Quantity.COST, card.cost, index, commits))
