"""Can a question's key be found without solving it? Blind rules and a learned guesser try.

The guessers see only what a learner does, the statement and the options' text, and share no code
with the maker.
"""

import argparse
import random
import re
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from statistics import fmean

import numpy as np

from wellposed.v1.item_pb2 import Family, Item
from wellposed.v1.options_pb2 import OptionsResult, OptionsRow
from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load
from wellposed_verifier.algebra.options.call import make_all

NUMBER = r"\d+(?:\.\d+)?"
CHILDS_RULES = [
    "pick in place 1",
    "pick a middle value",
    "pick least value",
    "pick most value",
    "pick the only one whole",
    "pick the only one with a fraction",
    "pick the only one negative",
    "pick least length",
    "pick most length",
    "pick most numbers and signs shared",
]


@dataclass(frozen=True)
class Asked:
    statement: str
    made: OptionsResult


def sample(sources: Sequence[str], by: str, size: int, seed: int) -> dict[str, list[Item]]:
    """So many items for each schema or family. A family's come evenly from its schemas."""
    dice, groups = random.Random(seed), defaultdict(list)
    for schema in map(load, sources):
        indices = list(plan(schema, 0).indices)
        items = build(schema, dice.sample(indices, min(size, len(indices))))
        family = Family.Name(items[0].family).removeprefix("FAMILY_").lower()
        groups[schema.name if by == "schema" else family].append(items)
    return {
        name: [item for items in pools for item in items[: -(-size // len(pools))]]
        for name, pools in sorted(groups.items())
    }


def ask(items: Sequence[Item], questions: int, count: int = 4) -> list[Asked]:
    """The items take turns, each time under a new seed."""
    turns = [items[n % len(items)] for n in range(questions)]
    rows = [
        OptionsRow(statement=item.statement, allow=item.allow, seed=n, count=count)
        for n, item in enumerate(turns)
    ]
    return [Asked(r.statement, made) for r, made in zip(rows, make_all(rows).results, strict=True)]


@cache
def value(text: str) -> float:
    """Of a number such as -3/2 or (1 - 2sqrt(5))/3."""
    top, _, below = text.replace(" ", "").partition("/")
    terms = re.findall(rf"(-?)(?=[\ds])({NUMBER})?(?:sqrt\((\d+)\))?", top)
    total = sum(float(s + (n or "1")) * float(d or 1) ** 0.5 for s, n, d in terms)
    return round(total / float(below or 1), 9)


@cache
def numbers(line: str) -> list[float]:
    texts = re.split(r" or |; | [<>]?=? ", line)
    return [value(t) for t in texts if not t.isalpha()] if re.search("[a-z]", line) else []


@lru_cache(4096)
def alone(statement: str, line: str) -> dict[str, float]:
    """What can be seen in one option. Truth values mark options, and other values rank them."""
    given = [float(n) for n in re.findall(NUMBER, re.sub(r"\^\d", "", statement))] or [1]
    found = numbers(line)
    xs = found or [0.0]
    sizes = [abs(x) for x in xs]
    divides = [x > 0 and any(n and (n / x).is_integer() for n in given) for x in sizes]
    return {
        "value": fmean(xs),
        "least number": min(xs),
        "greatest number": max(xs),
        "size": sum(sizes),
        "greatest size": max(sizes),
        "spread": max(xs) - min(xs),
        "length": len(line),
        "digits": sum(map(str.isdigit, line)),
        "denominator": max(map(int, re.findall(r"/(\d+)", line)), default=1),
        "roots": len(found),
        "minus signs": line.count("-"),
        "numbers from the statement": sum(x in given for x in sizes),
        "divisors of the statement's": sum(divides),
        "whole": bool(found) and all(x.is_integer() for x in xs),
        "even": bool(found) and all(x % 2 == 0 for x in xs),
        "positive": min(xs) > 0,
        "negative": max(xs) < 0,
        "of both signs": min(xs) < 0 < max(xs),
        "with 0 or 1": bool({0, 1} & set(found)),
        "below 5 in size": max(sizes) < 5,
        "below 10 in size": max(sizes) < 10,
        "with a fraction": "/" in line,
        "with a surd": "sqrt" in line,
        "with 'or'": " or " in line,
        "with '>'": ">" in line,
        "with a closed end": "<=" in line or ">=" in line,
        "no solution": line == "0 = 1",
        "every number": line == "0 = 0",
        "in the statement": any(x in given for x in sizes),
        "dividing the statement's": all(divides),
        "dividing the last number": all(x and (given[-1] / x).is_integer() for x in xs),
        "a multiple of the first number": all((x / (given[0] or 1)).is_integer() for x in xs),
    }


@lru_cache(4096)
def pieces(line: str) -> tuple[set[object], ...]:
    """What two options can have in common, in the order in which `together` takes it."""
    return (
        {*re.split(" or |; ", line)},
        {*numbers(line)},
        {*re.findall(rf"-?{NUMBER}|[<>]=?|or|sqrt", line)},
        {re.sub(NUMBER, "", line)},
        {tuple(sorted(numbers(line)))},
    )


def shared(line: str, other: str) -> list[int]:
    opposite = sorted(numbers(line)) == sorted(-x for x in numbers(other))
    return [*(len(a & b) for a, b in zip(pieces(line), pieces(other), strict=True)), opposite]


def columns(rows: Sequence[dict[str, float]]) -> dict[str, np.ndarray]:
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def together(asked: Sequence[Asked]) -> dict[str, np.ndarray]:
    """By question and option: what is seen in it alone, and how it stands to the others."""
    shown = [[option.line for option in each.made.options] for each in asked]
    rows = [alone(a.statement, x) for a, lines in zip(asked, shown, strict=True) for x in lines]
    seen = {name: column.reshape(len(asked), -1) for name, column in columns(rows).items()}
    values = seen["value"]
    gaps = values[:, :, None] - values[:, None]
    below, above = (gaps > 0).sum(2), (gaps < 0).sum(2)
    common = [[[shared(x, y) for y in lines if y != x] for x in lines] for lines in shown]
    parts, same, signs, form, twins, opposites = np.moveaxis(np.sum(common, axis=2), 2, 0)
    places = np.indices(values.shape)[1]
    return seen | {
        **{f"in place {place + 1}": places == place for place in places[0]},
        "distance from the mean": abs(gaps.mean(2)).round(6),
        "distance from the median": abs(values - np.median(values, 1, keepdims=True)).round(6),
        "distance from the nearest": np.sort(abs(gaps))[:, :, 1].round(6),
        "parts shared": parts,
        "numbers shared": same,
        "numbers and signs shared": signs,
        "options of its form": form,
        "a middle value": (below > 0) & (above > 0),
        "second smallest": below == 1,
        "second largest": above == 1,
        "one of opposites": opposites > 0,
        "one of two with the same numbers": twins > 0,
        "the odd one out": (form == 0) & (form.max(1, keepdims=True) == values.shape[1] - 2),
    }


def marked(seen: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    marks = {}
    for name, column in seen.items():
        if column.dtype == bool:
            marks[name] = column
            marks[f"the only one {name}"] = column & (column.sum(1, keepdims=True) == 1)
        else:
            marks[f"most {name}"] = column == column.max(1, keepdims=True)
            marks[f"least {name}"] = column == column.min(1, keepdims=True)
    return marks


def choice_gains(marks: dict[str, np.ndarray], keys: np.ndarray) -> dict[str, np.ndarray]:
    """Points above chance on each question, for picking and for avoiding by each rule.

    A guesser draws lots among the options that are left, or among all if none is.
    """
    gains = {}
    for name, column in marks.items():
        for way, kept in (("pick", column), ("avoid", ~column)):
            left = kept | ~kept.any(1, keepdims=True)
            right = left[np.arange(len(keys)), keys] / left.sum(1)
            gains[f"{way} {name}"] = 100 * (right - 1 / left.shape[1])
    return gains


def claimed(asked: Sequence[Asked]) -> dict[str, np.ndarray]:
    return columns([alone(each.statement, each.made.claim.option.line) for each in asked])


def claim_gains(asked: Sequence[Asked]) -> dict[str, np.ndarray]:
    """Points above a half on each question, for calling its claim true or false by each rule."""
    truth = np.array([each.made.claim.is_true for each in asked])
    calls = {"always": np.ones(len(asked), bool)}
    for name, column in claimed(asked).items():
        if column.dtype == bool:
            calls[name] = column
        else:
            for n in (1, 2, 3):
                calls[f"{name} above quartile {n}"] = column > np.quantile(column, n / 4)
    return {
        f"{word} if {name}": 100 * (call == right) - 50
        for name, call in calls.items()
        for word, right in (("true", truth), ("false", ~truth))
    }


def keys_of(asked: Sequence[Asked]) -> np.ndarray:
    return np.array([each.made.key for each in asked])


def folds(asked: Sequence[Asked], count: int) -> np.ndarray:
    """A part for each question, with all of a statement's questions in one part."""
    parts: dict[str, int] = {}
    return np.array([parts.setdefault(each.statement, len(parts) % count) for each in asked])


def best(gains: dict[str, np.ndarray]) -> tuple[float, str]:
    """With hindsight, which flatters a guesser: the best of many rules is partly the luckiest."""
    return max((float(gain.mean()), name) for name, gain in gains.items())


def held_out(gains: dict[str, np.ndarray], asked: Sequence[Asked]) -> float:
    """What the best rule on each half of the statements gains on the other half."""
    table, half = np.array([*gains.values()]), folds(asked, 2) == 0
    scored = [table[table[:, part].mean(1).argmax(), ~part] for part in (half, ~half)]
    return float(np.concatenate(scored).mean())


def learned(features: np.ndarray, keys: np.ndarray, fold: np.ndarray) -> float:
    """Per cent right, for a network with one hidden layer, on statements that it has not seen."""
    dice = np.random.default_rng(0)
    x = ((features - features.mean((0, 1))) / (features.std((0, 1)) + 1e-6)).astype(np.float32)
    right = 0
    for held in range(3):
        inner, outer = dice.normal(0, 0.05, (x.shape[2], 32)), dice.normal(0, 0.1, 32)
        for batch in dice.choice(np.flatnonzero(fold != held), (1500, 32)):
            hidden = np.maximum(x[batch] @ inner, 0)
            odds = np.exp((score := hidden @ outer) - score.max(1, keepdims=True))
            error = odds / odds.sum(1, keepdims=True) - np.eye(x.shape[1])[keys[batch]]
            back = (error[..., None] * outer * (hidden > 0)).reshape(-1, 32)
            inner -= 0.003 * x[batch].reshape(len(back), -1).T @ back + 0.001 * inner
            outer -= 0.003 * np.einsum("qo,qoh->h", error, hidden) + 0.001 * outer
        guesses = (np.maximum(x[fold == held] @ inner, 0) @ outer).argmax(1)
        right += int(np.sum(guesses == keys[fold == held]))
    return 100 * right / len(keys)


def learned_choices(asked: Sequence[Asked], seen: dict[str, np.ndarray]) -> float:
    features = np.stack([*map(np.arcsinh, seen.values()), *marked(seen).values()], axis=2)
    return learned(features, keys_of(asked), folds(asked, 3))


def learned_claims(asked: Sequence[Asked]) -> float:
    """A claim is a choice between its features on one side and the same on the other."""
    x = np.arcsinh(np.stack([*claimed(asked).values()], axis=1))
    x -= x.mean(0)
    keys = np.array([int(each.made.claim.is_true) for each in asked])
    sides = np.stack([np.hstack([0 * x, x]), np.hstack([x, 0 * x])], axis=1)
    return learned(sides, keys, folds(asked, 3))


def rule_made(asked: Sequence[Asked]) -> float:
    named = sum(bool(option.mistake) for each in asked for option in each.made.options)
    return 100 * named / sum(len(each.made.options) - 1 for each in asked)


def report(asked: Sequence[Asked], learn: bool) -> dict[str, str]:
    seen = together(asked)
    marks, claims = marked(seen), claim_gains(asked)
    gains = choice_gains(marks, keys_of(asked))
    lots = np.random.default_rng(0).integers(seen["value"].shape[1], size=(5, len(asked)))
    row = {
        "from rules": f"{rule_made(asked):.0f}%",
        "held out": f"{held_out(gains, asked):+.1f}",
        "hindsight": "{:+.1f} ({})".format(*best(gains)),
        "noise": f"{fmean(best(choice_gains(marks, keys))[0] for keys in lots):+.1f}",
        "a child's rules": f"{held_out({x: gains[x] for x in CHILDS_RULES}, asked):+.1f}",
        "claims, held out": f"{held_out(claims, asked):+.1f}",
    }
    if learn:
        row["learned"] = f"{learned_choices(asked, seen):.0f}%"
        row["claims, learned"] = f"{learned_claims(asked):.0f}%"
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schemas", nargs="*", type=Path, help="by default, the bundled ones")
    parser.add_argument("--by", choices=["family", "schema"], default="family")
    parser.add_argument("--items", type=int, default=200, help="for each family or schema")
    parser.add_argument("--questions", type=int, default=1000, help="for each family or schema")
    parser.add_argument("--count", type=int, default=4, help="options in a question")
    parser.add_argument("--learn", action="store_true", help="train a guesser too")
    flags = parser.parse_args()
    sources = [path.read_text() for path in flags.schemas] or [
        *map(bundled.source, bundled.names())
    ]
    groups = sample(sources, flags.by, flags.items, seed=2)
    for n, (name, items) in enumerate(groups.items()):
        row = report(ask(items, flags.questions, flags.count), flags.learn)
        if n == 0:
            print(flags.by, *row, sep=" | ")
        print(name, *row.values(), sep=" | ", flush=True)
    start, some = time.process_time(), [item for items in groups.values() for item in items[::40]]
    ask(some, len(some), flags.count)
    print(f"{(time.process_time() - start) / len(some) * 1000:.0f} ms of CPU an item")


if __name__ == "__main__":
    main()
