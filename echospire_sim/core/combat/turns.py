"""The course of a fight: its start, the three phases of a turn, and its end."""

from echospire_sim.core.combat.bodies import spawn
from echospire_sim.core.combat.costs import price_hand
from echospire_sim.core.combat.damage import shed_block
from echospire_sim.core.combat.enemies import line_up_constructs, lock_intents, next_construct_fires, next_enemy_acts
from echospire_sim.core.combat.piles import clear_piles, discard_hand, draw_cards, end_card_changes, lay_out_deck
from echospire_sim.core.combat.plays import announce_card, play_waiting_card, playable_cards, put_card_away
from echospire_sim.core.effects.modifiers import is_special, modified
from echospire_sim.core.effects.stacks import change_stacks, decay_statuses, empty_slots, expire_auras, primer_bits
from echospire_sim.core.effects.statuses import loses_action
from echospire_sim.core.effects.triggers import fire, push_effects
from echospire_sim.core.groups import MID_PLAY_STAGES, TURN_END_STAGES
from echospire_sim.core.jit import clear, inline_kernel, kernel, rarely
from echospire_sim.core.ledger import NO_TALLY, checked, hit_cap, log, note
from echospire_sim.core.limits import CONSTRUCT_SLOTS, ENEMY_SLOTS, FIRST_ENEMY, FRIEND_SLOTS, HERO, NONE, VIP
from echospire_sim.core.rng import place_key, seed_stream
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import (
    Cap,
    Decision,
    EventKind,
    Lifetime,
    Origin,
    Outcome,
    Period,
    Purpose,
    Quantity,
    Stage,
    Trigger,
    Verb,
)


@kernel
def reset_board(game: Game, rules: Rules) -> None:
    """Leave the hero standing alone, as between fights."""
    fight, hero = game.fight, game.fight.bodies[HERO]
    if fight.board.spawned and hero.held:
        empty_slots(game, rules, HERO, ~fight.board.carried)
    was_primed = fight.board.primed
    clear(fight.board)
    clear_piles(fight)
    fight.board.alive = 1 << HERO
    fight.board.limbo = fight.board.encounter = NONE
    hero.block = 0
    fight.board.guards = (hero.bonus[Quantity.TAUNT] > 0) << HERO
    fight.board.primed = was_primed & primer_bits(HERO)


@kernel
def start_fight(game: Game, rules: Rules, encounter: int, hp_percent: int, damage_percent: int) -> None:
    """Begin an encounter or, if that is NONE, the set-up's own opponents."""
    fight = game.fight
    progress = game.run.progress
    reset_board(game, rules)
    board = fight.board
    board.active = True
    board.encounter = encounter
    board.base_energy = progress.hero_class.energy
    board.enemy_hp_percent = hp_percent
    board.enemy_damage_percent = damage_percent
    if progress.hero_class.charge_period != Period.RUN:
        fight.charge = 0
    seed_stream(fight.shuffles, place_key(game, Purpose.SHUFFLE))
    lay_out_deck(game)
    row = game.ledger.combat
    clear(row)
    row.hp_start = fight.bodies[HERO].hp
    if encounter != NONE:
        _spawn_encounter(game, rules, encounter)
    if game.setup.quest == NONE:
        _apply_setup(game, rules)
    fire(game, rules, Trigger.COMBAT_START)
    game.stage = Stage.TURN_START


@inline_kernel
def _spawn_encounter(game: Game, rules: Rules, encounter: int) -> None:
    defined = rules.encounters[encounter]
    game.run.progress.place_symbol = game.ledger.combat.encounter_id = defined.symbol
    game.ledger.combat.tier = defined.tier
    game.fight.board.turn_limit = defined.turns
    log(game, rules, EventKind.FIGHT, HERO, defined.symbol, defined.tier, game.fight.bodies[HERO].hp, 0)
    if defined.vip != NONE:
        spawn(game, rules, VIP, defined.vip, 0)
    for number in range(defined.count):
        spawn(game, rules, FIRST_ENEMY + number, defined.enemies[number], 0)
    if rarely(defined.opening.end > defined.opening.first):
        push_effects(game, defined.opening, HERO, HERO, Origin.EVENT, defined.symbol)


