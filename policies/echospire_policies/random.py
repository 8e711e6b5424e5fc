"""The floor: any legal action, each as likely as the next. It ends a turn only with no card left to play."""

from echospire_policies.mind import Mind
from echospire_sim.core.jit import kernel
from echospire_sim.core.legal import list_actions
from echospire_sim.core.rng import below
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision


@kernel
def choose(game: Game, rules: Rules, mind: Mind) -> int:
    count = list_actions(game, rules)
    # Ending the turn is listed last.
    count -= game.decision == Decision.PLAY and game.fight.board.playable != 0
    return game.scratch.actions[below(mind.stream, count)]
