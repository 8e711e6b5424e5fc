"""What cards and other plays are worth to a mind, judged by their summaries and never by their ids."""

from echospire_policies.mind import Appraisal, Mind, Weight
from echospire_sim.core.jit import bits, clear, inline_kernel, kernel, quotient, rarely
from echospire_sim.core.limits import HERO
from echospire_sim.core.state import CardInstance, Game
from echospire_sim.core.tables import Play, Rules, Summary
from echospire_sim.core.vocabulary import Gain, Keyword

GAINS = len(Gain)
DEAD_CARD = -10_000
# Keeps sums of worths inside 32 bits, whatever numbers content has.
MOST_WORTH = 1_000_000

# In a fight: what a forecast gives exactly, what depends on the board, and what pays for as long as the fight lasts.
_FORECAST = sum(1 << gain for gain in (Gain.DAMAGE, Gain.AREA_DAMAGE, Gain.BLOCK, Gain.DRAW, Gain.ENERGY))
_SITUATIONAL = sum(
    1 << gain
    for gain in (
        Gain.HP_COST, Gain.LAST_HP, Gain.HEAL, Gain.DEBT, Gain.TAUNT, Gain.DODGE, Gain.DAMAGE_PERCENT,
        Gain.EXPOSURE, Gain.WEAKNESS, Gain.STUN, Gain.PRIMING, Gain.KEPT_BLOCK, Gain.MUTATE, Gain.ACTIVATE, Gain.REPAIR,
        Gain.SACRIFICE,
    )
)  # fmt: skip
_LASTING = 1 << Gain.ATTACK_BONUS
# A Construct or an enemy's debuff, taken to pay over this many turns.
_SLOW_TURNS = 3


@inline_kernel
def _bounded(worth: int) -> int:
    return max(-MOST_WORTH, min(worth, MOST_WORTH))


