"""The dialog that accepts a proposal with other numbers: any of those of the entries that it changes."""

from collections.abc import Awaitable, Callable

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance import labels
from echospire_sim.admin.balance.number_inputs import numbers_of, read_number, show_fault
from echospire_sim.admin.page import PageContext
from echospire_sim.api.errors import InvalidError, RefusedError
from echospire_sim.api.models.proposals import ProposalState
from echospire_sim.api.models.records import RULES, Data, RecordKey, field_title, record_of_path
from echospire_sim.authoring.differences import shown

# Given the changes. False if the designer thought better of it.
Accept = Callable[[Data], Awaitable[bool]]


async def modify(page: PageContext, proposal: ProposalState, accept: Accept) -> None:
    keys = dict.fromkeys(map(record_of_path, proposal.changes))
    # A card's proposal may change only the Construct that it deploys.
    keys |= {(kind, proposal.subject): None for kind in ("cards", "relics") if _is_about(page, proposal, kind)}
    _Dialog(page, proposal, {key: (await page.api.record(key)).data for key in keys}, accept).box.open()


def _is_about(page: PageContext, proposal: ProposalState, kind: str) -> bool:
    return proposal.kind in ("overpowered", "underpowered", "unused") and proposal.subject in page.names[kind]


class _Dialog:
    def __init__(
        self, page: PageContext, proposal: ProposalState, records: dict[RecordKey, Data], accept: Accept
    ) -> None:
        self._page, self._proposal, self._accept = page, proposal, accept
        self._now: Data = {}
        self._fields: dict[str, ui.input] = {}
        # For what it proposes that is not a number, such as a rarity.
        self._ticks: dict[str, ui.checkbox] = {}
        with widgets.dialog("Accept it with other numbers") as self.box:
            widgets.note(proposal.summary)
            for key, record in records.items():
                self._entry(key, record)
            self._fault = widgets.fault()
            widgets.submit_row(self.box, "Accept", self._submit)

    def _entry(self, key: RecordKey, record: Data) -> None:
        proposed = {path: value for path, value in self._proposal.changes.items() if record_of_path(path) == key}
        numbers = numbers_of(key, record)
        others = sorted(numbers, key=lambda path: ".upgrade." in path)
        self._now |= self._proposal.in_draft | numbers
        widgets.heading("Rules" if key[0] == RULES else self._page.name(*key), 3)
        for path, value in proposed.items():
            if type(value) is not int:
                self._ticks[path] = ui.checkbox(f"Set {field_title(path).lower()} to {shown(value)}", value=True)
        locked = {f"{'.'.join(key)}.{path}" for path in record.get("locked", ())}
        with ui.element().classes("numbers"):
            for path in dict.fromkeys(path for path in [*proposed, *others] if path not in self._ticks):
                label = f"{field_title(path)}, now {shown(self._now[path])}"
                field = self._fields[path] = widgets.text_input(label, proposed.get(path, self._now[path]))
                if hint := "Proposed" if path in proposed else "Locked, so tuning leaves it alone" * (path in locked):
                    field.props["hint"] = hint

    async def _submit(self) -> None:
        numbers = {path: read_number(field) for path, field in self._fields.items()}
        changes = {path: self._proposal.changes[path] for path, tick in self._ticks.items() if tick.value}
        changes |= {path: number for path, number in numbers.items() if number != self._now[path]}
        self._fault.text = "" if changes else "Every number is as the draft has it. Change one, or cancel."
        if not changes or None in numbers.values():
            return
        try:
            if await self._accept(changes):
                self.box.close()
        except InvalidError as error:
            self._show(error)

    def _show(self, error: RefusedError) -> None:
        faults = {".".join(map(str, fault.path)): fault.message for fault in error.fields}
        for path in faults.keys() & self._fields.keys():
            show_fault(self._fields[path], faults[path][:1].upper() + faults[path][1:])
        if not faults or faults.keys() - self._fields.keys():
            lines = [f"{labels.path_name(self._page, at) if '.' in at else at}: {why}" for at, why in faults.items()]
            self._fault.text = "\n".join(lines or error.problems)
