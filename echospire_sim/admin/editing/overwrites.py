"""Tells a designer, on every page and until they dismiss it, that someone has replaced a value that they saved."""

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.forms.labels import path_label, value_label
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.draft import Overwrite


async def undismissed(page: PageContext) -> list[Overwrite]:
    return await page.api.overwrites(page.unsaved.dismissed_until)


def draw(page: PageContext, first: list[Overwrite]) -> None:
    async def show() -> None:
        fill(await undismissed(page))

    def fill(found: list[Overwrite]) -> None:
        with lines.clear():
            for overwrite in found:
                with ui.element():
                    ui.link(overwrite.name, widgets.record_path((overwrite.kind, overwrite.id)))
                    widgets.text(f": {_sentence(overwrite)}", tag="span")
        shown[:], box.visible = found, bool(found)

    async def dismiss() -> None:
        if shown:
            page.unsaved.dismissed_until = max(overwrite.revision for overwrite in shown)
        await show()

    shown: list[Overwrite] = []
    with ui.element().classes("banner overwrites").props("role=status") as box:
        lines = widgets.stack().classes("tight")
        with widgets.row():
            widgets.text("Each record's History has your version.")
            widgets.small_button("Dismiss this notice", dismiss)
    page.watch(box, show)
    fill(first)


def _sentence(overwrite: Overwrite) -> str:
    who, what = overwrite.user_name or "Someone", path_label(overwrite.path)
    if not overwrite.path:
        return f"{who} deleted it, with the changes that you had saved."
    if overwrite.is_order:
        return f"{who} replaced the order that you saved for {what}."
    yours, now = value_label(overwrite.yours), value_label(overwrite.now)
    return f"{who} replaced what you saved for {what}. Yours was {yours}, and theirs is {now}."
