"""Each page and dialog of `admin_tour`, in one tab: its buttons work, it fits a phone, and axe-core finds no fault."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from echospire_sim import admin
from kits.interfaces import admin_tour as tour
from kits.interfaces.accessibility import serious_faults
from kits.interfaces.admin import logged_in, served
from kits.interfaces.browser import LAPTOP, PHONE
from kits.servers.processes import until

WAYS_OUT = ("Cancel", "Close")
# Escape and a phone's width are the business of the frame that all dialogs share. These hold each kind of part.
ESCAPED = (tour.own_password, tour.changed_meanwhile, tour.delete_record)
ON_A_PHONE = (
    tour.own_password,
    tour.changed_meanwhile,
    tour.record_history,
    tour.add_enemy_to_runs,
    tour.import_sheet,
    tour.rates_by_pair,
    tour.roll_back,
)
# What each tab says that is not a kind of record.
MODULES = {
    "Balance dashboard": {None: "Sweep the live game", "Proposals": "verifying runs"},
    "Simulations": {None: "New simulation"},
    "Effect registry": {None: "Kill outright."},
    "Versions": {None: "Unpublished changes", "History": "The shipped game", "Audit log": "publications."},
    "Accounts": {None: "Roles"},
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    with served(tmp_path_factory.mktemp("tour")) as (_, root):
        tour.furnish(root)
        yield root


@pytest.fixture(scope="module")
def screen(browser, root):
    with logged_in(browser, root, "effects") as screen:
        screen.shows("root, SuperAdmin")
        yield screen


def faults(page, within=None, only_new=True):
    """The page is at a laptop's width before and after."""
    found = []
    for size, following in [(LAPTOP, PHONE), (PHONE, LAPTOP)]:
        found += serious_faults(page, within, only_new or size == PHONE)
        if (width := page.evaluate("document.documentElement.scrollWidth")) > size["width"]:
            found.append(f"It is {width} pixels wide on a screen of {size['width']}.")
        page.set_viewport_size(following)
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


def test_every_dialog_has_the_one_frame_and_none_holds_out_against_escape():
    sources = {file: file.read_text("utf-8") for file in Path(admin.__file__).parent.rglob("*.py")}
    assert [file.name for file, text in sources.items() for _ in re.findall(r"\bui\.dialog\(", text)] == ["widgets.py"]
    assert [file.name for file, text in sources.items() if re.search("persistent|no-esc-dismiss", text)] == []


def test_the_tour_has_every_page():
    from echospire_sim.admin.shell import _PAGES

    assert {path.removeprefix("/") for path in _PAGES} <= tour.PAGES.keys()


def test_no_page_has_a_serious_fault(screen):
    found = {}
    for path, last in tour.PAGES.items():
        tour.show(screen, path, last)
        if not path:
            screen.charts(5)
        # The rules about a whole document find the same on every page, since all have one shell.
        found[path] = faults(screen.page, only_new=path != "accounts")
    assert {path: some for path, some in found.items() if some} == {}


def test_the_menu_leads_to_every_module_and_to_a_faultless_editor_of_every_kind(screen, root):
    page, found = screen.page, {}
    # The test above opens these kinds' editors.
    checked = {path.split("/")[1] for path in tour.PAGES if path.count("/") == 2}
    titles = page.locator("nav > a").all_inner_texts()
    for title in titles:
        screen.module(title)
        for tab, text in MODULES.get(title, {}).items():
            if tab:
                screen.module(title, tab)
            screen.shows(text, ".nicegui-sub-pages")
        for path in page.locator('header a[href*="/content/"]').evaluate_all("all => all.map(a => a.pathname)"):
            kind = path.rpartition("/")[2]
            if is_unused := kind == "run_rules":
                page.get_by_text("Unused parts").click()
            page.locator(f'header a[href="{path}"]').click()
            if is_unused:
                page.get_by_role("button", name="New").wait_for()
                found[kind] = faults(page)
                continue
            found[kind], record = [], page.locator(f'.records a[href^="{path}/"]').first
            if kind in checked:
                record.wait_for()
                continue
            if kind != "rules":
                record.click()
            screen.shows(kind, ".bar .note")
            screen.shows("As published", ".bar")
            page.locator(".form .q-field").first.wait_for()
            found[kind] = faults(page)
    assert len(titles) == 11
    assert found == {kind: [] for kind in [*root.get("admin/names"), "rules"]}


