"""Declared containers, run as local processes.

Their commands, variables and health checks stay as declared, but for what a container runtime
would have supplied: each address becomes a free loopback port, and each mount a folder.
"""

import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from tests.support.processes import DENOTA, ROOT, Process, find_program, free_ports

IMAGE_FILES = {"/opt/denota/probe.py": ROOT / "deploy" / "probe.py"}
# What SeaweedFS opens inside its container, besides S3.
WEED_PORTS = [f"{s}.port{kind}" for s in ("master", "volume", "filer") for kind in ("", ".grpc")]


@dataclass
class Container:
    """`health` is a command, or a path to GET. `mounts` gives the volume or file at each path."""

    name: str
    command: list[str]
    env: dict[str, str]
    mounts: dict[str, str | Path]
    health: list[str] | str | None = None
    port: int | None = None
    addresses: list[str] = field(default_factory=list)


class Host:
    """What listens on all of a container's addresses listens here on `outside`."""

    def __init__(self, containers, folder, outside="127.0.0.1"):
        self.outside = outside
        self.containers = {container.name: container for container in containers}
        self.folder = folder
        self.ports = dict(zip(self.containers, free_ports(len(containers)), strict=True))
        self.addresses = {
            address: f"{outside}:{self.ports[container.name]}"
            for container in containers
            for address in container.addresses
        }

    def url(self, name):
        return f"http://{self.outside}:{self.ports[name]}"

    def volume(self, name):
        path = self.folder / "volumes" / name
        path.mkdir(parents=True, exist_ok=True)
        return path

    def _paths(self, container):
        return {
            path: self.folder / source.name if isinstance(source, Path) else self.volume(source)
            for path, source in container.mounts.items()
        }

    def localise(self, text, container):
        swaps = {"0.0.0.0": self.outside} | self.addresses | IMAGE_FILES | self._paths(container)
        if container.port:
            swaps[str(container.port)] = self.ports[container.name]
        pattern = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
        return re.sub(rf"(?<![\w.-])({pattern})(?![\w.-])", lambda m: str(swaps[m[0]]), text)

    def _command(self, words, container):
        name, *arguments = (self.localise(word, container) for word in words)
        if name == "weed":
            names = [*WEED_PORTS, "s3.port.grpc"]
            arguments += [f"-{n}={p}" for n, p in zip(names, free_ports(len(names)), strict=True)]
        program = {"denota": DENOTA, "python": [sys.executable]}.get(name) or [find_program(name)]
        return [*program, *arguments]

    def _env(self, container):
        env = {name: self.localise(value, container) for name, value in container.env.items()}
        for name, value in env.items():
            mounted = not value.startswith("/") or Path(value).is_relative_to(self.folder)
            assert mounted, f"{container.name}: {name}={value} is on no volume"
        return env

    def run(self, name, words=None, **env):
        """Run a container's command to its end, or another command as if inside it."""
        container = self.containers[name]
        return subprocess.run(
            self._command(words or container.command, container),
            env=os.environ | self._env(container) | env,
            capture_output=True,
            text=True,
            timeout=600,
        )

    def healthy(self, name, **env):
        health = self.containers[name].health
        if isinstance(health, str):
            return httpx.get(self.url(name) + health, timeout=10).is_success
        return self.run(name, health, **env).returncode == 0

    def process(self, name):
        """A process that counts as started once its health check passes."""
        container = self.containers[name]
        paths = self._paths(container)
        for path, source in container.mounts.items():
            if isinstance(source, Path):
                paths[path].write_text(self.localise(source.read_text(), container))
        command = self._command(container.command, container)
        process = Process(command, self.folder / f"{name}.log", self._env(container))
        process.ready = lambda: self.healthy(name) or time.sleep(0.5)
        return process
