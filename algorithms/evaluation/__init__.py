"""Measuring a classifier honestly: on rows that it has not learnt from, in exact fractions."""

from algorithms.evaluation.confusion import Confusion, Outcomes
from algorithms.evaluation.curves import Roc, RocPoint, roc
from algorithms.evaluation.folds import (
    Fold,
    hold_out,
    k_fold,
    leave_one_out,
    stratified_hold_out,
    stratified_k_fold,
)
from algorithms.evaluation.trials import Learner, Trial, cross_validate, try_on

__all__ = [
    "Confusion",
    "Fold",
    "Learner",
    "Outcomes",
    "Roc",
    "RocPoint",
    "Trial",
    "cross_validate",
    "hold_out",
    "k_fold",
    "leave_one_out",
    "roc",
    "stratified_hold_out",
    "stratified_k_fold",
    "try_on",
]
