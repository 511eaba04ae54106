import io
import json
import logging

import pytest

from wellposed_cli.host import logs
from wellposed_runtime import caller


@pytest.fixture
def log():
    handler, logger = logging.StreamHandler(io.StringIO()), logging.Logger("grading")
    handler.setFormatter(logs.Lines())
    logger.addHandler(handler)
    return logger


def test_a_failure_is_logged_without_what_it_failed_on(log):
    key = "x = 4711"
    with caller.acting_for("school"):
        try:
            raise ValueError(key)
        except ValueError:
            log.exception("grading failed against %r", key, extra={"row": 3})
    written = log.handlers[0].stream.getvalue()
    line = json.loads(written)
    assert key not in written
    assert (line["exception"], line["tenant"], line["row"]) == ("ValueError", "school", 3)
    assert line["event"].startswith("grading failed") and __file__ in line["stack"][0]
