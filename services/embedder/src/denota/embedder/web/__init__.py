"""Photos and sounds from the web, fetched only when the user asks for them."""

from denota.embedder.web.files import collect, usable
from denota.embedder.web.sites import Hit, Openverse, WebSettings, cache_key, digest_of

__all__ = ["Hit", "Openverse", "WebSettings", "cache_key", "collect", "digest_of", "usable"]
