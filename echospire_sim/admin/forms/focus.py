"""Moves the keyboard's focus into a part of the page that has just been drawn."""

from nicegui import ui

# The script can arrive a few frames before the element does.
_SCRIPT = """(function focus(frames) {
  const made = getHtmlElement(%d);
  if (!made) return frames && requestAnimationFrame(() => focus(frames - 1));
  const part = made.closest(".q-field") ?? made;
  const control = part.querySelector("input, textarea, button") ?? part;
  control.focus();
  if (!control.readOnly) control.select?.();
})(120)"""


def focus(element: ui.element) -> None:
    """On its first control."""
    element.client.run_javascript(_SCRIPT % element.id)
