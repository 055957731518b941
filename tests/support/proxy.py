"""An S3 endpoint with a fault: it stands on loopback in front of the tests' real server."""

import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


@contextmanager
def faulty_endpoint(endpoint, pieces=lambda body: [body], answer=lambda request: None):
    """Yields its URL. `pieces` shapes a reply's body. If `answer` gives one, it is sent as 200."""

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if (body := answer(self)) is not None:
                status, headers = 200, [("ETag", '"0"'), ("Content-Length", len(body))]
            else:
                server = HTTPConnection(urlsplit(endpoint).netloc)
                server.request(self.command, self.path, sent, dict(self.headers))
                reply = server.getresponse()
                status, body = reply.status, reply.read()
                headers = [pair for pair in reply.getheaders() if pair[0] != "Transfer-Encoding"]
            self.send_response_only(status)
            for name, value in headers:
                self.send_header(name, value)
            self.end_headers()
            for piece in pieces(body):
                self.wfile.write(piece)

        do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
