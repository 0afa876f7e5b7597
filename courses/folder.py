"""A course as plain files.

Each lesson is a folder `NN-slug`. It holds `LANGUAGE.md`, which starts with `# Title` and a
paragraph that sums the lesson up, and `SLUG.LANGUAGE.toml` for each quiz or written question.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings

from content import COURSE
from courses.lessons import embeds
from courses.models import Assignment
from exercises.byhand.catalogue import EXERCISES
from exercises.code import TASK_SLUGS

Kind = Assignment.Kind


@dataclass(frozen=True)
class TextFile:
    language: str
    title: str
    summary: str
    body: str


@dataclass(frozen=True)
class ExerciseFile:
    slug: str
    kind: str
    definition: dict[str, Any] | None


@dataclass(frozen=True)
class LessonFolder:
    number: int
    slug: str
    texts: list[TextFile]
    exercises: list[ExerciseFile]


@cache
def built_in_course() -> list[LessonFolder]:
    return read_course(COURSE)


def read_course(folder: Path) -> list[LessonFolder]:
    return [_read_lesson(path) for path in sorted(folder.glob("[0-9][0-9]-*"))]


def _read_lesson(folder: Path) -> LessonFolder:
    number, slug = folder.name.split("-", 1)
    texts = [_read_text(*found) for found in _by_language(folder, "{}.md").items()]
    slugs = dict.fromkeys(e.slug for t in texts for e in embeds(t.body) if e.kind == "exercise")
    exercises = [_read_exercise(folder, s) for s in slugs]
    known = [e for e in exercises if e.kind != Kind.CODE or e.slug in TASK_SLUGS]
    return LessonFolder(int(number), slug, texts, known)


def _read_text(language: str, source: str) -> TextFile:
    heading, summary, body = source.split("\n\n", 2)
    return TextFile(language, heading.removeprefix("# "), " ".join(summary.split()), body)


def _read_exercise(folder: Path, slug: str) -> ExerciseFile:
    sources = _by_language(folder, f"{slug}.{{}}.toml")
    if not sources:
        return ExerciseFile(slug, Kind.BY_HAND if slug in EXERCISES else Kind.CODE, None)
    forms = {language: tomllib.loads(source) for language, source in sources.items()}
    is_written = any("rubric" in form for form in forms.values())
    return ExerciseFile(slug, Kind.WRITTEN if is_written else Kind.QUIZ, forms)


def _by_language(folder: Path, pattern: str) -> dict[str, str]:
    paths = {language: folder / pattern.format(language) for language, _ in settings.LANGUAGES}
    return {language: path.read_text("utf-8") for language, path in paths.items() if path.exists()}
