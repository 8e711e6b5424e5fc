"""What counts as a finding, kind by kind. Each function yields those of its kind, in every setting."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from echospire_sim.analysis.dataset import Dataset
from echospire_sim.analysis.encounters import encounter_figures
from echospire_sim.analysis.outcomes import cell_totals
from echospire_sim.analysis.statistics import false_discovery_q, two_sided_p
from echospire_sim.analysis.usage import mechanics, minigame_figures
from echospire_sim.ruleset import levers
from echospire_sim.ruleset.content import Content

FALSE_DISCOVERY_RATE = 0.05
# The least effects that matter. An item's is against its peers: for each offer, and for each time that it is taken.
LEAST_PER_OFFER = 0.02
LEAST_PER_PICK = 0.05
LEAST_LETHALITY_RATIO = 1.5
LEAST_EXCESS_LETHALITY = 0.01
LEAST_STALL_RATE = 0.005
FEWEST_STALLS = 3
# Never, in this many chances, puts a rate under 2% with 95% confidence.
FEWEST_CHANCES = 150
# The policy that the target band is for, and the only ones that use everything.
REFERENCE_POLICY = "heuristic"
THOROUGH_POLICIES = ("heuristic", "search")


@dataclass
class Finding:
    setting: int
    kind: str
    id: str
    # In fractions of a win rate, or of the runs affected.
    size: float
    summary: str
    evidence: str
    run_id: int | None
    suggestion: str
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    q_value: float | None = None


def _rows(data: Dataset, frame: pl.DataFrame) -> Iterator[tuple[dict[str, Any], Content]]:
    labelled = frame if "variant" in frame.columns else frame.join(data.settings, on="setting")
    return ((row, data.content_of(row["variant"])) for row in labelled.iter_rows(named=True))


def _interval(row: dict[str, Any], estimate: str) -> dict[str, Any]:
    return {"estimate": row[estimate], "low": row["low"], "high": row["high"], "q_value": row.get("q_value")}


def pairs_out_of_band(data: Dataset) -> Iterator[Finding]:
    rules, (least, most) = data.content.pack.rules, data.target
    judged = cell_totals(data).filter(
        pl.col("runs") > 0, policy=REFERENCE_POLICY, difficulty=rules.default_difficulty, quest=rules.default_quest
    )
    edge = pl.col("win_rate").clip(least, most)
    z = (pl.col("win_rate") - edge) / (edge * (1 - edge) / pl.col("runs")).sqrt()
    tested = judged.with_columns(gap=pl.col("win_rate") - edge, p=two_sided_p(z)).with_columns(
        q_value=false_discovery_q(pl.col("p"))
    )
    for row, content in _rows(data, tested.filter(pl.col("q_value") <= FALSE_DISCOVERY_RATE)):
        alarm, is_high = rules.alarm_win_rate, row["gap"] > 0
        alarming = row["high"] < alarm.low / 100 or row["low"] > alarm.high / 100
        yield Finding(
            row["setting"], "win_rate", f"{row['class']}/{row['faction']}", abs(row["gap"]),
            f"{row['class']} with {row['faction']} wins too {'often' if is_high else 'seldom'}"
            + f", past the alarm band of {alarm.low}-{alarm.high}%" * alarming + ".",
            f"{row['win_rate']:.1%} ({row['low']:.1%} to {row['high']:.1%}) of {row['runs']:,} runs, against a target of {least:.0%}-{most:.0%}.",
            row["a_win" if is_high else "a_loss"],
            levers.for_class(content, row["class"], 0.5 - row["win_rate"]),
            **_interval(row, "win_rate"),
        )  # fmt: skip


def outlying_items(data: Dataset, items: pl.DataFrame) -> Iterator[Finding]:
    """A card below its peers may only be refused often, so it is underpowered only if it also hurts when taken."""
    dominance, pick_rate = pl.col("dominance"), pl.col("pick_rate")
    matters = (
        (dominance.abs() >= LEAST_PER_OFFER) & (dominance.abs() >= LEAST_PER_PICK * pick_rate) & (pl.col("picks") > 0)
    )
    hurts = pl.col("effect_per_pick") <= -LEAST_PER_PICK
    helps = (dominance > 0) & (pl.col("effect") > 0)
    outliers = items.filter(pl.col("q_value") <= FALSE_DISCOVERY_RATE, matters, helps | ((dominance < 0) & hurts))
    for row, content in _rows(data, outliers):
        is_strong = row["dominance"] > 0
        diluted = row["pick_rate"] < 0.9 and row["effect_per_pick"] is not None
        per_pick = (
            f", so refusals dilute this: it is {100 * row['effect_per_pick']:+.1f} for each pick" if diluted else ""
        )
        yield Finding(
            row["setting"], "overpowered" if is_strong else "underpowered", row["item_id"], abs(row["dominance"]),
            f"The {row['item_kind']} {row['name']} is {100 * abs(row['dominance']):.1f} points {'stronger' if is_strong else 'weaker'} "
            f"than other {row['rarity']} {row['item_kind']}s like it.",
            f"Being offered it changes the win rate by {100 * row['effect']:+.1f} points ({100 * row['low']:+.1f} to "
            f"{100 * row['high']:+.1f}) over {row['offers']:,} offers. It is taken from {row['pick_rate']:.0%} of them{per_pick}.",
            row["a_win" if is_strong else "a_loss"] or row["an_offer"],
            levers.for_item(content, f"{row['item_kind']}s", row["item_id"], stronger=not is_strong),
            **_interval(row, "effect"),
        )  # fmt: skip


def unused_cards(data: Dataset, items: pl.DataFrame) -> Iterator[Finding]:
    refused = (pl.col("offers") >= FEWEST_CHANCES) & (pl.col("taken") == 0)
    idle = (pl.col("drawn") >= FEWEST_CHANCES) & (pl.col("plays") == 0)
    for row, content in _rows(data, items.filter(refused | idle, item_kind="card")):
        card, never_taken = content.pack.cards[row["item_id"]], row["offered"] > 0 and row["taken"] == 0
        if card.type == "scar" or "unplayable" in card.keywords:
            continue
        yield Finding(
            row["setting"], "unused", row["item_id"], 0,
            f"The card {row['name']} is never {'picked' if never_taken else 'played'}. That may be the policy's fault.",
            f"Offered {row['offered']:,} times and taken {row['taken']:,}; drawn {row['drawn']:,} times and played {row['plays']:,}.",
            row["an_offer" if never_taken else "a_draw"],
            levers.for_item(content, "cards", row["item_id"], stronger=True),
        )  # fmt: skip


def unused_abilities(data: Dataset) -> Iterator[Finding]:
    used = (
        mechanics(data)
        .join(data.settings, on=data.settings.columns[1:])
        .join(
            cell_totals(data).select("setting", "class", "faction", "runs", example=pl.coalesce("a_loss", "a_win")),
            on=["setting", "class", "faction"],
        )
    )
    by_class = used.group_by("setting", "variant", "policy", "class").agg(
        pl.col("runs", "fights", "innate_uses", "ultimate_uses").sum(), pl.col("example").min()
    )
    for row, content in _rows(data, by_class.filter(pl.col("runs") >= FEWEST_CHANCES)):
        for slot in ("innate", "ultimate"):
            ability = getattr(content.pack.classes[row["class"]], slot)
            if ability and row[f"{slot}_uses"] == 0 and row["policy"].partition(":")[0] in THOROUGH_POLICIES:
                yield Finding(
                    row["setting"], "unused", f"{row['class']}.{slot}", 0,
                    f"The {slot} {ability.name} is never used. That may be the policy's fault.",
                    f"No use in {row['fights']:,} fights.", row["example"], levers.for_ability(content, row["class"], slot),
                )  # fmt: skip


def deadly_encounters(data: Dataset) -> Iterator[Finding]:
    for row, content in _rows(data, encounter_figures(data)):
        name, key = content.pack.encounters[row["encounter_id"]].name, row["encounter_id"]
        is_deadly = (row["excess"] or 0) >= LEAST_EXCESS_LETHALITY and (
            row["ratio"] or math.inf
        ) >= LEAST_LETHALITY_RATIO
        if is_deadly and row["q_value"] <= FALSE_DISCOVERY_RATE:
            how = f"{row['ratio']:.1f} times as many runs as" if row["ratio"] else "runs, unlike"
            yield Finding(
                row["setting"], "overtuned", key, row["excess"],
                f"{name} ends {how} other {row['tier']} fights in the same realm.",
                f"{row['lethality']:.1%} ({row['low']:.1%} to {row['high']:.1%}) of {row['arrivals']:,} arrivals end there "
                f"({row['deaths']:,} deaths, {row['stalls']:,} stalls), against {row['peer_lethality']:.1%} for its peers.",
                row["a_death"] or row["a_stall"], levers.for_encounter(content, key), **_interval(row, "lethality"),
            )  # fmt: skip
        if row["stalls"] >= max(FEWEST_STALLS, LEAST_STALL_RATE * row["arrivals"]):
            yield Finding(
                row["setting"], "stall", key, row["stalls"] / row["arrivals"],
                f"Fights with {name} can drag on to the cap of {content.pack.rules.turns_per_fight} turns.",
                f"{row['stalls']:,} of {row['arrivals']:,} fights stalled.", row["a_stall"], levers.for_encounter(content, key),
            )  # fmt: skip


def runaways(data: Dataset) -> Iterator[Finding]:
    """One run is proof that a loop exists, so these need no test."""
    runs = data.answer("win_rates").join(data.cells, on="cell").group_by("setting").agg(played=pl.col("runs").sum())
    wording = {
        "effects": ("loop", "sets off effects without end"),
        "plays": ("loop", "is played until the cap on plays in a turn"),
        "capacity": ("overflow", "outgrows a capacity of the engine"),
    }
    for row, content in _rows(data, data.answer("caps").filter(pl.col("cap") != "turns").join(runs, on="setting")):
        kind, what = wording[row["cap"]]
        yield Finding(
            row["setting"], kind, row["cause"], row["runs"] / row["played"],
            f"{content.names.get(row['cause'], 'Something')} {what}.",
            f"{row['runs']:,} of {row['played']:,} runs hit the cap on {row['cap']}.",
            row["run_id"], levers.for_loop(content, row["cause"], row["cap"]),
        )  # fmt: skip


def sure_minigames(data: Dataset) -> Iterator[Finding]:
    """Perfect play never loses several of them, so the board is judged and not the win rate."""
    for row, content in _rows(data, minigame_figures(data).filter(pl.col("won") == pl.col("played"))):
        minigame = content.pack.minigames[row["id"]]
        if not minigame.can_be_lost:
            yield Finding(
                row["setting"], "cannot_lose", row["id"], 0,
                f"The mini-game {minigame.name} cannot be lost.",
                f"It has {minigame.wrong_slots} wrong slots, and tapping them all does not end it. Won {row['won']:,} of {row['played']:,} times.",
                row["an_offer"], levers.for_minigame(content, row["id"]), **_interval(row, "win_rate"),
            )  # fmt: skip
