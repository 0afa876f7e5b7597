"""What a lesson's text refers to in vain, and formulas that would not show."""

from collections.abc import Iterator
from html import unescape
from urllib.parse import unquote

from django.utils.html import strip_tags
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from courses.folder.shape import LessonFolder
from courses.lessons import Embed, embeds
from courses.mathematics import to_mathml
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
            said = _("%(embed)s names no figure, example or exercise of this course.")
            yield line, said % {"embed": quote(text)}
        elif token.type == "image":
            if (name := unquote(str(token.attrs["src"]))) not in lesson.images:
                yield line, _("The lesson's folder has no image %(name)s.") % {"name": quote(name)}
        elif token.type.startswith("math"):
            shown = to_mathml(text, is_block=False)
            if not shown.startswith("<math"):
                yield line, " ".join(unescape(strip_tags(shown)).split())


def _tokens(source: str) -> Iterator[tuple[int, Token]]:
    line = 1
    for block in _PARSER.parse(source):
        line = block.map[0] + 1 if block.map else line
        for token in block.children or [block]:
            yield line, token
            line += token.type.endswith("break") + token.content.count("\n")
