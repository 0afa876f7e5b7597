"""k nearest neighbours for many queries at once. `algorithms.knn` explains the method on one."""

from algorithms.nearest.choosing import ChoiceOfK, choose_k, leave_one_out
from algorithms.nearest.model import NearestNeighbours, fit_knn
from algorithms.nearest.votes import AccuracyRange, Votes

__all__ = [
    "AccuracyRange",
    "ChoiceOfK",
    "NearestNeighbours",
    "Votes",
    "choose_k",
    "fit_knn",
    "leave_one_out",
]
