"""Seeded nonsense, and a clock that turns a hang into a failure."""

import io
import signal
import zipfile
from contextlib import contextmanager

TEXTS = [
    *("", " ", "\0", "a\0b", "-1", "0", "1", "1/0", "nan", "inf", "1e999999999", "1e-99", "1e99"),
    *(str(2**31), str(2**63), "9" * 18, "9" * 5000, "²", "٣", "½", "1,000", "%", "\r\n", "\x1b[2J"),
    *("<b>'\"", "{", "[" * 2000, "[]", "{}", "null", "../..", "\u202e", "İß", "😀", "x" * 300),
    *("0001-01-01T00:00", "9999-12-31T23:59", "=1+1", "$\\frac{$", "//[", "?", ";", ",", "\t"),
]
SCALARS = [None, True, False, 0, 1, -1, 2, 2**1022, 0.5, -0.0, 1e308, -1e308, 5e-324, "", "a", "0"]
SCALARS += [float("nan"), float("inf"), float("-inf")]


@contextmanager
def promptly(what, seconds=10):
    """By CPU time, so that a busy machine fails nothing."""

    def give_up(*_):
        raise TimeoutError

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    except Exception as error:
        error.add_note(f"Input: {what!a:.1500}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def damaged(content, rng):
    content = bytearray(content)
    for _ in range(rng.randint(1, 3)):
        at, length = rng.randrange(len(content) + 1), rng.choice([0, 1, 1, 2, 4, 20])
        source = rng.randrange(len(content) + 1)
        content[at : at + length] = rng.choice(
            [b"", rng.randbytes(length), rng.choice(TEXTS).encode(), content[source : source + 30]]
        )
    return bytes(content)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def damaged_file(content, rng):
    """Half of all archives are damaged inside, where no checksum gives it away."""
    if not content.startswith(b"PK") or rng.random() < 0.5:
        return damaged(content, rng)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice(list(members))
    return zipped(members | {name: damaged(members[name], rng)})


def plain_value(rng, depth=2):
    if depth == 0 or rng.random() < 0.5:
        return rng.choice(SCALARS)
    items = [plain_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    return items if rng.random() < 0.7 else {str(rng.choice(SCALARS)): item for item in items}


def altered(value, rng):
    """Nearly the right shape, which gets further into a judge than noise does."""
    if not (value and isinstance(value, list | dict)) or rng.random() < 0.15:
        return plain_value(rng)
    copy = value.copy()
    keys = list(copy) if isinstance(copy, dict) else range(len(copy))
    key, choice = rng.choice(keys), rng.random()
    if choice < 0.15:
        del copy[key]
    elif choice < 0.3:
        filler = plain_value(rng)
        return dict.fromkeys(keys, filler) if isinstance(copy, dict) else [filler] * len(keys)
    else:
        copy[key] = altered(copy[key], rng)
    return copy
