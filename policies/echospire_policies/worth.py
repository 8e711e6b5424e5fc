"""What cards and other plays are worth to a mind, judged by their summaries."""

from echospire_policies.mind import Knob, Mind
from echospire_sim.core.jit import inline_kernel, kernel
from echospire_sim.core.limits import HERO
from echospire_sim.core.state import Card, Game
from echospire_sim.core.tables import Rules, Summary
from echospire_sim.core.vocabulary import Gain, Keyword

GAINS = len(Gain)
DEAD_CARD = -1000


@kernel
def fight_worth(mind: Mind, summary: Summary, turns: int) -> int:
    """With lasting effects paying for that many turns."""
    total = 0
    for gain in range(GAINS):
        total += (summary.now[gain] + turns * summary.each_turn[gain]) * mind.in_fight[gain]
    return total // 10


@inline_kernel
def definition_worth(rules: Rules, mind: Mind, definition: int) -> int:
    """What playing a card gives in a typical fight, less its cost."""
    if mind.card_worth[definition] == 0:
        _appraise(rules, mind, definition)
    return mind.card_worth[definition]


@kernel
def _appraise(rules: Rules, mind: Mind, definition: int) -> None:
    play = rules.cards[definition]
    worth = fight_worth(mind, play.summary, mind.knobs[Knob.LASTING_TURNS])
    worth -= play.cost * mind.knobs[Knob.ENERGY_COST]
    # Odd, so that it is never the 0 that means unknown.
    mind.card_worth[definition] = DEAD_CARD if play.keywords & Keyword.UNPLAYABLE else worth | 1


@inline_kernel
def card_worth(rules: Rules, mind: Mind, card: Card) -> int:
    return definition_worth(rules, mind, card.definition) + card.extra_damage * mind.in_fight[Gain.DAMAGE]


@inline_kernel
def percent_hurt(game: Game) -> int:
    hero = game.fight.bodies[HERO]
    return 100 - 100 * hero.hp // hero.max_hp


@kernel
def option_worth(game: Game, mind: Mind, summary: Summary) -> int:
    """The worth of an event's option or a service. HP counts for more when it is scarce."""
    hero = game.fight.bodies[HERO]
    total = 0
    for gain in range(GAINS):
        amount = summary.now[gain] + mind.knobs[Knob.LASTING_TURNS] * summary.each_turn[gain]
        if gain == Gain.HEAL:
            amount = min(amount, 10 * (hero.max_hp - hero.hp))
        if gain == Gain.HEAL or gain == Gain.HP_COST:
            amount += amount * percent_hurt(game) * mind.knobs[Knob.FRAILTY] // 10_000
        total += amount * mind.between[gain]
    return total // 10
