"""Double clicks, and the toast that offers to undo."""

import pytest
from playwright.sync_api import expect

from kits.interfaces.admin import logged_in

pytestmark = pytest.mark.xdist_group("shared_server")


def double_click(button, between):
    """`between` waits for what the first click does."""
    button.hover()
    for count in (1, 2):
        button.page.mouse.down(click_count=count)
        button.page.mouse.up(click_count=count)
        if count == 1:
            between()


def test_a_double_click_acts_once_whatever_comes_under_the_pointer(browser, root):
    effects = [{"do": "damage", "amount": amount} for amount in (1, 2, 3)]
    card = {"name": "Spark", "rarity": "common", "type": "attack", "cost": 1, "effects": effects}
    root.post("admin/draft/cards", {"id": "spark", "data": card})
    with logged_in(browser, root, "content/cards/spark") as screen:
        remove = screen.page.locator(".item .tools").first.get_by_role("button", name="Remove")
        double_click(remove, lambda: expect(screen.field("effects[0].amount")).to_have_value("2"))
        screen.save()
        assert root.get("admin/draft/cards/spark")["data"]["effects"] == effects[1:]
        double_click(screen.button("Password"), lambda: screen.shows("Change your password", ".dialog"))
        screen.page.get_by_label("Present password").click()
        screen.answer("Cancel")


def test_a_toast_undoes_a_change_of_role(browser, root):
    user = root.sign_up("<b>Ada")
    with logged_in(browser, root, "accounts") as screen:
        account = screen.page.locator(".account").filter(has_text="<b>Ada")
        screen.choose(account.locator(".q-select"), "Designer")
        screen.shows("<b>Ada is now: Designer.", ".q-notification")
        assert user.get("auth/me")["role"] == "Designer"
        screen.button("Undo").dblclick()
        screen.shows("Player", account)
        expect(screen.page.locator(".q-notification")).to_have_count(0)
    assert user.get("auth/me")["role"] == "Player"
