"""Read one number the way people type it: 0.25, 0,25, .25, 1/4 or 25 %."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from exercises.messages import Message, Text

MOST_CHARACTERS = 40

NOT_A_NUMBER = Text(
    "number.unreadable", "“{text}” does not read as one number. Write it like 3, {decimal} or 1/4."
)
TOO_LONG = Text("number.too-long", "A number can have at most {most} characters.")
OVER_ZERO = Text("number.over-zero", "“{text}” divides by zero.")
NO_SHARE = Text("number.no-share", "This box does not ask for a share, so leave out the % sign.")
WHICH_MEANT = Text(
    "number.ambiguous",
    "“{text}” can be read in two ways. Which did you mean? "
    "Type {whole} for the whole number, or {decimal} for the decimal.",
)
PERCENT_MEANT = Text(
    "number.percent-meant", "This box asks for a share between 0 and 1. Did you mean {text} %?"
)

_DECIMAL = r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,2})?"
_NUMBER = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<above>{_DECIMAL})(?: ?/ ?(?P<below>{_DECIMAL}))? ?(?P<percent>%?)"
)
_SPACED_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?")
_MAYBE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/", "÷": "/"})


class Unreadable(Exception):
    """What was typed has no single meaning. That is no wrong answer, and costs no attempt."""

    def __init__(self, message: Message) -> None:
        super().__init__(message.id)
        self.message = message


@lru_cache(maxsize=4096)
def read_number(
    typed: str, language: str, *, share: bool = False, expects_thousandths: bool = False
) -> Fraction:
    if len(typed) > MOST_CHARACTERS:
        raise Unreadable(TOO_LONG(most=MOST_CHARACTERS))
    text = _tidy(typed)
    parts = _NUMBER.fullmatch(text)
    if parts is None:
        raise Unreadable(NOT_A_NUMBER(text=typed, decimal=Fraction(1, 4)))
    if parts["percent"] and not share:
        raise Unreadable(NO_SHARE())
    if not (expects_thousandths or parts["percent"]):
        _refuse_ambiguous(parts["above"], language)
        _refuse_ambiguous(parts["below"] or "", language)

    above, below = (Fraction((parts[side] or "1").replace(",", ".")) for side in ("above", "below"))
    if below == 0:
        raise Unreadable(OVER_ZERO(text=typed))
    number = -above / below if parts["sign"] == "-" else above / below
    if parts["percent"]:
        return number / 100
    if share and 1 < number <= 100 and not parts["below"]:
        raise Unreadable(PERCENT_MEANT(text=text))
    return number


def _tidy(typed: str) -> str:
    # Spaced out first, or normalising would run 1½ together into 11/2 and 3² into 32.
    spaced = "".join(f" {c}" if unicodedata.category(c) == "No" else c for c in typed)
    text = " ".join(unicodedata.normalize("NFKC", spaced).translate(_SIGNS).split())
    return text.replace(" ", "") if _SPACED_THOUSANDS.fullmatch(text) else text


def _refuse_ambiguous(digits: str, language: str) -> None:
    """A comma may group thousands or mark decimals. Of our languages, only German doubts a dot."""
    grouped = _MAYBE_THOUSANDS.fullmatch(digits)
    if grouped and (grouped[1] == "," or language == "de"):
        decimal = digits[:-1] if digits.endswith("0") else f"{digits}0"
        whole = digits.replace(grouped[1], "")
        raise Unreadable(WHICH_MEANT(text=digits, whole=whole, decimal=decimal))
