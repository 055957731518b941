"""The Compose file, as Compose itself resolves it."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from tests.deploy import dockerfile
from tests.deploy.local import Container
from tests.support.processes import ROOT, find_program

SECRETS = {"DENOTA_API_KEYS": "test-key", "REDIS_PASSWORD": "abc123", "S3_SECRET_KEY": "def456"}
# The port on which each listens, and the program to which its image hands its arguments.
PORTS = {
    "proxy": 8080,
    "gateway": 8000,
    "entailment": 8000,
    "redis": 6379,
    "store": 8333,
    "s3": 8333,
}
ENTRYPOINTS = {
    "traefik": ["traefik"],
    "redis": [],
    "chrislusf/seaweedfs": ["weed"],
    "haproxy": ["haproxy", "-W", "-db"],
}


def config(folder, settings, *options):
    """`docker compose config` in a copy of the project, whose .env is the example filled in."""
    shutil.copy(ROOT / "docker-compose.yml", folder)
    shutil.copytree(ROOT / "deploy" / "compose", folder / "deploy" / "compose", dirs_exist_ok=True)
    lines = "".join(f"{name}={value}\n" for name, value in settings.items())
    (folder / ".env").write_text((ROOT / ".env.example").read_text() + lines)
    command = [find_program("docker-compose"), *options, "config", "--format", "json"]
    env = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def services(folder, settings, *options):
    done = config(folder, SECRETS | settings, *options)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


def container(name, service):
    env = service.get("environment", {})
    if "build" in service:
        target = service["build"]["target"]
        command = dockerfile.command(target, service["command"])
        env = dockerfile.environment(target) | env
    else:
        command = [*ENTRYPOINTS[service["image"].partition(":")[0]], *service["command"]]
    mounts = {
        one["target"]: Path(one["source"]) if one["type"] == "bind" else one.get("source", name)
        for one in service["volumes"]
    }
    kind, *health = service["healthcheck"]["test"]
    assert kind == "CMD"
    port = PORTS.get(name)
    return Container(name, command, env, mounts, health, port, [f"{name}:{port}"] if port else [])
