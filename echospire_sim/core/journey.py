"""The course of a run: its start, travel, the nodes, and its end."""

from echospire_sim.core.auras import add_aura, expire_auras, remove_aura, reset_modifiers
from echospire_sim.core.belongings import add_to_deck
from echospire_sim.core.combat import record_fight, reset_board, start_fight
from echospire_sim.core.jit import clear, copy_items, inline_kernel, kernel
from echospire_sim.core.ledger import NO_TALLY, end_run, log, note
from echospire_sim.core.limits import HERO, MAX_FACTIONS, MAX_LANES, MAX_LAYERS, MAX_NUMBER, NONE
from echospire_sim.core.realm_map import current_node, layer_count, look_ahead, realm_plan, reveal_realm
from echospire_sim.core.rewards import collect_loot, offer_cards
from echospire_sim.core.rng import first_word, from_pool, place_key, scaled
from echospire_sim.core.sanctuary import offer_services, open_sanctuary
from echospire_sim.core.shop import open_shop
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.triggers import push_effects
from echospire_sim.core.vocabulary import (
    Ability,
    Decision,
    EventKind,
    Lifetime,
    NodeKind,
    Origin,
    Outcome,
    Purpose,
    Stage,
)

NODE_PLACES = MAX_LAYERS * MAX_LANES


@inline_kernel
def pair_index(hero_class: int, faction: int) -> int:
    return (hero_class + 1) * (MAX_FACTIONS + 1) + faction + 1


@kernel
def begin_run(game: Game, rules: Rules) -> None:
    """Forget any earlier run, and set out from the set-up record."""
    fight = game.fight
    ledger = game.ledger
    clear(game.run.progress)
    clear(fight.rolls)
    clear(ledger.run)
    clear(ledger.cards[NO_TALLY])
    ledger.combat_count = ledger.offer_count = ledger.offers_made = 0
    ledger.card_count = NO_TALLY + 1
    fight.charge = fight.listening = fight.aura_count = 0
    fight.auras_expire = False
    game.work.depth = game.work.queued = game.work.served = 0
    game.run.progress.ambush = NONE
    reset_board(game)
    _create_hero(game, rules)
    _equip_hero(game, rules)
    if game.setup.quest == NONE:
        start_fight(game, rules, game.setup.encounter, 100, 100)
    else:
        _enter_realm(game, rules, 0)


@inline_kernel
def _create_hero(game: Game, rules: Rules) -> None:
    setup = game.setup
    progress = game.run.progress
    progress.pair = pair_index(setup.hero_class, setup.faction)
    if setup.hero_class == NONE:
        progress.hero_class.energy = rules.default_energy
        progress.hero_class.hand_size = rules.default_hand_size
        progress.hero_class.innate = progress.hero_class.ultimate = NONE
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
    reset_modifiers(game, rules, HERO)
    if setup.faction != NONE:
        faction = rules.factions[setup.faction]
        progress.abilities[Ability.PASSIVE] = faction.ability
        if faction.passive != NONE:
            add_aura(game, rules, HERO, faction.passive, 1, Origin.PASSIVE, NO_TALLY)


@inline_kernel
def _equip_hero(game: Game, rules: Rules) -> None:
    setup = game.setup
    progress = game.run.progress
    progress.gold = rules.starting_gold + setup.extra_gold
    for number in range(setup.deck_size):
        add_to_deck(game, rules, setup.deck[number])
    for number in range(setup.relic_count):
        add_aura(game, rules, HERO, setup.relics[number], 1, Origin.RELIC, NO_TALLY)
    progress.consumable_count = setup.consumable_count
    if setup.consumable_count > 0:
        copy_items(progress.consumables, 0, setup.consumables, 0, setup.consumable_count)


@kernel
def _enter_realm(game: Game, rules: Rules, realm: int) -> None:
    progress = game.run.progress
    progress.realm = realm
    progress.plan = rules.quests[game.setup.quest].realms.first + realm
    progress.layer = NONE
    progress.lane = progress.layers_dealt = 0
    progress.anchor_dealt = progress.revealed = False
    progress.bosses[realm] = NONE
    note(game, rules, EventKind.REALM, 0, realm + 1)
    game.stage = Stage.MAP


@inline_kernel
def _move_to(game: Game, place: int) -> None:
    game.run.progress.place = place
    game.run.progress.place_symbol = 0
    clear(game.fight.rolls)


@kernel
def travel(game: Game, rules: Rules, lane: int) -> None:
    """Set out for a node of the next layer. The jump may be interrupted, but only once."""
    progress = game.run.progress
    node = (progress.layer + 1) * MAX_LANES + lane
    _move_to(game, node + NODE_PLACES * (progress.lane + 1))
    progress.layer += 1
    progress.lane = lane
    progress.depth += 1
    key = place_key(game, Purpose.TRANSIT)
    events = realm_plan(game, rules).transit
    chance = rules.transit_percent * rules.difficulties[game.setup.difficulty].transit_percent
    # Entering a realm crosses no edge of its map.
    if progress.layer > 0 and events.count > 0 and scaled(first_word(key, 0), 100 * 100) < chance:
        progress.in_transit = True
        note(game, rules, EventKind.TRANSIT, 0, 0)
        _tell(game, rules, from_pool(rules, events, first_word(key, 1)))
    else:
        _arrive(game, rules)


