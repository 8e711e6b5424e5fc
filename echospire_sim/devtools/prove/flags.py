"""The parts of the proof that count flags: planted faults that must be found, and innocents that must not."""

from collections import Counter
from collections.abc import Container, Iterator
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import polars as pl

from echospire_sim.devtools.prove import plants
from echospire_sim.devtools.prove.lab import Check, Lab
from echospire_sim.devtools.prove.plants import BLANK, BOSS, LOOP, STRONG, WEAK
from echospire_sim.formatting import signed
from echospire_sim.ruleset.schema.effects import DRAFTED


def _at_least(name: str, what: str, count: int, repeats: int, **figures: float | None) -> Check:
    """19 in 20, rounded up."""
    least = repeats - repeats // 20
    figures |= {"count": count, "repeats": repeats}
    return Check(name, what, f"{count} of {repeats}", f"at least {least}", count >= least, figures)


def _at_most(name: str, what: str, count: int, repeats: int, in_twenty: int, **figures: float | None) -> Check:
    most = repeats * in_twenty // 20
    figures |= {"count": count, "repeats": repeats}
    return Check(name, what, f"{count} of {repeats}", f"at most {most}", count <= most, figures)


def planted_faults(lab: Lab, parts: Container[str]) -> Iterator[Check]:
    """`detection` and `late` share their sweeps, under a policy that is `heuristic` but for taking the blank."""
    content, flagged, seen = plants.planted_pack(lab), Counter[tuple[str, str]](), []
    with TemporaryDirectory(prefix="echospire-proof-") as folder:
        policy = Path(folder) / "takes_the_blank.yaml"
        policy.write_text(plants.TAKES_THE_BLANK, "utf-8")
        for repeat in range(lab.repeats):
            with lab.sweep(content, f"planted {repeat}", runs=lab.runs, policies=policy) as results:
                flagged.update(results.flags().select("kind", "id").iter_rows())
                blank = results.cards().filter(id=BLANK).select("effect", "win_rate_held", "win_rate_not_held").mean()
                loops = results.overall().select(pl.col("loops") / pl.col("runs")).item()
                seen.append(blank.with_columns(ratio=plants.boss_ratio(results), loops=loops))
        worth = lab.value(content, "worth", [STRONG], runs=lab.share(0.5), policies=policy)["effect"].item() or 0.0
    mean = pl.concat(seen).mean().fill_null(0).row(0, named=True)
    if "detection" in parts:
        what = f"A card worth {signed(worth)} points when taken is flagged"
        yield _at_least("strong_card", what, flagged["overpowered", STRONG], lab.repeats, worth=worth)
        what = f"A boss that ends {mean['ratio']:.1f} times as many runs as its peers is flagged"
        yield _at_least("boss", what, flagged["overtuned", BOSS], lab.repeats, ratio=min(mean["ratio"], 1e9))
        what = f"A loop in {mean['loops']:.2%} of runs is flagged"
        yield _at_least("loop", what, flagged["loop", LOOP], lab.repeats, rate=mean["loops"])
        yield _weak_card(lab)
    if "late" in parts:
        what = (
            f"A late card that does nothing is flagged as strong (it wins {mean['win_rate_held']:.0%} when held and "
            f"{mean['win_rate_not_held']:.0%} when not; its effect is {signed(mean['effect'])} points)"
        )
        figures = {name: mean[name] for name in ("effect", "win_rate_held", "win_rate_not_held")}
        yield _at_most("late_card", what, flagged["overpowered", BLANK], lab.repeats, 1, **figures)


def _weak_card(lab: Lab) -> Check:
    content = plants.weak_pack(lab)
    items = pl.concat(lab.value(content, f"weak {n}", [WEAK], runs=lab.share(0.2)) for n in range(lab.repeats))
    worth, below = fmean(items["effect"].fill_null(0)), items.filter(pl.col("high") < 0).height
    what = f"`value` puts the whole interval of a card worth {signed(worth)} points below zero"
    return _at_least("weak_card", f"{what}, at {lab.share(0.2):,} runs a pair", below, lab.repeats, worth=worth)


def alike_cards(lab: Lab) -> Iterator[Check]:
    """At fewer runs than detection has, where the least effect that matters does less to hide a false flag."""
    content, reports, rates = plants.alike_pack(lab), 0, []
    drafted = [key for key, card in content.pack.cards.items() if card.rarity in DRAFTED]
    for repeat in range(lab.repeats):
        with lab.sweep(content, f"alike {repeat}", runs=lab.share(0.25)) as results:
            reports += results.flags()["id"].is_in(drafted).any()
            rates.append(results.overall()["win_rate"].item())
    what = f"A report flags one of {len(drafted)} cards that are all alike, at {lab.share(0.25):,} runs a pair"
    yield _at_most("alike", what, reports, lab.repeats, 3, win_rate=fmean(rates))
