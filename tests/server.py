"""A loopback server that stands in for Hugging Face and for OpenAI."""

import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

COMMIT = "a" * 40


class Server(ThreadingHTTPServer):
    def __init__(self, tls=None):
        """`tls` is an SSL context, which makes it an HTTPS server."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.answers = {}
        self.requests = []
        self.busy = 0  # how many of the next requests get HTTP 429
        self.commit = COMMIT
        self.takes_ranges = True
        self.sent = 0  # bytes of bodies
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def serve(self, path, body=b"", status=200, code=None, fault=None):
        """`fault` is "cut" or "stall": what happens halfway through the body."""
        self.answers[path] = (body, status, code, fault)

    def serve_model(self, repository, files, commit=COMMIT, sizes=True, revision="main", **how):
        """`how` is for the files, as in `serve`. Without `sizes`, the listing gives none."""
        siblings = [{"rfilename": n, "size": len(b) if sizes else None} for n, b in files.items()]
        listing = {"id": repository, "sha": commit, "siblings": siblings}
        self.commit = commit
        suffix = "" if revision == "main" else f"/revision/{revision}"
        self.serve(f"/api/models/{repository}{suffix}", json.dumps(listing).encode())
        self.serve(f"/api/models/{repository}/revision/{commit}", json.dumps(listing).encode())
        for name, body in files.items():
            for each in (commit, revision):
                self.serve(f"/{repository}/resolve/{each}/{name}", body, **how)

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that cancels hangs up, as it should."""


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        path = unquote(self.path.split("?")[0])
        self.server.requests.append(path)
        body, status, code, fault = self.server.answers.get(path, (b"", 404, None, None))
        if self.server.busy:
            self.server.busy -= 1
            body, status = b"", 429
        asked = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        if asked and status == 200 and self.server.takes_ranges:
            body, status = body[int(asked[1]) : int(asked[2]) + 1], 206
        self.send_response(status)
        if status == 429:
            self.send_header("Retry-After", "0")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("X-Repo-Commit", self.server.commit)
        if code:
            self.send_header("X-Error-Code", code)
        self.end_headers()
        return body, fault

    def do_GET(self):
        body, fault = self.do_HEAD()
        self.server.sent += len(body)
        self.wfile.write(body[: len(body) // 2] if fault else body)
        if fault == "stall":
            self.server.released.wait(20)

    def do_CONNECT(self):
        """As a proxy, it wants a password."""
        self.send_error(407)

    def log_message(self, *_):
        pass