@pytest.mark.parametrize(
    ("css", "rule"),
    [
        ("h1 { color: #eee !important }", "color-contrast"),
        (".brand { overflow: auto; max-width: 30px }", "scrollable-region-focusable"),
    ],
    ids=["looks", "scrolling"],
)
def test_a_fault_that_only_a_phone_shows_is_found(screen, css, rule):
    tour.show(screen, "accounts", ".account")
    style = screen.page.add_style_tag(content=f"@media (width < 500px) {{ {css} }}")
    assert [fault.partition(":")[0] for fault in faults(screen.page)] == [rule]
    style.evaluate("style => style.remove()")


@pytest.mark.parametrize(
    ("spoil", "rule"),
    [
        ("link.textContent = ''", "link-name"),
        ("link.ariaChecked = 'true'", "aria-allowed-attr"),
        ("link.style.color = '#ddd'", "color-contrast"),
    ],
    ids=["text", "attribute", "looks"],
)
def test_a_fault_in_one_of_many_parts_that_have_passed_is_found(screen, spoil, rule):
    tour.show(screen, "content/cards", ".records td a")
    assert serious_faults(screen.page, only_new=True) == []
    screen.page.locator(".records td a").nth(2).evaluate(f"link => {spoil}")
    assert rule in {fault.partition(":")[0] for fault in serious_faults(screen.page, only_new=True)}


@pytest.mark.parametrize(
    "style",
    [
        ".verb:last-child { background: #333 }",
        ".verb:last-child { opacity: 0.3 }",
        ".verb:last-child .path { color: #ddd }",
    ],
    ids=["background", "opacity", "colour"],
)
def test_faint_text_is_found_though_its_like_has_passed(screen, style):
    tour.show(screen, "effects", ".verb")
    assert serious_faults(screen.page, ".verb:nth-last-child(-n + 2)") == []
    sheet = screen.page.add_style_tag(content=style)
    found = serious_faults(screen.page, ".verb:nth-last-child(-n + 2)")
    sheet.evaluate("sheet => sheet.remove()")
    assert {fault.partition(":")[0] for fault in found} == {"color-contrast"}


def test_no_toast_has_a_serious_fault(screen, root):
    """A refusal, an offer to undo, and each tone that the pages use."""
    root.sign_up("Ada")
    tour.show(screen, "accounts", ".account")
    for name, says, button in [("root", "the last SuperAdmin", "Close"), ("Ada", "Ada is now", "Undo")]:
        screen.choose(screen.page.get_by_role("group", name=name).locator(".q-select"), "Analyst")
        screen.shows(says, ".q-notification")
        assert serious_faults(screen.page, ".q-notification") == []
        screen.button(button).click()
        expect(screen.page.locator(".q-notification")).to_have_count(0)
    for tone in ("positive", "negative"):
        screen.page.evaluate(
            "type => void Quasar.Notify.create({type, message: type, closeBtn: 'Close', timeout: 0})", tone
        )
    expect(screen.page.locator(".q-notification")).to_have_count(2)
    assert serious_faults(screen.page, ".q-notification") == []


def stored(api):
    return api.get("admin/audit", limit=1), api.get("simulation/proposals")


@pytest.mark.parametrize("scene", [scene for _, scene in tour.DIALOGS], ids=lambda scene: scene.__name__)
def test_each_button_of_a_dialog_does_what_it_says(screen, root, scene):
    box, dialog = screen.dialog, scene(screen, root)
    dialog.open()
    expect(box).to_have_count(1)
    check = faults if scene in ON_A_PHONE else serious_faults
    assert check(screen.page, "[role=dialog]", only_new=True) == []
    labels = [label for label in box.locator("button").all_inner_texts() if label]
    ways_out = [label for label in labels if label in WAYS_OUT]
    assert ways_out and sorted(labels) == sorted([*ways_out, *dialog.answers, *dialog.inner])

    for number, way in enumerate(ways_out + ["Escape"] * (scene in ESCAPED)):
        if number:
            dialog.open()
            # A key, unlike a click, does not wait for the dialog.
            expect(box).to_be_visible()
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
