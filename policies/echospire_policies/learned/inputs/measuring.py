"""Measures what a card, a consumable or a relic does, by running it on a sample board.

The board holds nothing else of the pack: dummies that never move, and a hero with no class. So an entry's measures
change only with that entry and what it names, and an edit elsewhere cannot move a player's choices.
"""

from echospire_policies.learned.records import MEASURES, Measure, MeasuredPack, Measures
from echospire_sim.core.actions import action
from echospire_sim.core.combat.bodies import spawn
from echospire_sim.core.combat.plays import begin_play, play_card
from echospire_sim.core.effects.stacks import add_aura, change_stacks, drop_auras_of
from echospire_sim.core.effects.triggers import fire_about
from echospire_sim.core.forecast.dry_run import dry_run_card
from echospire_sim.core.jit import bits, count_bits, kernel, noinline_kernel, quiet_kernel, u64
from echospire_sim.core.ledger import NO_TALLY
from echospire_sim.core.limits import FIRST_CONSTRUCT, FIRST_ENEMY, FRIEND_SLOTS, HERO, MAX_ENTRIES, NONE
from echospire_sim.core.runtime.codes import CodeSet
from echospire_sim.core.state import Game
from echospire_sim.core.step import advance, deal_run, take
from echospire_sim.core.tables import Play, Rules
from echospire_sim.core.vocabulary import Act, Aim, CardType, Counter, Decision, Keyword, Origin, Trigger, Zone

_DUMMY = MAX_ENTRIES - 1
_DUMMY_HP = 500
_HERO_HP = 40
_COPIES = 16
_MOST_PICKS = 16
# Passing the turn fires these, and nobody is to die.
_NOT_FIRED = CodeSet(
    Trigger.TURN_START, Trigger.ALLIES_ACT, Trigger.HAND_DRAWN, Trigger.TURN_END, Trigger.ROUND_END, Trigger.DIED
)
_UNFORECAST = CodeSet(
    Measure.HEALING,
    Measure.HP_COST,
    Measure.BUFFS,
    Measure.DEBUFFS,
    Measure.ALLIES,
    Measure.LATER_DAMAGE,
    Measure.LATER_BLOCK,
    Measure.LATER_DRAW,
    Measure.LATER_ENERGY,
    Measure.ONE_USE,
    Measure.RETAIN,
)
# A drawback makes these negative.
_SIGNED = CodeSet(
    Measure.DRAW, Measure.ENERGY, Measure.LATER_ENERGY, Measure.BUFFS, Measure.DEBUFFS, Measure.MAX_HP, Measure.GOLD
)
# Measures are in sixteenths of what a net takes as 1: of 16 damage or Block, of 2 cards or Energy, or of a flag.
_EACH, _FLAG, _MOST = 8, 16, 96


@quiet_kernel
def measure_pack(game: Game, rules: Rules, measured: MeasuredPack, cards: int, abilities: int, auras: int) -> None:
    for row in range(cards):
        _measure_card(game, rules, measured, row)
    for row in range(abilities):
        _set_board(game, rules, NONE)
        begin_play(game, rules, rules.abilities[row], _target(rules.abilities[row]), Origin.CONSUMABLE)
        _watch(game, rules, measured, measured.abilities[row])
    for row in range(auras):
        if rules.auras[row].is_relic:
            _set_board(game, rules, NONE)
            add_aura(game, rules, HERO, row, Origin.RELIC)
            _watch(game, rules, measured, measured.auras[row])
            measured.auras[row].of[Measure.BUFFS] = 0


