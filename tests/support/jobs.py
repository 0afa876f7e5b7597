"""A worker's steps, one at a time, so that a test can look at what lies between them."""

from unittest.mock import patch

from grading import jobs, queue
from grading.queue import State


def serve_one_job():
    with patch.multiple(jobs, SERVE_SECONDS=-1, SLOW_SECONDS=float("inf")):
        jobs.serve()


def score_submission(submission_id):
    return work_on(submission_id, State.WAITING, jobs._score)


def explain_submission(submission_id):
    while jobs._score_next():
        pass
    work_on(submission_id, State.SCORED, jobs._explain)


def serve_example_runs():
    while jobs._score_next() or jobs._run_next_examples():
        pass


def work_on(submission_id, state, work):
    claimed = queue.claim(submission_id, state) if jobs._sandbox_works() else None
    return claimed is not None and jobs._carry_out(claimed, work)
