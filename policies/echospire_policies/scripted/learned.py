"""A script that defers to a learned level. It is a program of its own, so that other scripts need not compile one."""

from echospire_policies.learned.play import DEFAULT_STEPS, choose_at_level
from echospire_policies.mind import Mind
from echospire_policies.scripted import choose_by_rules
from echospire_sim.core.jit import quiet_kernel
from echospire_sim.core.limits import NONE
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules


@quiet_kernel
def choose(game: Game, rules: Rules, mind: Mind) -> int:
    chosen = choose_by_rules(game, rules, mind)
    return (
        choose_at_level(game, rules, mind.learned, mind.stream, mind.level, DEFAULT_STEPS) if chosen == NONE else chosen
    )
