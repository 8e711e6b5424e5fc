import pytest

from kits.fights import frozen_pack
from kits.interfaces.service import STORES, empty_store, in_process


@pytest.fixture(scope="module", params=STORES)
def store(request):
    return request.param


@pytest.fixture
def settings(store, tmp_path):
    with empty_store(store, tmp_path / "data") as settings:
        yield settings


@pytest.fixture
def pack():
    """What a new server publishes, unless the test is marked `on_shipped_game`."""
    return frozen_pack()


@pytest.fixture
def api(settings, pack):
    """A caller with no account, of a new server."""
    with in_process(settings, pack) as api:
        yield api


@pytest.fixture
def admin(api, settings):
    return api.first_admin(settings["data"])
