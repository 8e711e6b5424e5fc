"""Records, and places in them, by the names that a designer knows."""

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.desk import Desk
from echospire_sim.admin.forms.wording import path_label
from echospire_sim.api.models.common import FieldFault
from echospire_sim.api.models.records import RULES, RecordKey
from echospire_sim.errors import KeyPath


def record_name(desk: Desk, key: RecordKey) -> str:
    return "Rules and economy" if key[0] == RULES else desk.name(*key)


def record_link(desk: Desk, key: RecordKey) -> ui.link:
    return ui.link(record_name(desk, key), widgets.record_path(key))


def located(fault: FieldFault) -> tuple[RecordKey | None, KeyPath]:
    """Its record, unless it is about a whole kind, and its path within that."""
    match fault.path:
        case [str(kind), *inner] if kind == RULES:
            return (RULES, RULES), tuple(inner)
        case [str(kind), str(member), *inner]:
            return (kind, member), tuple(inner)
    return None, tuple(fault.path)


def fault_line(desk: Desk, fault: FieldFault) -> ui.element:
    """For a fault that is not in the form on show."""
    key, path = located(fault)
    with ui.element().classes("elsewhere") as line:
        if key:
            record_link(desk, key)
        where = f"{' > ' * bool(key and path)}{path_label(path)}"
        widgets.text(f"{where}{': ' * bool(key or path)}{fault.message}", tag="span")
    return line
