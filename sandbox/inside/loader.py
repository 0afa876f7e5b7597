"""Loads a program one top-level statement at a time, so that a broken demo costs nothing."""

import __future__

import ast
import inspect
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from .console import NoInput
from .wire import MAX_LISTED, MAX_MESSAGE_CHARACTERS

_FILENAME = "<submission>"
_MODULE = "submission"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_REASONS = {
    ImportError: "import",
    NoInput: "input",
    SystemExit: "exit",
    OSError: "file",
    MemoryError: "memory",
}


class Statement(NamedTuple):
    node: ast.stmt
    code: CodeType


def decode(content: bytes) -> str:
    return UnicodeDammit(content, user_encodings=["utf-8", "cp1250"]).unicode_markup or ""


def parse(source: str) -> list[Statement]:
    nodes: list[ast.stmt] = []
    for node in ast.parse(source, _FILENAME).body:
        if isinstance(node, ast.Import):  # One missing library must not take the others with it.
            nodes.extend(ast.copy_location(ast.Import([name]), node) for name in node.names)
        else:
            nodes.append(node)
    # Annotations stay unevaluated, since they may name a library that is missing here.
    flags = __future__.annotations.compiler_flag
    return [
        Statement(node, compile(ast.Module([node], []), _FILENAME, "exec", flags)) for node in nodes
    ]


def describe_syntax_error(error: Exception, source: str) -> list[object]:
    if not isinstance(error, SyntaxError):
        return [None, describe(error)[1], ""]
    lines = source.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    text = lines[error.lineno - 1] if error.lineno and error.lineno <= len(lines) else ""
    return [error.lineno, error.msg[:MAX_MESSAGE_CHARACTERS], text[:MAX_MESSAGE_CHARACTERS]]


def new_namespace(filename: str) -> dict[str, object]:
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = filename
    return vars(module)


def execute(
    statements: list[Statement],
    namespace: dict[str, object],
    fatal: dict[int, str],
    cautious: bool,
    announce: Callable[[int], None],
) -> list[list[object]]:
    """Returns the skipped statements.

    `fatal` gives the reason for each statement that ended an earlier try. A `cautious` try also
    leaves out whatever looks like a demo after the last of those.
    """
    own_names = {node.name for node, _ in statements if isinstance(node, _DEFINITIONS)}
    skipped: list[list[object]] = []
    for index, (node, code) in enumerate(statements):
        if index in fatal:
            skipped.append([node.lineno, fatal[index], "", ""])
        elif cautious and index > max(fatal) and _looks_like_a_demo(node, own_names):
            skipped.append([node.lineno, "time", "", ""])
        else:
            announce(index)
            try:
                exec(code, namespace)
            except BaseException as error:
                skipped.append([node.lineno, _reason(error), *describe(error)[:2]])
    return skipped[:MAX_LISTED]


def _looks_like_a_demo(node: ast.stmt, own_names: set[str]) -> bool:
    return not isinstance(node, _DEFINITIONS) and any(
        isinstance(part, ast.While | ast.Expr)
        or (isinstance(part, ast.Call) and getattr(part.func, "id", None) in own_names)
        for part in ast.walk(node)
    )


def _reason(error: BaseException) -> str:
    return next((word for kind, word in _REASONS.items() if isinstance(error, kind)), "error")


def describe(error: BaseException) -> tuple[str, str, int | None]:
    """The exception's name, its message, and the innermost line of the program that it passed."""
    line = None
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == _FILENAME:
            line = number
    try:
        message = str(error)
    except Exception:  # The program wrote this __str__.
        message = ""
    return type(error).__name__, message[:MAX_MESSAGE_CHARACTERS], line


def defined_functions(namespace: dict[str, object]) -> list[list[object]]:
    """The name and parameters of each function that the program defined itself."""
    functions: list[list[object]] = []
    for name, value in list(namespace.items()):
        with suppress(Exception):  # Unwrapping can run the program's own __getattr__.
            function = inspect.unwrap(value) if callable(value) else None
            if isinstance(function, FunctionType) and function.__module__ == _MODULE:
                functions.append([name, _parameters(function)])
    return functions[:MAX_LISTED]


def _parameters(function: FunctionType) -> list[str]:
    positional = function.__code__.co_argcount
    names, rest, options = inspect.getargs(function.__code__)
    return [
        *names[:positional],
        *([f"*{rest}"] if rest else []),
        *names[positional:],
        *([f"**{options}"] if options else []),
    ][:MAX_LISTED]
