"""Jobs, spaces and embeddings over HTTP, with and without workers."""

import base64
import io
import json

import httpx
import numpy as np
import pytest
import redis

from denota.core import Settings, Space
from denota.core.errors import BusyError, ConflictError
from denota.embedder import embed, encode
from denota.gateway import Client
from tests.support.media import ALBUM, PHOTOS, SMALL_MODEL, album
from tests.support.processes import Worker, wait_for

ALLOWED = {"DENOTA_ALLOWED_MODELS": "timm/*", "DENOTA_LOG_FORMAT": "json"}


@pytest.fixture(params=["embedded", "workers"])
def gateway(request, serve, running, tmp_path):
    if request.param == "embedded":
        return serve(**ALLOWED)
    env = ALLOWED | {"DENOTA_REDIS_URL": request.getfixturevalue("redis_server").url}
    for name in "ab":
        running(Worker(tmp_path, env, name))
    return serve(**env)


def test_the_server_gives_the_vectors_that_the_process_gives(gateway, denota, tmp_path):
    photos = album(tmp_path / "photos")
    (tmp_path / "lists").mkdir()
    rows = [f"../photos/cat/chelsea.png,{n},0,99,99" for n in range(40)]
    rows += [f"{photos}/bike/left.png", "..\\photos\\missing.png"]
    (manifest := tmp_path / "lists/m.csv").write_text("\n".join(["path,x,y,w,h", *rows]))
    here = Settings(store=str(tmp_path / "here"))
    for name, source, by, failed in [("a", photos, "concept", 0), ("b", manifest, "item", 1)]:
        options = ["--name", name, "--by", by, "--model", SMALL_MODEL]
        assert (
            denota("embed", source, *options, "--server", gateway.url, "--json").json["failed"]
            == failed
        )
        with pytest.warns(UserWarning, match="missing") if failed else io.StringIO():
            expected = embed(source, name, by=by, model=SMALL_MODEL, settings=here)
        found = Client(gateway.url).space(name)
        assert found.keys == expected.keys
        np.testing.assert_array_equal(found.vectors, expected.vectors)


def test_embeddings_have_openais_shape(gateway, catalog):
    catalog.save(Space("words", ["cat", "dog"], [[1, 2], [3, 4]]))
    url = f"{gateway.url}/v1/embeddings"
    assert httpx.post(url, json={"model": "words", "input": ["dog", "cat"]}, timeout=60).json() == {
        "object": "list",
        "model": "words",
        "data": [
            {"object": "embedding", "index": 0, "embedding": [3, 4]},
            {"object": "embedding", "index": 1, "embedding": [1, 2]},
        ],
        "usage": {"prompt_tokens": 2, "total_tokens": 2},
    }
    unknown = httpx.post(url, json={"model": "words", "input": ["cat", "owl"]}, timeout=60)
    assert (unknown.status_code, unknown.json()["detail"][:30]) == (
        422,
        "Input 1: not in the vocabulary",
    )

    photo = (PHOTOS / "rocket.jpg").read_bytes()
    data_url = f"data:image/jpeg;base64,{base64.b64encode(photo).decode()}"
    body = {"model": SMALL_MODEL, "input": data_url, "encoding_format": "base64"}
    packed = httpx.post(url, json=body, timeout=200).json()["data"][0]["embedding"]
    found = np.frombuffer(base64.b64decode(packed), "<f4")
    np.testing.assert_array_equal(found, encode([photo], "image", SMALL_MODEL)[0])
    assert catalog.store.folders("uploads") == []


def test_a_retry_computes_only_the_items_that_failed(serve, tmp_path):
    photos = album(tmp_path / "photos")
    (photos / "late.png").touch()
    gateway = serve(**ALLOWED, DENOTA_ROOTS=str(photos))
    client = Client(gateway.url)
    first = client.wait(client.submit("embed", source=str(photos), name="s", model=SMALL_MODEL))
    assert b"late.png" in client.job_file(first["job"], "failures.csv")
    (photos / "late.png").write_bytes((PHOTOS / "coffee.png").read_bytes())
    second = client.wait(httpx.post(f"{gateway.url}/v1/jobs/{first['job']}/retry").json()["id"])
    assert (second["computed"], second["cached"], len(client.space("s"))) == (1, 5, 6)
    # The space is now the second job's, so the first may not overwrite it.
    assert httpx.post(f"{gateway.url}/v1/jobs/{first['job']}/retry").status_code == 409
    entries = [json.loads(line) for line in gateway.log.read_text().splitlines()]
    assert {"job succeeded", "step done"} <= {
        e["message"] for e in entries if e.get("job") == first["job"]
    }


def test_loose_files_can_be_uploaded_with_their_folders(serve):
    gateway = serve(**ALLOWED)
    files = [("files", (name, (PHOTOS / source).read_bytes())) for name, source in ALBUM.items()]
    files.append(("files", ('12" record/a.jpg', (PHOTOS / "rocket.jpg").read_bytes())))
    source = httpx.post(f"{gateway.url}/v1/uploads", files=files).json()["source"]
    body = {"source": source, "name": "s", "by": "concept", "model": SMALL_MODEL}
    accepted = httpx.post(f"{gateway.url}/v1/jobs", json=body)
    assert (accepted.status_code, accepted.headers["location"]) == (
        202,
        f"/v1/jobs/{accepted.json()['id']}",
    )
    client = Client(gateway.url)
    client.wait(accepted.json()["id"])
    assert client.space("s").keys == ('12" record', "bike", "cat", "space")


def test_queued_work_is_counted_bounded_and_cancellable_with_no_worker_up(serve, redis_server):
    gateway = serve(DENOTA_REDIS_URL=redis_server.url, DENOTA_MAX_ACTIVE_JOBS="1")
    client, broker = Client(gateway.url), redis.Redis.from_url(redis_server.url)
    source = client.upload(PHOTOS / "rocket.jpg")
    job = client.submit("embed", source=source, name="s", idempotency_key="k")
    assert job.state == "queued"
    assert client.submit("embed", source=source, name="s", idempotency_key="k").id == job.id
    with pytest.raises(ConflictError):
        client.submit("embed", source=source, name="t", idempotency_key="k")
    with pytest.raises(BusyError):
        client.submit("embed", source=source, name="t")
    full = httpx.post(f"{gateway.url}/v1/jobs", json={"source": source, "name": "t"})
    assert (full.status_code, full.headers["retry-after"]) == (429, "5")

    broker.flushall()
    wait_for(lambda: broker.scard("denota:outstanding:embed") == 1, "the gateway to rebuild Redis")
    assert 'denota_steps_outstanding{queue="embed"} 1.0' in httpx.get(f"{gateway.url}/metrics").text
    assert client.cancel(job.id).state == "cancelled"
    with pytest.raises(ConflictError, match="has ended as cancelled"):
        client.resume(job)
    wait_for(lambda: broker.scard("denota:outstanding:embed") == 0, "the work to be dropped")

    assert httpx.get(f"{gateway.url}/readyz").status_code == 200
    redis_server.kill()
    assert httpx.get(f"{gateway.url}/readyz").status_code == 503
    assert httpx.get(f"{gateway.url}/healthz").status_code == 200
