"""The chart's output, and what Kubernetes would make of it."""

import re
import subprocess

import yaml

from tests.deploy import dockerfile
from tests.deploy.local import Container
from tests.support.processes import ROOT, find_program

CHART = ROOT / "deploy" / "helm" / "denota"
NAMESPACE = "lab"
REQUIRED = {
    "image": {"repository": "registry.example.org/denota"},
    "secret": "denota",
    "store": {"url": "s3://denota"},
}
EVERYTHING = REQUIRED | {
    "image": REQUIRED["image"] | {"pullSecrets": ["registry"]},
    "store": {"url": "s3://denota", "keysInSecret": False},
    "serviceAccount": "denota",
    "env": {"DENOTA_MAX_ITEMS": 20_000_000},
    "redis": {"host": "redis.example.org", "port": 6380, "database": 2, "tls": True},
    "cache": {"claim": "models", "fill": ["timm/resnet50.a1_in1k"], "offline": True},
    "media": {"claim": "photos"},
    "ccg2lambda": {"claim": "ccg2lambda", "coq": "/opt/ccg2lambda/coq/bin"},
    "ingress": {"enabled": True, "host": "denota.example.org", "className": "traefik"},
    "gateway": {"podAnnotations": {"team": "vision"}},
    "embedder": {
        "gpu": True,
        "nodeSelector": {"pool": "gpu"},
        "tolerations": [{"key": "spot", "operator": "Exists"}],
    },
}
OFF = {"enabled": False}
ENTAILMENT_ALONE = {
    "image": REQUIRED["image"],
    "secret": "denota",
    "gateway": OFF,
    "embedder": OFF,
    "analysis": OFF,
    "entailment": {"target": "slim"},
    "ingress": {"enabled": True, "host": "logic.example.org"},
}
FIXED = REQUIRED | {"keda": OFF, "entailment": {"autoscaling": OFF, "replicas": 3}}
VARIANTS = {"plain": REQUIRED, "everything": EVERYTHING, "alone": ENTAILMENT_ALONE, "fixed": FIXED}


def helm(*arguments, values):
    command = [find_program("helm"), *map(str, arguments), "--values", "-"]
    return subprocess.run(command, input=yaml.dump(values), capture_output=True, text=True)


def render(values, release="denota"):
    """Each object by its kind and name."""
    done = helm("template", release, CHART, "--namespace", NAMESPACE, values=values)
    assert done.returncode == 0, done.stderr
    found = filter(None, yaml.safe_load_all(done.stdout))
    return {(one["kind"], one["metadata"]["name"]): one for one in found}


def pods(objects):
    """Each pod template by its workload's name."""
    workloads = {n: one for (kind, n), one in objects.items() if kind in ("Deployment", "Job")}
    return {name: one["spec"]["template"] for name, one in workloads.items()}


def variables(pod):
    entries = pod["spec"]["containers"][0]["env"]
    return {entry["name"]: entry.get("value") or entry["valueFrom"] for entry in entries}


def backend(objects, path):
    """The Service to which the Ingress sends a path: that of the longest whole-segment prefix."""
    (rule,) = objects["Ingress", "denota-ingress"]["spec"]["rules"]
    covering = [
        p for p in rule["http"]["paths"] if f"{path}/".startswith(f"{p['path'].rstrip('/')}/")
    ]
    return max(covering, key=lambda p: len(p["path"]))["backend"]["service"]["name"]


def containers(objects, secrets):
    services = [one for (kind, _), one in objects.items() if kind == "Service"]
    return [_container(name, pod, services, secrets) for name, pod in pods(objects).items()]


def _container(name, pod, services, secrets):
    (spec,) = pod["spec"]["containers"]
    env = {}

    def expand(text):
        return re.sub(r"\$\((\w+)\)", lambda match: env[match[1]], text)

    for variable, value in variables(pod).items():
        if isinstance(value, str):
            env[variable] = expand(value)
        elif reference := value.get("secretKeyRef"):
            env[variable] = secrets[reference["name"]][reference["key"]]
        else:
            group, resource = value["resourceFieldRef"]["resource"].split(".")
            env[variable] = str(spec["resources"][group][resource])
    command = [expand(word) for word in spec["args"]]
    if spec["image"].startswith(REQUIRED["image"]["repository"]):
        target = spec["image"].rpartition("-")[2]
        command, env = dockerfile.command(target, command), dockerfile.environment(target) | env

    volumes = {
        volume["name"]: volume["persistentVolumeClaim"]["claimName"]
        if "persistentVolumeClaim" in volume
        else f"{name}-{volume['name']}"
        for volume in pod["spec"]["volumes"]
    }
    mounts = {mount["mountPath"]: volumes[mount["name"]] for mount in spec["volumeMounts"]}
    container = Container(name, command, env, mounts)
    if probe := spec.get("readinessProbe"):
        container.health = probe["exec"]["command"] if "exec" in probe else probe["httpGet"]["path"]
    for port in spec.get("ports", ()):
        container.port = port["containerPort"]
        container.addresses = [
            f"{service['metadata']['name']}.{NAMESPACE}.svc:{exposed['port']}"
            for service in services
            if service["spec"]["selector"].items() <= pod["metadata"]["labels"].items()
            for exposed in service["spec"]["ports"]
            if exposed["targetPort"] == port["name"]
        ]
    return container