@kernel
def _measure_card(game: Game, rules: Rules, measured: MeasuredPack, row: int) -> None:
    play, measures = rules.cards[row], measured.cards[row]
    if play.keywords & Keyword.UNPLAYABLE:
        measures.of[Measure.UNPLAYABLE] = _FLAG
        return
    _note(measures, Measure.COST, _EACH * play.cost)
    measures.of[Measure.ATTACK] = _FLAG * (play.type == CardType.ATTACK)
    measures.of[Measure.ONE_USE] = _FLAG * (play.keywords & Keyword.EXHAUST != 0 or play.type == CardType.POWER)
    measures.of[Measure.RETAIN] = _FLAG * (play.keywords & Keyword.RETAIN != 0)
    _set_board(game, rules, row)
    hand = game.fight.piles[Zone.HAND]
    if hand.count == 0 or game.decision == Decision.OVER:
        return
    _try_each_status(game, rules, hand.cards[0], _target(play), measures)
    forecast = dry_run_card(game, rules, hand.cards[0], _target(play), FIRST_ENEMY, False)
    _note(measures, Measure.HITS, 4 * forecast.hits)
    game.fight.board.energy += play.cost
    play_card(game, rules, 0, _target(play))
    _watch(game, rules, measured, measures)


@kernel
def _try_each_status(game: Game, rules: Rules, index: int, target: int, measures: Measures) -> None:
    plain = dry_run_card(game, rules, index, target, FIRST_ENEMY, False)
    damage, block = plain.damage, plain.block
    for place in range(rules.slot_count):
        for slot in (HERO, FIRST_ENEMY):
            added = change_stacks(game, rules, slot, rules.slots[place], 3, Origin.MECHANIC, NO_TALLY)
            helped = dry_run_card(game, rules, index, target, FIRST_ENEMY, False)
            _note(measures, Measure.MORE_DAMAGE, max(measures.of[Measure.MORE_DAMAGE], helped.damage - damage))
            _note(measures, Measure.MORE_BLOCK, max(measures.of[Measure.MORE_BLOCK], helped.block - block))
            change_stacks(game, rules, slot, rules.slots[place], -added, Origin.MECHANIC, NO_TALLY)


@kernel
def _target(play: Play) -> int:
    return HERO if play.aim == Aim.NOTHING else FIRST_ENEMY if play.aim == Aim.ENEMY else FIRST_CONSTRUCT


@noinline_kernel
def _set_board(game: Game, rules: Rules, card: int) -> None:
    """The middle of a first turn: a hurt hero with a little Block, a deck of one card, an ally and two enemies."""
    setup = game.setup
    setup.hero_class = setup.faction = setup.quest = setup.difficulty = setup.encounter = NONE
    setup.hp, setup.max_hp = _HERO_HP, 2 * _HERO_HP
    setup.deck_size = 0 if card == NONE else _COPIES
    for slot in range(setup.deck_size):
        setup.deck[slot] = card
    deal_run(game, rules, u64(0))
    for slot in (FIRST_CONSTRUCT, FIRST_ENEMY, FIRST_ENEMY + 1):
        spawn(game, rules, slot, _DUMMY, _DUMMY_HP)
    drop_auras_of(game, rules, ~(1 << HERO))
    _play_on(game, rules)
    game.fight.bodies[HERO].block = 5
    game.fight.board.this_turn.of[Counter.CARDS] = 2
    game.fight.board.this_turn.of[Counter.ATTACKS] = game.fight.board.this_turn.of[Counter.SKILLS] = 1


@noinline_kernel
def _play_on(game: Game, rules: Rules) -> None:
    """To the next Action phase. Every pick takes the first card or option."""
    for _ in range(_MOST_PICKS):
        if game.decision == Decision.OVER:
            return
        if game.decision == Decision.PLAY:
            game.decision = Decision.NONE
        elif game.decision != Decision.NONE:
            _take(game, rules, action(Act.PICK, 0, 0))
        advance(game, rules)
        if game.decision == Decision.PLAY:
            return


@noinline_kernel
def _take(game: Game, rules: Rules, code: int) -> None:
    take(game, rules, code)


@kernel
def _note(measures: Measures, measure: int, amount: int) -> None:
    measures.of[measure] = max(-_MOST if measure in _SIGNED else 0, min(amount, _MOST))


@kernel
def _hp_lost(game: Game, slot: int) -> int:
    return _DUMMY_HP - game.fight.bodies[slot].hp


