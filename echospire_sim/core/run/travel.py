"""The course of a run: travel, the nodes, and its end."""

from echospire_sim.core.combat.turns import record_fight, reset_board, start_fight
from echospire_sim.core.effects.stacks import drop_auras_of
from echospire_sim.core.effects.totals import MAX_RATIO
from echospire_sim.core.effects.triggers import fire, fire_with, push_effects
from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.jit import clear, inline_kernel, kernel
from echospire_sim.core.ledger import end_run, hit_cap, log, note
from echospire_sim.core.limits import HERO, MAX_LANES, MAX_LAYERS, MAX_VALUE, NONE
from echospire_sim.core.rng import first_word, from_pool, key_place, place_key, scaled
from echospire_sim.core.run.minigames import begin_minigame
from echospire_sim.core.run.quests import check_objectives, enter_realm, is_last_node, punish_missed_objectives
from echospire_sim.core.run.realm_map import (
    current_layer_plan,
    current_node,
    layer_count,
    look_ahead,
    realm_plan,
    reveal_realm,
)
from echospire_sim.core.run.rewards import collect_loot, deal_reward_cards, offer_cards
from echospire_sim.core.run.sanctuary import offer_services, open_sanctuary
from echospire_sim.core.run.shop import open_shop, reprice_wares
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import (
    Cap,
    Decision,
    EventKind,
    Feat,
    NodeKind,
    Origin,
    Outcome,
    Purpose,
    Stage,
    Trigger,
)

NODE_PLACES = MAX_LAYERS * MAX_LANES


@inline_kernel
def _move_to(game: Game, place: int) -> None:
    game.run.progress.place = place
    game.run.progress.place_symbol = 0
    key_place(game)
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
        progress.node_kind = NodeKind.ANOMALY
        note(game, rules, EventKind.TRANSIT, 0, 0)
        _tell(game, rules, from_pool(rules, events, first_word(key, 1)))
    else:
        _approach(game, rules)


