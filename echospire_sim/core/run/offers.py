"""Dealing cards, relics and consumables from a pair's pools."""

from echospire_sim.core.effects.formulas import holds
from echospire_sim.core.effects.modifiers import begin, finish, include, is_special, modified
from echospire_sim.core.groups import DRAFTED_RARITIES
from echospire_sim.core.jit import clear, inline_kernel, kernel, u64
from echospire_sim.core.ledger import record_offer
from echospire_sim.core.limits import HERO, MAX_DECK, MAX_FIGHT_CARDS, NONE
from echospire_sim.core.lookups import IN_DECK, card_at
from echospire_sim.core.rng import effect_roll, first_word, from_pool, mix, place_key, scaled
from echospire_sim.core.run.inventory import is_held_once, item_symbol
from echospire_sim.core.runtime.records import U64
from echospire_sim.core.state import Frame, Game, Ware
from echospire_sim.core.tables import EffectRow, OddsRow, Pool, Rules
from echospire_sim.core.vocabulary import ItemKind, OfferSource, Origin, Purpose, Quantity, Rarity

_RARITIES = len(DRAFTED_RARITIES)
# After this many refusals a pool is searched in order, since it has little or nothing left.
ATTEMPTS = 16
_MOST_WEIGHT = 1000
ANY_RARITY = len(Rarity)


@inline_kernel
def _pool(game: Game, rules: Rules, kind: int, rarity: int) -> Pool:
    pair = rules.pairs[game.run.progress.pair]
    if kind == ItemKind.CARD:
        return pair.cards[rarity]
    return pair.relics[rarity] if kind == ItemKind.RELIC else pair.consumables[rarity]


@kernel
def roll_rarity(game: Game, rules: Rules, odds: OddsRow, word: U64, is_reward: bool) -> int:
    difficulty = game.setup.difficulty
    rare_percent = 100 if difficulty == NONE else rules.difficulties[difficulty].rare_percent
    common = odds.weights[Rarity.COMMON] * 100
    not_rare = common + odds.weights[Rarity.UNCOMMON] * 100
    rare = odds.weights[Rarity.RARE]
    if is_special(game, HERO, Quantity.RARE_ODDS) and is_reward:
        # What the rare cards gain, the common ones lose.
        more = max(0, min(modified(game, rules, HERO, Quantity.RARE_ODDS, rare, NONE, False), _MOST_WEIGHT)) - rare
        lost = min(100 * more, common)
        rare, common, not_rare = rare + more, common - lost, not_rare - lost
    ticket = scaled(word, max(1, not_rare + rare * rare_percent))
    return int(ticket >= common) + int(ticket >= not_rare)


@inline_kernel
def _can_deal(game: Game, rules: Rules, kind: int, item: int, beside: int) -> bool:
    for index in range(beside):
        if game.run.wares[index].item == item and game.run.wares[index].kind == kind:
            return False
    if kind == ItemKind.CARD and rules.cards[item].first_realm > game.run.progress.realm:
        return False
    return not is_held_once(game, rules, kind, item)


@kernel
def deal_item(game: Game, rules: Rules, kind: int, rarity: int, key: U64, beside: int) -> int:
    """The first item on the list that `key` fixes that can be held and is not among the first wares.

    An empty rarity gives way to the next more common one, and common to rare. NONE if all are empty.
    """
    for _ in range(_RARITIES):
        pool = _pool(game, rules, kind, rarity)
        rarity = (
            Rarity.COMMON if rarity == Rarity.UNCOMMON else Rarity.UNCOMMON if rarity == Rarity.RARE else Rarity.RARE
        )
        for attempt in range(min(ATTEMPTS, 2 * pool.count) + pool.count):
            if attempt < min(ATTEMPTS, 2 * pool.count):
                item = from_pool(rules, pool, first_word(key, attempt + 1))
            else:
                item = rules.pool_entries[pool.first + attempt % pool.count].item
            if _can_deal(game, rules, kind, item, beside):
                return item
    return NONE