@kernel
def _helpful_stacks(game: Game, rules: Rules, measured: MeasuredPack, slot: int) -> int:
    """Less the harmful ones. Each status counts for at most 3, since nothing here says what a stack is worth."""
    stacks = 0
    for place in bits(game.fight.bodies[slot].held):
        held = max(-3, min(game.fight.bodies[slot].stacks[place], 3))
        stacks += -held if measured.debuffs[rules.auras[rules.slots[place]].symbol] else held
    for index in range(game.fight.aura_count):
        aura = game.fight.auras[index]
        if aura.owner == slot:
            stacks += -1 if measured.debuffs[rules.auras[aura.definition].symbol] else 1
    return stacks


@noinline_kernel
def _watch(game: Game, rules: Rules, measured: MeasuredPack, measures: Measures) -> None:
    """Resolve what has just been started, and then what it leaves behind."""
    fight, hero = game.fight, game.fight.bodies[HERO]
    hand, energy, gold = fight.piles[Zone.HAND].count, fight.board.energy, game.run.progress.gold
    _play_on(game, rules)
    _note(measures, Measure.DAMAGE, max(_hp_lost(game, FIRST_ENEMY), _hp_lost(game, FIRST_ENEMY + 1)))
    _note(measures, Measure.AREA_DAMAGE, min(_hp_lost(game, FIRST_ENEMY), _hp_lost(game, FIRST_ENEMY + 1)))
    _note(measures, Measure.BLOCK, game.ledger.combat.block_gained)
    _note(measures, Measure.DRAW, _EACH * (fight.piles[Zone.HAND].count - hand))
    _note(measures, Measure.ENERGY, _EACH * (fight.board.energy - energy))
    _note(measures, Measure.BUFFS, 4 * _helpful_stacks(game, rules, measured, HERO))
    _note(measures, Measure.DEBUFFS, -4 * _helpful_stacks(game, rules, measured, FIRST_ENEMY))
    _note(measures, Measure.ALLIES, _FLAG * (count_bits(fight.board.alive & FRIEND_SLOTS) - 2))
    if game.decision == Decision.PLAY:
        _watch_next_round(game, rules, measures)
    _note(measures, Measure.HEALING, 2 * (hero.hp - _HERO_HP))
    _note(measures, Measure.HP_COST, 2 * (_HERO_HP - hero.hp))
    _note(measures, Measure.MAX_HP, 4 * (hero.max_hp - 2 * _HERO_HP))
    _note(measures, Measure.GOLD, game.run.progress.gold - gold)
    for measure in range(MEASURES):
        measures.unforecast |= (measure in _UNFORECAST and measures.of[measure] != 0) << measure


@kernel
def _watch_next_round(game: Game, rules: Rules, measures: Measures) -> None:
    fight = game.fight
    damage, block = _hp_lost(game, FIRST_ENEMY) + _hp_lost(game, FIRST_ENEMY + 1), game.ledger.combat.block_gained
    card = fight.board.played if fight.board.card_count > 0 else NONE
    _take(game, rules, action(Act.END_TURN, 0, 0))
    _play_on(game, rules)
    for trigger in bits(fight.listening):
        if trigger not in _NOT_FIRED and game.decision == Decision.PLAY:
            fire_about(game, rules, trigger, HERO, FIRST_ENEMY, 3, card, Origin.CARD)
            _play_on(game, rules)
    _note(measures, Measure.LATER_DAMAGE, 2 * (_hp_lost(game, FIRST_ENEMY) + _hp_lost(game, FIRST_ENEMY + 1) - damage))
    _note(measures, Measure.LATER_BLOCK, 2 * (game.ledger.combat.block_gained - block))
    _note(measures, Measure.LATER_DRAW, _EACH * (fight.piles[Zone.HAND].count - rules.default_hand_size))
    _note(measures, Measure.LATER_ENERGY, _EACH * (fight.board.energy - rules.default_energy))
