"""Options for the whole test run."""

import gc
import os
from contextlib import nullcontext

import pytest

from local_cluster.process import MissingProgram
from support import caps, schedule

# NumPy's threads would spin on cores that other workers need. This comes before its import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")
    parser.addoption("--update-goldens", action="store_true", help="rewrite tests/golden")


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since at most times some test is only waiting."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What collecting makes lasts to the end, so the garbage collector need never walk it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


def pytest_collection_modifyitems(items):
    schedule.arrange(items)
    for item in items:
        if item.get_closest_marker("capped"):
            item.add_marker(pytest.mark.timeout(caps.SECONDS))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    with caps.memory_capped() if item.get_closest_marker("capped") else nullcontext():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.excinfo and call.excinfo.errisinstance(MissingProgram):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1], str(call.excinfo.value))
    return _fail_if_skipped(report, item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"skipped under --no-skips: {report.longrepr}"
    return report
