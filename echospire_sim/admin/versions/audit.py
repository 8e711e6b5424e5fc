"""The audit log, a page at a time."""

from echospire_sim.admin import widgets
from echospire_sim.admin.desk import Desk
from echospire_sim.ruleset.errors import typed_id
from echospire_sim.ruleset.tools.differences import shown
from echospire_sim.service.content.history import AuditEntry
from echospire_sim.service.content.records import RULES, Data

_PAGE = 50
_LONGEST_VALUE = 200
_COLUMNS = {
    "record": "Record",
    "field": "Field",
    "old": "Was",
    "new": "Became",
    "action": "Action",
    "who": "Who",
    "when": "When",
}


async def draw(desk: Desk) -> None:
    async def show(start: int = 0) -> None:
        filters = {"kind": kind.value, "record": typed_id(record.value or "") or None}
        entries = await desk.api.audit(**filters, offset=start, limit=_PAGE + 1)
        with body.clear():
            widgets.table(_COLUMNS, [_row(desk, entry) for entry in entries[:_PAGE]]).classes("panel")
            with widgets.line().classes("end"):
                widgets.button("Newer", lambda: show(start - _PAGE)).enabled = start > 0
                widgets.button("Older", lambda: show(start + _PAGE)).enabled = len(entries) > _PAGE

    kinds = {kind: widgets.words(kind) for kind in sorted([*desk.names, RULES, "jobs", "publications", "users"])}
    with widgets.line():
        kind = widgets.select("Kind", kinds, clearable=True, on_change=lambda: show()).classes("wide")
        record = widgets.text_input("Record's id").props("clearable debounce=300").classes("wide")
        record.on_value_change(lambda: show())
    body = widgets.stack()
    desk.watch(body, show)
    await show()


def _row(desk: Desk, entry: AuditEntry) -> Data:
    old, new = (_cut(value if isinstance(value, str) else shown(value)) for value in (entry.old, entry.new))
    link = widgets.record_path((entry.kind, entry.record)) if entry.kind in (*desk.names, RULES) else None
    who = entry.user_name or ("The server's operator" if entry.kind == "users" else None)
    about = {"who": who, "when": widgets.moment(entry.created_at), "action": entry.action}
    return {
        "record": f"{entry.kind}.{entry.account_name or entry.record}",
        "link": link,
        "field": entry.field,
        "old": old,
        "new": new,
    } | about


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
