"""What every policy knows of a pick or a mini-game, with no weights."""

from echospire_sim.core.actions import action
from echospire_sim.core.jit import inline_kernel, lowest_bit
from echospire_sim.core.limits import NONE
from echospire_sim.core.run.minigames import known_step, open_slots
from echospire_sim.core.state import Game
from echospire_sim.core.tables import EffectRow, Rules
from echospire_sim.core.vocabulary import Act, Verb, Zone


@inline_kernel
def tap_from_memory(game: Game, rules: Rules) -> int:
    """Perfect memory: what has been shown or found, and otherwise any slot not yet seen to be wrong."""
    slot = known_step(game, rules)
    if slot == NONE:
        slot = lowest_bit(open_slots(game, rules) & ~game.run.progress.puzzle.ruled_out)
    return action(Act.TAP, slot, 0)


@inline_kernel
def favours_the_card(effect: EffectRow) -> bool:
    """Whether an effect brings its card nearer to being played, or makes it better."""
    if effect.verb == Verb.MOVE:
        return effect.into == Zone.HAND or (effect.into == Zone.DRAW_TOP and effect.zone != Zone.HAND)
    return effect.verb != Verb.MUTATE and effect.verb != Verb.REMOVE
