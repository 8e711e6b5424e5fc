"""A sweep's figures, cut by setting and given the names that a designer knows."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import polars as pl

from echospire_sim.analysis.figures import SweepFigures
from echospire_sim.analysis.findings.pairs import has_target
from echospire_sim.errors import InputError, unknown
from echospire_sim.formatting import Row, spaced
from echospire_sim.ruleset.schema.entries import Pack
from echospire_sim.telemetry.manifest import BASE_VARIANT

_OPTIONAL: dict[str, Callable[[Pack], object]] = {
    "faction": lambda pack: "factions" not in pack.left_out,
    "relics": lambda pack: pack.relics,
    "minigames": lambda pack: pack.minigames,
    "false_choices": lambda pack: pack.events,
    "consumables_used": lambda pack: pack.consumables,
    "mechanic_triggers": lambda pack: any(hero.mechanic != "none" for hero in pack.classes.values()),
    "innate_uses": lambda pack: any(hero.innate for hero in pack.classes.values()),
    "ultimate_uses": lambda pack: any(hero.ultimate for hero in pack.classes.values()),
    "passive_uses": lambda pack: any(faction.passive for faction in pack.factions.values()),
}
_OF_BOTS, _OF_PEOPLE = ("choices", "false_choices", "worth", "builds", "luck", "ladder"), ("people", "people_cards")


class Setting(NamedTuple):
    policy: str
    difficulty: str
    quest: str
    variant: str
    spire_tier: int

    @classmethod
    def of(cls, row: Row) -> "Setting":
        return cls(*(row[field] for field in cls._fields))

    def without(self, field: str | None) -> Row:
        return {name: value for name, value in self._asdict().items() if name != field}


class ReportData:
    def __init__(self, results: SweepFigures) -> None:
        self.results = results
        self.settings = [Setting.of(row) for row in results.settings.iter_rows(named=True)]
        self.varying = [name for name in Setting._fields if results.settings[name].n_unique() > 1]
        self._frames: dict[str, pl.DataFrame] = {}
        self._cuts: dict[tuple[str, str | None], dict[tuple[Any, ...], pl.DataFrame]] = {}

    def frame(self, name: str) -> pl.DataFrame:
        """What the method of `SweepFigures` with this name gives."""
        if name not in self._frames:
            self._frames[name] = getattr(self.results, name)()
        return self._frames[name]

    def rows(self, name: str, setting: Setting, across: str | None = None) -> list[Row]:
        """A frame's rows for one setting, or for all that differ from it only in the field `across`."""
        fixed = setting.without(across)
        if (name, across) not in self._cuts:
            self._cuts[name, across] = self.frame(name).partition_by(list(fixed), as_dict=True)
        cut = self._cuts[name, across].get(tuple(fixed.values()))
        return [] if cut is None else cut.to_dicts()

    def name(self, setting: Setting, key: str | None, kind: str | None = None) -> str:
        """Two kinds may share an id, so give the kind where it is known."""
        content = self.results.content_of(setting.variant)
        entry = getattr(content.pack, kind).get(key) if kind else None
        return str(entry.name if entry else content.names.get(key or "") or key or "unknown")

    def title(self, setting: Setting, across: str | None = None) -> str:
        """Enough to tell a setting from the sweep's others."""
        shown = {"policy", "difficulty", *self.varying}
        labels = setting._replace(variant=spaced(setting.variant)).without(across)
        return " · ".join(
            f"tier {value}" if name == "spire_tier" else value for name, value in labels.items() if name in shown
        )

    @cached_property
    def unused(self) -> set[str]:
        """The sections and columns for parts of a game that no variant's pack has, or for players who did not play."""
        packs = [self.results.content_of(variant).pack for variant in {setting.variant for setting in self.settings}]
        unused = {part for part, is_in in _OPTIONAL.items() if not any(map(is_in, packs))}
        return unused | ({*_OF_BOTS} if self.results.manifest.experiment.collected else {*_OF_PEOPLE})

    @cached_property
    def swept_paths(self) -> list[str]:
        return self.frame("swept")["path"].unique(maintain_order=True).to_list()

    @cached_property
    def distinct_flags(self) -> list[Row]:
        """Each finding in the setting where it is largest."""
        return self.frame("flags").unique(["kind", "id"], keep="first", maintain_order=True).to_dicts()

    def choose(self, wanted: Row) -> Setting:
        """Of the settings that match, one with runs, and as near as can be to the one that the target is for."""
        found = self.settings
        for field, value in wanted.items():
            if field not in Setting._fields:
                raise InputError(unknown("keyword", field, Setting._fields))
            known = dict.fromkeys(str(getattr(setting, field)) for setting in found)
            found = [setting for setting in found if str(getattr(setting, field)) == str(value)]
            if not found:
                raise InputError(f"{self.results.folder}: {unknown(field, str(value), known)}")
        rules = self.results.content.pack.rules
        usual = Setting(rules.target_policy, rules.default_difficulty, rules.default_quest, BASE_VARIANT, 1)
        played = {Setting.of(row) for row in self.frame("overall").iter_rows(named=True) if row["runs"]}

        def nearness(one: Setting) -> tuple[bool, ...]:
            is_judged = has_target(self.results.content, *one[:3])
            return one in played, is_judged, *(a == b for a, b in zip(one, usual, strict=True))

        return max(found, key=nearness)

    def target(self, setting: Setting) -> tuple[float, float]:
        return self.results.target_for(setting.policy, setting.difficulty)
