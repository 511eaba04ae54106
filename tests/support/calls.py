"""Shorthand for tests that call the API."""

from contextlib import contextmanager

import pytest

from wellposed.client import WellposedError, pages
from wellposed.v1.assembler_pb2 import ListItemsRequest


@contextmanager
def refused(reason, saying=""):
    with pytest.raises(WellposedError) as caught:
        yield caught
    assert caught.value.reason == reason, caught.value
    assert saying in str(caught.value)


def all_pages(call, request, field):
    return [each for page in pages(call, request) for each in getattr(page, field)]


def items_of(client, pool, page_size=1000):
    request = ListItemsRequest(pool=pool, page_size=page_size)
    return all_pages(client.pools.ListItems, request, "items")


def prints(paper):
    return {item.fingerprint for item in paper.items}
