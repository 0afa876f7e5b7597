"""Markdown with $mathematics$, rendered to HTML and MathML."""

import re
from typing import Any

from django.utils.safestring import SafeString
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

# The converter would space the comma of 0{,}5 as in a list, and the sign of (-1) as a subtraction.
_DECIMAL_COMMA = re.compile(r"(\d+)\{,\}(\d+)")
_SIGN = re.compile(
    r"(>(?:&#x0(?:0028|002C|003B|003D|2248|226[45]);|;)</m[oi]>)<mo>(&#x0(?:2212|002B);)</mo>"
)
# Nor would it leave room around a function's name, as in p log p.
_FUNCTION = re.compile(r"<msub><mi>log</mi><m[ni]>\w+</m[ni]></msub>|(?<![bp]>)<mi>l(?:n|og)</mi>")
_THIN_SPACE = '<mspace width="0.14em"></mspace>'


def _mathml(latex: str, options: dict[str, Any]) -> str:
    latex = _DECIMAL_COMMA.sub(r"\\text{\1,\2}", latex)
    mathml = convert(latex, display="block" if options["display_mode"] else "inline")
    mathml = _FUNCTION.sub(rf"{_THIN_SPACE}\g<0>{_THIN_SPACE}", mathml)
    return _SIGN.sub(r'\1<mo form="prefix">\2</mo>', mathml)


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .use(deflist_plugin)
    .use(dollarmath_plugin, renderer=_mathml, allow_labels=False)
)


def to_html(source: str) -> SafeString:
    return SafeString(_MARKDOWN.render(source))
