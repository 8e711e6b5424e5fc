"""The parts of the proof that need the learned players: faults at every level, and the noise of learning."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.devtools.prove import known_answers
from echospire_sim.devtools.prove.flags import at_least, at_most
from echospire_sim.devtools.prove.known_answers import (
    BLANK,
    BOSS,
    MOST_SLIPS,
    PAYOFF,
    PRIMER,
    STRONG,
    TRICKY,
    Patch,
    search,
)
from echospire_sim.devtools.prove.trials import ProofCheck, ProofTrials
from echospire_sim.formatting import signed
from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.request import find_policies
from echospire_sim.runner.selection import CellSelection
from echospire_sim.studies.adapt.requests import adapted
from echospire_sim.telemetry.manifest import BASE_VARIANT, CHANGED

# In points of win rate: a boss is worth the runs that it ends beyond its peers' share, for each arrival.
WORTH = 0.10
MOST_HALF_WIDTH = 0.02
_REPEATS_FOR_EACH = 5
_SMALL_PACK = {"enemies.ogre.hp": 200}
_SMALL_EDIT = {"cards.flurry.values.damage": 4}


def for_learners(trials: ProofTrials, content: Content, selection: CellSelection) -> ProofTrials:
    request = replace(trials.request, content=content, selection=selection, policies=find_policies("regular"))
    return replace(trials, request=request, played=0)


def widest_class(content: Content) -> str:
    """The one with the most pairs."""
    return Counter(hero for hero, _ in content.pairs(content.pack.rules.default_quest)).most_common(1)[0][0]


def adapted_content(trials: ProofTrials, content: Content) -> Content:
    return adapted(replace(trials.request, content=content, adapts=True)).content


def _planted(content: Content, hero: str, damage: int, payoff: int, boss_percent: int, slips: int) -> list[Patch]:
    cards = [known_answers.strong_card(damage), known_answers.combination(payoff), known_answers.tricky_card(slips)]
    cards.append(known_answers.blank_card(content))
    owned = [
        patch | {"cards": {key: card | {"class": hero} for key, card in patch["cards"].items()}} for patch in cards
    ]
    return [*owned, known_answers.boss_copy(content, boss_percent), {"classes": {hero: {"deck": {PRIMER: 1}}}}]


def _worth(trials: ProofTrials, content: Content, card: str, policy: str = "regular") -> float:
    items = trials.value(content, f"worth of {card}", [card], runs=trials.share(0.5), policies=find_policies(policy))
    return float(items["effect"].fill_null(0).item())


def _planted_pack(trials: ProofTrials, hero: str) -> Content:
    """Players learn a first guess at the numbers, stay fixed while those are searched for, and then learn again."""
    sound, numbers = trials.content, {"damage": 32, "payoff": 60, "boss_percent": 140, "slips": MOST_SLIPS}
    players = adapted_content(trials, sound.changed(_planted(sound, hero, **numbers))).player_source

    def tried(**others: int) -> Content:
        return sound.changed(_planted(sound, hero, **numbers | others)).with_players(players)

    def excess(boss_percent: int) -> float:
        with trials.sweep(tried(boss_percent=boss_percent), "boss", runs=trials.share(0.5)) as results:
            return known_answers.boss_figure(results, "excess")

    numbers["boss_percent"] = search(excess, WORTH, 60, 240, 6)
    numbers["damage"] = search(lambda one: _worth(trials, tried(damage=one), STRONG), WORTH, 10, 80, 5)
    numbers["payoff"] = search(lambda one: _worth(trials, tried(payoff=one), PAYOFF), WORTH, 10, 200, 5)
    numbers["slips"] = search(lambda one: -_worth(trials, tried(slips=one), TRICKY), WORTH, 1, MOST_SLIPS, 5)
    return adapted_content(trials, sound.changed(_planted(sound, hero, **numbers)))


def faults_at_every_level(proof: ProofTrials) -> Iterator[ProofCheck]:
    """For one class, in sweeps of twice the usual runs, which is the default sweep's size."""
    hero = widest_class(proof.content)
    trials = for_learners(proof, proof.content, CellSelection(classes=[hero]))
    content, flagged, excesses = _planted_pack(trials, hero), Counter[tuple[str, str]](), []
    for repeat in range(trials.repeats):
        with trials.sweep(content, f"levels {repeat}", runs=trials.share(2), policies=find_policies(LEVELS)) as results:
            flagged.update(results.flags().select("kind", "id").iter_rows())
            excesses.append(known_answers.boss_figure(results, "excess", policy="regular"))
    strong, piece, excess = _worth(trials, content, STRONG), _worth(trials, content, PAYOFF), fmean(excesses)
    regular, expert = (_worth(trials, content, TRICKY, level) for level in ("regular", "expert"))
    proof.played += trials.played
    for name, key, what, worth in (
        ("strong_card", ("overpowered", STRONG), f"a card worth {signed(strong)} points to regular", strong),
        ("boss", ("overtuned", BOSS), f"a boss that ends {signed(excess)} points of regular's arrivals", excess),
        ("piece", ("overpowered", PAYOFF), f"a piece of a combination worth {signed(piece)} points to regular", piece),
        (
            "misplay",
            ("skill_gap", TRICKY),
            f"a card worth {signed(regular)} points to regular and {signed(expert)} to expert",
            regular,
        ),
    ):
        yield at_least(
            f"levels_{name}", f"At three levels, {what} is flagged", flagged[key], trials.repeats, worth=worth
        )
    what = "At three levels, a card that does nothing is flagged as strong"
    yield at_most("levels_blank", what, flagged["overpowered", BLANK], trials.repeats, 0)


def noise_of_learning(proof: ProofTrials) -> Iterator[ProofCheck]:
    """Each repeat has seeds of its own, for its trainings as well as its runs."""
    trials = for_learners(proof, load_content(BLANK_PACK, changes=_SMALL_PACK), CellSelection())
    content, intervals = adapted_content(trials, trials.content), []
    # About as many as a default comparison of the shipped game has on each side.
    runs = trials.share(40)
    variants = {CHANGED: content.changed(changes=_SMALL_EDIT)}
    for repeat in range(_REPEATS_FOR_EACH * trials.repeats):
        with trials.sweep(content, f"adapting {repeat}", variants, runs=runs, adapts=True) as results:
            found = results.compare(CHANGED, BASE_VARIANT)
            intervals.append((found.difference, found.low, found.high))
    proof.played += trials.played
    mean, count = fmean(difference for difference, _, _ in intervals), len(intervals)
    covered, least = sum(low <= mean <= high for _, low, high in intervals), count - count // 10
    what = f"`compare` with adapting covers the mean of its repeats, {signed(mean)} points"
    figures: dict[str, float | None] = {"count": covered, "repeats": count, "mean": mean}
    yield ProofCheck("adapting_coverage", what, f"{covered} of {count}", f"at least {least}", covered >= least, figures)
    halves = [(high - low) / 2 for _, low, high in intervals]
    what = f"The width of those intervals, at {runs:,} runs"
    measured = f"±{100 * fmean(halves):.1f} points on average, and ±{100 * max(halves):.1f} at most"
    figures = {"mean": fmean(halves), "most": max(halves)}
    yield ProofCheck("adapting_width", what, measured, "at most ±2", max(halves) <= MOST_HALF_WIDTH, figures)
