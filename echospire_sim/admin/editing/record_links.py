"""Records, and places in them, by the names that a designer knows."""

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.forms.labels import path_label
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.common import FieldFault
from echospire_sim.api.models.records import RULES, RecordKey
from echospire_sim.errors import KeyPath

RULES_TITLE = "Rules and economy"


def record_name(page: PageContext, key: RecordKey) -> str:
    return RULES_TITLE if key[0] == RULES else page.name(*key)


def record_link(page: PageContext, key: RecordKey) -> ui.link:
    return ui.link(record_name(page, key), widgets.record_path(key))


def located(fault: FieldFault) -> tuple[RecordKey | None, KeyPath]:
    """Its record, unless it is about a whole kind, and its path within that."""
    match fault.path:
        case [str(kind), *inner] if kind == RULES:
            return (RULES, RULES), tuple(inner)
        case [str(kind), str(member), *inner]:
            return (kind, member), tuple(inner)
    return None, tuple(fault.path)


def fault_line(page: PageContext, fault: FieldFault) -> ui.element:
    """For a fault that is not in the form on show."""
    key, path = located(fault)
    with ui.element().classes("elsewhere") as line:
        if key:
            record_link(page, key)
        where = f"{' > ' * bool(key and path)}{path_label(path)}"
        widgets.text(f"{where}{': ' * bool(key or path)}{fault.message}", tag="span")
    return line
