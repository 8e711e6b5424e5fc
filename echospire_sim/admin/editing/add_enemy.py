"""Adds an enemy to runs: in an encounter of its own, as one realm's boss, or beside other enemies."""

from itertools import count

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.editing.record_links import fault_line
from echospire_sim.admin.page import PageContext
from echospire_sim.api.errors import ConflictError, RefusedError
from echospire_sim.api.models.records import RULES, Data

_ONE_REALM, _JOINING = "one realm", "joining"
_WAYS = {
    "skirmish": "A skirmish, dealt at random",
    "elite": "An elite, dealt at random",
    "boss": "A boss, dealt at random",
    _ONE_REALM: "A boss of one realm of a quest",
    _JOINING: "One more enemy in an encounter",
}
# An id has at most 64 characters, and a number may be put after it.
_LONGEST_STEM = 60


async def add_enemy_to_runs(page: PageContext, enemy: str) -> None:
    await page.refresh()
    revision, api = page.draft.revision, page.api
    kinds = ("encounters", "quests", "maps", RULES)
    draft = {kind: {record.id: record.data for record in await api.records(kind)} for kind in kinds}
    if await _AddEnemyDialog(page, enemy, revision, draft).box:
        await page.refresh()
        ui.notify(f"{page.name('enemies', enemy)} has been added, in the draft.")


class _AddEnemyDialog:
    def __init__(self, page: PageContext, enemy: str, revision: int, draft: dict[str, dict[str, Data]]) -> None:
        self.page, self.enemy, self.revision, self.draft = page, enemy, revision, draft
        self.legs = [
            (key, place)
            for key, quest in sorted(draft["quests"].items(), key=lambda entry: entry[1]["name"])
            for place, leg in enumerate(quest["realms"])
            if any(layer["nodes"].get("boss") for layer in draft["maps"][leg["map"]]["layers"])
        ]
        with widgets.dialog(f"Add {page.name('enemies', enemy)} to runs") as self.box:
            self._draw_pickers()
            self.effect, self.faults = widgets.note(""), widgets.stack().classes("tight fault").props("role=alert")
            widgets.submit_row(self.box, "Add", self._add)
        self._show_pickers()

    def _draw_pickers(self) -> None:
        names, quests, most = self.page.names, self.draft["quests"], self.draft[RULES][RULES]["max_enemies"]
        legs = {at: f"{names['quests'][key]}, realm {place + 1}" for at, (key, place) in enumerate(self.legs)}
        levels = {leg.get("level", at) for quest in quests.values() for at, leg in enumerate(quest["realms"], 1)}
        roomy = {
            key: f"{encounter['name']} ({encounter['tier']})"
            for key, encounter in self.draft["encounters"].items()
            if len(encounter["enemies"]) < most
        }
        self.way = widgets.select("As", _WAYS, "skirmish", on_change=self._show_pickers)
        self.levels = widgets.select("Only at levels", {each: str(each) for each in sorted(levels)}, [], multiple=True)
        self.realms = widgets.select("Only in realms", names["realms"], [], multiple=True)
        self.leg = widgets.select("Quest and realm", legs, with_input=True, on_change=self._describe)
        self.host = widgets.select("Encounter", roomy, with_input=True)

    def _show_pickers(self) -> None:
        way = self.way.value
        self.leg.visible, self.host.visible = way == _ONE_REALM, way == _JOINING
        self.levels.visible = self.realms.visible = way not in (_ONE_REALM, _JOINING)
        self.leg.value = None
        self.faults.clear()
        self.effect.text = {
            _ONE_REALM: "The bosses that the realm has now will stay.",
            _JOINING: "Runs will meet it wherever they meet that encounter.",
            "boss": "A new encounter joins the bosses of every realm that does not list its own.",
        }.get(way, "A new encounter, with this enemy alone, joins those that maps deal.")

    async def _describe(self) -> None:
        if self.leg.value is not None:
            bosses = ", ".join(self.page.name("encounters", boss) for boss in await self._bosses())
            self.effect.text = f"It joins {bosses}. The realm will list these as its bosses, all equally likely."

    async def _bosses(self) -> list[str]:
        """Those in force in the chosen realm."""
        quest, place = self.legs[self.leg.value]
        if listed := self.draft["quests"][quest]["realms"][place].get("bosses"):
            return [*listed]
        defaults = (await self.page.api.preview(("quests", quest))).defaults
        return [*next(each.value for each in defaults if each.path == ("realms", place, "bosses"))]

    async def _patch(self) -> Data | str:
        """Or else what to do first."""
        way, encounters = self.way.value, self.draft["encounters"]
        if way == _JOINING:
            if (host := self.host.value) is None:
                return "Choose an encounter."
            return {"encounters": {host: {"enemies": [*encounters[host]["enemies"], self.enemy]}}}
        if way != _ONE_REALM:
            limits = {name: picker.value for name, picker in (("levels", self.levels), ("realms", self.realms))}
            return {
                "encounters": self._new_encounter(tier=way, **{name: held for name, held in limits.items() if held})
            }
        if self.leg.value is None:
            return "Choose a quest and realm."
        alone = [key for key, each in encounters.items() if (each["tier"], each["enemies"]) == ("boss", [self.enemy])]
        bosses, (quest, place) = await self._bosses(), self.legs[self.leg.value]
        if set(alone) & set(bosses):
            return "It is a boss of that realm already."
        # With no weight, it stays out of every other realm.
        made = {} if alone else self._new_encounter(tier="boss", weight=0)
        legs = {str(place): {"bosses": [*bosses, [*alone, *made][0]]}}
        return {"encounters": made, "quests": {quest: {"realms": legs}}}

    def _new_encounter(self, **fields: object) -> dict[str, Data]:
        taken = {*self.draft["encounters"], *(key[1] for key in self.page.unsaved.all() if key[0] == "encounters")}
        ids = (self.enemy if number == 1 else f"{self.enemy[:_LONGEST_STEM]}_{number}" for number in count(1))
        key = next(key for key in ids if key not in taken)
        return {key: {"name": self.page.name("enemies", self.enemy), "enemies": [self.enemy], **fields}}

    async def _add(self) -> None:
        if isinstance(patch := await self._patch(), str):
            with self.faults.clear():
                widgets.text(patch)
            return
        try:
            await self.page.api.amend(self.revision, patch)
        except RefusedError as error:
            if not (isinstance(error, ConflictError) or error.fields):
                raise
            with self.faults.clear():
                changed = " Someone has changed that place meanwhile. Cancel, and begin again." * (not error.fields)
                widgets.text(f"It was not added.{changed}")
                for fault in error.fields:
                    fault_line(self.page, fault)
            return
        self.box.submit(True)
