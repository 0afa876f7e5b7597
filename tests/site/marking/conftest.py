import pytest

from tests.support.cast import client_of
from tests.support.marking import with_policy


@pytest.fixture
def written(course):
    """Three points in the rubric, worth two each."""
    return with_policy(course, "knn-why", points=6, attempts_allowed=None)


@pytest.fixture
def as_tutor(tutor):
    return client_of(tutor.user)
