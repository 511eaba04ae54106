"""A mastery model as JSON. Its shape is checked here, and its values by the tutor."""

import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wellposed.v1.mastery_pb2 import MasteryModel, SkillWeights
from wellposed_cli import files
from wellposed_cli.exits import BadInput

FORMAT = "wellposed.mastery/1"
_MEGABYTES = 20
_FIELDS = ("format", "decay", "weights", "skills")


def dumps(model: MasteryModel) -> str:
    def in_order(weights: Mapping[str, float]) -> dict[str, float]:
        return dict(sorted(weights.items()))

    fields = {
        "format": FORMAT,
        "decay": model.decay,
        "weights": in_order(model.weights),
        "skills": {name: in_order(model.skills[name].weights) for name in sorted(model.skills)},
    }
    return json.dumps(fields, ensure_ascii=False, indent=2) + "\n"


def read(path: Path) -> MasteryModel:
    text, _ = files.read_text(path, _MEGABYTES)
    try:
        return _model(json.loads(text, parse_int=float, object_pairs_hook=_without_repeats))
    except json.JSONDecodeError as error:
        raise BadInput(f"{path}:{error.lineno}: the file is not JSON ({error.msg})") from None
    except RecursionError:
        raise BadInput(f"{path}: the file is nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            raise ValueError(f"{name[:40]!r} is given twice")
        # JSON can hold half a surrogate pair, which is no text and cannot be sent.
        name.encode()
    return dict(pairs)


def _model(fields: object) -> MasteryModel:
    if not isinstance(fields, dict) or "format" not in fields:
        raise ValueError(f'this is no model from `mastery fit`: it lacks "format": "{FORMAT}"')
    if fields["format"] != FORMAT:
        raise ValueError(f"its format is {fields['format']!r:.40}, and only {FORMAT} can be read")
    if unknown := [name for name in fields if name not in _FIELDS]:
        raise ValueError(f"the field {unknown[0][:40]!r} is none of {', '.join(_FIELDS)}")
    skills = _object(fields.get("skills", {}), "skills")
    return MasteryModel(
        decay=_number(fields.get("decay"), "decay"),
        weights=_weights(fields.get("weights"), "weights"),
        skills={
            name: SkillWeights(weights=_weights(own, f"skills.{name[:40]}"))
            for name, own in skills.items()
        },
    )


def _weights(value: object, place: str) -> dict[str, float]:
    given = _object(value, place)
    return {name: _number(weight, f"{place}.{name[:40]}") for name, weight in given.items()}


def _object(value: object, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{place} must be an object")
    return value


def _number(value: object, place: str) -> float:
    if not isinstance(value, float):
        raise ValueError(f"{place} must be a number, without quotes")
    return value