@kernel
def _arrive(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    progress.in_transit = False
    _move_to(game, progress.layer * MAX_LANES + progress.lane)
    node = current_node(game)
    log(game, rules, EventKind.NODE, HERO, 0, node.kind, progress.depth, progress.lane)
    if node.kind <= NodeKind.BOSS:
        if node.kind == NodeKind.BOSS:
            progress.bosses[progress.realm] = node.content
        _fight(game, rules, node.content)
    elif node.kind == NodeKind.ANOMALY:
        _tell(game, rules, node.content)
    elif node.kind == NodeKind.SANCTUARY:
        open_sanctuary(game, rules)
    elif node.kind == NodeKind.SHOP:
        open_shop(game, rules)
    else:
        reveal_realm(game, rules)
        game.stage = Stage.PLACE_DONE


@kernel
def _tell(game: Game, rules: Rules, index: int) -> None:
    story = rules.stories[index]
    game.run.progress.place_symbol = story.symbol
    note(game, rules, EventKind.STORY, story.symbol, 0)
    push_effects(game, story.effects, HERO, HERO, Origin.EVENT, story.symbol)
    game.stage = Stage.EVENT_OVER


@kernel
def _fight(game: Game, rules: Rules, encounter: int) -> None:
    """Start an encounter, scaled for the realm, the difficulty and the tier."""
    realm = realm_plan(game, rules)
    difficulty = rules.difficulties[game.setup.difficulty]
    quest = rules.quests[game.setup.quest]
    tier = game.setup.tier
    hp = realm.hp_percent * difficulty.hp_percent * (100 + tier * quest.hp_percent_per_tier)
    damage = realm.damage_percent * difficulty.damage_percent * (100 + tier * quest.damage_percent_per_tier)
    start_fight(game, rules, encounter, min(hp // 10_000, MAX_NUMBER), min(damage // 10_000, MAX_NUMBER))


@kernel
def advance_run(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    stage = game.stage
    if stage == Stage.FIGHT_OVER:
        _leave_fight(game, rules)
    elif stage == Stage.CARD_REWARD:
        offer_cards(game, rules)
    elif stage == Stage.EVENT_OVER:
        game.stage = Stage.PLACE_DONE
        if progress.ambush != NONE:
            _fight(game, rules, progress.ambush)
            progress.ambush = NONE
    elif stage == Stage.SHOP:
        game.decision = Decision.SHOP
    elif stage == Stage.SANCTUARY:
        offer_services(game, rules)
    elif stage == Stage.MAP:
        look_ahead(game, rules)
        game.decision = Decision.ROUTE
    elif progress.in_transit:
        _arrive(game, rules)
    else:
        _clear_node(game, rules)


@inline_kernel
def _is_last_node(game: Game, rules: Rules) -> bool:
    progress = game.run.progress
    last_realm = progress.plan + 1 == rules.quests[game.setup.quest].realms.end
    return last_realm and progress.layer + 1 == layer_count(game, rules) and not progress.in_transit


@inline_kernel
def _leave_fight(game: Game, rules: Rules) -> None:
    record_fight(game, rules, Outcome.WIN)
    if game.setup.quest == NONE:
        # The board stays as it ended, to be looked at.
        end_run(game, game.ledger.combat.outcome)
        return
    reset_board(game)
    expire_auras(game, rules, NONE, ~(1 << HERO))
    if game.ledger.combat.outcome == Outcome.VIP_LOST or _is_last_node(game, rules):
        game.stage = Stage.PLACE_DONE
    else:
        collect_loot(game, rules)


@inline_kernel
def _clear_node(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    game.ledger.run.nodes_cleared += 1
    game.stage = Stage.MAP
    if progress.layer + 1 < layer_count(game, rules):
        return
    game.ledger.run.realms_completed += 1
    if _is_last_node(game, rules):
        end_run(game, Outcome.WIN)
    else:
        _end_realm_statuses(game, rules)
        _enter_realm(game, rules, progress.realm + 1)


@kernel
def _end_realm_statuses(game: Game, rules: Rules) -> None:
    """Any shorter-lived status that the hero holds now is waiting for the next fight, and stays."""
    for index in range(game.fight.aura_count - 1, NONE, -1):
        aura = game.fight.auras[index]
        if rules.auras[aura.definition].lifetime == Lifetime.REALM:
            remove_aura(game, rules, HERO, aura.definition, aura.stacks)


@kernel
def close_run(game: Game, rules: Rules) -> None:
    """Finish the ledger of a run that has just ended."""
    row = game.ledger.run
    game.decision = Decision.OVER
    if game.fight.board.active:
        record_fight(game, rules, row.outcome)
    row.death_cause = 0 if row.outcome == Outcome.WIN else game.run.progress.place_symbol
    note(game, rules, EventKind.RUN_END, row.death_cause, row.outcome)
