"""Markdown with $mathematics$ and some HTML, rendered and then sanitised."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from html import unescape
from urllib.parse import unquote

import nh3
from django.utils.html import format_html, strip_tags
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from courses.authoring import images
from courses.mathematics import to_mathml

MOST_CHARACTERS = 60_000
MOST_LINES = 2000
MOST_TAGS = 2000
MOST_NESTING = 40
MOST_COLUMNS = 30


def _names(spaced: str) -> set[str]:
    return set(spaced.split())


_HTML = _names(
    "a abbr b blockquote br caption code dd del details div dl dt em figcaption figure h1 h2 h3 h4 "
    "h5 h6 hr i img ins kbd li mark ol p pre s small span strong sub summary sup table tbody td "
    "tfoot th thead tr u ul"
)
_MATHML = _names(
    "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow "
    "mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"
)
_MATHML_ATTRIBUTES = _names(
    "accent accentunder columnalign columnlines columnspacing depth display displaystyle fence "
    "form height largeop linethickness lspace mathcolor mathsize mathvariant maxsize minsize "
    "movablelimits notation rowlines rowspacing rspace scriptlevel separator stretchy width"
)
_ATTRIBUTES = dict.fromkeys(_MATHML, _MATHML_ATTRIBUTES) | {
    "*": {"lang", "title"},
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "ol": {"start"},
    "details": {"open"},
    "td": {"colspan", "rowspan", "align"},
    "th": {"colspan", "rowspan", "align", "scope"},
}
_CLASSES = {
    "div": {"math", "block", "side-by-side", "note"},
    "span": {"math", "inline", "fault", "unbroken"},
}

_TAG = re.compile(r"<(/?)([a-z][a-z0-9-]*)(?=[\s/>])", re.IGNORECASE)
_NEEDS_NO_END = _names("br dd dt hr img li p td th tr")
_TABLE_RULE = re.compile(r"^[-:|> \t]+$", re.MULTILINE)
_BEFORE_PUNCTUATION = re.compile(
    r'(\(?<span class="math inline"><math[^>]*>(?:(?!</?math\b).)*</math></span>[.,;:!?)]+)'
)

# Links by reference are off: one long address, used many times, would make a huge page.
_MARKDOWN = (
    MarkdownIt("commonmark", {"maxNesting": MOST_NESTING})
    .enable("table")
    .disable("reference")
    .use(deflist_plugin)
    .use(
        dollarmath_plugin,
        renderer=lambda latex, options: to_mathml(latex, options["display_mode"]),
        allow_labels=False,
    )
)


def to_html(source: str, images_at: str = "") -> SafeString:
    """`images_at` is the address that an image's name is added to."""
    if too_much := excess(source):
        return fault(too_much)
    html = _BEFORE_PUNCTUATION.sub(r'<span class="unbroken">\1</span>', _MARKDOWN.render(source))
    # The content security policy forbids the style attribute that aligns a column.
    html = re.sub(r'(<t[hd]) style="text-align:(\w+)"', r'\1 align="\2"', html)
    cleaned = nh3.clean(
        html,
        tags=_HTML | _MATHML,
        attributes=_ATTRIBUTES,
        allowed_classes=_CLASSES,
        attribute_filter=partial(_own_images_only, images_at),
        url_schemes={"http", "https", "mailto"},
    )
    return SafeString(cleaned)


def fault(message: str) -> SafeString:
    return format_html('<p><span class="fault">{}</span></p>', message)


def code_lines(source: str) -> set[int]:
    """The numbers of the lines in fenced code, counted from 1."""
    if not ("```" in source or "~~~" in source) or excess(source):
        return set()
    fences = [t.map for t in _MARKDOWN.parse(source) if t.type == "fence" and t.map]
    return {line + 1 for start, end in fences for line in range(start, end)}


def image_names(source: str) -> Iterator[tuple[int, str]]:
    """Each with its line."""
    if "![" in source:
        for line, token in _tokens(source):
            if token.type == "image":
                yield line, unquote(str(token.attrs["src"]))


def formula_faults(source: str) -> Iterator[tuple[int, str]]:
    """The line of each formula that cannot be shown, with what a reader sees in its place."""
    for line, token in _tokens(source):
        if token.type.startswith("math"):
            shown = to_mathml(token.content.strip(), is_block=False)
            if not shown.startswith("<math"):
                yield line, " ".join(unescape(strip_tags(shown)).split())


def _tokens(source: str) -> Iterator[tuple[int, Token]]:
    line = 1
    for block in _MARKDOWN.parse(source):
        line = block.map[0] + 1 if block.map else line
        for token in block.children or [block]:
            yield line, token
            line += token.type.endswith("break") + token.content.count("\n")


def excess(source: str) -> str | None:
    """The limit that this text is past. Within them all, any text renders quickly."""
    if len(source) > MOST_CHARACTERS or len(source.splitlines()) > MOST_LINES:
        message = _("A text may have %(characters)d characters and %(lines)d lines.")
        return message % {"characters": MOST_CHARACTERS, "lines": MOST_LINES}
    tags = _TAG.findall(source)
    if len(tags) > MOST_TAGS or _nesting(tags) > MOST_NESTING:
        message = _("A text may have %(tags)d HTML tags, nested %(levels)d deep.")
        return message % {"tags": MOST_TAGS, "levels": MOST_NESTING}
    if any(rule.strip("|> \t").count("|") >= MOST_COLUMNS for rule in _TABLE_RULE.findall(source)):
        return _("A table may have %(most)d columns.") % {"most": MOST_COLUMNS}
    return None


def _nesting(tags: list[tuple[str, str]]) -> int:
    unclosed: Counter[str] = Counter()
    deepest = 0
    for closes, written in tags:
        if (name := written.lower()) not in _NEEDS_NO_END:
            unclosed[name] = max(0, unclosed[name] + (-1 if closes else 1))
            deepest = max(deepest, unclosed.total())
    return deepest


def _own_images_only(images_at: str, tag: str, attribute: str, value: str) -> str | None:
    if attribute != "src":
        return value
    return images_at + value if images.NAME.fullmatch(value) else None
