"""The admin UI in Chromium, as a designer uses it."""

import re
from contextlib import contextmanager
from functools import lru_cache, partial
from urllib.parse import urlsplit

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from kits.interfaces.admin_pack import small_pack
from kits.interfaces.browser import LAPTOP, UNPAINTED, watched_page
from kits.interfaces.service import PASSWORD, empty_store, forked, in_background, new_service

# Waits for the focus to show, and then gives whether it is on the target.
SHOWS_FOCUS = """async target => {
    for (const end = Date.now() + 30000; Date.now() < end; await new Promise(requestAnimationFrame)) {
        const control = document.activeElement.closest(".q-field__control") ?? document.activeElement;
        const style = getComputedStyle(control);
        if (control == document.body || (style.outlineStyle == "solid" && parseFloat(style.outlineWidth) >= 2))
            return target.contains(document.activeElement);
    }
    throw Error(`The focus does not show on ${document.activeElement.outerHTML}`);
}"""


# With no graphics card, the frames of transitions are much of what a page costs.
NO_EFFECTS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("*, ::before, ::after { transition: none !important; animation: none !important; }");
    sheet.insertRule(".q-ripple { display: none; }");
    document.adoptedStyleSheets.push(sheet);
    // Quasar would still wait that long, for its dialogs and its menus alike.
    addEventListener("DOMContentLoaded", () => window.Quasar && (Quasar.QDialog.props.transitionDuration.default = 0));
    // A page is scrolled to its top when it opens, and Playwright clicks nothing that is moving.
    const scroll = window.scrollTo;
    window.scrollTo = (to, ...rest) => scroll(to?.behavior ? {...to, behavior: "instant"} : to, ...rest);
}"""

OPEN = """async path => {
    const until = async holds => {
        for (const end = Date.now() + 60000; !holds(); await new Promise(wake => setTimeout(wake, 5)))
            if (Date.now() > end) throw Error(`On the way to ${path}, this never held: ${holds}`);
    };
    await until(() => document.querySelector(".nicegui-sub-pages"));
    // By way of nowhere, since a page that is open is not drawn again. The address changes once the old page has gone.
    history.replaceState(null, "", "/admin/leaving");
    emitEvent("sub_pages_open", "/nowhere");
    emitEvent("sub_pages_navigate", path);
    await until(() => location.pathname + location.search == `/admin${path}`);
    toasts.splice(0).forEach(dismiss => dismiss());
    await until(() => !document.querySelector(".q-notification, .q-dialog"));
}"""
# So that `OPEN` can dismiss them.
NOTE_TOASTS = """addEventListener("DOMContentLoaded", () => {
    const create = window.Quasar?.Notify.create;
    window.toasts = [];
    if (create) Quasar.Notify.create = options => toasts[toasts.push(create(options)) - 1];
})"""


class Screen:
    def __init__(self, page):
        self.page = page
        # `get_by_role` would work out the role of every element on the page.
        self.dialog, self.listbox = page.locator("[role=dialog]"), page.locator("[role=listbox]")

    def log_in(self, name):
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.keyboard.press("Enter")

    def tab_to(self, control):
        """By keyboard alone. Every stop on the way must show that it has the focus."""
        control.wait_for()
        # A dialog takes the focus once it has faded in.
        self.page.wait_for_function("document.querySelector('[role=dialog]')?.contains(document.activeElement) ?? true")
        target = control.element_handle()
        if target.evaluate("target => target.contains(document.activeElement)"):
            return
        for _ in range(80):
            self.page.keyboard.press("Tab")
            if target.evaluate(SHOWS_FOCUS):
                return
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, control):
        self.tab_to(control)
        self.page.keyboard.press("Enter")

    def unfold_menu(self):
        """A phone's is folded."""
        if (menu := self.page.get_by_role("button", name="Menu", expanded=False)).count():
            menu.click()

    def module(self, title, tab=None):
        self.page.locator("nav").get_by_role("link", name=title, exact=True).click()
        expect(self.page.locator("h1")).to_have_text(title)
        if tab:
            self.page.locator("header").get_by_role("link", name=tab, exact=True).click()

    def load(self, path):
        self.page.goto(f"{self.page.url.partition('/admin')[0]}/admin/{path}")

    def open(self, path):
        """As a link goes, which is quicker than loading. Nothing of the last page is left, not even a toast."""
        self.page.evaluate(OPEN, f"/{path}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def answer(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()
        expect(self.dialog).to_have_count(0)

    def field(self, path):
        return self.page.locator(f'[data-path="{path}"]').first

    def holds(self, path, value):
        """As with `shows`, `expect` is kept back until there is a field to look at."""
        (field := self.field(path)).wait_for()
        expect(field).to_have_value(value)

    def _select(self, select):
        return self.page.get_by_label(select, exact=True).first if isinstance(select, str) else select

    def choose(self, select, option):
        self._select(select).click()
        self.listbox.get_by_role("option", name=option, exact=True).click()
        self.page.keyboard.press("Escape")
        expect(self.listbox).to_have_count(0)

    def pick(self, select, option, typed=None):
        """From a select that takes one option. It presses no Escape, which would shut a dialog."""
        (select := self._select(select)).click()
        if typed:
            # It drops what is typed before it has the focus and its list.
            self.listbox.wait_for()
            select.fill(typed)
        self.listbox.get_by_role("option", name=option, exact=True).click()
        # A list that is closing takes the focus back from whatever is typed into next.
        expect(self.listbox).to_have_count(0)

    def panel(self, title):
        return self.page.get_by_role("region", name=title)

    def shows(self, text, where="body"):
        """`expect` describes the whole page each time that it looks in vain, so it is left to explain a failure."""
        part = self.page.locator(where).first if isinstance(where, str) else where
        try:
            part.filter(has_text=re.compile(r"\s+".join(map(re.escape, text.split())))).wait_for(state="attached")
        except PlaywrightTimeout:
            expect(part).to_contain_text(text, timeout=1)
            raise

    def charts(self, count):
        """Scrolls to each, since that is what draws it."""
        expect(charts := self.page.locator(".js-plotly-plot")).to_have_count(count)
        for chart in charts.all():
            chart.scroll_into_view_if_needed()
            chart.locator(".cartesianlayer").wait_for(state="attached")

    def save(self):
        self.button("Save").click()
        self.shows("Saved, not published", ".bar .badge")


@contextmanager
def served(data, store="sqlite", pack=small_pack):
    """A new server whose first publication is what `pack` gives, and its first SuperAdmin."""
    with empty_store(store, data) as settings:
        new_service(settings, pack()).close()
        with in_background(settings, program=partial(forked, "echospire_sim.cli")) as (server, api):
            yield server, api.first_admin(data)
            assert "Traceback" not in server.err, server.err


def start_over(root):
    """Makes the live game and the draft as they first were."""
    root.post("admin/publications/1/rollback", {"current": root.publish()["number"]})


@lru_cache(maxsize=1)
def shared_tab(browser, server, **options):
    """With the session of each login that it has had. A new tab would compile Vue and Quasar again."""
    context = browser.new_context(**options)
    for script in (UNPAINTED, NO_EFFECTS, NOTE_TOASTS):
        context.add_init_script(script)
    return *watched_page(context, lambda url: urlsplit(url.removeprefix("blob:")).netloc == server), {}


@contextmanager
def logged_in(browser, api, path="", **options):
    """As the user whom `api` calls for. Afterwards, checks that the page kept to its server and had no complaint."""
    base = api.client.base_url
    page, trouble, sessions = shared_tab(browser, base.netloc.decode(), **options)
    screen, name = Screen(page), api.get("auth/me")["name"]
    page.set_viewport_size(LAPTOP)
    page.context.clear_cookies()
    page.context.add_cookies(sessions.get(name, []))
    page.goto(f"{base}/admin/{path}")
    page.locator("h1").wait_for(state="attached")
    if page.locator("form").count():
        screen.log_in(name)
        page.locator("main:not(:has(form))").first.wait_for()
        sessions[name] = page.context.cookies()
    try:
        yield screen
    finally:
        for other in page.context.pages[1:]:
            other.close()
        found = [*trouble]
        page.goto("about:blank")
        trouble.clear()
    assert found == []
