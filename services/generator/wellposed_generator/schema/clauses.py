"""Reads a schema's clauses, each by itself. The loader checks how they fit together."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from wellposed.v1.item_pb2 import Family, Verdict
from wellposed_generator.schema import blocks
from wellposed_generator.schema.errors import Position, SchemaError, suggestion
from wellposed_generator.schema.expressions import Expression, read_condition
from wellposed_generator.schema.limits import MAX_NAME
from wellposed_generator.schema.model import Reason, TagRule, Variable
from wellposed_generator.schema.templates import read_solution, read_statement
from wellposed_generator.schema.tokens import Budget, Cursor, Token
from wellposed_generator.schema.trees import Template

FAMILIES = {name.removeprefix("FAMILY_").lower(): value for name, value in Family.items() if value}
WAIVABLE = {
    name: Verdict.Value("VERDICT_" + name.upper().replace("-", "_"))
    for name in (
        "identity",
        "extraneous-root",
        "no-real-roots",
        "no-solution",
        "double-root",
        "irrational-roots",
    )
}
_CLAUSES = (
    *("schema", "title", "family", "answer", "param", "require", "ask"),
    *("statement", "solution", "allow", "tags", "difficulty", "grade"),
)
_LAST_GRADE = 13
# kiln's `{poly}` was the left side alone, so its files say "{poly} = 0".
_PLACEHOLDER = re.compile(r"\{\s*(?:poly|statement)\s*\}(?:\s*[=＝]\s*[0０](?![./]?\d))?")
# Mathematics that touches the statement would be printed as part of it, but never certified.
_JOINED = re.compile(
    r"\{statement\}\s*[-−+*/^=＝<>≤≥≠]=?\s*[-−(]?\d|\d(?:\s*[=＝+*]\s*)?\{statement\}"
)
_OTHER_HOLE = re.compile(r"\{(?!\s*(?:poly|statement)\s*\})\s*([A-Za-z_]\w*)\s*\}")


@dataclass
class Clauses:
    """What has been read. Titles and prompts are by language, with "" for the schema's own."""

    places: dict[str, Position] = field(default_factory=dict)
    name: str = ""
    family: str = ""
    grade: int | None = None
    titles: dict[str, str] = field(default_factory=dict)
    prompts: dict[str, str] = field(default_factory=dict)
    variables: list[Variable] = field(default_factory=list)
    answer_names: list[str] = field(default_factory=list)
    requirements: list[Expression] = field(default_factory=list)
    statements: tuple[Template, ...] = ()
    solutions: tuple[Template, ...] | None = None
    allow: set[str] = field(default_factory=set)
    tags: list[TagRule] = field(default_factory=list)
    reasons: list[Reason] | None = None


def read_clauses(cursor: Cursor) -> Clauses:
    clauses = Clauses()
    while cursor.next.kind != "end":
        if not cursor.sees(*_CLAUSES):
            near = suggestion(cursor.next.text, _CLAUSES) if cursor.next.kind == "name" else ""
            raise cursor.unexpected(f"a clause ({', '.join(_CLAUSES)}){near}")
        keyword = cursor.advance()
        language = ""
        if keyword.text in ("title", "ask"):
            code = blocks.read_language(cursor, "a string in double quotes, or a language code")
            language = code.text if code else ""
        clause = f"{keyword.text} {language}".strip()
        if first := clauses.places.get(clause):
            raise SchemaError(
                *keyword.at,
                f"the clause '{clause}' is repeated; expected only the one on line {first.line}",
            )
        blocks.check_count(len(clauses.places), keyword.at)
        clauses.places[clause] = keyword.at
        _read_clause(cursor, keyword.text, language, clauses)
        cursor.accept(";")
    return clauses


