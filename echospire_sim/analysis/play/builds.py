"""Each class's builds, from the decks that its runs ended with."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from echospire_sim.analysis.findings.finding import Finding, rows_with_content
from echospire_sim.analysis.offer_trials import Array
from echospire_sim.analysis.play.main_game import main_levels
from echospire_sim.analysis.play.mixtures import kinds_of_deck
from echospire_sim.analysis.statistics import wilson
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.formatting import Row, counted
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.effects import DRAFTED

# Fewer decks could hide a second build.
FEWEST_DECKS = 500
# A build is not viable if forcing it surely costs this much more than free drafting, and than the cheapest build.
MOST_COST = 0.1
_MOST_DECKS = 4000
_MOST_NAMED = 4
# A build holds one of its defining cards this many times as often as the others do.
_LEAST_LIFT = 1.5
# The share of a build's decks that must hold a card for it to be named. Less, only if no card is held so often.
_LEAST_HELD = 0.2
# Of what its first card says.
_LEAST_SAID = 0.1
_COLUMNS: dict[str, Any] = {"setting": pl.Int16, "class": pl.String, "name": pl.String, "cards": pl.List(pl.String)}
_COLUMNS |= {"copies": pl.List(pl.Int64), "runs": pl.Int64, "wins": pl.Int64, "run_id": pl.UInt64}


def build_figures(data: StoredSweep) -> pl.DataFrame:
    """Of the strongest level, whose drafts have the least noise."""
    rows: list[Row] = []
    for level in main_levels(data)[-1:]:
        cells, content = data.cells.filter(setting=level["setting"]), data.content_of(level["variant"])
        most = _MOST_DECKS // cells.group_by("class").len()["len"].min()  # type: ignore[operator]
        held = data.database.named("drafted", setting=level["setting"], most=most)
        for (hero,), own in cells.group_by("class", maintain_order=True):
            decks = held.filter(
                pl.col("cell").is_in(own["cell"].implode()),
                pl.col("card_id").is_in(_common_cards(content, hero, own["faction"].to_list())),
            )
            if decks["run_id"].n_unique() >= FEWEST_DECKS:
                rows += [{"setting": level["setting"], "class": hero} | build for build in _builds(content, decks)]
    runs, wins = pl.col("runs"), pl.col("wins")
    (low, high), (share_low, share_high) = wilson(wins, runs), wilson(runs, decks_of_class := runs.sum().over("class"))
    figures = {"share": runs / decks_of_class, "share_low": share_low, "share_high": share_high}
    found = pl.DataFrame(rows, _COLUMNS).with_columns(**figures, win_rate=wins / runs, low=low, high=high)
    return found.sort("class", -runs, "name")


def _common_cards(content: Content, hero: str, factions: list[str]) -> list[str]:
    """Those that each of the factions is dealt. Any other would only tell the factions apart."""
    return [
        key
        for key, card in content.pack.cards.items()
        if card.rarity in DRAFTED and all(card.is_in_pool(hero, faction) for faction in factions)
    ]


def _builds(content: Content, held: pl.DataFrame) -> Iterator[Row]:
    cards, runs = held["card_id"].unique().sort(), held.select("run_id", "won").unique().sort("run_id")
    decks = np.zeros((runs.height, cards.len()))
    decks[runs["run_id"].search_sorted(held["run_id"]), cards.search_sorted(held["card_id"])] = held["copies"]
    mixture = kinds_of_deck(decks)
    members = mixture.memberships(decks)
    for kind in np.unique(kinds := members.argmax(axis=1)):
        places = _defining(mixture.shares, mixture.chances, kind, (decks[kinds == kind] > 0).mean(axis=0))
        defining, own, copies = (
            cards.gather(places).to_list(),
            runs.filter(kinds == kind),
            decks[kinds == kind][:, places],
        )
        yield {
            "name": ", ".join(content.pack.cards[key].name for key in defining),
            "cards": defining,
            # In the decks that hold any.
            "copies": np.ceil(copies.sum(axis=0) / np.count_nonzero(copies, axis=0).clip(1))
            .clip(1)
            .astype(int)
            .tolist(),
            "runs": own.height,
            "wins": own["won"].sum(),
            "run_id": runs["run_id"][int(members[:, kind].round(6).argmax())],
        }


def _defining(shares: Array, chances: Array, kind: int, held: Array) -> list[int]:
    """The cards that say most for this kind against the others. With no others, those that it holds most often.

    `held` is the share of its decks that hold each card.
    """
    usual = np.flatnonzero(held >= min(_LEAST_HELD, held.max()))
    own, others = chances[kind], np.arange(len(shares)) != kind
    if not others.any():
        return [*map(int, usual[np.argsort(-held[usual], kind="stable")[:_MOST_NAMED]])]
    lift = own / np.average(chances[others], axis=0, weights=shares[others])
    says = own * np.log(lift)
    first, *rest = map(int, usual[np.argsort(-says[usual], kind="stable")[:_MOST_NAMED]])
    return [first, *(card for card in rest if lift[card] >= _LEAST_LIFT and says[card] >= _LEAST_SAID * says[first])]


def one_build_findings(data: StoredSweep, builds: pl.DataFrame) -> Iterator[Finding]:
    """If `builds` has `cost_low`, those that surely cost much to force do not count."""
    for own in builds.partition_by("class"):
        is_viable = pl.col("cost_low") <= pl.col("cost_to_force").min().clip(0) + MOST_COST
        viable = own.filter(is_viable) if "cost_low" in own.columns else own
        if viable.height > 1:
            continue
        ((row, content),) = rows_with_content(data, viable)
        decks = f"{counted(int(own['runs'].sum()), 'deck')} that {row['policy']} ended with"
        yield Finding(
            setting=row["setting"],
            kind="one_build",
            id=row["class"],
            summary=f"{content.pack.classes[row['class']].name} has only one viable build.",
            evidence=f"The {decks} are all of one kind. Of the drafted cards, they most often hold {row['name']}. "
            "These players may have missed another."
            if own.height == 1
            else f"The {decks} are of {own.height} kinds, but to force any other than “{row['name']}” "
            f"costs over {100 * MOST_COST:g} points more.",
            run_id=row["run_id"],
            changes={},
        )
