"""A web server on loopback that plays the publishers."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import tomli_w

from ledgers.sources.catalogue import SOURCES


@dataclass
class Request:
    path: str
    query: dict
    headers: dict


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Publishers:
    """A route is the bytes of a file, a Reply, or a function from a Request to either."""

    url: str = ""
    routes: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)

    def answer(self, request):
        self.requests.append(request)
        route = self.routes.get(request.path, Reply(status=404))
        reply = route(request) if callable(route) else route
        if isinstance(reply, Reply):
            return reply
        etag = f'"{hashlib.sha256(reply).hexdigest()[:16]}"'
        if request.headers.get("If-None-Match") == etag:
            return Reply(status=304)
        return Reply(reply, headers={"ETag": etag})

    def write_addresses(self, home, **tables):
        """Point these sources at paths on this server, and leave every other without an address."""

        def placed(paths):
            return self.url + paths if isinstance(paths, str) else [self.url + path for path in paths]

        own = {key: {name: placed(paths) for name, paths in table.items()} for key, table in tables.items()}
        (home / "addresses.toml").write_text(tomli_w.dumps({key: {} for key in SOURCES} | own))


@contextmanager
def serving():
    publishers = Publishers()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            parts = urlsplit(self.path)
            reply = publishers.answer(Request(parts.path, dict(parse_qsl(parts.query)), dict(self.headers)))
            with suppress(ConnectionError):
                self.send_response(reply.status)
                for name, value in ({"Content-Length": len(reply.body)} | reply.headers).items():
                    if value is not None:
                        self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(reply.body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        publishers.url = f"http://127.0.0.1:{server.server_port}"
        thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01})
        thread.start()
        try:
            yield publishers
        finally:
            server.shutdown()
            thread.join()
