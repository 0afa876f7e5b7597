"""A student's pages, alone and beside 200 connections that are silent or upload a byte at a time.

python -m benchmarks.slow_clients [--mode embedded|cluster]
"""

import socket
from contextlib import ExitStack
from statistics import median
from urllib.parse import urlsplit

import click

from benchmarks.installation import installed, mode_option
from benchmarks.targets import Row, print_targets

PAGES, OF_EACH_KIND = 200, 100
UPLOAD = b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\n"


@click.command(help=__doc__)
@mode_option
def main(mode: str) -> None:
    with installed(mode) as site, ExitStack() as held:
        from benchmarks.load import new_assignment, sign_up  # Once Django is set up.
        from benchmarks.visits import Visits

        site.wait_for_worker()
        course, address = new_assignment("knn").course, urlsplit(site.url)
        [student] = sign_up(course, 1)
        uploads: list[socket.socket] = []

        def browse(when: str) -> list[Row]:
            visits = Visits(site.url)
            for _ in range(PAGES):
                for upload in uploads:
                    upload.sendall(b"x")
                visits.get(student, course.get_absolute_url())
            return [
                Row(f"The course page {when}, median", median(visits.milliseconds), "ms"),
                Row("The slowest", max(visits.milliseconds), "ms", most=200),
                Row("Errors", len(visits.errors), most=0),
            ]

        def connect() -> socket.socket:
            return held.enter_context(socket.create_connection((address.hostname, address.port)))

        browse("at first")
        alone = browse("alone")
        for _ in range(OF_EACH_KIND):
            connect()
            uploads.append(connect())
            uploads[-1].sendall(UPLOAD)
        print_targets(f"Slow clients, {mode}", alone + browse("beside them"))


if __name__ == "__main__":
    main()
