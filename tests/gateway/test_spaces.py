import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import numpy as np
import pytest
import redis

from denota.core import Settings, Space, read_vectors
from denota.core import catalog as catalog_module
from denota.core.errors import UnavailableError
from denota.core.jobs.connection import Breaker, connect
from denota.gateway import Client
from denota.gateway.http.lookup import HotVectors

SPACE = Space(
    "s", (f"a/{n} é" for n in range(300)), np.random.default_rng(0).normal(size=(300, 256))
)


@pytest.fixture(autouse=True)
def stored(catalog, monkeypatch):
    monkeypatch.setattr(catalog_module, "PART_BYTES", 100 * 1024)
    catalog.save(SPACE)


def test_a_space_is_paged_searched_exported_and_deleted(serve, tmp_path):
    url = serve().url
    http, client = httpx.Client(base_url=f"{url}/v1/spaces"), Client(url)
    page = http.get("/s/vectors", params={"offset": 90, "limit": 150}).json()
    assert tuple(page["keys"]) == SPACE.keys[90:240]
    np.testing.assert_array_equal(page["vectors"], SPACE.vectors[90:240])
    assert http.get("/s/vectors", params={"offset": 300}).json()["keys"] == []
    assert http.get("/s/vectors", params={"key": "nothing"}).status_code == 404
    assert client.neighbors("s", "a/7 é", 3) == SPACE.neighbors("a/7 é", 3)
    (tmp_path / "s.parquet").write_bytes(http.get("/s/export?format=parquet").content)
    np.testing.assert_array_equal(read_vectors(tmp_path / "s.parquet").vectors, SPACE.vectors)
    assert http.delete("/s").status_code == 204
    assert client.spaces() == []


def test_hot_vectors_come_from_redis_within_their_budget(serve, redis_server, catalog):
    gateway = serve(DENOTA_REDIS_URL=redis_server.url, DENOTA_HOT_CACHE_BYTES="100000")
    broker = redis.Redis.from_url(redis_server.url)

    def fetch(*keys):
        return httpx.get(f"{gateway.url}/v1/spaces/s/vectors", params={"key": keys}).json()

    for start in range(0, 300, 50):
        keys = SPACE.keys[start : start + 50]
        np.testing.assert_array_equal(fetch(*keys)["vectors"], SPACE.take(keys))
    used = sum(broker.memory_usage(key, samples=0) for key in broker.keys("denota:hot:*"))
    assert 50_000 < used <= 100_000

    catalog.store.delete_under(catalog.info("s").data)
    np.testing.assert_array_equal(fetch(SPACE.keys[-1])["vectors"], SPACE.vectors[-1:])
    catalog.save(Space("s", SPACE.keys[-1:], [[1, 2]]), replace=True)
    assert fetch(SPACE.keys[-1])["vectors"] == [[1, 2]]


def test_redis_drops_the_least_recently_used_vector_and_may_go_away(redis_server):
    hot = HotVectors(redis.Redis.from_url(redis_server.url), 5000)  # Room for three vectors.
    a, b, c, d = SPACE.keys[:4]
    for key in (a, b, c):
        hot.put("data", {key: SPACE[key]})
    np.testing.assert_array_equal(hot.get("data", [a])[a], SPACE[a])
    hot.put("data", {d: SPACE[d]})
    assert list(hot.get("data", [a, b, c, d])) == [a, c, d]
    assert hot.get("other data", [a]) == {}
    redis_server.kill()
    hot.put("data", {b: SPACE[b]})
    assert hot.get("data", [a]) == {}


def test_only_one_caller_at_a_time_waits_for_a_frozen_redis(redis_server):
    client, breaker = connect(Settings(redis_url=redis_server.url), seconds=0.5), Breaker()

    def ping():
        with breaker.reaching():
            return client.ping()

    redis_server.popen.send_signal(signal.SIGSTOP)
    with pytest.raises(UnavailableError, match="Timeout"):
        ping()
    with ThreadPoolExecutor() as other, suppress(UnavailableError), breaker.reaching():
        refusal = other.submit(ping).exception()
        client.ping()
    assert str(refusal) == "Redis does not answer."
    redis_server.popen.send_signal(signal.SIGCONT)
    assert ping()
    with ThreadPoolExecutor() as other, breaker.reaching():
        assert other.submit(ping).result()


def test_a_copy_of_the_store_is_a_whole_backup(serve, redis_server, settings, tmp_path):
    """It holds the spaces, the uploads, and a job that no worker had begun."""
    (tmp_path / "words.txt").write_text("a/1 é\na/2 é\n")
    original = serve(DENOTA_REDIS_URL=redis_server.url)
    job = Client(original.url).submit_embed(tmp_path / "words.txt", "pair", model="s")
    original.kill()
    shutil.copytree(settings.store, tmp_path / "backup")
    shutil.rmtree(settings.store)

    restored = Client(serve(DENOTA_STORE=str(tmp_path / "backup")).url)
    restored.wait(job)
    np.testing.assert_array_equal(restored.space("s").vectors, SPACE.vectors)
    np.testing.assert_array_equal(restored.space("pair").vectors, SPACE.vectors[1:3])
