"""One trial: deal a build, fight with it, and score how near it came."""

from echospire_policies.mind import Mind, Policy
from echospire_sim.core.actions import action_index, action_kind
from echospire_sim.core.jit import bits, copy_items, inline_kernel, kernel
from echospire_sim.core.limits import ENEMY_SLOTS, HERO, MAX_DECK, MAX_TURNS, NONE
from echospire_sim.core.rng import below, first_word, next_word, scaled
from echospire_sim.core.rows import CombatRow
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Cap, Counter, Decision, Outcome, Zone
from echospire_sim.game.scenarios.schema import MAX_SCRIPT
from echospire_sim.runner.playout import reset_mind
from echospire_sim.studies.hunt.pilot import set_rank, steer
from echospire_sim.studies.hunt.records import Hunt, HuntGoal, Start, Step

# The score of a trial that reaches its goal.
SHOWN = 1 << 40
# A card that comes round again in one turn says more of a loop than a card played once.
_REPLAY_SCORE = 4


@kernel
def shows(goal: int, fight: CombatRow) -> bool:
    if goal == HuntGoal.LOOP:
        return fight.turns_at_play_cap > 0 or fight.cap == Cap.EFFECTS or fight.cap == Cap.CAPACITY
    if goal == HuntGoal.STALL:
        return fight.cap == Cap.TURNS
    return fight.outcome == Outcome.WIN and fight.turns == 1


@kernel
def play_trial(hunt: Hunt, rules: Rules, start: Start, step: Step, mind: Mind, choose: Policy) -> int:
    game, terms = hunt.game, hunt.terms
    _deal(hunt, rules)
    seed = next_word(hunt.luck)
    reset_mind(mind, seed)
    start(game, rules, hunt.stage_seed if hunt.on_stage else seed)
    last_turn = (
        hunt.build.pilot.turns if terms.goal == HuntGoal.LOOP else MAX_TURNS if terms.goal == HuntGoal.STALL else 1
    )
    turn = chain = longest = hunt.script_length = 0
    while game.decision != Decision.OVER and game.fight.board.turn <= last_turn:
        # A loop is its own kind of finding, whatever else it could go on to do.
        if shows(HuntGoal.LOOP, game.ledger.combat) or hunt.script_length == MAX_SCRIPT:
            break
        if 0 < hunt.long_turn <= game.fight.board.last_turn.of[Counter.CARDS]:
            break
        code = choose(game, rules, mind) if terms.by_policy else steer(hunt, rules)
        if turn != game.fight.board.turn:
            turn, chain = game.fight.board.turn, 0
        if action_kind(code) == Act.PLAY:
            chain += _play_score(hunt, game.fight.piles[Zone.HAND].cards[action_index(code)])
            longest = max(longest, chain)
        hunt.script[hunt.script_length] = code
        hunt.script_length += 1
        step(game, rules, code)
    hunt.decisions += hunt.script_length + 1
    if shows(terms.goal, game.ledger.combat):
        return SHOWN
    return longest if terms.goal == HuntGoal.LOOP else _progress(game, terms.goal)


@inline_kernel
def _play_score(hunt: Hunt, card: int) -> int:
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
def _deal(hunt: Hunt, rules: Rules) -> None:
    """Write the build into the game's set-up."""
    setup, build = hunt.game.setup, hunt.build
    hunt.stamp += 1
    setup.deck_size = setup.relic_count = 0
    for position in range(build.kit.count):
        part = build.kit.parts[position]
        if part.is_relic:
            setup.relics[setup.relic_count] = part.row
            setup.relic_count += 1
        else:
            _add_card(hunt, rules, rules.cards[part.row].upgrade if part.upgraded else part.row, part.splice, part.rank)
    pieces = setup.deck_size
    _add_starters(hunt, rules)
    setup.ordered_draw = hunt.terms.stacks_draw
    first = pieces if hunt.terms.stacks_draw else 0
    for slot in range(first + 1, setup.deck_size):
        other = first + below(hunt.luck, slot - first + 1)
        setup.deck[slot], setup.deck[other] = setup.deck[other], setup.deck[slot]
        setup.splices[slot], setup.splices[other] = setup.splices[other], setup.splices[slot]
    hunt.foes = below(hunt.luck, hunt.foes_count) if hunt.terms.roams else build.foes
    foes = hunt.all_foes[hunt.foes]
    setup.encounter, setup.opponent_count = foes.encounter, foes.count
    copy_items(setup.opponents, 0, foes.opponents, 0, foes.count)


@inline_kernel
def _add_card(hunt: Hunt, rules: Rules, definition: int, splice: int, rank: int) -> None:
    setup = hunt.game.setup
    setup.deck[setup.deck_size] = definition
    setup.splices[setup.deck_size] = splice
    setup.deck_size += 1
    set_rank(hunt, rules.cards[definition].symbol, rank)


@inline_kernel
def _add_starters(hunt: Hunt, rules: Rules) -> None:
    """All of them, or enough for a legal deck; but none whose place a piece has taken."""
    pilot, kit, order = hunt.build.pilot, hunt.build.kit, hunt.order
    for slot in range(hunt.starter_count):
        other = scaled(first_word(pilot.keeps, slot), slot + 1)
        order[slot] = order[other]
        order[other] = slot
    for position in range(kit.count):
        for place in range(hunt.starter_count if kit.parts[position].is_starter else 0):
            if order[place] != NONE and hunt.starters[order[place]] == kit.parts[position].row:
                order[place] = NONE
                break
    wanted = min(rules.min_deck + pilot.spare, MAX_DECK) if hunt.terms.thins else MAX_DECK
    for place in range(hunt.starter_count):
        if order[place] != NONE and hunt.game.setup.deck_size < wanted:
            _add_card(hunt, rules, hunt.starters[order[place]], 0, pilot.starters[order[place]])
