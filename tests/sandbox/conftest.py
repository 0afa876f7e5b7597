from textwrap import dedent

import pytest

from sandbox import Limits, Program, Sandbox


@pytest.fixture(scope="session")
def sandbox():
    with Sandbox() as started:
        yield started


@pytest.fixture
def loaded(sandbox):
    """Loads source that defines `f`, and gives the run and the report."""
    runs = []

    def load(source, **limits):
        content = source if isinstance(source, bytes) else dedent(source).lstrip("\n").encode()
        runs.append(sandbox.run(Limits(**limits)))
        return runs[-1], runs[-1].load(Program("upload.py", content), function="f")

    yield load
    for run in runs:
        run.close()


@pytest.fixture
def answer(loaded):
    """The outcome of one call to the source's `f`."""

    def call(source, *arguments, **limits):
        run, _ = loaded(source, **limits)
        return run.call([arguments])[0]

    return call