@inline_kernel
def _apply_setup(game: Game, rules: Rules) -> None:
    setup = game.setup
    for number in range(setup.opponent_count):
        spawn(game, rules, FIRST_ENEMY + number, setup.opponents[number].unit, setup.opponents[number].hp)
    for number in range(setup.mark_count):
        mark = setup.marks[number]
        if mark.verb == Verb.STATUS:
            change_stacks(game, rules, mark.body, mark.subject, mark.amount, Origin.EVENT, NO_TALLY)
        else:
            game.fight.bodies[mark.body].block = min(mark.amount, rules.max_block)


@inline_kernel
def advance_fight(game: Game, rules: Rules) -> bool:
    """Go on through the turn's stages, in order, until one sets off effects or asks the player.

    Say whether that opened an Action phase.
    """
    if game.stage in MID_PLAY_STAGES:
        if game.stage == Stage.CARD_RESOLVED:
            announce_card(game, rules)
            game.stage = Stage.CARD_DONE
        if rarely(game.work.queued):
            return False
        put_card_away(game, rules)
        game.stage = Stage.ACTION_PHASE
        if rarely(game.work.queued):
            return False
    if rarely(is_decided(game)):
        _conclude(game, rules)
        return False
    is_between_turns = game.stage != Stage.ACTION_PHASE
    if is_between_turns:
        if game.stage in TURN_END_STAGES:
            _purge(game, rules)
        _initialize(game, rules)
    if not _is_at(game, Stage.ACTION_PHASE):
        return False
    if rarely(game.fight.board.waiting_plays):
        play_waiting_card(game, rules)
        return is_between_turns
    if rarely(game.fight.reprices):
        price_hand(game, rules)
    game.fight.board.playable = playable_cards(game, rules)
    game.decision = Decision.PLAY
    return is_between_turns


@inline_kernel
def is_decided(game: Game) -> bool:
    return game.fight.board.alive & ENEMY_SLOTS == 0 or game.fight.board.vip_lost


@inline_kernel
def _is_at(game: Game, stage: int) -> bool:
    """Whether this stage is next, with nothing to resolve before it."""
    return game.stage == stage and game.work.depth | game.work.queued | game.decision == Decision.NONE


@inline_kernel
def _initialize(game: Game, rules: Rules) -> None:
    board = game.fight.board
    if _is_at(game, Stage.TURN_START):
        _begin_turn(game, rules)
        game.stage = Stage.REFILLED
    if _is_at(game, Stage.REFILLED):
        fire(game, rules, Trigger.TURN_START)
        if board.alive & CONSTRUCT_SLOTS:
            line_up_constructs(game, rules, False)
        game.stage = Stage.OPENING_CONSTRUCTS
    if _is_at(game, Stage.OPENING_CONSTRUCTS):
        if board.waiting:
            next_construct_fires(game, rules)
            return
        fire(game, rules, Trigger.ALLIES_ACT)
        game.stage = Stage.DRAW
    if _is_at(game, Stage.DRAW):
        draw_cards(game, rules, _hand_size(game, rules))
        board.draws_owed = 0
        fire(game, rules, Trigger.HAND_DRAWN)
        game.stage = Stage.INTENTS
    if _is_at(game, Stage.INTENTS):
        lock_intents(game, rules)
        game.stage = Stage.ACTION_PHASE


@inline_kernel
def _begin_turn(game: Game, rules: Rules) -> None:
    """Reset the counters and refill Energy."""
    fight = game.fight
    board = fight.board
    hero = fight.bodies[HERO]
    board.turn += 1
    board.last_turn = board.this_turn
    clear(board.this_turn)
    board.hand_discarded = False
    if game.run.progress.hero_class.charge_period == Period.TURN:
        fight.charge = 0
    if board.turn == 1:
        fight.charge = max(fight.charge, game.setup.charge)
    income = modified(game, rules, HERO, Quantity.ENERGY, board.base_energy, NONE, False)
    board.energy = checked(game, rules, max(0, income), 0)
    log(game, rules, EventKind.TURN, HERO, 0, board.energy, hero.hp, hero.block)
    # Only now, so that the log shows what it spends as part of the new turn.
    if is_special(game, HERO, Quantity.ENERGY):
        modified(game, rules, HERO, Quantity.ENERGY, board.base_energy, NONE, True)


