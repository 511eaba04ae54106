"""Sends a report by SMTP."""

import asyncio
import contextlib
import email.policy
import ssl
from datetime import UTC, datetime
from email.headerregistry import Address
from email.message import EmailMessage

import aiosmtplib

from wellposed_runtime.clock import SECOND
from wellposed_tutor.parents.reports.failures import Undelivered
from wellposed_tutor.parents.reports.settings import SmtpSettings
from wellposed_tutor.parents.reports.store import Addressed

_SEVEN_BIT = email.policy.SMTP.clone(cte_type="7bit")


def compose(report: Addressed, settings: SmtpSettings, recipient: str) -> EmailMessage:
    """Every try has the same Message-ID, by which a mailbox can drop a second copy."""
    message = EmailMessage(_SEVEN_BIT)
    message["From"] = Address(settings.sender_name, addr_spec=settings.sender)
    message["To"] = recipient
    message["Subject"] = _one_line(report.letter.subject)
    message["Date"] = datetime.fromtimestamp(report.create_time // SECOND, UTC)
    message["Message-ID"] = f"<{report.name.replace('/', '.')}@{_domain(settings)}>"
    message["Auto-Submitted"] = "auto-generated"
    message["Content-Language"] = report.letter.language
    message.set_content(report.letter.text)
    message.add_alternative(report.letter.html, subtype="html")
    return message


class Mail:
    def __init__(self, settings: SmtpSettings) -> None:
        self._settings = settings

    async def send(self, report: Addressed) -> None:
        """Raises `Undelivered`. A server's own words are dropped, since they quote the address."""
        settings, recipient = self._settings, _in_ascii(report.link.message.contact.email)
        content = compose(report, settings, recipient).as_bytes()
        # Read for each connection, so that renewing the file needs no restart.
        trust = await asyncio.to_thread(ssl.create_default_context, cafile=settings.ca or None)
        server = aiosmtplib.SMTP(
            hostname=settings.host,
            port=settings.port,
            local_hostname=_domain(settings),
            use_tls=settings.security == "tls",
            start_tls=settings.security == "starttls",
            tls_context=trust,
            username=settings.user or None,
            password=settings.password or None,
            timeout=None,
        )
        try:
            await server.connect()
            await server.sendmail(settings.sender, [recipient], content)
        except (aiosmtplib.SMTPException, OSError) as error:
            raise _failure(error) from None
        else:
            # The message is accepted, whatever becomes of the goodbye.
            with contextlib.suppress(aiosmtplib.SMTPException, OSError):
                await server.quit(timeout=1)
        finally:
            server.close()


def _failure(error: Exception) -> Undelivered:
    if isinstance(error, aiosmtplib.SMTPRecipientsRefused):
        error = error.recipients[0]
    if isinstance(error, aiosmtplib.SMTPResponseException):
        # A refusal of our password or our sender is the operator's to mend, so it is tried again.
        of_this = isinstance(error, aiosmtplib.SMTPRecipientRefused | aiosmtplib.SMTPDataError)
        return Undelivered(f"SMTP_{error.code}", lasting=of_this and error.code >= 550)
    if isinstance(error, ssl.SSLError) or isinstance(error.__cause__, ssl.SSLError):
        return Undelivered("SMTP_TLS")
    return Undelivered("SMTP_UNREACHABLE" if isinstance(error, OSError) else "SMTP_UNSUPPORTED")


def _one_line(text: str) -> str:
    """The library would decode an encoded word in a name, line breaks and all."""
    return " ".join(text.split()).replace("=?", "= ?")


def _in_ascii(address: str) -> str:
    local, _, domain = address.rpartition("@")
    try:
        if "=?" not in local:
            return f"{local}@{domain.encode('idna').decode()}"
    except UnicodeError:
        pass
    raise Undelivered("EMAIL_INVALID", lasting=True)


def _domain(settings: SmtpSettings) -> str:
    return settings.sender.rpartition("@")[2]
