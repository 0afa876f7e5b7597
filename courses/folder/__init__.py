"""A course as plain files. docs/authoring/folders.md describes the format."""

from functools import cache

from content import COURSE
from courses.folder.archive import files_in
from courses.folder.reading import read_course
from courses.folder.shape import LessonFolder


@cache
def built_in_course() -> list[LessonFolder]:
    return read_course(files_in(COURSE)).lessons
