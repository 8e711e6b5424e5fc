"""The learned players. One set of weights plays at three levels of skill.

A compiled policy can defer to `novice`, `regular` or `expert`, as it can to any other policy's `choose`.
"""

from echospire_policies.learned.play import DEFAULT_STEPS, choose_at_level
from echospire_policies.learned.records import Level
from echospire_policies.mind import Mind
from echospire_sim.core.jit import kernel, quiet_kernel
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules


@quiet_kernel
def choose(game: Game, rules: Rules, mind: Mind) -> int:
    """At the mind's own level, so that all three share one compiled program."""
    return choose_at_level(game, rules, mind.learned, mind.stream, mind.level, mind.budget)


@kernel
def novice(game: Game, rules: Rules, mind: Mind) -> int:
    return choose_at_level(game, rules, mind.learned, mind.stream, Level.NOVICE, 0)


@kernel
def regular(game: Game, rules: Rules, mind: Mind) -> int:
    return choose_at_level(game, rules, mind.learned, mind.stream, Level.REGULAR, 0)


@kernel
def expert(game: Game, rules: Rules, mind: Mind) -> int:
    return choose_at_level(game, rules, mind.learned, mind.stream, Level.EXPERT, DEFAULT_STEPS)
