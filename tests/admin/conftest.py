import pytest

from kits.interfaces.admin import logged_in, served, start_over
from kits.interfaces.browser import running_chromium


@pytest.fixture(scope="package")
def browser():
    with running_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    """The files that use it are in the xdist group of the same name."""
    with served(tmp_path_factory.mktemp("admin")) as server_and_root:
        yield server_and_root


@pytest.fixture(scope="module")
def root(shared_server):
    """Its first SuperAdmin. Each file starts from the first publication."""
    _, root = shared_server
    yield root
    start_over(root)


@pytest.fixture(scope="module")
def screen(browser, root):
    """A Designer's."""
    with logged_in(browser, root.appoint("Designer"), "effects") as screen:
        screen.shows("Kill outright.")
        yield screen
