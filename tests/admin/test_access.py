"""Roles and logins in open tabs, and the shell by keyboard and on a phone."""

import pytest
from playwright.sync_api import expect

from kits.interfaces.accessibility import serious_faults
from kits.interfaces.admin import Screen, logged_in
from kits.interfaces.browser import LAPTOP, PHONE
from kits.interfaces.service import PASSWORD

pytestmark = pytest.mark.xdist_group("shared_server")

STRIKE = "content/cards/rift_strike"


def route(user, what):
    return f"admin/users/{user.get('auth/me')['id']}/{what}"


def test_a_change_of_role_reaches_every_open_tab(browser, root):
    user = root.appoint("Designer")
    with logged_in(browser, user, STRIKE) as screen:
        screen.field("values.damage").fill("8")
        screen.shows("Deal 8 damage.", ".face")
        other = Screen(screen.page.context.new_page())
        other.page.goto(screen.page.url)
        other.module("Effect registry")

        root.put(route(user, "role"), {"role": "Analyst"})
        screen.shows("Deal 6 damage.", ".face")
        expect(screen.field("values.damage")).not_to_be_editable()
        expect(screen.button("Save").or_(screen.button("Compare"))).to_have_count(0)
        other.shows(", Analyst", "nav")

        root.put(route(user, "role"), {"role": "Player"})
        for tab in (screen, other):
            tab.shows("Ask a SuperAdmin")
        assert serious_faults(screen.page) == []
        other.page.go_back()
        other.shows("Ask a SuperAdmin")
        expect(other.page.locator("nav")).to_have_count(0)

        root.put(route(user, "role"), {"role": "Designer"})
        screen.holds("values.damage", "8")
    assert root.get("admin/draft")["differences"] == []


def test_a_reset_or_a_log_out_ends_every_open_tab(browser, root):
    user = root.appoint("Analyst")
    name, password = user.get("auth/me")["name"], route(user, "password")
    with logged_in(browser, user, "effects") as screen:
        screen.shows("Kill outright.")
        root.put(password, {"new_password": PASSWORD})
        screen.shows("New account")
        screen.log_in(name)
        screen.shows("Kill outright.")
        other = Screen(screen.page.context.new_page())
        other.page.goto(screen.page.url)
        other.button("Log out").click()
        screen.shows("New account")


def test_going_back_closes_a_dialog(browser, root):
    with logged_in(browser, root, "effects") as screen:
        screen.module("Accounts")
        screen.button("Reset password").first.click()
        screen.shows("Reset the password of", ".dialog")
        screen.page.go_back()
        screen.shows("Kill outright.")
        expect(screen.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("width", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_shell_works_by_keyboard_alone(browser, root, width):
    with logged_in(browser, root, "effects") as screen:
        page, nav = screen.page, screen.page.locator("nav")
        page.set_viewport_size(width)
        # One verb stands for them all on the way round the page.
        page.get_by_label("Search").fill("Kill outright.")
        expect(page.locator(".verb:visible")).to_have_count(1)

        def unfold():
            if width == PHONE:
                expect(nav.get_by_role("link", name="Cards")).to_be_hidden()
                screen.press(screen.button("Menu"))

        screen.press(screen.button("Skip to the page"))
        expect(page.locator("h1")).to_be_focused()
        screen.press(nav.get_by_role("link", name="As published"))
        expect(page.locator("h1")).to_have_text("Versions")
        unfold()
        screen.press(nav.get_by_role("link", name="Versions"))
        expect(page.locator("h1")).to_be_focused()
        screen.press(page.get_by_role("link", name="Audit log"))
        expect(page.locator("[aria-current=page]")).to_have_text(["Versions", "Audit log"])
        page.get_by_text("The shipped game").wait_for(state="attached")
        assert page.evaluate("document.documentElement.scrollWidth") == width["width"]

        unfold()
        screen.press(screen.button("Password"))
        for label, typed in [("Present password", "wrong"), ("New password", PASSWORD), ("Type it again", PASSWORD)]:
            screen.tab_to(page.get_by_label(label))
            page.keyboard.type(typed)
        page.keyboard.press("Enter")
        screen.shows("The password is wrong.", ".dialog")
        screen.press(screen.button("Cancel"))
        expect(screen.button("Password")).to_be_focused()

        screen.press(screen.button("Log out"))
        expect(page.get_by_label("Name")).to_be_focused()
        screen.press(screen.button("First start"))
        screen.tab_to(page.get_by_label("Set-up token"))
        assert page.evaluate("document.documentElement.scrollWidth") == width["width"]
        assert serious_faults(page) == []
