"""`synergies`: screens all pairs, tries the best and the worst, and confirms the likeliest of those on fresh runs."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Unpack

import numpy as np
import polars as pl

from echospire_policies.learned.judging import MAX_SCREENED
from echospire_policies.registry import PolicySpec
from echospire_sim.analysis.findings.finding import IS_DISCOVERY
from echospire_sim.analysis.statistics import false_discovery_q, interaction, interval_p
from echospire_sim.errors import InputError
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.runner.forks.arms import Arm, play_arms
from echospire_sim.runner.request import Ids, RunOptions, RunRequest, listed, parse_options
from echospire_sim.studies.even_game import expert_level, in_an_even_game, stage_seed
from echospire_sim.studies.synergies.screening import Gift, screened
from echospire_sim.telemetry.manifest import Cell, adapted_document

RUNS = 1500
MOST_RUNS = 1_000_000
# In log-odds, which is 2.5 points of an even game. Two unrelated gains can differ from their sum by this much.
LEAST_SYNERGY = 0.1
# How many of the best pairs and of the worst, for each class.
_TRIED, _CONFIRMED = (12, 4), (4, 2)
_TRIAL_SHARE = 0.6
_WIN_RATES = ("neither", "first", "second", "both")
_COLUMNS: dict[str, Any] = {"class": pl.String} | dict.fromkeys(["ids", "kinds", "names"], pl.List(pl.String))
_COLUMNS |= dict.fromkeys(["synergy", "low", "high", *_WIN_RATES], pl.Float64) | {"runs": pl.Int64}


@dataclass
class Synergies:
    # A row for each confirmed pair, the best first: its `ids`, and its `synergy` in log-odds with `low` and `high`.
    pairs: pl.DataFrame
    # How many pairs were screened.
    screened: int
    # How many of those were tested on fresh runs.
    tested: int
    # The level that played.
    policy: str
    # The difficulty that it played on.
    difficulty: str
    # The `runs` and `seconds` that the learned players took to adapt, or None if they did not.
    adapted: dict[str, Any] | None


class _Pair(NamedTuple):
    gifts: tuple[Gift, Gift]
    # Those of one class that can be dealt both.
    cells: tuple[Cell, ...]
    screen: float


def synergies(cards: Ids = None, relics: Ids = None, **options: Unpack[RunOptions]) -> Synergies:
    """Find pairs of cards or relics that win more together than apart, or less. Returns `Synergies`.

    By default `expert` plays, on the difficulty where it wins nearest half of its runs. Each pair is tested with
    neither piece, with each alone and with both, and `runs` is for each of those four.

    - `cards`, `relics`: test only the pairs among these ids. If there is just one, test its pairs with everything else.

    Other keywords are the shared ones, in `RunOptions`.
    """
    request = parse_options(options, RUNS, MOST_RUNS, policies=expert_level)
    return find_synergies(request, named_gifts(request, cards, relics))


def named_gifts(request: RunRequest, cards: Ids, relics: Ids) -> list[Gift]:
    """In the pack's own ids. It refuses those that no selected pair can hold, and a class with too many to screen."""
    written = {"cards": listed(cards), "relics": listed(relics)}
    places = {kind: request.option(kind[:-1]) for kind in written}
    named = sorted({(kind, request.content.find(kind, key, places[kind])) for kind in written for key in written[kind]})
    held = {gift for hero in _classes(request) for gift in _pool(request, hero, named)}
    if absent := [gift for gift in named if gift not in held]:
        raise InputError(*(f"{places[kind]}: {key} belongs to none of the selected pairs." for kind, key in absent))
    return named


def runs_for_synergies(request: RunRequest) -> int:
    """At most, counted in runs with no search."""
    (policy,) = request.policies.values()
    each_arm = sum(_CONFIRMED) * policy.cost + sum(_TRIED) * _TRIAL_SHARE
    return round(len(_classes(request)) * len(_WIN_RATES) * each_arm * request.runs)


def _classes(request: RunRequest) -> list[str]:
    return sorted({cell.class_id for cell in request.cells})


def find_synergies(request: RunRequest, named: list[Gift]) -> Synergies:
    classes = _classes(request)
    with in_an_even_game(request, "synergies") as even:
        ranked = {hero: _ranked(even, hero, _pool(even, hero, named), named) for hero in classes}
        tested = [pair for hero in classes for pair in _likeliest(even, ranked[hero])]
        measured = _measured(even, tested, even.runs, "Confirming pairs")
    doubts = false_discovery_q(interval_p("synergy", LEAST_SYNERGY))
    confirmed = measured.with_columns(q_value=doubts).filter(IS_DISCOVERY)
    return Synergies(
        pairs=confirmed.sort("synergy", descending=True, maintain_order=True),
        screened=sum(map(len, ranked.values())),
        tested=len(tested),
        policy=even.cells[0].policy_id,
        difficulty=even.cells[0].difficulty,
        adapted=adapted_document(even.adapted),
    )


