"""A container's health check: `probe.py PORT` for a server, and `probe.py` for a worker."""

import sys
from http.client import HTTPConnection


def server_is_ready(port: int) -> None:
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    connection.request("GET", "/readyz")
    if (response := connection.getresponse()).status != 200:
        sys.exit(response.read().decode())


def worker_can_work() -> None:
    """A worker has no port to ask, so check its heartbeat and try what it depends on."""
    from denota.core.jobs.alive import check
    from denota.core.jobs.connection import connect
    from denota.core.settings import Settings
    from denota.core.store import Store

    if fault := check():
        sys.exit(fault)
    settings = Settings()
    connect(settings).ping()
    Store(settings.store).ping()


if __name__ == "__main__":
    try:
        if sys.argv[1:]:
            server_is_ready(int(sys.argv[1]))
        else:
            worker_can_work()
    except Exception as error:  # The orchestrator shows this line, where a traceback would be cut.
        sys.exit(f"{type(error).__name__}: {error}")
