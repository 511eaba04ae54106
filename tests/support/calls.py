"""Shorthand for tests that call the API."""

from contextlib import contextmanager

import pytest

from wellposed.client import WellposedError


@contextmanager
def refused(reason, saying=""):
    with pytest.raises(WellposedError) as caught:
        yield caught
    assert caught.value.reason == reason, caught.value
    assert saying in str(caught.value)


def all_pages(call, request, field):
    found = []
    while True:
        page = call(request)
        found += getattr(page, field)
        if not page.next_page_token:
            return found
        request.page_token = page.next_page_token


def prints(paper):
    return {item.fingerprint for item in paper.items}
