"""Each page and dialog of `admin_tour`, in one tab: its buttons work, it fits a phone, and axe-core finds no fault."""

import ast
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from echospire_sim import admin
from kits.interfaces import admin_tour as tour
from kits.interfaces.admin import logged_in
from kits.interfaces.browser import LAPTOP, PHONE
from kits.servers.processes import until

WAYS_OUT = ("Cancel", "Close")


@pytest.fixture(scope="module")
def root(root):
    tour.furnish(root)
    return root


@pytest.fixture(scope="module")
def screen(browser, root):
    with logged_in(browser, root, "effects") as screen:
        screen.shows("root, SuperAdmin")
        yield screen


def faults(page):
    found = []
    for size in (PHONE, LAPTOP):
        page.set_viewport_size(size)
        found += tour.serious_faults(page)
        if (width := page.evaluate("document.documentElement.scrollWidth")) > size["width"]:
            found.append(f"It is {width} pixels wide on a screen of {size['width']}.")
    return found


def dialog_calls(node, function=""):
    """The outermost function around each call that makes a dialog."""
    if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in ("dialog", "Dialog", "confirm"):
        yield function
    is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    for child in ast.iter_child_nodes(node):
        yield from dialog_calls(child, function or (node.name if is_function else ""))


def test_the_tour_has_every_dialog_in_the_source():
    folder = Path(admin.__file__).parent
    found = Counter(
        f"{file.relative_to(folder).as_posix()}:{function}"
        for file in folder.rglob("*.py")
        for function in dialog_calls(ast.parse(file.read_bytes()))
    )
    # These two are what the others call.
    found -= Counter(["widgets.py:dialog", "widgets.py:confirm"])
    assert found == Counter(source for source, _ in tour.DIALOGS), (
        "Give each its scene in tests/kits/interfaces/admin_tour.py."
    )


def test_the_tour_has_every_page():
    from echospire_sim.admin.shell import _PAGES

    assert {path.removeprefix("/") for path in _PAGES} <= tour.PAGES.keys()


def test_no_page_has_a_serious_fault(screen, root):
    found = {}
    for path, last in tour.every_page(root).items():
        # As a link goes, which is quicker than loading.
        screen.page.evaluate("path => emitEvent('sub_pages_navigate', path)", f"/{path}")
        screen.page.wait_for_url(f"**/admin/{path}")
        expect(screen.page.locator(last).first).to_be_visible()
        found[path] = faults(screen.page)
    assert {path: some for path, some in found.items() if some} == {}


def test_no_toast_has_a_serious_fault(screen, root):
    """A refusal, an offer to undo, and each tone that the pages use."""
    root.sign_up("Ada")
    tour.show(screen, "accounts", ".account")
    for name, says, button in [("root", "the last SuperAdmin", "Close"), ("Ada", "Ada is now", "Undo")]:
        screen.choose(screen.page.get_by_role("group", name=name).locator(".q-select"), "Analyst")
        screen.shows(says, ".q-notification")
        assert tour.serious_faults(screen.page, ".q-notification") == []
        screen.button(button).click()
        expect(screen.page.locator(".q-notification")).to_have_count(0)
    for tone in ("positive", "negative"):
        screen.page.evaluate(
            "type => void Quasar.Notify.create({type, message: type, closeBtn: 'Close', timeout: 0})", tone
        )
    expect(screen.page.locator(".q-notification")).to_have_count(2)
    assert tour.serious_faults(screen.page, ".q-notification") == []
    screen.page.reload()


def stored(api):
    return api.get("admin/audit", limit=1), api.get("simulation/proposals")


@pytest.mark.parametrize("scene", [scene for _, scene in tour.DIALOGS], ids=lambda scene: scene.__name__)
def test_each_button_of_a_dialog_does_what_it_says(screen, root, scene):
    box, dialog = screen.page.get_by_role("dialog"), scene(screen, root)
    dialog.open()
    expect(box).to_have_count(1)
    assert faults(screen.page) == []
    labels = [label for label in box.locator("button").all_inner_texts() if label]
    ways_out = [label for label in labels if label in WAYS_OUT]
    assert ways_out and sorted(labels) == sorted([*ways_out, *dialog.answers, *dialog.inner])

    for way in ["Escape", *ways_out]:
        if way != "Escape":
            dialog.open()
        dialog.fill()
        before = stored(root)
        screen.page.keyboard.press(way) if way == "Escape" else screen.answer(way)
        expect(box).to_have_count(0)
        assert stored(root) == before

    for number, label in enumerate(dialog.answers):
        dialog = scene(screen, root) if number else dialog
        dialog.open()
        dialog.fill()
        screen.answer(label)
        until(dialog.answers[label])
