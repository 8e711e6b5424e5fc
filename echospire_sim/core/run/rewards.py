"""What a won fight gives: gold, drops, and a choice of cards."""

from echospire_sim.core.combat.damage import heal
from echospire_sim.core.effects.modifiers import modified
from echospire_sim.core.effects.triggers import fire_with
from echospire_sim.core.jit import kernel
from echospire_sim.core.ledger import open_offer
from echospire_sim.core.limits import HERO, MAX_REWARD_CARDS, NONE
from echospire_sim.core.rng import first_word, place_key, scaled
from echospire_sim.core.run.inventory import change_gold, gain_item, is_held_once
from echospire_sim.core.run.offers import add_ware, deal_ware, deal_wares, mark_taken
from echospire_sim.core.run.realm_map import current_layer_plan
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import ItemKind, OfferSource, Origin, Purpose, Quantity, Stage, Trigger


@kernel
def collect_loot(game: Game, rules: Rules) -> None:
    """Take all that needs no decision."""
    progress = game.run.progress
    loot = rules.loot[game.ledger.combat.tier]
    cause = game.ledger.combat.encounter_id
    progress.node_kind = game.ledger.combat.tier
    key = place_key(game, Purpose.LOOT)
    gold = loot.min_gold + scaled(first_word(key, 0), loot.max_gold - loot.min_gold + 1)
    change_gold(game, rules, gold * rules.difficulties[game.setup.difficulty].gold_percent // 100, cause)
    if loot.heal_percent > 0:
        heal(game, rules, HERO, game.fight.bodies[HERO].max_hp * loot.heal_percent // 100, cause)
    chance = modified(game, rules, HERO, Quantity.CONSUMABLE_ODDS, loot.consumable_percent, NONE, True)
    consumables = int(scaled(first_word(key, 1), 100) < chance)
    relic = NONE if progress.in_transit else current_layer_plan(game, rules).relic
    if loot.relics + consumables > 0 or relic != NONE:
        progress.ware_count = 0
        open_offer(game)
        if relic != NONE and not is_held_once(game, rules, ItemKind.RELIC, relic):
            add_ware(game, rules, OfferSource.DROP, ItemKind.RELIC, relic, 0)
        deal_wares(game, rules, OfferSource.DROP, ItemKind.RELIC, loot.relics - progress.ware_count, rules.item_odds)
        deal_wares(game, rules, OfferSource.DROP, ItemKind.CONSUMABLE, consumables, rules.item_odds)
        game.ledger.offers_made -= progress.ware_count == 0
        for index in range(progress.ware_count):
            ware = game.run.wares[index]
            if ware.kind == ItemKind.RELIC and ware.item + 1 == progress.skipped_relic:
                progress.skipped_relic = 0
            elif gain_item(game, rules, ware.kind, ware.item):
                mark_taken(game, ware)
    fire_with(game, rules, Trigger.REWARD_OFFERED, HERO, HERO, consumables, NONE, Origin.MECHANIC, progress.node_kind)
    game.stage = Stage.CARD_REWARD


@kernel
def offer_cards(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    progress.ware_count = 0
    open_offer(game)
    count = modified(game, rules, HERO, Quantity.REWARD_CARDS, rules.reward_cards, NONE, True)
    progress.allowance = max(0, min(count, MAX_REWARD_CARDS))
    deal_reward_cards(game, rules)


@kernel
def deal_reward_cards(game: Game, rules: Rules) -> None:
    """One card's triggers resolve before the next is dealt, since they may change its odds."""
    progress, odds = game.run.progress, rules.loot[game.ledger.combat.tier].odds
    while progress.allowance > 0:
        progress.allowance -= 1
        if deal_ware(game, rules, OfferSource.REWARD, ItemKind.CARD, progress.ware_count, odds):
            rarity = rules.cards[game.run.wares[progress.ware_count - 1].item].rarity
            fire_with(game, rules, Trigger.CARD_OFFERED, HERO, HERO, 0, NONE, Origin.MECHANIC, rarity)
            if game.fight.listening >> Trigger.CARD_OFFERED & 1:
                game.stage = Stage.CARD_DEALT
                return
    game.stage = Stage.REWARD if progress.ware_count > 0 else Stage.PLACE_DONE


@kernel
def take_ware(game: Game, rules: Rules, index: int) -> None:
    """Take a reward, or buy from a shop."""
    ware = game.run.wares[index]
    mark_taken(game, ware)
    change_gold(game, rules, -ware.price, 0)
    gain_item(game, rules, ware.kind, ware.item)
