"""Differences between two states of content, drawn."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.authoring.differences import Difference, FieldChange, shown
from echospire_sim.formatting import listed

_FIRST_SHOWN = 40


def field_table(changes: Iterable[FieldChange]) -> None:
    with ui.element().classes("changes"):
        for change in changes:
            widgets.text(change.path, "path")
            widgets.text(shown(change.before), tag="del")
            widgets.text("→")
            widgets.text(shown(change.after), tag="ins")


def difference_list(
    found: Sequence[Difference],
    linked: bool = True,
    tools: Callable[[Difference], Any] = lambda _: None,
    retrained: Sequence[str] = (),
) -> None:
    """`tools` draws what can be done about each. `retrained` names the classes whose weights differ."""

    def draw(some: Sequence[Difference]) -> None:
        for difference in some:
            with widgets.stack().classes("tight entry"):
                with widgets.row():
                    if linked:
                        ui.link(difference.name, widgets.record_path((difference.kind, difference.id)))
                    else:
                        widgets.heading(difference.name, 3)
                    widgets.note(difference.kind)
                    widgets.badge(difference.change if is_own(difference) else "its text follows another's change")
                    tools(difference)
                field_table(difference.fields)
                _text_change(difference)

    def draw_more(start: int) -> None:
        with widgets.stack() as part:
            draw(found[start : start + _FIRST_SHOWN])
            if (left := len(found) - start - _FIRST_SHOWN) > 0:

                def unfold() -> None:
                    with part:
                        more.delete()
                        draw_more(start + _FIRST_SHOWN)

                more = widgets.button(f"Show more of the other {left:,}", unfold)

    if retrained:
        widgets.text(f"The learned players have other weights for {listed([*retrained])}.")
    if found:
        draw_more(0)
    elif not retrained:
        widgets.note("No differences.")


def is_own(difference: Difference) -> bool:
    """A card's text also changes with the Construct or the status that it names."""
    return bool(difference.fields) or difference.change != "changed"


def _text_change(difference: Difference) -> None:
    before, after = difference.text_before.splitlines(), difference.text_after.splitlines()
    for lines, others, tag in ((before, after, "del"), (after, before, "ins")):
        for line in lines:
            if line not in others:
                widgets.text(line, tag=tag)
