"""Running the app on a socket."""

import logging
import socket
from collections.abc import Collection

import uvicorn

from denota.core.errors import InputError
from denota.core.logs import start_logging
from denota.gateway.http.app import create_app
from denota.gateway.http.connections import Impatient
from denota.gateway.http.guard import is_loopback
from denota.gateway.settings import ServerSettings

log = logging.getLogger("denota.http")

UNREAD_SECONDS = 300


def run(host: str, port: int, only: Collection[str]) -> None:
    settings = ServerSettings()
    start_logging(settings)
    app = create_app(settings, is_loopback(host), only)
    family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise InputError(f"Cannot listen on {shown}:{port}: {error.strerror}.") from None
    # asyncio sets this only on sockets that it made; without it, small replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Drops a caller that has stopped reading its answer.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_SECONDS * 1000)
    log.info("listening on http://%s:%d", shown, listener.getsockname()[1])
    Impatient.seconds = settings.request_seconds
    config = uvicorn.Config(
        app,
        http=Impatient,
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=20,
        timeout_keep_alive=120,  # Longer than a proxy's, or it reuses closed connections.
    )
    uvicorn.Server(config).run([listener])
