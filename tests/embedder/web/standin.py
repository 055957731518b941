"""Stand-ins for Openverse and Freesound, on loopback."""

import io
import json
import math
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import soundfile

from tests.support.scenes import CAPTIONS, draw

MINUTE, HOUR, DAY = 60, 3600, 86400
CLIENT = {"grant_type": "client_credentials", "client_id": "lab", "client_secret": "test-secret"}
ANONYMOUS_LIMITS = {MINUTE: 20, DAY: 200}
REGISTERED_LIMITS = {MINUTE: 100, DAY: 10_000}


class Seen(NamedTuple):
    path: str
    query: dict
    headers: dict


class StandIn(ThreadingHTTPServer):
    """Answers as the two APIs' documents say. `scripted` holds other replies to give first.

    Its clock, `now`, moves only when a test moves it. `tokens` gives the time when each expires.
    """

    def __init__(self, total=45):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.total, self.seen, self.scripted, self.links = total, [], {}, {}
        self.now, self.searches, self.throttled = 0, [], 0
        self.tokens = {"test-token": 12 * HOUR}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def reply(self, seen):
        if self.scripted.get(seen.path):
            return self.scripted[seen.path].pop(0)
        if seen.path == "/v1/auth_tokens/token/":
            return self._token(seen)
        if seen.path == "/v1/images/":
            return self._refusal(seen) or self._openverse(seen)
        if seen.path == "/apiv2/search/":
            return self._freesound(seen)
        _, kind, number, *_ = [*seen.path.split("/"), ""]
        if kind == "previews":
            file = io.BytesIO()
            soundfile.write(file, np.sin(np.arange(8000) / (2 + int(number))), 16000, format="MP3")
            return 200, {}, file.getvalue()
        return (200, {}, draw(kind, int(number))) if kind in CAPTIONS else (404, {}, b"")

    def _numbers(self, query, total):
        page, size = int(query.get("page", 1)), int(query["page_size"])
        return page, size, range((page - 1) * size, min(page * size, total))

    def _token(self, seen):
        if seen.query != CLIENT:
            return 401, {}, b'{"error": "invalid_client"}'
        self.tokens[token := f"token-{len(self.seen)}"] = self.now + 12 * HOUR
        grant = {"access_token": token, "expires_in": 12 * HOUR, "token_type": "Bearer"}
        return 200, {}, json.dumps(grant).encode()

    def _refusal(self, seen):
        token = seen.headers.get("Authorization", "").removeprefix("Bearer ")
        if token and self.tokens.get(token, 0) <= self.now:
            return 401, {}, b'{"detail": "Incorrect authentication credentials."}'
        for window, most in (REGISTERED_LIMITS if token else ANONYMOUS_LIMITS).items():
            if len(recent := [at for at in self.searches if at > self.now - window]) >= most:
                self.throttled += 1
                return 429, {"Retry-After": math.ceil(recent[0] + window - self.now)}, b""
        self.searches.append(self.now)
        return None

    def _openverse(self, seen):
        kind = seen.query["q"].split()[-1]
        total = self.total * (kind in CAPTIONS)
        page, size, numbers = self._numbers(seen.query, total)
        if size > 20 and "Authorization" not in seen.headers:
            return 401, {}, b'{"detail": "page_size may not exceed 20 for anonymous requests"}'
        results = [
            {
                "id": f"{kind}-{n}",
                "title": f"=Picture {n}",
                "url": f"{self.url}/original/{n}",
                "thumbnail": self.links.get(n, f"{self.url}/{kind}/{n}"),
                "foreign_landing_url": f"{self.url}/page/{n}",
                "creator": "someone",
                "license": "by",
                "license_url": "https://creativecommons.org/licenses/by/4.0/",
                "attribution": f'"Picture {n}" by someone is licensed under CC BY 4.0.',
            }
            for n in numbers
        ]
        counts = {"result_count": total, "page_count": -(-total // size), "page_size": size}
        return 200, {}, json.dumps({**counts, "page": page, "results": results}).encode()

    def _freesound(self, seen):
        if seen.headers.get("Authorization") != "Token test-key":
            return 401, {}, b'{"detail": "Invalid token"}'
        page, size, numbers = self._numbers(seen.query, self.total)
        sounds = (
            {
                "id": n,
                "name": f"clip {n}.wav",
                "url": f"{self.url}/s/{n}/",
                "username": "someone",
                "license": "https://creativecommons.org/publicdomain/zero/1.0/",
                "previews": {"preview-hq-mp3": f"{self.url}/previews/{n}"},
            }
            for n in numbers
        )
        results = [{key: sound[key] for key in seen.query["fields"].split(",")} for sound in sounds]
        later = f"{self.url}/apiv2/search/?page={page + 1}" if page * size < self.total else None
        document = {"count": self.total, "next": later, "previous": None, "results": results}
        return 200, {}, json.dumps(document).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(urlsplit(self.path).query)

    def do_POST(self):
        self._answer(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def _answer(self, query):
        path = urlsplit(self.path).path
        self.server.seen.append(Seen(path, dict(parse_qsl(query)), dict(self.headers)))
        status, headers, body = self.server.reply(self.server.seen[-1])
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
