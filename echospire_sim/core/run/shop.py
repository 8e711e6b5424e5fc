"""The Black Market: buying, selling and splicing."""

from echospire_sim.core.combat.piles import log_card
from echospire_sim.core.effects.modifiers import modified
from echospire_sim.core.effects.triggers import fire, fire_about
from echospire_sim.core.jit import kernel
from echospire_sim.core.ledger import open_offer, record_offer
from echospire_sim.core.limits import HERO, NONE
from echospire_sim.core.lookups import IN_DECK
from echospire_sim.core.run.inventory import change_gold, has_room_for, is_held_once, remove_from_deck
from echospire_sim.core.run.offers import add_ware, deal_wares, shop_price, ware_price
from echospire_sim.core.run.realm_map import current_layer_plan
from echospire_sim.core.state import CardInstance, Game
from echospire_sim.core.tables import FIRST_SPLICE_SYMBOL, Play, Rules
from echospire_sim.core.vocabulary import (
    CardType,
    EventKind,
    ItemKind,
    Keyword,
    OfferSource,
    Origin,
    Quantity,
    Splice,
    Stage,
    Trigger,
)

SPLICES = len(Splice)


@kernel
def open_shop(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    progress.ware_count = 0
    progress.allowance = rules.sales_per_visit
    open_offer(game)
    stock = current_layer_plan(game, rules).stock
    for entry in range(stock.first, stock.first + stock.count):
        card = rules.pool_entries[entry].item
        add_ware(game, rules, OfferSource.SHOP, ItemKind.CARD, card, ware_price(game, rules, ItemKind.CARD, card))
    if stock.count == 0:
        deal_wares(game, rules, OfferSource.SHOP, ItemKind.CARD, rules.shop_cards, rules.shop_odds)
    deal_wares(game, rules, OfferSource.SHOP, ItemKind.RELIC, rules.shop_relics, rules.item_odds)
    deal_wares(game, rules, OfferSource.SHOP, ItemKind.CONSUMABLE, rules.shop_consumables, rules.item_odds)
    for splice in range(SPLICES * rules.has_splices):
        symbol = FIRST_SPLICE_SYMBOL + splice
        row = record_offer(game, rules, OfferSource.SHOP, ItemKind.SPLICE, symbol, splice_price(game, rules, splice))
        progress.splice_row = row - splice
    fire(game, rules, Trigger.SHOP_ENTERED)
    game.stage = Stage.SHOP


@kernel
def reprice_wares(game: Game, rules: Rules) -> None:
    """A purchase may change the modifiers of prices. The ledger keeps what was paid, or else what was last asked."""
    progress = game.run.progress
    for index in range(progress.ware_count):
        ware = game.run.wares[index]
        if not ware.taken:
            ware.price = game.ledger.offers[ware.row].price = ware_price(game, rules, ware.kind, ware.item)
    for splice in range(SPLICES * rules.has_splices):
        row = game.ledger.offers[progress.splice_row + splice]
        row.price = row.price if row.taken else splice_price(game, rules, splice)


@kernel
def can_buy(game: Game, rules: Rules, index: int) -> bool:
    if index >= game.run.progress.ware_count:
        return False
    ware = game.run.wares[index]
    if ware.taken or ware.price > game.run.progress.gold:
        return False
    return has_room_for(game, rules, ware.kind) and not is_held_once(game, rules, ware.kind, ware.item)


@kernel
def can_sell(game: Game, rules: Rules, slot: int) -> bool:
    progress = game.run.progress
    if slot >= progress.deck_size or progress.allowance == 0 or progress.deck_size <= rules.min_deck:
        return False
    # A price below 0 is one that the hero pays, and for that a shop takes anything.
    price = sale_price(game, rules, slot)
    return progress.gold >= -price if price < 0 else rules.cards[game.run.deck[slot].definition].type != CardType.SCAR


@kernel
def sale_price(game: Game, rules: Rules, slot: int) -> int:
    price = rules.sale_prices[rules.cards[game.run.deck[slot].definition].rarity]
    return modified(game, rules, HERO, Quantity.SALE_PRICE, price, IN_DECK + slot, False)


@kernel
def splice_price(game: Game, rules: Rules, splice: int) -> int:
    return shop_price(game, rules, ItemKind.SPLICE, rules.splice_prices[splice])


@kernel
def sell(game: Game, rules: Rules, slot: int) -> None:
    price = sale_price(game, rules, slot)
    game.run.progress.allowance -= 1
    remove_from_deck(game, rules, slot)
    change_gold(game, rules, price, 0)
    fire_about(game, rules, Trigger.CARD_SOLD, HERO, HERO, price, NONE, Origin.MECHANIC)


@kernel
def can_splice(game: Game, rules: Rules, slot: int, splice: int) -> bool:
    progress = game.run.progress
    if (
        slot >= progress.deck_size
        or splice >= SPLICES * rules.has_splices
        or splice_price(game, rules, splice) > progress.gold
    ):
        return False
    card = game.run.deck[slot]
    return takes_splice(rules.cards[card.definition], card.keywords, splice)


@kernel
def takes_splice(defined: Play, keywords: int, splice: int) -> bool:
    """A card takes one splice, and only one that changes it."""
    if keywords & (Keyword.SPLICED | Keyword.UNPLAYABLE):
        return False
    if splice == Splice.DAMAGE:
        return defined.damages
    if splice == Splice.RETAIN:
        return not keywords & Keyword.RETAIN
    return not keywords & Keyword.EXHAUST and defined.type != CardType.POWER


@kernel
def splice_card(game: Game, rules: Rules, slot: int, splice: int) -> None:
    card = game.run.deck[slot]
    change_gold(game, rules, -splice_price(game, rules, splice), 0)
    add_splice(rules, card, splice)
    game.ledger.offers[game.run.progress.splice_row + splice].taken = True
    log_card(game, rules, EventKind.SPLICE, card, splice, 0)


@kernel
def add_splice(rules: Rules, card: CardInstance, splice: int) -> None:
    card.keywords |= Keyword.SPLICED
    if splice == Splice.DAMAGE:
        card.extra_damage = rules.splice_damage
    else:
        card.keywords |= Keyword.RETAIN if splice == Splice.RETAIN else Keyword.EXHAUST
