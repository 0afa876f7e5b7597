import json
import subprocess
import sys

from sandbox import Returned

# Importing these opens a browser or a window, or belongs to Python's own tooling.
LEFT_OUT = {"antigravity", "idlelib", "this", "tkinter", "_tkinter", "turtle", "turtledemo"}
# These belong to other systems: Sun's network directory, and iOS.
LEFT_OUT |= {"nis", "_ios_support"}

IMPORTABLE = """
import importlib
def f(names):
    found = []
    for name in names:
        try:
            found.append(importlib.import_module(name) and name)
        except ImportError:
            pass
    return found
"""


def test_the_standard_library_imports_as_it_does_outside(answer):
    names = sorted(sys.stdlib_module_names - LEFT_OUT)
    script = f"{IMPORTABLE}\nimport json\nprint(json.dumps(f({names})))"
    outside = json.loads(
        subprocess.check_output([sys.executable, "-I", "-S", "-Wignore", "-c", script])
    )
    assert "hashlib" in outside
    assert answer(IMPORTABLE, names, cpu_seconds=30) == Returned(outside)


def test_imports_survive_a_forgotten_directory_listing(answer):
    source = """
        import importlib
        importlib.invalidate_caches()
        import colorsys, xml.dom.minidom
        def f(): return colorsys.rgb_to_hsv(0, 0, 0)
    """
    assert answer(source) == Returned([0.0, 0.0, 0])


def test_everyday_library_code_works(answer):
    source = """
        from __future__ import annotations
        import copy, dataclasses, datetime, hashlib, logging
        import pickle, sqlite3, typing, warnings, zlib
        @dataclasses.dataclass(order=True)
        class Row:
            count: typing.ClassVar[int] = 0
            distance: float
        def f():
            logging.warning("%s", datetime.datetime.now())
            warnings.warn("careful")
            return [
                pickle.loads(pickle.dumps(copy.deepcopy(Row(1.5)))).distance,
                hashlib.sha256(b"").hexdigest()[:4],
                zlib.decompress(zlib.compress(b"a")).decode(),
                sqlite3.connect(":memory:").execute("select 1").fetchone(),
            ]
    """
    assert answer(source) == Returned([1.5, "e3b0", "a", [1]])


def test_numpy_works_with_its_lazy_submodules(answer):
    source = """
        import numpy as np
        def f():
            np.testing.assert_allclose(np.linalg.inv(np.eye(200)) @ np.eye(200), np.eye(200))
            return [
                np.fft.fft([1, 1]).real, np.ma.array([1, 5], mask=[0, 1]).sum(), np.median([1, 3]),
                np.polynomial.Polynomial([1, 2])(3), np.char.upper("a"), str(np.float64(1) / 0),
            ]
    """
    assert answer(source) == Returned([[2.0, 0.0], 1, 2.0, 7.0, "A", "inf"])
