"""Makes every one-token change to a solution, as a slip of the finger or the mind would."""

import ast

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Mult],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.And: [ast.Or],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.Or: [ast.And],
}
NAMES = {
    "max": "min",
    "min": "max",
    "log2": "log",
    "argmin": "argmax",
    "mean": "median",
    "sum": "max",
    "sorted": "list",
    "argmax": "argmin",
    "sort": "reverse",
    "nsmallest": "nlargest",
    "mode": "median_low",
}
WRAPPINGS = ("int({})", "round({})", "round({}, 2)", "{} + 1", "{} - 1", "-({})")


def mutants(source):
    """Pairs of a description and the mutant's source."""
    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        original = type(node), vars(node)
        for replacement in list(_replacements(node)):
            change = f"{ast.unparse(node)} -> {ast.unparse(replacement)}"
            node.__class__, node.__dict__ = type(replacement), vars(replacement)
            mutant = ast.unparse(tree)
            node.__class__, node.__dict__ = original
            yield change, mutant


def _replacements(node):
    match node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in OPERATORS.get(type(op), []))
            yield from _wrapped(node)
        case ast.AugAssign(target, op, value):
            yield ast.Assign([target], value, lineno=0)
            yield from (
                ast.AugAssign(target, other(), value) for other in OPERATORS.get(type(op), [])
            )
        case ast.BoolOp(op, values):
            yield from (ast.BoolOp(other(), values) for other in OPERATORS.get(type(op), []))
        case ast.Compare(left, [op], rest):
            yield from (ast.Compare(left, [other()], rest) for other in OPERATORS.get(type(op), []))
        case ast.Constant(int(value)) if not isinstance(value, bool):
            yield from (ast.Constant(value + step) for step in (-1, 1))
        case ast.Constant(float(value)):
            yield ast.Constant(2 * value or 1.0)
        case ast.UnaryOp(ast.USub() | ast.Not(), operand):
            yield operand
        case ast.Name("k", ast.Load()) | ast.Call(ast.Attribute(attr="dist" | "sqrt")):
            yield from _wrapped(node)
        case ast.Name(name, ast.Load()) if name in NAMES:
            yield ast.Name(NAMES[name], ast.Load())
        case ast.Attribute(value, name) if name in NAMES:
            yield ast.Attribute(value, NAMES[name], ast.Load())


def _wrapped(node):
    return (ast.parse(each.format(ast.unparse(node)), mode="eval").body for each in WRAPPINGS)
