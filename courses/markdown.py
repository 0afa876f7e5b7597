"""Markdown with $mathematics$, rendered to HTML and MathML."""

from typing import Any

from django.utils.safestring import SafeString
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _mathml(latex: str, options: dict[str, Any]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .use(deflist_plugin)
    .use(dollarmath_plugin, renderer=_mathml, allow_labels=False)
)


def to_html(source: str) -> SafeString:
    return SafeString(_MARKDOWN.render(source))
