"""Which statements are run for an answer. The code here is harmless, so it runs in this process."""

import pytest
from hypothesis import given, strategies as st

from assignments._notebook import Cell
from assignments.running._guest import load
from assignments.running._readings import Program

SETUP = Cell("code", "import math\nRATE = 2", ("setup",))
ANSWER = "def worth(values):\n    return max(RATE * math.floor(sum(values)), 0)"
BLANK = 'def worth(values):\n    """To do."""\n    ...'
NEVER = "raise SystemExit('scratch work was run')"
SCRATCH = [
    "worth = worth([1])",
    "for worth in range(3): pass",
    "worth = 0.5",
    "del worth",
    "sum = 0",
    "max = 0",
    "open = []",
    "math = None",
    "math.floor = None",
    "RATE = 99",
    "values = input()",
    "from google.colab import drive",
    "!pip install something",
    "%matplotlib inline",
    "worth?",
    "print('unclosed'",
    "if True:",
    "def helper[T](x: T): pass",
    "def broken(:",
    BLANK,
    NEVER,
]


@pytest.fixture(scope="module", autouse=True)
def scratch_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("scratch"))
        yield


def outcomes(*sources):
    """For each reading, what `worth([1, 2])` gives, or the errors. The right value is 6."""
    for reading in Program([SETUP], [Cell("code", source) for source in sources], ["worth"]).readings(
        "worth"
    ):
        namespace = {}
        errors = load([statement.source for statement in reading.statements], ["worth"], namespace)
        try:
            yield errors or namespace["worth"]([1, 2])
        except Exception as error:
            yield type(error).__name__


@pytest.mark.parametrize("scratch", SCRATCH)
@pytest.mark.parametrize("joint", ["\n", None], ids=["same cell", "own cell"])
def test_scratch_work_above_and_below_is_never_run(scratch, joint):
    cells = [scratch, ANSWER, scratch]
    assert next(outcomes(*([joint.join(cells)] if joint else cells))) == 6


@given(
    st.lists(st.sampled_from(SCRATCH), max_size=6).flatmap(lambda cells: st.permutations([*cells, ANSWER]))
)
def test_no_mixture_of_scratch_cells_changes_an_answer(cells):
    assert next(outcomes(*cells)) == 6


@pytest.mark.parametrize(
    "cells",
    [
        ["def worth(v): return helper(v)", "def helper(v): return 6"],
        [
            "def helper(v): return 6",
            "def worth(v): return helper(v)",
            "def helper(v): return 0",
            "helper = 1",
        ],
        ["@cache\ndef six(): return 6\ndef worth(v): return six()", "from functools import cache"],
        [
            "table = {}\nfor i in range(4):\n    table[i] = 2 * i",
            "def worth(v): return table[3]",
            "table = 0",
        ],
        ["table = [0]\ntable.append(6)\ndef worth(v): return table[-1]"],
        ["input()\nfrom math import factorial", "def worth(v): return factorial(3)"],
        ["from math import *", NEVER, "def worth(v): return factorial(3)"],
        ["import os.path\nimport os.nowhere as other", "def worth(v): return len(os.path.join('ab', 'cde'))"],
        ["def make(n): return lambda v: n", "worth = make(6)"],
        ["%%time\n" + ANSWER],
        ["def log(*text): pass", "def worth(v):\n    %time log(v)\n    return 6"],
        ["    def worth(v):\n        return 6"],
        ["def worth(v): return 0", ANSWER],
        [ANSWER + "\nworth = float(3)"],
    ],
)
def test_what_an_answer_needs_is_run_wherever_it_is(cells):
    assert next(outcomes(*cells)) == 6


@pytest.mark.parametrize(
    "cells",
    [
        [ANSWER, *["def worth(v): return 0"] * 5],
        ["def helper(): return 0", "def worth(v): return helper()", "def helper(): return 6"],
        ["def worth(v): return 3", "worth = (lambda f: lambda v: 2 * f(v))(worth)"],
        ["def prepare():\n    global SIX\n    SIX = 6\nprepare()", "def worth(v): return SIX"],
        ["max = 6", "def worth(v): return max"],
        ["table = [6]", "table.clear()", "def worth(v): return table[0]"],
        ["six = 6", f"for six in range(3): {NEVER}", "def worth(v): return six"],
        [
            "%%writefile six.txt\n6",
            "def worth(v): return int(__import__('pathlib').Path('six.txt').read_text())",
        ],
    ],
)
def test_a_later_reading_finds_what_the_first_misses(cells):
    first, *later = outcomes(*cells)
    assert first != 6 and 6 in later


def test_a_blank_answer_has_no_reading():
    assert not list(outcomes(BLANK, "worth = worth([1])"))


def test_an_answer_that_cannot_be_parsed_fails_with_the_cause():
    ((_, (kind, _)),) = next(outcomes("def worth(values:\n    return 6"))
    assert kind == "SyntaxError"


@pytest.mark.parametrize("monster", ["(" * 5000, "x = " + "-" * 50_000 + "1", "x = 1" + "+1" * 50_000, "\0"])
def test_code_that_defeats_the_parser_costs_only_its_cell(monster):
    assert next(outcomes(monster, ANSWER)) == 6
