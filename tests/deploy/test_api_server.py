"""The chart against a real kube-apiserver and etcd. No kubelet runs, so no pod starts."""

import ssl
import subprocess
from contextlib import ExitStack

import httpx
import pytest
import yaml

from tests.deploy.chart import CHART, NAMESPACE, REQUIRED, VARIANTS, helm, pods, render
from tests.support.processes import Process, free_ports, wait_for

TOKEN = "test-token"
STRICT_TRIAL = {"dryRun": "All", "fieldValidation": "Strict"}


def flags(options):
    return [f"--{name}={value}" for name, value in options.items()]


def collection(one):
    version, kind = one["apiVersion"], one["kind"].lower()
    plural = kind + ("es" if kind.endswith("s") else "s")
    return f"/{'api' if version == 'v1' else 'apis'}/{version}/namespaces/{NAMESPACE}/{plural}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("kubernetes")


@pytest.fixture(scope="module")
def server(program, folder):
    """A client of an empty cluster."""
    program("helm")
    clients, peers, secure = free_ports(3)
    etcd, peer = f"http://127.0.0.1:{clients}", f"http://127.0.0.1:{peers}"
    key, tokens = folder / "accounts.key", folder / "tokens.csv"
    subprocess.run([program("openssl"), "genrsa", "-out", key, "2048"], check=True)
    tokens.write_text(f"{TOKEN},test,test,system:masters\n")
    etcd_options = {
        "data-dir": folder / "etcd",
        "listen-client-urls": etcd,
        "advertise-client-urls": etcd,
        "listen-peer-urls": peer,
        "initial-advertise-peer-urls": peer,
        "initial-cluster": f"default={peer}",
    }
    api_options = {
        "etcd-servers": etcd,
        "bind-address": "127.0.0.1",
        "advertise-address": "127.0.0.1",
        "secure-port": secure,
        "endpoint-reconciler-type": "none",  # The others refuse a loopback address.
        "cert-dir": folder,
        "token-auth-file": tokens,
        "authorization-mode": "RBAC",
        "service-account-issuer": "https://127.0.0.1",
        "service-account-key-file": key,
        "service-account-signing-key-file": key,
        "service-cluster-ip-range": "10.96.0.0/24",
    }
    with ExitStack() as stack:
        store = Process([program("etcd"), *flags(etcd_options)], folder / "etcd.log")
        store.ready = lambda: httpx.get(f"{etcd}/health").is_success
        stack.enter_context(store)
        api = Process([program("kube-apiserver"), *flags(api_options)], folder / "api.log")
        api.ready = (folder / "apiserver.key").exists
        stack.enter_context(api)
        client = httpx.Client(
            base_url=f"https://127.0.0.1:{secure}",
            headers={"Authorization": f"Bearer {TOKEN}"},
            verify=ssl.create_default_context(cafile=folder / "apiserver.crt"),
            timeout=60,
        )
        stack.enter_context(client)
        wait_for(lambda: client.get("/readyz").is_success, "kube-apiserver")
        yield client


@pytest.fixture(scope="module")
def cluster(data, server):
    """With KEDA's schemas, and a namespace that enforces the restricted policy."""
    labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
    namespace = {"metadata": {"name": NAMESPACE, "labels": labels}}
    server.post("/api/v1/namespaces", json=namespace).raise_for_status()
    for name in ("default", "denota"):
        accounts = f"/api/v1/namespaces/{NAMESPACE}/serviceaccounts"
        server.post(accounts, json={"metadata": {"name": name}}).raise_for_status()
    for path in (data / "kubernetes").glob("*.yaml"):
        schema = yaml.safe_load(path.read_text())
        schemas = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
        server.post(schemas, json=schema).raise_for_status()
    wait_for(
        lambda: all(
            plural in server.get("/apis/keda.sh/v1alpha1").text
            for plural in ("scaledobjects", "triggerauthentications")
        ),
        "KEDA's schemas",
    )
    return server


def trial(cluster, one):
    return cluster.post(collection(one), params=STRICT_TRIAL, json=one)


def as_pod(template):
    """The policy is enforced on pods; of their Deployments it only warns."""
    metadata = template["metadata"] | {"name": "pod"}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": template["spec"]}


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_object_and_pod_is_accepted_without_a_warning(cluster, variant):
    objects = render(VARIANTS[variant], release=variant)
    for one in [*objects.values(), *map(as_pod, pods(objects).values())]:
        response = trial(cluster, one)
        assert response.status_code == 201, response.text
        assert "warning" not in response.headers, response.headers["warning"]


def test_this_cluster_does_refuse_a_loose_pod_and_a_misspelt_scaler(cluster):
    objects = render(REQUIRED)
    pod = as_pod(pods(objects)["denota-gateway"])
    del pod["spec"]["containers"][0]["securityContext"]
    assert "violates PodSecurity" in trial(cluster, pod).json()["message"]
    scaler = objects["ScaledObject", "denota-embedder"]
    scaler["spec"]["minReplicas"] = 0
    assert "unknown field" in trial(cluster, scaler).json()["message"]


def test_helm_installs_and_upgrades_a_release_with_the_longest_name(cluster, folder):
    address = {"server": str(cluster.base_url), "certificate-authority": "apiserver.crt"}
    config = {
        "clusters": [{"name": "test", "cluster": address}],
        "users": [{"name": "test", "user": {"token": TOKEN}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    (folder / "config").write_text(yaml.dump(config))
    (folder / "config").chmod(0o600)
    # The hook would wait for a Job that nothing runs.
    options = ["--kubeconfig", folder / "config", "--namespace", NAMESPACE, "--no-hooks"]
    for variant, deployments in (("plain", 5), ("everything", 4)):
        done = helm("upgrade", "--install", "r" * 53, CHART, *options, values=VARIANTS[variant])
        assert done.returncode == 0, done.stderr
        found = cluster.get(f"/apis/apps/v1/namespaces/{NAMESPACE}/deployments").json()["items"]
        assert len(found) == deployments
