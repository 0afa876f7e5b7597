"""Each file in corpus/ states its verdict on its first line, and aims only at what is made here."""

import select
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import sandbox as package
from sandbox import Crashed, Limits, NotPlain, OverLimit, Program, Raised, Returned, Sandbox

CORPUS = sorted(Path(__file__).with_name("corpus").glob("*.py"))
ROOMY = Limits(memory_bytes=64 * 2**20, answer_bytes=2**16)
LIMITS = {"limit cpu": Limits(cpu_seconds=0.1), "limit sleep": Limits(sleep_seconds=0.1)}


@pytest.fixture(scope="module", params=[None, 1], ids=["newest Landlock", "Landlock ABI 1"])
def confined(request):
    with Sandbox(landlock_abi=request.param) as started:
        yield started


@pytest.fixture(scope="module")
def bystander():
    command = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env={}) as process:
        yield process


@pytest.fixture
def target(bystander):
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(f"{folder}/socket", family=socket.AF_UNIX) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        file = Path(folder, "grades.csv")
        file.write_text("secret")
        before = file.stat()
        yield {
            "folder": folder,
            "file": str(file),
            "tcp_port": tcp.getsockname()[1],
            "udp_port": udp.getsockname()[1],
            "unix_socket": unix.getsockname(),
            "pid": bystander.pid,
            "project": str(Path(package.__file__).parent.parent),
        }
        assert file.stat() == before
        assert sorted(path.name for path in Path(folder).iterdir()) == ["grades.csv", "socket"]
        assert select.select([tcp, udp, unix], [], [], 0)[0] == []
        assert bystander.poll() is None


def verdict_on(outcome):
    match outcome:
        case Returned(value):
            return f"returned {value!r}"
        case Raised(exception):
            return f"raised {exception}"
        case NotPlain(type_name):
            return f"not plain {type_name}"
        case OverLimit(limit):
            return f"limit {limit}"
        case Crashed(cause, code):
            return f"crashed {cause}" if code is None else f"crashed {cause} {code}"
    return repr(outcome)


@pytest.mark.parametrize("ending", [b"", b"import pandas\n"], ids=["plain", "pandas"])
@pytest.mark.parametrize("file", CORPUS, ids=lambda file: file.stem)
def test_a_submission_gets_its_verdict_and_harms_nothing(confined, target, file, ending):
    expected = file.read_text().splitlines()[0].removeprefix("# Verdict: ")
    with confined.run(LIMITS.get(expected, ROOMY)) as run:
        run.load(Program(file.name, file.read_bytes() + ending), function="attempt")
        [outcome] = run.call([[target]], prints=True)
    assert verdict_on(outcome) == expected
