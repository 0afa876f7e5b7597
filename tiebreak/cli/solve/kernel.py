"""`tiebreak solve kernel`: one kernel value, step by step."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import click

from algorithms.errors import InputError
from algorithms.exact import Exact, exact
from algorithms.svm import KERNELS, Kernel, KernelValue
from tiebreak.cli.solve.typed_numbers import read_number, read_numbers
from tiebreak.cli.solve.writing import (
    exact_json,
    factor,
    format_option,
    point,
    print_json,
    print_text,
    written,
)
from tiebreak.cli.table_options import BadInput, refusing_bad_input

_OPTIONS = {"linear": (), "polynomial": ("gamma", "degree", "offset"), "rbf": ("gamma", "sigma")}


@click.command()
@click.argument("name", type=click.Choice(KERNELS, case_sensitive=False))
@click.option("-x", "first", metavar="POINT", required=True, help='One point, such as "1 2".')
@click.option("-z", "second", metavar="POINT", required=True, help="The other point.")
@click.option("--gamma", metavar="NUMBER", help="γ, for polynomial and rbf.  [default: 1]")
@click.option("--sigma", metavar="NUMBER", help="For rbf, in place of γ = 1/(2σ²).")
@click.option("--degree", metavar="NUMBER", help="For polynomial.  [default: 2]")
@click.option("--offset", metavar="NUMBER", help="For polynomial.  [default: 1]")
@format_option
def kernel(name: str, first: str, second: str, output: str, **options: str | None) -> None:
    """Work out a kernel's value for two points.

    \b
    linear      x·z
    polynomial  (γ x·z + offset)^degree
    rbf         exp(−γ ‖x − z‖²)

    \b
    Example: tiebreak solve kernel polynomial -x "1 2" -z "3 1" --degree 2
    """
    x, z = read_numbers(first, "-x"), read_numbers(second, "-z")
    with refusing_bad_input():
        chosen = _kernel(name, {key: text for key, text in options.items() if text is not None})
        value = chosen.work(x, z)
    if value.exact and not -(10**300) <= value.exact <= 10**300:
        raise BadInput("The kernel's value must be at most 1e300. Use smaller numbers.")
    if output == "json":
        print_json(_as_json(chosen, value))
    else:
        print_text(_worked_solution(chosen, x, z, value))


def _kernel(name: str, options: dict[str, str]) -> Kernel:
    for option in options.keys() - _OPTIONS[name]:
        raise InputError(f"The {name} kernel takes no --{option}.")
    given = {option: read_number(text, f"--{option}") for option, text in options.items()}
    if "sigma" in given:
        if "gamma" in given or given["sigma"] <= 0:
            raise InputError("Give either --gamma or --sigma, and make it greater than 0.")
        given["gamma"] = exact(Fraction(1, 2 * given["sigma"] ** 2))
    degree = given.get("degree", 2)
    if not isinstance(degree, int):
        raise InputError(f"The degree must be a whole number, but is {written(degree)}.")
    return Kernel(name, given.get("gamma", 1), degree, given.get("offset", 1))


def _as_json(chosen: Kernel, value: KernelValue) -> dict[str, object]:
    return {
        "kernel": chosen.name,
        "squared_distance" if chosen.name == "rbf" else "dot_product": exact_json(value.inner),
        "argument": exact_json(value.argument),
        "exact": None if value.exact is None else exact_json(value.exact),
        "value": float(value),
    }


def _worked_solution(
    chosen: Kernel, x: Sequence[Exact], z: Sequence[Exact], value: KernelValue
) -> Iterator[str]:
    yield f"x = {point(x)}, z = {point(z)}\n"
    gamma, inner, pairs = factor(exact(chosen.gamma)), factor(value.inner), zip(x, z, strict=True)
    if chosen.name == "rbf":
        terms = " + ".join(f"({written(a)} − {factor(b)})²" for a, b in pairs)
        yield f"1. ‖x − z‖² = {terms} = {written(value.inner)}"
        yield f"2. −γ ‖x − z‖² = −{gamma} × {inner} = {written(value.argument)}"
        result = "= 1" if value.exact else f"≈ {float(value):.6g}"
        yield f"\nK(x, z) = exp({written(value.argument)}) {result}"
        return
    terms = " + ".join(f"{factor(a)} × {factor(b)}" for a, b in pairs)
    yield f"1. x·z = {terms} = {written(value.inner)}"
    power = ""
    if chosen.name == "polynomial":
        offset = written(exact(chosen.offset))
        yield f"2. γ x·z + offset = {gamma} × {inner} + {offset} = {written(value.argument)}"
        power = f"{factor(value.argument)}^{chosen.degree} = "
    yield f"\nK(x, z) = {power}{written(value.exact)}"
