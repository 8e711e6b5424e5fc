"""Sets up a sample board, and plays on it."""

from echospire_sim.core.combat.bodies import spawn
from echospire_sim.core.combat.enemies import lock_intents
from echospire_sim.core.combat.piles import draw_cards, lift, put
from echospire_sim.core.combat.turns import advance_fight
from echospire_sim.core.effects.stacks import change_stacks
from echospire_sim.core.groups import FIGHT_STAGES, PICK_DECISIONS
from echospire_sim.core.jit import kernel, noinline_kernel, u64
from echospire_sim.core.ledger import NO_TALLY
from echospire_sim.core.limits import FIRST_CONSTRUCT, FIRST_ENEMY, HERO, NONE
from echospire_sim.core.run.start import pair_index
from echospire_sim.core.runtime.codes import CodeSet
from echospire_sim.core.state import Game
from echospire_sim.core.step import deal_run
from echospire_sim.core.tables import Rules
from echospire_sim.core.verbs.choices import answer
from echospire_sim.core.verbs.interpreter import resolve
from echospire_sim.core.vocabulary import Counter, Decision, Gain, Origin, Stage, Zone
from echospire_sim.measuring.records import GAINS, Bench
from echospire_sim.measuring.samples import ALLY, ALLY_HP, CARDS, ENEMY, ENEMY_HP, FIRST_CARD, GOLD, MAX_HP

# The roles of the statuses that the hero wants an enemy to have.
DEBUFFS = CodeSet(Gain.EXPOSURE, Gain.WEAKNESS, Gain.STUN, Gain.PRIMING)
_COUNTERS = len(Counter)
_DECK, _HAND, _DISCARDS = 20, 3, 5
# More than any step takes that does not loop.
_MOST_STAGES = 200


@noinline_kernel
def set_board(game: Game, rules: Rules, bench: Bench, number: int) -> None:
    """The Action phase of a hero with no class, with one ally, against one enemy."""
    sample, setup, fight = bench.boards[number], game.setup, game.fight
    setup.hero_class = setup.faction = setup.quest = setup.difficulty = setup.encounter = NONE
    setup.hp, setup.max_hp, setup.deck_size = sample.hp, MAX_HP, _DECK
    for slot in range(_DECK):
        setup.deck[slot] = FIRST_CARD + 2 * (slot % CARDS)
    game.logging = False
    deal_run(game, rules, u64(number))
    # So that there are pools to deal from, and a map to reveal.
    game.run.progress.pair, game.run.progress.gold, setup.quest = pair_index(0, 0), GOLD, 0
    game.run.progress.ambush = NONE
    fight.board.turn, fight.board.energy, game.stage = sample.turn, sample.energy, Stage.ACTION_PHASE
    add_ally(game, rules, FIRST_CONSTRUCT)
    add_enemy(game, rules, FIRST_ENEMY, sample.enemy_max_hp)
    _move_cards(game, rules, Zone.DISCARD, _DISCARDS)
    draw_cards(game, rules, _HAND)
    for counter in range(_COUNTERS):
        fight.board.this_turn.of[counter] = sample.counters[counter]
    for gain in range(GAINS):
        if sample.levels[gain] > 0:
            raise_level(game, rules, bench, gain, sample.levels[gain])
    for slot in range(rules.slot_count):
        modifiers = rules.auras[rules.slots[slot]].modifiers
        if modifiers.first == modifiers.end:
            give(game, rules, HERO, rules.slots[slot], sample.stacks)
            give(game, rules, FIRST_ENEMY, rules.slots[slot], sample.stacks)
    fight.board.last_turn = fight.board.this_turn
    bench.choice = number


@noinline_kernel
def add_enemy(game: Game, rules: Rules, slot: int, max_hp: int) -> None:
    body = spawn(game, rules, slot, ENEMY, max_hp)
    body.hp, body.born = ENEMY_HP, 1
    lock_intents(game, rules)


@kernel
def add_ally(game: Game, rules: Rules, slot: int) -> None:
    body = spawn(game, rules, slot, ALLY, 2 * ALLY_HP)
    body.hp, body.born = ALLY_HP, 1


@noinline_kernel
def give(game: Game, rules: Rules, owner: int, status: int, stacks: int) -> None:
    change_stacks(game, rules, owner, status, stacks, Origin.MECHANIC, NO_TALLY)


@kernel
def _move_cards(game: Game, rules: Rules, zone: int, count: int) -> None:
    pile = game.fight.piles[Zone.DRAW]
    for _ in range(count):
        card = pile.cards[pile.count - 1]
        lift(game, rules, card)
        put(game, rules, card, zone)


@noinline_kernel
def raise_level(game: Game, rules: Rules, bench: Bench, gain: int, level: int) -> None:
    """Leave the board as this much of a gain would have."""
    counted = game.fight.board.this_turn.of
    if bench.roles.statuses[gain] != NONE:
        give(game, rules, FIRST_ENEMY if gain in DEBUFFS else HERO, bench.roles.statuses[gain], level)
    elif gain == Gain.BLOCK:
        game.fight.bodies[HERO].block = min(level, rules.max_block)
    elif gain == Gain.DRAW:
        counted[Counter.CARDS] = min(level, rules.plays_per_turn - 1)
    elif gain == Gain.HP_COST:
        counted[Counter.HP_LOST] = level
    elif gain == Gain.MUTATE:
        counted[Counter.MUTATED] = level
    elif gain == Gain.EXHAUST:
        _move_cards(game, rules, Zone.EXHAUST, level)
        counted[Counter.EXHAUSTED] = level // 3
    elif gain == Gain.DEPLOY:
        for number in range(level):
            add_ally(game, rules, FIRST_CONSTRUCT + 1 + number)


@noinline_kernel
def play_on(game: Game, rules: Rules, bench: Bench) -> None:
    """To the next Action phase, or to the end of the fight."""
    for _ in range(_MOST_STAGES):
        decision = game.decision
        if decision in PICK_DECISIONS:
            game.decision = Decision.NONE
            answer(game, rules, decision, bench.choice % game.work.pick.count)
        elif decision != Decision.NONE:
            return
        elif game.work.depth | game.work.queued:
            resolve(game, rules)
        elif game.stage in FIGHT_STAGES:
            advance_fight(game, rules)
        else:
            return
