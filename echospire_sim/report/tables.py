"""The report's tables: which columns of which frame, and how each is written."""

from dataclasses import dataclass, replace
from typing import Any

from echospire_sim import formatting
from echospire_sim.analysis.play.builds import FEWEST_DECKS
from echospire_sim.analysis.play.choices import FEWEST_RUNS_TO_FORK, option_name
from echospire_sim.analysis.play.luck import CLOSE_SHARE
from echospire_sim.analysis.statistics import FEWEST_TRIALS
from echospire_sim.formatting import Row
from echospire_sim.report.data import ReportData, Setting
from echospire_sim.report.findings import replay_command


@dataclass(frozen=True)
class ReportColumn:
    key: str
    title: str
    # One of the formats in page/tables.js. `effect`, `rate` and `count_range` show `low` and `high` too.
    format: str = "count"
    hint: str = ""
    # For a rate with no interval: the frame's column that counts its trials. With too few, it is left blank.
    trials: str = ""


@dataclass(frozen=True)
class ReportTable:
    frame: str
    columns: tuple[ReportColumn, ...]
    empty: str = formatting.NOT_PLAYED
    # The field of the setting that varies down the rows.
    across: str | None = None
    # Columns that are written under a row's name, each with a filter.
    facets: tuple[str, ...] = ()
    # The column that is sorted, largest first, when the report opens.
    order: str | None = None
    first_rows: int = 12

    @property
    def keys(self) -> list[str]:
        has_interval = any(column.format in ("effect", "rate", "count_range") for column in self.columns)
        return [*(column.key for column in self.columns), *self.facets, *["low", "high"] * has_interval]


