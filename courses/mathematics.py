"""LaTeX formulas as MathML. One that cannot be read becomes a message in its place."""

import re
from html import unescape
from itertools import accumulate
from xml.etree.ElementTree import Element, tostring

from django.utils.html import format_html
from django.utils.translation import gettext as _
from latex2mathml.converter import convert_to_element

MOST_CHARACTERS = 2000
MOST_NESTING = 20

# A few macros that call each other can expand to gigabytes.
_DEFINITION = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|let|Declare\w+)(?![A-Za-z])")
_BRACE = re.compile(r"\\.|[{}]")
# The converter would space the comma of 0{,}5 as in a list, and the sign of (-1) as a subtraction.
_DECIMAL_COMMA = re.compile(r"(?<!\d)(\d+)\{,\}(\d+)")
_SIGN = re.compile("(>[(,;=≈≤≥]</mo>)<mo>([\N{MINUS SIGN}+])</mo>")
# Nor would it leave room around a function's name, as in p log p.
_FUNCTION = re.compile(r"<msub><mi>log</mi><m[ni]>\w+</m[ni]></msub>|(?<![bp]>)<mi>l(?:n|og)</mi>")
_THIN_SPACE = '<mspace width="0.14em"></mspace>'


class BadFormula(Exception):
    """Its text tells the author what to mend."""


def to_mathml(latex: str, is_block: bool) -> str:
    try:
        mathml = tostring(_converted(latex, is_block), "unicode", short_empty_elements=False)
    except BadFormula as bad:
        return format_html('<span class="fault"><code>{}</code> {}</span>', latex[:80], bad)
    mathml = _FUNCTION.sub(rf"{_THIN_SPACE}\g<0>{_THIN_SPACE}", mathml)
    return _SIGN.sub(r'\1<mo form="prefix">\2</mo>', mathml)


def _converted(latex: str, is_block: bool) -> Element:
    _check(latex)
    latex = _DECIMAL_COMMA.sub(r"\\text{\1,\2}", latex)
    try:
        formula = convert_to_element(latex, display="block" if is_block else "inline")
        _mend(formula)
    except BadFormula:
        raise
    except Exception as error:  # The converter's errors share no class, and include IndexError.
        raise BadFormula(_("This formula is incomplete or cannot be read.")) from error
    return formula


def _check(latex: str) -> None:
    steps = ({"{": 1, "}": -1}.get(token, 0) for token in _BRACE.findall(latex))
    depths = [0, *accumulate(steps)]
    if len(latex) > MOST_CHARACTERS or max(depths) > MOST_NESTING:
        message = _("A formula may have %(characters)d characters and %(levels)d levels of braces.")
        raise BadFormula(message % {"characters": MOST_CHARACTERS, "levels": MOST_NESTING})
    if depths[-1] or min(depths):
        raise BadFormula(_("The braces of this formula do not pair up."))
    if _DEFINITION.search(latex):
        raise BadFormula(_("A formula cannot define commands."))


def _mend(element: Element, depth: int = 0) -> None:
    """The converter keeps character references as text, and would write all text out as markup."""
    element.attrib = {name: unescape(value) for name, value in element.attrib.items()}
    text = element.text = unescape(element.text or "")
    if element.tag == "mi" and re.match(r"\\[A-Za-z]", text):
        raise BadFormula(_("The command %(command)s is not known.") % {"command": text})
    if element.tag == "mi" and text == ";":
        element.tag = "mo"
    elif element.tag == "mtext" and re.fullmatch(r"\d+,\d+", text):
        element.tag = "mn"
    if depth > 4 * MOST_NESTING:  # Commands can nest without braces.
        raise BadFormula(_("This formula is nested too deeply."))
    for child in element:
        _mend(child, depth + 1)
