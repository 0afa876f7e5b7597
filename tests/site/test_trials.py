from datetime import timedelta

import pytest
from django.utils import timezone

from exercises.code.challenges import held_back
from grading import jobs, queue
from grading.attempts import Refused
from grading.listings import model_solution
from grading.models import Submission
from grading.submissions import submit
from grading.sweep import sweep
from grading.trials import trials_of


@pytest.fixture
def challenge(course):
    return course.assignments.get(slug="breast-cancer")


def try_out(student, challenge, number):
    return submit(student, challenge, "mine.py", f"x = {number}".encode(), trial=True)


def hand_in(client, trial):
    return client.post(f"{trial.get_absolute_url()}hand-in/", follow=True)


def test_a_trial_earns_nothing_until_it_is_handed_in(as_student, student, challenge):
    source = model_solution(challenge.task).source
    as_student.post(challenge.get_absolute_url(), {"source": source, "grade": ""})
    trial = student.attempts.get(is_graded=False)
    jobs.score_submission(trial.pk)
    shown = as_student.get(challenge.get_absolute_url()).text
    assert all(words in shown for words in ("on the trial rows", "ZeroR", "Hand in trial 1"))
    assert student.grades.get(assignment=challenge).points is None

    hand_in(as_student, trial)
    jobs.score_submission(student.attempts.get(is_graded=True).pk)
    assert "on the final rows" in as_student.get(challenge.get_absolute_url()).text
    assert student.grades.get(assignment=challenge).points == challenge.points


def test_trials_are_limited_and_our_failures_cost_none(student, challenge):
    trials = [try_out(student, challenge, n) for n in range(challenge.task.most_trials)]
    with pytest.raises(Refused, match="all your trials"):
        try_out(student, challenge, -1)
    Submission.objects.filter(pk=trials[0].pk).update(state="set-aside")
    assert trials_of(student, challenge).left == 1


def test_a_new_course_takes_one_final_answer(as_student, student, challenge):
    first, second = (try_out(student, challenge, n) for n in range(2))
    for _ in range(2):  # A double click.
        hand_in(as_student, first)
    assert "all your attempts" in hand_in(as_student, second).text
    assert bytes(student.attempts.get(is_graded=True).submission.content) == b"x = 0"
    with pytest.raises(Refused):
        try_out(student, challenge, 2)


def test_the_sweep_leaves_a_challenge_time_to_train(student, challenge):
    queue.claim(try_out(student, challenge, 0).pk, "waiting")
    for limits_used, state in [(4, "scoring"), (6, "waiting")]:
        elapsed = timedelta(seconds=limits_used * held_back.LIMITS.cpu_seconds)
        Submission.objects.update(touched_at=timezone.now() - elapsed)
        sweep()
        assert Submission.objects.get().state == state


def test_an_ordinary_task_has_no_trials(student, course):
    with pytest.raises(Refused, match="Only a challenge"):
        try_out(student, course.assignments.get(slug="knn"), 0)
