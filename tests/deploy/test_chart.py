import re
import ssl

import pytest
import yaml

from denota.core.jobs.cluster import celery_app, outstanding_key
from denota.core.jobs.connection import connect
from denota.core.jobs.stages import QUEUES
from denota.core.settings import Settings
from denota.gateway.http.app import create_app
from denota.gateway.settings import ServerSettings
from tests.deploy.chart import (
    CHART,
    ENTAILMENT_ALONE,
    EVERYTHING,
    FIXED,
    REQUIRED,
    VARIANTS,
    backend,
    helm,
    pods,
    render,
    variables,
)
from tests.support.processes import ROOT


@pytest.fixture(autouse=True)
def _helm(program):
    program("helm")


@pytest.mark.parametrize("values", [{}, *VARIANTS.values()], ids=["defaults", *VARIANTS])
def test_the_chart_passes_lint(values):
    done = helm("lint", "--strict", CHART, values=values)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"image": {}}, "image.repository"),
        ({"secret": ""}, "`secret`"),
        ({"store": {}}, "store.url"),
        ({"store": {"url": "/data"}}, "s3://"),
        ({"embedder": {"gpus": True}}, "gpus"),
        ({"analysis": {"gpu": True}}, "No analysis uses a GPU"),
        ({"cache": {"offline": True}}, "cache.claim"),
        ({"ingress": {"enabled": True}}, "ingress.host"),
        ({"redis": {"tls": True}}, "redis.host"),
    ],
)
def test_values_that_cannot_work_are_refused_by_name(change, named):
    done = helm("template", CHART, values=REQUIRED | change)
    assert done.returncode
    assert named in done.stderr


def test_each_queue_has_a_worker_that_scales_to_zero_on_its_outstanding_steps():
    objects = render(REQUIRED)
    scaled = {}
    for (kind, _), one in objects.items():
        if kind == "ScaledObject":
            assert one["spec"]["minReplicaCount"] == 0
            pod = pods(objects)[one["spec"]["scaleTargetRef"]["name"]]
            (trigger,) = one["spec"]["triggers"]
            scaled[pod["spec"]["containers"][0]["args"][-1]] = trigger["metadata"]["listName"]
    assert scaled == {queue: outstanding_key(queue) for queue in QUEUES}


def test_an_upgrade_does_not_reset_the_replicas_that_an_autoscaler_chose():
    def replicas(values):
        found = {n: o for (kind, n), o in render(values).items() if kind == "Deployment"}
        return {n.removeprefix("denota-"): o["spec"].get("replicas") for n, o in found.items()}

    always = {"gateway": 1, "redis": 1}
    assert replicas(REQUIRED) == always | {"embedder": None, "analysis": None, "entailment": None}
    assert replicas(FIXED) == always | {"embedder": 1, "analysis": 1, "entailment": 3}


def test_only_a_gpu_worker_gets_a_gpu_its_image_and_its_toleration():
    found = pods(render(EVERYTHING))
    pod = found.pop("denota-embedder")
    (container,) = pod["spec"]["containers"]
    assert container["image"].endswith("-cuda")
    assert container["resources"]["limits"] == {"cpu": 8, "memory": "16Gi", "nvidia.com/gpu": 1}
    assert [one["key"] for one in pod["spec"]["tolerations"]] == ["spot", "nvidia.com/gpu"]
    assert variables(pod)["DENOTA_DEVICE"] == "cuda"
    assert "nvidia" not in str(found)


@pytest.mark.parametrize(
    ("embedder", "requests", "limits"),
    [
        ({}, (2, "4Gi"), (2, "8Gi")),
        ({"gpu": True}, (8, "12Gi"), (8, "16Gi")),
        ({"gpu": True, "resources": {"limits": {"cpu": 4}}}, (4, "12Gi"), (4, "16Gi")),
        ({"resources": {"requests": {"cpu": 1}, "limits": {"cpu": 3}}}, (1, "4Gi"), (3, "8Gi")),
    ],
)
def test_an_embedder_has_the_cores_to_feed_its_device_unless_told_otherwise(
    embedder, requests, limits
):
    pod = pods(render(REQUIRED | {"embedder": embedder}))["denota-embedder"]
    found = pod["spec"]["containers"][0]["resources"]
    sizes = {kind: (size["cpu"], size["memory"]) for kind, size in found.items()}
    assert sizes == {"requests": requests, "limits": limits}


