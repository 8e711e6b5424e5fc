"""The records of one kind, with a filter for each field that has few values."""

import json
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from nicegui import ui
from nicegui.events import GenericEventArguments

from echospire_sim.admin import widgets
from echospire_sim.admin.editing import dialogs, spreadsheets
from echospire_sim.admin.forms.schema import FieldSchema
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.records import Data
from echospire_sim.formatting import humanize

# Only one page of rows goes to the browser, so that a large pack opens as quickly as a small one.
_PAGE = 25
_MOST_FILTERED = 99
_MOST_FIGURES = 5
_UNSET = "(none)"


async def draw(page: PageContext, kind: str) -> None:
    if kind not in page.names:
        widgets.note(f"There is no kind of content called {kind}.")
        return
    listing = Listing(page, kind, FieldSchema.of_record(await page.schema(kind)))
    await listing.load()
    page.watch(listing.box, listing.load)


class Listing:
    def __init__(self, page: PageContext, kind: str, shape: FieldSchema) -> None:
        self.page, self.kind, self.shape = page, kind, shape
        self.chosen = page.choices.setdefault(kind, {"search": "", "filters": {}, "paging": {"page": 1}})
        if query := dict(parse_qsl(urlsplit(ui.context.client.sub_pages_router.current_path).query)):
            self.chosen |= _from_query(query)
        self.box = widgets.stack()
        # What each part was drawn from. A control that is drawn again loses the focus, and a click on its way.
        self._filtered: dict[str, list[str]] | None = None
        self.columns: dict[str, str] = {}

    async def load(self) -> None:
        page, records = self.page, await self.page.api.records(self.kind)
        states = {member: change for (kind, member), change in page.changed.items() if kind == self.kind}
        entries = {record.id: (record.data, record.brief) for record in records}
        for (kind, member), edit in page.unsaved.all().items():
            if kind == self.kind:
                entries.setdefault(member, (edit.data, ""))
                states[member] = "unsaved"
        fields = self._fields([data for data, _ in entries.values()])
        choices = {name: shape.choices(page.names) or {} for name, shape in fields.items()}
        self.rows = [
            {name: choices[name].get(data.get(name), data.get(name)) for name in fields}
            | {"name": data.get("name", member), "id": member, "text": text or data.get("story") or data.get("flavor")}
            | {"state": states.get(member), "link": widgets.record_path((self.kind, member))}
            for member, (data, text) in entries.items()
        ]
        columns = {name: humanize(name) for name in ("name", *fields, "text")} | {"state": "Draft"}
        few = [name for name in fields if choices[name] or fields[name].schema.get("maximum", 0) <= _MOST_FILTERED]
        # The designer may have left the page while it loaded.
        if self.box.is_deleted:
            return
        if not self.columns:
            with self.box:
                self._draw_tools()
                self._table_box = widgets.stack()
        if columns != self.columns:
            self.columns = columns
            with self._table_box.clear():
                self.table = widgets.table(columns, self.rows[:_PAGE], _PAGE).classes("panel records")
            self.table.on("request", self._turn_page, ["pagination"])
        if (filtered := {name: self._values(name) for name in few + ["state"] * bool(states)}) != self._filtered:
            self._filtered = filtered
            with self._filters.clear():
                self.chosen["filters"] = {name: self._draw_filter(name, values) for name, values in filtered.items()}
        self._show()

    def _fields(self, records: list[Data]) -> dict[str, FieldSchema]:
        """The short ones that tell records apart, with the needed ones first."""
        needed = self.shape.required({})
        short = [
            (name, shape)
            for name, shape in self.shape.fields({}).items()
            if shape.schema.get("type") == "integer" or "enum" in shape.schema or "refersTo" in shape.schema
            if len({str(data.get(name)) for data in records}) > 1
        ]
        return dict(sorted(short, key=lambda field: field[0] not in needed)[:_MOST_FIGURES])

    def _draw_tools(self) -> None:
        with widgets.row():
            search = widgets.text_input("Search", self.chosen["search"]).props("clearable debounce=150").classes("wide")
            search.on_value_change(lambda event: self._choose(search=event.value or ""))
            self._filters = ui.element().style("display: contents")
        with widgets.row():
            self.count = widgets.note("")
            ui.space()
            widgets.button("Export CSV", lambda: spreadsheets.export_csv(self.page, self.kind))
            if self.page.may_edit:
                widgets.button("Import CSV", lambda: spreadsheets.import_csv(self.page, self.kind))
                widgets.button("New", lambda: dialogs.begin_record(self.page, self.kind, self.shape.blank()), main=True)

    def _values(self, name: str) -> list[str]:
        values = {_UNSET if row[name] is None else row[name] for row in self.rows}
        return [str(value) for value in sorted(values, key=_order)]

    def _draw_filter(self, name: str, values: list[str]) -> Any:
        options = {value: value for value in values}
        value = held if (held := self.chosen["filters"].get(name)) in options else None
        made = widgets.select(self.columns[name], options, value, clearable=True).classes("filter")
        made.on_value_change(lambda event: self._choose(filters=self.chosen["filters"] | {name: event.value}))
        return value

    def _choose(self, **choice: Any) -> None:
        self.chosen |= choice | {"paging": self.chosen["paging"] | {"page": 1}}
        self._show()

    def _turn_page(self, event: GenericEventArguments) -> None:
        self.chosen["paging"] = event.args["pagination"]
        self._show()

    def _show(self) -> None:
        paging, terms = self.chosen["paging"], self.chosen["search"].casefold().split()
        rows = [row for row in self.rows if self._passes(row, terms)]
        column = paging["sortBy"] if paging.get("sortBy") in self.columns else "name"
        rows.sort(key=lambda row: _order(row[column]), reverse=paging.get("descending", False))
        number = min(paging["page"], max(1, -(-len(rows) // _PAGE)))
        self.table.rows = widgets.table_rows(self.columns, rows[(number - 1) * _PAGE : number * _PAGE])
        self.table.pagination = paging | {"page": number, "rowsPerPage": _PAGE, "rowsNumber": len(rows)}
        self.count.text = f"{len(rows):,} of {len(self.rows):,}"
        self._write_address()

    def _write_address(self) -> None:
        """So that a reload, or a link, gives the same list."""
        path, query = f"/content/{self.kind}", urlencode(_as_query(self.chosen))
        here, target = json.dumps(widgets.ROOT + path), json.dumps(path + f"?{query}" * bool(query))
        address = f"{json.dumps(widgets.ROOT)} + {target}"
        self.box.client.run_javascript(
            f"location.pathname == {here} && history.replaceState({{page: {target}}}, '', {address})"
        )

    def _passes(self, row: Data, terms: list[str]) -> bool:
        filters = self.chosen["filters"].items()
        if not all(wanted in (None, _UNSET if row[name] is None else str(row[name])) for name, wanted in filters):
            return False
        return all(term in f"{row['name']} {row['id']} {row['text'] or ''}".casefold() for term in terms)


def _as_query(chosen: Data) -> Data:
    paging = chosen["paging"]
    sort = paging.get("sortBy") and "-" * paging.get("descending", False) + paging["sortBy"]
    query = {"search": chosen["search"], "sort": sort, "page": paging["page"] > 1 and paging["page"]}
    return {name: value for name, value in (chosen["filters"] | query).items() if value}


def _from_query(query: dict[str, str]) -> Data:
    search, sort, written = (query.pop(name, "") for name in ("search", "sort", "page"))
    number = widgets.typed_number(written)
    paging: Data = {"sortBy": sort.removeprefix("-") or None, "descending": sort.startswith("-")}
    paging["page"] = max(1, number) if isinstance(number, int) else 1
    return {"search": search, "filters": query, "paging": paging}


def _order(value: Any) -> tuple[int, str]:
    return (value, "") if isinstance(value, int) else (2**31, str(value or "").casefold())
