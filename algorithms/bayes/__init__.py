"""Naive Bayes: a class's score is its prior times the likelihood of each of the query's values.

It is naive in taking the attributes to be independent within a class.

>>> examples = [(["x"], "a"), (["x"], "b"), (["x"], "b"), (["y"], "b")]
>>> categorical_posterior(examples, ["x"], alpha=0).probabilities
{'a': Fraction(1, 3), 'b': Fraction(2, 3)}
"""

from algorithms.bayes.counts import from_count_table, from_counts
from algorithms.bayes.likelihoods import Bell, Density, Frequencies, Gaussian
from algorithms.bayes.model import NaiveBayes, categorical_posterior, naive_bayes
from algorithms.bayes.posterior import Posterior, Score

__all__ = [
    "Bell",
    "Density",
    "Frequencies",
    "Gaussian",
    "NaiveBayes",
    "Posterior",
    "Score",
    "categorical_posterior",
    "from_count_table",
    "from_counts",
    "naive_bayes",
]
