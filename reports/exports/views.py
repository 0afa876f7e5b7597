from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language

from courses import access
from courses.models import Enrolment
from reports.exports import layouts
from reports.exports.book import book_for
from reports.exports.files import as_csv, as_xlsx

CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def gradebook_csv(request: HttpRequest, course_id: int) -> HttpResponse:
    reader = access.staff(request, course_id)
    content = as_csv(layouts.gradebook(book_for(reader)), get_language())
    return _download(reader, ".csv", CSV, content)


def gradebook_xlsx(request: HttpRequest, course_id: int) -> HttpResponse:
    reader = access.staff(request, course_id)
    return _download(reader, ".xlsx", XLSX, as_xlsx(layouts.gradebook(book_for(reader))))


def canvas_csv(request: HttpRequest, course_id: int) -> HttpResponse:
    reader = access.staff(request, course_id)
    return _download(reader, "-canvas.csv", CSV, as_csv(layouts.canvas(book_for(reader)), "en"))


def moodle_csv(request: HttpRequest, course_id: int) -> HttpResponse:
    reader = access.staff(request, course_id)
    return _download(reader, "-moodle.csv", CSV, as_csv(layouts.moodle(book_for(reader)), "en"))


def _download(reader: Enrolment, ending: str, content_type: str, content: bytes) -> HttpResponse:
    name = (slugify(reader.course.title, allow_unicode=True) or "gradebook") + ending
    disposition = str(content_disposition_header(True, name))
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
