"""The audit log, a page at a time."""

from contextlib import suppress
from uuid import UUID

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.records import RULES, Data
from echospire_sim.api.models.versions import AuditEntry
from echospire_sim.authoring.differences import shown
from echospire_sim.errors import typed_id
from echospire_sim.formatting import humanize

_PAGE = 50
_LONGEST_VALUE = 200
_COLUMNS = {name: name.capitalize() for name in ("record", "field", "was", "became", "action", "who", "when")}


async def draw(page: PageContext) -> None:
    async def show(start: int = 0) -> None:
        asked = {"kind": kind.value, "record": record.value or "", "person": person.value or ""}
        chosen.update(asked)
        filters = {"kind": kind.value, "person": " ".join(asked["person"].split()) or None}
        entries = await page.api.audit(**filters | _record_filter(page, asked["record"]), offset=start, limit=_PAGE + 1)
        # A slow answer must not replace that of a later search.
        if body.is_deleted or not asked.items() <= chosen.items():
            return
        with body.clear():
            widgets.table(_COLUMNS, [_row(page, entry) for entry in entries[:_PAGE]]).classes("panel audit")
        newer.enabled, older.enabled, chosen["start"] = start > 0, len(entries) > _PAGE, start

    async def turn(pages: int) -> None:
        await show(chosen["start"] + pages * _PAGE)

    def search(label: str, name: str) -> ui.input:
        made = widgets.text_input(label, chosen.get(name, "")).props("clearable debounce=300 maxlength=200")
        return made.classes("wide").on_value_change(lambda: show())

    chosen = page.choices["/audit"]
    chosen["start"] = 0
    kinds = {kind: humanize(kind) for kind in sorted([*page.names, RULES, "jobs", "publications"])}
    kinds = {"users": "Accounts"} | kinds | {"players": "Weights"}
    with widgets.row():
        first = chosen.get("kind") if chosen.get("kind") in kinds else None
        kind = widgets.select("Kind", kinds, first, clearable=True, on_change=lambda: show()).classes("wide")
        record, person = search("Record's name or id", "record"), search("Person", "person")
    body = widgets.stack()
    with widgets.row().classes("end"):
        newer, older = widgets.button("Newer", lambda: turn(-1)), widgets.button("Older", lambda: turn(1))
    page.watch(body, lambda: turn(0))
    await show()


def _record_filter(page: PageContext, written: str) -> dict[str, str]:
    """It takes a name, an id, or both a kind and an id as the table has them."""
    if not (written := " ".join(written.split())):
        return {}
    kind, dot, member = written.partition(".")
    if dot and kind in (*page.names, RULES, "jobs", "players", "publications", "users"):
        return {"kind": kind} | _record_filter(page, member)
    with suppress(ValueError):
        return {"record": str(UUID(written))}
    member = typed_id(written).replace(" ", "_")
    if not any(member in names for names in page.names.values()):
        named = (key for names in page.names.values() for key in names if names[key].casefold() == written.casefold())
        member = next(named, member)
    return {"record": member}


def _row(page: PageContext, entry: AuditEntry) -> Data:
    old, new = (_cut(value if isinstance(value, str) else shown(value)) for value in (entry.old, entry.new))
    link = widgets.record_path((entry.kind, entry.record)) if entry.kind in (*page.names, RULES) else None
    if entry.kind == "publications":
        notes = (f": {each.note}" for each in page.publications if str(each.number) == entry.record and each.note)
        link, new = "/publications", new + next(notes, "")
    return {
        "record": f"Account of {entry.account_name}" if entry.account_name else f"{entry.kind}.{entry.record}",
        "link": link,
        "field": entry.field,
        "was": old,
        "became": new,
        "action": entry.action,
        "who": entry.user_name or ("The server's operator" if entry.kind == "users" else "The server"),
        "when": widgets.timestamp(entry.created_at),
    }


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
