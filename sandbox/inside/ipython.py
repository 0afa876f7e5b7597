"""Reads IPython's syntax with IPython's own transformers, and says what its magics amount to.

Only those two modules are loaded. The whole of IPython would add a third of a second to the start
of each fork server, and a shell that a confined child could not use.
"""

import ast
import importlib
import importlib.util
import re
import shlex
import sys
from contextlib import suppress
from typing import Any, NamedTuple

RUN, RUN_HERE = "_run", "_run_here"  # Importing from these packages does what `%run` does.

# The code in these cells runs, in one way or another. Any other holds no Python.
RUN_THEIR_CELL = frozenset({"time", "timeit", "capture", "prun", "python", "python3"})
WRITE_THEIR_CELL = frozenset({"writefile", "file"})

_PYLAB = (
    "import numpy, numpy as np; from numpy import *; "
    "from builtins import abs, bool, bytes, max, min, pow, round"
)
_AUTOMAGIC = re.compile(r"(pip3?|conda) install\b|(run|cd|pylab|matplotlib) +[\w\"'./-]")


def _load_transformers() -> Any:
    bare_packages = ("IPython", "IPython.core", "IPython.utils")
    for name in bare_packages:  # Made, but not run.
        if spec := importlib.util.find_spec(name):
            sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        return importlib.import_module("IPython.core.inputtransformer2")
    finally:
        for name in [name for name in sys.modules if name.partition(".")[0] == "IPython"]:
            del sys.modules[name]


_transformers = _load_transformers()
_manager = _transformers.TransformerManager()


class Magic(NamedTuple):
    name: str
    line: str
    body: str = ""


def without_prompts(text: str) -> str:
    """Take off pasted prompts and a stray indentation. Every line keeps its number."""
    lines = [line + "\n" for line in text.split("\n")]
    start = next((n for n, line in enumerate(lines) if line.strip()[:1] not in ("", "#")), 0)
    before, lines = lines[:start], lines[start:]
    # IPython 9 takes off only what all lines share. Older ones, as in Colab, take the first's.
    indent = lines[0][: len(lines[0]) - len(lines[0].lstrip(" \t"))]
    for place, line in enumerate(lines):
        if line[0] not in " \t\n#" and indent != " ":
            break  # From here on, such an indentation is that of a block.
        lines[place] = line.removeprefix(indent)
    for transform in _manager.cleanup_transforms:
        lines = transform(lines)
    return "".join(before + lines)[:-1]


def as_python(line: str) -> str | None:
    """The call that IPython makes of a line which Python cannot read. None if it cannot either."""
    code = line.lstrip()
    with suppress(SyntaxError, RuntimeError, ValueError, IndexError):
        escaped = f"%{code}" if _AUTOMAGIC.match(code) else code
        call = "".join(_manager.do_token_transforms([escaped + "\n"])).rstrip("\n")
        if "get_ipython()" in call and call != code:
            return line[: len(line) - len(code)] + call
    return None


def magic_in(node: ast.AST) -> Magic | None:
    """The magic that a call of `get_ipython()` stands for. A shell command is one too."""
    match node:
        case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), arguments):
            words = [each.value for each in arguments if isinstance(each, ast.Constant)]
            match method, words:
                case "run_line_magic" | "run_cell_magic", [str(), str(), *_]:
                    return Magic(*map(str, words[:3]))
                case "magic", [str(line)]:
                    return Magic(*line.lstrip("%").partition(" ")[::2])
            return Magic(method, "")
    return None


def statements_of(magic: Magic) -> list[ast.stmt] | None:
    """What a line magic does to the notebook's names. None if that is nothing."""
    if magic.name == "pylab":
        return ast.parse(_PYLAB).body
    if magic.name == "time":
        with suppress(SyntaxError):
            return ast.parse(magic.line.strip()).body
    if magic.name == "run":
        options, file = options_and_file(magic)
        parts = [part.partition(".")[0] for part in re.split(r"[/\\]", file)]
        package = RUN_HERE if "-i" in options else RUN
        return [ast.ImportFrom(f"{package}.{parts[-1]}", [ast.alias("*")], 0)]
    return None


def options_and_file(magic: Magic) -> tuple[list[str], str]:
    try:
        words = [word.strip("\"'") for word in shlex.split(magic.line, posix=False)]
    except ValueError:
        words = []
    files = [word for word in words if not word.startswith("-")]
    return [word for word in words if word.startswith("-")], next(iter(files), "")
