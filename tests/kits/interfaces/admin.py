"""The admin UI in Chromium, as a designer uses it."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from kits.interfaces.browser import opened_page
from kits.interfaces.service import PASSWORD, empty_store, in_background

SHOWS_FOCUS = """() => {
    const control = document.activeElement.closest(".q-field__control") ?? document.activeElement;
    const style = getComputedStyle(control);
    return control == document.body || (style.outlineStyle == "solid" && parseFloat(style.outlineWidth) >= 2);
}"""


class Screen:
    def __init__(self, page):
        self.page = page

    def log_in(self, name):
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.keyboard.press("Enter")

    def tab_to(self, control):
        """By keyboard alone. Every stop on the way must show that it has the focus."""
        expect(control).to_be_visible()
        # A dialog takes the focus once it has faded in.
        self.page.wait_for_function("document.querySelector('[role=dialog]')?.contains(document.activeElement) ?? true")
        for _ in range(80):
            if control.evaluate("control => control.contains(document.activeElement)"):
                return
            self.page.keyboard.press("Tab")
            self.page.wait_for_function(SHOWS_FOCUS)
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

    def open(self, path):
        self.page.goto(f"{self.page.url.partition('/admin')[0]}/admin/{path}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def answer(self, name):
        self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def field(self, path):
        return self.page.locator(f'[data-path="{path}"]').first

    def choose(self, select, option):
        select = self.page.get_by_label(select, exact=True).first if isinstance(select, str) else select
        select.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.page.keyboard.press("Escape")
        expect(self.page.get_by_role("listbox")).to_have_count(0)

    def panel(self, title):
        return self.page.get_by_role("region", name=title)

    def shows(self, text, where="body"):
        expect(self.page.locator(where).first).to_contain_text(text)

    def save(self):
        self.button("Save").click()
        self.shows("Saved, not published", ".bar .badge")


@contextmanager
def served(data, store="sqlite"):
    """A new server, and its first SuperAdmin."""
    with empty_store(store, data) as settings, in_background(settings) as (server, api):
        yield server, api.first_admin(data)
        assert "Traceback" not in server.err


@contextmanager
def logged_in(browser, api, path="", **options):
    """As the user whom `api` calls for."""
    base = api.client.base_url

    def is_ours(url):
        return urlsplit(url.removeprefix("blob:")).netloc == base.netloc.decode()

    with opened_page(browser, f"{base}/admin/{path}", is_ours, **options) as page:
        screen = Screen(page)
        screen.log_in(api.get("auth/me")["name"])
        yield screen
