"""One trial fight: deal a build, play it by its ranks, and score how near it came to the goal."""

from enum import auto

from echospire_policies.mind import Mind, Policy
from echospire_sim.core.actions import action_index, action_kind
from echospire_sim.core.combat.piles import card_symbol
from echospire_sim.core.combat.plays import card_in_hand
from echospire_sim.core.jit import bits, copy_items, inline_kernel, kernel, u64
from echospire_sim.core.legal import list_actions
from echospire_sim.core.limits import ENEMY_SLOTS, HERO, MAX_DECK, MAX_TURNS, NONE
from echospire_sim.core.lookups import picked_card
from echospire_sim.core.rng import below, first_word, mix, next_word, scaled
from echospire_sim.core.rows import CombatRow
from echospire_sim.core.runtime.codes import Code, CodeSet
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.verbs.choices import offered_option
from echospire_sim.core.vocabulary import Act, Cap, Counter, Decision, Outcome, Zone
from echospire_sim.game.scenarios.schema import MAX_SCRIPT
from echospire_sim.runner.playout import Start, Step, reset_mind
from echospire_sim.studies.hunt.records import TOP_RANK, HuntGoal, HuntState

# The score of a trial that reaches its goal.
GOAL_SCORE = 1 << 40
# A card that comes round again in one turn says more of a loop than a card played once.
_REPLAY_SCORE = 4
_RANKS = TOP_RANK + 1


class _Answer(Code):
    """The ways to answer one effect's question."""

    BY_RANK = auto()
    AGAINST_RANK = auto()
    FIXED_ORDER = auto()
    RANDOM = auto()


_ANSWERS = len(_Answer)
_RANKED_ANSWERS = CodeSet(_Answer.BY_RANK, _Answer.AGAINST_RANK)


@kernel
def reaches_goal(goal: int, fight: CombatRow) -> bool:
    if goal == HuntGoal.LOOP:
        return fight.turns_at_play_cap > 0 or fight.cap == Cap.EFFECTS or fight.cap == Cap.CAPACITY
    if goal == HuntGoal.STALL:
        return fight.cap == Cap.TURNS
    return fight.outcome == Outcome.WIN and fight.turns == 1


@kernel
def play_trial(hunt: HuntState, rules: Rules, start: Start, step: Step, mind: Mind, choose: Policy) -> int:
    game, criteria = hunt.game, hunt.criteria
    _deal(hunt, rules)
    seed = next_word(hunt.luck)
    reset_mind(mind, seed)
    start(game, rules, hunt.fixed_seed if hunt.is_seed_fixed else seed)
    last_turn = (
        hunt.build.style.turns
        if criteria.goal == HuntGoal.LOOP
        else MAX_TURNS
        if criteria.goal == HuntGoal.STALL
        else 1
    )
    turn = chain = longest = hunt.script_length = 0
    while game.decision != Decision.OVER and game.fight.board.turn <= last_turn:
        # A loop is its own kind of finding, whatever else it could go on to do.
        if reaches_goal(HuntGoal.LOOP, game.ledger.combat) or hunt.script_length == MAX_SCRIPT:
            break
        if 0 < hunt.long_turn <= game.fight.board.last_turn.of[Counter.CARDS]:
            break
        code = choose(game, rules, mind) if criteria.by_policy else _choose_by_rank(hunt, rules)
        if turn != game.fight.board.turn:
            turn, chain = game.fight.board.turn, 0
        if action_kind(code) == Act.PLAY:
            chain += _play_score(hunt, game.fight.piles[Zone.HAND].cards[action_index(code)])
            longest = max(longest, chain)
        hunt.script[hunt.script_length] = code
        hunt.script_length += 1
        step(game, rules, code)
    hunt.decisions += hunt.script_length + 1
    if reaches_goal(criteria.goal, game.ledger.combat):
        return GOAL_SCORE
    return longest if criteria.goal == HuntGoal.LOOP else _progress(game, criteria.goal)


@inline_kernel
def _play_score(hunt: HuntState, card: int) -> int:
    moment = hunt.stamp * (MAX_TURNS + 1) + hunt.game.fight.board.turn
    is_replay = hunt.played[card] == moment
    hunt.played[card] = moment
    return _REPLAY_SCORE if is_replay else 1


@inline_kernel
def _progress(game: Game, goal: int) -> int:
    if goal == HuntGoal.STALL:
        return game.fight.board.turn * 2 + int(game.fight.bodies[HERO].hp > 0)
    left = 0
    for slot in bits(game.fight.board.alive & ENEMY_SLOTS):
        left += game.fight.bodies[slot].hp
    return -left


