"""The effect registry: every verb that the engine has, with its parameters."""

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.forms.schema import FieldSchema
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.gamedata import RegisteredEffect


async def draw(page: PageContext) -> None:
    def narrow() -> None:
        for effect, entry in zip(effects, entries, strict=True):
            about = f"{effect.id} {effect.category} {effect.description}"
            entry.visible = (search.value or "").casefold() in about.casefold()

    effects = await page.api.effects()
    with widgets.row():
        search = widgets.text_input("Search").props("clearable").classes("wide").on_value_change(narrow)
        widgets.note("These are the engine's code, and so cannot be edited. Open one to see its parameters.")
    with ui.element().classes("panel tight"):
        entries = [_entry(effect) for effect in effects]


def _entry(effect: RegisteredEffect) -> ui.element:
    with ui.element("details").classes("verb") as entry:
        with ui.element("summary"):
            widgets.text(effect.id, "path", "span")
            widgets.text(effect.description.replace("`", ""), tag="span")
            widgets.badge(effect.category)
            if not effect.fight_only:
                widgets.badge("also outside fights")
        shape = FieldSchema(effect.parameters, effect.parameters.get("$defs", {}))
        with ui.element().classes("parameters"):
            for name, field in shape.fields({}).items():
                if name != "do":
                    widgets.text(name, "path")
                    widgets.text("needed" if name in shape.required({}) else _default(effect, name))
                    widgets.text(f"{field.description} {_words(field)}")
    return entry


def _default(effect: RegisteredEffect, name: str) -> str:
    if [name] in [case["required"] for case in effect.parameters.get("oneOf", [])]:
        return "one of two"
    return f"default: {effect.defaults[name]}" if name in effect.defaults else "optional"


def _words(field: FieldSchema) -> str:
    schema = (field.items if field.is_a("array") else field).schema
    return f"From: {', '.join(schema['enum'])}." if "enum" in schema else ""
