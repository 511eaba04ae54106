"""`paper.json`: write it, read it back (kiln's too), and hold it against a verifier's findings."""

from wellposed.papers.fields import PaperError
from wellposed.papers.findings import Failure, failures, take_findings
from wellposed.papers.reading import loads
from wellposed.papers.writing import dumps

__all__ = ["Failure", "PaperError", "dumps", "failures", "loads", "take_findings"]
