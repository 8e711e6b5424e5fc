"""The report's tables: which columns of which frame, and how each is written."""

from dataclasses import dataclass
from typing import Any

from echospire_sim import formatting as wording
from echospire_sim.analysis.statistics import FEWEST_TRIALS
from echospire_sim.formatting import Row
from echospire_sim.report.findings import replay_command
from echospire_sim.report.sheets import Setting, Sheets


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    # One of the formats in page/tables.js. `effect` and `rate` also show the row's `low` and `high`.
    format: str = "count"
    hint: str = ""
    # For a rate with no interval: the frame's column that counts its trials. With too few, it is left blank.
    trials: str = ""


@dataclass(frozen=True)
class Table:
    frame: str
    columns: tuple[Column, ...]
    empty: str = wording.NOT_PLAYED
    # The field of the setting that varies down the rows.
    across: str | None = None
    # Columns that are written under a row's name, each with a filter.
    facets: tuple[str, ...] = ()
    # The column that is sorted, largest first, when the report opens.
    order: str | None = None
    first_rows: int = 12

    @property
    def keys(self) -> list[str]:
        has_interval = any(column.format in ("effect", "rate") for column in self.columns)
        return [*(column.key for column in self.columns), *self.facets, *["low", "high"] * has_interval]


_WIN_RATE = Column("win_rate", "Win rate", "rate", "With its 95% interval.")
_RUNS = Column("runs", "Runs")
_PAIR = Column("class", "Class", "text"), Column("faction", "Faction", "text")
_ENDS = tuple(Column(name, name.capitalize()) for name in ("deaths", "stalls", "loops", "overflows"))
_NODES = Column("mean_nodes_cleared", "Nodes cleared", "tenths", "In an average run.")
_TAKEN = (
    Column("offered", "Offered"),
    Column("taken", "Taken"),
    Column("take_rate", "Take rate", "percent", trials="offered"),
)
_CAUSAL = (
    Column("effect", "Causal effect", "effect", "Points of win rate from being offered it, with a 95% interval."),
    Column("offers", "Offers", "count", "The random offers that the effect rests on."),
    Column("pick_rate", "Pick rate", "percent", trials="offers"),
    Column("effect_per_pick", "Effect per pick", "points", "The effect, undiluted by the policy's refusals."),
    Column("dominance", "Dominance", "points", "Its effect less that of others of its rarity and pool."),
)
_PLAYS = (
    Column("plays", "Plays"),
    Column("damage_per_play", "Damage per play", "tenths"),
    Column("block_per_play", "Block per play", "tenths"),
)
_NOT_CAUSAL = "Descriptive only: whatever arrives late is held by runs that were already winning."
_HELD = (
    Column("win_rate_held", "Wins if held (descriptive)", "aside", _NOT_CAUSAL, "held"),
    Column("win_rate_not_held", "Wins if not (descriptive)", "aside", _NOT_CAUSAL, "not_held"),
)
_ENEMIES = (
    Column("name", "Encounter", "text"),
    Column("lethality", "Lethality", "rate", "Runs ended for each arrival, with a 95% interval."),
    Column("peer_lethality", "Its peers", "percent", "Others of its tier in the same realm.", "peer_arrivals"),
    Column("arrivals", "Arrivals"),
    *_ENDS[:2],
    Column("hp_lost_median", "HP lost, median"),
    Column("hp_lost_95", "HP lost, 95th", "count", "The 95th percentile."),
    Column("mean_turns", "Turns", "tenths"),
    *(
        Column(
            f"lethality_{key}_hp",
            f"Lethality at {word} HP",
            "percent",
            f"Arriving in the {third} third of max HP.",
            f"arrivals_{key}_hp",
        )
        for key, word, third in (("low", "low", "bottom"), ("middle", "mid", "middle"), ("high", "high", "top"))
    ),
)
_MECHANICS = (
    *_PAIR,
    Column("fights", "Fights"),
    Column("turns", "Turns", "tenths"),
    Column("cards_played", "Cards played", "tenths"),
    Column("mechanic_triggers", "Mechanic triggers", "meter"),
    *(Column(f"{slot}_uses", f"{slot.capitalize()} uses", "meter") for slot in ("innate", "ultimate", "passive")),
    Column("consumables_used", "Consumables", "meter"),
)
_ENDINGS = (
    Column("name", "Ended by", "text"),
    Column("realms_completed", "Realms completed"),
    Column("nodes_cleared", "Nodes cleared"),
    _RUNS,
    Column("share", "Share of all runs", "percent"),
)
_ECONOMY = (
    Column("source", "Source", "text"),
    Column("item_kind", "Kind", "text"),
    *_TAKEN,
    Column("taken_per_run", "Taken per run", "meter"),
    Column("gold_per_run", "Gold spent per run", "tenths"),
)
_CAPS = Column("name", "Cause", "text"), Column("cap", "Cap", "text"), _RUNS, Column("replay", "Replay", "command")
_VERDICT = Column("verdict", "Verdict", "text"), Column("runs_to_decide", "Runs to decide")
_GAMES = Column("name", "Mini-game", "text"), _WIN_RATE, Column("played", "Played"), Column("won", "Won")
_POOLS = ("rarity", "pool")

