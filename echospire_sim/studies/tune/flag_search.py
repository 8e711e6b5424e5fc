"""Clears flags: sweep, move one number of each flagged entry by a step, and sweep again."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import polars as pl

from echospire_sim.analysis.encounters import encounter_figures
from echospire_sim.analysis.findings.fights import LEAST_EXCESS_LETHALITY, LEAST_LETHALITY_RATIO, LEAST_STALL_RATE
from echospire_sim.analysis.findings.outliers import LEAST_DOMINANCE
from echospire_sim.analysis.results import Results
from echospire_sim.authoring.tunables import encounter_levers, offer_levers
from echospire_sim.errors import InputError, typed_id, unknown
from echospire_sim.formatting import signed
from echospire_sim.ruleset.content import Content
from echospire_sim.studies.tune.ranges import Dial, Turns, dial_for
from echospire_sim.telemetry.manifest import BASE_VARIANT, Cell

# Whether the entry is to get stronger, and the share of a number that one step takes for each unit of excess.
KINDS = {
    "overpowered": (False, 0.12),
    "underpowered": (True, 0.2),
    "unused": (True, 0.1),
    "overtuned": (False, 0.07),
    "stall": (False, 0.15),
}
OF_ENCOUNTERS = ("overtuned", "stall")
# Steps go on until an entry is this far under the line, so that fresh seeds should leave it under.
_CLEAR = 0.8
_MOST_EXCESS = 4
_LEAST_PROGRESS = 0.97
_LEAST_PICK_RATE = 0.02
# A number may grow or shrink by this factor, or by the excess if that is more.
_LEAST_FACTOR = 2

Flag = tuple[str, str]


class FlagState(NamedTuple):
    # At 1 the entry is on the line at which it is flagged.
    excess: float
    text: str


@dataclass(frozen=True)
class Unwanted:
    """Kinds of flag, each for any entry or for one."""

    asked: tuple[tuple[str, str | None], ...]

    @classmethod
    def parse(cls, content: Content, written: Iterable[str]) -> "Unwanted":
        asked = []
        for text in written:
            kind, colon, key = typed_id(text).partition(":")
            if kind not in KINDS:
                raise InputError(f"--clear: {unknown('kind of flag', kind, KINDS)}")
            known = content.pack.encounters if kind in OF_ENCOUNTERS else content.pack.cards | content.pack.relics
            if colon and key not in known:
                raise InputError(f"--clear {kind}: {unknown('id', key, known)}")
            asked.append((kind, key or None))
        return cls(tuple(asked))

    def among(self, results: Results, variant: str = BASE_VARIANT) -> pl.DataFrame:
        wanted = [(pl.col("kind") == kind) & (pl.col("id") == key if key else True) for kind, key in self.asked]
        return results.flags().filter(pl.any_horizontal(pl.lit(False), *wanted), variant=variant)


def standings(results: Results, variant: str = BASE_VARIANT) -> dict[Flag, FlagState]:
    """How near each entry is to each flag, in the setting where it is nearest."""
    return dict(sorted(_standings(results, variant), key=lambda pair: pair[1]))


def _standings(results: Results, variant: str) -> Iterator[tuple[Flag, FlagState]]:
    items = pl.concat([results.cards(), results.relics()], how="diagonal").filter(variant=variant)
    for row in items.with_columns(excess=pl.col("dominance") / LEAST_DOMINANCE).iter_rows(named=True):
        if row["excess"] is not None:
            text = f"{signed(row['dominance'])} points an offer against its peers"
            yield ("overpowered", row["id"]), FlagState(row["excess"], text)
            yield ("underpowered", row["id"]), FlagState(-row["excess"], text)
        rate = 1 if row["pick_rate"] is None else row["pick_rate"]
        text = f"taken from {rate:.1%} of offers and played {row['plays'] or 0:,} times"
        yield ("unused", row["id"]), FlagState(_LEAST_PICK_RATE / rate if rate and row["plays"] else math.inf, text)
    encounters = encounter_figures(results).join(results.settings, on="setting").filter(variant=variant)
    for row in encounters.drop_nulls("excess").iter_rows(named=True):
        by_ratio = ((row["ratio"] or math.inf) - 1) / (LEAST_LETHALITY_RATIO - 1)
        text = f"ends {row['lethality']:.1%} of arrivals, against {row['peer_lethality']:.1%} for its peers"
        yield ("overtuned", row["encounter_id"]), FlagState(min(by_ratio, row["excess"] / LEAST_EXCESS_LETHALITY), text)
        stalls = row["stalls"] / row["arrivals"]
        yield ("stall", row["encounter_id"]), FlagState(stalls / LEAST_STALL_RATE, f"stalls {stalls:.2%} of fights")


@dataclass
class _Case:
    """A flagged entry, with the dials that are still worth turning for it."""

    dials: list[Dial]
    first_excess: float
    excess: float = math.inf
    # The dial that the last step turned, and where it stood.
    last: tuple[Dial, int] | None = None


class Clearing:
    def __init__(self, content: Content, cells: Sequence[Cell], varied: Sequence[Dial], most_edits: int) -> None:
        self.content, self.cells, self.most_edits = content, cells, most_edits
        self.varied = {dial.lever.path: dial for dial in varied}
        self.turns: dict[Dial, int] = {}
        self.flags: dict[Dial, Flag] = {}
        self._cases: dict[Flag, _Case] = {}

    def run(self, unwanted: Unwanted, survey: Callable[[Turns], Results], most_surveys: int) -> Results:
        """Gives the survey of the content as it is left."""
        results = survey(self.turns)
        for _ in range(most_surveys - 1):
            before, standing = dict(self.turns), standings(results)
            flagged = {(row["kind"], row["id"]): row["summary"] for row in unwanted.among(results).to_dicts()}
            for flag in flagged.keys() & standing.keys() - self._cases.keys():
                excess = standing[flag].excess
                self._cases[flag] = _Case(self._dials(flag, flagged[flag], excess), excess)
            for flag, case in sorted(self._cases.items()):
                if flag in standing and (flag in flagged or standing[flag].excess > _CLEAR):
                    self._step(flag, case, standing[flag].excess)
                else:
                    case.last = None
            if self.turns == before:
                break
            results = survey(self.turns)
        return survey(self.turns) if self._undo_useless(results) else results

    def _undo_useless(self, results: Results) -> bool:
        standing = standings(results) if self.turns else {}
        useless = [
            dial
            for dial, flag in self.flags.items()
            if dial in self.turns
            and flag in standing
            and standing[flag].excess >= _LEAST_PROGRESS * self._cases[flag].first_excess
        ]
        for dial in useless:
            del self.turns[dial]
        return bool(useless)

    def _dials(self, flag: Flag, summary: str, excess: float) -> list[Dial]:
        (kind, key), pack = flag, self.content.pack
        if kind in OF_ENCOUNTERS:
            levers = encounter_levers(self.content, key)
        else:
            levers = offer_levers(self.content, "cards" if key in pack.cards else "relics", key)
        if self.varied:
            return [replace(self.varied[lever.path], reason=summary) for lever in levers if lever.path in self.varied]
        # A mild flag is no reason to make another card of it.
        factor = _LEAST_FACTOR if math.isinf(excess) else max(_LEAST_FACTOR, excess)
        return [dial_for(self.content, self.cells, lever, summary, factor) for lever in levers if not lever.locked]

    def _step(self, flag: Flag, case: _Case, excess: float) -> None:
        stronger, share = KINDS[flag[0]]
        if case.last and flag[0] != "unused" and excess > _LEAST_PROGRESS * case.excess:
            self._turn(*case.last, flag)
            case.dials.remove(case.last[0])
        else:
            case.excess = excess
        case.last = None
        # Entries may share an enemy or a Construct, which then answers to the first.
        others = {dial.lever.path for dial in self.turns if self.flags[dial] != flag}
        for dial in case.dials:
            value = self.turns.get(dial, dial.lever.value)
            moved = dial.lever._replace(value=value).stepped(stronger, share * max(1, min(excess, _MOST_EXCESS)))
            moved = value if moved is None else max(dial.least, min(moved, dial.most))
            has_room = dial in self.turns or len(self.turns) < self.most_edits
            if moved != value and has_room and dial.lever.path not in others:
                case.last = dial, value
                self._turn(dial, moved, flag)
                return

    def _turn(self, dial: Dial, value: int, flag: Flag) -> None:
        self.turns[dial], self.flags[dial] = value, flag
        if value == dial.lever.value:
            del self.turns[dial]
