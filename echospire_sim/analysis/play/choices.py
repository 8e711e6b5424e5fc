"""What forks of a sweep's runs found: the worth of gold and HP, and the event options that are no real choice."""

from collections.abc import Iterator
from typing import Any, Literal

import polars as pl
from pydantic import BaseModel, ValidationError

from echospire_sim.analysis.findings.finding import IS_DISCOVERY, Finding, interval, rows_with_content
from echospire_sim.analysis.play.main_game import main_levels
from echospire_sim.analysis.statistics import FEWEST_TRIALS, false_discovery_q, interval_p
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.errors import InputError
from echospire_sim.files.writing import output_file
from echospire_sim.formatting import Row, percent, points
from echospire_sim.ruleset.content import Content
from echospire_sim.telemetry.manifest import FORKS

# With fewer runs in its setting, a sweep is too small for forks to tell anything.
FEWEST_RUNS_TO_FORK = 500
# An option that the best player takes this seldom is forked, and it is flagged if it loses at least this much.
MOST_TAKEN, LEAST_LOSS = 0.1, 0.02
_ESTIMATE: dict[str, Any] = {"forks": pl.Int64, **dict.fromkeys(["effect", "low", "high"], pl.Float64)}
_AMOUNTS = {"kind": pl.String, "id": pl.String, **_ESTIMATE}
_OPTIONS = {"id": pl.String, "rival": pl.String, "offered": pl.Int64, "take_rate": pl.Float64, **_ESTIMATE}
_OPTIONS |= {"rival_rate": pl.Float64, "judge": pl.String, "run_id": pl.UInt64}


class StoredForks(BaseModel):
    format: Literal[1] = 1
    # Of the sweep as it then stood.
    digest: str
    setting: int
    amounts: list[Row] = []
    options: list[Row] = []


def store_forks(data: StoredSweep, setting: int, amounts: pl.DataFrame, options: list[Row]) -> None:
    stored = StoredForks(digest=data.digest, setting=setting, amounts=amounts.to_dicts(), options=options)
    with output_file(data.folder / FORKS) as write:
        write(stored.model_dump_json(indent=1))


def _stored(data: StoredSweep, part: str, schema: dict[str, Any]) -> pl.DataFrame:
    """With no rows if the sweep was not forked, or has grown since."""
    file = data.folder / FORKS
    try:
        stored = StoredForks.model_validate_json(file.read_bytes())
    except FileNotFoundError:
        stored = StoredForks(digest="", setting=0)
    except ValidationError:
        raise InputError(f"{file}: is damaged, or of a later release. Run the same sweep on this folder.") from None
    rows = getattr(stored, part) if stored.digest == data.digest else []
    return pl.DataFrame(rows, schema).with_columns(setting=pl.lit(stored.setting, pl.Int16))


def refused_options(data: StoredSweep) -> pl.DataFrame:
    """Those that the strongest level seldom takes, each with the `rival` that it takes most."""
    judge, times = main_levels(data)[-1], pl.col("times")
    taken = data.database.named("option_rivals", setting=judge["setting"]).sort("id", "times", "rival")
    is_rival = pl.col("rival") != pl.col("id")
    options = taken.group_by("id", maintain_order=True).agg(
        pl.col("rival", "run_id").filter(is_rival).last(),
        offered=times.sum(),
        take_rate=times.filter(~is_rival).sum() / times.sum(),
        rival_rate=times.filter(is_rival).last() / times.sum(),
    )
    refused = options.filter(pl.col("offered") >= FEWEST_TRIALS, pl.col("take_rate") <= MOST_TAKEN)
    return refused.with_columns(judge=pl.lit(judge["policy"]))


def worth(data: StoredSweep) -> pl.DataFrame:
    """What an amount of gold and an amount of HP add to the win rate, at an average node."""
    amounts = _stored(data, "amounts", _AMOUNTS).rename({"id": "amount"}).cast({"amount": pl.Int64})
    return data.labelled(amounts, "kind")


def _false_choices(data: StoredSweep) -> pl.DataFrame:
    tested = _stored(data, "options", _OPTIONS).with_columns(q_value=false_discovery_q(interval_p("effect")))
    return tested.filter(IS_DISCOVERY, pl.col("effect") <= -LEAST_LOSS)


def false_choices(data: StoredSweep) -> pl.DataFrame:
    """The event options that are seldom taken, and that forks show to lose against their `rival`."""
    return data.labelled(_false_choices(data), "effect", "id")


def option_name(content: Content, key: str) -> str:
    """With that of whatever offers it."""
    owner, dot, _ = key.partition(".")
    place = event.name if (event := content.pack.events.get(owner)) else content.names.get(owner, owner)
    return f"{place}: " * bool(dot) + content.names.get(key, key)


def false_choice_findings(data: StoredSweep) -> Iterator[Finding]:
    for row, content in rows_with_content(data, _false_choices(data)):
        rival, judge = content.names.get(row["rival"], row["rival"]), row["judge"]
        yield Finding(
            setting=row["setting"],
            kind="false_choice",
            id=row["id"],
            size=-row["effect"],
            summary=f"“{option_name(content, row['id'])}” is a false choice, beside “{rival}”.",
            evidence=f"In {row['offered']:,} offers, {judge} took it {percent(row['take_rate'])} of the time and "
            f"the other {percent(row['rival_rate'])}. Taking it in place of the other changes {row['policy']}'s "
            f"win rate by {points(row)}, over {row['forks']:,} forks.",
            run_id=row["run_id"],
            changes={},
            **interval(row, "effect"),
        )
