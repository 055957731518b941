"""Models' revisions and the hub's refusals, against a local stand-in for the hub's API."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from denota.core import Settings
from denota.core.errors import InputError, UnavailableError
from denota.core.hub import PINNED, agreed_snapshot, snapshot
from denota.core.settings import DEFAULT_MODELS, NLI_MODEL
from denota.core.store import Store

CONFIG = b"{}"


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = self.path.partition("?")[0].split("/")
        commit = next((part for part in parts if len(part) == 40), self.server.main)
        if self.server.status != 200:
            body = b'{"error": "No."}'
        elif "tree" in parts:
            files = [{"type": "file", "path": "config.json", "size": len(CONFIG), "oid": "c" * 40}]
            body = json.dumps(files).encode()
        else:
            body = (
                CONFIG if "resolve" in parts else json.dumps({"id": "a/b", "sha": commit}).encode()
            )
        self.send_response(self.server.status)
        for name, value in {"X-Repo-Commit": commit, "ETag": "c" * 40}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_arguments):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    from huggingface_hub import constants, hf_api
    from huggingface_hub.utils import _http

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.main, server.status = "1" * 40, 200
        url = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(hf_api.api, "endpoint", url)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(_http.time, "sleep", lambda _seconds: None)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("weights", [False, True])
@pytest.mark.parametrize("status", [429, 503, 404])
def test_a_busy_hub_is_worth_another_try_and_an_unknown_name_is_not(hub, tmp_path, status, weights):
    hub.status, settings = status, Settings(cache_dir=tmp_path)
    error, message = (
        (InputError, "has that name") if status == 404 else (UnavailableError, "Try again")
    )
    with pytest.raises(error, match=message):
        snapshot("some/model", settings, weights=weights)
    hub.status = 200
    assert snapshot("some/model", settings, weights=weights).revision == hub.main


@pytest.mark.parametrize("name", [DEFAULT_MODELS["image"], DEFAULT_MODELS["text"], NLI_MODEL])
def test_a_default_model_does_not_follow_the_hub(hub, tmp_path, name):
    settings = Settings(cache_dir=tmp_path)
    assert snapshot(name, settings, weights=False).revision == PINNED[name]
    assert snapshot(f"{name}@main", settings, weights=False).revision == hub.main


def test_machines_that_share_a_store_agree_on_a_revision(hub, tmp_path):
    store, early, late = Store(tmp_path / "s"), *(Settings(cache_dir=tmp_path / n) for n in "ab")
    first = agreed_snapshot("some/model", early, store).revision
    hub.main = "2" * 40
    assert snapshot("some/model", late, weights=False).revision == hub.main
    assert agreed_snapshot("some/model", late, store).revision == first == "1" * 40
