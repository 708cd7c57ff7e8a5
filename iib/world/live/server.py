"""The one server that the browser can reach: the stage, and the pages of the task being played, on loopback.

It is also the browser's proxy for every other address, and forwards nothing.
"""

import threading
from collections.abc import Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

PAGES = Path(__file__).with_name("pages")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class Reply(NamedTuple):
    body: bytes = b""
    type: str = "text/html"
    redirect: str | None = None


class Server(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.sites: Mapping[str, Reply] = {}  # by path
        names = ("stage.html", "stage.css", "stage.js", "renderers.js")
        self.stage = {f"/{name}": Reply((PAGES / name).read_bytes(), _TYPES[Path(name).suffix]) for name in names}
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: object, client_address: object) -> None:
        """A context that is closed drops its connections, which is no fault."""


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        # A request meant for a proxy has a whole URL as its path, so it matches nothing.
        reply = self.server.stage.get(self.path) or self.server.sites.get(self.path)
        if reply is None:
            self.send_error(404)
            return
        self.send_response(302 if reply.redirect else 200)
        if reply.redirect:
            self.send_header("Location", reply.redirect)
        self.send_header("Content-Type", f"{reply.type}; charset=utf-8")
        self.send_header("Content-Length", str(len(reply.body)))
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, format: str, *args: object) -> None:
        pass
