"""`solve_equations`, `simplify` and `limit`: reads their text here, and sends SymPy only trees."""

import re
from typing import Final

from wellposed_verifier.algebra.tools.exact import solve_exactly
from wellposed_verifier.algebra.tools.formulas import names_in, read_formula, read_relations, sides
from wellposed_verifier.algebra.tools.outcomes import Found, ToolError, bad, past_limit, undecidable
from wellposed_verifier.algebra.tools.words import NAME
from wellposed_verifier.algebra.workers import SECONDS, OverrunError, WorkerError, Workers

MAX_UNKNOWNS: Final = 12
MAX_EQUATIONS: Final = 24
# Not the grader's, so that a busy model never keeps a learner's answer waiting.
WORKERS: Final = Workers("wellposed_verifier.algebra.tools.symbolic.worker")
_ONE_SIDED: Final = re.compile(r"(.*?[^\s^])\s*\^?\s*([-+])\s*")


def solve_equations(exprs: list[str], vars: list[str] | None) -> Found:
    declared = [_name(name) for entry in vars or [] for name in entry.replace(",", " ").split()]
    relations = [relation for text in exprs for relation in read_relations(text, declared)]
    present = names_in(*sides(relations))
    unknowns = list(dict.fromkeys(declared)) or present
    if len(unknowns) > MAX_UNKNOWNS:
        raise past_limit("the system", MAX_UNKNOWNS, "unknowns")
    if len(relations) > MAX_EQUATIONS:
        raise past_limit("the system", MAX_EQUATIONS, "equations")
    if absent := [name for name in unknowns if name not in present]:
        raise bad(f"vars has {absent[0]}, which is in none of the equations")
    return solve_exactly(relations, unknowns) or ask("solve", relations, unknowns)


def simplify(expr: str) -> Found:
    return ask("simplify", read_formula(expr))


def limit(expr: str, var: str, to: str) -> Found:
    name, side = _name(var.strip()), ""
    if match := _ONE_SIDED.fullmatch(to):
        to, side = match.groups()
    formula, point = read_formula(expr, [name]), read_formula(to, [name])
    if name in names_in(point):
        raise bad(f"to cannot hold {name} itself")
    return ask("limit", formula, name, point, side)


def _name(text: str) -> str:
    if not NAME.fullmatch(text):
        raise bad(f"{text[:30]!r} is not a name, such as x, x_1 or price")
    return text


def ask(question: str, *trees: object) -> Found:
    try:
        reply: Found | ToolError = WORKERS.reply(question, trees)
    except OverrunError:
        raise ToolError("timeout", f"the work is past the limit of {SECONDS:g} s") from None
    except WorkerError:
        raise undecidable("the process that runs SymPy ended without an answer") from None
    if isinstance(reply, ToolError):
        raise reply
    return reply