def _read_clause(cursor: Cursor, keyword: str, language: str, clauses: Clauses) -> None:
    match keyword:
        case "schema":
            clauses.name = blocks.read_text(cursor, "the schema's name").text
        case "title":
            clauses.titles[language] = blocks.read_text(cursor, "the title").text
        case "ask":
            clauses.prompts[language] = _prompt(blocks.read_text(cursor, "the question"))
        case "family":
            clauses.family = _read_family(cursor)
        case "grade":
            clauses.grade = blocks.read_count(cursor, _LAST_GRADE, least=1)
        case "answer" | "param":
            variables = list(blocks.read_variables(cursor))
            clauses.variables += variables
            if keyword == "answer":
                clauses.answer_names = [variable.name for variable in variables]
        case "require":
            clauses.requirements = blocks.read_requirements(cursor)
        case "statement":
            clauses.statements = _read_statements(cursor)
        case "solution":
            clauses.solutions = _read_solutions(cursor)
        case "allow":
            clauses.allow.add(_read_verdict(cursor))
            while cursor.accept(","):
                clauses.allow.add(_read_verdict(cursor))
        case "tags":
            clauses.tags = blocks.read_tags(cursor)
        case "difficulty":
            clauses.reasons = blocks.read_reasons(cursor)


def _prompt(string: Token) -> str:
    if other := _OTHER_HOLE.search(string.text):
        raise SchemaError(
            string.at.line,
            string.at.column + 1 + other.start(),
            f"found the placeholder {{{other[1][:40]}}}; expected {{statement}} or {{poly}}",
        )
    prompt, count = _PLACEHOLDER.subn("{statement}", string.text)
    if not count:
        message = "the question has no placeholder; expected {statement} or {poly} in it"
        raise SchemaError(*string.at, message)
    if joined := _JOINED.search(prompt):
        raise SchemaError(
            *string.at,
            f"'{joined[0]}' adds mathematics to the problem, which no verifier would see; "
            "expected only prose here, and the whole problem in a `statement` clause",
        )
    return prompt


def _read_family(cursor: Cursor) -> str:
    choices = f"one of {', '.join(FAMILIES)}"
    name = cursor.take("name", f"a family: {choices}")
    if name.text not in FAMILIES:
        near = suggestion(name.text, FAMILIES)
        raise SchemaError(*name.at, f"unknown family '{name.text}'; expected {choices}{near}")
    return name.text


def _read_solutions(cursor: Cursor) -> tuple[Template, ...]:
    if cursor.accept("none"):
        return ()
    return _read_templates(cursor, "a solution", read_solution)


def _read_statements(cursor: Cursor) -> tuple[Template, ...]:
    *others, last = statements = _read_templates(cursor, "the statement", read_statement)
    for statement in others:
        if statement.condition is None:
            message = (
                "another statement follows this one; expected 'when' and a condition after it, "
                "or one string with ';' between the equations of a system"
            )
            raise SchemaError(*statement.at, message)
        if statement.letters != last.letters:
            raise SchemaError(
                *statement.at,
                f"found the unknowns {', '.join(statement.letters)}; "
                f"expected those of the last statement, {', '.join(last.letters)}",
            )
    if last.condition is not None:
        message = "the last statement stands for all other cases; expected no 'when' after it"
        raise SchemaError(*last.at, message)
    return statements


def _read_templates(
    cursor: Cursor, what: str, read: Callable[[Token, Budget], Template]
) -> tuple[Template, ...]:
    templates: list[Template] = []
    while not templates or cursor.accept(",") or cursor.next.kind == "string":
        blocks.check_count(len(templates), cursor.next.at)
        template = read(blocks.read_text(cursor, what), cursor.budget)
        if cursor.accept("when"):
            template = replace(template, condition=read_condition(cursor))
        templates.append(template)
    return tuple(templates)


def _read_verdict(cursor: Cursor) -> str:
    choices = f"one of {', '.join(WAIVABLE)}"
    first = cursor.take("name", choices)
    name = first.text
    while len(name) < MAX_NAME and cursor.accept("-"):
        name += "-" + cursor.take("name", choices).text
    if name not in WAIVABLE:
        near = suggestion(name, WAIVABLE)
        raise SchemaError(*first.at, f"'{name}' cannot be allowed; expected {choices}{near}")
    return name
