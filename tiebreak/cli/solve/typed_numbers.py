"""Reading the numbers that an option gives, exactly."""

from algorithms.exact import Exact, exact
from exercises.tables.errors import clipped
from exercises.tables.numbers import readings
from tiebreak.cli.table_options import BadInput

_LARGEST = 10**12


def read_number(text: str, option: str) -> Exact:
    found = readings(text.strip())
    if not found or found[0].value is None:
        raise BadInput(f"{option} needs a number, but has `{clipped(text)}`.")
    if len(found) > 1 and found[0].decimal_sign == ",":
        raise BadInput(
            f"{option} has `{text}`, where the comma may group thousands or start the decimals. "
            f"Write it without a comma."
        )
    number = exact(found[0].value)
    if not -_LARGEST <= number <= _LARGEST or number.denominator > _LARGEST**2:
        raise BadInput(f"{option} takes numbers up to 1e12 with up to 24 decimals, not `{text}`.")
    return number


def read_numbers(text: str, option: str) -> list[Exact]:
    """Numbers as in "1 2", "(1, 2)" or "1,5; 2"."""
    words = [word.rstrip(",") for word in text.strip(" ()[]").replace(";", " ").split()] or [""]
    if len(words) == 1 and "," in words[0]:
        raise BadInput(
            f"{option} has `{clipped(text)}`, where a comma may separate numbers or start the "
            f"decimals. Put spaces between numbers, or write a decimal point."
        )
    return [read_number(word, option) for word in words]
