"""One program's life in the sandbox: it is loaded once, and called any number of times."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Self

from sandbox.jobs import Calls, Limits, Program
from sandbox.outcomes import Crashed, Loading, NotRun, Outcome, OverLimit
from sandbox.process import Process, Stopped
from sandbox.replies import Malformed, read_outcome, read_progress
from sandbox.usage import Allowance, Usage

_LOAD_TRIES = 3


class Run:
    """`load` and `call` raise SandboxFailure when the fault is not the program's."""

    def __init__(self, new_process: Callable[[Limits], Process], limits: Limits) -> None:
        self._new_process = new_process
        self._limits = limits
        self._process = new_process(limits)
        self._loaded = False
        self._allowance: Allowance | None = None  # Set while there is a function to call.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        return self._process.pid

    def load(self, program: Program, function: str) -> Loading:
        """Runs the program's top level, and looks for the function that `call` will call.

        No handler inside a process can stop every endless statement. So when one hangs or ends
        the process, a new process loads the program without it.
        """
        if self._loaded:
            raise RuntimeError("A run loads only one program.")
        self._loaded = True
        limits = self._limits
        fatal: dict[int, str] = {}
        for tries_left in reversed(range(_LOAD_TRIES)):
            request = (program.filename, program.content, function, limits.print_characters)
            loading, statement = self._try_loading((*request, fatal, not tries_left))
            reason = _reason_to_skip(loading.stopped)
            if reason is None or statement is None or not tries_left:
                break
            fatal[statement] = reason
            self._process.close()
            self._process = self._new_process(limits)
        if loading.found:
            spent = Usage.of(self.pid).cpu_seconds
            self._allowance = Allowance(limits.cpu_seconds, limits.sleep_seconds, spent)
        else:
            self.close()
        return loading

    def call(
        self, calls: Calls | Iterable[Sequence[object]], *, prints: bool = False
    ) -> list[Outcome]:
        """One outcome for each list of arguments. `prints` keeps what each call printed."""
        if not self._loaded:
            raise RuntimeError("Load a program before calling it.")
        batch = calls if isinstance(calls, Calls) else Calls.of(calls)
        outcomes: list[Outcome] = []
        if self._allowance and batch:
            sizes = (self._limits.print_characters if prints else 0, self._limits.answer_bytes)
            replies = self._process.ask((batch.encoded, *sizes), self._allowance)
            try:
                for reply in islice(replies, len(batch)):
                    outcomes.append(read_outcome(reply, *sizes))
            except (Stopped, Malformed) as stop:
                outcomes.append(_outcome_of(stop))
                self.close()
            except BaseException:  # Replies still on their way would be taken for the next batch's.
                self.close()
                raise
        return outcomes + [NotRun()] * (len(batch) - len(outcomes))

    def close(self) -> None:
        self._allowance = None
        self._process.close()

    def _try_loading(self, request: object) -> tuple[Loading, int | None]:
        """The report, and the index of the last statement that was started."""
        seconds = self._limits.load_seconds
        replies = self._process.ask(request, Allowance(seconds, seconds))
        statement = None
        try:
            while True:
                progress = read_progress(next(replies), self._limits.print_characters)
                if isinstance(progress, Loading):
                    return progress, statement
                statement = progress
        except (Stopped, Malformed) as stop:
            return Loading(found=False, stopped=_outcome_of(stop)), statement


def _outcome_of(stop: Stopped | Malformed) -> OverLimit | Crashed:
    return stop.outcome if isinstance(stop, Stopped) else Crashed("malformed")


def _reason_to_skip(stopped: OverLimit | Crashed | None) -> str | None:
    """None if there is no call for another try, as after tampering with the replies."""
    match stopped:
        case OverLimit("cpu" | "sleep"):
            return "time"
        case OverLimit("memory"):
            return "memory"
        case Crashed("exit"):
            return "exit"
        case Crashed("signal"):
            return "error"
    return None