_WIN_RATE = ReportColumn("win_rate", "Win rate", "rate", "With its 95% interval.")
_RUNS = ReportColumn("runs", "Runs")
_PAIR = ReportColumn("class", "Class", "text"), ReportColumn("faction", "Faction", "text")
_ENDS = tuple(ReportColumn(name, name.capitalize()) for name in ("deaths", "stalls", "loops", "overflows"))
_NODES = ReportColumn("mean_nodes_cleared", "Nodes cleared", "tenths", "In an average run.")
_TAKEN = (
    ReportColumn("offered", "Offered"),
    ReportColumn("taken", "Taken"),
    ReportColumn("take_rate", "Take rate", "percent", trials="offered"),
)
_CAUSAL = (
    ReportColumn("effect", "Causal effect", "effect", "Points of win rate from being offered it, with a 95% interval."),
    ReportColumn("offers", "Offers", "count", "The random offers that the effect rests on."),
    ReportColumn("pick_rate", "Pick rate", "percent", trials="offers"),
    ReportColumn("effect_per_pick", "Effect per pick", "points", "The effect, undiluted by the policy's refusals."),
    ReportColumn("dominance", "Dominance", "points", "Its effect less that of others of its rarity and pool."),
)
_PLAYS = (
    ReportColumn("plays", "Plays"),
    ReportColumn("damage_per_play", "Damage per play", "tenths"),
    ReportColumn("block_per_play", "Block per play", "tenths"),
)
_NOT_CAUSAL = "Descriptive only: whatever arrives late is held by runs that were already winning."
_HELD = (
    ReportColumn("win_rate_held", "Wins if held (descriptive)", "aside", _NOT_CAUSAL, "held"),
    ReportColumn("win_rate_not_held", "Wins if not (descriptive)", "aside", _NOT_CAUSAL, "not_held"),
)
_ENEMIES = (
    ReportColumn("name", "Encounter", "text"),
    ReportColumn("lethality", "Lethality", "rate", "Runs ended for each arrival, with a 95% interval."),
    ReportColumn("peer_lethality", "Its peers", "percent", "Others of its tier in the same realm.", "peer_arrivals"),
    ReportColumn("arrivals", "Arrivals"),
    *_ENDS[:2],
    ReportColumn("hp_lost_median", "HP lost, median"),
    ReportColumn("hp_lost_95", "HP lost, 95th", "count", "The 95th percentile."),
    ReportColumn("mean_turns", "Turns", "tenths"),
    *(
        ReportColumn(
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
    ReportColumn("fights", "Fights"),
    ReportColumn("turns", "Turns", "tenths"),
    ReportColumn("cards_played", "Cards played", "tenths"),
    ReportColumn("mechanic_triggers", "Mechanic triggers", "meter"),
    *(ReportColumn(f"{slot}_uses", f"{slot.capitalize()} uses", "meter") for slot in ("innate", "ultimate", "passive")),
    ReportColumn("consumables_used", "Consumables", "meter"),
)
_ENDINGS = (
    ReportColumn("name", "Ended by", "text"),
    ReportColumn("realms_completed", "Realms completed"),
    ReportColumn("nodes_cleared", "Nodes cleared"),
    _RUNS,
    ReportColumn("share", "Share of all runs", "percent"),
)
_ECONOMY = (
    ReportColumn("source", "Source", "text"),
    ReportColumn("item_kind", "Kind", "text"),
    *_TAKEN,
    ReportColumn("taken_per_run", "Taken per run", "meter"),
    ReportColumn("gold_per_run", "Gold spent per run", "tenths"),
)
_CAPS = (
    ReportColumn("name", "Cause", "text"),
    ReportColumn("cap", "Cap", "text"),
    _RUNS,
    ReportColumn("replay", "Replay", "command"),
)
_VERDICT = ReportColumn("verdict", "Verdict", "text"), ReportColumn("runs_to_decide", "Runs to decide")
_GAMES = (
    ReportColumn("name", "Mini-game", "text"),
    _WIN_RATE,
    ReportColumn("played", "Played"),
    ReportColumn("won", "Won"),
)
_CARDS = (ReportColumn("name", "Card", "text"), *_CAUSAL, *_PLAYS, *_HELD)
_RELICS = (ReportColumn("name", "Relic", "text"), *_CAUSAL, *_HELD)
_OPTIONS = (ReportColumn("name", "Option", "text"), *_TAKEN)
_VARIANTS = (ReportColumn("variant", "Variant", "text"), _WIN_RATE, _RUNS, _NODES)
_LADDER = (ReportColumn("policy", "Policy", "text"), _WIN_RATE, _RUNS, *_ENDS, _NODES)
_POOLS = ("rarity", "pool")
_FORKS = ReportColumn("forks", "Forks")
_POLICY = ReportColumn("policy", "Played by", "text")
_FALSE_CHOICES = (
    ReportColumn("name", "Option", "text"),
    ReportColumn("effect", "Against its rival", "effect", "Points of win rate from taking it in the rival's place."),
    ReportColumn("rival", "Rival", "text"),
    ReportColumn("take_rate", "Taken", "percent", "By the strongest level that played."),
    ReportColumn("rival_rate", "Rival taken", "percent"),
    _FORKS,
)
_WORTH = (
    ReportColumn("name", "Amount", "text"),
    ReportColumn("effect", "Worth", "effect", "Points of win rate at an average node, with a 95% interval."),
    _POLICY,
    _FORKS,
)
_BUILDS = (
    ReportColumn("name", "Defining cards", "text"),
    ReportColumn("share", "Share of its class", "percent"),
    ReportColumn("win_rate", "Win rate (descriptive)", "rate", _NOT_CAUSAL),
    _POLICY,
    _RUNS,
)
_LUCK = ReportColumn("source", "Source", "text"), ReportColumn("share", "Share of the variance", "rate")
_LENGTHS = (
    ReportColumn("name", "Length", "text"),
    ReportColumn("median", "Median, and where nine in ten lie", "count_range"),
    _RUNS,
)
_CLOSE_CALLS = (
    ReportColumn("tier", "Tier", "text"),
    ReportColumn("close_rate", "Close calls", "rate", f"Survived with {CLOSE_SHARE:.0%} of max HP or less."),
    ReportColumn("death_rate", "Deaths", "percent", trials="fights"),
    ReportColumn("hp_left", "HP left", "percent", "Of max HP, after an average fight that was survived.", "fights"),
    ReportColumn("fights", "Fights"),
)
_PEOPLE = (
    ReportColumn("name", "Player", "text"),
    ReportColumn("win_rate", "Win rate on these seeds", "rate", "With its 95% interval."),
    ReportColumn("given_up", "Given up at a decision", "text", "In units of regular's noise, with a 95% interval."),
    ReportColumn("players", "People"),
    _RUNS,
)
_PEOPLE_CARDS = (
    ReportColumn("name", "Card", "text"),
    ReportColumn("difference", "People less the level", "effect", "In points of pick rate, with a 95% interval."),
    ReportColumn("pick_rate", "People take it", "percent"),
    ReportColumn("level_rate", "The level would", "percent"),
    ReportColumn("offers", "Offers"),
)
_SOURCES = {"seed": "The seed", "level": "The level of skill", "rest": "The rest: how a player's choices meet the seed"}
_UNFORKED = (
    f"Only a sweep's main game is forked, if a learned level played {FEWEST_RUNS_TO_FORK} runs of it "
    "and the sweep wrote its own report."
)

TABLES = {
    "pairs": ReportTable("win_rates", (*_PAIR, _WIN_RATE, *_VERDICT, _RUNS, *_ENDS), first_rows=30),
    "variants": ReportTable("overall", _VARIANTS, across="variant"),
    "endings": ReportTable("endings", _ENDINGS, facets=("outcome",), order="runs", first_rows=8),
    "cards": ReportTable("cards", _CARDS, facets=_POOLS, order="effect"),
    "relics": ReportTable("relics", _RELICS, "No relic was offered.", facets=_POOLS, order="effect"),
    "enemies": ReportTable("enemies", _ENEMIES, facets=("tier", "realm"), order="lethality"),
    "mechanics": ReportTable("mechanics", _MECHANICS, first_rows=24),
    "economy": ReportTable("economy", _ECONOMY, "Nothing was offered."),
    "options": ReportTable("options", _OPTIONS, "No option was offered.", facets=("source",), order="offered"),
    "minigames": ReportTable("minigames", _GAMES, "No mini-game was played."),
    "caps": ReportTable("caps", _CAPS, "No run hit a cap.", order="runs"),
    "false_choices": ReportTable("false_choices", _FALSE_CHOICES, f"No false choice was found. {_UNFORKED}", "policy"),
    "worth": ReportTable("worth", _WORTH, _UNFORKED, "policy"),
    "builds": ReportTable(
        "builds",
        _BUILDS,
        f"Builds are found for a sweep's main game, from {FEWEST_DECKS} decks of a class by a learned level.",
        "policy",
        ("class",),
        first_rows=30,
    ),
    "luck": ReportTable("luck", _LUCK, f"This needs two levels of skill, and {FEWEST_TRIALS} runs a pair.", "policy"),
    "lengths": ReportTable("lengths", _LENGTHS),
    "close_calls": ReportTable("close_calls", _CLOSE_CALLS, "No fight was fought."),
    "people": ReportTable("people", _PEOPLE),
    "people_cards": ReportTable("people_cards", _PEOPLE_CARDS, "No card is shown to differ.", order="difference"),
    "ladder": ReportTable("overall", _LADDER, across="policy", order="win_rate"),
}


def used_tables(data: ReportData) -> dict[str, ReportTable]:
    return {
        name: replace(table, columns=tuple(column for column in table.columns if column.key not in data.unused))
        for name, table in TABLES.items()
        if name not in data.unused
    }


def table_rows(data: ReportData, setting: Setting, table: ReportTable) -> list[list[Any]]:
    keys = table.keys
    rows = (row | _words(data, setting, table.frame, row) for row in data.rows(table.frame, setting, table.across))
    rows = (row | unsupported(table, row) for row in rows)
    return [[_cut(row[key]) for key in keys] for row in rows]


def _cut(value: Any) -> Any:
    return round(value, formatting.KEPT_DECIMALS) if isinstance(value, float) else value


def unsupported(table: ReportTable, row: Row) -> Row:
    """Blanks for the rates that rest on too few trials."""
    return {column.key: None for column in table.columns if column.trials and (row[column.trials] or 0) < FEWEST_TRIALS}


def _words(data: ReportData, setting: Setting, frame: str, row: Row) -> Row:
    """Names in place of ids."""
    words: Row = {}
    if "class" in row:
        words["class"] = data.name(setting, row["class"], "classes")
    if "faction" in row:
        words["faction"] = data.name(setting, row["faction"], "factions")
    if frame == "win_rates":
        side = formatting.side(row, data.target(setting))
        words["verdict"] = f"{formatting.MARKS[side]} {side}" if row["runs"] else "not played yet"
    elif frame == "overall":
        words["variant"] = formatting.spaced(row["variant"])
    elif frame == "endings":
        words["name"] = "Victory" if row["outcome"] == "win" else data.name(setting, row["cause"])
    elif frame == "enemies":
        words |= {"name": data.name(setting, row["id"], "encounters"), "realm": f"realm {row['realm']}"}
    elif frame == "minigames":
        words["name"] = data.name(setting, row["id"], "minigames")
    elif frame in ("options", "false_choices"):
        words["name"] = option_name(data.results.content_of(setting.variant), row["id"])
        words |= {"rival": data.name(setting, row["rival"])} if "rival" in row else {}
    elif frame == "worth":
        words["name"] = f"{row['amount']:,} {'HP' if row['kind'] == 'hp' else 'gold'}"
    elif frame == "luck":
        words["source"] = _SOURCES[row["source"]]
    elif frame == "lengths":
        words["name"] = f"{row['measure'].capitalize()} in a run that is {row['outcome']}"
    elif frame == "people":
        words |= {"name": formatting.player_name(row), "given_up": formatting.given_up(row)}
    elif frame == "people_cards":
        words["name"] = data.name(setting, row["id"], "cards")
    elif frame == "caps":
        words |= {"name": data.name(setting, row["cause"]), "replay": replay_command(data, row["run_id"])}
    return words
