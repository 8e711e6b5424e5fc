"""A compiled policy: `heuristic`, except that it drafts no card once its deck is large enough.

echospire sweep --policy examples/policies/compiled.py --policy heuristic
"""

from echospire_policies.heuristic import choose as heuristic_choice
from echospire_policies.mind import Mind
from echospire_sim.core.actions import action
from echospire_sim.core.jit import kernel
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Decision

LARGEST_DECK = 14


@kernel
def choose(game: Game, rules: Rules, mind: Mind) -> int:
    if game.decision == Decision.REWARD and game.run.progress.deck_size >= LARGEST_DECK:
        return action(Act.DONE, 0, 0)
    return heuristic_choice(game, rules, mind)
