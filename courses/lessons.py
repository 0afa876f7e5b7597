"""The built-in lessons: one folder each, named `NN-slug`, with a Markdown file per language.

A file starts with `# Title` and a paragraph that sums the lesson up. A line such as
`{{ exercise six-distances }}` stands for something that the page puts in its place.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from django.utils.safestring import SafeString

from content import COURSE
from courses.markdown import to_html

_EMBED = re.compile(r"^\{\{ (exercise|example) ([\w.-]+) \}\}$", re.MULTILINE)


@dataclass(frozen=True)
class Embed:
    kind: str
    slug: str


@dataclass(frozen=True)
class Lesson:
    number: int
    slug: str
    title: str
    summary: str
    body: str

    @cached_property
    def parts(self) -> list[SafeString | Embed]:
        first, *rest = _EMBED.split(self.body)
        parts: list[SafeString | Embed] = [to_html(first)]
        for kind, slug, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            parts += [Embed(kind, slug), to_html(text)]
        return parts

    @property
    def exercises(self) -> list[str]:
        return [slug for kind, slug in _EMBED.findall(self.body) if kind == "exercise"]


@cache
def lessons(language: str) -> dict[str, Lesson]:
    """By slug, in course order."""
    found = (_read(path) for path in sorted(COURSE.glob(f"*/{language}.md")))
    return {lesson.slug: lesson for lesson in found}


def _read(path: Path) -> Lesson:
    number, slug = path.parent.name.split("-", 1)
    heading, summary, body = path.read_text(encoding="utf-8").split("\n\n", 2)
    return Lesson(int(number), slug, heading.removeprefix("# "), " ".join(summary.split()), body)
