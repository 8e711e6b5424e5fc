import pytest

from echospire_sim import Game


@pytest.fixture
def no_replay(monkeypatch):
    """A replay, by whatever way, would have to start a game."""
    monkeypatch.setattr(Game, "__init__", lambda *arguments: pytest.fail("A stored run was played again."))
