"""The small parts of every page. All that they are given is shown as text."""

import inspect
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import quote

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement
from nicegui.elements.plotly import Plotly

from echospire_sim.api.models.records import RecordKey
from echospire_sim.report.drawing import Chart

ROOT = "/admin"
FIELD = "outlined dense stack-label hide-bottom-space no-error-icon"

_UNDO_SECONDS = 20

Handler = Callable[[], Any]

_LINKED_CELL = """<q-td :props="props"><a v-if="props.row.link" :href="props.row.link">{{ props.value }}</a>
<template v-else>{{ props.value }}</template></q-td>"""


class SortableCell(NamedTuple):
    """A table's cell that sorts by one thing and shows another."""

    value: float | None
    text: str


def estimate(value: float, written: str) -> SortableCell:
    """A figure with its interval on a line below, in a table of the class `estimates`."""
    return SortableCell(value, written.replace(" (", "\n(", 1))


def timestamp(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def record_path(key: RecordKey) -> str:
    return f"/content/{key[0]}/{quote(key[1], safe='')}"


def text(content: str, classes: str = "", tag: str = "div") -> TextElement:
    return TextElement(tag=tag, text=content).classes(classes)


def heading(content: str, level: int = 2) -> TextElement:
    return text(content, tag=f"h{level}")


def note(content: str) -> TextElement:
    return text(content, "note")


def fault(content: str = "") -> TextElement:
    return text(content, "fault lines").props("role=alert")


def badge(content: str, tone: str = "") -> TextElement:
    """`tone` is good, warn or bad."""
    return text(content, f"badge {tone}", "span")


class RenderBoundary(ui.element, component="boundary.js"):
    """Around one element that is never replaced. The browser renders each side again only for that side's changes.

    Without it, NiceGUI renders every control of the page for each keystroke. It adds no tag of its own.
    """


def row() -> ui.element:
    return ui.element().classes("line")


def stack() -> ui.element:
    return ui.element().classes("stack")


@contextmanager
def panel(title: str) -> Iterator[ui.element]:
    with ui.element("section").classes("panel") as section:
        section.props["aria-label"] = title
        heading(title)
        yield section


def button(label: str, handler: Handler, *, main: bool = False) -> ui.button:
    made = ui.button(label).props(f"no-caps {'unelevated' if main else 'outline'}")
    return made.on_click(_one_at_a_time(handler))


def small_button(label: str, handler: Handler, icon: str = "") -> ui.element:
    """A plain element, since a form may have hundreds."""
    made = text(icon or label, "small icon" if icon else "small", "button")
    made.props.update({"type": "button", "aria-label": label} | ({"title": label} if icon else {}))
    return made.on("click", _one_at_a_time(handler), args=[])


def copy_button(label: str, copied: str) -> None:
    """clicks.js does the copying."""
    text(label, "small", "button").props.update({"type": "button", "data-copy": copied})


def _one_at_a_time(handler: Handler) -> Handler:
    """It takes no second press until the first has been dealt with. Double clicks are left to clicks.js."""
    page, busy = ui.context.client.content, False

    async def press() -> None:
        nonlocal busy
        if busy:
            return
        busy = True
        try:
            # The handler may redraw the part of the page that holds its button.
            with page:
                # A dialog's `close` returns the dialog, and awaiting that would open it again.
                if inspect.iscoroutine(result := handler()):
                    await result
        finally:
            busy = False

    return press


def poll(seconds: float, handler: Handler, immediate: bool = False) -> None:
    """A page that has been closed is kept for a while, in case it comes back, and meanwhile asks for nothing."""
    client = ui.context.client
    ui.timer(seconds, lambda: client.has_socket_connection and handler(), immediate=immediate)


def offer_undo(message: str, undo: Handler) -> None:
    """A toast with an Undo button. `undo` may be async, and is called at most once."""
    toast, offers = ui.notification(message, timeout=_UNDO_SECONDS), [undo]
    pressed = f"() => getElement({toast.id}).$emit('undo')"
    toast.props["options"]["actions"] = [{"label": "Undo", ":handler": pressed}, {"label": "Close"}]
    toast.on("undo", _one_at_a_time(lambda: offers and offers.pop()()), args=[])


def text_input(label: str, value: Any = "") -> ui.input:
    return ui.input(label, value=str(value)).props(FIELD)


def select(label: str, options: Mapping[Any, str], value: Any = None, **more: Any) -> ui.select:
    return ui.select(dict(options), label=label, value=value, **more).props(f"{FIELD} options-dense")


def toggle(options: list[str] | dict[Any, str], value: Any, handler: Callable[..., Any], props: str = "") -> ui.toggle:
    return ui.toggle(options, value=value, on_change=handler).props(f"no-caps unelevated {props}")


def typed_number(written: str) -> int | str:
    """Anything else goes to the server as it is, to be taken as a formula or refused."""
    is_grouped = re.fullmatch(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+", written.strip())
    try:
        # A page cannot be sent a number beyond 64 bits.
        return number if abs(number := int(written.replace(",", "") if is_grouped else written)) < 2**63 else written
    except ValueError:
        return written


def table(columns: Mapping[str, str], rows: Sequence[Mapping[str, Any]], page: int = 0) -> ui.table:
    """A row's `link`, if it has one, is put on its first cell."""
    numeric = {key for row in rows[:50] for key in columns if isinstance(row.get(key), SortableCell | int)}
    described = [
        {"name": key, "label": title, "field": key, "sortable": True, "align": "right" if key in numeric else "left"}
        | {":format": f"(value, row) => row.shown[{number}]"}
        # For a narrow screen, which may show a row without the table's head.
        | {"style": f"--label: {json.dumps(title, ensure_ascii=False)}"}
        for number, (key, title) in enumerate(columns.items())
    ]
    made = ui.table(columns=described, rows=table_rows(columns, rows), row_key="row", pagination=page or None)
    made.add_slot(f"body-cell-{next(iter(columns))}", _LINKED_CELL)
    return made.props("flat dense wrap-cells no-data-label='Nothing to show.' :rows-per-page-options=[0]")


def table_rows(columns: Mapping[str, str], rows: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    def cells(row: Mapping[str, Any]) -> dict[str, Any]:
        held: dict[str, Any] = {key: row.get(key) for key in columns}
        figures = {key: it if isinstance(it, SortableCell) else SortableCell(it, it) for key, it in held.items()}
        shown = {str(number): figure.text for number, figure in enumerate(figures.values())}
        link = row.get("link") and ROOT + row["link"]
        return {key: figure.value for key, figure in figures.items()} | {"shown": shown, "link": link}

    return [cells(row) | {"row": number} for number, row in enumerate(rows)]


class _Chart(Plotly, component="chart.js"):
    pass


def chart(figure: Chart) -> ui.plotly:
    drawn = _Chart(figure | {"config": {"displayModeBar": False}})
    return drawn.style(f"width: 100%; height: {int(figure['layout']['height'])}px")


@contextmanager
def dialog(title: str) -> Iterator[ui.dialog]:
    """Await it for what a button submits. It gives None when it is closed."""
    with ui.context.client.content, ui.dialog() as box, panel(title) as section:
        box.props["aria-label"] = title
        section.classes("dialog")
        yield box
    for part in section.descendants():
        if "scrolling" in part.classes:
            # So that the keyboard can scroll it.
            part.props("tabindex=0")
    box.on("hide", box.delete)


def submit_row(box: ui.dialog, label: str, handler: Handler) -> ui.button:
    """Cancel, and a dialog's main button."""
    with row().classes("end"):
        button("Cancel", box.close)
        return button(label, handler, main=True)


def answers(box: ui.dialog, *labels: str) -> None:
    with row().classes("end"):
        button("Cancel", box.close)
        for label in reversed(labels):
            button(label, lambda label=label: box.submit(label), main=label == labels[0])  # type: ignore[misc]


async def confirm(title: str, message: str, answer: str) -> bool:
    with dialog(title) as box:
        text(message, "lines")
        answers(box, answer)
    return bool(await box)


# The script can arrive a few frames before the element does.
_FOCUS_SCRIPT = """(function focus(frames) {
  const made = getHtmlElement(%d);
  if (!made) return frames && requestAnimationFrame(() => focus(frames - 1));
  const part = made.closest(".q-field") ?? made;
  const control = part.querySelector("input, textarea, button") ?? part;
  control.focus();
  if (!control.readOnly) control.select?.();
})(120)"""


def focus(element: ui.element) -> None:
    """On the first control of a part of the page that has just been drawn."""
    element.client.run_javascript(_FOCUS_SCRIPT % element.id)


def focus_in_place(element: ui.element) -> None:
    element.client.run_javascript(f"getHtmlElement({element.id})?.focus({{preventScroll: true}})")
