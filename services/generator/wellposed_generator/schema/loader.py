"""Puts a schema's clauses together, and checks that they fit."""

import re
from collections.abc import Collection, Iterable

from wellposed_generator.schema.clauses import FAMILIES, WAIVABLE, Clauses, read_clauses
from wellposed_generator.schema.errors import Position, SchemaError, suggestion
from wellposed_generator.schema.expressions import Expression, names_in
from wellposed_generator.schema.families import BUILT_IN, built_in_clauses
from wellposed_generator.schema.limits import MAX_BYTES, MAX_DIGITS, TOO_LARGE
from wellposed_generator.schema.model import Derived, Schema, Translations, Variable
from wellposed_generator.schema.tokens import Budget, Cursor, tokenize
from wellposed_generator.schema.trees import Template

_START = Position(1, 1)
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
_REQUIRED = {
    "schema": 'schema "my_problems"',
    "family": "family quadratic",
    "ask": 'ask "Solve {statement}"',
}


def load(text: str) -> Schema:
    """Reads a schema, or raises SchemaError for its first fault."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise SchemaError(*_START, "the schema is over the limit of 1 MB")
    text = _LINE_END.sub("\n", text.removeprefix("\ufeff")).rstrip()
    cursor = Cursor(tokenize(text, _START), Budget())
    clauses = read_clauses(cursor)
    _check_variables(clauses.variables)
    _check_uses(clauses)
    for clause, example in _REQUIRED.items():
        if clause not in clauses.places:
            message = f"the clause '{clause}' is missing; expected one such as {example}"
            raise SchemaError(*cursor.next.at, message)
    statements = clauses.statements or _add_built_in(clauses)
    return Schema(
        name=clauses.name,
        family=FAMILIES[clauses.family],
        grade=clauses.grade,
        title=clauses.titles.get("", clauses.name),
        titles=_translations(clauses.titles),
        prompt=clauses.prompts[""],
        prompts=_translations(clauses.prompts),
        variables=tuple(clauses.variables),
        requirements=tuple(clauses.requirements),
        statements=statements,
        solutions=clauses.solutions,
        answer_names=_answer_names(clauses, statements[0]),
        allow=tuple(sorted(WAIVABLE[name] for name in clauses.allow)),
        tags=tuple(sorted(clauses.tags, key=lambda tag: tag.name)),
        reasons=tuple(clauses.reasons or ()),
    )


def _translations(texts: dict[str, str]) -> Translations:
    return tuple((language, text) for language, text in texts.items() if language)


def _check_variables(variables: list[Variable]) -> None:
    names = [variable.name for variable in variables]
    earlier: dict[str, Position] = {}
    combinations = 1
    for variable in variables:
        name, at = variable.name, variable.at
        if name.startswith("_"):
            raise SchemaError(*at, f"found '{name}'; expected a name that starts with a letter")
        if name in earlier:
            raise SchemaError(
                *at,
                f"the name '{name}' is repeated; expected a new one, "
                f"as it is already defined on line {earlier[name].line}",
            )
        if isinstance(variable, Derived):
            _check_defined([variable.expression], earlier, later=names)
        elif (combinations := combinations * variable.size) >= TOO_LARGE:
            message = f"the number of combinations is over the limit of {MAX_DIGITS:,} digits"
            raise SchemaError(*at, message)
        earlier[name] = at


def _check_uses(clauses: Clauses) -> None:
    """Unlike a derived variable, these may use any variable, wherever it is declared."""
    names = [variable.name for variable in clauses.variables]
    _check_defined(clauses.requirements, names)
    for template in (*clauses.statements, *(clauses.solutions or ())):
        _check_defined(template.holes, names)
        _check_defined([template.condition] if template.condition else (), names)
    _check_defined((tag.condition for tag in clauses.tags), names)
    _check_defined((reason.condition for reason in clauses.reasons or ()), names)


def _check_defined(
    expressions: Iterable[Expression], known: Collection[str], later: Collection[str] = ()
) -> None:
    for use in (use for expression in expressions for use in names_in(expression)):
        if use.name in known:
            continue
        if use.name in later:
            message = f"'{use.name}' is used before it is defined; expected an earlier name"
        else:
            message = (
                f"undefined variable '{use.name}'; expected a name from 'answer' or 'param'"
                + suggestion(use.name, known)
            )
        raise SchemaError(*use.at, message)


def _add_built_in(clauses: Clauses) -> tuple[Template, ...]:
    """Adds the family's own variables, tags and reasons, and returns its statement."""
    family, at = clauses.family, clauses.places["family"]
    if family not in BUILT_IN:
        raise SchemaError(
            *at,
            f"the family '{family}' has no built-in statement; "
            'expected a clause such as statement "{a}x + {b} = {c}"',
        )
    form, params, _ = BUILT_IN[family]
    names = {variable.name for variable in clauses.variables}
    if missing := [f"'{param}'" for param in params if param not in names]:
        raise SchemaError(
            *at,
            f"missing param {', '.join(missing)}; without a 'statement', the family '{family}' "
            f"means {form} and expects the params {', '.join(params)}",
        )
    built_in = built_in_clauses(family, clauses.allow, at)
    clauses.variables += built_in.variables
    clauses.tags = list({tag.name: tag for tag in built_in.tags + clauses.tags}.values())
    if clauses.reasons is None:
        clauses.reasons = built_in.reasons
    return built_in.statements


def _answer_names(clauses: Clauses, statement: Template) -> tuple[str, ...]:
    """The variables that make up the answers where there is no `solution`."""
    names = tuple(clauses.answer_names)
    if clauses.solutions is not None:
        return names
    at = clauses.places.get("answer", clauses.places["family"])
    if clauses.family == "inequality":
        message = 'an inequality has intervals; expected a clause such as solution "(-inf, {r}]"'
        raise SchemaError(*at, message)
    if not names:
        raise SchemaError(*at, "no answer is declared; expected an 'answer' variable or 'solution'")
    if clauses.family == "system" and len(names) != len(statement.letters):
        raise SchemaError(
            *at,
            f"found the answer variables {', '.join(names)}; expected one for each of the "
            f"unknowns {', '.join(statement.letters)}, or a 'solution' clause",
        )
    # A tuple follows the unknowns' order, which names such as `y` then `x` must not upset.
    return statement.letters if set(names) == set(statement.letters) else names
