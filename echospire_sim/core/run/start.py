"""The start of a run: the hero, as the set-up record describes them."""

from echospire_sim.core.combat.turns import reset_board, start_fight
from echospire_sim.core.effects.stacks import add_aura
from echospire_sim.core.effects.totals import reset_totals
from echospire_sim.core.jit import clear, copy_first, inline_kernel, kernel, rarely
from echospire_sim.core.ledger import NO_TALLY
from echospire_sim.core.limits import HERO, MAX_FACTIONS, NONE
from echospire_sim.core.rng import key_place
from echospire_sim.core.run.inventory import add_to_deck, gain_item
from echospire_sim.core.run.quests import enter_realm
from echospire_sim.core.run.shop import add_splice
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import (
    Ability,
    ItemKind,
    Origin,
)


@inline_kernel
def pair_index(hero_class: int, faction: int) -> int:
    return (hero_class + 1) * (MAX_FACTIONS + 1) + faction + 1


@kernel
def begin_run(game: Game, rules: Rules) -> None:
    """Forget any earlier run, and set out from the set-up record."""
    fight = game.fight
    ledger = game.ledger
    clear(game.run.progress)
    key_place(game)
    clear(fight.rolls)
    clear(ledger.run)
    clear(ledger.cards[NO_TALLY])
    ledger.combat_count = ledger.offer_count = ledger.offers_made = 0
    ledger.card_count = NO_TALLY + 1
    fight.charge = fight.listening = fight.card_hooks = fight.aura_count = 0
    fight.auras_expire = fight.has_innate = fight.reprices = False
    clear(fight.bodies[HERO])
    fight.board.primed = 0
    game.work.depth = game.work.queued = game.work.served = 0
    game.run.progress.ambush = NONE
    reset_board(game, rules)
    _create_hero(game, rules)
    _equip_hero(game, rules)
    if game.setup.quest == NONE:
        start_fight(game, rules, game.setup.encounter, 100, 100)
    else:
        enter_realm(game, rules, 0)


@inline_kernel
def _create_hero(game: Game, rules: Rules) -> None:
    setup = game.setup
    progress = game.run.progress
    progress.pair = pair_index(setup.hero_class, setup.faction)
    if setup.hero_class == NONE:
        progress.hero_class.energy = rules.default_energy
        progress.hero_class.hand_size = rules.default_hand_size
        progress.hero_class.innate = progress.hero_class.ultimate = NONE
        progress.hero_class.mechanic_status = progress.hero_class.charge_status = NONE
        progress.hero_class.mechanic_aura = NONE
    else:
        progress.hero_class = rules.classes[setup.hero_class]
    progress.abilities[Ability.INNATE] = progress.hero_class.innate
    progress.abilities[Ability.ULTIMATE] = progress.hero_class.ultimate
    progress.abilities[Ability.PASSIVE] = NONE
    hero = game.fight.bodies[HERO]
    hero.hp = setup.hp
    hero.max_hp = setup.max_hp
    hero.move = NONE
    hero.born = 1
    reset_totals(game, rules, HERO)
    if progress.hero_class.mechanic_aura != NONE:
        add_aura(game, rules, HERO, progress.hero_class.mechanic_aura, Origin.MECHANIC)
    if setup.quest != NONE:
        run_rules = rules.quests[setup.quest].run_rules
        for entry in range(run_rules.first, run_rules.first + run_rules.count):
            add_aura(game, rules, HERO, rules.pool_entries[entry].item, Origin.MECHANIC)
    if setup.faction != NONE and (setup.quest == NONE or rules.quests[setup.quest].lends_passive):
        faction = rules.factions[setup.faction]
        progress.abilities[Ability.PASSIVE] = faction.ability
        if faction.passive != NONE:
            add_aura(game, rules, HERO, faction.passive, Origin.PASSIVE)


@inline_kernel
def _equip_hero(game: Game, rules: Rules) -> None:
    setup = game.setup
    progress = game.run.progress
    progress.gold = rules.starting_gold + setup.extra_gold
    for number in range(setup.deck_size):
        add_to_deck(game, rules, setup.deck[number])
        if rarely(setup.splices[number]):
            add_splice(rules, game.run.deck[number], setup.splices[number] - 1)
    for number in range(setup.relic_count):
        on_pickup = rules.auras[setup.relics[number]].on_pickup
        # A run's hero picks its relics up now. A scenario's has already done so.
        if setup.quest != NONE and on_pickup.end > on_pickup.first:
            gain_item(game, rules, ItemKind.RELIC, setup.relics[number])
        else:
            add_aura(game, rules, HERO, setup.relics[number], Origin.RELIC)
    progress.consumable_count = setup.consumable_count
    if setup.consumable_count > 0:
        copy_first(progress.consumables, setup.consumables, setup.consumable_count)
