"""Measures what an entry leaves behind, by playing plain turns with it and without."""

from echospire_sim.core.combat.piles import discard_hand
from echospire_sim.core.combat.plays import card_in_hand, play_card
from echospire_sim.core.combat.turns import end_turn
from echospire_sim.core.effects.stacks import empty_slots
from echospire_sim.core.effects.triggers import fire, fire_with
from echospire_sim.core.jit import bits, clear, kernel, lowest_bit, noinline_kernel
from echospire_sim.core.limits import ENEMY_SLOTS, FIRST_CONSTRUCT, FIRST_ENEMY, HERO, NONE
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Aim, Decision, Gain, Origin, Quantity, Stage, Trigger, Zone
from echospire_sim.measuring.gains import begin_step, end_step
from echospire_sim.measuring.records import GAINS, Bench, Tally
from echospire_sim.measuring.samples import ENEMY_HP
from echospire_sim.ruleset.schema.triggers import TRIGGERS

_EARLY_TURNS, _LATE_TURNS, _PLAYS = 3, 6, 4
# In tenths: how often a further Construct slot is in use. Plain turns deploy nothing.
_SLOT_USE = 4
# Plain turns set these off. The next are fired once, and all others every second turn.
_NATURAL = sum(
    1 << trigger
    for trigger in (
        Trigger.COMBAT_START,
        Trigger.TURN_START, Trigger.ALLIES_ACT, Trigger.HAND_DRAWN, Trigger.TURN_END, Trigger.ROUND_END,
        Trigger.CARD_STARTED, Trigger.CARD_PLAYED, Trigger.CARD_DRAWN, Trigger.CARD_DISCARDED, Trigger.SHUFFLED,
        Trigger.BLOCK_GAINED, Trigger.BLOCK_BROKEN, Trigger.BLOCKED, Trigger.ATTACKED, Trigger.HP_LOST,
    )
)  # fmt: skip
_ONCE = sum(1 << trigger for trigger, spec in TRIGGERS.items() if not spec.in_fight)
_ONCE |= 1 << Trigger.COMBAT_WON | 1 << Trigger.ENEMY_DIED | 1 << Trigger.DIED


@kernel
def _role_slots(rules: Rules, bench: Bench) -> int:
    slots = 0
    for gain in range(GAINS):
        if bench.roles.statuses[gain] != NONE:
            slots |= 1 << rules.auras[bench.roles.statuses[gain]].slot
    return slots


@kernel
def has_lasting_effects(game: Game, rules: Rules, bench: Bench) -> bool:
    """On the bare board, where there were none."""
    fight = game.fight
    held = (fight.bodies[HERO].held | fight.bodies[FIRST_ENEMY].held) & ~_role_slots(rules, bench)
    has_joined = fight.board.alive & ~(1 << HERO | 1 << FIRST_CONSTRUCT | ENEMY_SLOTS) != 0
    return fight.aura_count > 0 or held != 0 or has_joined or fight.board.base_energy != rules.default_energy


@noinline_kernel
def _restore(game: Game, rules: Rules, bench: Bench) -> None:
    """So that nobody dies, and no status that has been counted by its role is counted again by what it does."""
    slots = _role_slots(rules, bench)
    for slot in bits(game.fight.board.alive):
        body = game.fight.bodies[slot]
        if body.held & slots:
            empty_slots(game, rules, slot, slots)
        body.hp = ENEMY_HP if slot >= FIRST_ENEMY else body.max_hp * 3 // 5 + 1 if slot == HERO else body.hp


@noinline_kernel
def _fire(game: Game, rules: Rules, bench: Bench, tally: Tally, triggers: int) -> None:
    for trigger in bits(triggers & game.fight.listening):
        owner, status = _listener(game, rules, trigger)
        if game.decision == Decision.PLAY:
            begin_step(game, rules, bench, tally)
            fire_with(game, rules, trigger, owner, FIRST_ENEMY, 3, 0, Origin.CARD, max(status, 0))
            end_step(game, rules, bench, tally, True)
            _restore(game, rules, bench)


@kernel
def _listener(game: Game, rules: Rules, trigger: int) -> tuple[int, int]:
    """The first body that listens for a trigger, and the status that it is to be about, or NONE."""
    for index in range(game.fight.aura_count):
        rows = rules.auras[game.fight.auras[index].definition].triggers
        for row in range(rows.first, rows.end):
            if rules.triggers[row].when == trigger:
                return game.fight.auras[index].owner, rules.triggers[row].status
    return HERO, NONE


