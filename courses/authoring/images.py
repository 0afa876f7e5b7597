"""A lesson's images. Only raster formats are taken, because an SVG can hold a script."""

import re
from pathlib import PurePath

import filetype
from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from courses.authoring.naming import free_name
from courses.models import Lesson, LessonImage
from courses.refusal import Refusal

MOST_MEGABYTES = 2
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_IMAGES = 50
NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,94}\.(?i:png|jpe?g|gif|webp)")
SUFFIXES = {
    "image/png": "png",
    "image/apng": "png",
    "image/jpeg": "jpg",
    "image/gif": "gif",
    "image/webp": "webp",
}


def too_large() -> str:
    return _("An image may have at most %(most)d MB.") % {"most": MOST_MEGABYTES}


def media_type(content: bytes) -> str:
    """Judged by the content, whatever the name says. Raises `Refusal` for an unfit file."""
    if len(content) > MOST_BYTES:
        raise Refusal(too_large())
    found = filetype.guess_mime(content) if content else None
    if found not in SUFFIXES:
        raise Refusal(_("This file is not a PNG, JPEG, GIF or WebP image."))
    return str(found)


@transaction.atomic
def add_image(lesson: Lesson, file_name: str, content: bytes) -> LessonImage:
    """A name is never used twice, so that an upload cannot change a published lesson."""
    suffix = SUFFIXES[media_type(content)]
    Lesson.objects.select_for_update().get(pk=lesson.pk)
    taken = set(lesson.images.values_list("name", flat=True))
    if len(taken) >= MOST_IMAGES:
        raise Refusal(_("A lesson may have at most %(most)d images.") % {"most": MOST_IMAGES})
    stem = slugify(PurePath(file_name).stem)[:60] or "image"
    return lesson.images.create(name=free_name(stem, taken, f".{suffix}"), content=content)