TABLES = {
    "pairs": Table("win_rates", (*_PAIR, _WIN_RATE, *_VERDICT, _RUNS, *_ENDS), first_rows=30),
    "variants": Table("overall", (Column("variant", "Variant", "text"), _WIN_RATE, _RUNS, _NODES), across="variant"),
    "endings": Table("endings", _ENDINGS, facets=("outcome",), order="runs", first_rows=8),
    "cards": Table("cards", (Column("name", "Card", "text"), *_CAUSAL, *_PLAYS, *_HELD), facets=_POOLS, order="effect"),
    "relics": Table(
        "relics", (Column("name", "Relic", "text"), *_CAUSAL, *_HELD), "No relic was offered.", None, _POOLS, "effect"
    ),
    "enemies": Table("enemies", _ENEMIES, facets=("tier", "realm"), order="lethality"),
    "mechanics": Table("mechanics", _MECHANICS, first_rows=24),
    "economy": Table("economy", _ECONOMY, "Nothing was offered."),
    "options": Table(
        "options", (Column("name", "Option", "text"), *_TAKEN), "No option was offered.", None, ("source",), "offered"
    ),
    "minigames": Table("minigames", _GAMES, "No mini-game was played."),
    "caps": Table("caps", _CAPS, "No run hit a cap.", order="runs"),
    "ladder": Table(
        "overall",
        (Column("policy", "Policy", "text"), _WIN_RATE, _RUNS, *_ENDS, _NODES),
        across="policy",
        order="win_rate",
    ),
}


def table_rows(sheets: Sheets, setting: Setting, table: Table) -> list[list[Any]]:
    keys = table.keys
    rows = (row | _words(sheets, setting, table.frame, row) for row in sheets.rows(table.frame, setting, table.across))
    rows = (row | unsupported(table, row) for row in rows)
    return [[_cut(row[key]) for key in keys] for row in rows]


def _cut(value: Any) -> Any:
    return round(value, wording.KEPT_DECIMALS) if isinstance(value, float) else value


def unsupported(table: Table, row: Row) -> Row:
    """Blanks for the rates that rest on too few trials."""
    return {column.key: None for column in table.columns if column.trials and (row[column.trials] or 0) < FEWEST_TRIALS}


def _words(sheets: Sheets, setting: Setting, frame: str, row: Row) -> Row:
    """Names in place of ids."""
    words: Row = {}
    if "class" in row:
        words["class"] = sheets.name(setting, row["class"], "classes")
        words["faction"] = sheets.name(setting, row["faction"], "factions")
    if frame == "win_rates":
        side = wording.side(row, sheets.results.target)
        words["verdict"] = f"{wording.MARKS[side]} {side}" if row["runs"] else "not played yet"
    elif frame == "overall":
        words["variant"] = wording.spaced(row["variant"])
    elif frame == "endings":
        words["name"] = "Victory" if row["outcome"] == "win" else sheets.name(setting, row["cause"])
    elif frame == "enemies":
        words |= {"name": sheets.name(setting, row["id"], "encounters"), "realm": f"realm {row['realm']}"}
    elif frame == "minigames":
        words["name"] = sheets.name(setting, row["id"], "minigames")
    elif frame == "options":
        event, _, option = row["id"].partition(".")
        place = [sheets.name(setting, event, "events")] if option else []
        words["name"] = ": ".join([*place, sheets.name(setting, row["id"])])
    elif frame == "caps":
        words |= {"name": sheets.name(setting, row["cause"]), "replay": replay_command(sheets, row["run_id"])}
    return words
