"""Many weak or unsteady classifiers that vote, and together do better than any one of them.

`forests` averages trees grown on random samples. `adaptive` (AdaBoost) and `gradient` add one
small tree after another, each aimed at the mistakes so far. `paper` has the exact, worked forms.
"""

from algorithms.ensembles.adaptive import adaboost
from algorithms.ensembles.forests import bagging, random_forest
from algorithms.ensembles.gradient import gradient_boosting

__all__ = ["adaboost", "bagging", "gradient_boosting", "random_forest"]