@inline_kernel
def _hand_size(game: Game, rules: Rules) -> int:
    size = modified(game, rules, HERO, Quantity.DRAW, game.run.progress.hero_class.hand_size, NONE, True)
    return size + game.fight.board.draws_owed


@inline_kernel
def end_turn(game: Game, rules: Rules) -> None:
    note(game, rules, EventKind.END_TURN, 0, game.fight.board.energy)
    loses_action(game, rules, HERO)
    fire(game, rules, Trigger.TURN_END)
    if game.fight.board.alive & CONSTRUCT_SLOTS:
        line_up_constructs(game, rules, True)
    game.stage = Stage.CLOSING_CONSTRUCTS


@inline_kernel
def _purge(game: Game, rules: Rules) -> None:
    if run_enemy_phase(game, rules):
        return
    if _is_at(game, Stage.ENEMIES):
        fire(game, rules, Trigger.ROUND_END)
        game.stage = Stage.UPKEEP
    if _is_at(game, Stage.UPKEEP):
        _upkeep(game, rules)


@inline_kernel
def run_enemy_phase(game: Game, rules: Rules) -> bool:
    """Go on from the end of the turn to the next Construct's or enemy's action, and say whether there was one."""
    board = game.fight.board
    if game.stage == Stage.CLOSING_CONSTRUCTS:
        if board.waiting:
            next_construct_fires(game, rules)
            return True
        board.hand_discarded = True
        discard_hand(game, rules)
        game.stage = Stage.ENEMY_BLOCK
    if _is_at(game, Stage.ENEMY_BLOCK):
        board.waiting = board.alive & ENEMY_SLOTS
        shed_block(game, rules, board.waiting)
        game.stage = Stage.ENEMIES
    if _is_at(game, Stage.ENEMIES) and board.waiting:
        next_enemy_acts(game, rules)
        return True
    return False


@inline_kernel
def _upkeep(game: Game, rules: Rules) -> None:
    board = game.fight.board
    shed_block(game, rules, board.alive & FRIEND_SLOTS)
    decay_statuses(game, rules)
    if board.cards_modified:
        end_card_changes(game, rules)
    game.stage = Stage.TURN_START
    if board.turn == board.turn_limit:
        _conclude(game, rules)
    elif board.turn >= rules.turns_per_fight:
        hit_cap(game, rules, Cap.TURNS, game.ledger.combat.encounter_id)


@kernel
def _conclude(game: Game, rules: Rules) -> None:
    """The enemies are dead or outlasted, or the VIP is lost. What follows still counts as part of the fight."""
    game.stage = Stage.FIGHT_OVER
    if game.fight.board.vip_lost:
        encounter = rules.encounters[game.fight.board.encounter]
        push_effects(game, encounter.penalty, HERO, HERO, Origin.EVENT, encounter.symbol)
    else:
        fire(game, rules, Trigger.COMBAT_WON)
    if game.setup.quest != NONE:
        # Before those effects resolve, so that a status that they give waits for the next fight.
        game.fight.board.hand_discarded = False
        expire_auras(game, rules, Lifetime.COMBAT, 0)


@kernel
def record_fight(game: Game, rules: Rules, outcome: int) -> None:
    ledger = game.ledger
    board = game.fight.board
    row = ledger.combat
    row.outcome = Outcome.VIP_LOST if outcome == Outcome.WIN and board.vip_lost else outcome
    row.combat = ledger.combat_count + 1
    row.realm = game.run.progress.realm + 1
    row.realm_id = game.run.progress.realms_seen[game.run.progress.realm]
    row.depth = game.run.progress.depth
    row.turns = board.turn
    row.hp_end = game.fight.bodies[HERO].hp
    row.max_hp = game.fight.bodies[HERO].max_hp
    log(game, rules, EventKind.FIGHT_END, HERO, row.encounter_id, row.outcome, row.hp_end, 0)
    board.active = False
    ledger.run.total_turns += board.turn
    ledger.combats[ledger.combat_count] = row
    ledger.combat_count += 1
