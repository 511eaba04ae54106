"""Fuzz the reader of papers, ours and kiln's.

A text is a paper or is refused. A paper can be sent, and writing it and reading it again changes
nothing that it says.
"""

import contextlib
import json
from pathlib import Path

import atheris
import harness

with atheris.instrument_imports(include=["wellposed"]):
    from wellposed import papers, text

_GOLDEN = Path(__file__).parents[1] / "tests" / "golden" / "mixed-zh" / "paper.json"
_OURS = json.loads(_GOLDEN.read_text("utf-8"))
_OURS["items"] = [
    _OURS["items"][0],
    _OURS["items"][-1] | {"model_written": {"model": "m", "prompt_version": 1, "prose": "fixed"}},
]
_KILNS = {
    "format": "kiln.paper/1",
    "seed": 7,
    "items": [
        {"family": "quadratic", "payload": ["2", "-1/2", 0], "answers": ["0", "1/4"], "level": 1},
        {"family": "rational", "payload": ["3", "1", "-1", "1.0", "2"], "answers": ["5"]},
    ],
}
_ODD = [None, True, 0, -1, 2**31, 2**64, 0.5, 1e999, "", "\ud800", "1/0", [], {}, [[]], [None]]


def attempt(data: bytes) -> None:
    try:
        paper = papers.loads(_edited(data[1:]) if data[:1] == b"e" else text.decode(data))
    except papers.PaperError:
        return
    except ValueError as error:
        assert "not readable text" in str(error)
        return
    paper.SerializeToString()
    # The writer is given certified items alone, and those have a family.
    if all(item.family for item in paper.items):
        written = papers.dumps(paper)
        again = papers.loads(written)
        assert papers.dumps(again) == written
        for before, after in zip(paper.items, again.items, strict=True):
            assert (before.statement, before.answers) == (after.statement, after.answers)


def _edited(data: bytes) -> str:
    """A good paper with a few values changed: changing bytes seldom leaves it JSON."""
    choices = atheris.FuzzedDataProvider(data)
    document = json.loads(json.dumps(choices.PickValueInList([_OURS, _KILNS])))
    for _ in range(choices.ConsumeIntInRange(1, 4)):
        holder, key = choices.PickValueInList(list(_places(document)))
        typed = choices.ConsumeUnicode(choices.ConsumeIntInRange(0, 24))
        match choices.ConsumeIntInRange(0, 4):
            case 0:
                del holder[key]
            case 1:
                holder[key] = json.loads(json.dumps(choices.PickValueInList(_ODD)))
            case 2:
                holder[key] = typed
            case 3 if isinstance(holder, dict):
                holder[typed] = holder.pop(key)
            case _:
                with contextlib.suppress(ValueError):
                    holder[key] = json.loads(typed)
        if not document:
            break
    return json.dumps(document)


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


if __name__ == "__main__":
    whole = [json.dumps(each, ensure_ascii=False).encode() for each in (_OURS, _KILNS)]
    harness.run("paper", attempt, [*whole, *(b"e" + bytes([n]) * 64 for n in range(8))])
