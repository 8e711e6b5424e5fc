"""One decision, at a level of skill."""

from echospire_policies.learned.between_fights import choose_between_fights
from echospire_policies.learned.fights import weigh_choices
from echospire_policies.learned.net import noisy_choice
from echospire_policies.learned.records import Learned, Level
from echospire_policies.learned.search import search
from echospire_policies.picks import tap_from_memory
from echospire_sim.core.jit import inline_kernel, noinline_kernel
from echospire_sim.core.state import Game, Stream
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision

# The steps that `expert` may search at one decision.
DEFAULT_STEPS = 100
# Giving up this much makes a choice e times less likely: of a fight's value, and of the run's log-odds. Results are
# comparable between packs and releases only while these stay as they are.
REGULAR_FIGHT_NOISE, REGULAR_RUN_NOISE = 0.07, 0.115
NOVICE_FIGHT_NOISE, NOVICE_RUN_NOISE = 0.105, 0.18


@inline_kernel
def level_noise(level: int) -> tuple[float, float]:
    if level == Level.NOVICE:
        return NOVICE_FIGHT_NOISE, NOVICE_RUN_NOISE
    return (REGULAR_FIGHT_NOISE, REGULAR_RUN_NOISE) if level == Level.REGULAR else (0.0, 0.0)


@noinline_kernel
def choose_at_level(game: Game, rules: Rules, learned: Learned, stream: Stream, level: int, steps: int) -> int:
    if game.decision == Decision.MINIGAME:
        return tap_from_memory(game, rules)
    fight_noise, run_noise = level_noise(level)
    if not game.fight.board.active:
        return choose_between_fights(game, rules, learned, stream, run_noise)
    count = weigh_choices(game, rules, learned)
    if count == 1:
        return learned.choices[0].code
    if level == Level.EXPERT and steps > 0:
        return search(game, rules, learned, stream, steps)
    return learned.choices[noisy_choice(learned, 0, count, fight_noise, stream)].code
