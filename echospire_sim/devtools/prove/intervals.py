"""The parts of the proof that test intervals: against a far larger sweep, against forks, and against no change."""

import math
from collections.abc import Container, Iterator
from itertools import islice
from statistics import NormalDist, median

import polars as pl

from echospire_sim.analysis.statistics import Z
from echospire_sim.authoring.tunables import item_tunables
from echospire_sim.devtools.prove.trials import ProofCheck, ProofTrials
from echospire_sim.formatting import signed
from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.runner.selection import CellSelection
from echospire_sim.telemetry.manifest import BASE_VARIANT

LEAST_COVERAGE = 0.93
_LARGER = 100
# Coverage needs many small sweeps and one large one. With fewer pairs the large one is cheaper.
_FACTIONS = 2
_SWAPPED_CARDS = 10
_EDITED_CARDS = 3
_CHANGED = "changed"
_KINDS = {
    "win_rates": "win rates",
    "card_effects": "card effects",
    "relic_effects": "relic effects",
    "compare": "`compare`",
}


def _stronger(content: Content, card: str) -> Content | None:
    """The content with a card's first benefit a quarter larger, if it has one."""
    for tunable in item_tunables(content, "cards", card):
        if tunable.sign * tunable.value > 1:
            return content.changed(
                changes={tunable.path: tunable.value + tunable.sign * max(1, abs(tunable.value) // 4)}
            )
    return None


def _with_a_stronger_starter(content: Content) -> Content:
    """Every run feels this edit. One that flips few runs would be covered too easily."""
    decks = [hero.deck for hero in content.pack.classes.values()]
    starters = sorted(content.pack.cards, key=lambda card: -sum(deck.get(card, 0) for deck in decks))
    return next(filter(None, (_stronger(content, card) for card in starters)), content)


def _few_pairs(content: Content) -> tuple[CellSelection, int]:
    pairs = content.pairs(content.pack.rules.default_quest)
    factions = [faction for _, faction in pairs]
    widest = sorted(set(factions), key=lambda faction: (-factions.count(faction), faction))[:_FACTIONS]
    return CellSelection(factions=widest), sum(map(factions.count, widest))


def _intervals(results: Results) -> pl.DataFrame:
    pair, is_base = pl.format("{}/{}", "class", "faction"), pl.col("variant") == BASE_VARIANT
    frames = [
        results.win_rates().filter(is_base).select("low", "high", id=pair, estimate="win_rate"),
        results.cards().filter(is_base).select("low", "high", "id", estimate="effect").drop_nulls(),
        results.relics().filter(is_base).select("low", "high", "id", estimate="effect").drop_nulls(),
        results.compare(_CHANGED).cells.select("low", "high", id=pair, estimate="difference"),
    ]
    return pl.concat(frame.with_columns(kind=pl.lit(kind)) for kind, frame in zip(_KINDS, frames, strict=True))


def against_a_large_sweep(trials: ProofTrials, parts: Container[str]) -> Iterator[ProofCheck]:
    """`coverage` and `swap` share the large sweep."""
    (selection, pairs), runs = _few_pairs(trials.content), trials.share(0.1)
    variants = {_CHANGED: _with_a_stronger_starter(trials.content)}
    # A width for which a pair at 50% plays 1.7 times as many runs, and one near 0% or 100% stops at its first look.
    most = math.ceil(1.7 * runs)
    precision = round(Z / math.sqrt(most + Z**2) + 0.0005, 3)
    with trials.sweep(trials.content, "truth", variants, selection=selection, runs=_LARGER * most) as results:
        truth, cards = _intervals(results).select("kind", "id", truth="estimate"), results.cards()
    for width in (None, precision) if "coverage" in parts else ():
        samples = []
        for repeat in range(math.ceil(trials.intervals / pairs)):
            sized = {"selection": selection, "runs": most if width else runs, "progress": False}
            with trials.sweep(trials.content, f"coverage {width} {repeat}", variants, width, **sized) as results:
                samples.append(_intervals(results))
        how = f"under `--precision {width}`" if width else f"at {runs:,} runs a pair"
        yield from _coverage(pl.concat(samples).join(truth, on=["kind", "id"]), how, "_precision" * bool(width))
    if "swap" in parts:
        yield _swap(trials, cards.filter(variant=BASE_VARIANT), selection)


def _coverage(intervals: pl.DataFrame, how: str, suffix: str) -> Iterator[ProofCheck]:
    for kind, name in _KINDS.items():
        covers = intervals.filter(kind=kind).select(pl.col("truth").is_between("low", "high")).to_series()
        rate = int(covers.sum()) / max(1, len(covers))
        yield ProofCheck(
            f"coverage_{kind}{suffix}",
            f"Coverage of 95% intervals for {name}, {how}",
            f"{rate:.1%} of {len(covers):,}",
            f"at least {LEAST_COVERAGE:.0%}",
            rate >= LEAST_COVERAGE,
            {"coverage": rate, "intervals": len(covers)},
        )


def _swap(trials: ProofTrials, cards: pl.DataFrame, selection: CellSelection) -> ProofCheck:
    """Of the cards offered most, those at even steps from the best to the worst, so that both ends are tested."""
    often = cards.drop_nulls("effect").sort("offers", "id", descending=True).head(4 * _SWAPPED_CARDS)
    steps = sorted({step * (often.height - 1) // (_SWAPPED_CARDS - 1) for step in range(_SWAPPED_CARDS)})
    chosen = often.sort("effect", "id")[steps]
    forked = trials.value(
        trials.content, "swap", chosen["id"].to_list(), True, selection=selection, runs=trials.share(1.5)
    )
    gap = (pl.col("effect") - pl.col("effect_right")).abs()
    error = ((pl.col("high") - pl.col("low")) ** 2 + (pl.col("high_right") - pl.col("low_right")) ** 2).sqrt() / (2 * Z)
    both = chosen.join(forked, on="id").select("id", "effect", "effect_right", gap=gap, z=gap / error).fill_null(0)
    # Bonferroni, so that a true agreement fails once in twenty.
    limit = NormalDist().inv_cdf(1 - 0.025 / both.height)
    largest_z, largest_gap = both.select(pl.col("z", "gap").max()).row(0)
    figures = {"largest_z": largest_z, "largest_gap": largest_gap}
    for card, reported, by_forks in both.select("id", "effect", "effect_right").sort("id").iter_rows():
        figures |= {f"{card}.report": reported, f"{card}.swap": by_forks}
    return ProofCheck(
        "swap",
        f"The report against `value --against swap`, for {both.height} cards with effects from "
        f"{signed(chosen['effect'][0])} to {signed(chosen['effect'][-1])} points",
        f"at most {100 * largest_gap:.1f} points and {largest_z:.1f} standard errors apart",
        f"at most {limit:.1f} standard errors",
        largest_z <= limit,
        figures,
    )


def paired_runs(trials: ProofTrials) -> Iterator[ProofCheck]:
    """Cards that every pair can draft are edited, since an edit that some pairs never meet would save still more."""
    content = trials.content
    shared = [
        key
        for key, card in content.pack.cards.items()
        if card.rarity in DRAFTED and not card.class_id and not card.faction
    ]
    by_rarity = sorted(shared or content.pack.cards, key=lambda key: content.pack.cards[key].rarity != "common")
    edits = dict(islice(((key, edited) for key in by_rarity if (edited := _stronger(content, key))), _EDITED_CARDS))
    renamed = content.changed(changes={f"cards.{by_rarity[0]}.name": "Renamed"})
    with trials.sweep(content, "compare", edits | {"renamed": renamed}, runs=trials.share(0.3)) as results:
        same, found = results.compare("renamed"), {key: results.compare(key).saving for key in edits}
    savings = {key: saving for key, saving in found.items() if saving}
    yield ProofCheck(
        "no_change",
        "`compare` with a card renamed",
        f"{same.flipped} of {same.pairs:,} runs flipped; upper bound {signed(same.high, digits=2)} points",
        "none, and a bound above zero",
        same.flipped == 0 and same.high > 0,
        {"flipped": same.flipped, "pairs": same.pairs, "high": same.high},
    )
    ordered = sorted(savings.values())
    spread = ordered and f"{median(ordered):.1f} (from {ordered[0]:.1f} to {ordered[-1]:.1f} over {len(ordered)} cards)"
    yield ProofCheck(
        "saving",
        "Runs that two independent sweeps need for each that `compare` does, for one card made a quarter stronger",
        spread or "too few runs flipped to tell",
        figures={"median": median(ordered), **savings} if ordered else {},
    )
