"""Run every family of benchmarks, or those named, and print Markdown tables."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.methods.harness import Case, Growth, Timing

_HEADINGS: dict[type[Case | Growth], str] = {
    Case: "| Case | Tiebreak | scikit-learn | Ratio | Target | |",
    Growth: "| Growth | Ten times the rows | At first | Ratio | Target | |",
}


def main(wanted: list[str]) -> None:
    modules = {module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])}
    families = sorted(modules - {"__main__", "harness"})
    if not set(wanted) <= set(families):
        sys.exit(f"Choose from these families: {', '.join(families)}.")
    for family in wanted or families:
        print(f"\n## {family}")
        cases = list(import_module(f"benchmarks.methods.{family}").cases())
        for kind, heading in _HEADINGS.items():
            if chosen := [case for case in cases if isinstance(case, kind)]:
                print(f"\n{heading}\n|---|--:|--:|--:|--:|---|")
            for case in chosen:
                print(_line(case.measure()), flush=True)


def _line(timing: Timing) -> str:
    verdict = "met" if timing.ratio <= timing.target else "missed"
    return (
        f"| {timing.name} | {timing.seconds * 1000:,.3f} ms | {timing.yardstick * 1000:,.3f} ms "
        f"| {timing.ratio:.2f} | ≤ {timing.target:g} | {verdict} |"
    )


if __name__ == "__main__":
    main(sys.argv[1:])
