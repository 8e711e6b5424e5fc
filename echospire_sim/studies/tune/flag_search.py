"""Clears flags: sweep, move one number of each flagged entry by a step, and sweep again."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import polars as pl

from echospire_sim.analysis.encounters import encounter_figures
from echospire_sim.analysis.findings.fights import LEAST_EXCESS, LEAST_LETHALITY_RATIO, LEAST_STALL_RATE
from echospire_sim.analysis.findings.outliers import LEAST_LOG_ODDS
from echospire_sim.authoring.tunables import encounter_tunables, offer_tunables
from echospire_sim.errors import InputError, typed_id, unknown
from echospire_sim.formatting import signed
from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.request import RunRequest
from echospire_sim.studies.tune.ranges import RangedTunable, TrialPatch, with_range

# Whether the entry is to get stronger, and the share of a number that one step takes for each unit of excess.
KINDS = {
    "overpowered": (False, 0.12),
    "underpowered": (True, 0.2),
    "unused": (True, 0.1),
    "overtuned": (False, 0.07),
    "stall": (False, 0.15),
}
OF_ENCOUNTERS = ("overtuned", "stall")
_WEAK = ("underpowered", "unused")
# Steps go on until an entry is this far under the line, so that fresh seeds should leave it under.
_CLEAR = 0.8
_MOST_EXCESS = 4
_LEAST_PROGRESS = 0.97
_LEAST_PICK_RATE = 0.02
# A number may grow or shrink by this factor, or by the excess if that is more.
_LEAST_FACTOR = 2

FlagKey = tuple[str, str]


class FlagState(NamedTuple):
    # At 1 the entry is on the line at which it is flagged.
    excess: float
    text: str


@dataclass(frozen=True)
class FlagsToClear:
    """Kinds of flag, each for any entry or for one."""

    asked: tuple[tuple[str, str | None], ...]

    @classmethod
    def parse(cls, content: Content, written: Iterable[str], place: str) -> "FlagsToClear":
        asked = []
        for text in written:
            kind, colon, key = typed_id(text).partition(":")
            if kind not in KINDS:
                raise InputError(f"{place}: {unknown('kind of flag', kind, KINDS)}")
            known = content.pack.encounters if kind in OF_ENCOUNTERS else content.pack.cards | content.pack.relics
            if colon and key not in known:
                raise InputError(f"{place} {kind}: {unknown('id', key, known)}")
            asked.append((kind, key or None))
        return cls(tuple(asked))

    def among(self, *sweeps: Results) -> pl.DataFrame:
        wanted = [(pl.col("kind") == kind) & (pl.col("id") == key if key else True) for kind, key in self.asked]
        flags = pl.concat(results.flags() for results in sweeps)
        # Each target may have its own difficulty, and a thing is weak only if it is weak in all of them.
        difficulties = {cell.difficulty for results in sweeps for cell in results.manifest.experiment.cells}
        is_everywhere = pl.col("difficulty").n_unique().over("kind", "id") == len(difficulties)
        return flags.filter(pl.any_horizontal(pl.lit(False), *wanted), is_everywhere | ~pl.col("kind").is_in(_WEAK))


def flag_states(*sweeps: Results) -> dict[FlagKey, FlagState]:
    """How near each entry is to each flag, in the setting where it is strongest."""
    states = [state for results in sweeps for state in _flag_states(results)]
    return dict(sorted(states, key=lambda pair: -pair[1].excess if pair[0][0] in _WEAK else pair[1].excess))


def _flag_states(results: Results) -> Iterator[tuple[FlagKey, FlagState]]:
    items = pl.concat([results.cards(), results.relics()], how="diagonal")
    for row in items.with_columns(excess=pl.col("log_odds") / LEAST_LOG_ODDS).iter_rows(named=True):
        if row["excess"] is not None:
            text = f"{signed(row['dominance'])} points an offer against its peers"
            yield ("overpowered", row["id"]), FlagState(row["excess"], text)
            yield ("underpowered", row["id"]), FlagState(-row["excess"], text)
        rate = 1 if row["pick_rate"] is None else row["pick_rate"]
        text = f"taken from {rate:.1%} of offers and played {row['plays'] or 0:,} times"
        yield ("unused", row["id"]), FlagState(_LEAST_PICK_RATE / rate if rate and row["plays"] else math.inf, text)
    encounters = encounter_figures(results).with_columns(by_excess=(pl.col("excess") / LEAST_EXCESS).fill_nan(0))
    for row in encounters.iter_rows(named=True):
        stalls = row["stalls"] / row["arrivals"]
        yield ("stall", row["encounter_id"]), FlagState(stalls / LEAST_STALL_RATE, f"stalls {stalls:.2%} of fights")
        if row["excess"] is not None:
            by_ratio = ((row["ratio"] or math.inf) - 1) / (LEAST_LETHALITY_RATIO - 1)
            text = f"ends {row['lethality']:.1%} of arrivals, against {row['peer_lethality']:.1%} for its peers"
            yield ("overtuned", row["encounter_id"]), FlagState(min(by_ratio, row["by_excess"]), text)


@dataclass
class _FlaggedEntry:
    """A flagged entry, with the tunables that are still worth changing for it."""

    tunables: list[RangedTunable]
    first_excess: float
    excess: float = math.inf
    # The tunable that the last step changed, and where it stood.
    last: tuple[RangedTunable, int] | None = None


class FlagSearch:
    def __init__(self, request: RunRequest, varied: Sequence[RangedTunable], most_edits: int) -> None:
        self.request, self.most_edits = request, most_edits
        self.varied = {tunable.path: tunable for tunable in varied}
        self.patch: dict[RangedTunable, int] = {}
        self.flags: dict[RangedTunable, FlagKey] = {}
        self._entries: dict[FlagKey, _FlaggedEntry] = {}

    def run(self, to_clear: FlagsToClear, survey: Callable[[TrialPatch], Results], most_surveys: int) -> Results:
        """Gives the survey of the content as it is left."""
        results = survey(self.patch)
        for _ in range(most_surveys - 1):
            before, states = dict(self.patch), flag_states(results)
            flagged = {(row["kind"], row["id"]): row["summary"] for row in to_clear.among(results).to_dicts()}
            for flag in flagged.keys() & states.keys() - self._entries.keys():
                excess = states[flag].excess
                self._entries[flag] = _FlaggedEntry(self._tunables(flag, flagged[flag], excess), excess)
            for flag, entry in sorted(self._entries.items()):
                if flag in states and (flag in flagged or states[flag].excess > _CLEAR):
                    self._step(flag, entry, states[flag].excess)
                else:
                    entry.last = None
            if self.patch == before:
                break
            results = survey(self.patch)
        return survey(self.patch) if self._undo_useless(results) else results

    def _undo_useless(self, results: Results) -> bool:
        states = flag_states(results) if self.patch else {}
        useless = [
            tunable
            for tunable, flag in self.flags.items()
            if tunable in self.patch
            and flag in states
            and states[flag].excess >= _LEAST_PROGRESS * self._entries[flag].first_excess
        ]
        for tunable in useless:
            del self.patch[tunable]
        return bool(useless)

    def _tunables(self, flag: FlagKey, summary: str, excess: float) -> list[RangedTunable]:
        (kind, key), content = flag, self.request.content
        if kind in OF_ENCOUNTERS:
            tunables = encounter_tunables(content, key)
        else:
            tunables = offer_tunables(content, "cards" if key in content.pack.cards else "relics", key)
        if self.varied:
            return [replace(self.varied[one.path], reason=summary) for one in tunables if one.path in self.varied]
        # A mild flag is no reason to make another card of it.
        factor = _LEAST_FACTOR if math.isinf(excess) else max(_LEAST_FACTOR, excess)
        return [with_range(self.request, tunable, summary, factor) for tunable in tunables if not tunable.locked]

    def _step(self, flag: FlagKey, entry: _FlaggedEntry, excess: float) -> None:
        stronger, share = KINDS[flag[0]]
        if entry.last and flag[0] != "unused" and excess > _LEAST_PROGRESS * entry.excess:
            self._set(*entry.last, flag)
            entry.tunables.remove(entry.last[0])
        else:
            entry.excess = excess
        entry.last = None
        # Entries may share an enemy or a Construct, which then answers to the first.
        others = {tunable.path for tunable in self.patch if self.flags[tunable] != flag}
        for tunable in entry.tunables:
            value = self.patch.get(tunable, tunable.value)
            moved = replace(tunable, value=value).stepped(stronger, share * max(1, min(excess, _MOST_EXCESS)))
            moved = value if moved is None else max(tunable.least, min(moved, tunable.most))
            has_room = tunable in self.patch or len(self.patch) < self.most_edits
            if moved != value and has_room and tunable.path not in others:
                entry.last = tunable, value
                self._set(tunable, moved, flag)
                return

    def _set(self, tunable: RangedTunable, value: int, flag: FlagKey) -> None:
        self.patch[tunable], self.flags[tunable] = value, flag
        if value == tunable.value:
            del self.patch[tunable]
