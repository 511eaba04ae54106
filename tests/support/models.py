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


def tool_calls(*calls, content=None):
    """A reply that calls tools natively. Each call is a name and its arguments."""
    listed = [
        {
            "id": f"call-{n}",
            "type": "function",
            "function": {"name": name, "arguments": json.dumps(arguments)},
        }
        for n, (name, arguments) in enumerate(calls)
    ]
    message = {"role": "assistant", "content": content, "tool_calls": listed}
    return as_json({"choices": [{"message": message, "finish_reason": "tool_calls"}]})


def commits(final_answer, answer_type="number", explanation="Worked out."):
    """A reply that commits an answer. As a whole script, it takes the solve chain to its end."""
    answer = {"answer_type": answer_type, "final_answer": final_answer, "explanation": explanation}
    return tool_calls(("commit_answer", answer))


def in_turn(*responses):
    """A script that gives each response once, and the last from then on."""
    left = list(responses)
    return lambda _request: left.pop(0) if len(left) > 1 else left[0]
