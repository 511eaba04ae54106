"""An OpenAI-compatible server on loopback, which says and does whatever a test tells it to."""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.json["messages"])

    @property
    def last(self):
        """The message that is not part of the template."""
        return self.json["messages"][-1]["content"]


@dataclass(frozen=True)
class Response:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


def as_json(value, status=200, **headers):
    return Response(json.dumps(value).encode(), status, headers)


def completion(content, finish_reason="stop"):
    message = {"role": "assistant", "content": content}
    return as_json({"choices": [{"message": message, "finish_reason": finish_reason}]})


class ScriptedModel:
    """`script` is a text, a `Response`, or a function from a `Request` to either.

    In place of a response, the function may give another that writes to the socket itself.
    """

    def __init__(self):
        self.script = ""
        self.requests = []
        self.released = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    def hang(self, _request):
        """A script that says nothing until `released` is set."""
        self.released.wait()
        return "At last."

    def drip(self, _request):
        """A script whose body never stops coming, and never pauses for long."""

        def write(socket):
            socket.write(b"HTTP/1.0 200 OK\r\n\r\n")
            while not self.released.wait(0.02):
                socket.write(b" ")

        return write


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        model.requests.append(request := Request(self.path, dict(self.headers), body))
        response = model.script(request) if callable(model.script) else model.script
        # The client hangs up on much of what is scripted.
        with contextlib.suppress(ConnectionError):
            if callable(response):
                response(self.wfile)
            else:
                self._send(completion(response) if isinstance(response, str) else response)

    do_GET = do_POST

    def _send(self, response):
        self.send_response(response.status)
        for name, value in {"Content-Length": len(response.body), **response.headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(response.body)

    def log_message(self, *_):
        pass
