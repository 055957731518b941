import pytest

from denota.core import Settings
from denota.gateway.grounding.indexing import add_pool
from tests.rte.grounding.scenes import StandIn, write_scenes


@pytest.fixture(scope="session")
def scenes_store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    store = str(folder / "store")
    add_pool([write_scenes(folder)], "scenes", settings=Settings(store=store))
    return store


@pytest.fixture
def scenes(scenes_store, own_store, monkeypatch):
    """The test's store has the pool "scenes", and a content cache that holds its photos."""
    monkeypatch.setenv("DENOTA_STORE", scenes_store)
    return "scenes"


@pytest.fixture
def site(monkeypatch):
    """Both APIs, on loopback."""
    with StandIn() as server:
        monkeypatch.setenv("DENOTA_OPENVERSE_URL", server.url)
        monkeypatch.setenv("DENOTA_FREESOUND_URL", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
