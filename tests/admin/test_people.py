"""The dashboard's panel on people, who here are `novice`."""

from functools import partial

from playwright.sync_api import expect

from kits.interfaces.admin import logged_in, served
from kits.interfaces.service import play_through
from kits.small_game import played, small_game


def test_the_live_games_runs_are_set_beside_the_levels(browser, tmp_path):
    with served(tmp_path, pack=small_game) as (_, root), logged_in(browser, root) as screen:
        shows = partial(screen.shows, where=screen.panel("People"))
        screen.button("Collect people's runs").click()
        shows("Nobody has finished a run of this version yet.")
        for seed in range(3):
            play_through(root.sign_up(), played(seed))
        screen.button("Collect people's runs").click()
        shows("3 runs by 3 people")
        expect(screen.panel("People").locator("tbody tr")).to_have_count(4)
        shows("(closest)")
        screen.open("simulations")
        screen.shows("People's runs of")
