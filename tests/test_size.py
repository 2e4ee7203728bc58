"""Students read bdlib, so its numerical part has a budget."""

import ast
from pathlib import Path

import bdlib

PACKAGE = Path(bdlib.__file__).parent


def lines_of_code(source):
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
            lines[node.lineno - 1 : node.end_lineno] = [""] * (node.end_lineno - node.lineno + 1)
    return sum(1 for line in lines if line.strip() and not line.strip().startswith("#"))


def test_blanks_comments_and_docstrings_do_not_count():
    assert lines_of_code('def f():\n    """One.\n\n    Two."""\n\n    # why\n    return 1  # what\n') == 2


def test_the_numerical_part_is_within_its_budget():
    sources = set(PACKAGE.rglob("*.py")) - set(PACKAGE.glob("book/**/*.py"))
    assert sum(lines_of_code(path.read_text("utf-8")) for path in sources) <= 3000
