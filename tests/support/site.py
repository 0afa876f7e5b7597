"""A real `tiebreak serve`, on a free port and a data folder of its own."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.servers import wait_for

__all__ = ["COMMAND", "Site", "serving", "wait_for"]

COMMAND = (sys.executable, "-m", "tiebreak")


@dataclass
class Site:
    process: subprocess.Popen
    log: Path
    environment: dict

    @property
    def output(self):
        return self.log.read_text()

    @property
    def url(self):
        return re.search(r"Tiebreak is at (\S+)", self.output)[1]

    @property
    def invitation(self):
        return re.search(r"\S+/invitation/\S+", self.output)[0]

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)


@contextmanager
def serving(folder, *arguments, command=COMMAND, **settings):
    environment = os.environ | {"TIEBREAK_DATA": str(folder / "data")} | settings
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    log = folder / "serve.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "serve", "--port=0", *arguments],
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    site = Site(process, log, environment)
    try:
        wait_for(lambda: "Ctrl-C" in site.output or process.poll() is not None)
        assert process.poll() is None, site.output
        yield site
    finally:
        site.stop()
        print(site.output)
