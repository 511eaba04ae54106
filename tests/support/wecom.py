"""A stand-in on loopback for WeCom's tokens and school notices, as its clients describe them."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

CORP_ID, SECRET, AGENT_ID = "ww-test", "a-secret-for-tests", 1000002


class WeComServer:
    """`script` holds replies to the next notices: a status and a body each.

    With `lose_replies` above zero, a notice is delivered and the connection is then dropped.
    """

    def __init__(self, *parents):
        self.parents = set(parents)
        self.delivered, self.script, self.valid_tokens = [], [], set()
        self.tokens_given = self.notices_seen = self.lose_replies = 0
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.wecom = self
        self.environment = {
            "WELLPOSED_WECOM_URL": f"http://127.0.0.1:{self._server.server_port}",
            "WELLPOSED_WECOM_CORP_ID": CORP_ID,
            "WELLPOSED_WECOM_AGENT_ID": str(AGENT_ID),
            "WELLPOSED_WECOM_SECRET": SECRET,
        }

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path, query, body):
        with self._lock:
            if path == "/cgi-bin/gettoken":
                return 200, self._token(query)
            if path != "/cgi-bin/externalcontact/message/send":
                return 404, b""
            self.notices_seen += 1
            if self.script:
                return self.script.pop(0)
            reply = self._notice(query, json.loads(body))
            if self.lose_replies:
                self.lose_replies -= 1
                return None
            return 200, reply

    def _token(self, query):
        if query != {"corpid": CORP_ID, "corpsecret": SECRET}:
            return {"errcode": 40001}
        self.tokens_given += 1
        self.valid_tokens.add(token := f"token-{self.tokens_given}")
        return {"errcode": 0, "access_token": token, "expires_in": 7200}

    def _notice(self, query, notice):
        if query["access_token"] not in self.valid_tokens:
            return {"errcode": 42001}
        if notice["agentid"] != AGENT_ID or notice["duplicate_check_interval"] > 4 * 3600:
            return {"errcode": 40058}
        if len(notice["text"]["content"].encode()) > 2048:
            return {"errcode": 45002}
        unknown = [each for each in notice["to_parent_userid"] if each not in self.parents]
        if not unknown and not (notice["enable_duplicate_check"] and notice in self.delivered):
            self.delivered.append(notice)
        return {"errcode": 0, "invalid_parent_userid": unknown}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers["Content-Length"] or 0))
        if reply := self.server.wecom.answer(url.path, dict(parse_qsl(url.query)), body):
            status, body = reply
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_POST

    def log_message(self, *_):
        pass
