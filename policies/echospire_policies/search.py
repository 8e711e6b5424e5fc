"""Tries each play on copies of the fight, finished by `heuristic`.

Every copy has what is hidden dealt again from the policy's own stream. Between fights it is `heuristic`.
"""

from echospire_policies.board import are_alike
from echospire_policies.heuristic import choose as heuristic_choice
from echospire_policies.mind import Mind
from echospire_sim.core.actions import action_index, action_kind, action_target
from echospire_sim.core.jit import bits, inline_kernel, kernel, quiet_kernel
from echospire_sim.core.legal import list_actions
from echospire_sim.core.limits import ENEMY_SLOTS, HERO, NONE
from echospire_sim.core.lookahead import copy_game, redeal
from echospire_sim.core.state import Game
from echospire_sim.core.step import step
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Decision, Outcome, Zone

# A fight's end is scored in hundredths of one HP.
DEFEAT = -6000
CONSUMABLE = 500
FULL_CHARGE = 300
LOST_VIP = -800
# Below this HP, each point counts for more.
LOW_HP = 30
# How far ahead of `heuristic`'s own choice another must be, summed over rollouts, to outweigh luck.
MARGIN = 600
ROUNDS_BETWEEN_CUTS = 5


@quiet_kernel
def choose(game: Game, rules: Rules, mind: Mind) -> int:
    usual = heuristic_choice(game, rules, mind)
    count = _list_trials(game, rules, mind, usual) if game.fight.board.active else 1
    if count > 1:
        mind.game_copy.setup = game.setup
    steps = rounds = 0
    while count > 1 and steps < mind.budget:
        # Every trial meets the same deal, so that luck cancels.
        mind.deal = mind.stream
        for trial in range(count):
            mind.stream = mind.deal
            steps += _roll_out(game, rules, mind, trial)
        rounds += 1
        if rounds % ROUNDS_BETWEEN_CUTS == 0 and count > 2:
            count = _drop_worst(mind, count, max(2, 2 * count // 3))
    best = 0
    for trial in range(1, count):
        if mind.trials[trial].total > mind.trials[best].total + (MARGIN if best == 0 else 0):
            best = trial
    return usual if count == 1 else mind.trials[best].code


@inline_kernel
def _list_trials(game: Game, rules: Rules, mind: Mind, usual: int) -> int:
    """The distinct legal actions, with `heuristic`'s first."""
    mind.trials[0].code = usual
    mind.trials[0].total = 0
    count = 1
    for listed in range(list_actions(game, rules)):
        code = game.scratch.actions[listed]
        is_new = True
        for trial in range(count):
            is_new &= not _are_alike(game, code, mind.trials[trial].code)
        if is_new:
            mind.trials[count].code = code
            mind.trials[count].total = 0
            count += 1
    return count


@inline_kernel
def _are_alike(game: Game, code: int, other: int) -> bool:
    if action_kind(code) != Act.PLAY or action_kind(other) != Act.PLAY or action_target(code) != action_target(other):
        return code == other
    hand = game.fight.piles[Zone.HAND]
    return are_alike(
        game.fight.cards[hand.cards[action_index(code)]], game.fight.cards[hand.cards[action_index(other)]]
    )


@kernel
def _roll_out(game: Game, rules: Rules, mind: Mind, trial: int) -> int:
    """Add one rollout's ending to a trial's total, and say how many steps it took."""
    game_copy = mind.game_copy
    copy_game(game_copy, game)
    redeal(game_copy, rules, mind.stream)
    code = mind.trials[trial].code
    steps = 1
    while step(game_copy, rules, code) and game_copy.fight.board.active and game_copy.decision != Decision.OVER:
        code = heuristic_choice(game_copy, rules, mind)
        steps += 1
    mind.trials[trial].total += _score(game_copy)
    return steps


@inline_kernel
def _score(ended: Game) -> int:
    combat = ended.ledger.combat
    if combat.outcome != Outcome.WIN and combat.outcome != Outcome.VIP_LOST:
        # A close defeat is a sign of a line that sometimes wins.
        left = 0
        for slot in bits(ended.fight.board.alive & ENEMY_SLOTS):
            left += ended.fight.bodies[slot].hp
        return DEFEAT - 20 * min(left, 300)
    if ended.decision == Decision.OVER and ended.setup.quest != NONE:
        return -DEFEAT + 10 * combat.hp_end
    # After any healing that the win brings.
    hp = ended.fight.bodies[HERO].hp
    low = max(0, LOW_HP - hp)
    score = 100 * hp - 100 * low * low // (2 * LOW_HP) + 50 * combat.max_hp
    score -= CONSUMABLE * combat.consumables_used
    score += FULL_CHARGE * ended.fight.charge // max(1, ended.run.progress.hero_class.charge_needed)
    return score + (LOST_VIP if combat.outcome == Outcome.VIP_LOST else 0)


@inline_kernel
def _drop_worst(mind: Mind, count: int, kept: int) -> int:
    """`heuristic`'s choice always stays."""
    while count > kept:
        worst = 1
        for trial in range(2, count):
            if mind.trials[trial].total < mind.trials[worst].total:
                worst = trial
        count -= 1
        mind.trials[worst] = mind.trials[count]
    return count
