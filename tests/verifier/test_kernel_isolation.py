import ast
import sys
from pathlib import Path

from wellposed_verifier import kernel

NODES = [
    node
    for source in Path(kernel.__file__).parent.rglob("*.py")
    for node in ast.walk(ast.parse(source.read_text()))
]


def test_the_kernel_imports_only_the_standard_library():
    imported = {alias.name for n in NODES if isinstance(n, ast.Import) for alias in n.names}
    origins = [node for node in NODES if isinstance(node, ast.ImportFrom)]
    imported |= {node.module for node in origins if node.level == 0}
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names
    assert {node.level for node in origins} == {0, 1}


def test_the_kernel_names_nothing_that_does_io_runs_text_or_makes_a_float():
    names = {node.id for node in NODES if isinstance(node, ast.Name)}
    assert "isinstance" in names
    assert not names & {"open", "print", "input", "eval", "exec", "__import__", "float"}
