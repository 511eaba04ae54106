"""Can a question's key be found without solving it? Blind rules and a learned guesser try.

The guessers see only what a learner does, the statement and the options' text, and share no code
with the maker. With `--statements`, this prints a sample to fit the maker's prices on instead.
"""

import argparse
import random
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean, median

import numpy as np

from wellposed.v1.item_pb2 import Family
from wellposed.v1.options_pb2 import OptionsResult, OptionsRow
from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load
from wellposed_verifier.algebra.options.call import make_all

NUMBER = r"\d+(?:\.\d+)?"


@dataclass(frozen=True)
class Asked:
    family: str
    schema: str
    statement: str
    made: OptionsResult


def sample(each: int, seed: int, sources: Sequence[str] = ()) -> list[tuple[str, str, str]]:
    """Family, schema and statement: so many for each family, shared evenly among its schemas."""
    dice, families = random.Random(seed), defaultdict(list)
    for schema in map(load, sources or map(bundled.source, bundled.names())):
        indices = list(plan(schema, 0).indices)
        family = Family.Name(build(schema, indices[:1])[0].family)
        families[family.removeprefix("FAMILY_").lower()].append((schema, indices))
    return [
        (family, schema.name, item.statement)
        for family, schemas in families.items()
        for schema, indices in schemas
        for item in build(schema, dice.choices(indices, k=-(-each // len(schemas))))
    ]


def ask(items: Sequence[tuple[str, str, str]], count: int = 4) -> list[Asked]:
    rows = [OptionsRow(statement=x[2], seed=n, count=count) for n, x in enumerate(items)]
    return [Asked(*x, made) for x, made in zip(items, make_all(rows).results, strict=True)]


@cache
def value(text: str) -> float:
    """Of a number such as -3/2 or (1 - 2sqrt(5))/3."""
    top, _, below = text.replace(" ", "").partition("/")
    terms = re.findall(rf"(-?)(?=[\ds])({NUMBER})?(?:sqrt\((\d+)\))?", top)
    total = sum(float(s + (n or "1")) * float(d or 1) ** 0.5 for s, n, d in terms)
    return round(total / float(below or 1), 9)


def numbers(line: str) -> list[float]:
    texts = re.split(r" or |; | [<>]?=? ", line)
    return [value(t) for t in texts if not t.isalpha()] if re.search("[a-z]", line) else []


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
        "with a surd": "sqrt" in line,
        "with 'or'": " or " in line,
        "with '>'": ">" in line,
        "with a closed end": "<=" in line or ">=" in line,
        "no solution": line == "0 = 1",
        "every number": line == "0 = 0",
        "in the statement": any(x in given for x in sizes),
        "dividing the statement's": all(divides),
        "dividing the last number": all(x and (given[-1] / x).is_integer() for x in xs),
    }


def together(statement: str, lines: Sequence[str]) -> list[dict[str, float]]:
    """The same, and how each option stands to the others."""
    seen = [alone(statement, line) for line in lines]
    values = [each["value"] for each in seen]
    sets = [sorted(numbers(line)) for line in lines]
    parts = [set(re.split(" or |; ", line)) for line in lines]
    pieces = [set(re.findall(rf"-?{NUMBER}|[<>]=?|or|sqrt", line)) for line in lines]
    forms = [re.sub(NUMBER, "", line) for line in lines]
    for n, each in enumerate(seen):
        others = [m for m in range(len(lines)) if m != n]
        each |= {f"in place {place + 1}": n == place for place in range(len(lines))}
        each |= {
            "distance from the mean": round(abs(values[n] - fmean(values)), 6),
            "distance from the median": round(abs(values[n] - median(values)), 6),
            "distance from the nearest": round(min(abs(values[n] - values[m]) for m in others), 6),
            "parts shared": sum(len(parts[n] & parts[m]) for m in others),
            "numbers shared": sum(len({*sets[n]} & {*sets[m]}) for m in others),
            "numbers and signs shared": sum(len(pieces[n] & pieces[m]) for m in others),
            "options of its form": forms.count(forms[n]),
            "a middle value": min(values) < values[n] < max(values),
            "second smallest": sum(v < values[n] for v in values) == 1,
            "second largest": sum(v > values[n] for v in values) == 1,
            "one of opposites": any(sets[m] == [-x for x in sets[n][::-1]] for m in others),
            "one of two with the same numbers": any(sets[m] == sets[n] for m in others),
            "the odd one out": forms.count(forms[n]) == 1 and len(set(forms)) == 2,
        }
    return seen


def marked(seen: Sequence[dict[str, float]]) -> Iterator[tuple[str, list[bool]]]:
    for name, first in seen[0].items():
        column = [each[name] for each in seen]
        if isinstance(first, bool):
            marks = [bool(x) for x in column]
            yield name, marks
            yield f"the only one {name}", [x and sum(marks) == 1 for x in marks]
        else:
            yield f"most {name}", [x == max(column) for x in column]
            yield f"least {name}", [x == min(column) for x in column]


def choice_edges(asked: Sequence[Asked]) -> dict[str, float]:
    """Points above chance, for picking and for avoiding by each rule. Ties are guessed among."""
    edges: dict[str, float] = defaultdict(float)
    for each in asked:
        lines = [option.line for option in each.made.options]
        for name, marks in marked(together(each.statement, lines)):
            for way, left in (("pick", marks), ("avoid", [not x for x in marks])):
                edge = left[each.made.key] / sum(left) - 1 / len(left) if any(left) else 0
                edges[f"{way} {name}"] += 100 * edge / len(asked)
    return edges


def claim_edges(asked: Sequence[Asked]) -> dict[str, float]:
    """Points above a half, for the better of calling a claim true or false by each rule."""
    truth = np.array([each.made.claim.is_true for each in asked])
    seen = [alone(each.statement, each.made.claim.option.line) for each in asked]
    calls = {"always": np.ones(len(asked), bool)}
    for name, first in seen[0].items():
        column = np.array([each[name] for each in seen])
        if isinstance(first, bool):
            calls[name] = column
        else:
            for quarter in (1, 2, 3):
                calls[f"{name} above quartile {quarter}"] = column > np.quantile(
                    column, quarter / 4
                )
    return {name: abs(100 * float(np.mean(call == truth)) - 50) for name, call in calls.items()}


def learned(features: np.ndarray, keys: np.ndarray, statements: Sequence[str]) -> float:
    """Per cent right, for a network with one hidden layer, on statements that it has not seen."""
    dice = np.random.default_rng(0)
    folds = {statement: dice.integers(3) for statement in statements}
    fold = np.array([folds[statement] for statement in statements])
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


def learned_choices(asked: Sequence[Asked]) -> float:
    rows = []
    for each in asked:
        seen = together(each.statement, [option.line for option in each.made.options])
        amounts = np.arcsinh([list(option.values()) for option in seen])
        rows.append(np.hstack([amounts, np.array([marks for _, marks in marked(seen)]).T]))
    keys = np.array([each.made.key for each in asked])
    return learned(np.array(rows), keys, [each.statement for each in asked])


def learned_claims(asked: Sequence[Asked]) -> float:
    """A claim is a choice between its features and their negatives."""
    x = np.arcsinh([[*alone(a.statement, a.made.claim.option.line).values()] for a in asked])
    x -= x.mean(0)
    keys = np.array([int(each.made.claim.is_true) for each in asked])
    signed = np.stack([np.hstack([0 * x, x]), np.hstack([x, 0 * x])], axis=1)
    return learned(signed, keys, [each.statement for each in asked])


def rule_made(asked: Sequence[Asked]) -> float:
    named = sum(bool(option.mistake) for each in asked for option in each.made.options)
    return 100 * named / sum(len(each.made.options) - 1 for each in asked)


def best(edges: dict[str, float]) -> str:
    name = max(edges, key=edges.__getitem__)
    return f"{edges[name]:+.1f} ({name})"


def report(asked: Sequence[Asked], by: str) -> None:
    groups = defaultdict(list)
    for each in asked:
        groups[getattr(each, by)].append(each)
    print(f"{by} | questions | rule-made % | best rule | learned % | claims: best rule | learned %")
    for name, some in (*sorted(groups.items()), ("all", asked)):
        choices = f"{best(choice_edges(some))} | {learned_choices(some):.1f}"
        claims = f"{best(claim_edges(some))} | {learned_claims(some):.1f}"
        print(f"{name} | {len(some)} | {rule_made(some):.0f} | {choices} | {claims}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schemas", nargs="*", type=Path, help="by default, the bundled ones")
    parser.add_argument("--each", type=int, default=1500, help="questions for each family")
    parser.add_argument("--count", type=int, default=4, help="options in a question")
    parser.add_argument("--by", choices=["family", "schema"], default="family")
    parser.add_argument("--statements", action="store_true")
    flags = parser.parse_args()
    sources = [path.read_text() for path in flags.schemas]
    items = sample(flags.each, seed=1 if flags.statements else 2, sources=sources)
    if flags.statements:
        print(*(statement for _, _, statement in items), sep="\n")
        return
    start, distinct = time.process_time(), list(dict.fromkeys(items[::40]))
    ask(distinct, flags.count)
    print(f"{(time.process_time() - start) / len(distinct) * 1000:.1f} ms of CPU an item")
    report(ask(items, flags.count), flags.by)


if __name__ == "__main__":
    main()