@kernel
def _approach(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    progress.in_transit = False
    _move_to(game, progress.layer * MAX_LANES + progress.lane)
    game.stage = Stage.ARRIVAL
    fire_with(game, rules, Trigger.NODE_ENTERED, HERO, HERO, 0, NONE, Origin.MECHANIC, current_node(game).kind)
    if is_last_node(game, rules):
        punish_missed_objectives(game, rules)


@kernel
def _arrive(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    node = current_node(game)
    progress.node_kind = node.kind
    title = current_layer_plan(game, rules).symbol
    log(game, rules, EventKind.NODE, HERO, title, node.kind, progress.depth, progress.lane)
    if node.kind in FIGHT_NODES:
        if node.kind == NodeKind.BOSS:
            progress.bosses[progress.realm] = node.content
        start_scaled_fight(game, rules, node.content)
    elif node.kind == NodeKind.ANOMALY:
        _tell(game, rules, node.content)
    elif node.kind == NodeKind.SANCTUARY:
        open_sanctuary(game, rules)
    elif node.kind == NodeKind.SHOP:
        open_shop(game, rules)
    elif node.content != NONE:
        begin_minigame(game, rules, node.content)
    else:
        reveal_realm(game, rules)
        game.stage = Stage.PLACE_DONE


@kernel
def _tell(game: Game, rules: Rules, index: int) -> None:
    story = rules.stories[index]
    game.run.progress.place_symbol = story.symbol
    game.run.progress.feats[Feat.EVENTS_MET] += 1
    note(game, rules, EventKind.STORY, story.symbol, 0)
    push_effects(game, story.effects, HERO, HERO, Origin.EVENT, story.symbol)
    game.stage = Stage.EVENT_OVER


@kernel
def start_scaled_fight(game: Game, rules: Rules, encounter: int) -> None:
    """Start an encounter, scaled for the realm, the difficulty and the tier."""
    realm = realm_plan(game, rules)
    difficulty = rules.difficulties[game.setup.difficulty]
    quest = rules.quests[game.setup.quest]
    tier = game.setup.tier
    hp = realm.hp_percent * difficulty.hp_percent * (100 + tier * quest.hp_percent_per_tier)
    damage = realm.damage_percent * difficulty.damage_percent * (100 + tier * quest.damage_percent_per_tier)
    hp, damage = hp // 10_000, damage // 10_000
    start_fight(game, rules, encounter, min(hp, MAX_VALUE), min(damage, MAX_RATIO))
    if hp > MAX_VALUE or damage > MAX_RATIO:
        hit_cap(game, rules, Cap.CAPACITY, game.run.progress.place_symbol)


@kernel
def advance_run(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    stage = game.stage
    if stage == Stage.FIGHT_OVER:
        _leave_fight(game, rules)
    elif stage == Stage.CARD_REWARD:
        offer_cards(game, rules)
    elif stage == Stage.CARD_DEALT:
        deal_reward_cards(game, rules)
    elif stage == Stage.REWARD:
        game.stage, game.decision = Stage.PLACE_DONE, Decision.REWARD
    elif stage == Stage.EVENT_OVER:
        game.stage = Stage.PLACE_DONE
        if progress.ambush != NONE:
            start_scaled_fight(game, rules, progress.ambush)
            progress.ambush = NONE
    elif stage == Stage.SHOP:
        reprice_wares(game, rules)
        game.decision = Decision.SHOP
    elif stage == Stage.SANCTUARY:
        offer_services(game, rules)
    elif stage == Stage.MAP:
        look_ahead(game, rules)
        game.decision = Decision.ROUTE
    elif stage == Stage.MINIGAME:
        game.decision = Decision.MINIGAME
    elif stage == Stage.ARRIVAL:
        _arrive(game, rules)
    elif progress.in_transit:
        _approach(game, rules)
    else:
        _clear_node(game, rules)


@inline_kernel
def _leave_fight(game: Game, rules: Rules) -> None:
    record_fight(game, rules, Outcome.WIN)
    if game.setup.quest == NONE:
        # The board stays as it ended, to be looked at.
        end_run(game, game.ledger.combat.outcome)
        return
    game.run.progress.feats[feat_for_winning(game.ledger.combat.tier)] += game.ledger.combat.outcome == Outcome.WIN
    reset_board(game, rules)
    drop_auras_of(game, rules, ~(1 << HERO))
    if game.ledger.combat.outcome == Outcome.VIP_LOST or is_last_node(game, rules):
        game.stage = Stage.PLACE_DONE
    else:
        collect_loot(game, rules)


@inline_kernel
def _clear_node(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    game.ledger.run.nodes_cleared += 1
    check_objectives(game, rules)
    game.stage = Stage.MAP
    if progress.layer + 1 < layer_count(game, rules):
        return
    game.ledger.run.realms_completed += 1
    if is_last_node(game, rules):
        end_run(game, Outcome.WIN)
    else:
        enter_realm(game, rules, progress.realm + 1)


@kernel
def close_run(game: Game, rules: Rules) -> None:
    """Finish the ledger of a run that has just ended."""
    row = game.ledger.run
    game.decision = Decision.OVER
    if game.fight.board.active:
        if game.stage == Stage.REFILLED:
            # The turn had begun, and telemetry counts a passive as its trigger is queued.
            fire(game, rules, Trigger.TURN_START)
        record_fight(game, rules, row.outcome)
    # An overflow has named its cause already.
    if row.outcome != Outcome.WIN and row.death_cause == 0:
        row.death_cause = game.run.progress.place_symbol
        if game.stage == Stage.ARRIVAL and game.work.depth > 0:
            # Between places, only a missed objective is running.
            row.death_cause = game.work.frames[game.work.depth - 1].cause
    note(game, rules, EventKind.RUN_END, row.death_cause, row.outcome)


@kernel
def feat_for_winning(tier: int) -> int:
    if tier == NodeKind.SKIRMISH:
        return Feat.SKIRMISHES_WON
    if tier == NodeKind.PROTECTION:
        return Feat.VIPS_SAVED
    return Feat.ELITES_WON if tier == NodeKind.ELITE else Feat.BOSSES_WON
