"""Kernels: the dot product of two points in a richer space, found without going there.

    linear      x·z
    polynomial  (γ x·z + offset)^degree
    rbf         exp(−γ ‖x − z‖²)

>>> Kernel("polynomial", degree=2).work([1, 2], [3, 1]).exact
36
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from operator import mul
from sys import float_info

import numpy as np

from algorithms.errors import InputError
from algorithms.exact import Exact, Number, exact
from algorithms.knn import squared_distance
from algorithms.table import Floats

KERNELS = ("linear", "polynomial", "rbf")
HIGHEST_DEGREE = 10


@dataclass(frozen=True)
class KernelValue:
    """The steps to one value.

    `inner` is x·z, or ‖x − z‖² for RBF. `argument` is what goes into the power or into exp.
    `exact` is None where the value is irrational, as an RBF value is unless x = z.
    """

    inner: Exact
    argument: Exact
    exact: Exact | None

    def __float__(self) -> float:
        if self.exact is None:
            return exp(max(self.argument, -1000))  # By then it has long been rounded to 0.
        return float(self.exact)


@dataclass(frozen=True)
class Kernel:
    name: str = "linear"
    gamma: Number = 1
    degree: int = 2
    offset: Number = 1

    def __post_init__(self) -> None:
        if self.name not in KERNELS:
            raise InputError(f"The kernel must be linear, polynomial or rbf, but is {self.name!r}.")
        if not 0 < exact(self.gamma) <= float_info.max:
            raise InputError(f"Gamma must be above 0 and finite, but is {self.gamma}.")
        if self.degree not in range(1, HIGHEST_DEGREE + 1):
            raise InputError(
                f"The degree must be a whole number from 1 to {HIGHEST_DEGREE}, "
                f"but is {self.degree}."
            )
        # With a negative offset, there may be no space in which the kernel is a dot product.
        if not 0 <= exact(self.offset) <= float_info.max:
            raise InputError(f"The offset must be 0 or more and finite, but is {self.offset}.")

    def work(self, x: Sequence[Number], z: Sequence[Number]) -> KernelValue:
        """One value, as on paper."""
        if len(x) != len(z):
            raise InputError(
                f"A kernel needs two points of one length, but they have {len(x)} and {len(z)}."
            )
        a, b = list(map(exact, x)), list(map(exact, z))
        if self.name == "rbf":
            distance = squared_distance(a, b)
            exponent = exact(-exact(self.gamma) * distance)
            return KernelValue(distance, exponent, None if distance else 1)
        product = exact(sum(map(mul, a, b)))
        if self.name == "linear":
            return KernelValue(product, product, product)
        base = exact(exact(self.gamma) * product + exact(self.offset))
        return KernelValue(product, base, base ** int(self.degree))

    def from_products(self, products: Floats, squares_x: Floats, squares_z: Floats) -> Floats:
        """Many values in floats, from x·z, x·x and z·z."""
        if self.name == "linear":
            return products
        if self.name == "polynomial":
            return (float(self.gamma) * products + float(self.offset)) ** int(self.degree)
        distances = np.maximum(squares_x + squares_z - 2 * products, 0)
        return np.exp(-float(self.gamma) * distances)

    def matrix(self, xs: Floats, zs: Floats) -> Floats:
        """The value for each row of `xs` with each row of `zs`."""
        return self.from_products(xs @ zs.T, squares(xs)[:, None], squares(zs))

    def __str__(self) -> str:
        gamma = f"{float(self.gamma):.6g}"
        if self.name == "polynomial":
            return f"polynomial kernel ({gamma} x·z + {float(self.offset):.6g})^{self.degree}"
        return f"RBF kernel exp(−{gamma} ‖x − z‖²)" if self.name == "rbf" else "linear kernel"


def squares(points: Floats) -> Floats:
    """x·x for each row."""
    lengths: Floats = np.vecdot(points, points)
    return lengths
