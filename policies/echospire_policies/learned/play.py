"""One decision, at a level of skill."""

from echospire_policies.evaluation.between_fights import tap_from_memory
from echospire_policies.learned.between_fights import choose_between_fights
from echospire_policies.learned.fights import weigh_choices
from echospire_policies.learned.net import noisy_choice
from echospire_policies.learned.records import Learned, Level
from echospire_policies.learned.search import search
from echospire_sim.core.jit import inline_kernel, noinline_kernel
from echospire_sim.core.state import Game, Stream
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision

# The steps that `expert` may search at one decision.
DEFAULT_STEPS = 100


@inline_kernel
def _noise(learned: Learned, level: int) -> tuple[float, float]:
    if level == Level.EXPERT:
        return 0.0, 0.0
    return learned.tuning.level_fight_noise * (2 - level), learned.tuning.level_run_noise * (2 - level)


@noinline_kernel
def choose_at_level(game: Game, rules: Rules, learned: Learned, stream: Stream, level: int, steps: int) -> int:
    if game.decision == Decision.MINIGAME:
        return tap_from_memory(game, rules)
    fight_noise, run_noise = _noise(learned, level)
    if not game.fight.board.active:
        return choose_between_fights(game, rules, learned, stream, run_noise)
    count = weigh_choices(game, rules, learned)
    if count == 1:
        return learned.choices[0].code
    if level == Level.EXPERT and steps > 0:
        return search(game, rules, learned, stream, steps)
    return learned.choices[noisy_choice(learned, 0, count, fight_noise, stream)].code