def _holders(request: RunRequest, hero: str, gift: Gift) -> list[Cell]:
    entry = getattr(request.content.pack, gift[0])[gift[1]]
    return [cell for cell in request.cells if cell.class_id == hero and entry.is_in_pool(hero, cell.faction_id)]


def _pool(request: RunRequest, hero: str, named: list[Gift]) -> list[Gift]:
    """What is named need not be one that is drafted."""
    entries = {kind: getattr(request.content.pack, kind).items() for kind in ("cards", "relics")}
    drafted = [(kind, key) for kind in entries for key, entry in entries[kind] if entry.rarity in DRAFTED]
    pool = [gift for gift in sorted({*named, *drafted * (len(named) < 2)}) if _holders(request, hero, gift)]
    if len(pool) > MAX_SCREENED:
        raise InputError(f"synergies: {hero} has {len(pool):,} cards and relics, and the limit is {MAX_SCREENED:,}.")
    return pool


def _ranked(request: RunRequest, hero: str, pool: list[Gift], named: list[Gift]) -> list[_Pair]:
    """From the best. A pair that could not be screened counts as nothing."""
    if len(pool) < 2 or (len(named) == 1 and named[0] not in pool):
        return []
    table = np.nan_to_num(screened(request, [cell for cell in request.cells if cell.class_id == hero], pool)).tolist()
    holders = [frozenset(_holders(request, hero, gift)) for gift in pool]
    shared = {(a, b): (*(one for one in request.cells if one in a & b),) for a in {*holders} for b in {*holders}}
    pairs = [
        _Pair((pool[first], pool[second]), cells, table[first][second])
        for second in range(len(pool))
        for first in range(second)
        if (cells := shared[holders[first], holders[second]]) and (not named or {pool[first], pool[second]} & {*named})
    ]
    return sorted(pairs, key=lambda pair: -pair.screen)


def _ends(ranked: list[_Pair], best: int, worst: int) -> list[_Pair]:
    return [*ranked[:best], *ranked[best:][-worst:]]


def _likeliest(request: RunRequest, ranked: list[_Pair]) -> list[_Pair]:
    """The best and the worst, by the screen and a trial together.

    The trial only chooses, so it is played with no search, which is most of what `expert` costs.
    """
    if len(ranked) <= sum(_CONFIRMED):
        return ranked
    ends, (hasty,) = _ends(ranked, *_TRIED), (replace(policy, budget=0) for policy in request.policies.values())
    tried = _measured(request, ends, max(1, round(request.runs * _TRIAL_SHARE)), "Trying pairs", hasty)["synergy"]
    sizes = {pair: pair.screen + synergy for pair, synergy in zip(ends, tried, strict=True)}
    return _ends(sorted(ends, key=lambda pair: -sizes[pair]), *_CONFIRMED)


def _arms(pair: _Pair, policy: PolicySpec | None) -> list[list[Arm]]:
    first, second = pair.gifts
    return [[Arm(cell, gifts, policy) for cell in pair.cells] for gifts in ((), (first,), (second,), (first, second))]


def _measured(
    request: RunRequest, pairs: list[_Pair], runs: int, stage: str, policy: PolicySpec | None = None
) -> pl.DataFrame:
    """Each pair's seeds are played from the start with neither, with each and with both. Pairs share what they can."""
    each, wanted, rows = {pair: -(-runs // len(pair.cells)) for pair in pairs}, dict[Arm, int](), []
    for pair in pairs:
        wanted |= {arm: max(each[pair], wanted.get(arm, 0)) for arms in _arms(pair, policy) for arm in arms}
    played = play_arms(request, wanted, stage_seed(request, stage), stage)
    for pair in pairs:
        wins = np.array([np.concatenate([played[arm][: each[pair]] for arm in arms]) for arms in _arms(pair, policy)])
        kinds, ids = zip(*pair.gifts, strict=True)
        names = [getattr(request.content.pack, kind)[key].name for kind, key in pair.gifts]
        about = pair.cells[0].class_id, [*ids], [kind[:-1] for kind in kinds], names
        rows.append((*about, *interaction(wins), *wins.mean(axis=1).tolist(), wins.shape[1]))
    return pl.DataFrame(rows, _COLUMNS, orient="row")
