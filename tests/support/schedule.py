"""How pytest-xdist's workers share the tests. A group runs on one worker, and the longest first."""

import pytest

_SHARED_CLUSTER = "shared cluster"
# Any group that is not here is short, and fills the gaps at the end.
_LONGEST = [
    _SHARED_CLUSTER,
    "tests/path",
    "tests/test_packaging.py",
    "tests/cluster/test_recovery.py",
    "tests/cluster/test_operation.py",
    "tests/cluster/test_learning_path.py",
    "tests/deploy",
    "tests/conformance",
    "tests/commands",
    "tests/generator",
    "tests/api",
    "tests/writing",
    "tests/hints",
]


def _group_of(item):
    """A folder's tests share fixtures and pools. Only one worker need start the shared cluster."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if "shared_cluster" in item.fixturenames or "cluster" in map(parameters.get, ("client", "way")):
        return _SHARED_CLUSTER
    file = item.nodeid.partition("::")[0]
    return file if file in _LONGEST else "/".join(file.split("/")[:2])


def arrange(items):
    places = {group: place for place, group in enumerate(_LONGEST)}
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group_of(item)))
    items.sort(key=lambda item: places.get(_group_of(item), len(places)))
