"""What a lesson's text refers to in vain, and formulas that would not show."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from django.utils.translation import gettext as _
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from courses.folder.shape import LessonFolder
from courses.lessons import Embed, embeds
from exercises.byhand.catalogue import EXERCISES
from exercises.figures.catalogue import FIGURES
from exercises.quoting import quote

_PARSER = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, allow_labels=False)


def flaws_in(source: str, lesson: LessonFolder, exercises: set[str]) -> Iterator[tuple[int, str]]:
    known = {Embed("exercise", slug) for slug in exercises}
    known |= {Embed("example", slug) for slug in EXERCISES}
    known |= {Embed("figure", slug) for slug in FIGURES}
    for line, token in _tokens(source):
        text = token.content.strip()
        if token.type == "text" and text.startswith("{{") and not known.intersection(embeds(text)):
            said = _("%(embed)s names no figure, example or exercise of this lesson.")
            yield line, said % {"embed": quote(text)}
        elif token.type == "image":
            if (name := unquote(str(token.attrs["src"]))) not in lesson.images:
                yield line, _("The lesson's folder has no image %(name)s.") % {"name": quote(name)}
        elif token.type.startswith("math") and not _converts(text):
            yield line, _("This formula cannot be shown: %(latex)s") % {"latex": quote(text)}


def _tokens(source: str) -> Iterator[tuple[int, Token]]:
    line = 1
    for block in _PARSER.parse(source):
        line = block.map[0] + 1 if block.map else line
        for token in block.children or [block]:
            yield line, token
            line += token.type.endswith("break") + token.content.count("\n")


def _converts(latex: str) -> bool:
    """The converter passes an unknown command on as text, and closes an open brace unasked."""
    bare = re.sub(r"\\.", "", latex)
    try:
        mathml = convert(latex)
    except Exception:  # Its errors have no common base.
        return False
    return bare.count("{") == bare.count("}") and not re.search(r"\\[A-Za-z]", mathml)