@noinline_kernel
def _play_turn(game: Game, rules: Rules, bench: Bench, tally: Tally) -> None:
    fight = game.fight
    for _ in range(_PLAYS):
        if game.decision == Decision.PLAY and fight.board.playable:
            position = lowest_bit(fight.board.playable)
            play, card = card_in_hand(game, rules, position), fight.cards[fight.piles[Zone.HAND].cards[position]]
            # A card that the entry made has been counted already.
            if play.symbol != 0:
                fight.board.playable ^= 1 << position
                continue
            tally.of[Gain.LATER_ENERGY] += 10 * (play.cost - card.cost) * fight.reprices
            begin_step(game, rules, bench, tally)
            play_card(game, rules, position, FIRST_ENEMY if play.aim == Aim.ENEMY else HERO)
            end_step(game, rules, bench, tally, True)
            _restore(game, rules, bench)
    if game.decision == Decision.PLAY:
        begin_step(game, rules, bench, tally)
        end_turn(game, rules)
        end_step(game, rules, bench, tally, True)
        _restore(game, rules, bench)


@kernel
def _start_afresh(game: Game, rules: Rules, bench: Bench) -> None:
    """The opening of a first turn, less what it always brings."""
    discard_hand(game, rules)
    begin_step(game, rules, bench, bench.early)
    game.fight.board.turn, game.stage = 0, Stage.TURN_START
    fire(game, rules, Trigger.COMBAT_START)
    end_step(game, rules, bench, bench.early, True)
    _restore(game, rules, bench)
    bench.early.of[Gain.LATER_ENERGY] -= 10 * rules.default_energy
    bench.early.of[Gain.LATER_DRAW] -= 10 * min(rules.default_hand_size, rules.hand_limit)
    bench.early.of[Gain.ACTIVATE] -= 10


@noinline_kernel
def play_turns(game: Game, rules: Rules, bench: Bench, is_next_fight: bool) -> None:
    clear(bench.early)
    clear(bench.late)
    _restore(game, rules, bench)
    if is_next_fight and game.decision == Decision.PLAY:
        _start_afresh(game, rules, bench)
    for turn in range(_EARLY_TURNS + _LATE_TURNS):
        tally = bench.early if turn < _EARLY_TURNS else bench.late
        _fire(game, rules, bench, tally, 0 if turn % 2 else ~(_NATURAL | _ONCE))
        _play_turn(game, rules, bench, tally)
    _fire(game, rules, bench, bench.early, _ONCE)


@noinline_kernel
def add_lasting_effects(game: Game, rules: Rules, bench: Bench, is_next_fight: bool) -> None:
    """What still comes in the late turns is taken to come each turn, unless its source has gone by their end."""
    play_turns(game, rules, bench, is_next_fight)
    # Turns that were cut short cannot be set against the usual ones.
    is_whole, lasts = game.decision == Decision.PLAY, has_lasting_effects(game, rules, bench)
    bench.each_turn.of[Gain.ACTIVATE] += _SLOT_USE * game.fight.bodies[HERO].bonus[Quantity.CONSTRUCT_SLOTS]
    for gain in range(GAINS):
        early = bench.early.of[gain] - bench.usual_early.of[gain]
        late = bench.late.of[gain] - bench.usual_late.of[gain]
        if not is_whole:
            early, late = max(0, early), max(0, late)
        each_turn = (2 * late + _LATE_TURNS) // (2 * _LATE_TURNS) if lasts else 0
        rest = early - _EARLY_TURNS * each_turn if lasts else early + late // 2
        bench.each_turn.of[gain] += each_turn
        bench.now.of[gain] += rest if rest * each_turn >= 0 and abs(rest) > 2 * abs(each_turn) else 0


@kernel
def wanted_by_listeners(game: Game, rules: Rules, bench: Bench) -> int:
    """A mask of the gains that set off the triggers on the board."""
    listening = game.fight.listening
    wants = (listening >> Trigger.CARD_EXHAUSTED & 1) << Gain.EXHAUST
    wants |= (listening >> Trigger.CARD_MUTATED & 1) << Gain.MUTATE
    wants |= (listening >> Trigger.CARD_DRAWN & 1) << Gain.DRAW
    wants |= (listening >> Trigger.CONSTRUCT_DEPLOYED & 1) << Gain.DEPLOY
    wants |= (listening >> Trigger.CONSTRUCT_LOST & 1) << Gain.SACRIFICE
    wants |= (listening >> Trigger.HP_LOST & 1) << Gain.HP_COST
    for trigger in bits(listening):
        status = _listener(game, rules, trigger)[1]
        for gain in range(GAINS):
            wants |= (status != NONE and bench.roles.statuses[gain] == status) << gain
    return wants
