import pytest

from denota.core import Settings
from denota.rte.grounding.building.indexing import add_pool
from tests.embedder.web.conftest import site
from tests.support.scenes import write_scenes

__all__ = ["site"]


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
