"""The other graders' virtual environment, and the process that keeps them warm."""

import json
import os
import subprocess
import sys
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from sandbox import Program

_HERE = Path(__file__).resolve().parent
_REQUIREMENTS = _HERE / "requirements.txt"
_ENVIRONMENT = _HERE.parents[1] / ".venv" / "peers"


def installed_python() -> Path:
    """Installs on first use, and again when a pin changes. Everyone gets the same numpy."""
    python, receipt = _ENVIRONMENT / "bin" / "python", _ENVIRONMENT / "installed.txt"
    numpy = f"numpy=={version('numpy')}"
    wanted = f"{sys.version}\n{numpy}\n{_REQUIREMENTS.read_text()}"
    if not receipt.is_file() or receipt.read_text() != wanted:
        print("Installing the other graders into .venv/peers. This happens once.", file=sys.stderr)
        venv.create(_ENVIRONMENT, clear=True, symlinks=True, with_pip=True)
        install = ["install", "--quiet", "--requirement", str(_REQUIREMENTS), numpy]
        subprocess.run([python, "-m", "pip", *install], check=True)
        receipt.write_text(wanted)
    return python


@contextmanager
def warm_peers(python: Path, folder: Path) -> Iterator[Callable[[str, Program], float]]:
    """Gives a function from a peer's name and a script to the score. `folder` holds the cases."""
    settings = {
        "OPENBLAS_NUM_THREADS": "1",  # As in the sandbox, and faster.
        # Nobody's own kernels, profiles or start-up files come into it.
        **{name: str(folder) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")},
    }
    log = folder / "peers.log"
    with (
        log.open("w") as chatter,
        subprocess.Popen(
            [python, "-I", _HERE / "graders.py"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=chatter,
            cwd=folder,
            env=os.environ | settings,
            text=True,
        ) as process,
    ):
        assert process.stdin
        assert process.stdout
        requests, replies = process.stdin, process.stdout

        def grade(peer: str, program: Program) -> float:
            print(json.dumps([peer, program.content.decode()]), file=requests, flush=True)
            return float(replies.readline() or sys.exit(f"{peer} failed:\n{log.read_text()}"))

        yield grade
