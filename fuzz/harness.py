"""What the fuzzers share. Each takes libFuzzer's flags, such as -max_total_time=300.

A fuzzer imports its parser under `atheris.instrument_imports`, and gives `run` a function that
raises on anything but a result or the parser's own refusal.
"""

import hashlib
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import atheris

_FOLDER = Path(__file__).parent / "corpus"


def run(name: str, attempt: Callable[[bytes], object], seeds: Iterable[bytes]) -> None:
    """Inputs that reach new code are kept in corpus/NAME, and those that fail beside it."""
    corpus = _FOLDER / name
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    # Instrumented code is several times slower, so only a hang counts as too slow.
    limits = ["-timeout=30", "-rss_limit_mb=2048", "-max_len=4096", "-print_final_stats=1"]
    flags = [*limits, f"-artifact_prefix={_FOLDER}/{name}-", *sys.argv[1:]]
    # Given files, libFuzzer runs just those.
    replaying = any(not word.startswith("-") for word in sys.argv[1:])
    atheris.Setup([sys.argv[0], *flags, *([] if replaying else [str(corpus)])], attempt)
    atheris.Fuzz()