def test_entailment_can_have_a_gpu():
    found = pods(render(REQUIRED | {"entailment": {"gpu": True}, "analysis": {"gpu": False}}))
    pod = found.pop("denota-entailment")
    (container,) = pod["spec"]["containers"]
    assert container["image"].endswith("-cuda")
    assert container["resources"]["limits"]["nvidia.com/gpu"] == 1
    assert variables(pod)["DENOTA_DEVICE"] == "cuda"
    assert "nvidia" not in str(found)


def test_each_pod_gets_only_the_secrets_that_it_needs():
    def keys(pod):
        sources = (value for value in variables(pod).values() if isinstance(value, dict))
        return {source["secretKeyRef"]["key"] for source in sources if "secretKeyRef" in source}

    assert {name: keys(pod) for name, pod in pods(render(EVERYTHING)).items()} == {
        "denota-gateway": {"api-keys", "redis-password"},
        "denota-entailment": {"api-keys"},
        "denota-embedder": {"redis-password"},
        "denota-analysis": {"redis-password"},
        "denota-models": set(),
    }


def test_a_users_variables_win_and_keep_their_digits():
    own = {"env": {"DENOTA_THREADS": 3}}
    found = pods(render(REQUIRED | {"env": {"DENOTA_MAX_ITEMS": 20_000_000}, "analysis": own}))
    assert variables(found["denota-gateway"])["DENOTA_MAX_ITEMS"] == "20000000"
    assert variables(found["denota-analysis"])["DENOTA_THREADS"] == "3"
    assert "resourceFieldRef" in variables(found["denota-embedder"])["DENOTA_THREADS"]


def test_both_clients_check_the_certificate_of_a_redis_with_tls():
    url = variables(pods(render(EVERYTHING))["denota-embedder"])["DENOTA_REDIS_URL"]
    settings = Settings(redis_url=url.replace("$(REDIS_PASSWORD)", "password"))
    options = connect(settings).connection_pool.connection_kwargs
    assert (options["port"], options["db"], options["ssl_cert_reqs"]) == (6380, 2, "required")
    assert celery_app(settings).connection().ssl["ssl_cert_reqs"] == ssl.CERT_REQUIRED


def test_the_ingress_sends_entailment_to_its_service_and_no_route_where_it_is_missing():
    def routes(*only):
        return set(create_app(ServerSettings(), only=only).openapi()["paths"])

    objects = render(EVERYTHING)
    assert backend(objects, "/v1/entailment") == "denota-entailment"
    for route in routes() - routes("entailment") | {"/", "/docs"}:
        assert backend(objects, route) == "denota-gateway"
    assert objects["Ingress", "denota-ingress"]["spec"]["tls"][0]["hosts"] == ["denota.example.org"]


def test_entailment_alone_needs_no_redis_no_bucket_and_no_keda():
    objects = render(ENTAILMENT_ALONE)
    kinds = ["Deployment", "HorizontalPodAutoscaler", "Ingress", "Service"]
    assert sorted(kind for kind, _ in objects) == kinds
    assert backend(objects, "/healthz") == "denota-entailment"
    assert not [name for name in variables(pods(objects)["denota-entailment"]) if "AWS" in name]


def test_the_manuals_values_render():
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / "deployment.md").read_text(), re.S)
    found = pods(render(yaml.safe_load("".join(blocks))))
    assert found["denota-models"]["spec"]["containers"][0]["args"][0] == "models"
    assert variables(found["denota-entailment"])["DENOTA_CCG2LAMBDA_COQ"].endswith("coq/bin")
