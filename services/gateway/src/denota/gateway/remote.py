"""`--server`: a command asks a server in place of this machine's store."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Option

if TYPE_CHECKING:
    from denota.gateway.client import Client

Server = Annotated[
    str | None, Option(metavar="URL", help="Ask this server, with the key in DENOTA_API_KEY.")
]


def client(url: str) -> Client:
    from denota.gateway.client import Client

    return Client(url)