@kernel
def appraise(mind: Mind, summary: Summary, appraisal: Appraisal) -> None:
    weights = mind.weights
    fixed = per_turn = draft = situational = 0
    for gain in bits(summary.touches):
        now, each_turn = summary.now[gain], summary.each_turn[gain]
        draft += (10 * now + weights.general[Weight.LASTING_TURNS] * each_turn) * weights.draft[gain]
        per_turn += each_turn * weights.play[gain] * (2 if _LASTING >> gain & 1 else 1)
        if _SITUATIONAL >> gain & 1 or (gain == Gain.BLOCK and now < 0):
            situational |= (now != 0) << gain
        elif _LASTING >> gain & 1:
            per_turn += now * weights.play[gain]
        elif gain == Gain.LATER_DAMAGE:
            fixed += now * weights.play[gain] // 2
            per_turn += now * weights.play[gain] // (2 * _SLOW_TURNS)
        elif not _FORECAST >> gain & 1:
            fixed += now * weights.play[gain]
    appraisal.known = True
    appraisal.situational = situational
    appraisal.fixed = _bounded(fixed // 10)
    appraisal.per_turn = _bounded(per_turn // 10)
    appraisal.draft = _bounded(draft // 100)


@inline_kernel
def card_appraisal(rules: Rules, mind: Mind, definition: int) -> Appraisal:
    # Reached even if it is known, so that a run that is watched shows that it rests on this row.
    play = rules.cards[definition]
    if rarely(not mind.appraisals[definition].known):
        _appraise_card(mind, play, mind.appraisals[definition])
    return mind.appraisals[definition]


@kernel
def _appraise_card(mind: Mind, play: Play, appraisal: Appraisal) -> None:
    general = mind.weights.general
    appraise(mind, play.summary, appraisal)
    cost = play.cost * general[Weight.ENERGY_COST]
    worth = appraisal.draft - (cost * general[Weight.CREDIT_PERCENT] // 100 if play.keywords & Keyword.CREDIT else cost)
    if play.keywords & Keyword.EXHAUST:
        worth = worth * general[Weight.EXHAUST_PERCENT] // 100
    worth += general[Weight.RETAIN] if play.keywords & Keyword.RETAIN else 0
    appraisal.draft = DEAD_CARD if play.keywords & Keyword.UNPLAYABLE else _bounded(worth)


@inline_kernel
def card_worth(rules: Rules, mind: Mind, card: CardInstance) -> int:
    """What playing it gives in a typical fight, less its cost."""
    return card_appraisal(rules, mind, card.definition).draft + card.extra_damage * mind.weights.draft[Gain.DAMAGE]


@inline_kernel
def summary_worth(mind: Mind, summary: Summary) -> int:
    appraise(mind, summary, mind.other_appraisal)
    return mind.other_appraisal.draft


@kernel
def profile_deck(game: Game, rules: Rules, mind: Mind) -> None:
    """A relic or a passive is always there, so it counts as several cards."""
    clear(mind.profile)
    if mind.weights.general[Weight.SYNERGY] == 0:
        return
    for slot in range(game.run.progress.deck_size):
        card = game.run.deck[slot]
        summary = rules.cards[card.definition].summary
        _count(mind, _gifts(summary, card.keywords), summary.wants, 1)
        mind.profile.hardest_hit = max(mind.profile.hardest_hit, _hit(summary))
    for index in range(game.fight.aura_count):
        summary = rules.auras[game.fight.auras[index].definition].summary
        _count(mind, summary.gives, summary.wants, 3)


@inline_kernel
def _hit(summary: Summary) -> int:
    return summary.now[Gain.DAMAGE] + summary.now[Gain.AREA_DAMAGE]


@inline_kernel
def _gifts(summary: Summary, keywords: int) -> int:
    exhausts = (keywords & Keyword.EXHAUST != 0) << Gain.EXHAUST
    return summary.gives | exhausts | (keywords & Keyword.CREDIT != 0) << Gain.DEBT


@inline_kernel
def _count(mind: Mind, gives: int, wants: int, weight: int) -> None:
    for gain in bits(gives):
        mind.profile.givers[gain] = min(mind.profile.givers[gain] + weight, 99)
    for gain in bits(wants):
        mind.profile.wanters[gain] = min(mind.profile.wanters[gain] + weight, 99)


@kernel
def fit_with_deck(game: Game, mind: Mind, summary: Summary, keywords: int) -> int:
    """What the deck, as last profiled, adds to a card or a relic or takes from it."""
    general = mind.weights.general
    links = 0
    if general[Weight.SYNERGY] != 0:
        for gain in bits(_gifts(summary, keywords)):
            links += min(mind.profile.wanters[gain], 5)
        for gain in bits(summary.wants):
            # Its summary takes some support for granted.
            links += min(mind.profile.givers[gain], 6) - 3
    fit = (
        links * general[Weight.SYNERGY]
        + max(0, _hit(summary) - mind.profile.hardest_hit) * general[Weight.HARDEST_HIT] // 10
    )
    share = quotient(100 * mind.profile.givers[Gain.BLOCK], max(1, game.run.progress.deck_size))
    return fit + (summary.gives >> Gain.BLOCK & 1) * (general[Weight.DEFENCE_SHARE] - share) * general[Weight.BALANCE]


@inline_kernel
def percent_hurt(game: Game) -> int:
    hero = game.fight.bodies[HERO]
    return 100 - 100 * hero.hp // hero.max_hp


@kernel
def option_worth(game: Game, mind: Mind, summary: Summary) -> int:
    """The worth of an event's option or a service. HP counts for more when it is scarce."""
    hero = game.fight.bodies[HERO]
    weights = mind.weights
    total = 0
    for gain in bits(summary.touches):
        amount = summary.now[gain] + weights.general[Weight.LASTING_TURNS] * summary.each_turn[gain] // 10
        if gain == Gain.HEAL:
            amount = min(amount, 10 * (hero.max_hp - hero.hp))
        if gain == Gain.HEAL or gain == Gain.HP_COST or gain == Gain.FIGHT:
            amount += amount * percent_hurt(game) * weights.general[Weight.FRAILTY] // 10_000
        total += amount * weights.between[gain]
    return total // 10