@kernel
def deal_matching_card(game: Game, rules: Rules, frame: Frame, effect: EffectRow) -> int:
    """One of the pair's cards that meet an effect's filter and rarity, each as likely as another. NONE if none does."""
    board, chosen, found = game.fight.board, NONE, 0
    # Each is tried out in the next free place.
    spare = board.card_count if board.active else IN_DECK + game.run.progress.deck_size
    if spare == MAX_FIGHT_CARDS or spare == IN_DECK + MAX_DECK:
        return NONE
    card, frame.card = card_at(game, spare), spare
    clear(card)
    for rarity in range(_RARITIES):
        pool = _pool(game, rules, ItemKind.CARD, rarity)
        for entry in range(
            pool.first, pool.first + pool.count * (effect.rarity == rarity or effect.rarity == ANY_RARITY)
        ):
            item = rules.pool_entries[entry].item
            card.definition, card.keywords, card.cost = item, rules.cards[item].keywords, rules.cards[item].cost
            if _can_deal(game, rules, ItemKind.CARD, item, 0) and holds(game, rules, frame, effect.only):
                found += 1
                chosen = item if effect_roll(game, found) == 0 else chosen
    clear(card)
    frame.card = NONE
    return chosen


@kernel
def shop_price(game: Game, rules: Rules, kind: int, price: int) -> int:
    if not is_special(game, HERO, Quantity.PRICE):
        return price
    begin(game, price, NONE, Origin.MECHANIC, kind, False)
    include(game, rules, HERO, HERO, 1 << Quantity.PRICE, 0)
    return max(0, finish(game, rules, price, False))


@kernel
def deal_wares(game: Game, rules: Rules, source: int, kind: int, count: int, odds: OddsRow) -> None:
    """Add items to what is on offer. They depend on the place alone, but for what cannot be held twice."""
    for position in range(count):
        deal_ware(game, rules, source, kind, position, odds)


@kernel
def deal_ware(game: Game, rules: Rules, source: int, kind: int, position: int, odds: OddsRow) -> bool:
    """Say whether there was anything left to deal."""
    other = Purpose.RELIC_OFFER if kind == ItemKind.RELIC else Purpose.CONSUMABLE_OFFER
    key = mix(place_key(game, Purpose.CARD_OFFER if kind == ItemKind.CARD else other), u64(position))
    rarity = roll_rarity(game, rules, odds, first_word(key, 0), source == OfferSource.REWARD)
    item = deal_item(game, rules, kind, rarity, key, game.run.progress.ware_count)
    if item != NONE:
        add_ware(game, rules, source, kind, item, ware_price(game, rules, kind, item) * (source == OfferSource.SHOP))
    return item != NONE


@kernel
def ware_price(game: Game, rules: Rules, kind: int, item: int) -> int:
    return shop_price(game, rules, kind, _price(rules, kind, item))


@inline_kernel
def _price(rules: Rules, kind: int, item: int) -> int:
    if kind == ItemKind.CARD:
        return rules.card_prices[rules.cards[item].rarity]
    if kind == ItemKind.RELIC:
        return rules.relic_prices[rules.auras[item].rarity]
    return rules.consumable_prices[rules.abilities[item].rarity]


@kernel
def add_ware(game: Game, rules: Rules, source: int, kind: int, item: int, price: int) -> None:
    progress = game.run.progress
    ware = game.run.wares[progress.ware_count]
    progress.ware_count += 1
    ware.kind = kind
    ware.item = item
    ware.price = price
    ware.taken = 0
    ware.row = record_offer(game, rules, source, kind, item_symbol(rules, kind, item), price)


@inline_kernel
def mark_taken(game: Game, ware: Ware) -> None:
    # Above any service's limit, so a count past this is never needed.
    ware.taken = min(ware.taken + 1, 255)
    game.ledger.offers[ware.row].taken = True
