"""The commands and settings that Compose and the chart declare, doing real work."""

import json
import os
import signal
import subprocess
from graphlib import TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import pytest
import redis

from denota.gateway.client import Client
from tests.deploy import chart, compose
from tests.deploy.local import Host
from tests.deploy.workload import MODEL, analyse, draw_photos, prove, result
from tests.support.processes import wait_for

KEY = compose.SECRETS["DENOTA_API_KEYS"]


def logged(host, name):
    lines = (host.folder / f"{name}.log").read_text().splitlines()
    return [json.loads(line) for line in lines]


@pytest.fixture
def folder():
    """A short path, since a socket's may have only about 100 characters."""
    with TemporaryDirectory() as made:
        yield Path(made).resolve()


def test_the_compose_services_extract_analyse_and_prove_at_one_address(program, folder, running):
    for name in ("docker-compose", "traefik", "redis-server", "weed", "curl", "haproxy", "wget"):
        program(name)
    settings = {"DENOTA_ALLOWED_MODELS": MODEL, "WORKER_CORES": 1, "ENTAILMENT_CORES": 1}
    declared = compose.services(folder, settings)
    host = Host([compose.container(*service) for service in declared.items()], folder)
    needs = {name: service.get("depends_on", ()) for name, service in declared.items()}
    started = {n: running(host.process(n)) for n in TopologicalSorter(needs).static_order()}

    with Client(host.url("proxy"), KEY) as client:
        photos = draw_photos(folder / "photos")
        result(client, client.submit_embed(photos, "photos", model=MODEL, by="concept"))
        analyse(client, "photos", folder)
    prove(host.url("proxy"), KEY)
    wait_for(lambda: "/v1/entailment" in str(logged(host, "entailment")), "the request's log line")
    assert "/v1/entailment" not in str(logged(host, "gateway"))

    broker = redis.Redis(
        "127.0.0.1", host.ports["redis"], password=compose.SECRETS["REDIS_PASSWORD"]
    )
    assert broker.config_get("appendonly", "maxmemory-policy") == {
        "appendonly": "yes",
        "maxmemory-policy": "noeviction",
    }
    assert httpx.get(f"{host.url('s3')}/denota/ready").status_code == 403
    assert not host.healthy("redis", REDISCLI_AUTH="wrong")
    assert not host.healthy("analysis", AWS_SECRET_ACCESS_KEY="wrong")

    assert started["embedder"].terminate() == 0
    started["redis"].kill()
    healthy = {name: host.healthy(name) for name in ("gateway", "analysis", "entailment")}
    assert healthy == {"gateway": False, "analysis": False, "entailment": True}


def test_of_the_stores_ports_only_s3_is_open_to_its_network(program, folder, running):
    for name in ("docker-compose", "weed", "curl", "haproxy", "ss"):
        program(name)
    declared = compose.services(folder, {})
    containers = [compose.container(name, declared[name]) for name in ("store", "s3")]
    host = Host(containers, folder, outside="127.0.0.2")
    running(host.process("store"))
    door = host.process("s3")
    door.ready = lambda: httpx.get(f"{host.url('s3')}/healthz", trust_env=False).is_success
    running(door)

    sockets = subprocess.check_output(["ss", "-Hltn", "src", host.outside], text=True)
    listening = {line.split()[3] for line in sockets.splitlines()}
    assert listening == {f"{host.outside}:{host.ports['s3']}"}
    assert httpx.get(f"{host.url('s3')}/denota/ready", trust_env=False).status_code == 403


def test_the_charts_pods_wake_from_zero_and_work_offline_from_the_filled_cache(
    program, seaweed, bucket, monkeypatch, running, tmp_path
):
    for name in ("helm", "redis-server"):
        program(name)
    for name in seaweed.credentials:  # They must come through the chart.
        monkeypatch.delenv(name)
    secrets = {
        "denota": {
            "api-keys": KEY,
            "redis-password": "abc123",
            "s3-access-key-id": seaweed.credentials["AWS_ACCESS_KEY_ID"],
            "s3-secret-access-key": seaweed.credentials["AWS_SECRET_ACCESS_KEY"],
        }
    }
    values = {
        "store": {"url": bucket, "endpoint": seaweed.endpoint},
        "redis": {"database": 3},
        "env": {"DENOTA_ALLOWED_MODELS": MODEL},
        "cache": {"claim": "models", "fill": [MODEL], "offline": True},
        "media": {"claim": "media"},
        "ingress": {"enabled": True, "host": "denota.example.org"},
    }
    objects = chart.render(chart.REQUIRED | values)
    host = Host(chart.containers(objects, secrets), tmp_path)

    def waiting(worker):
        """What KEDA would count, reached as its trigger says."""
        (trigger,) = objects["ScaledObject", worker]["spec"]["triggers"]
        login = objects["TriggerAuthentication", trigger["authenticationRef"]["name"]]
        (secret,) = login["spec"]["secretTargetRef"]
        where = trigger["metadata"]
        url = f"redis://{host.addresses[where['address']]}/{where['databaseIndex']}"
        options = {secret["parameter"]: secrets[secret["name"]][secret["key"]]}
        with redis.from_url(url, **options) as broker:
            return broker.scard(where["listName"])

    def alive(worker):
        probe = chart.pods(objects)[worker]["spec"]["containers"][0]["livenessProbe"]
        return host.run(worker, probe["exec"]["command"]).returncode == 0

    filled = host.run("denota-models")
    assert filled.returncode == 0, filled.stderr
    for name in ("redis", "gateway", "entailment", "analysis"):
        running(host.process(f"denota-{name}"))

    photos = draw_photos(host.volume("media") / "photos")
    with Client(host.url(chart.backend(objects, "/v1/jobs")), KEY) as client:
        assert waiting("denota-embedder") == 0
        job = client.submit("embed", source=str(photos), name="photos", model=MODEL, by="concept")
        wait_for(lambda: waiting("denota-embedder"), "work for KEDA to see")
        assert waiting("denota-analysis") == 0
        assert not alive("denota-embedder")
        embedder = running(host.process("denota-embedder"))
        assert alive("denota-embedder")
        result(client, job)
        wait_for(lambda: not waiting("denota-embedder"), "the count to fall to zero")
        analyse(client, "photos", tmp_path)
    prove(host.url(chart.backend(objects, "/v1/entailment")), KEY)

    os.killpg(embedder.popen.pid, signal.SIGSTOP)
    os.utime(host.volume("denota-embedder-tmp") / "worker.alive", (0, 0))  # As time would.
    assert not alive("denota-embedder")
    assert not host.healthy("denota-embedder")
