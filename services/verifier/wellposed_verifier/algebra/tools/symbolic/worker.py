"""The program of a tool's worker."""

from collections.abc import Callable
from typing import Any, Final

from wellposed_verifier.algebra.tools.formulas import read_formula
from wellposed_verifier.algebra.tools.outcomes import Found, ToolError, undecidable
from wellposed_verifier.algebra.tools.symbolic.limits import limit
from wellposed_verifier.algebra.tools.symbolic.simplifying import simplify
from wellposed_verifier.algebra.tools.symbolic.solving import solve
from wellposed_verifier.algebra.workers import serve

_QUESTIONS: Final[dict[str, Callable[..., Found]]] = {
    "solve": solve,
    "simplify": simplify,
    "limit": limit,
}


def answer(question: str, trees: tuple[Any, ...]) -> Found | ToolError:
    try:
        return _QUESTIONS[question](*trees)
    except ToolError as error:
        return error
    except (MemoryError, OverflowError, RecursionError):
        return ToolError("too_large", "the work is past the limit on SymPy's memory")
    except Exception as error:
        # SymPy gives up by raising, and in many ways.
        return undecidable(f"SymPy could not work it out ({type(error).__name__})")


if __name__ == "__main__":
    # The first simplification loads much of SymPy, which is no part of any call's time.
    simplify(read_formula("sin(x)^2 + 1"))
    serve(answer)
