"""The learned players in the admin."""

import pytest

from kits.interfaces.admin import logged_in
from kits.weights import other_weights

pytestmark = pytest.mark.xdist_group("shared_server")


def test_new_weights_alone_can_be_published_and_rolled_back(browser, root):
    before = root.publish()["number"]
    root.raw("PUT", "admin/players/anchor", content=other_weights(), params={"revision": root.revision})
    with logged_in(browser, root, "publish") as screen:
        screen.shows("The learned players have other weights for The Anchor.")
        screen.shows("1 unpublished change", ".state")
        screen.button("Publish").click()
        screen.answer("Publish")
        screen.shows("As published", ".state")
        screen.page.locator(f'[data-publication="{before}"]').get_by_text("Roll back to this").click()
        screen.shows("other weights for The Anchor.", "[role=dialog]")
        screen.answer("Roll back")
        screen.shows("is live again.")
    assert root.get("admin/draft")["players"] == {}


def test_the_launcher_gives_steps_to_the_policies_that_search(browser, root):
    with logged_in(browser, root, "simulations") as screen:
        screen.choose("Policies", "novice")
        screen.choose("Policies", "expert")
        screen.page.get_by_label("Runs a pair").fill("1")
        screen.page.get_by_label("Steps to search at a decision").fill("20")
        screen.button("Start").click()
        screen.shows("The sweep is under Jobs.")
    job = root.get("simulation/jobs")[0]
    root.post(f"simulation/jobs/{job['id']}/cancel")
    assert sorted(job["request"]["policies"]) == ["expert:20", "novice"]
