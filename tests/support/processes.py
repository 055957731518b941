"""Redis, SeaweedFS, the gateway and workers, as processes on free loopback ports."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
SHARED_DATA = ROOT.parent / "shared" / "data"
DENOTA = [sys.executable, "-m", "denota.gateway"]


def find_program(name):
    """A program on PATH, or among those that `.ci/run` installs."""
    return shutil.which(name) or shutil.which(name, path=ROOT / ".tools" / "bin")


def free_ports(count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket()) for _ in range(count)]
        for one in sockets:
            one.bind(("127.0.0.1", 0))
        return [one.getsockname()[1] for one in sockets]


def wait_for(condition, what, seconds=120):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError, httpx.TransportError):
            if value := condition():
                return value
        time.sleep(0.05)
    raise TimeoutError(f"Waited {seconds} s for {what}.")


class Process:
    """A command in a process group of its own. It can be stopped and started again."""

    def __init__(self, command, log, env=None):
        self.command, self.log, self.env = [str(part) for part in command], Path(log), env or {}
        self.popen = None

    def ready(self):
        return True

    def start(self):
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=os.environ | self.env,
                cwd=self.log.parent,
                start_new_session=True,
            )

        def up():
            if self.popen.poll() is not None:
                raise RuntimeError(f"{self.command} ended:\n{self.log.read_text()[-3000:]}")
            return self.ready()

        try:
            wait_for(up, self.command)
        except BaseException:
            self.kill()
            raise
        return self

    def terminate(self):
        """Send SIGTERM to the main process, and return its exit code."""
        self.popen.terminate()
        return self.popen.wait(timeout=120)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.kill()


class Redis(Process):
    """Keeps nothing on disk, so a restart leaves it empty."""

    def __init__(self, folder):
        (self.port,) = free_ports(1)
        self.url = f"redis://127.0.0.1:{self.port}/0"
        options = ["--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        super().__init__([find_program("redis-server"), *options], folder / "redis.log")

    def ready(self):
        socket.create_connection(("127.0.0.1", self.port)).close()
        return True


class Seaweed(Process):
    """An S3 server with the bucket `denota`. `credentials` are a client's `AWS_*` variables."""

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        services = ("master", "volume", "filer", "s3")
        names = [f"{service}.port{kind}" for service in services for kind in ("", ".grpc")]
        ports = dict(zip(names, free_ports(len(names)), strict=True))
        self.endpoint = f"http://127.0.0.1:{ports['s3.port']}"
        self.master = f"127.0.0.1:{ports['master.port']}.{ports['master.port.grpc']}"
        self.credentials = {
            "AWS_ENDPOINT_URL": self.endpoint,
            "AWS_ACCESS_KEY_ID": "test-key",
            "AWS_SECRET_ACCESS_KEY": "test-secret",
            "AWS_REGION": "us-east-1",
        }
        keys = [{"accessKey": "test-key", "secretKey": "test-secret"}]
        identity = {"name": "test", "credentials": keys, "actions": ["Admin", "Read", "Write"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        options = {
            "dir": folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "s3.config": folder / "s3.json",
            "s3.port.iceberg": 0,
            "master.telemetry": "false",
            "master.electionTimeout": "1s",
            "master.volumeSizeLimitMB": 256,
            "volume.max": 64,
            "volume.minFreeSpace": "10MiB",
            "volume.preStopSeconds": 0,
        }
        flags = (f"-{name}={value}" for name, value in (options | ports).items())
        super().__init__([find_program("weed"), "server", "-s3", *flags], folder / "weed.log")

    def ready(self):
        from obstore.exceptions import BaseError
        from obstore.store import S3Store

        httpx.get(self.endpoint)
        bucket = S3Store(
            "denota",
            endpoint=self.endpoint,
            access_key_id="test-key",
            secret_access_key="test-secret",
            client_options={"allow_http": True},
            retry_config={"max_retries": 0},
        )
        with suppress(BaseError, FileNotFoundError):
            return bucket.put("ready", b"ready")  # An admin's first write makes the bucket.
        return False


class Gateway(Process):
    def __init__(self, folder, env, *options):
        (port,) = free_ports(1)
        self.url = f"http://127.0.0.1:{port}"
        command = [*DENOTA, "serve", "--port", port, *options]
        super().__init__(command, folder / f"gateway-{port}.log", env)

    def ready(self):
        return httpx.get(f"{self.url}/healthz").is_success


class Worker(Process):
    def __init__(self, folder, env, name="worker"):
        self.alive_file = folder / f"{name}.alive"
        env = env | {"DENOTA_ALIVE_FILE": str(self.alive_file)}
        super().__init__([*DENOTA, "worker"], folder / f"{name}.log", env)
