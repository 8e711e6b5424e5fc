"""Cards and abilities that a policy never uses."""

from collections.abc import Iterator

import polars as pl

from echospire_sim.analysis.findings.finding import Finding, rows_with_content
from echospire_sim.analysis.outcomes import cell_totals
from echospire_sim.analysis.stored_sweep import SETTING, StoredSweep
from echospire_sim.analysis.usage import mechanics
from echospire_sim.authoring import suggestions
from echospire_sim.ruleset.warnings.effect_lists import is_playable

# Never, in this many chances, puts a rate under 2% with 95% confidence.
FEWEST_CHANCES = 150
# The only policies that try every ability.
THOROUGH_POLICIES = ("heuristic", "search", "novice", "regular", "expert")
SLOTS = ("innate", "ultimate")
_CAUTION = "That may be the policy's fault."


def unused_cards(data: StoredSweep, items: pl.DataFrame) -> Iterator[Finding]:
    refused = (pl.col("offers") >= FEWEST_CHANCES) & (pl.col("taken") == 0)
    idle = (pl.col("drawn") >= FEWEST_CHANCES) & (pl.col("plays") == 0)
    unused = items.filter(refused | idle, item_kind="card").with_columns(refused=refused)
    for row, content in rows_with_content(data, unused):
        if not is_playable(content.pack.cards[row["item_id"]], version=0):
            continue
        yield Finding(
            setting=row["setting"],
            kind="unused",
            id=row["item_id"],
            summary=f"The card {row['name']} is never {'picked' if row['refused'] else 'played'}. {_CAUTION}",
            evidence=f"Offered {row['offered']:,} times and taken {row['taken']:,}; "
            f"drawn {row['drawn']:,} times and played {row['plays']:,}.",
            run_id=row["an_offer" if row["refused"] else "a_draw"],
            changes=suggestions.for_item(content, "cards", row["item_id"], stronger=True),
        )


def ability_use(data: StoredSweep) -> pl.DataFrame:
    """One row for each setting and class."""
    pair = [*SETTING, "class", "faction"]
    cells = cell_totals(data).select("setting", *pair, "runs", example=pl.coalesce("a_loss", "a_win"))
    by_class = mechanics(data).join(cells, on=pair).group_by("setting", "variant", "policy", "class")
    return by_class.agg(
        pl.col("runs", "fights").sum(),
        pl.col("example").min(),
        **{slot: (pl.col(f"{slot}_uses") > 0).any() for slot in SLOTS},
    )


def unused_abilities(data: StoredSweep) -> Iterator[Finding]:
    is_thorough = pl.col("policy").str.split(":").list.first().is_in(THOROUGH_POLICIES)
    for row, content in rows_with_content(
        data, ability_use(data).filter(is_thorough, pl.col("runs") >= FEWEST_CHANCES)
    ):
        for slot in SLOTS:
            ability = getattr(content.pack.classes[row["class"]], slot)
            if ability and not row[slot]:
                yield Finding(
                    setting=row["setting"],
                    kind="unused",
                    id=f"{row['class']}.{slot}",
                    summary=f"The {slot} {ability.name} is never used. {_CAUTION}",
                    evidence=f"No use in {row['fights']:,} fights.",
                    run_id=row["example"],
                    changes=suggestions.for_ability(content, row["class"], slot),
                )
