"""Putting a teacher's own query or k in place of the one that was drawn."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from exercises.byhand.exercise import Unfit
from exercises.byhand.paper_table import PaperTable
from exercises.byhand.topics.bayes.counts import Tally
from exercises.byhand.topics.bayes.gaussian_likelihood import Measured
from exercises.byhand.topics.cost.kd_trace import Trace
from exercises.byhand.topics.ensembles.bagged_vote import Bagging
from exercises.byhand.topics.evaluation import leave_one_out
from exercises.byhand.topics.id3.classify import NewRows
from exercises.byhand.topics.knn import scale_and_classify, six_distances, three_verdicts
from exercises.byhand.topics.knn.neighbours import Query
from exercises.byhand.topics.knn.posing import has_few_ties
from exercises.byhand.topics.knn.vanishing_feature import Comparison
from exercises.byhand.topics.svm.street import Plane
from exercises.byhand.topics.trees import one_rule
from exercises.messages import Text
from exercises.tables import TableError, read_query

UNCLEAR = Text(
    "own-table.unclear-query",
    "This query or k gives no clear exercise: it meets a row exactly, ties too often, or leaves "
    "too little to tell the answers apart. Choose another.",
)
OTHER_K = Text("own-table.other-k", "Here k must be from 1 to {most}.")

_ASKING = (Query, Comparison, Trace, Tally, Measured, Bagging, Plane, NewRows, one_rule.Variant)


def takes_query(variant: object) -> bool:
    return isinstance(variant, _ASKING)


def takes_k(variant: object, slug: str) -> bool:
    choosing = (six_distances.EXERCISE.slug, scale_and_classify.EXERCISE.slug)
    return slug in choosing or isinstance(variant, leave_one_out.Trial)


def table_in(variant: Any, whole: PaperTable) -> PaperTable:
    """The columns that the variant kept, in a table."""
    if isinstance(variant, Comparison | Trace):
        return variant.query.paper
    return variant if isinstance(variant, PaperTable) else getattr(variant, "paper", whole)


def with_k(variant: Any, k: int) -> Any:
    is_trial = isinstance(variant, leave_one_out.Trial)
    if not 1 <= k <= (most := len(variant.paper.cells) - 1 - is_trial):
        raise Unfit(OTHER_K(most=most))
    return replace(variant, k=k)


def with_query(variant: Any, texts: Sequence[str], whole: PaperTable) -> Any:
    try:
        values: tuple[Any, ...] = read_query(texts, table_in(variant, whole).table)
    except TableError as error:
        raise Unfit(error.message) from error
    if None in values:
        raise Unfit(UNCLEAR())
    match variant:
        case Query():
            return replace(variant, point=tuple(map(Fraction, values)))
        case Comparison() | Trace():
            return replace(variant, query=with_query(variant.query, texts, whole))
        case Tally():
            pairs = zip(variant.attributes, values, strict=True)
            return replace(variant, attributes=tuple(replace(a, asked=v) for a, v in pairs))
        case Measured():
            return replace(variant, query=Fraction(values[0]))
        case Plane():
            return replace(variant, query=tuple(map(Fraction, values)))
        case NewRows():
            own = tuple(map(str, values))
            others = [query for query in variant.queries if query != own]
            return replace(variant, queries=(own, *others)[: len(variant.queries)])
    return replace(variant, query=tuple(map(str, values)))


def is_clear(variant: Any, slug: str) -> bool:
    """Whether it meets the conditions under which such a variant would have been drawn."""
    match variant:
        case Query():
            ks = three_verdicts.KS if slug == three_verdicts.EXERCISE.slug else [variant.k]
            return (
                all(variant.result.distances)
                and all(has_few_ties(replace(variant, k=k)) for k in ks)
                and (
                    slug != scale_and_classify.EXERCISE.slug or scale_and_classify.is_clear(variant)
                )
            )
        case Comparison():
            return is_clear(variant.query, slug)
        case Trace():
            return is_clear(variant.query, slug) and variant.is_clear
        case Measured():
            return variant.is_clear()
        case leave_one_out.Trial():
            return variant.ways <= leave_one_out.MOST_WAYS
        case Tally():
            counts = (attribute.matching for attribute in variant.attributes)
            return any(map(all, zip(*counts, strict=True)))
    return True
