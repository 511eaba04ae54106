"""Tokens as any JWT library would make them."""

import time

import jwt

SECRET = "a secret that only tests know, long enough for HS256"


def mint(tenant, role="admin", key=SECRET, algorithm="HS256", headers=None, **changes):
    """A change to None leaves that claim out."""
    claims = {"tenant": tenant, "sub": "someone", "role": role, "exp": time.time() + 3600} | changes
    return jwt.encode({k: v for k, v in claims.items() if v is not None}, key, algorithm, headers)
