"""The cache's packs, and what is kept apart in it."""

import shutil
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from denota.core import Settings
from denota.core.jobs import Engine, run_job
from denota.core.retention import sweep
from denota.core.store import Store
from denota.embedder import KINDS, EmbedRequest, cache
from denota.embedder.cache import Cache
from denota.embedder.encoders.base import Recipe
from denota.embedder.job import planning
from tests.support.models import language_model

LAYERS = ["a" * 24, "b" * 24]


@pytest.fixture(params=["folder", "bucket"])
def store(request, tmp_path):
    return Store(
        tmp_path / "store" if request.param == "folder" else request.getfixturevalue("bucket")
    )


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return str(language_model(tmp_path_factory.mktemp("bert")))


def arrays(number):
    return [np.full(3, number, np.float32), np.full((number + 1, 2), -number, np.float32)]


def recalled(opened, numbers):
    """The numbers whose arrays come back. None may come back wrong."""
    hits = {n: (str(n), places) for n in numbers if (places := opened.find(str(n)))}
    found = dict(zip(hits, opened.read(list(hits.values())), strict=True))
    for number, layers in found.items():
        for ours, expected in zip(layers, arrays(number), strict=False):
            np.testing.assert_array_equal(ours, expected, strict=True)
    return [number for number, layers in found.items() if layers]


def test_many_packs_are_found_and_their_indexes_become_one(store, monkeypatch):
    monkeypatch.setattr(cache, "MAX_INDEX_FILES", 4)
    writer = Cache(store, LAYERS, 90)
    for start in range(0, 18, 3):
        writer.write([(str(n), arrays(n)) for n in range(start, start + 3)])
    wanted = list(range(20, -1, -1))
    for opened in (writer, Cache(store, LAYERS, 90), Cache(store, LAYERS, 90)):
        assert recalled(opened, wanted) == wanted[3:]
    assert len(list(store.entries(f"cache/{LAYERS[0]}/index"))) == 1
    assert Cache(store, [LAYERS[0], "c" * 24], 90).find("1") == []


@pytest.mark.parametrize("kind", ["packs", "index"])
@pytest.mark.parametrize(
    "damage", [None, lambda data: b"", lambda data: data[:-5], lambda data: bytes(len(data))]
)
def test_a_lost_or_damaged_object_is_a_miss_that_the_next_write_mends(tmp_path, kind, damage):
    store = Store(tmp_path / "store")
    Cache(store, LAYERS, 90).write([("1", arrays(1))])
    (entry,) = store.entries(f"cache/{LAYERS[1]}/{kind}")
    store.put(entry.key, damage(store.get(entry.key))) if damage else store.delete(entry.key)
    opened = Cache(store, LAYERS, 90)
    assert recalled(opened, [1]) == []
    opened.write([("1", arrays(1))])
    assert recalled(Cache(store, LAYERS, 90), [1]) == [1]


def run(tmp_path, model, name, count=300, **options):
    (tmp_path / "t.txt").write_text(
        "".join(f"a cat {'x' * (n % 50)} {'y' * (n // 50)}\n" for n in range(count))
    )
    request = EmbedRequest(source=str(tmp_path / "t.txt"), name=name, model=model, **options)
    return run_job(Engine(KINDS), request)


def test_a_job_writes_few_objects_and_computes_again_what_is_lost(bert, tmp_path, catalog):
    assert run(tmp_path, bert, "a")["computed"] == 300
    assert len(list(catalog.store.entries("cache"))) == 2
    assert run(tmp_path, bert, "b", 310)["computed"] == 10
    (packs,) = (tmp_path / "store/cache").glob("*/packs")
    shutil.rmtree(packs)
    assert run(tmp_path, bert, "c")["computed"] == 300
    np.testing.assert_allclose(catalog.load("c").vectors, catalog.load("a").vectors, atol=1e-5)
    sweep(catalog.store, Settings(), datetime.now(UTC) + timedelta(days=91))
    assert list(catalog.store.entries("cache")) == []


def test_half_and_full_precision_share_no_entry_and_a_mixture_is_stated(
    bert, tmp_path, catalog, monkeypatch
):
    run(tmp_path, bert, "cpu", precision="float16")
    assert catalog.info("cpu").record["precision"] == "float32"

    workers = iter(["float16", "float32"])
    monkeypatch.setattr(Recipe, "precision_on", lambda *_: next(workers))
    monkeypatch.setattr(planning, "shard_size", lambda *_: 200)
    result = run(tmp_path, bert, "mixed", precision="float16")
    assert (result["computed"], result["cached"]) == (200, 100)
    assert catalog.info("mixed").record["precision"] == "float16 and float32"
    assert "half precision" in result["notes"][0]
