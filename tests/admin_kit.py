"""The admin UI in Chromium, as a designer uses it."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from browser_kit import opened_page
from service_kit import PASSWORD


class Screen:
    def __init__(self, page):
        self.page = page

    def log_in(self, name):
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.keyboard.press("Enter")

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
def logged_in(browser, api, path=""):
    """As the user whom `api` calls for."""
    base = api.client.base_url

    def is_ours(url):
        return urlsplit(url.removeprefix("blob:")).netloc == base.netloc.decode()

    with opened_page(browser, f"{base}/admin/{path}", is_ours) as page:
        screen = Screen(page)
        screen.log_in(api.get("auth/me")["name"])
        yield screen