@kernel
def _deal(hunt: HuntState, rules: Rules) -> None:
    """Write the build into the game's set-up."""
    setup, build = hunt.game.setup, hunt.build
    hunt.stamp += 1
    setup.deck_size = setup.relic_count = 0
    for position in range(build.pieces.count):
        part = build.pieces.parts[position]
        if part.is_relic:
            setup.relics[setup.relic_count] = part.row
            setup.relic_count += 1
        else:
            _add_card(hunt, rules, rules.cards[part.row].upgrade if part.upgraded else part.row, part.splice, part.rank)
    pieces = setup.deck_size
    _add_starters(hunt, rules)
    setup.ordered_draw = hunt.criteria.stacks_draw
    first = pieces if hunt.criteria.stacks_draw else 0
    for slot in range(first + 1, setup.deck_size):
        other = first + below(hunt.luck, slot - first + 1)
        setup.deck[slot], setup.deck[other] = setup.deck[other], setup.deck[slot]
        setup.splices[slot], setup.splices[other] = setup.splices[other], setup.splices[slot]
    hunt.matchup = below(hunt.luck, hunt.matchup_count) if hunt.criteria.any_encounter else build.matchup
    matchup = hunt.matchups[hunt.matchup]
    setup.encounter, setup.opponent_count = matchup.encounter, matchup.count
    copy_items(setup.opponents, 0, matchup.opponents, 0, matchup.count)


@inline_kernel
def _add_card(hunt: HuntState, rules: Rules, definition: int, splice: int, rank: int) -> None:
    setup = hunt.game.setup
    setup.deck[setup.deck_size] = definition
    setup.splices[setup.deck_size] = splice
    setup.deck_size += 1
    _set_rank(hunt, rules.cards[definition].symbol, rank)


@inline_kernel
def _add_starters(hunt: HuntState, rules: Rules) -> None:
    """All of them, or enough for a legal deck; but none whose place a piece has taken."""
    style, pieces, order = hunt.build.style, hunt.build.pieces, hunt.order
    for slot in range(hunt.starter_count):
        other = scaled(first_word(style.keeps, slot), slot + 1)
        order[slot] = order[other]
        order[other] = slot
    for position in range(pieces.count):
        for place in range(hunt.starter_count if pieces.parts[position].is_starter else 0):
            if order[place] != NONE and hunt.starters[order[place]] == pieces.parts[position].row:
                order[place] = NONE
                break
    wanted = min(rules.min_deck + style.spare, MAX_DECK) if hunt.criteria.thins else MAX_DECK
    for place in range(hunt.starter_count):
        if order[place] != NONE and hunt.game.setup.deck_size < wanted:
            _add_card(hunt, rules, hunt.starters[order[place]], 0, style.starters[order[place]])


@inline_kernel
def _set_rank(hunt: HuntState, symbol: int, rank: int) -> None:
    """For this fight. Copies share the highest rank that any of them has."""
    hunt.ranks[symbol] = max(hunt.ranks[symbol], hunt.stamp * _RANKS + rank)


@inline_kernel
def _rank(hunt: HuntState, symbol: int) -> int:
    rank = hunt.ranks[symbol] - hunt.stamp * _RANKS
    return rank if rank >= 0 else scaled(first_word(hunt.build.style.made_cards, symbol), _RANKS)


@kernel
def _choose_by_rank(hunt: HuntState, rules: Rules) -> int:
    """It knows nothing of worth, so it walks into what a sensible policy would pass by."""
    game = hunt.game
    count = list_actions(game, rules)
    # The way out is listed last, and stands unless something is worth more than nothing.
    chosen, most = game.scratch.actions[count - 1], 0
    for number in range(count):
        code = game.scratch.actions[number]
        appeal = _play_appeal(hunt, rules, code) if game.decision == Decision.PLAY else _pick_appeal(hunt, rules, code)
        if appeal > most:
            chosen, most = code, appeal
    return chosen


@inline_kernel
def _play_appeal(hunt: HuntState, rules: Rules, code: int) -> int:
    style = hunt.build.style
    rank = 0
    if action_kind(code) == Act.PLAY:
        rank = _rank(hunt, card_in_hand(hunt.game, rules, action_index(code)).symbol)
    elif action_kind(code) == Act.ABILITY:
        rank = style.abilities[action_index(code)]
    if rank == 0:
        return 0
    return 1 + rank * style.weight + (below(hunt.luck, style.noise) if style.noise else 0)


@kernel
def _pick_appeal(hunt: HuntState, rules: Rules, code: int) -> int:
    game = hunt.game
    key = mix(hunt.build.style.answers, u64(game.work.pick.row))
    way = scaled(first_word(key, 0), _ANSWERS)
    symbol = 0
    if game.decision == Decision.PICK_OPTION:
        symbol = offered_option(game, rules, action_index(code)).symbol
    elif action_kind(code) == Act.PICK:
        symbol = card_symbol(rules, picked_card(game, rules, action_index(code)))
    if way == _Answer.FIXED_ORDER or (way in _RANKED_ANSWERS and symbol == 0):
        return 1 + scaled(first_word(key, symbol + 1), _RANKS)
    if way == _Answer.BY_RANK:
        return 1 + _rank(hunt, symbol)
    return _RANKS - _rank(hunt, symbol) if way == _Answer.AGAINST_RANK else 1 + below(hunt.luck, _RANKS)
