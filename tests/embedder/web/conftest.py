import pytest

from tests.embedder.web.standin import StandIn


@pytest.fixture
def site(monkeypatch):
    """Both APIs, on loopback."""
    with StandIn() as server:
        monkeypatch.setenv("DENOTA_OPENVERSE_URL", server.url)
        monkeypatch.setenv("DENOTA_FREESOUND_URL", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
