"""A real SMTP server on loopback, which keeps what it is given."""

import asyncio
import email
import email.policy
import ssl
import threading

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from local_cluster.process import free_port

USER, PASSWORD = "reports", "a-password-for-tests"


class MailServer:
    """`refusals` are replies to the next recipients. While `held` is clear, no message is answered.

    With certificates, it insists on a password, and on STARTTLS unless `security` is "tls".
    """

    def __init__(self, certificates=None, security="starttls"):
        self.envelopes, self.refusals, self.held = [], [], threading.Event()
        self.held.set()
        self.port = free_port()
        self.environment = {
            "WELLPOSED_SMTP_SERVER": f"127.0.0.1:{self.port}",
            "WELLPOSED_SMTP_FROM": "North School <reports@school.example>",
            "WELLPOSED_SMTP_SECURITY": security if certificates else "none",
        }
        options = {}
        if certificates:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificates.cert, certificates.key)
            options = {"authenticator": _authenticate, "auth_required": True}
            if security == "tls":
                options |= {"ssl_context": context, "auth_require_tls": False}
            else:
                options |= {"tls_context": context, "require_starttls": True}
            self.environment |= {
                "WELLPOSED_SMTP_CA": str(certificates.ca),
                "WELLPOSED_SMTP_USER": USER,
                "WELLPOSED_SMTP_PASSWORD": PASSWORD,
            }
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60, **options
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self.held.set()
        self._controller.stop()

    @property
    def messages(self):
        policy = email.policy.default
        return [email.message_from_bytes(each.content, policy=policy) for each in self.envelopes]

    @property
    def texts(self):
        bodies = (message.get_body("plain").get_content() for message in self.messages)
        return [body.replace("\r\n", "\n") for body in bodies]

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        self.envelopes.append(envelope)
        await asyncio.to_thread(self.held.wait)
        return "250 OK"


def _authenticate(_server, _session, _envelope, _mechanism, given):
    right = (given.login, given.password) == (USER.encode(), PASSWORD.encode())
    return AuthResult(success=right, handled=False)
