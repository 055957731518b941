import re

import pytest

from tests.deploy.compose import SECRETS, config, services
from tests.support.processes import ROOT

DENOTA_SERVICES = {"gateway", "entailment", "embedder", "analysis"}


@pytest.fixture(autouse=True)
def _compose(program):
    program("docker-compose")


def test_only_the_proxy_is_published_and_only_on_loopback(tmp_path):
    found = services(tmp_path, {})
    assert set(found) == DENOTA_SERVICES | {"proxy", "redis", "store", "s3"}
    published = [
        (n, p["host_ip"], p["published"]) for n in found for p in found[n].get("ports", ())
    ]
    assert published == [("proxy", "127.0.0.1", "8000")]


def test_the_store_is_on_no_network(tmp_path):
    assert services(tmp_path, {})["store"]["network_mode"] == "none"


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(tmp_path, missing):
    done = config(tmp_path, {name: value for name, value in SECRETS.items() if name != missing})
    assert done.returncode
    assert missing in done.stderr


def test_each_secret_reaches_only_the_services_that_use_it(tmp_path):
    found = services(tmp_path, {})
    holders = {
        name: {n for n in found if value in str(found[n])} for name, value in SECRETS.items()
    }
    assert holders == {
        "DENOTA_API_KEYS": {"gateway", "entailment"},
        "REDIS_PASSWORD": {"redis", "gateway", "embedder", "analysis"},
        "S3_SECRET_KEY": DENOTA_SERVICES | {"store"},
    }


def test_the_gpu_profile_adds_a_cuda_worker_that_is_otherwise_the_same(tmp_path):
    found = services(tmp_path, {"WORKER_CORES": 6}, "--profile", "gpu")
    gpu, cpu = found["embedder-gpu"], found["embedder"]
    assert gpu["build"]["target"] == "cuda"
    assert gpu["deploy"]["resources"]["reservations"]["devices"][0]["capabilities"] == ["gpu"]
    assert gpu["command"] == cpu["command"]
    assert gpu["environment"] == cpu["environment"] | {"DENOTA_DEVICE": "cuda"}
    assert gpu["cpus"] == int(gpu["environment"]["DENOTA_THREADS"]) == 6


def test_a_gpu_worker_decodes_on_more_threads_and_entailment_can_have_a_gpu(tmp_path):
    files = "docker-compose.yml:deploy/compose/entailment-gpu.yml"
    found = services(tmp_path, {"COMPOSE_FILE": files}, "--profile", "gpu")
    worker, entailment = found["embedder-gpu"], found["entailment"]
    assert worker["environment"]["DENOTA_THREADS"] == "8"
    assert not worker.get("cpus")  # Docker refuses a limit above the machine's cores.
    assert entailment["build"]["target"] == entailment["environment"]["DENOTA_DEVICE"] == "cuda"
    assert entailment["deploy"]["resources"] == worker["deploy"]["resources"]


def test_every_option_in_the_example_works_and_mounts_are_read_only(tmp_path):
    options = dict(re.findall(r"^#(\w+)=(.*)", (ROOT / ".env.example").read_text(), re.M))
    files = "docker-compose.yml:deploy/compose/media.yml:deploy/compose/ccg2lambda.yml"
    found = services(tmp_path, options | {"COMPOSE_FILE": files})

    def binds(name):
        bound = (one for one in found[name]["volumes"] if one["type"] == "bind")
        return {(one["source"], one["target"], one["read_only"]) for one in bound}

    media = ("/srv/media", "/media", True)
    assert binds("embedder") == {media}
    assert binds("entailment") == {media, ("/opt/ccg2lambda", "/opt/ccg2lambda", True)}
    assert found["gateway"]["environment"]["DENOTA_ROOTS"] == "/media"
    assert found["entailment"]["environment"]["DENOTA_CCG2LAMBDA_COQ"] == "/opt/ccg2lambda/coq/bin"
