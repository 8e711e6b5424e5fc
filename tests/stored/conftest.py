import json
import tarfile

import pytest

from echospire_sim import Game
from kits.interfaces.service import PASSWORD, Api, in_process


@pytest.fixture(scope="module")
def stored(archive, tmp_path_factory):
    """Each module names its `archive`."""
    folder = tmp_path_factory.mktemp("stored")
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return folder


@pytest.fixture
def expected(stored):
    return json.loads((stored / "expected.json").read_text())


@pytest.fixture
def root(stored, no_replay):
    """The SuperAdmin of a server on the stored database."""
    with in_process({"data": stored / "server"}) as api:
        yield Api(api.client, api.post("auth/login", {"name": "root", "password": PASSWORD}))


@pytest.fixture
def no_replay(monkeypatch):
    """A replay, by whatever way, would have to start a game."""
    monkeypatch.setattr(Game, "__init__", lambda *arguments: pytest.fail("A stored run was played again."))
