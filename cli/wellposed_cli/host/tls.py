"""A server's certificate, read again when its files change, so that renewal needs no restart."""

import ssl
from pathlib import Path

import grpc

from wellposed_cli.exits import BadInput


def credentials(cert: Path, key: Path) -> grpc.ServerCredentials:
    def read() -> tuple[bytes, bytes]:
        return key.read_bytes(), cert.read_bytes()

    pair = read()

    def check() -> None:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")

    def renewed() -> grpc.ServerCertificateConfiguration | None:
        """gRPC asks before each handshake. Files that are half replaced are left for the next."""
        nonlocal pair
        try:
            if (now := read()) == pair:
                return None
            check()
        except OSError:
            return None
        pair = now
        return grpc.ssl_server_certificate_configuration([pair])

    try:
        check()
    except ssl.SSLError:
        raise BadInput(f"{cert} and {key} are not a PEM certificate and its open key") from None
    first = grpc.ssl_server_certificate_configuration([pair])
    return grpc.dynamic_ssl_server_credentials(first, renewed)  # type: ignore[arg-type]
