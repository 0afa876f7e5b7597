"""Times each report page on the large course, from request to finished response.

TIEBREAK_DATA=$(mktemp -d) python -m benchmarks.reports
"""

from statistics import median
from time import perf_counter, process_time

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.large_course import large_course

ROUNDS = 7


def measure(client: Client, address: str) -> str:
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    count, wall, cpu = len(queries), [], []
    for _ in range(ROUNDS):
        started = perf_counter(), process_time()
        client.get(address)
        wall.append(perf_counter() - started[0])
        cpu.append(process_time() - started[1])
    return f"{1000 * median(wall):6.0f} ms{1000 * median(cpu):6.0f} ms of CPU{count:4} queries"


def main() -> None:
    course = large_course()
    teacher = course.enrolments.get(role="teacher")
    student = teacher.students().earliest("pk")
    client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
    client.force_login(teacher.user)

    def address(name: str, *arguments: object) -> str:
        return reverse(name, args=[course.pk, *arguments])

    book = address("gradebook")
    pages = {
        "gradebook": book,
        "  searched": f"{book}?search=los",
        "  by an exercise": f"{book}?sort=-{course.assignments.all()[0].pk}",
        "  by total": f"{book}?sort=-total",
        "  missing work": f"{book}?status=missing",
        "  missing work, by total": f"{book}?status=missing&sort=total",
        "cell": address("gradebook-cell", student.pk, "knn"),
        "class": address("class-report"),
        "by-hand exercise": address("exercise-report", "six-distances"),
        "code task": address("exercise-report", "knn"),
        "quiz": address("exercise-report", "knn-questions"),
        "student": address("student-report", student.pk),
    }
    print(f"{teacher.students().count():,} students: median of {ROUNDS}")
    for name, page in pages.items():
        print(f"  {name:<26}{measure(client, page)}")


if __name__ == "__main__":
    main()
