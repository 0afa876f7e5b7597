"""Whatever a real IPython or CPython makes of a file, the sandbox makes the same of it."""

import json
import random
import subprocess
import sys
from textwrap import indent

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from sandbox import Program, Returned
from tests.code.saving import notebook

NOTEBOOKS = 60
ORACLE = """
import contextlib, io, json, os, sys, tempfile
from IPython.core.interactiveshell import InteractiveShell

shell, answers = InteractiveShell.instance(), []
for cells in json.load(sys.stdin):
    os.chdir(tempfile.mkdtemp(dir=sys.argv[1]))
    sys.path.insert(0, os.getcwd())
    shell.reset()
    with contextlib.redirect_stdout(io.StringIO()):
        for cell in cells:
            shell.run_cell(cell)
    answers.append(shell.user_ns["f"]())
print(json.dumps(answers))
"""


def prompted(code, first, rest):
    return "".join(
        (rest if line.startswith(" ") else first) + line for line in code.splitlines(keepends=True)
    )


# Each makes cells that define what `code` does. `file` is a module's name of their own.
HABITS = (
    lambda code, file: [code],
    lambda code, file: [indent(code, "  ")],
    lambda code, file: [f"\n\n{code}"],
    lambda code, file: [prompted(code, ">>> ", "... ")],
    lambda code, file: [prompted(code, "In [7]: ", "   ...: ")],
    lambda code, file: [f"%%time\n{code}"],
    lambda code, file: [f"\n%%capture output\n%%time\n{code}"],
    lambda code, file: [f"%%prun -q\n{code}"],
    lambda code, file: [f"%pwd\n!true \\\n  it's\nwhere = %pwd\n{code}len?"],
    lambda code, file: [f"if True:\n    %precision 3\n{indent(code, '    ')}"],
    lambda code, file: [code, f"%%html\n{code.replace('return', 'return -1 or')}"],
    lambda code, file: [f"%%writefile {file}.py\n{code}", f"from {file} import *"],
    lambda code, file: [f"%%writefile {file}.py\n{code}", f"%run {file}.py"],
    lambda code, file: [f'%%file "{file}.py"\n{code}', f"%run -i {file}"],
    lambda code, file: [f"%%writefile {file}.py\n{code}", f"run {file}.py"],
    lambda code, file: [
        f"%%writefile {file}.py\n1 / 0",
        f"%%file {file}.py\n{code}",
        f"%run {file}",
    ],
    lambda code, file: [
        *(f"%%writefile -a {file}.py\n{line}\n" for line in code.splitlines()),
        f"from {file} import *",
    ],
)
# A file that is run has names of its own, unless it is run with -i.
LAST_CELLS = ("", "%time N0 = 50", "N1 = %time N1 + 7", "%timeit -n1 -r1 N2 = 0")


def random_notebook(number):
    rng, cells = random.Random(number), []
    for part in range(3):
        habit = HABITS[(number + part * rng.randrange(len(HABITS))) % len(HABITS)]
        code = f"N{part} = {rng.randrange(9)}\ndef g{part}():\n    return 10 * N{part} + {part}\n"
        cells += habit(code, f"module_{number}_{part}")
    return [*cells, rng.choice(LAST_CELLS), "def f():\n    return [g0(), g1(), g2(), N0, N1, N2]"]


@pytest.fixture(scope="module")
def in_ipython(tmp_path_factory):
    notebooks, folder = list(map(random_notebook, range(NOTEBOOKS))), tmp_path_factory.mktemp("lab")
    output = subprocess.check_output(
        [sys.executable, "-c", ORACLE, folder],
        input=json.dumps(notebooks),
        env={"IPYTHONDIR": str(folder), "PATH": "/usr/bin:/bin"},
        text=True,
    )
    return list(zip(notebooks, json.loads(output.splitlines()[-1]), strict=True))


def format_3(*cells):
    sheet = {"cells": [{"cell_type": "code", "input": [cell]} for cell in cells]}
    return json.dumps({"metadata": {}, "nbformat": 3, "worksheets": [sheet]}).encode()


def exported(*cells):
    """nbconvert writes what IPython's transformers make of each cell."""
    transform = TransformerManager().transform_cell
    return "".join(f"\n# In[ ]:\n\n\n{transform(cell)}\n" for cell in cells).encode()


def answer_of(sandbox, content):
    with sandbox.run() as run:
        run.load(Program("upload", content), "f")
        return run.call([()])[0]


@pytest.mark.parametrize("save", [notebook, format_3, exported])
def test_a_notebook_means_what_it_does_in_ipython(sandbox, in_ipython, save):
    for cells, expected in in_ipython:
        assert answer_of(sandbox, save(*cells)) == Returned(expected), cells


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("iso-8859-2", "śląsk"), ("cp1252", "añejo"), ("koi8-r", "сосед"), ("shift_jis", "距離")],
)
@pytest.mark.parametrize(
    "head", ["# -*- coding: {} -*-\n", "#!/usr/bin/python\r\n# vim: set fileencoding={} :\r\n"]
)
def test_a_script_is_decoded_as_cpython_does_it(sandbox, head, encoding, word):
    content = f"{head.format(encoding)}{word} = {word!r}\ndef f(): return {word}\n".encode(encoding)
    exec(content, namespace := {})
    assert answer_of(sandbox, content) == Returned(namespace["f"]()) == Returned(word)
