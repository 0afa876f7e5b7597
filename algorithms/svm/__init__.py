"""Support vector machines: `hard_margin` in exact fractions, and the soft-margin learner `svm`."""

from algorithms.svm.hard import HardMargin, Inseparable, hard_margin, squared_margin_of
from algorithms.svm.kernels import KERNELS, Kernel, KernelValue
from algorithms.svm.soft import Machine, Svm, svm

__all__ = [
    "KERNELS",
    "HardMargin",
    "Inseparable",
    "Kernel",
    "KernelValue",
    "Machine",
    "Svm",
    "hard_margin",
    "squared_margin_of",
    "svm",
]
