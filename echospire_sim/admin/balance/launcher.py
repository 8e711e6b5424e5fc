"""The form that starts a job, beside the jobs that it has started."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from nicegui import ui

from echospire_policies.registry import DEFAULT_BUDGETS, MAX_BUDGET, POLICIES
from echospire_sim.admin import widgets
from echospire_sim.admin.balance.jobs import JobList, job_panel
from echospire_sim.admin.balance.number_inputs import read_number, show_fault, typed_band, whole_number
from echospire_sim.admin.balance.tuning_fields import TuningFields
from echospire_sim.admin.page import PageContext
from echospire_sim.api.errors import RefusedError
from echospire_sim.api.models.common import MAX_NUMBER
from echospire_sim.api.models.jobs import field_titles
from echospire_sim.api.models.records import Data
from echospire_sim.game.setup import MAX_TIER
from echospire_sim.ruleset.schema.rules import LEVELS


class _Kind(NamedTuple):
    noun: str
    about: str
    # Its fields, beyond those that every kind has.
    fields: tuple[str, ...]


_COMMON = ("classes", "factions", "difficulties", "unlocks", "quest", "runs", "seed", "tiers")
_USUAL = ("content", "policies", "adapt")
_KINDS = {
    "sweep": _Kind("sweep", "Plays each pair as novice, regular and expert, and flags what is out of balance.", _USUAL),
    "compare": _Kind(
        "comparison",
        "Plays two versions on the same seeds, as regular. With no runs given, it stops once the answer is clear.",
        ("old", "new", "policies", "adapt", "notes"),
    ),
    "tune": _Kind(
        "tune",
        "Searches for the smallest change that meets the game's targets. It takes minutes.",
        (*_USUAL, "budget", "max_edits"),
    ),
    "builds": _Kind(
        "search for builds",
        "Sorts the decks that expert ends with into kinds, and measures what it costs to aim for each. "
        "Unless you choose a difficulty, it plays the one where it wins nearest half.",
        _USUAL,
    ),
    "synergies": _Kind(
        "search for synergies",
        "Finds the pairs of cards and relics that are worth more together than apart, as expert plays. "
        "Choose one card or relic to see its pairs, or several to test the pairs among them.",
        (*_USUAL, "cards", "relics"),
    ),
    "seeds": _Kind(
        "search for seeds",
        "Finds seeds that are fair for a daily run: by default, 7 on which regular wins 40% to 60% of the time. "
        "The seed below picks the candidates, so it starts as today's date.",
        (*_USUAL, "count", "band"),
    ),
    "train": _Kind(
        "training",
        "Trains novice, regular and expert on the draft. New weights that beat the old go into the draft, "
        "for you to publish. It takes a minute or so for each class, and far longer from nothing.",
        ("from_scratch",),
    ),
}
# These are about one level on one difficulty.
_OF_ONE_SETTING = ("builds", "synergies", "seeds")
_SIDES = {"old": "against", "new": "content"}
_STEPS = "Steps to search at a decision"


async def draw(page: PageContext) -> None:
    _draw(page, "New simulation", ("sweep", "compare", "tune"), None)


async def draw_study(page: PageContext, kind: str) -> None:
    _draw(page, f"New {_KINDS[kind].noun}", (kind,), kind)


def _draw(page: PageContext, title: str, kinds: tuple[str, ...], listed: str | None) -> None:
    with ui.element().classes("launcher" if page.may_edit else ""):
        form = _Launcher(page, title, kinds) if page.may_edit else None
        jobs = job_panel(page, "Jobs", listed)
    if form:
        form.jobs = jobs


class _Launcher:
    jobs: JobList

    def __init__(self, page: PageContext, title: str, kinds: tuple[str, ...]) -> None:
        self.page, self.titles = page, field_titles(kinds[0])
        self._wanted = {*_COMMON, *(name for kind in kinds for name in _KINDS[kind].fields)}
        with widgets.panel(title):
            self.kind = widgets.toggle({kind: kind.capitalize() for kind in kinds}, kinds[0], self._arrange, "spread")
            self.kind.visible, self.about = len(kinds) > 1, widgets.note("")
            self.choices = self._selects(kinds[0] in _OF_ONE_SETTING)
            self.steps = widgets.text_input(_STEPS)
            with widgets.row().classes("controls"):
                self.typed = self._inputs("runs", "seed", "tiers")
            self.typed |= self._inputs("count", "band", "budget", "max_edits")
            self.tuning = TuningFields(page) if "tune" in kinds else None
            boxes = [name for name in ("adapt", "notes", "from_scratch") if name in self._wanted]
            self.boxes = {name: ui.checkbox(self.titles[name], value=name == "adapt") for name in boxes}
            widgets.note("What is left empty takes the default, such as every class and faction.")
            self.fault = widgets.fault()
            widgets.button("Start", self._start, main=True)
        if "band" in self.typed:
            self.typed["band"].props("placeholder='such as 40-60'")
            self.typed["seed"].value = f"{datetime.now(UTC):%Y%m%d}"
        self._arrange()

    def _selects(self, one_setting: bool) -> dict[str, ui.select]:
        names, titles = self.page.names, self.titles | {"content": "Content", "old": "From", "new": "To"}
        titles |= {"policies": "Level", "difficulties": "Difficulty"} if one_setting else {}
        versions: dict[str | int, str] = {"published": "The live game", "draft": "The draft"}
        versions |= {each.number: f"Publication {each.number}" for each in self.page.publications[1:]}
        several, searched = {"multiple": True}, {"multiple": True, "with_input": True}
        setting = {"clearable": True} if one_setting else several
        described: dict[str, tuple[Mapping[Any, str], Data]] = {
            "content": (versions, {"value": "published"}),
            "old": (versions, {"value": "published"}),
            "new": (versions, {"value": "draft"}),
            "classes": (names["classes"], several),
            "factions": (names["factions"], several),
            "cards": (names["cards"], searched),
            "relics": (names["relics"], searched),
            "difficulties": (names["difficulties"], setting),
            "unlocks": (names["unlocks"], several),
            "policies": ({name: name for name in (LEVELS if one_setting else POLICIES)}, setting),
            "quest": (names["quests"], {"clearable": True}),
        }
        made = {
            name: widgets.select(titles[name], options, **how)
            for name, (options, how) in described.items()
            if name in self._wanted and options
        }
        if "policies" in made:
            made["policies"].on_value_change(self._arrange)
        return made

    def _inputs(self, *names: str) -> dict[str, ui.input]:
        return {name: widgets.text_input(self.titles[name]) for name in names if name in self._wanted}

    def _arrange(self) -> None:
        kind = _KINDS[self.kind.value]
        self.about.text, self.fault.text = kind.about, ""
        for fields in (self.choices, self.typed, self.boxes):
            for name, field in fields.items():
                field.visible = name in (*_COMMON, *kind.fields)
        policies = self.choices.get("policies")
        self.steps.visible = bool(policies and policies.multiple and DEFAULT_BUDGETS.keys() & {*(policies.value or ())})
        if self.tuning:
            self.tuning.box.visible = self.kind.value == "tune"

    def _asked(self) -> Data | None:
        """None if a field has a fault, which it shows."""
        asked: Data = {
            _SIDES.get(name, name): field.value for name, field in self.choices.items() if field.visible and field.value
        }
        asked |= {name: [asked[name]] for name in ("policies", "difficulties") if isinstance(asked.get(name), str)}
        for name, typed in self.typed.items():
            show_fault(typed, None)
            if typed.visible and typed.value.strip():
                asked[name] = _READERS.get(name, _count)(typed)
        show_fault(self.steps, None)
        if self.steps.visible and self.steps.value.strip():
            steps = read_number(self.steps, 1, MAX_BUDGET)
            named = [f"{name}:{steps}" if name in DEFAULT_BUDGETS else name for name in asked["policies"]]
            asked["policies"] = None if steps is None else named
        asked |= {name: box.value for name, box in self.boxes.items() if box.visible}
        tuning = self.tuning.asked() if self.tuning and self.tuning.box.visible else {}
        return None if tuning is None or None in asked.values() else asked | tuning

    async def _start(self) -> None:
        self.fault.text = ""
        if (asked := self._asked()) is None:
            return
        try:
            await self.page.api.queue(kind=self.kind.value, **asked)
        except RefusedError as error:
            # A fault's path is the body, the kind of job and then the field.
            faults = [f"“{self.titles[str(fault.path[2])]}”: {fault.message}." for fault in error.inputs]
            self.fault.text = "\n".join(faults or error.problems)
            return
        ui.notify(f"The {_KINDS[self.kind.value].noun} is under Jobs.")
        await self.jobs.refresh()


def _count(field: ui.input) -> int | None:
    return read_number(field, 1, MAX_NUMBER)


def _tiers(field: ui.input) -> list[int] | None:
    tiers = [whole_number(word) or 0 for word in field.value.replace(",", " ").split()]
    if all(1 <= tier <= MAX_TIER for tier in tiers):
        return tiers
    show_fault(field, f"Write tiers from 1 to {MAX_TIER:,}.")
    return None


def _seed(field: ui.input) -> str:
    number = whole_number(field.value)
    return str(field.value.strip() if number is None else number)


_READERS: dict[str, Callable[[ui.input], object]] = {"tiers": _tiers, "seed": _seed, "band": typed_band}
