"""The parts of the proof that count flags: planted faults that must be found, and sound cards that must not."""

from collections import Counter
from collections.abc import Container, Iterator
from statistics import fmean

import polars as pl

from echospire_sim.devtools.prove import known_answers
from echospire_sim.devtools.prove.known_answers import BLANK, BOSS, LOOP, STRONG, TAKES_THE_BLANK, WEAK
from echospire_sim.devtools.prove.trials import ProofCheck, ProofTrials
from echospire_sim.formatting import signed
from echospire_sim.ruleset.schema.effects import DRAFTED


def at_least(name: str, what: str, count: int, repeats: int, **figures: float | None) -> ProofCheck:
    """19 in 20, rounded up."""
    least = repeats - repeats // 20
    figures |= {"count": count, "repeats": repeats}
    return ProofCheck(name, what, f"{count} of {repeats}", f"at least {least}", count >= least, figures)


def at_most(name: str, what: str, count: int, repeats: int, in_twenty: int, **figures: float | None) -> ProofCheck:
    most = repeats * in_twenty // 20
    figures |= {"count": count, "repeats": repeats}
    return ProofCheck(name, what, f"{count} of {repeats}", f"at most {most}", count <= most, figures)


def planted_faults(trials: ProofTrials, parts: Container[str]) -> Iterator[ProofCheck]:
    """`detection` and `late` share their sweeps, under a policy that is `heuristic` but for taking the blank."""
    content, flagged, seen = known_answers.planted_pack(trials), Counter[tuple[str, str]](), []
    for repeat in range(trials.repeats):
        with trials.sweep(content, f"planted {repeat}", policies=TAKES_THE_BLANK) as results:
            flagged.update(results.flags().select("kind", "id").iter_rows())
            blank = results.cards().filter(id=BLANK).select("effect", "win_rate_held", "win_rate_not_held").mean()
            loops = results.overall().select(pl.col("loops") / pl.col("runs")).item()
            seen.append(blank.with_columns(ratio=known_answers.boss_figure(results, "ratio"), loops=loops))
    priced = trials.value(content, "worth", [STRONG], runs=trials.share(0.5), policies=TAKES_THE_BLANK)
    worth = priced["effect"].item() or 0.0
    mean = pl.concat(seen).mean().fill_null(0).row(0, named=True)
    if "detection" in parts:
        what = f"A card worth {signed(worth)} points when taken is flagged"
        yield at_least("strong_card", what, flagged["overpowered", STRONG], trials.repeats, worth=worth)
        what = f"A boss that ends {mean['ratio']:.1f} times as many runs as its peers is flagged"
        yield at_least("boss", what, flagged["overtuned", BOSS], trials.repeats, ratio=min(mean["ratio"], 1e9))
        what = f"A loop in {mean['loops']:.2%} of runs is flagged"
        yield at_least("loop", what, flagged["loop", LOOP], trials.repeats, rate=mean["loops"])
        yield _weak_card(trials)
    if "late" in parts:
        what = (
            f"A late card that does nothing is flagged as strong (it wins {mean['win_rate_held']:.0%} when held and "
            f"{mean['win_rate_not_held']:.0%} when not; its effect is {signed(mean['effect'])} points)"
        )
        figures = {name: mean[name] for name in ("effect", "win_rate_held", "win_rate_not_held")}
        yield at_most("late_card", what, flagged["overpowered", BLANK], trials.repeats, 1, **figures)


def _weak_card(trials: ProofTrials) -> ProofCheck:
    content = known_answers.weak_pack(trials)
    items = pl.concat(trials.value(content, f"weak {n}", [WEAK], runs=trials.share(0.2)) for n in range(trials.repeats))
    worth, below = fmean(items["effect"].fill_null(0)), items.filter(pl.col("high") < 0).height
    what = f"`value` puts the whole interval of a card worth {signed(worth)} points below zero"
    return at_least("weak_card", f"{what}, at {trials.share(0.2):,} runs a pair", below, trials.repeats, worth=worth)


def alike_cards(trials: ProofTrials) -> Iterator[ProofCheck]:
    """At fewer runs than detection has, where the least effect that matters does less to hide a false flag."""
    content, reports, rates = known_answers.alike_pack(trials), 0, []
    drafted = [key for key, card in content.pack.cards.items() if card.rarity in DRAFTED]
    for repeat in range(trials.repeats):
        with trials.sweep(content, f"alike {repeat}", runs=trials.share(0.25)) as results:
            reports += results.flags()["id"].is_in(drafted).any()
            rates.append(results.overall()["win_rate"].item())
    what = f"A report flags one of {len(drafted)} cards that are all alike, at {trials.share(0.25):,} runs a pair"
    yield at_most("alike", what, reports, trials.repeats, 3, win_rate=fmean(rates))
