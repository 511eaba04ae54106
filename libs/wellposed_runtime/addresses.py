"""Network addresses, as operators write them."""

import ipaddress


def split(address: str) -> tuple[str, int]:
    """
    >>> split("[::1]:50051"), split(":80")
    (('::1', 50051), ('0.0.0.0', 80))
    """
    host, colon, port = address.strip().rpartition(":")
    if not (colon and port.isdecimal() and len(port) <= 5 and int(port) < 2**16):
        raise ValueError(f"{address!r} is not HOST:PORT")
    return host.strip("[]") or "0.0.0.0", int(port)


def join(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach it. Any other name might resolve to anything."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
