"""What the hero carries through a run: the deck, gold, relics and consumables."""

from echospire_sim.core.combat.piles import expect_card, log_card, print_card
from echospire_sim.core.effects.card_statuses import add_to_card
from echospire_sim.core.effects.modifiers import modified
from echospire_sim.core.effects.stacks import add_aura
from echospire_sim.core.effects.triggers import fire_about, fire_on_card, push_effects
from echospire_sim.core.jit import copy_items, inline_kernel, kernel
from echospire_sim.core.ledger import checked, log, run_out_of
from echospire_sim.core.limits import HERO, MAX_DECK, MAX_FRAMES, NONE, Capacity
from echospire_sim.core.lookups import IN_DECK, copies_held, find_aura
from echospire_sim.core.state import CardInstance, Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import EventKind, ItemKind, Keyword, Origin, Quantity, Trigger


@inline_kernel
def item_symbol(rules: Rules, kind: int, item: int) -> int:
    if kind == ItemKind.CARD:
        return rules.cards[item].symbol
    if kind == ItemKind.RELIC:
        return rules.auras[item].symbol
    return rules.abilities[item].symbol if kind == ItemKind.CONSUMABLE else rules.options[item].symbol


@kernel
def is_held_once(game: Game, rules: Rules, kind: int, item: int) -> bool:
    """Whether the hero already has something that cannot be held twice."""
    if kind == ItemKind.RELIC:
        return find_aura(game, HERO, item) != NONE
    if kind != ItemKind.CARD or not rules.cards[item].keywords & Keyword.UNIQUE:
        return False
    return copies_held(game, rules, rules.cards[item].symbol) > 0


@kernel
def has_room_for(game: Game, rules: Rules, kind: int) -> bool:
    if kind == ItemKind.CONSUMABLE:
        return game.run.progress.consumable_count < rules.consumable_slots
    return True


@kernel
def add_to_deck(game: Game, rules: Rules, definition: int) -> int:
    """Give the new card's slot, or NONE if the deck is full."""
    progress = game.run.progress
    if progress.deck_size == MAX_DECK:
        run_out_of(game, rules, Capacity.DECK, rules.cards[definition].symbol)
        return NONE
    card = game.run.deck[progress.deck_size]
    print_card(game, rules, card, definition)
    row = game.ledger.cards[card.tally]
    row.copies += 1
    if row.first_held == NONE:
        row.first_held = progress.depth
    progress.deck_size += 1
    return progress.deck_size - 1


@kernel
def gain_item(game: Game, rules: Rules, kind: int, item: int) -> int:
    """Take a card, relic or consumable if it can be held, and say whether it was."""
    if item == NONE or is_held_once(game, rules, kind, item) or not has_room_for(game, rules, kind):
        return 0
    log(game, rules, EventKind.GAIN, HERO, item_symbol(rules, kind, item), kind, 0, 0)
    if kind == ItemKind.CARD:
        slot = add_to_deck(game, rules, item)
        if slot != NONE:
            fire_on_card(game, rules, Trigger.CARD_ADDED, IN_DECK + slot)
    elif kind == ItemKind.CONSUMABLE:
        progress = game.run.progress
        progress.consumables[progress.consumable_count] = item
        progress.consumable_count += 1
    elif game.work.depth == MAX_FRAMES:
        run_out_of(game, rules, Capacity.PICKUPS, rules.auras[item].symbol)
    else:
        relic = rules.auras[item]
        add_aura(game, rules, HERO, item, Origin.RELIC)
        push_effects(game, relic.on_pickup, HERO, HERO, Origin.RELIC, relic.symbol)
    return 1


@kernel
def remove_from_deck(game: Game, rules: Rules, slot: int) -> None:
    run = game.run
    log_card(game, rules, EventKind.REMOVE, run.deck[slot], 0, 0)
    game.ledger.cards[run.deck[slot].tally].copies -= 1
    run.progress.deck_size -= 1
    copy_items(run.deck, slot, run.deck, slot + 1, run.progress.deck_size - slot)


@kernel
def upgrade_card(game: Game, rules: Rules, card: CardInstance) -> None:
    """Keeps a splice, and whatever else was granted to this copy."""
    base = rules.cards[card.definition]
    log_card(game, rules, EventKind.UPGRADE, card, 0, 0)
    if base.upgrade == card.definition:
        add_to_card(game, rules, card, base.upgrade_status, 1)
        return
    expect_card(game.fight, rules.cards[base.upgrade])
    card.definition = base.upgrade
    card.keywords = card.keywords & ~base.keywords | rules.cards[base.upgrade].keywords
    card.cost = rules.cards[base.upgrade].cost


@kernel
def change_gold(game: Game, rules: Rules, amount: int, cause: int) -> int:
    progress = game.run.progress
    row = game.ledger.run
    if amount > 0:
        amount = max(0, modified(game, rules, HERO, Quantity.GOLD, amount, NONE, True))
    change = checked(game, rules, max(0, progress.gold + amount), cause) - progress.gold
    progress.gold += change
    row.gold_earned = checked(game, rules, row.gold_earned + max(change, 0), cause)
    row.gold_spent = checked(game, rules, row.gold_spent + max(-change, 0), cause)
    if change != 0:
        log(game, rules, EventKind.GOLD, HERO, cause, change, progress.gold, 0)
        trigger = Trigger.GOLD_GAINED if change > 0 else Trigger.GOLD_SPENT
        fire_about(game, rules, trigger, HERO, HERO, abs(change), NONE, Origin.MECHANIC)
    return change
