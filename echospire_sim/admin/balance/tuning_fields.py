"""What the launcher asks only of a tune."""

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.labels import path_name
from echospire_sim.admin.balance.number_inputs import numbers_of, read_number, show_fault, typed_band
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.jobs import FIELD_TITLES
from echospire_sim.api.models.records import RULES, Data, field_title
from echospire_sim.report.findings import KIND_TITLES
from echospire_sim.studies.tune.flag_search import KINDS, OF_ENCOUNTERS

_LARGEST = 999_999_999


class TuningFields:
    def __init__(self, page: PageContext) -> None:
        self._page = page
        # By path, the fields of its lowest and its highest value.
        self._ranges: dict[str, tuple[ui.input, ui.input]] = {}
        self._entries = {f"{RULES}.{RULES}": "Rules"} | {
            f"{kind}.{member}": f"{name} ({kind})"
            for kind, names in page.names.items()
            for member, name in names.items()
            if kind != RULES
        }
        with widgets.stack() as self.box:
            self._band = widgets.text_input(FIELD_TITLES["band"]).props("placeholder='such as 45-55'")
            self._clear = widgets.select(FIELD_TITLES["clear"], _findings(page), multiple=True, with_input=True)
            widgets.heading(FIELD_TITLES["vary"], 3)
            widgets.note("With none chosen, the tune finds its own.")
            self._rows = widgets.stack()
            self._entry = widgets.select("Entry", self._entries, with_input=True, on_change=self._list_numbers)
            self._number = widgets.select("Add one of its numbers", {}, on_change=self._add)
            self._number.visible = False

    async def _list_numbers(self) -> None:
        if self._entry.value:
            kind, _, member = self._entry.value.partition(".")
            record = (await self._page.api.record((kind, member))).data
            numbers = numbers_of((kind, member), record)
            locked = {f"{RULES if kind == RULES else self._entry.value}.{path}" for path in record.get("locked", ())}
            free = {path: f"{field_title(path)}, now {now}" for path, now in numbers.items() if path not in locked}
            self._number.set_options(free, value=None)
            self._number.label = "Add one of its numbers" if free else "It has no number that is not locked"
            self._number.visible = True

    def _add(self) -> None:
        path, self._number.value = self._number.value, None
        if path is None or path in self._ranges:
            return

        def remove() -> None:
            del self._ranges[path]
            row.delete()

        with self._rows, widgets.stack().classes("tight") as row:
            widgets.text(name := path_name(self._page, path))
            with widgets.row().classes("controls"):
                self._ranges[path] = widgets.text_input("Lowest"), widgets.text_input("Highest")
                widgets.small_button(f"Remove {name}", remove, "×")

    def asked(self) -> Data | None:
        """None if a field has a fault, which it shows."""
        band = typed_band(self._band)
        vary = [_varied(path, *ends) for path, ends in self._ranges.items()]
        asked = {"band": band, "clear": self._clear.value, "vary": vary}
        return None if None in vary else {name: value for name, value in asked.items() if value}


def _varied(path: str, lowest: ui.input, highest: ui.input) -> str | None:
    if not (lowest.value.strip() or highest.value.strip()):
        for field in (lowest, highest):
            show_fault(field, None)
        return path
    least = read_number(lowest, -_LARGEST, _LARGEST)
    most = read_number(highest, least, _LARGEST)
    return None if least is None or most is None else f"{path}={least}..{most}"


def _findings(page: PageContext) -> dict[str, str]:
    options = {kind: f"{KIND_TITLES[kind]}: all" for kind in KINDS}
    for kind in KINDS:
        names = page.names["encounters"] if kind in OF_ENCOUNTERS else page.names["cards"] | page.names["relics"]
        options |= {f"{kind}:{member}": f"{KIND_TITLES[kind]}: {name}" for member, name in names.items()}
    return options
