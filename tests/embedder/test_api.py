"""`/v1/embeddings` and `/v1/models` through the official `openai` client, and on a cluster."""

import time

import httpx
import numpy as np
import openai
import pytest
import redis

from denota.core import Space
from denota.core.jobs.cluster import outstanding_key
from denota.core.settings import DEFAULT_MODELS, NLI_MODEL
from denota.gateway import Client
from tests.support.media import PHOTOS, SMALL_MODEL
from tests.support.processes import DENOTA, ROOT, Process, Worker, wait_for

WORDS = [f"w{n}" for n in range(2048)]
VECTORS = np.random.default_rng(0).normal(size=(2048, 3)).astype(np.float32)


@pytest.fixture(autouse=True)
def words(catalog):
    catalog.save(Space("words", WORDS, VECTORS))


def official(gateway):
    return openai.OpenAI(base_url=f"{gateway.url}/v1", api_key="unused", max_retries=0)


def test_the_official_client_works(serve):
    client = official(serve())
    answer = client.embeddings.create(model="words", input=WORDS)
    np.testing.assert_array_equal([row.embedding for row in answer.data], VECTORS)
    with pytest.raises(openai.UnprocessableEntityError) as refused:
        client.embeddings.create(model="words", input=["w1", "owl"])
    assert refused.value.body["message"].startswith("Input 1: not in the vocabulary")
    with pytest.raises(openai.UnprocessableEntityError, match="2048"):
        client.embeddings.create(model="words", input=[*WORDS, "w1"])

    listed = {model.id: model for model in client.models.list()}
    assert NLI_MODEL not in listed
    model = client.models.retrieve(DEFAULT_MODELS["text"])
    assert model == listed[model.id]
    openai.types.Model.model_validate(model.to_dict())
    assert model.owned_by == "sentence-transformers"
    assert model.layers == ["output", *(f"hidden.{n}" for n in range(7))]
    for name in (NLI_MODEL, "nobody/nothing"):
        with pytest.raises(openai.NotFoundError, match="no embedding model"):
            client.models.retrieve(name)


def test_a_request_waits_neither_for_a_missing_worker_nor_behind_a_shard(
    serve, running, redis_server, tmp_path
):
    env = {"DENOTA_REDIS_URL": redis_server.url}
    gateway, queue = serve(**env), redis.Redis.from_url(redis_server.url)
    client, started = official(gateway), time.monotonic()
    with pytest.raises(openai.InternalServerError, match="No worker is running") as refused:
        client.embeddings.create(model="words", input="w1")
    assert (refused.value.status_code, time.monotonic() - started < 30) == (503, True)
    assert queue.scard(outstanding_key("embed")) == 1  # So an autoscaler starts a worker.

    (tmp_path / "hold").touch()
    (tmp_path / "held.jpg").write_bytes((PHOTOS / "rocket.jpg").read_bytes() + b"HOLD")
    hooks = {"PYTHONPATH": str(ROOT / "tests/faults/hooks"), "FAULTS_FOLDER": str(tmp_path)}
    running(Worker(tmp_path, env | hooks, "worker"))
    wait_for(lambda: not queue.scard(outstanding_key("embed")), "the worker to listen")
    job = Client(gateway.url).submit_embed(tmp_path / "held.jpg", "bulk", model=SMALL_MODEL)
    wait_for(lambda: list(tmp_path.glob("held-*")), "the shard to be under way", 300)
    answer = client.embeddings.create(model="words", input=WORDS)
    np.testing.assert_array_equal([row.embedding for row in answer.data], VECTORS)
    assert httpx.get(f"{gateway.url}/v1/jobs/{job.id}").json()["state"] == "running"


def test_a_worker_whose_gpu_is_missing_takes_no_work(redis_server, tmp_path):
    env = {
        "DENOTA_REDIS_URL": redis_server.url,
        "DENOTA_DEVICE": "cuda",
        "CUDA_VISIBLE_DEVICES": "",
    }
    with Process([*DENOTA, "worker"], tmp_path / "worker.log", env) as worker:
        assert worker.popen.wait(timeout=300) != 0
    assert "PyTorch finds no GPU" in worker.log.read_text()
