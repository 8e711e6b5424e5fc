import pytest

from kits.interfaces.admin import logged_in, served


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """The first SuperAdmin of a new server."""
    with served(tmp_path_factory.mktemp("admin")) as (_, root):
        yield root


@pytest.fixture(scope="module")
def screen(browser, root):
    """A Designer's."""
    with logged_in(browser, root.appoint("Designer"), "effects") as screen:
        screen.shows("Kill outright.")
        yield screen
