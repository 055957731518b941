"""The command, the HTTP app and its client."""

from denota.gateway.client import Client

__all__ = ["Client"]
