"""An authored exercise as files in its lesson's folder, and back."""

import re
from typing import Any

import tomli_w
from django.conf import settings
from django.utils.translation import gettext as _

from courses.folder.archive import under
from courses.folder.shape import SLUG, ExerciseFile, Files
from courses.folder.sources import Sources
from courses.lessons import languages_from
from courses.models import Assignment
from exercises.own import challenge, code, table, table_files
from exercises.own.problems import Problem
from exercises.questions.forms import Question, QuizForm, WrittenForm
from exercises.storage import from_json, to_json

Kind = Assignment.Kind

LANGUAGES = [language for language, _name in settings.LANGUAGES]
FORMS: dict[str, Any] = {Kind.QUIZ: QuizForm, Kind.WRITTEN: WrittenForm}

TABLE_SETTINGS, TASK_SETTINGS = "exercise.toml", "task.toml"

_OWN_FILE = re.compile(rf"({SLUG})(?:\.(?:{'|'.join(LANGUAGES)})|/exercise|/task)\.toml")


def own_slug(path: str) -> str | None:
    """The exercise that this file in a lesson's folder defines, if any."""
    found = _OWN_FILE.fullmatch(path)
    return found[1] if found else None


def is_own_task(kind: str, definition: dict[str, Any] | None) -> bool:
    return kind == Kind.CODE and "files" in (definition or {})


def write_exercise(slug: str, kind: str, definition: dict[str, Any]) -> Files:
    if kind in FORMS:
        return {
            f"{slug}.{language}.toml": tomli_w.dumps(
                to_json(from_json(form, FORMS[kind])), multiline_strings=True
            ).encode()
            for language, form in definition.items()
        }
    files = (code if is_own_task(kind, definition) else table_files).to_files(definition)
    return {f"{slug}/{path}": content for path, content in files.items()}


def read_exercise(
    sources: Sources, lesson: str, slug: str, first: str | None
) -> ExerciseFile | None:
    folder = f"{lesson}/{slug}"
    if {f"{folder}/{TABLE_SETTINGS}", f"{folder}/{TASK_SETTINGS}"} & sources.files.keys():
        try:
            return _read_folder(sources, folder, slug)
        except Problem as problem:
            sources.problem(folder, problem)
            return None
    paths = {language: f"{folder}.{language}.toml" for language in languages_from(first)}
    return _read_questions(sources, slug, {k: p for k, p in paths.items() if p in sources.files})


def _read_folder(sources: Sources, folder: str, slug: str) -> ExerciseFile | None:
    files, path = under(f"{folder}/", sources.files), f"{folder}/{TABLE_SETTINGS}"
    if TASK_SETTINGS in files:
        return ExerciseFile(slug, Kind.CODE, code.from_files(files))
    if (written := sources.toml(path)) is None:
        return None
    files[TABLE_SETTINGS] = sources.text(path).encode()
    if "exercise" in written:
        return ExerciseFile(slug, Kind.BY_HAND, table.from_files(files))
    return ExerciseFile(slug, Kind.CODE, challenge.from_files(files))


def _read_questions(sources: Sources, slug: str, paths: dict[str, str]) -> ExerciseFile | None:
    forms = {language: sources.toml(path) for language, path in paths.items()}
    is_written = any({"rubric", "model"} & form.keys() for form in forms.values() if form)
    kind, fitting = Kind.WRITTEN if is_written else Kind.QUIZ, {}
    for language, form in forms.items():
        path = paths[language]
        if form is not None and sources.each(path, form, "question", Question):
            fitting[language] = sources.shaped(path, form, FORMS[kind]) and form
    if len(fitting) < len(forms) or not all(fitting.values()):
        return None
    return ExerciseFile(slug, kind, fitting)


def unknown_exercise(slug: str) -> str:
    return _("“%(slug)s” is neither a built-in exercise nor one in this lesson's folder.") % {
        "slug": slug
    }
