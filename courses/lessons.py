"""Lessons as a reader gets them.

In a lesson's body, a line such as `{{ exercise six-distances }}` stands for something that the
page puts in its place: an exercise's card, a figure, or the data of an exercise's lesson example.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from django.utils.safestring import SafeString

from courses.markdown import to_html
from courses.models import Course, LessonText

_EMBED = re.compile(r"^\{\{ (exercise|example|figure) ([\w-]+) \}\}$", re.MULTILINE)


@dataclass(frozen=True)
class Embed:
    kind: str
    slug: str


def outline(course: Course, language: str) -> list[LessonText]:
    """Each lesson in the reader's language, or else in the first that it was written in."""
    texts = LessonText.objects.filter(lesson__course=course).select_related("lesson").defer("body")
    chosen: dict[int, LessonText] = {}
    for text in texts.order_by("lesson__number", "pk"):
        if text.language == language or text.lesson_id not in chosen:
            chosen[text.lesson_id] = text
    return list(chosen.values())


def embeds(body: str) -> list[Embed]:
    return [Embed(kind, slug) for kind, slug in _EMBED.findall(body)]


@lru_cache(maxsize=128)
def parts(body: str) -> list[SafeString | Embed]:
    first, *rest = _EMBED.split(body)
    found: list[SafeString | Embed] = [to_html(first)]
    for kind, slug, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        found += [Embed(kind, slug), to_html(text)]
    return found
